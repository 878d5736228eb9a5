"""Charts' answers for a page, from the cache where it has them."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from trickbook.dashboard.charts.answers import answer, answer_for, fits_group
from trickbook.dashboard.charts.catalogue import charts_in, find_chart
from trickbook.dashboard.charts.chart import Answer, Chart, Request
from trickbook.dashboard.charts.empty import FAILED
from trickbook.dashboard.runtime import first_start, session
from trickbook.dashboard.runtime.heavy_work import counted
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.groups import Group, find_groups
from trickbook.pipelines.store.database import Store

# The step of compiling that a chart which simulates waits for, by its section.
_TRIED_WITH = {"bids": "advice", "trump": "experiments", "playbook": "playbooks"}


def answer_to(chart: str, filters: Filters, options: Mapping[str, str] | None = None) -> Answer:
    return answer_in(session.store(), chart, filters, options or {})


def answers_for(group: Group, charts: Iterable[Chart]) -> Iterator[Answer]:
    """Those of these charts that suit the group, each computed only when the caller asks for it."""
    for chart in charts:
        if not fits_group(chart, group):
            continue
        if chart.scope == "group":
            count = partial(counted, tr(chart.title), _answer_for, group, chart.name)
            yield _or_failure(count, Request(chart.name, group.filters))
        else:
            yield answer_in(group.store, chart.name, group.filters, {})


def precompute_default_charts(store: Store) -> None:
    """Those of each game, for people and for bots."""
    likeliest: dict[tuple[str, bool], Group] = {}
    for group in counted(tr("Counting"), find_groups, store, Filters()):
        likeliest.setdefault((group.game, group.is_people), replace(group, filters=group.own_filters))
    for section in ("trump", "bids", "roem"):
        for group in likeliest.values():
            list(answers_for(group, in_page_order(section)))


def in_page_order(section: str) -> list[Chart]:
    """Each chart is shown as soon as it is counted, so those that simulate come last."""
    return sorted(charts_in(section), key=lambda chart: (chart.scope == "rules", chart.wide))


def answer_in(store: Store, chart: str, filters: Filters, options: Mapping[str, str]) -> Answer:
    entry, given = find_chart(chart), tuple(sorted(options.items()))
    if entry.scope == "rules":
        first_start.wait_for(_TRIED_WITH.get(entry.section, "simulate"))
    count = partial(counted, tr(entry.title), _answer_to, store, chart, filters, given)
    return _or_failure(count, Request(chart, filters, options))


def _or_failure(count: Callable[[], Answer], request: Request) -> Answer:
    """A fault of ours gives an empty answer that says so. It is not cached, so the next visit tries again."""
    try:
        return count()
    except TrickbookError:
        raise
    except Exception:
        logging.getLogger(__name__).exception("The chart %s could not be counted", request.chart)
        return Answer(find_chart(request.chart), request, None, cause=FAILED)


def _answer_to(store: Store, chart: str, filters: Filters, options: tuple[tuple[str, str], ...]) -> Answer:
    return answer(store, Request(chart, filters, dict(options)))


def _answer_for(group: Group, name: str) -> Answer:
    chart = find_chart(name)
    return answer_for(group, chart, chart.options)
