"""Imports, simulations, score pads and matches against bots: adding, listing and undoing them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr, trn
from trickbook.pipelines.store.database import Connection, Store
from trickbook.pipelines.store.matches import mark_endings
from trickbook.pipelines.store.queries import column, scalar
from trickbook.pipelines.store.replacements import bring_back, release
from trickbook.pipelines.store.schema import next_ids

SourceKind = Literal["import", "simulation", "score pad", "play", "correction"]


class Source(NamedTuple):
    source_id: int
    kind: str
    name: str
    rules: str | None
    bots: str | None
    seed: int | None
    deals: int
    shared_deals: int  # which it brought too, but another source stored first
    status: str
    demo: bool
    created_at: datetime
    results: int  # without deals


class Undone(NamedTuple):
    removed: int
    restored: int
    results: int = 0  # without deals: those removed, and those restored to an earlier version

    def __str__(self) -> str:
        removed = trn("Removed {count} deal.", "Removed {count} deals.", self.removed)
        if self.results:
            results = trn("Took back {count} result.", "Took back {count} results.", self.results)
            removed = f"{removed} {results}" if self.removed else results
        back = trn(
            "{count} deal that it had replaced is back.",
            "{count} deals that it had replaced are back.",
            self.restored,
        )
        return f"{removed} {back}" if self.restored else removed


def add_source(connection: Connection, kind: SourceKind, name: str, *, demo: bool = False) -> int:
    [source_id] = next_ids(connection, "source")
    now = datetime.now().replace(microsecond=0)
    connection.execute("INSERT INTO source_rows VALUES (?, ?, ?, ?, ?)", [source_id, kind, name, now, demo])
    return source_id


def list_sources(store: Store) -> list[Source]:
    return [Source(*row) for row in store.rows(f"SELECT {', '.join(Source._fields)} FROM sources")]


def is_brand_new(store: Store) -> bool:
    """Also true of a database in which an earlier version left half of a demo."""
    return bool(
        store.rows("FROM state WHERE NOT demo_offered AND NOT EXISTS (FROM source_rows WHERE NOT demo)")
    )


def check_source(connection: Connection, source_id: int) -> None:
    if not connection.execute("SELECT 1 FROM source_rows WHERE source_id = ?", [source_id]).fetchall():
        raise no_such_source(source_id)


def no_such_source(source_id: object) -> TrickbookError:
    return TrickbookError(tr("There is no source {id}. `trickbook sources` lists them.", id=source_id))


def remove_source(store: Store, source_id: int) -> int:
    """Undo a source, and return how many deals went."""
    return undo_source(store, source_id).removed


def undo_source(store: Store, source_id: int) -> Undone:
    """Deals that another source holds pass to that one, and those that this one replaced come back."""
    with store.write() as connection:
        check_source(connection, source_id)
        changes = _take_back_changes(connection, source_id)
        matches = column(
            connection,
            """SELECT DISTINCT match_id FROM deal_rows JOIN cohorts USING (cohort_id)
               WHERE source_id = $1 AND bots IS NULL AND match_id IS NOT NULL
               UNION SELECT match_id FROM short_matches WHERE source_id = $1""",
            source_id,
        )
        heirs = _pass_to_holders(connection, source_id)
        results = _take_back_results(connection, source_id)
        removed = delete_deals(connection, f"source_id = {int(source_id)}")
        for table in _dependants(connection, "source_id"):
            connection.execute(f"DELETE FROM {table} WHERE source_id = ?", [source_id])
        connection.execute(
            "DELETE FROM short_matches s WHERE NOT EXISTS (FROM deal_rows WHERE match_id = s.match_id)"
        )
        shortened = mark_endings(connection, matches) if matches else []
        recount(connection, heirs + shortened)
    return Undone(changes.removed + removed, changes.restored, results)


def _pass_to_holders(connection: Connection, source_id: int) -> list[int]:
    """Each of its deals that other sources hold too goes to the first of them. Returns those that got any."""
    connection.execute(
        f"""CREATE OR REPLACE TEMP TABLE heirs AS
            SELECT deal_id, min(holdings.source_id) AS source_id FROM holdings JOIN deal_rows USING (deal_id)
            WHERE deal_rows.source_id = {int(source_id)} GROUP BY deal_id;
            UPDATE deal_rows SET source_id = heirs.source_id FROM heirs WHERE heirs.deal_id = deal_rows.deal_id;
            DELETE FROM holdings WHERE (deal_id, source_id) IN (SELECT (deal_id, source_id) FROM heirs)"""
    )
    return column(connection, "SELECT DISTINCT source_id FROM heirs")


def _take_back_results(connection: Connection, source_id: int) -> int:
    count = scalar(
        connection,
        """SELECT count(*) FROM latest_versions WHERE source_id = $1
           AND (result_id, version) NOT IN (SELECT (result_id, version) FROM result_rows WHERE source_id <> $1)""",
        source_id,
    )
    connection.execute("DELETE FROM result_rows WHERE source_id = ?", [source_id])
    # A correction by hand is removed once no import holds its result.
    by_hand = "SELECT source_id FROM source_rows WHERE kind = 'correction'"
    orphans = column(
        connection,
        f"""DELETE FROM result_rows WHERE result_id NOT IN (
                SELECT result_id FROM result_rows WHERE source_id NOT IN ({by_hand})
            ) RETURNING source_id""",
    )
    recount(connection, sorted(set(orphans)))
    connection.execute(
        f"DELETE FROM source_rows WHERE source_id IN ({by_hand} EXCEPT SELECT source_id FROM result_rows)"
    )
    return int(count)


def _take_back_changes(connection: Connection, source_id: int) -> Undone:
    making_way = release(connection, source_id)
    if making_way is None:
        return Undone(0, 0)
    query = "SELECT DISTINCT match_id FROM replaced_rows WHERE replaced_by = ? AND match_id IS NOT NULL"
    matches = column(connection, query, source_id)
    touched = column(
        connection,
        f"""SELECT source_id FROM deal_rows WHERE {making_way}
            UNION SELECT unnest(holders) FROM replaced_rows WHERE replaced_by = {int(source_id)}""",
    )
    undone = Undone(delete_deals(connection, making_way), bring_back(connection, source_id))
    recount(connection, touched + mark_endings(connection, matches))
    return undone


def delete_deals(connection: Connection, condition: str) -> int:
    """Delete deals and the rows that depend on them. The caller recounts their sources."""
    for table in _dependants(connection, "deal_id"):
        connection.execute(
            f"DELETE FROM {table} WHERE deal_id IN (SELECT deal_id FROM deal_rows WHERE {condition})"
        )
    removed = scalar(connection, f"DELETE FROM deal_rows WHERE {condition}")
    connection.execute(
        """DELETE FROM seatings WHERE seating_id NOT IN (
               SELECT seating_id FROM deal_rows WHERE seating_id IS NOT NULL
               UNION ALL SELECT seating_id FROM result_rows WHERE seating_id IS NOT NULL
           )"""
    )
    return int(removed)


def recount(connection: Connection, source_ids: Sequence[int]) -> None:
    """To be called after any change to these sources' deals or results."""
    for source_id in source_ids:
        connection.execute("DELETE FROM summaries WHERE source_id = ?", [source_id])
        connection.execute("DELETE FROM shares WHERE source_id = ?", [source_id])
        connection.execute(
            """INSERT INTO shares SELECT $1, cohort_id, sum(deals), sum(results) FROM (
                   SELECT cohort_id, count(*) AS deals, 0 AS results FROM deal_rows WHERE source_id = $1 GROUP BY 1
                   UNION ALL SELECT cohort_id, 0, count(*) FROM result_rows WHERE source_id = $1 AND NOT removed
                   GROUP BY 1
               ) GROUP BY cohort_id""",
            [source_id],
        )


def _dependants(connection: Connection, key: str) -> list[str]:
    """The tables whose rows go with their source or deal. A migration says so in a comment on the column."""
    query = "SELECT table_name FROM duckdb_columns() WHERE column_name = ? AND comment = 'on delete cascade'"
    return column(connection, query, key)
