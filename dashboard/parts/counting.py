"""Charts' answers for a page, from the cache where it has them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager

from trickbook.dashboard.charts.answers import answer, answer_for, suits
from trickbook.dashboard.charts.catalogue import find_chart
from trickbook.dashboard.charts.chart import Answer, Chart, Request
from trickbook.dashboard.parts import session
from trickbook.dashboard.parts.cache import cached, let_go, sharing
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.baseline import baseline_group
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.store.database import Store


def answer_to(chart: str, filters: Filters, options: Mapping[str, str] | None = None) -> Answer:
    if find_chart(chart).scope == "rules":
        let_go()  # it simulates
    return cached(_answer_to, session.store(), chart, filters, tuple(sorted((options or {}).items())))


def answers_for(group: Group, charts: Iterable[Chart]) -> Iterator[Answer]:
    """Those of these charts that suit the group, each counted when its turn comes."""
    for chart in charts:
        if not suits(chart, group):
            continue
        if chart.scope == "group":
            yield cached(_answer_for, group.store, group, chart.name)
        else:
            yield answer_to(chart.name, group.filters)


def reading(group: Group) -> AbstractContextManager[None]:
    """Share one connection to the group's database, and one to that of its baseline."""
    if group.is_people and len(group.rules) == 1:
        return sharing(lambda: (baseline_group(group.rules[0]).store, group.store))
    return sharing(lambda: (group.store,))


def _answer_to(store: Store, chart: str, filters: Filters, options: tuple[tuple[str, str], ...]) -> Answer:
    return answer(store, Request(chart, filters, dict(options)))


def _answer_for(store: Store, group: Group, name: str) -> Answer:
    chart = find_chart(name)
    return answer_for(group, chart, chart.options)
