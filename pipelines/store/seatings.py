"""Who sat where. Each way of seating is stored once."""

import pyarrow as pa

from trickbook.pipelines.batch import SEATING
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.schema import next_ids


def add_seatings(connection: Connection, table: str) -> str:
    """Store those of a table that are new, and return the SQL that joins each of its rows to its seating."""
    names = ", ".join(SEATING)
    new = connection.sql(
        f"""SELECT {names} FROM {table} WHERE coalesce({names}) IS NOT NULL
            EXCEPT SELECT {names} FROM seatings ORDER BY ALL"""
    ).to_arrow_table()
    if len(new):
        ids = pa.array(next_ids(connection, "seating", len(new)))
        connection.register("new_seatings", new.append_column("seating_id", ids))
        connection.execute("INSERT INTO seatings BY NAME SELECT * FROM new_seatings")
        connection.unregister("new_seatings")
    same = " AND ".join(f"seatings.{name} IS NOT DISTINCT FROM {table}.{name}" for name in SEATING)
    return f"{table} LEFT JOIN seatings ON {same}"
