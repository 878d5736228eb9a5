"""Copying a database file, together with the write-ahead log that may hold its latest changes."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from trickbook.engine.language import tr
from trickbook.pipelines.files import replacing
from trickbook.pipelines.store.errors import StoreError

_COPY = """import shutil, sys
try:
    shutil.copyfile(*sys.argv[1:])
except OSError as error:
    sys.exit(error.errno or 5)"""


def log_of(database: Path) -> Path:
    return Path(f"{database}.wal")


def check_apart(target: Path, database: Path) -> None:
    """Refuse to write over the database or a file that belongs to it, even when forced."""
    for own in (Path(f"{database}{ending}") for ending in ("", ".wal", ".lock")):
        # A file system may ignore letter case, and DuckDB would take a new file with its log's name for one.
        if target.resolve() == own or (target.exists() and own.exists() and target.samefile(own)):
            raise StoreError(tr("{path} is the database itself. Choose another name.", path=target))


def copy_files(database: Path, target: Path) -> None:
    """In a process of its own: closing the file in this one would drop the lock that DuckDB holds on it."""
    log_of(target).unlink(missing_ok=True)
    for source, copy in ((database, target), (log_of(database), log_of(target))):
        if source == database or source.exists():
            command = [sys.executable, "-I", "-S", "-c", _COPY, str(source), str(copy)]
            if code := subprocess.run(command, stderr=subprocess.DEVNULL).returncode:
                raise OSError(code, os.strerror(code), str(copy))


@contextmanager
def replacing_database(path: Path, draft: Path | None = None) -> Iterator[Path]:
    """As `replacing`, leaving no log behind that belongs to the draft or to the file that it replaces."""
    with replacing(path, draft) as draft:
        try:
            yield draft
        finally:
            with suppress(OSError):
                log_of(draft).unlink()
    log_of(path).unlink(missing_ok=True)
