"""Writing a database anew. DuckDB leaves deleted rows in its file, so a plain copy holds all that was ever undone."""

from pathlib import Path

import duckdb

from trickbook.pipelines.store.database import _CONFIG, Connection


def rewrite(scratch_copy: Path, target: Path) -> None:
    """Write what is in use to a new file, in the same format. This reads every value, and so finds any damage."""
    with duckdb.connect(f"duckdb:{scratch_copy}", config=_CONFIG) as connection:
        connection.execute("SET enable_progress_bar = false")
        _forget_unused_names(connection)
        [(name,)] = connection.execute("SELECT current_database()").fetchall()
        connection.execute("ATTACH '{}' AS anew (TYPE duckdb)".format(str(target).replace("'", "''")))
        connection.execute(f'COPY FROM DATABASE "{name}" TO anew')
        connection.execute("CHECKPOINT anew")


def _forget_unused_names(connection: Connection) -> None:
    """Competitions, seatings and merged spellings outlive the games that brought them."""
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


def _tables_with(connection: Connection, column: str) -> list[str]:
    """Asked of the file, which may have an earlier release's format."""
    query = "SELECT table_name FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid) WHERE column_name = ?"
    return [table for (table,) in connection.execute(query, [column]).fetchall()]
