"""Backing up a database, and putting a backup back."""

from datetime import datetime
from pathlib import Path

from trickbook.engine.language import tr
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.errors import StoreError, check_not_a_folder, plain_errors


def backup(store: Store, target: Path | None = None, *, overwrite: bool = False) -> Path:
    """Copy the database as it is between two transactions, by default to a dated file beside it."""
    _must_exist(store.path)
    target = (target or _dated(store.path, "backup")).expanduser().resolve()
    check_not_a_folder(target)
    # DuckDB would take a file named as its log for one, and lose the backup or refuse to open.
    if str(target) in (f"{store.path}{ending}" for ending in ("", ".wal", ".lock")):
        raise StoreError(tr("{path} is the database itself. Choose another name.", path=target))
    if target.exists() and not overwrite:
        raise StoreError(tr("{path} exists already. Choose another name, or add --force.", path=target))
    with plain_errors(store.path), store.turn(optional=True):
        store.verify()
        with plain_errors(target):
            store.copy_to(target)
    return target


def restore(store: Store, source: Path) -> Path | None:
    """Replace the database by a backup, and return where the one that it replaced has been put."""
    source = source.expanduser().resolve()
    _must_exist(source)
    if source == store.path:
        raise StoreError(tr("{path} is the database itself. Name a backup.", path=source))
    # The backup is read to the end first: a damaged one must not replace anything.
    with plain_errors(source):
        Store(source).verify(thoroughly=True)
    with plain_errors(store.path), store.turn():
        incoming = store.path.with_name(f"{store.path.name}.incoming")
        Store(source).copy_to(incoming)
        try:
            return _swap(store, incoming)
        finally:
            incoming.unlink(missing_ok=True)


def _swap(store: Store, incoming: Path) -> Path | None:
    kept = None
    if store.path.exists():
        store.wait_until_unused()
        kept = _dated(store.path, "before-restore")
        store.copy_to(kept)
    # A file too damaged to open may have left a log, which must not be replayed on the backup.
    Path(f"{store.path}.wal").unlink(missing_ok=True)
    if Path(f"{incoming}.wal").exists():
        Path(f"{incoming}.wal").replace(f"{store.path}.wal")
    incoming.replace(store.path)
    return kept


def _must_exist(path: Path) -> None:
    if not path.is_file():
        raise StoreError(tr("There is no database at {path}.", path=path))


def _dated(path: Path, purpose: str) -> Path:
    stem = f"{path.stem}.{purpose}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (path.with_name(f"{stem}{f'-{again}' if again else ''}{path.suffix}") for again in range(1000))
    return next(name for name in names if not name.exists())
