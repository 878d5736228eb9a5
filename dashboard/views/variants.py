from collections.abc import Callable

import streamlit as st

from trickbook.dashboard.charts.catalogue import charts_in
from trickbook.dashboard.charts.runs import matches_in, usual_rival
from trickbook.dashboard.runtime import address, session
from trickbook.dashboard.runtime.counting import answer_to, answers_for, connected_to
from trickbook.dashboard.runtime.limits import limits
from trickbook.dashboard.widgets.card import cards
from trickbook.dashboard.widgets.controls import url_choice, url_switch
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.prose import page_top
from trickbook.dashboard.widgets.rules_picker import rules_picker
from trickbook.dashboard.widgets.terms import terms
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import number, tr
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.selection import Filters

_SIZES = (5_000, 20_000, 100_000, 500_000)
_DEALS_IN_MATCHES = 40_000


def show() -> None:
    page_top(
        tr("Variants"), tr("What a rule changes, measured by letting the bots play the same cards both ways.")
    )
    views = {"stored": tr("Side by side"), "compare": tr("Two rule sets"), "matches": tr("Whole matches")}
    view = url_switch(tr("Show"), "view", views)
    if view == "stored":
        _side_by_side()
    elif view == "compare":
        _compare()
    else:
        _matches()


def _side_by_side() -> None:
    if group := filter_bar(with_rules=False):
        with connected_to(group):
            cards(answers_for(group, charts_in("variants")))
        terms(group.game, "forehand", "nat", "roem", "pit", "kaboot")


def _in_url(key: str, default: Rules) -> tuple[Rules, Callable[[Rules], None]]:
    rules = find_rules(session.store(), session.parameter(key)) if session.parameter(key) else default
    return rules, lambda picked: session.set_parameter(key, picked.name)


def _first_rules(title: str) -> Rules:
    rules, change = _in_url("first", session.usual_rules())
    address.pin({"first": rules.name})
    rules_picker(title, "first", rules, change)
    return rules


def _compare() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = _first_rules(tr("Rules"))
        second, change = _in_url("against", usual_rival(first))
        second = second if second.game == first.game else usual_rival(first)
        rules_picker(tr("Against"), "against", second, change, first.game)
        sizes = {str(size): number(size) for size in _SIZES if size <= limits().simulated_deals}
        options = {"against": second.name, "deals": url_choice(tr("Deals"), "deals", sizes, "20000", 120)}
    with st.spinner(tr("Comparing")):
        found = [answer_to(chart.name, Filters(rules=first.name), options) for chart in charts_in("compare")]
    cards(found)
    terms(first.game, "forehand", "nat", "roem", "pit", "kaboot")


def _matches() -> None:
    rules = _first_rules(tr("Rules"))
    matches = min(2000, matches_in(_DEALS_IN_MATCHES, rules))
    with st.spinner(tr("Simulating")):
        found = [
            answer_to(chart.name, Filters(rules=rules.name), {"matches": str(matches)})
            for chart in charts_in("matches")
            if chart.applies(rules)
        ]
    cards(found)
