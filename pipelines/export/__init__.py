"""Writing stored deals and results to a file that imports again to the same figures."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.errors import TrickbookError, UsageError
from trickbook.engine.language import listed, tr
from trickbook.pipelines.allowance import checkpoint
from trickbook.pipelines.export.columns import log_columns, result_columns, under_merged_names
from trickbook.pipelines.export.writers import WRITERS
from trickbook.pipelines.out_file import OutFile
from trickbook.pipelines.players.names import merged_spellings
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.deals import read_deals
from trickbook.pipelines.store.results import read_results
from trickbook.pipelines.store.short_matches import short_matches
from trickbook.pipelines.store.sources import check_source

FORMATS = tuple(WRITERS)
_DEALS_AT_A_TIME = 32_768


class Written(NamedTuple):
    deals: int
    results: int


def export_deals(
    store: Store,
    out: str | os.PathLike[str],
    filters: Filters | None = None,
    progress: Progress = silent,
    *,
    force: bool = False,
) -> Written:
    """Write the chosen deals and results in the format that the file's name ends in, and return how many there were."""
    ending = Path(out).suffix.lower()
    if ending not in WRITERS:
        raise UsageError(tr("The name of the file must end in one of: {choices}.", choices=listed(FORMATS)))
    file = OutFile(out, store, force=force)
    pages = _Pages(store, (filters or Filters()).resolved(store), progress)
    with file.draft() as draft:
        WRITERS[ending](pages.tables(), draft)
    return Written(pages.written - len(pages.results), len(pages.results))


def exported(store: Store, filters: Filters, ending: str) -> bytes:
    """The same, for a download."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "export")
        WRITERS[ending](_Pages(store, filters.resolved(store), silent).tables(), path)
        return path.read_bytes()


class _Pages:
    """Reads a range of ids at a time, so that neither memory nor the database is held for long."""

    def __init__(self, store: Store, filters: Filters, progress: Progress) -> None:
        self._store, self._progress = store, progress
        self._condition, self._values = filters.condition()
        self._ranges: list[str] = []
        self._matches = self._total = self.written = 0
        with store.read() as connection:
            if filters.source is not None:
                check_source(connection, filters.source)
            for key, step, kind in (("match_id", 1, "NOT NULL"), ("deal_id", 1024, "NULL")):
                pages = connection.execute(
                    f"""SELECT min(first), max(last), sum(deals) FROM (
                            SELECT *, sum(deals) OVER (ORDER BY first) // {_DEALS_AT_A_TIME} AS page FROM (
                                SELECT min({key}) AS first, max({key}) AS last, count(*) AS deals FROM deal_rows
                                WHERE match_id IS {kind} AND {self._condition} GROUP BY {key} // {step}
                            )
                        ) GROUP BY page ORDER BY page""",
                    self._values,
                ).fetchall()
                self._ranges += [
                    f"match_id IS {kind} AND {key} BETWEEN {low} AND {high}" for low, high, _ in pages
                ]
                self._total += sum(deals for _, _, deals in pages)
            cohorts, values = filters.cohort_condition()
            chosen, more = filters.result_condition()
            condition = f"cohort_id IN (SELECT cohort_id FROM cohorts WHERE {cohorts}) AND {chosen}"
            self._merged, self._short_matches = dict(merged_spellings(store)), short_matches(connection)
            self.results = read_results(connection, condition, values + more)
            self._total += len(self.results)
        if not self._total:
            raise TrickbookError(tr("There are no such deals to export."))

    def tables(self) -> Iterator[pa.Table]:
        for ids in self._ranges:
            checkpoint()
            with self._store.read() as connection:
                batches = list(read_deals(connection, f"{ids} AND {self._condition}", self._values))
            tables = [log_columns(each, self._number(each.labels), self._short_matches) for each in batches]
            if tables:
                self.written += sum(map(len, tables))
                yield under_merged_names(pa.concat_tables(tables), self._merged)
            self._progress(self.written, self._total)
        for start in range(0, len(self.results), _DEALS_AT_A_TIME):
            table = result_columns(self.results[start : start + _DEALS_AT_A_TIME])
            self.written += len(table)
            yield under_merged_names(table, self._merged)

    def _number(self, labels: pa.Table) -> Array:
        ids = labels["match_id"].fill_null(UNKNOWN).to_numpy()
        numbers = self._matches + np.cumsum(np.diff(ids, prepend=UNKNOWN) != 0)
        self._matches = int(numbers[-1])
        return np.where(ids == UNKNOWN, UNKNOWN, numbers)
