"""Where work runs. Results come back in the order asked, so the workers never change an outcome."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

Result = TypeVar("Result")


class _Pool(Protocol):
    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> "Future[Any]": ...


@dataclass(frozen=True)
class Workers:
    count: int | None = None  # threads; all cores if not given

    def map(self, function: Callable[..., Result], jobs: Iterable[tuple[Any, ...]]) -> Iterator[Result]:
        """Call a module-level function with each tuple of arguments, a few jobs ahead of the reader.

        `jobs` may be endless: closing the iterator drops whatever has not started.
        """
        with self._pool() as (pool, size):
            running: deque[Future[Result]] = deque()
            for arguments in jobs:
                running.append(pool.submit(function, *arguments))
                if len(running) >= 2 * size - 1:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()

    @contextmanager
    def _pool(self) -> Iterator[tuple[_Pool, int]]:
        size = self.count or cores()
        pool = ThreadPoolExecutor(size)
        try:
            yield pool, size
        finally:
            pool.shutdown(wait=False, cancel_futures=True)


ALL_CORES = Workers()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
