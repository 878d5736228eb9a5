"""Results that all sessions share until the database changes. Opening it takes longer than most queries do."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from trickbook.pipelines.store.database import Store

Result = TypeVar("Result")

_COARSEST_CLOCK = 3  # seconds, within which a file may change twice and keep one time stamp


class CacheKey(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]
    database: Path | None = None  # with its revision, if the result depends on what is stored
    revision: str = ""


class Kept(NamedTuple):
    result: Any
    weight: int


class Cache:
    """The results that were used last, up to a total weight."""

    def __init__(self, room: int) -> None:
        self._room, self._lock = room, threading.Lock()
        self._kept: OrderedDict[CacheKey, Kept] = OrderedDict()

    def get(self, key: CacheKey) -> Kept | None:
        with self._lock:
            if kept := self._kept.get(key):
                self._kept.move_to_end(key)
            return kept

    def put(self, key: CacheKey, result: Result, weight: int = 1) -> Result:
        self.drop(lambda old: old.database == key.database and old.revision != key.revision)
        with self._lock:
            self._kept[key] = Kept(result, weight)
            total = sum(kept.weight for kept in self._kept.values())
            while total > self._room:
                total -= self._kept.popitem(last=False)[1].weight
        return result

    def drop(self, is_stale: Callable[[CacheKey], bool]) -> None:
        with self._lock:
            for key in list(filter(is_stale, self._kept)):
                del self._kept[key]


# Apart, so that the many small look-ups cannot push out what took long.
_LOOK_UPS, HEAVY_RESULTS = Cache(1024), Cache(768)


def cached(function: Callable[..., Result], store: Store, *arguments: Hashable) -> Result:
    """`function(store, *arguments)`, for a quick look-up. The result must hold no translated text, and must not be changed."""
    key = key_in(store, function, *arguments)
    if kept := _LOOK_UPS.get(key):
        return cast(Result, kept.result)
    keep_open()
    return _LOOK_UPS.put(key, function(store, *arguments))


def key_in(store: Store, function: Callable[..., Any], *arguments: Hashable) -> CacheKey:
    stamp = _stamp(store.path)
    revision = _revision(store) if stamp is None else _revision_at(store, stamp)
    return CacheKey(function, (store, *arguments), store.path, revision)


def forget(folder: Path) -> None:
    """Drop all that was worked out from the databases in this folder."""
    for cache in (_LOOK_UPS, HEAVY_RESULTS):
        cache.drop(lambda key: key.database is not None and key.database.is_relative_to(folder.resolve()))


@dataclass
class _Sharing:
    connections: ExitStack
    stores: Callable[[], Iterable[Store]]
    baseline: Callable[[], Store] | None
    has_baseline: bool = False


_shared: ContextVar[_Sharing | None] = ContextVar("shared", default=None)


@contextmanager
def sharing_connections(
    stores: Callable[[], Iterable[Store]], baseline: Callable[[], Store] | None = None
) -> Iterator[None]:
    """Once a result in this block needs the database, keep `stores` open until it ends or calls `release_connections`.

    The `baseline` may have to be simulated, so only heavy work opens it.
    """
    with ExitStack() as stack:
        token = _shared.set(_Sharing(stack, stores, baseline))
        try:
            yield
        finally:
            _shared.reset(token)


def keep_open(*, with_baseline: bool = False) -> None:
    if shared := _shared.get():
        if with_baseline and shared.baseline and not shared.has_baseline:
            close_connections()
            shared.connections.enter_context(shared.baseline().read())
            shared.has_baseline = True
        for store in shared.stores():
            shared.connections.enter_context(store.read())


def close_connections() -> None:
    """Before a wait, in which they would keep writers out. The next result opens them again."""
    if shared := _shared.get():
        shared.connections.close()
        shared.has_baseline = False


def release_connections() -> None:
    """End the sharing: before a write, and before work that would keep other writers waiting."""
    close_connections()
    _shared.set(None)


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
    keep_open()
    return store.revision()


@lru_cache(maxsize=512)
def _revision_at(store: Store, stamp: tuple[int, ...]) -> str:
    return _revision(store)
