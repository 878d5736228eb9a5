"""Keeping compiled code on disk. A cache that is missing, damaged or full only costs time."""

import hashlib
import inspect
import json
import os
import shutil
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import platformdirs

from trickbook.engine.core.digest import code_digests, folder_digest

KEPT_FOR_DAYS = 7
_KEY_LENGTH, _CHECKSUM_LENGTH = 16, 32
_ENGINE = Path(__file__).parents[1]
_CODE = "code"  # one folder for all versions of the engine, which share what they have in common


@cache
def cache_folder() -> str | None:
    """For what the bots have played. It is keyed on all of the engine, so other weights give another folder."""
    root = Path(os.environ.get("TRICKBOOK_CACHE") or platformdirs.user_cache_dir("trickbook"), "compiled")
    folder = root / folder_digest(_ENGINE)[:_KEY_LENGTH]
    try:
        if not folder.exists():
            prune(root)
        for each in (folder, root / _CODE):
            each.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)


def prune(root: Path) -> None:
    """Remove the results and the code that nobody has used lately."""
    long_ago = time.time() - KEPT_FOR_DAYS * 24 * 3600
    for folder in root.glob("[0-9a-f]" * _KEY_LENGTH):
        with suppress(OSError):
            # The first release does not touch its folder, but reading a file sets its access time.
            uses = (file.stat().st_atime for file in folder.glob("*/*.nbi"))
            if folder.stat().st_mtime < long_ago and all(use < long_ago for use in uses):
                shutil.rmtree(folder)
    for file in root.glob(f"{_CODE}/*"):
        with suppress(OSError):
            if file.stat().st_mtime < long_ago:
                file.unlink()


def load_code(function: Callable[..., Any], variant: str) -> bytes | None:
    """`variant` tells apart the ways in which one function is compiled."""
    file = _file_for(function, variant)
    return _read(file) if file else None


def save_code(function: Callable[..., Any], variant: str, content: bytes) -> None:
    if file := _file_for(function, variant):
        _write(file, content)


def _file_for(function: Callable[..., Any], variant: str) -> Path | None:
    if (folder := cache_folder()) is None:
        return None
    source = _module_digests(folder).get(function.__module__)
    if source is None:  # outside the engine
        try:
            source = f"{Path(folder).name} {Path(inspect.getfile(function)).read_bytes()!r}"
        except OSError:
            return None
    key = f"{_compiler()} {source} {function.__module__} {function.__qualname__} {variant}"
    return Path(folder).with_name(_CODE) / hashlib.sha256(key.encode()).hexdigest()[: 2 * _KEY_LENGTH]


@cache
def _compiler() -> str:
    return " ".join([str(sys.implementation.cache_tag), *map(version, ("numba", "llvmlite", "numpy"))])


@cache
def _module_digests(folder: str) -> dict[str, str]:
    """They are kept on disk, because parsing the engine takes longer than loading its code."""
    file = Path(folder, f"modules.{sys.implementation.cache_tag}")
    with suppress(OSError):
        os.utime(folder)
    if stored := _read(file):
        return dict(json.loads(stored))
    digests = code_digests(_ENGINE, __name__.rsplit(".", 2)[0])
    _write(file, json.dumps(digests).encode())
    return digests


def _read(file: Path) -> bytes | None:
    """Damaged machine code would crash the process, so a file starts with its checksum."""
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(file)  # tells `prune` that it is in use
    checksum, content = stored[:_CHECKSUM_LENGTH], stored[_CHECKSUM_LENGTH:]
    return content if hashlib.sha256(content).digest() == checksum else None


def _write(file: Path, content: bytes) -> None:
    unfinished = file.with_name(uuid.uuid4().hex)
    with suppress(OSError):
        try:
            unfinished.write_bytes(hashlib.sha256(content).digest() + content)
            unfinished.replace(file)
        finally:
            unfinished.unlink(missing_ok=True)
