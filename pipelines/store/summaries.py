"""When the sums behind the charts are worked out ahead, and by whom.

Only the catalogue of charts knows which sums are wanted, and it is a layer up. So the package's
`__init__` hands in the function that works them out, and `Store.write` calls it. This module is
imported at every start, and must stay light.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

LARGE_SHARE = 100_000  # fewer deals than this are added up while the page waits

# Each is called with a `Store` and the id of a source, outside any transaction.
summarisers: list[Callable[[Any, int], None]] = []


def large_sources(connection: "DuckDBPyConnection") -> dict[int, bool]:
    """The sources that should have summaries, and whether they have any. A run that is under way need not."""
    query = """SELECT source_id, source_id IN (SELECT source_id FROM summaries) FROM shares
               WHERE deals >= ? AND source_id NOT IN (SELECT source_id FROM runs WHERE played < wanted)"""
    return dict(connection.execute(query, [LARGE_SHARE]).fetchall())
