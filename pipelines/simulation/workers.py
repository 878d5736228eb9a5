"""Where work runs. Results come back in the order asked, so the workers never change an outcome."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from trickbook.pipelines.allowance import allowed_threads, checkpoint
from trickbook.pipelines.simulation.cluster import Submit, cluster

Result = TypeVar("Result")


@dataclass(frozen=True)
class Workers:
    count: int | None = None  # threads, within the allowance of the work; all cores if not given
    scheduler: str | None = None  # a Dask cluster to use in their place

    def map(self, function: Callable[..., Result], jobs: Iterable[tuple[Any, ...]]) -> Iterator[Result]:
        """Call a module-level function with each tuple of arguments, a few jobs ahead of the reader.

        `jobs` may be endless: closing the iterator drops whatever has not started.
        """
        with self._pool() as (submit, size):
            running: deque[Callable[[], Result]] = deque()
            for arguments in jobs:
                checkpoint()
                running.append(submit(function, arguments))
                if len(running) >= 2 * size - 1:
                    yield running.popleft()()
            while running:
                checkpoint()
                yield running.popleft()()

    def _pool(self) -> AbstractContextManager[tuple[Submit, int]]:
        if self.scheduler is not None:
            return cluster(self.scheduler)
        return _threads(allowed_threads(self.count or cores()))


@contextmanager
def _threads(count: int) -> Iterator[tuple[Submit, int]]:
    if count == 1:
        yield (lambda function, arguments: partial(function, *arguments)), 1
        return
    pool = ThreadPoolExecutor(count)
    try:
        yield (lambda function, arguments: pool.submit(function, *arguments).result), count
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


ALL_CORES = Workers()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
