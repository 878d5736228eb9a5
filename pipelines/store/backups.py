"""Backing up a database, and putting a backup back. A copy is read to the end before it replaces anything."""

from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from trickbook.engine.language import tr
from trickbook.pipelines.store.compact_copy import rewrite
from trickbook.pipelines.store.copies import check_apart, copy_files, log_of, replacing_database
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.errors import StoreError, check_not_a_folder, plain_errors

_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".parquet", ".toml")


def backup(store: Store, target: Path | None = None, *, overwrite: bool = False) -> Path:
    """Copy the database as it is between two transactions, by default to a dated file beside it."""
    _must_exist(store.path)
    target = (target or _dated(store.path, "backup")).expanduser().resolve()
    check_not_a_folder(target)
    check_apart(target, store.path)
    if target.exists() and not overwrite:
        raise StoreError(tr("{path} exists already. Choose another name, or add --force.", path=target))
    with (
        replacing_database(target) as draft,
        TemporaryDirectory(".part", ".", target.parent) as scratch,
        plain_errors(store.path, copy=target),
    ):
        copy = Path(scratch, "copy.duckdb")
        # The lock is held for the quick copy, and not for the slow rewrite.
        with store.turn(optional=True):
            store.copy_to(copy)
        rewrite(copy, draft)
        Store(draft).verify()
    return target


def restore(store: Store, source: Path) -> Path | None:
    """Replace the database by a backup, and return where the one that it replaced has been put."""
    source = source.expanduser().resolve()
    _must_exist(source)
    if source == store.path:
        raise StoreError(tr("{path} is the database itself. Name a backup.", path=source))
    check_not_a_folder(store.path)
    if store.path.suffix.lower() in _TABLES and store.path.exists():
        # Judged by the name alone, since a damaged database may have any contents.
        raise StoreError(
            tr("{path} is not a database. Check the name in --db or TRICKBOOK_DB.", path=store.path)
        )
    store.path.parent.mkdir(parents=True, exist_ok=True)
    # The lock is taken only once the backup is verified, and is held until the backup is in place.
    with ExitStack() as turn, replacing_database(store.path) as draft:
        with plain_errors(source, copy=store.path):
            Store(source).copy_to(draft)
            Store(draft).verify()
        with plain_errors(store.path):
            turn.enter_context(store.turn())
            kept = _set_aside(store) if store.path.exists() else None
            # A file too damaged to open may have left a log, which must not be replayed on the backup.
            log_of(store.path).unlink(missing_ok=True)
    return kept


def _set_aside(store: Store) -> Path:
    """Keep the database as it is, even if it is damaged."""
    with suppress(duckdb.Error):
        store.fold_log()  # which also waits for those who are still reading
    kept = _dated(store.path, "before-restore")
    try:
        copy_files(store.path, kept)
    except BaseException:
        kept.unlink(missing_ok=True)  # half a copy would pass for a whole one
        raise
    return kept


def _must_exist(path: Path) -> None:
    if not path.is_file():
        raise StoreError(tr("There is no database at {path}.", path=path))


def _dated(path: Path, purpose: str) -> Path:
    stem = f"{path.stem}.{purpose}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (path.with_name(f"{stem}{f'-{again}' if again else ''}{path.suffix}") for again in range(1000))
    return next(name for name in names if not name.exists())
