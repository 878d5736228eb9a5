"""Keeping compiled code on disk. A cache that is missing, damaged or full only costs time.

numba has no public way to survive a bad cache, so this module alone uses its private classes.
"""

import hashlib
import os
import pickle
import shutil
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching, serialize

from trickbook.engine.core.digest import folder_digest

KEPT_FOR_DAYS = 7
_KEY_LENGTH = 16


@cache
def cache_folder() -> str | None:
    """A folder keyed on all of the engine, since numba misses edits to a callee in another module.

    What the bots played is kept here too, so other weights must give another folder.
    """
    digest = hashlib.sha256(f"{numba.__version__} {folder_digest(Path(__file__).parents[1])}".encode())
    root = os.environ.get("TRICKBOOK_CACHE") or platformdirs.user_cache_dir("trickbook")
    folder = Path(root, "compiled", digest.hexdigest()[:_KEY_LENGTH])
    try:
        if not folder.exists():
            prune(folder.parent)
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)


def prune(root: Path) -> None:
    """Remove the caches of other versions of the engine that nobody has used lately."""
    long_ago = time.time() - KEPT_FOR_DAYS * 24 * 3600
    for folder in root.glob("[0-9a-f]" * _KEY_LENGTH):
        with suppress(OSError):
            # Older versions do not touch their folder, but reading a file sets its access time.
            uses = (file.stat().st_atime for file in folder.glob("*/*.nbi"))
            if folder.stat().st_mtime < long_ago and all(use < long_ago for use in uses):
                shutil.rmtree(folder)


def keep_on_disk(dispatcher: Any) -> None:
    """Give a compiled function its cache, if the folder can be written to."""
    folder = cache_folder()
    if folder is None:
        return
    # numba reads the setting as it makes a cache; a notebook's own compiled code keeps its own folder.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
    try:
        with suppress(RuntimeError):  # numba found no folder at all
            kept = _ForgivingCache(dispatcher.py_func)
            # numba falls back on folders of its own, where it would miss edits.
            if kept.cache_path.startswith(folder):
                dispatcher._cache = kept
    finally:
        numba.config.CACHE_DIR = theirs


class _Checksummed(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Damaged machine code would crash the process, so it is checked before it is loaded."""

    def reduce(self, result: object) -> tuple[bytes, bytes]:
        content = serialize.dumps(super().reduce(result))
        return content, hashlib.sha256(content).digest()

    def rebuild(self, context: object, stored: tuple[bytes, bytes]) -> object:
        content, digest = stored
        if hashlib.sha256(content).digest() != digest:
            raise ValueError("damaged machine code")
        return super().rebuild(context, pickle.loads(content))


class _ForgivingCache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Checksummed

    def load_overload(self, signature: object, context: object) -> object:
        with suppress(OSError):
            os.utime(Path(self.cache_path).parent)  # tells `prune` that the folder is in use
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling damaged bytes can raise anything
            with suppress(OSError):
                for file in Path(self.cache_path).glob(f"{self._impl.filename_base}.*"):
                    file.unlink()
            return None

    def save_overload(self, signature: object, result: object) -> None:
        # Saving also reads the index, which may be damaged and impossible to remove.
        with suppress(Exception):
            super().save_overload(signature, result)
