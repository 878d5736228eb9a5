"""Writing a database anew. DuckDB leaves deleted rows in its file, so a plain copy holds all that was ever undone."""

from pathlib import Path

import duckdb

from trickbook.pipelines.store.database import _CONFIG, Connection
from trickbook.pipelines.store.queries import column, scalar


def rewrite(scratch_copy: Path, target: Path) -> None:
    """Write what is in use to a new file, in the same format. This reads every value, and so finds any damage."""
    with duckdb.connect(f"duckdb:{scratch_copy}", config=_CONFIG) as connection:
        connection.execute("SET enable_progress_bar = false")
        _forget_unused_names(connection)
        name = scalar(connection, "SELECT current_database()")
        connection.execute("ATTACH '{}' AS anew (TYPE duckdb)".format(str(target).replace("'", "''")))
        connection.execute(f'COPY FROM DATABASE "{name}" TO anew')
        connection.execute("CHECKPOINT anew")


def _forget_unused_names(connection: Connection) -> None:
    """Competitions, seatings and merged spellings stay in the database after their games are removed."""
    for table, key in (("cohorts", "cohort_id"), ("seatings", "seating_id")):
        users = [other for other in _tables_with(connection, key) if other != table]
        used = " UNION ".join(
            f"SELECT DISTINCT {key} FROM {other} WHERE {key} IS NOT NULL" for other in users
        )
        connection.execute(f"DELETE FROM {table} WHERE {key} NOT IN ({used})")
    seated = " UNION ".join(
        f"SELECT unnest([player_0, player_1, player_2, player_3]) AS player FROM {table}"
        for table in _tables_with(connection, "player_0")
    )
    connection.execute(
        f"DELETE FROM aliases WHERE spelling NOT IN (FROM ({seated}) WHERE player IS NOT NULL)"
    )


def _tables_with(connection: Connection, key: str) -> list[str]:
    """Looked up in the file itself, since a backup may have an earlier release's schema."""
    query = "SELECT table_name FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid) WHERE column_name = ?"
    return column(connection, query, key)
