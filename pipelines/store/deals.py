"""The one way that deals go into the store, and the way that they come out again."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import pyarrow as pa

from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import tr
from trickbook.pipelines.batch import LABELS, SEATING, Batch, Cohort, from_columns, to_columns
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.matches import totals_before, update_totals
from trickbook.pipelines.store.queries import column, register_ids, scalar
from trickbook.pipelines.store.schema import next_ids
from trickbook.pipelines.store.seatings import SEATING_KEY, add_seatings
from trickbook.pipelines.store.sources import delete_deals, recount

# A simulated match's id is its cohort's id times this, plus its number. People's matches count from 1.
MATCHES_IN_A_COHORT = 10**10


def cohort_id(connection: Connection, cohort: Cohort) -> int:
    """The cohort's id. A new cohort is stored first."""
    key = cohort._asdict() | {"rules": cohort.rules.name}
    same = " AND ".join(f"{name} IS NOT DISTINCT FROM ?" for name in key)
    for found in column(connection, f"SELECT cohort_id FROM cohorts WHERE {same}", *key.values()):
        return int(found)
    [new_id] = next_ids(connection, "cohort")
    connection.execute(
        f"INSERT INTO cohorts (cohort_id, game, options, {', '.join(key)}) VALUES (?, ?, ?{', ?' * len(key)})",
        [new_id, cohort.rules.game, json.dumps(cohort.rules.options), *key.values()],
    )
    return new_id


def stored_cohorts(connection: Connection) -> dict[int, Cohort]:
    rows = connection.execute(f"SELECT cohort_id, {', '.join(Cohort._fields)} FROM cohorts").fetchall()
    return {key: Cohort(Rules.of(rules), *who) for key, rules, *who in rows}


def add_deals(connection: Connection, source_id: int, batch: Batch) -> int:
    """Store a batch, and return how many of its deals were new.

    A simulated deal is known by its cohort, match number and deal number: where another source has it
    already, this one only holds it. Telling people's deals apart is up to the caller.
    """
    if not len(batch.deals):
        return 0
    cohort, table = cohort_id(connection, batch.cohort), _table(batch)
    ids = next_ids(connection, "deal", len(table))
    connection.register("batch", table.append_column("deal_id", pa.array(np.arange(ids.start, ids.stop))))
    seeded = batch.cohort.seed is not None
    columns = f"batch.* EXCLUDE ({SEATING_KEY}, match_id), {source_id} AS source_id, {cohort} AS cohort_id"
    match_id = (
        f"coalesce({cohort * MATCHES_IN_A_COHORT} + batch.match_no, match_id)" if seeded else "match_id"
    )
    rows = f"SELECT {columns}, {match_id} AS match_id FROM batch"
    if any(table[name].null_count < len(table) for name in SEATING):
        seated = add_seatings(connection, "batch")
        rows = f"SELECT {columns}, {match_id} AS match_id, seating_id FROM {seated} ORDER BY deal_id"
    if seeded and _hold_known(connection, source_id, cohort):
        rows = f"SELECT * FROM ({rows}) ANTI JOIN known USING (match_no, deal_no) ORDER BY deal_id"
    added: int = scalar(connection, f"INSERT INTO deal_rows BY NAME {rows}")
    connection.unregister("batch")
    if table["total_before_a"].null_count:  # a match may go on from deals that were stored earlier
        new = f"deal_id BETWEEN {ids[0]} AND {ids[-1]}"
        update_totals(connection, f"SELECT match_id FROM deal_rows WHERE {new} AND total_before_a IS NULL")
    recount(connection, [source_id])
    return added


def hold_deals(connection: Connection, source_id: int, deal_ids: Sequence[int]) -> None:
    """Note that a source brought these stored deals too, so that they stay when the first source is undone."""
    register_ids(connection, "held", "deal_id", deal_ids)
    _hold(connection, source_id, "held")


def remove_deals(connection: Connection, deal_ids: Sequence[int]) -> None:
    register_ids(connection, "unwanted", "deal_id", deal_ids)
    chosen = "deal_id IN (SELECT deal_id FROM unwanted)"
    owners = column(connection, f"SELECT DISTINCT source_id FROM deal_rows WHERE {chosen}")
    delete_deals(connection, chosen)
    recount(connection, owners)


def read_deals(connection: Connection, condition: str, values: Sequence[object] = ()) -> Iterator[Batch]:
    """The deal_rows that meet an SQL condition, in order of match and deal, under the names as written.

    The result is held in memory, so ask for a large one a range of ids at a time.
    """
    cohorts = stored_cohorts(connection)
    table = connection.sql(
        f"""SELECT * FROM (SELECT * FROM deal_rows WHERE {condition}) LEFT JOIN seatings USING (seating_id)
            ORDER BY match_id, CASE WHEN match_id IS NOT NULL THEN deal_no END, deal_id""",
        params=list(values),
    ).to_arrow_table()
    ids, deals = table["cohort_id"].to_numpy(), from_columns(table)
    labels = table.select(["deal_id", "source_id", *LABELS.names])
    starts = np.flatnonzero(np.diff(ids, prepend=-1, append=-1)).tolist()
    for start, stop in pairwise(starts):
        yield Batch(cohorts[ids[start]], deals[start:stop], labels[start:stop])


def read_deal(connection: Connection, deal_id: int) -> Batch:
    for batch in read_deals(connection, f"deal_id = {deal_id:d}"):
        return batch
    raise UsageError(tr("There is no deal {id}.", id=deal_id))


def _table(batch: Batch) -> pa.Table:
    # In slices that fit the processor's cache, since every column walks all the records.
    slices = range(0, len(batch.deals), 8192)
    table = pa.concat_tables(to_columns(batch.deals[start : start + slices.step]) for start in slices)
    labels = pa.table({}) if batch.labels is None else batch.labels
    for label in LABELS:
        values = labels[label.name] if label.name in labels.column_names else pa.nulls(len(table))
        table = table.append_column(label, values.cast(label.type))
    matches = table["match_id"].fill_null(0).to_numpy()
    if batch.cohort.seed is not None:
        matches = np.where(batch.deals["match_no"] > 0, batch.deals["match_no"], matches)
    for name, totals in totals_before(batch.deals, matches).items():
        table = table.append_column(name, totals)
    return table.append_column("made_up", pa.repeat(batch.cohort.made_up, len(table)))


def _hold_known(connection: Connection, source_id: int, cohort: int) -> bool:
    """Put the batch's simulated deals that other sources have in the table `known`, if there can be any."""
    others = "cohort_id = ? AND source_id <> ?"
    if not connection.execute(f"SELECT 1 FROM shares WHERE {others}", [cohort, source_id]).fetchall():
        return False
    connection.execute(
        f"""CREATE OR REPLACE TEMP TABLE known AS SELECT deal_id, match_no, deal_no
            FROM deal_rows SEMI JOIN batch USING (match_no, deal_no) WHERE {others}""",
        [cohort, source_id],
    )
    _hold(connection, source_id, "known")
    return True


def _hold(connection: Connection, source_id: int, deals: str) -> None:
    connection.execute(
        f"""INSERT INTO holdings
            SELECT $1, deal_id FROM deal_rows SEMI JOIN {deals} USING (deal_id) WHERE source_id <> $1
            EXCEPT SELECT source_id, deal_id FROM holdings WHERE source_id = $1""",
        [source_id],
    )
