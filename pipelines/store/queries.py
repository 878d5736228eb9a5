"""Shorthand for queries."""

from collections.abc import Iterable
from typing import Any

import pyarrow as pa

from trickbook.pipelines.store.connections import Connection


def column(connection: Connection, query: str, *values: object) -> list[Any]:
    """The rows of a query that has one column."""
    return [value for (value,) in connection.execute(query, values).fetchall()]


def scalar(connection: Connection, query: str, *values: object) -> Any:
    """The result of a query that has one column and one row."""
    [value] = column(connection, query, *values)
    return value


def register_ids(connection: Connection, table: str, key: str, ids: Iterable[int]) -> None:
    """Make a table of one column that lasts as long as the connection. A long list is too slow as a parameter."""
    connection.register(table, pa.table({key: pa.array(ids, pa.int64())}))
