"""A chart on a page: its question, its finding, the figure, what it rests on, and its downloads."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby

import streamlit as st

from trickbook.dashboard.charts.answers import answer, suits
from trickbook.dashboard.charts.catalogue import charts_in, find_chart
from trickbook.dashboard.charts.chart import Answer, Request
from trickbook.dashboard.parts import session
from trickbook.dashboard.parts.cache import cached
from trickbook.dashboard.parts.downloads import downloads
from trickbook.dashboard.parts.export_buttons import plot
from trickbook.dashboard.parts.pages import link
from trickbook.dashboard.parts.prose import heading, paragraph, prose
from trickbook.engine.language import tr
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.baseline import baseline_group
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.store.database import Store


def _answer(store: Store, chart: str, filters: Filters, options: tuple[tuple[str, str], ...]) -> Answer:
    return answer(store, Request(chart, filters, dict(options)))


def answer_to(chart: str, filters: Filters, options: Mapping[str, str] | None = None) -> Answer:
    return cached(_answer, session.store(), chart, filters, tuple(sorted((options or {}).items())))


def answers_for(group: Group, names: Sequence[str]) -> list[Answer]:
    """Those of these charts that suit the group."""
    charts = [chart for chart in map(find_chart, names) if suits(chart, group)]
    with st.spinner(tr("Counting"), show_time=False):
        # Charts of stored deals share their connections. Those that simulate must not keep writers waiting.
        with reading(group):
            found = {
                each.name: answer_to(each.name, group.filters) for each in charts if each.scope != "rules"
            }
        return [found.get(each.name) or answer_to(each.name, group.filters) for each in charts]


@contextmanager
def reading(group: Group) -> Iterator[None]:
    """Keep the group's database open, and that of its baseline, since opening takes longer than a query."""
    baseline = baseline_group(group.rules[0]) if group.is_people and len(group.rules) == 1 else group
    with group.store.read(), baseline.store.read():
        yield


def section_cards(group: Group, section: str) -> None:
    """Charts that simulate come last, so that the others need not wait for them."""
    for simulates in (False, True):
        if names := [chart.name for chart in charts_in(section) if simulates == (chart.scope == "rules")]:
            cards(answers_for(group, names))


def cards(found: Sequence[Answer]) -> None:
    """Two abreast where there is room. Charts without data come last."""
    for wide, run in groupby(sorted(found, key=_place), key=lambda each: _place(each)[1]):
        with st.grid(1 if wide else 2, min_column_width=200 if wide else 430):
            for each in run:
                card(each)


def _place(found: Answer) -> tuple[bool, bool]:
    return found.table.empty, found.chart.wide and not found.table.empty


def card(found: Answer, key: str = "") -> None:
    """`key` tells two cards of the same chart apart."""
    key = found.chart.name + key
    with st.container(border=True, key=f"card-{key}", gap="xsmall", height="stretch"):
        heading(found.title)
        if found.table.empty:
            st.html(paragraph(found.sentence, "intro") + paragraph(found.footer, "small"))
            return
        plot(found, key)
        prose(found.sentence)
        st.html(paragraph(tr(found.chart.reading), "small") + paragraph(found.footer, "small"))
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            downloads(found, key)
            if found.chart.scope == "group" and found.chart.tallies:
                link("review", tr("Deals"), found.request.filters)
