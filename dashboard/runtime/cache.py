"""Results that all sessions share until the database changes. Opening it takes longer than most queries do."""

import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from trickbook.pipelines.store.database import Store

Result = TypeVar("Result")

_COARSEST_CLOCK = 3  # seconds, within which a file may change twice and keep one time stamp
_shared: ContextVar[tuple[ExitStack, Callable[[], Iterable[Store]]] | None] = ContextVar(
    "shared", default=None
)


def cached(function: Callable[..., Result], store: Store, *arguments: Hashable) -> Result:
    """`function(store, *arguments)`. The result must hold no translated text, and must not be changed."""
    stamp = _stamp(store.path)
    revision = _revision(store) if stamp is None else _revision_at(store, stamp)
    return cast(Result, _call(function, store, revision, arguments))


@contextmanager
def sharing_connections(stores: Callable[[], Iterable[Store]]) -> Iterator[None]:
    """Once a result in this block needs the database, keep `stores` open until it ends or calls `release_connections`."""
    with ExitStack() as stack:
        token = _shared.set((stack, stores))
        try:
            yield
        finally:
            _shared.reset(token)


def release_connections() -> None:
    """End the sharing: before a write, and before work that would keep other writers waiting."""
    if shared := _shared.get():
        shared[0].close()
        _shared.set(None)


def _keep_open() -> None:
    if shared := _shared.get():
        stack, stores = shared
        for store in stores():
            stack.enter_context(store.read())


def _stamp(path: Path) -> tuple[int, ...] | None:
    """What any write would change. None if the file is too fresh to tell, or is being written to."""
    try:
        file = path.stat()
    except OSError:
        return None
    if time.time() - max(file.st_mtime, file.st_ctime) < _COARSEST_CLOCK or Path(f"{path}.wal").exists():
        return None
    return file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns


def _revision(store: Store) -> str:
    _keep_open()
    return store.revision()


@lru_cache(maxsize=64)
def _revision_at(store: Store, stamp: tuple[int, ...]) -> str:
    return _revision(store)


@lru_cache(maxsize=512)
def _call(function: Callable[..., Any], store: Store, revision: str, arguments: tuple[Hashable, ...]) -> Any:
    _keep_open()
    return function(store, *arguments)
