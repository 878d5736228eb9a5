"""What a deal's row says of its match: whether it ends it, and each team's total before it.

The totals are stored, because a window in the view `deals` would slow every query.
"""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from trickbook.engine.core.records import Array
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.queries import column, register_ids


def mark_endings(connection: Connection, match_ids: Iterable[int]) -> list[int]:
    """Set `ends_match` on the last deal of each finished match and on no other. Returns the sources to recount."""
    from trickbook.engine.games.match import is_finished  # late, since listing sources needs no compiled code

    register_ids(connection, "touched", "match_id", match_ids)
    update_totals(connection, "FROM touched")
    matches = connection.execute(
        """SELECT arg_max(deal_id, deal_no), arg_max(rules, deal_no), count(*),
               coalesce(sum(score_a), 0)::BIGINT, coalesce(sum(score_b), 0)::BIGINT,
               (match_id, count(*)) IN (SELECT (match_id, deals) FROM short_matches)
           FROM deal_rows SEMI JOIN touched USING (match_id) JOIN cohorts USING (cohort_id) GROUP BY match_id"""
    ).fetchall()
    books = {rules: rulebook(Rules.of(rules)) for rules in {rules for _, rules, *_ in matches}}
    last = [
        deal_id for deal_id, rules, *totals, short in matches if short or is_finished(books[rules], *totals)
    ]
    register_ids(connection, "last_deals", "deal_id", last)
    wrong = """match_id IN (SELECT match_id FROM touched)
               AND (ends_match = 1) <> (deal_id IN (SELECT deal_id FROM last_deals))"""
    owners = column(connection, f"SELECT DISTINCT source_id FROM deal_rows WHERE {wrong}")
    connection.execute(f"UPDATE deal_rows SET ends_match = 1 - ends_match WHERE {wrong}")
    return owners


def totals_before(deals: Array, match_ids: Array) -> dict[str, pa.Array]:
    """As columns of deal_rows. They are null unless the match's earlier deals come just before, in order."""
    rows, numbers = np.arange(len(deals)), deals["deal_no"]
    follows = (np.diff(match_ids, prepend=-1) == 0) & (np.diff(numbers, prepend=0) == 1)
    first = np.maximum.accumulate(np.where(follows, 0, rows))
    unknown = (numbers[first] != 1) | (match_ids <= 0)
    columns = {}
    for team, scores in zip("ab", deals["score"].T, strict=True):
        running = np.cumsum(scores, dtype=np.int64) - scores
        columns[f"total_before_{team}"] = pa.array(running - running[first], pa.int32(), mask=unknown)
    return columns


def update_totals(connection: Connection, matches: str) -> None:
    """Work the totals out again for the matches whose ids this query gives."""
    connection.execute(
        f"""UPDATE deal_rows SET total_before_a = totals.a, total_before_b = totals.b
            FROM (
                SELECT deal_id, count(*) OVER earlier = deal_no - 1 AS is_whole,
                    CASE WHEN is_whole THEN coalesce(sum(score_a) OVER earlier, 0) END AS a,
                    CASE WHEN is_whole THEN coalesce(sum(score_b) OVER earlier, 0) END AS b
                FROM deal_rows WHERE match_id IN ({matches})
                WINDOW earlier AS (
                    PARTITION BY match_id ORDER BY deal_no ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
                )
                QUALIFY a IS DISTINCT FROM total_before_a OR b IS DISTINCT FROM total_before_b
            ) AS totals WHERE totals.deal_id = deal_rows.deal_id"""
    )
