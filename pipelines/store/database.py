"""Short connections to one DuckDB file, which other threads and processes may be using too."""

import os
import random
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import filelock
import platformdirs

from trickbook.engine.language import tr
from trickbook.pipelines.store import schema
from trickbook.pipelines.store.connections import Connection as Connection
from trickbook.pipelines.store.connections import close_idle, held, holding
from trickbook.pipelines.store.copies import copy_files, log_of, replacing_database
from trickbook.pipelines.store.errors import (
    BusyError,
    StoreError,
    check_not_a_folder,
    check_upgradable,
    damaged,
    is_busy,
    plain_errors,
)

_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "storage_compatibility_version": "v1.4.0",
    "memory_limit": "768MB",
}


def default_path() -> Path:
    return Path(
        os.environ.get("TRICKBOOK_DB") or platformdirs.user_data_path("trickbook") / "trickbook.duckdb"
    )


@dataclass(frozen=True)
class Store:
    """A database file, created and brought up to date when it is first used.

    DuckDB lets in many readers or one writer, so hold `read` and `write` briefly and compute outside them.
    """

    path: Path
    read_only: bool = False
    patience: float = 60.0  # seconds to wait for other users of the file

    @staticmethod
    def at(path: str | os.PathLike[str] | None = None) -> "Store":
        return Store(Path(path or default_path()).expanduser().resolve())

    @contextmanager
    def read(self) -> Iterator[Connection]:
        if outer := held(self.path):
            yield outer.connection
            return
        with plain_errors(self.path):
            with self.turn(optional=True):
                connection = self._connect_up_to_date(read_only=True)
            with holding(self.path, connection, writing=False):
                yield connection

    @contextmanager
    def write(self, *, keeps_revision: bool = False) -> Iterator[Connection]:
        """One transaction: all of it is stored when the block ends, or none of it.

        `keeps_revision` is for a write on which no figure depends, so that caches stay valid.
        """
        if self.read_only:
            raise StoreError(tr("This database is read-only."))
        if outer := held(self.path):
            if not outer.writing:
                raise RuntimeError("a write inside a read would wait for itself")
            yield outer.connection
            return
        with plain_errors(self.path), self.turn():
            connection = self._connect_up_to_date(read_only=False)
            with holding(self.path, connection, writing=True):
                connection.begin()
                yield connection
                if not keeps_revision:
                    connection.execute("UPDATE state SET revision = uuid()")
                connection.commit()

    def rows(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        """For a single query. Inside a `read` or `write` it uses that connection."""
        with self.read() as connection:
            return connection.execute(query, values).fetchall()

    def revision(self) -> str:
        """A value that changes whenever anything stored does, apart from guides and notebooks. Caches follow it."""
        return str(self.rows("SELECT revision FROM state")[0][0])

    @contextmanager
    def turn(self, *, optional: bool = False) -> Iterator[None]:
        """Hold the lock file. A reader holds it only to connect and a writer until it is done, so readers cannot starve it."""
        check_not_a_folder(self.path)
        lock = filelock.FileLock(f"{self.path}.lock", timeout=self.patience)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            lock.acquire(poll_interval=0.01)
        except filelock.Timeout:
            raise BusyError(self.path) from None
        except OSError:
            # A folder that cannot be written to has no writers to queue behind.
            if not optional:
                raise
        try:
            yield
        finally:
            lock.release()

    def verify(self) -> None:
        """Raise unless every table can be read and the file can be written to. Only for a copy that nobody else uses."""
        with self._connect(read_only=False) as connection:
            query = "SELECT table_name FROM duckdb_tables() WHERE schema_name = 'main'"
            for (table,) in connection.execute(query).fetchall():
                # Reading every value makes DuckDB check every block's checksum.
                connection.table(table).aggregate("bit_xor(hash(COLUMNS(*)))").fetchall()
            connection.begin()
            schema.next_ids(connection, "source")  # checks the only index, which reading does not use
            connection.rollback()

    def fold_log(self) -> None:
        """Let the readers finish, and move what the write-ahead log holds into the file."""
        with self._connect(read_only=False) as connection:
            connection.execute("CHECKPOINT")

    def copy_to(self, target: Path) -> None:
        """Copy the database to one file. The open connection keeps writers out meanwhile."""
        if not self._exists():
            raise damaged(self.path)
        with self._connect(read_only=True) as connection:
            schema.pending(connection, self.path)
            copy_files(self.path, target)
        # A commit on a nearly full disk may be in the log alone.
        if log_of(target).exists():
            Store(target).fold_log()

    def _connect_up_to_date(self, *, read_only: bool) -> Connection:
        """Create or upgrade the file if it needs that. The caller holds the lock file."""
        if not self._exists():
            self._create()
        # Opening it to write would fold a leftover log into a file that may not be ours, or be newer than we are.
        look_first = read_only or log_of(self.path).exists() or not os.access(self.path, os.W_OK)
        with ExitStack() as closing:
            connection = closing.enter_context(self._connect(read_only=look_first))
            pending = schema.pending(connection, self.path)
            if not pending and look_first == read_only:
                closing.pop_all()
                return connection
        if pending:
            self._upgrade(pending)
        return self._connect(read_only=read_only)

    def _exists(self) -> bool:
        return self.path.exists() and self.path.stat().st_size > 0

    def _upgrade(self, pending: list[Path]) -> None:
        check_upgradable(self.path)
        saved = Path(f"{self.path}.before-{pending[0].stem}")
        with replacing_database(saved, Path(f"{saved}.part")) as draft, plain_errors(self.path):
            self.copy_to(draft)
        with self._connect(read_only=False) as connection:
            schema.migrate(connection, pending)

    def _create(self) -> None:
        close_idle(self.path)
        draft = Path(f"{self.path}.new")
        for stale in (draft, log_of(draft), log_of(self.path)):
            stale.unlink(missing_ok=True)
        with replacing_database(self.path, draft), duckdb.connect(draft, config=_CONFIG) as connection:
            schema.migrate(connection, schema.migrations())
            connection.execute("CHECKPOINT")

    def _connect(self, *, read_only: bool) -> Connection:
        deadline = time.monotonic() + self.patience
        while True:
            if not read_only:
                close_idle(self.path)
            try:
                # The prefix keeps DuckDB from taking the file for a CSV or another kind of database.
                connection = duckdb.connect(f"duckdb:{self.path}", read_only=read_only, config=_CONFIG)
                # In Jupyter without ipywidgets there is no bar, and DuckDB refuses even to turn it off.
                with suppress(duckdb.InvalidInputException):
                    connection.execute("SET enable_progress_bar = false")
                return connection
            except duckdb.Error as error:
                if not is_busy(error, self.path, read_only):
                    raise
                if time.monotonic() > deadline:
                    raise BusyError(self.path) from None
                time.sleep(random.uniform(0.005, 0.03))
