"""Each team's total before a deal. It is stored, because a window in the view `deals` would slow every query."""

import numpy as np
import pyarrow as pa

from trickbook.engine.core.records import Array
from trickbook.pipelines.store.database import Connection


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
