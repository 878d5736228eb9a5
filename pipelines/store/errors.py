"""Trouble with the database file, in plain words."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import later, tr

# DuckDB's own words. What the system adds to them is in the user's language.
_BUSY = ("could not set lock", "different configuration", "already open")
_NOT_OPENED = "cannot open file"
_FULL = later("The disk that holds {path} is full. What was stored is safe: free some space and try again.")
_READ_ONLY = later("{path} cannot be written to. Check the rights of the file and its folder, or use --db.")
_DAMAGED = later("{path} is damaged, or is not a Trickbook database. Nothing was changed: restore a backup.")
_NEWER = later("{path} was written by a newer Trickbook. Nothing was changed: upgrade to open it.")
_OTHER = later("{path} cannot be used: {cause}")
_SYSTEM_ERRORS = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), _FULL),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), _READ_ONLY),
}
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


def check_upgradable(path: Path) -> None:
    if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        message = later(
            "{path} is from an earlier Trickbook and must be upgraded once, but cannot be written to. Open a copy of it."
        )
        raise StoreError(tr(message, path=path))


def check_not_a_folder(path: Path) -> None:
    if os.path.isdir(path):  # noqa: PTH112 (a Path would raise where there is no right to look)
        raise StoreError(tr("{path} is a folder. Name a file.", path=path))


def is_busy(error: duckdb.Error, path: Path, read_only: bool) -> bool:
    text = str(error).replace(str(path), "").lower()
    # Windows has no separate error for a lock: the file will not open, although its rights allow it.
    allowed = os.access(path, os.R_OK if read_only else os.R_OK | os.W_OK)
    return any(sign in text for sign in _BUSY) or (_NOT_OPENED in text and allowed)


@contextmanager
def plain_errors(path: Path, copy: Path | None = None) -> Iterator[None]:
    """Turn failures of the file into a `StoreError`, and let mistakes in SQL through.

    While `path` is being copied, a failure to write is about its `copy`.
    """
    try:
        yield
    except OSError as error:
        ours = str(error.filename or "").startswith(str((copy or path).parent))
        if not ours and error.errno != errno.ENOSPC:
            raise
        raise _explained(error, path, copy or path) from error
    except duckdb.Error as error:
        if isinstance(error, duckdb.ProgrammingError | duckdb.DataError | duckdb.IntegrityError):
            raise
        raise _explained(error, path, copy or path) from error


def _explained(error: Exception, path: Path, written: Path) -> StoreError:
    if isinstance(error, OSError):
        message = _SYSTEM_ERRORS.get(error.errno or 0, _OTHER)
        return StoreError(tr(message, path=written, cause=error.strerror))
    text = str(error).replace(str(path), "").replace(str(written.parent), "").lower()
    message = next((each for each, signs in _CAUSES.items() if any(sign in text for sign in signs)), _OTHER)
    return StoreError(
        tr(message, path=written if message == _FULL else path, cause=str(error).splitlines()[0])
    )
