"""The database that a command works on."""

import atexit
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from trickbook.cli.output import progress_bar, tell
from trickbook.engine.language import tr
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.errors import StoreError, check_not_a_folder

if TYPE_CHECKING:
    from trickbook.operations import Operations


@contextmanager
def working(
    label: str, db: Path | None, settings: list[str] | None, workers: int | None, scheduler: str | None
) -> Iterator["Operations"]:
    """For long work, under a progress bar with this label."""
    from trickbook.operations import Operations

    with progress_bar(label) as progress:
        yield Operations(Store.at(db), settings, Workers(workers, scheduler), progress)


class _Missing(Store):
    """It fails when it is first opened, so that a mistake in the other flags is still named."""

    def turn(self, *, optional: bool = False) -> NoReturn:
        raise StoreError(
            tr("There is no database at {path}. Check the name in --db or TRICKBOOK_DB.", path=self.path)
        )


def existing_store(db: Path | None, *, needs_games: bool = True) -> Store:
    """For a command that adds no games, and so must not make a database.

    A missing file is an error if the user named it and games are needed. Otherwise an empty database stands in.
    """
    store = Store.at(db)
    check_not_a_folder(store.path)
    if store.path.exists() and store.path.stat().st_size:
        return store
    if needs_games and (db or os.environ.get("TRICKBOOK_DB")):
        return _Missing(store.path)
    if needs_games:
        tell(tr("You have no database yet. Start with `trickbook` for a demo, or `trickbook import FILE`."))
    scratch = tempfile.TemporaryDirectory(prefix="trickbook-")
    atexit.register(scratch.cleanup)
    return Store.at(Path(scratch.name, "empty.duckdb"))
