"""Charts' answers for a page, from the cache where it has them."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager

import streamlit as st

from trickbook.dashboard.charts.answers import answer, suits
from trickbook.dashboard.charts.catalogue import find_chart
from trickbook.dashboard.charts.chart import Answer, Request
from trickbook.dashboard.parts import session
from trickbook.dashboard.parts.cache import cached, sharing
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


def reading(group: Group) -> AbstractContextManager[None]:
    """Share one connection to the group's database, and one to that of its baseline."""
    if group.is_people and len(group.rules) == 1:
        return sharing(lambda: (baseline_group(group.rules[0]).store, group.store))
    return sharing(lambda: (group.store,))
