"""Results without deals: a match's totals or its winners, or one player's total for a round or an evening."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

import pyarrow as pa

from trickbook.pipelines.batch import SEATING, Cohort
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.deals import cohort_id, stored_cohorts
from trickbook.pipelines.store.seatings import SEATING_KEY, add_seatings
from trickbook.pipelines.store.sources import recount

# A player's total from before the evening that the record names. It counts only for what is not stored.
CARRIED = "carried"
ADJUSTMENT = "adjustment"  # a penalty or a bonus, which belongs to the total and to no evening


class Outcome(NamedTuple):
    score_a: int | None = None
    score_b: int | None = None
    winner: str | None = None  # "a", "b" or "draw"
    pits_a: int | None = None
    pits_b: int | None = None
    credited: bool = False  # to someone who did not play
    own_scoring: bool = False  # the totals are not in the game's points, but in tens, say

    @property
    def scores(self) -> tuple[int | None, int | None]:
        return self.score_a, self.score_b

    @property
    def pits(self) -> tuple[int | None, int | None]:
        return self.pits_a, self.pits_b


class ResultRecord(NamedTuple):
    """One player or pair stands on side a."""

    cohort: Cohort
    detail: str  # "match", "round", "evening", CARRIED or ADJUSTMENT
    match_name: str | None
    played_on: date | None
    evening: str | None  # its name, where it has no date
    round: int | None
    seating: tuple[str | None, ...]  # as SEATING
    outcome: Outcome


class StoredResult(NamedTuple):
    result_id: int
    version: int
    sheet: int  # the first import of the sheet that it is on
    record: ResultRecord
    removed: bool = False  # this version takes the result away


def add_results(connection: Connection, source_id: int, results: Sequence[StoredResult]) -> None:
    columns = _by_field(StoredResult._fields, results)
    columns |= _by_field(ResultRecord._fields, columns.pop("record"))
    columns |= _by_field(Outcome._fields, columns.pop("outcome")) | _by_field(SEATING, columns.pop("seating"))
    cohorts = columns.pop("cohort")
    ids = {cohort: cohort_id(connection, cohort) for cohort in dict.fromkeys(cohorts)}
    columns |= {"cohort_id": [ids[each] for each in cohorts], "made_up": [each.made_up for each in cohorts]}
    types = (
        connection.sql("FROM result_rows JOIN seatings USING (seating_id) LIMIT 0").to_arrow_table().schema
    )
    connection.register("batch", pa.table(columns, pa.schema(map(types.field, columns))))
    connection.execute(
        f"""INSERT INTO result_rows BY NAME
            SELECT batch.* EXCLUDE ({SEATING_KEY}), {source_id:d} AS source_id, seating_id
            FROM {add_seatings(connection, "batch")} ORDER BY result_id"""
    )
    connection.unregister("batch")
    recount(connection, [source_id])


def _by_field(fields: Sequence[str], rows: Sequence[Sequence[Any]]) -> dict[str, Sequence[Any]]:
    return dict(zip(fields, zip(*rows, strict=True), strict=True))


def read_results(
    connection: Connection,
    condition: str = "true",
    values: Sequence[object] = (),
    *,
    dealt: bool = False,
    with_removed: bool = False,
) -> list[StoredResult]:
    """Those that meet an SQL condition, oldest first, under the names as written. Or else the matches with deals."""
    rows = (
        "(FROM latest_results LIMIT 0) UNION ALL BY NAME FROM dealt_results"
        if dealt
        else f"FROM {'latest_versions' if with_removed else 'latest_results'}"
    )
    table = connection.sql(
        f"FROM (FROM ({rows}) WHERE {condition}) LEFT JOIN seatings USING (seating_id) ORDER BY result_id",
        params=list(values),
    ).to_arrow_table()
    cohorts, columns = stored_cohorts(connection), table.to_pydict()
    columns |= {
        "cohort": [cohorts[key] for key in columns["cohort_id"]],
        "seating": zip(*map(columns.pop, SEATING), strict=True),
        "outcome": map(Outcome, *map(columns.pop, Outcome._fields)),
    }
    columns["record"] = map(ResultRecord, *map(columns.pop, ResultRecord._fields))
    return list(map(StoredResult, *map(columns.pop, StoredResult._fields)))
