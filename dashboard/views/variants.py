import streamlit as st

from trickbook.dashboard.charts.catalogue import charts_in, find_chart
from trickbook.dashboard.charts.runs import matches_in, usual_rival
from trickbook.dashboard.runtime import address, session
from trickbook.dashboard.runtime.chart_answers import answer_to, answers_for
from trickbook.dashboard.widgets.card import cards
from trickbook.dashboard.widgets.controls import url_choice, url_switch
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.prose import page_top
from trickbook.dashboard.widgets.rules_picker import rules_picker
from trickbook.dashboard.widgets.terms import terms
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import number, tr
from trickbook.pipelines.comparing.rule_sets import other_presets
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.selection import Filters

_SIZES = (5_000, 20_000, 100_000, 500_000)
_DEALS_IN_MATCHES = 40_000
_DEALS_BESIDE_PRESETS = 10_000


def show() -> None:
    page_top(
        tr("Variants"), tr("What a rule changes, measured by letting the bots play the same cards both ways.")
    )
    names = {"stored": tr("Side by side"), "compare": tr("Two rule sets"), "matches": tr("Whole matches")}
    views = {"stored": _side_by_side, "compare": _compare, "matches": _matches}
    views[url_switch(tr("Show"), "view", names)]()


def _side_by_side() -> None:
    """The rules that are stored beside each other, and a table's own beside the presets."""
    group = filter_bar(with_rules=False)
    if group is None:
        return
    [stored] = answers_for(group, [find_chart("variant-summary")])
    several = "rules" in stored.table and stored.table["rules"].nunique() > 1
    found, rules = [stored] * (several or not other_presets(group.rules[0])), group.rules[0]
    if other_presets(rules) and (group.is_people or not several):
        deals = min(_DEALS_BESIDE_PRESETS, session.limits().simulated_deals // len(other_presets(rules)))
        with st.spinner(tr("Comparing")):
            found.insert(0, answer_to("variant-presets", Filters(rules=rules.name), {"deals": str(deals)}))
    cards(found)
    terms(group.game, "forehand", "nat", "roem", "pit", "kaboot")


def _pick_rules(title: str, key: str, default: Rules, game: str | None = None) -> Rules:
    """They are written into the address, or the second would follow the first as its usual rival."""
    rules = find_rules(session.store(), session.parameter(key)) if session.parameter(key) else default
    rules = rules if game in (None, rules.game) else default
    address.pin({key: rules.name})
    rules_picker(title, key, rules, lambda picked: session.set_parameter(key, picked.name), game)
    return rules


def _compare() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = _pick_rules(tr("Rules"), "first", session.usual_rules())
        second = _pick_rules(tr("Against"), "against", usual_rival(first), first.game)
        sizes = {str(size): number(size) for size in _SIZES if size <= session.limits().simulated_deals}
        options = {"against": second.name, "deals": url_choice(tr("Deals"), "deals", sizes, "20000", 120)}
    with st.spinner(tr("Comparing")):
        found = [answer_to(chart.name, Filters(rules=first.name), options) for chart in charts_in("compare")]
    cards(found)
    terms(first.game, "forehand", "nat", "roem", "pit", "kaboot")


def _matches() -> None:
    rules = _pick_rules(tr("Rules"), "first", session.usual_rules())
    matches = min(2000, matches_in(_DEALS_IN_MATCHES, rules))
    with st.spinner(tr("Simulating")):
        found = [
            answer_to(chart.name, Filters(rules=rules.name), {"matches": str(matches)})
            for chart in charts_in("matches")
            if chart.applies(rules)
        ]
    cards(found)
