"""The database of a command that adds no games, and so must not make one."""

import atexit
import os
import tempfile
from pathlib import Path
from typing import NoReturn

from trickbook.cli.output import tell
from trickbook.engine.language import tr
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.errors import StoreError, check_not_a_folder


class _Missing(Store):
    """It fails when it is first opened, so that a mistake in the other flags is still named."""

    def turn(self, *, optional: bool = False) -> NoReturn:
        raise StoreError(
            tr("There is no database at {path}. Check the name in --db or TRICKBOOK_DB.", path=self.path)
        )


def existing_store(db: Path | None, *, needs_games: bool = True) -> Store:
    """A name that leads nowhere is a mistake. Where none was given, or no games are needed, an empty one stands in."""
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
