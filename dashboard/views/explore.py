from functools import partial

import streamlit as st

from trickbook.dashboard.charts.catalogue.explore import EXPLORED
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.chart_answers import answer_to
from trickbook.dashboard.widgets.card import card
from trickbook.dashboard.widgets.controls import choice, offering, url_choice
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.prose import page_top
from trickbook.dashboard.widgets.terms import terms
from trickbook.engine.language import tr
from trickbook.pipelines.selection import PEOPLE
from trickbook.pipelines.stats.conditions import MOST_CONDITIONS, conditions_text, names_by_dimension, typed
from trickbook.pipelines.stats.dimensions import DIMENSIONS
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.measures import ROEM_KINDS

_BOX = 275  # three fit beside each other on a laptop


def _conditions(group: Group, dimensions: dict[str, str]) -> str:
    """A box of values for each dimension in the parameter `only`, and one to add a dimension."""
    asked = names_by_dimension(session.parameter("only"))
    chosen: dict[str, list[str]] = {}

    def change(key: str, names: list[str]) -> None:
        chosen[key] = names
        session.set_parameter("only", conditions_text(chosen))

    def add(key: str) -> None:
        session.set_parameter("only", f"{conditions_text(chosen)} {key}=".strip())

    for key in [key for key in asked if key in dimensions][:MOST_CONDITIONS]:
        shares = answer_to("explore", group.filters, {"measure": "share", "by": key}).table
        present = shares[key].tolist() if len(shares) else []
        chosen[key] = asked[key] or [typed(present[int(shares["total"].argmax())]) if present else "?"]
        # A link may name a value that these deals lack. The chart then says so.
        labels = {typed(name): DIMENSIONS[key].label(name) for name in [*present, *chosen[key]][::-1]}
        in_order = {name: labels[name] for name in map(typed, [*present, *chosen[key]])}
        box = offering(f"only-{key}", in_order, chosen[key], partial(change, key))
        st.multiselect(tr("Only: {dimension}", dimension=dimensions[key]), **box, width=_BOX)
    if len(chosen) < MOST_CONDITIONS:
        free = {key: name for key, name in dimensions.items() if key not in chosen}
        title, first = (tr("Add a condition"), "…") if chosen else (tr("Only"), tr("All deals"))
        choice(title, f"only-{'-'.join(chosen)}-more", {"": first} | free, "", add, _BOX)
    return conditions_text(chosen)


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
        if any(map(each.applies, group.rules)) and (PEOPLE in group.played_by or each.bots_have_it)
    }
    with st.container(horizontal=True):
        measure = url_choice(tr("Measure"), "measure", measures, "made", _BOX)
        by = url_choice(tr("By"), "by", dimensions, "trump_length", _BOX)
        others = {"": tr("Nothing")} | {key: name for key, name in dimensions.items() if key != by}
        split = url_choice(tr("Split by"), "split", others, "", _BOX)
    with st.container(horizontal=True):
        only = _conditions(group, dimensions)
    with st.spinner(tr("Counting")):
        found = answer_to(
            "explore", group.filters, {"measure": measure, "by": by, "split": split, "only": only}
        )
    card(found)
    terms(group.game, "forehand", "nat", "roem", "stuk", "pit", "kaboot", "top", "side ace", "strength")
