"""Recording where a chart's numbers came from, and getting the same numbers again."""

import hashlib
import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.catalogue import find_chart
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.guide.queries import QUERY, answer_query
from trickbook.dashboard.guide.spec import ChartSource, Pin
from trickbook.engine.bots.settings import BOTS_VERSION
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, tr
from trickbook.engine.simulation import Run
from trickbook.pipelines.competitions import DEFAULT, competitions
from trickbook.pipelines.house_rules import house_rules
from trickbook.pipelines.notebooks.user_sql import ON_A_PAGE, QueryLimits
from trickbook.pipelines.playbooks.naming import as_played
from trickbook.pipelines.selection import MADE_UP, PEOPLE, Filters
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.stats.groups import Share, find_games, find_groups, find_shares
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import list_sources
from trickbook.pipelines.words.written_bots import written_bots

_FIGURES = ("value", "baseline", "difference")
_GONE = later("The deals that it was made from are no longer here. Import them again, or remove the chart.")


def source_of(store: Store, found: Answer) -> ChartSource:
    filters, options = found.request.filters, tuple(sorted(found.request.options.items()))
    if found.chart is QUERY:
        return ChartSource(QUERY.name, options=options, fingerprint=fingerprint(found))
    shares = [] if found.chart.scope == "rules" else _shares(store, found.chart.name, filters)
    runs = () if found.chart.from_reviews else _pins(store, shares)
    if runs or found.chart.scope == "rules":
        # These mean something in one database only, and the runs or the options say it all.
        filters = replace(filters, source=None)
    if found.statistic and found.statistic.basis.filters.competition not in (None, DEFAULT):
        # The standings choose one by themselves, and must not choose another when that is played later.
        filters = replace(filters, competition=found.statistic.basis.filters.competition)
    version = min((share.bots_version for share in shares if share.bots_version), default=BOTS_VERSION)
    return ChartSource(found.chart.name, filters, options, runs, version, fingerprint(found))


def fingerprint(found: Answer) -> str:
    """Of the figures alone, so that a later release may add a column or rename a label."""
    table = found.table
    # A query's columns may have any names, and its rows may come in any order.
    is_query = found.chart is QUERY
    if not is_query and {"choice", "against"} <= set(table):
        table = table[table["choice"].astype(str) != table["against"].astype(str)]  # always 0, so no figure
    figures = table[[name for name in _FIGURES if name in table and not is_query] or list(table.columns)]
    rows = figures.to_csv(index=False, header=False, float_format="%.6g", lineterminator="\n")
    rows = "".join(sorted(rows.splitlines(keepends=True))) if is_query else rows
    return hashlib.sha256(f"{found.statistic and found.statistic.deals}\n{rows}".encode()).hexdigest()[:12]


def rebuild(store: Store, source: ChartSource, sql: QueryLimits = ON_A_PAGE) -> Answer:
    """Pinned runs that `store` does not hold exactly are played again elsewhere: `store` is only read."""
    if source.chart == QUERY.name:
        return answer_query(store, source.request, sql)
    if not source.runs:
        return _from_logs(store, source)
    if find_chart(source.chart).from_reviews:
        return _from_logs(store, replace(source, filters=stored_runs(store, source) or source.filters))
    if found := _from_stored(store, source):
        return found
    folder = _played_again(source.runs)
    filters = replace(source.filters, source=None).resolved(store)
    found = answer(_store_in(folder), replace(source.request, filters=filters))
    return replace(found, house_rules=house_rules(store))


def stored_runs(store: Store, source: ChartSource) -> Filters | None:
    """The filters that pick the pinned runs and no others from `store`, if there are any."""
    filters = replace(source.filters, source=None).resolved(store)
    owners = [
        share.source_id for share in find_shares(store, filters) if _pins(store, [share]) == source.runs
    ]
    for each in (filters, *(replace(filters, source=owner) for owner in owners)):
        shares = _shares(store, source.chart, each)
        versions = {share.bots_version for share in shares}
        if sorted(_pins(store, shares)) == sorted(source.runs) and versions == {
            source.bots_version or BOTS_VERSION
        }:
            return each
    return None


def warning(source: ChartSource, found: Answer) -> str:
    """Why a rebuilt chart is not the one that was saved, if it is not."""
    if found.table.empty:
        return tr(_GONE) if source.fingerprint and found.statistic is None else found.sentence
    if source.fingerprint in (None, fingerprint(found)):
        return ""
    if source.bots_version not in (None, BOTS_VERSION):
        return tr("Its figures differ from when it was added: the bots have changed since.")
    if found.chart.from_reviews:
        return tr("Its figures differ from when it was added: other deals have been reviewed since.")
    if source.runs or found.chart.scope == "rules":
        return tr(
            "Its figures differ from when it was added: its settings, or Trickbook itself, have changed since."
        )
    return tr("Its figures differ from when it was added: the stored games have changed since.")


def _from_logs(store: Store, source: ChartSource) -> Answer:
    """The chart under its filters, unless the figures that it had are found under nearly the same."""
    filters, first = source.filters, None
    is_there = filters.source is None or any(each.source_id == filters.source for each in list_sources(store))
    if is_there and filters.competition in (None, DEFAULT, *(each.name for each in competitions(store))):
        first = answer(store, source.request)
        if source.fingerprint in (None, fingerprint(first)):
            return first
    # A log that is imported again gets another number, and the first release called the demo's players people.
    others = [replace(filters, source=None)] * (filters.source is not None)
    others += [replace(filters, source=None, played_by=MADE_UP)] * (filters.played_by == PEOPLE)
    # Its results may have been moved to another competition.
    others += [
        replace(filters, source=None, competition=each.name or DEFAULT) for each in competitions(store)
    ]
    for other in others:
        with suppress(TrickbookError):
            found = answer(store, replace(source.request, filters=other))
            if fingerprint(found) == source.fingerprint:
                return found
    # Made-up people stand in where no real ones pass a filter, but they must not take their place in a guide.
    if first and not (first.request.filters.played_by == MADE_UP != filters.played_by):
        return first
    return Answer(find_chart(source.chart), source.request, None, cause=_GONE)


def _from_stored(store: Store, source: ChartSource) -> Answer | None:
    with store.read():
        filters = stored_runs(store, source)
        # A match or a review is still the same when its run has grown, and is to be had nowhere else.
        if filters is not None or source.fingerprint:
            with suppress(TrickbookError):
                found = answer(store, replace(source.request, filters=filters or source.filters))
                if source.fingerprint in (None, fingerprint(found)):
                    return found
    return None


def _shares(store: Store, chart: str, filters: Filters) -> list[Share]:
    """The deals that a chart counts under filters that have been narrowed to its group."""
    by_game = find_chart(chart).scope == "game"
    if filters.pool and not by_game:
        return find_shares(store, filters)
    groups = (find_games if by_game else find_groups)(store, filters)
    return list(groups[0].shares) if groups else []


def _pins(store: Store, shares: list[Share]) -> tuple[Pin, ...]:
    """None at all if people played any of the deals, or a playbook whose contents are not here."""
    pins = [
        Pin(each.rules.name, bots, each.seed, each.deals)
        for each in shares
        if each.seed is not None and (bots := as_played(store, each.played_by))
    ]
    return tuple(pins) if len(pins) == len(shares) else ()


@lru_cache(maxsize=8)
def _played_again(runs: tuple[Pin, ...]) -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix="trickbook-guide-")
    for pin in runs:
        simulate(_store_in(folder), Run(Rules.of(pin.rules), written_bots(pin.bots), pin.seed), pin.deals)
    return folder


def _store_in(folder: tempfile.TemporaryDirectory[str]) -> Store:
    return Store.at(Path(folder.name, "runs.duckdb"))
