"""How long a connection stays open.

An open connection keeps other programs' writes out, so it closes with its `read` or `write` block. But opening the file
takes longer than most queries do. Within `reading_often`, a read therefore leaves its connection open for a moment,
in which DuckDB gives the next read the same open file. Work that pauses, waits or simulates holds up nobody.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple, TypeAlias

import duckdb

Connection: TypeAlias = duckdb.DuckDBPyConnection

IDLE_SECONDS = 0.25


class Held(NamedTuple):
    connection: Connection
    writing: bool


class _InUse(threading.local):
    def __init__(self) -> None:
        self.by_path: dict[Path, Held] = {}


class _Idle(NamedTuple):
    connection: Connection
    timer: threading.Timer


_in_use = _InUse()
_idle: dict[Path, _Idle] = {}
_idle_lock = threading.RLock()
_reads_often: ContextVar[bool] = ContextVar("reads_often", default=False)


def held(path: Path) -> Held | None:
    """This thread's connection, which nested blocks share."""
    return _in_use.by_path.get(path)


def holds_a_database() -> bool:
    """Whether this thread is inside a `read` or `write`, where others may be waiting for it."""
    return bool(_in_use.by_path)


@contextmanager
def holding(path: Path, connection: Connection, *, writing: bool) -> Iterator[Connection]:
    _in_use.by_path[path] = Held(connection, writing)
    try:
        yield connection
    finally:
        del _in_use.by_path[path]
        if _reads_often.get() and not writing:
            _close_soon(path, connection)
        else:
            connection.close()


@contextmanager
def reading_often() -> Iterator[None]:
    """For a page, a chart, an import or a command, which makes many small queries. It leaves nothing open behind it."""
    token = _reads_often.set(True)
    try:
        yield
    finally:
        _reads_often.reset(token)
        if not _reads_often.get():
            close_idle(*_idle)


def close_idle(*paths: Path) -> None:
    with _idle_lock:
        for path in paths:
            if idle := _idle.pop(path, None):
                idle.timer.cancel()
                idle.connection.close()


def _close_soon(path: Path, connection: Connection) -> None:
    with _idle_lock:
        close_idle(path)
        _idle[path] = _Idle(connection, timer := threading.Timer(IDLE_SECONDS, close_idle, [path]))
        timer.start()
