import streamlit as st

from trickbook.dashboard.charts.catalogue.explore import EXPLORED
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.chart_answers import answer_to
from trickbook.dashboard.widgets.card import card
from trickbook.dashboard.widgets.controls import choice, url_choice
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.prose import page_top
from trickbook.dashboard.widgets.terms import terms
from trickbook.engine.language import tr
from trickbook.pipelines.selection import PEOPLE
from trickbook.pipelines.stats.dimensions import DIMENSIONS
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.measures import ROEM_KINDS
from trickbook.pipelines.stats.narrowed import typed


def _only(group: Group, dimensions: dict[str, str]) -> str:
    """Two boxes for the one parameter `only`, such as bid=8."""
    key, _, value = session.parameter("only").partition("=")
    key = key if key in dimensions else ""
    choice(tr("Only"), "only", {"": tr("All deals")} | dimensions, key, _narrow, 300)
    if not key:
        return ""
    shares = answer_to("explore", group.filters, {"measure": "share", "by": key}).table
    names = shares[key].tolist() if len(shares) else []
    value = value.strip()[:60] or (names[int(shares["total"].argmax())] if names else "?")
    values = {f"{key}={typed(name)}": DIMENSIONS[key].label(name) for name in names}
    chosen = f"{key}={typed(value)}"
    # A link may name a value that these deals lack. The chart then says so.
    values.setdefault(chosen, DIMENSIONS[key].label(value))
    choice(dimensions[key], f"only-{key}", values, chosen, _narrow, 300)
    return chosen


def _narrow(only: str) -> None:
    session.set_parameter("only", only)


def show() -> None:
    page_top(tr("Explore"), tr("Ask your own question: pick what to measure, and what to set it against."))
    group = filter_bar()
    if group is None:
        return
    measures = {
        key: each.label(group.game) for key, each in EXPLORED.items() if any(map(each.applies, group.rules))
    }
    measures |= {key: tr("{kind}, in 100 deals", kind=measures[key]) for key in ROEM_KINDS if key in measures}
    dimensions = {
        key: each.heading(group.game)
        for key, each in DIMENSIONS.items()
        if any(map(each.applies, group.rules))
        and (PEOPLE in group.played_by or key not in ("player", "month"))
    }
    with st.container(horizontal=True):
        measure = url_choice(tr("Measure"), "measure", measures, "made", 300)
        by = url_choice(tr("By"), "by", dimensions, "trump_length", 300)
        others = {"": tr("Nothing")} | {key: name for key, name in dimensions.items() if key != by}
        split = url_choice(tr("Split by"), "split", others, "", 300)
        only = _only(group, {key: name for key, name in dimensions.items() if key not in (by, split)})
    with st.spinner(tr("Counting")):
        found = answer_to(
            "explore", group.filters, {"measure": measure, "by": by, "split": split, "only": only}
        )
    card(found)
    terms(group.game, "forehand", "nat", "roem", "stuk", "pit", "kaboot", "top", "side ace", "strength")
