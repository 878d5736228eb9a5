"""Who sat where. Each combination of names is stored once."""

import pyarrow as pa

from trickbook.pipelines.batch import SEATING
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.schema import next_ids

_KEY = (*SEATING, "made_up")
SEATING_KEY = ", ".join(_KEY)


def add_seatings(connection: Connection, table: str) -> str:
    """Store a table's new seatings, and return the SQL that joins each of its rows to its seating."""
    new = connection.sql(
        f"""SELECT {SEATING_KEY} FROM {table} WHERE coalesce({", ".join(SEATING)}) IS NOT NULL
            EXCEPT SELECT {SEATING_KEY} FROM seatings ORDER BY ALL"""
    ).to_arrow_table()
    if len(new):
        ids = pa.array(next_ids(connection, "seating", len(new)))
        connection.register("new_seatings", new.append_column("seating_id", ids))
        connection.execute("INSERT INTO seatings BY NAME SELECT * FROM new_seatings")
    same = " AND ".join(f"seatings.{name} IS NOT DISTINCT FROM {table}.{name}" for name in _KEY)
    return f"{table} LEFT JOIN seatings ON {same}"
