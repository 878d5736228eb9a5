"""Trouble with the database file, in plain words."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import later, tr

_BUSY = ("could not set lock", "different configuration", "used by another process", "already open")
_FULL = later("The disk that holds {path} is full. Nothing was changed: free some space and try again.")
_READ_ONLY = later("{path} cannot be written to. Check the rights of the file and its folder, or use --db.")
_DAMAGED = later("{path} is damaged, or is not a Trickbook database. Nothing was changed: restore a backup.")
_NEWER = later("{path} was written by a newer Trickbook. Nothing was changed: upgrade to open it.")
_CAUSES = {
    _FULL: ("no space left", "not enough space", "quota exceeded", "file too large"),
    _READ_ONLY: ("permission denied", "read-only file system", "access is denied", "not permitted"),
    _NEWER: ("newer version of duckdb",),
    _DAMAGED: ("not a valid duckdb", "corrupt", "checksum", "could not read", "serialization error"),
}


class StoreError(TrickbookError):
    """The database cannot be used."""


class BusyError(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(tr("{path} is locked by another program. Close it there and try again.", path=path))


def damaged(path: Path) -> StoreError:
    return StoreError(tr(_DAMAGED, path=path))


def newer(path: Path) -> StoreError:
    return StoreError(tr(_NEWER, path=path))


def check_not_a_folder(path: Path) -> None:
    if os.path.isdir(path):  # noqa: PTH112 (a Path would raise where there is no right to look)
        raise StoreError(tr("{path} is a folder. Name a file.", path=path))


def is_busy(error: duckdb.Error) -> bool:
    return any(sign in str(error).lower() for sign in _BUSY)


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Turn failures of the file into a `StoreError`, and let mistakes in SQL through."""
    try:
        yield
    except OSError as error:
        if not str(error.filename or "").startswith(str(path.parent)) and error.errno != errno.ENOSPC:
            raise
        raise _explained(error, path) from error
    except duckdb.Error as error:
        if isinstance(error, duckdb.ProgrammingError | duckdb.DataError | duckdb.IntegrityError):
            raise
        raise _explained(error, path) from error


def _explained(error: Exception, path: Path) -> StoreError:
    text = str(error).replace(str(path), "").lower()
    for message, signs in _CAUSES.items():
        if any(sign in text for sign in signs):
            return StoreError(tr(message, path=path))
    cause = error.strerror if isinstance(error, OSError) else str(error).splitlines()[0]
    return StoreError(tr("{path} cannot be used: {cause}", path=path, cause=cause))
