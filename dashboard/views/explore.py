import streamlit as st

from trickbook.dashboard.charts.catalogue.explore import EXPLORED
from trickbook.dashboard.runtime.counting import answer_to
from trickbook.dashboard.widgets.card import card
from trickbook.dashboard.widgets.controls import url_choice
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.prose import page_top
from trickbook.dashboard.widgets.terms import terms
from trickbook.engine.language import tr
from trickbook.pipelines.selection import PEOPLE
from trickbook.pipelines.stats.dimensions import DIMENSIONS
from trickbook.pipelines.stats.measures import ROEM_KINDS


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
    with st.spinner(tr("Counting")):
        found = answer_to("explore", group.filters, {"measure": measure, "by": by, "split": split})
    card(found)
    terms(group.game, "forehand", "nat", "roem", "stuk", "pit", "kaboot", "top", "side ace", "strength")
