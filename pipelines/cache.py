"""Caching in memory, above all of results that hold until their database changes."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakSet

from trickbook.pipelines.store.connections import held
from trickbook.pipelines.store.copies import log_of
from trickbook.pipelines.store.database import Store

Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])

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
    """The results that were used last, up to a total weight. They are shared, and must not be changed."""

    def __init__(self, room: int) -> None:
        self._room, self._lock = room, threading.Lock()
        self._kept: OrderedDict[CacheKey, Kept] = OrderedDict()
        _caches.add(self)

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

    def call(self, function: Callable[..., Result], subject: Any, *arguments: Hashable) -> Result:
        """`function(subject, *arguments)`, cached until the database changes. `subject` is a `Store`, or has a `store`."""
        if (outer := held(_store_of(subject).path)) and outer.writing:  # what it reads may yet be rolled back
            return function(subject, *arguments)
        key = key_in(subject, function, *arguments)
        kept = self.get(key)
        return cast(Result, kept.result) if kept else self.put(key, function(subject, *arguments))


_caches: WeakSet[Cache] = WeakSet()


def by_revision(room: int) -> Callable[[Function], Function]:
    """As `lru_cache`, for a function that reads a database: see `Cache.call`. Results must hold no translated text."""

    def decorate(function: Function) -> Function:
        cache = Cache(room)
        return cast(Function, wraps(function)(lambda *arguments: cache.call(function, *arguments)))

    return decorate


def key_in(subject: Any, function: Callable[..., Any], *arguments: Hashable) -> CacheKey:
    store = _store_of(subject)
    stamp = _stamp(store.path)
    revision = store.revision() if stamp is None else _revision_at(store, stamp)
    return CacheKey(function, (subject, *arguments), store.path, revision)


def forget(folder: Path) -> None:
    """Drop every result that came from a database in this folder."""
    for cache in list(_caches):
        cache.drop(lambda key: key.database is not None and key.database.is_relative_to(folder.resolve()))


def _store_of(subject: Any) -> Store:
    return subject if isinstance(subject, Store) else cast(Store, subject.store)


def _stamp(path: Path) -> tuple[int, ...] | None:
    """What any write would change. None if the file is too fresh to tell, or is being written to."""
    try:
        file = path.stat()
    except OSError:
        return None
    if time.time() - max(file.st_mtime, file.st_ctime) < _COARSEST_CLOCK or log_of(path).exists():
        return None
    return file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns


@lru_cache(maxsize=512)
def _revision_at(store: Store, stamp: tuple[int, ...]) -> str:
    """Cached, because opening the database takes longer than most queries do."""
    return store.revision()
