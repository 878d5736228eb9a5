"""Fingerprints of deals. None is ever stored: both sides of a comparison are worked out afresh by this SQL."""

from functools import cache

import duckdb

from trickbook.engine.core.records import Array
from trickbook.pipelines.batch import to_columns

_CARDS = "hands_0, hands_1, hands_2, hands_3, plays"
_SCORE = "score_a, score_b"
# The score is left out where the rest decides it, so that a deal is the same deal under another scoring.
_OPEN_SCORE = "CASE WHEN plays IS NULL AND (points_a IS NOT NULL OR bid + tricks_a IS NULL) THEN hash({}) END"
_FACTS = "calls, passed, dealer, maker, maker_team, trump, bid, tricks_a, points_a, roem_a, roem_total, revoke_team, doubled"

# `fingerprint` is equal for equal deals.
# `rough_fingerprint` stays the same when a deal is corrected, told in more detail, or written down by the other team.
FINGERPRINTS = f"""hash({_CARDS}, {_FACTS}, {_OPEN_SCORE.format(_SCORE)}) AS fingerprint,
    CASE WHEN hands_0 IS NULL THEN hash(least({_SCORE}), greatest({_SCORE})) ELSE hash({_CARDS}) END AS rough_fingerprint"""


@cache
def _empty_database() -> duckdb.DuckDBPyConnection:
    """Starting DuckDB takes longer than hashing a sheet does."""
    return duckdb.connect(config={"threads": 1})


def fingerprints_of(deals: Array) -> dict[str, Array]:
    with _empty_database().cursor() as connection:
        table = connection.from_arrow(to_columns(deals)).select(FINGERPRINTS).to_arrow_table()
    return {name: table[name].to_numpy() for name in table.column_names}
