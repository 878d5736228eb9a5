"""A file's good deals, checked and set aside on disk until all of them can be stored at once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import IO

import numpy as np
import pandas as pd

from trickbook.engine.core.deal import Deal
from trickbook.engine.core.records import UNKNOWN, Array, layout
from trickbook.engine.errors import TrickbookError
from trickbook.pipelines.batch import Cohort, join_deals
from trickbook.pipelines.importing.deal_checks import check_entries
from trickbook.pipelines.importing.entries import Entries, Entry
from trickbook.pipelines.importing.fields import WITHOUT_DEALS
from trickbook.pipelines.importing.fingerprints import fingerprints_of
from trickbook.pipelines.importing.labels import Labels
from trickbook.pipelines.importing.match_groups import LOOSE, Grouping
from trickbook.pipelines.importing.report import Rejection
from trickbook.pipelines.importing.result_checks import check_result
from trickbook.pipelines.readers.log import Place, Row, RulesNeededError
from trickbook.pipelines.store.results import ResultRecord

_ROWS_AT_A_TIME = 8192
_DEALS_IN_A_BATCH = 122_880  # a row group of DuckDB's
_MOST_EXPLAINED = 1000
_LONGEST_KEPT_ROW = 20_000


class Stage:
    """`index` has a row for each deal, in the order of the spool. Its cohort, labels and sheet are numbers."""

    def __init__(self, entries: Entries, spool: IO[bytes]) -> None:
        self.reading = entries.reading
        self._most_explained = 0 if self.reading.on_trial else _MOST_EXPLAINED
        self._entries, self._spool, self._grouping = entries, spool, Grouping()
        self._parts: list[pd.DataFrame] = []
        self._cohorts: dict[Cohort, int] = {}
        self._labels: dict[Labels, int] = {}
        self._sheets: dict[str, int] = {}
        self._last_match: tuple[tuple[str, Cohort], Labels] | None = None
        self.index = pd.DataFrame()
        self.rejected: list[Rejection] = []
        self.details: Counter[int] = Counter()
        self.results: list[ResultRecord] = []  # without deals
        self.result_places: list[Place] = []
        self.ended: set[int] = set()  # the matches that the file calls finished

    def __len__(self) -> int:
        return len(self.index) + len(self.results)

    @property
    def cohorts(self) -> list[Cohort]:
        return list(self._cohorts)

    @property
    def all_cohorts(self) -> list[Cohort]:
        """Those of the results too."""
        return [*self._cohorts, *dict.fromkeys(result.cohort for result in self.results)]

    @property
    def is_a_sheet(self) -> bool:
        """An export may be filtered, so what it lacks tells nothing."""
        return self.reading.findings.is_handwritten or not self._entries.is_export

    @property
    def labels(self) -> list[Labels]:
        return list(self._labels)

    def places(self, positions: list[int]) -> list[Place]:
        sheets, deals = list(self._sheets), self.index.reindex(positions, columns=["row", "sheet"])
        return [Place(row, sheets[sheet]) for row, sheet in deals.itertuples(index=False)]

    def in_file_order(self, rejected: Iterable[Rejection]) -> list[Rejection]:
        return sorted(rejected, key=lambda each: (self._sheets[each.place.sheet], each.place.row))

    def fill(self, rows: Iterator[Row], after_a_chunk: Callable[[], object] = lambda: None) -> None:
        while chunk := list(islice(rows, _ROWS_AT_A_TIME)):
            for cohort, members in self._read(chunk).items():
                self._check(cohort, members)
            after_a_chunk()
        if self._parts:
            self.index, self._parts = pd.concat(self._parts, ignore_index=True), []

    def put_under(self, deals: Mapping[int, str | None], results: Mapping[int, str | None]) -> None:
        """Give the deals and results at these positions another competition."""
        if deals:
            cohorts, numbers = self.cohorts, self.index["cohort"].to_numpy().copy()
            for position, competition in deals.items():
                cohort = cohorts[numbers[position]]._replace(competition=competition)
                numbers[position] = self._cohorts.setdefault(cohort, len(self._cohorts))
            self.index["cohort"] = numbers
        for position, competition in results.items():
            result = self.results[position]
            self.results[position] = result._replace(cohort=result.cohort._replace(competition=competition))

    def batches(self, chosen: pd.DataFrame) -> Iterator[tuple[Cohort, Array, pd.DataFrame]]:
        """The deals of these rows of the index, by cohort."""
        cohorts = self.cohorts
        for _, rows in chosen.groupby("cohort"):
            for start in range(0, len(rows), _DEALS_IN_A_BATCH):
                batch = rows.iloc[start : start + _DEALS_IN_A_BATCH]
                yield cohorts[batch["cohort"].iloc[0]], self._load(batch.index.to_numpy()), batch

    def _load(self, positions: Array) -> Array:
        size, parts = layout(Deal).itemsize, []
        for run in np.split(positions, np.flatnonzero(np.diff(positions) != 1) + 1):
            self._spool.seek(int(run[0]) * size)
            parts.append(np.frombuffer(self._spool.read(len(run) * size), layout(Deal)))
        return join_deals(parts)

    def _read(self, rows: list[Row]) -> dict[Cohort, list[tuple[Row, Entry, int]]]:
        members, unruled = defaultdict(list), None
        for row in rows:
            self._sheets.setdefault(row.place.sheet, len(self._sheets))
            if row.problem:
                self._reject(row, row.problem)
                continue
            try:
                entry = (self._entries.read if row.match is None else self._entries.of_values)(row.fields)
                if entry.values.get("detail") in WITHOUT_DEALS:
                    self.results.append(check_result(entry))
                    self.result_places.append(row.place)
                    continue
            except TrickbookError as error:
                unruled = error if isinstance(error, RulesNeededError) else unruled
                self._reject(row, str(error))
                self._keep_place(row)
            else:
                members[entry.cohort].append((row, entry, self._match_of(row, entry)))
        if unruled and not (members or self._cohorts or self.results):
            raise unruled
        return members

    def _match_of(self, row: Row, entry: Entry) -> int:
        values = entry.values
        if row.match is not None:
            return self._grouping.of_sheet(row.match)
        if "match" not in values or "match_no" in values:
            return LOOSE
        self._last_match = (values["match"], entry.cohort), entry.labels
        match, values["deal"] = self._grouping.place(*self._last_match, values.get("deal"))
        if values.get("ends_match"):
            self.ended.add(match)
        return match

    def _keep_place(self, row: Row) -> None:
        """A bad line without a number still counts in its match, so that mending it moves no other."""
        match = self._last_match
        if match and "deal" not in row.fields and row.fields.get("match") == match[0][0]:
            self._grouping.place(*match, None)

    def _reject(self, row: Row, reason: str) -> None:
        keep = len(self.rejected) < self._most_explained and sum(map(len, row.cells)) <= _LONGEST_KEPT_ROW
        self.rejected.append(Rejection(row.place, reason, *((row.headers, row.cells) if keep else ())))

    def _check(self, cohort: Cohort, members: list[tuple[Row, Entry, int]]) -> None:
        entries = [entry for _, entry, _ in members]
        deals, reasons = check_entries(cohort.rules, entries, self._most_explained - len(self.rejected))
        for position in sorted(reasons):
            self._reject(members[position][0], reasons[position])
        if reasons:
            good = [position for position in range(len(members)) if position not in reasons]
            deals, members = deals[good], [members[position] for position in good]
        if members:
            self._set_aside(cohort, deals, members)

    def _set_aside(self, cohort: Cohort, deals: Array, members: list[tuple[Row, Entry, int]]) -> None:
        self._spool.write(deals.tobytes())
        self.details.update(deals["detail"].tolist())
        labels = [self._labels.setdefault(entry.labels, len(self._labels)) for _, entry, _ in members]
        numbers = {
            "cohort": [self._cohorts.setdefault(cohort, len(self._cohorts))] * len(members),
            "labels": labels,
            "sheet": [self._sheets[row.place.sheet] for row, _, _ in members],
            "row": [row.place.row for row, _, _ in members],
            "match": [match for _, _, match in members],
        }
        columns = {name: np.array(values, np.int32) for name, values in numbers.items()}
        columns |= {name: deals[name].copy() for name in ("match_no", "deal_no", "uncertain")}
        columns |= {"score_a": deals["score"][:, 0].copy(), "score_b": deals["score"][:, 1].copy()}
        columns |= {"seeded": deals["match_no"] != UNKNOWN, "cards": deals["hands"][:, 0] != 0}
        self._parts.append(pd.DataFrame(columns | fingerprints_of(deals)))
