import streamlit as st

from trickbook.dashboard.charts.catalogue import find_chart
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.empty import FAILED
from trickbook.dashboard.runtime.counting import answers_for, reading
from trickbook.dashboard.widgets.card import cards
from trickbook.dashboard.widgets.demo import demo_banner
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.plot import contained
from trickbook.dashboard.widgets.prose import heading, page_top, prose
from trickbook.dashboard.widgets.terms import terms
from trickbook.engine.language import tr

# For each analysis, the charts that may stand for it. The first that has data is shown.
_HEADLINE_CHARTS = {
    "bids": ("make-rate-by-bid", "nat-rate-by-strength", "contract-results"),
    "roem": ("roem-by-type", "roem-per-deal", "pit-and-tegenpit"),
    "trump": ("outcome-by-trump-holding", "trump-by-suit"),
    "variants": ("variant-summary",),
}


def show() -> None:
    page_top(
        tr("What the cards say"), tr("Klaverjassen and Tarneeb, measured on simulated deals and on your own.")
    )
    group = filter_bar()
    if group is None:
        return
    with reading(group):
        found = list(
            answers_for(group, [find_chart(name) for names in _HEADLINE_CHARTS.values() for name in names])
        )
    headlines: dict[str, Answer] = {}
    for each in found:
        if not each.table.empty or each.cause == FAILED:
            headlines.setdefault(each.chart.section, each)
    with st.grid(4, min_column_width=220):
        for section, each in headlines.items():
            with st.container(border=True, key=f"card-finding-{section}", gap="xsmall", height="stretch"):
                with contained(each.title):
                    sentence = each.sentence
                    heading(each.title)
                    prose(sentence)
                st.space("stretch")
                link(section)
    shown = list(headlines.values())
    spare = [each for each in found if not each.table.empty and not any(each is other for other in shown)]
    # One more chart fills a row that would be half empty.
    cards(shown + spare[: sum(not each.chart.wide for each in shown) % 2] or found[:1])
    terms(group.game, "forehand", "nat", "roem", "stuk", "pit", "kaboot", "top", "strength")
    demo_banner()
