from itertools import islice

import streamlit as st

from trickbook.dashboard.charts.catalogue import find_chart
from trickbook.dashboard.charts.catalogue.playbooks import CARD, first_lessons, playbook_answer
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.chart_answers import answers_for
from trickbook.dashboard.widgets.card import card, cards, is_worth_a_card
from trickbook.dashboard.widgets.demo import demo_banner
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.plot import contained
from trickbook.dashboard.widgets.prose import page_top, panel, prose
from trickbook.dashboard.widgets.terms import terms
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, tr
from trickbook.pipelines.playbooks.report import shipped_card
from trickbook.pipelines.words.written_bots import write_bots

# For each place on the page, the charts that may fill it. The first that has data is drawn.
_DRAWN = (
    ("make-rate-by-bid", "nat-rate-by-strength", "contract-results"),
    ("outcome-by-trump-holding", "trump-by-suit"),
    ("roem-by-type", "roem-per-deal", "tricks-against-bid", "pit-and-tegenpit"),
    ("side-aces-by-holding", "nat-rate-by-player"),
    ("variant-summary",),
)


def show() -> None:
    page_top(
        tr("What the cards say"), tr("Klaverjassen and Tarneeb, measured on simulated deals and on your own.")
    )
    group = filter_bar()
    with contained(tr(CARD.title)):
        _lessons(group.rules[0] if group else session.usual_rules())
    if group is None:
        return
    candidates = (answers_for(group, map(find_chart, names)) for names in _DRAWN)
    drawn = [each for found in candidates for each in islice(filter(is_worth_a_card, found), 1)]
    cards(drawn or answers_for(group, [find_chart("contract-results")]))
    terms(group.game, "forehand", "nat", "roem", "stuk", "pit", "kaboot", "top", "side ace", "strength")
    demo_banner()


def _lessons(rules: Rules) -> None:
    """From the figures that come with the card, so nothing is played. A count suits only the rules that it was made for."""
    result = shipped_card(rules).result
    is_own, bot = result.rules == rules, result.playbook.bot
    says = later("From the strategy card for {rules}. A figure is what you lose a deal by ignoring the rule.")
    said = tr(says, rules=result.rules.title)
    if not is_own:
        said += " " + tr("Your own rules need a count of their own: find one in the Lab.")
    with panel("lessons", tr("What to learn first")):
        prose(said, "intro")
        st.html(first_lessons(result, with_calls=is_own).as_html())
        with st.expander(tr("The whole card, to print"), icon=":material/print:"):
            card(playbook_answer(CARD, result, {"playbook": write_bots(Lineup(bot, bot))}, {}))
        link("playbook", tr("Write or find your own playbook"), under=rules.name)
