"""Short connections to one DuckDB file, which other threads and processes may be using too."""

import os
import random
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import duckdb
import filelock
import platformdirs

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.pipelines.store import schema, summaries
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

Connection: TypeAlias = duckdb.DuckDBPyConnection

_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "storage_compatibility_version": "v1.4.0",
    "memory_limit": "768MB",
}


class _Held(threading.local):
    """The connections that this thread has open, so that nested blocks share one."""

    def __init__(self) -> None:
        self.connections: dict[Path, tuple[Connection, bool]] = {}


_held = _Held()


def holds_a_database() -> bool:
    """Whether this thread is inside a `read` or `write`, where others may be waiting for it."""
    return bool(_held.connections)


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
    keeps_summaries: bool = True  # which do not pay in a scratch database that answers one question

    @staticmethod
    def at(path: str | os.PathLike[str] | None = None) -> "Store":
        return Store(Path(path or default_path()).expanduser().resolve())

    @contextmanager
    def read(self) -> Iterator[Connection]:
        if self.path in _held.connections:
            yield _held.connections[self.path][0]
            return
        with plain_errors(self.path), self._holding(self._connect_to_read(), writing=False) as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction: all of it is stored when the block ends, or none of it."""
        if self.read_only:
            raise StoreError(tr("This database is read-only."))
        if self.path in _held.connections:
            connection, writing = _held.connections[self.path]
            if not writing:
                raise RuntimeError("a write inside a read would wait for itself")
            yield connection
            return
        with plain_errors(self.path), self.turn():
            self._bring_up_to_date()
            with self._holding(self._connect(read_only=False), writing=True) as connection:
                connection.begin()
                before = summaries.large_sources(connection)
                yield connection
                after = summaries.large_sources(connection)
                connection.execute("UPDATE state SET revision = uuid()")
                connection.commit()
        # A source that lacked its summaries already is being seen to by the write that changed it.
        self._summarise(source for source, kept in after.items() if not kept and before.get(source, True))

    def catch_up(self) -> None:
        """Work out the summaries that are missing, as they are after an interruption or an upgrade."""
        with self.read() as connection:
            sources = summaries.large_sources(connection)
        self._summarise(sources)

    def revision(self) -> str:
        """A value that changes whenever anything stored does, for caches to follow."""
        with self.read() as connection:
            return str(connection.execute("SELECT revision FROM state").fetchall()[0][0])

    @contextmanager
    def turn(self, *, optional: bool = False) -> Iterator[None]:
        """The queue for the file. A writer stays at its head, so that new readers cannot starve it."""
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
        """Raise unless all that is stored can be read, and added to. For a copy that nobody else is using."""
        with self._connect(read_only=False) as connection:
            query = "SELECT table_name FROM duckdb_tables() WHERE schema_name = 'main'"
            for (table,) in connection.execute(query).fetchall():
                # Reading every value makes DuckDB check every block's checksum.
                connection.table(table).aggregate("bit_xor(hash(COLUMNS(*)))").fetchall()
            connection.begin()
            schema.next_ids(connection, "source")  # the only index, which reading leaves untouched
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

    def _summarise(self, source_ids: Iterable[int]) -> None:
        for source_id in source_ids if self.keeps_summaries else ():
            # The deals are stored by now. Without their summaries, charts are only slower.
            with suppress(TrickbookError):
                for summarise in summaries.summarisers:
                    summarise(self, source_id)

    @contextmanager
    def _holding(self, connection: Connection, *, writing: bool) -> Iterator[Connection]:
        _held.connections[self.path] = connection, writing
        try:
            yield connection
        finally:
            del _held.connections[self.path]
            connection.close()

    def _connect_to_read(self) -> Connection:
        with self.turn(optional=True):
            if self._exists():
                connection = self._connect(read_only=True)
                try:
                    if not schema.pending(connection, self.path):
                        return connection
                except BaseException:
                    connection.close()
                    raise
                connection.close()
            self._bring_up_to_date()
            return self._connect(read_only=True)

    def _exists(self) -> bool:
        return self.path.exists() and self.path.stat().st_size > 0

    def _bring_up_to_date(self) -> None:
        if not self._exists():
            self._create()
            return
        # Read-only first: a file that is not ours, or is newer than we are, must stay untouched.
        with self._connect(read_only=True) as connection:
            pending = schema.pending(connection, self.path)
        if pending:
            check_upgradable(self.path)
            saved = Path(f"{self.path}.before-{pending[0].stem}")
            with replacing_database(saved, Path(f"{saved}.part")) as draft, plain_errors(self.path):
                self.copy_to(draft)
            with self._connect(read_only=False) as connection:
                schema.migrate(connection, pending)

    def _create(self) -> None:
        draft = Path(f"{self.path}.new")
        for stale in (draft, log_of(draft), log_of(self.path)):
            stale.unlink(missing_ok=True)
        with replacing_database(self.path, draft), duckdb.connect(draft, config=_CONFIG) as connection:
            schema.migrate(connection, schema.migrations())
            connection.execute("CHECKPOINT")

    def _connect(self, *, read_only: bool) -> Connection:
        deadline = time.monotonic() + self.patience
        while True:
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
