"""People's matches that count as finished although they stop short, such as a boom of 12 deals."""

from collections.abc import Iterable

from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.matches import mark_endings
from trickbook.pipelines.store.queries import column
from trickbook.pipelines.store.sources import recount


def count_as_finished(connection: Connection, match_ids: Iterable[int], source_id: int | None = None) -> None:
    """Those that are finished already stay as they are. With a source, undoing that takes it back."""
    ids = list(match_ids)
    connection.execute(
        """INSERT INTO short_matches SELECT match_id, count(*), ? FROM deal_rows JOIN cohorts USING (cohort_id)
           WHERE match_id IN (SELECT unnest(?::BIGINT[])) AND bots IS NULL
           GROUP BY match_id HAVING max(ends_match) = 0""",
        [source_id, ids],
    )
    recount(connection, mark_endings(connection, ids))


def count_as_unfinished(connection: Connection, match_id: int) -> None:
    if connection.execute("DELETE FROM short_matches WHERE match_id = ? RETURNING 1", [match_id]).fetchall():
        recount(connection, mark_endings(connection, [match_id]))


def short_matches(connection: Connection) -> set[int]:
    """The matches that are finished only because somebody said so."""
    query = """SELECT match_id FROM deal_rows SEMI JOIN short_matches USING (match_id) GROUP BY match_id
        HAVING (match_id, count(*)) IN (SELECT (match_id, deals) FROM short_matches)"""
    return set(column(connection, query))
