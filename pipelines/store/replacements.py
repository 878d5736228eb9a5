"""Matches as they were before an import replaced, dropped or renumbered their deals, kept for undoing it."""

from collections.abc import Sequence

import pyarrow as pa

from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.queries import register_ids, scalar
from trickbook.pipelines.store.seatings import SEATING_KEY, add_seatings

# What is replaced as a whole: a match, or a deal that is in none. The second has a negative id, to keep them apart.
_SLOT = "coalesce(match_id, -deal_id)"
_HOLDERS = "SELECT deal_id, source_id, true AS owns FROM deal_rows UNION ALL SELECT deal_id, source_id, false FROM holdings"


def set_aside(connection: Connection, source_id: int, deal_ids: Sequence[int]) -> None:
    """Keep these deals, with the rest of their matches, before the source changes them."""
    register_ids(connection, "changing", "deal_id", deal_ids)
    connection.execute(
        f"""INSERT INTO replaced_rows BY NAME
            WITH kept AS (
                SELECT *, {_SLOT} AS slot FROM deal_rows
                WHERE {_SLOT} IN (SELECT {_SLOT} FROM deal_rows SEMI JOIN changing USING (deal_id))
            ), held AS (
                SELECT deal_id, list(source_id ORDER BY owns DESC, source_id) AS holders
                FROM ({_HOLDERS}) SEMI JOIN kept USING (deal_id) GROUP BY deal_id
            )
            SELECT * EXCLUDE (source_id, seating_id), ? AS replaced_by
            FROM kept JOIN held USING (deal_id) LEFT JOIN seatings USING (seating_id)""",
        [source_id],
    )


def follow_loose_deals(connection: Connection, old_ids: Sequence[int], new_ids: Sequence[int]) -> None:
    """Note which deals have taken the place of which."""
    connection.register("successors", pa.table({"old_id": old_ids, "new_id": new_ids}))
    connection.execute("UPDATE replaced_rows SET slot = -new_id FROM successors WHERE slot = -old_id")


def forget_match(connection: Connection, match_id: int) -> None:
    """For a match that is edited by hand, since going back would lose the edits."""
    connection.execute("DELETE FROM replaced_rows WHERE slot = ?", [match_id])


def release(connection: Connection, source_id: int) -> str | None:
    """The first step of undoing a source: an SQL condition for the deals that replaced others, or None if it replaced nothing."""
    connection.execute(
        "UPDATE replaced_rows SET holders = list_filter(holders, lambda each: each <> $1) WHERE $1 IN holders",
        [source_id],
    )
    connection.execute("DELETE FROM replaced_rows WHERE holders = []")
    connection.execute(
        f"""CREATE OR REPLACE TEMP TABLE newer AS
            SELECT deal_id, {_SLOT} AS slot FROM deal_rows
            WHERE {_SLOT} IN (SELECT slot FROM replaced_rows WHERE replaced_by = $1)
                AND deal_id NOT IN (SELECT deal_id FROM replaced_rows WHERE replaced_by = $1)""",
        [source_id],
    )
    _hand_over(connection, source_id)
    if not connection.execute(f"{_own(source_id)} LIMIT 1").fetchall():
        return None
    return f"deal_id IN (SELECT deal_id FROM newer SEMI JOIN ({_own(source_id)}) USING (slot))"


def bring_back(connection: Connection, source_id: int) -> int:
    """The second step, once those deals are deleted: restore the replaced ones, and return how many."""
    own = f"({_own(source_id)}) AS own"
    connection.execute(
        f"""CREATE OR REPLACE TEMP TABLE gone AS SELECT * FROM {own} ANTI JOIN deal_rows USING (deal_id);
            UPDATE deal_rows SET deal_no = own.deal_no FROM {own} WHERE own.deal_id = deal_rows.deal_id;
            INSERT INTO holdings SELECT unnest(holders[2:]), deal_id FROM gone;
            UPDATE replaced_rows SET slot = -gone.deal_id FROM gone WHERE gone.slot = replaced_rows.slot AND gone.slot < 0;
            DELETE FROM replaced_rows WHERE replaced_by = {int(source_id)}"""
    )
    restored: int = scalar(
        connection,
        f"""INSERT INTO deal_rows BY NAME
            SELECT gone.* EXCLUDE (replaced_by, slot, holders, {SEATING_KEY}), holders[1] AS source_id, seating_id
            FROM {add_seatings(connection, "gone")} ORDER BY deal_id""",
    )
    return restored


def _own(source_id: int) -> str:
    return f"SELECT * FROM replaced_rows WHERE replaced_by = {int(source_id)}"


def _hand_over(connection: Connection, source_id: int) -> None:
    """If a later import also holds or changed a match, keep it as it is. Undoing that import then restores the old one."""
    connection.execute(
        f"""CREATE OR REPLACE TEMP TABLE builders AS
            SELECT slot, min(source_id) AS builder FROM (
                SELECT slot, source_id FROM newer JOIN ({_HOLDERS}) USING (deal_id)
                UNION ALL SELECT slot, replaced_by FROM replaced_rows SEMI JOIN ({_own(source_id)}) USING (slot)
            ) WHERE source_id > {int(source_id)} GROUP BY slot;
            DELETE FROM replaced_rows WHERE (slot, replaced_by) IN (SELECT (slot, builder) FROM builders);
            UPDATE replaced_rows SET replaced_by = builder FROM builders
            WHERE builders.slot = replaced_rows.slot AND replaced_by = {int(source_id)}"""
    )
