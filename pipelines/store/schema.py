"""Named migrations. A released migration never changes; the views are rebuilt after any that runs."""

from pathlib import Path

import duckdb

from trickbook.pipelines.store.errors import damaged, newer

_HERE = Path(__file__).parent


def migrations() -> list[Path]:
    return sorted((_HERE / "migrations").glob("*.sql"))


def pending(connection: duckdb.DuckDBPyConnection, path: Path) -> list[Path]:
    try:
        applied = {name for (name,) in connection.execute("SELECT name FROM trickbook_migrations").fetchall()}
    except duckdb.CatalogException:
        raise damaged(path) from None
    known = migrations()
    if applied - {migration.stem for migration in known}:
        raise newer(path)
    return [migration for migration in known if migration.stem not in applied]


def migrate(connection: duckdb.DuckDBPyConnection, steps: list[Path]) -> None:
    connection.begin()
    connection.execute("CREATE TABLE IF NOT EXISTS trickbook_migrations (name VARCHAR NOT NULL)")
    for step in steps:
        connection.execute(step.read_text("utf-8"))
        connection.execute("INSERT INTO trickbook_migrations VALUES (?)", [step.stem])
    for views in sorted((_HERE / "views").glob("*.sql")):
        connection.execute(views.read_text("utf-8"))
    connection.commit()


def next_ids(connection: duckdb.DuckDBPyConnection, kind: str, count: int = 1) -> range:
    """Ids that have never been used, not even by something since removed."""
    [(last,)] = connection.execute(
        "INSERT INTO counters VALUES (?, ?) ON CONFLICT DO UPDATE SET last = last + excluded.last RETURNING last",
        [kind, count],
    ).fetchall()
    return range(last - count + 1, last + 1)
