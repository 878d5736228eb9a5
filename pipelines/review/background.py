"""A review that carries on while its user does something else. A database has one at a time."""

import threading
from contextvars import copy_context
from dataclasses import dataclass, field
from pathlib import Path

from trickbook.engine.errors import TrickbookError
from trickbook.pipelines.review.job import review
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.store.database import Store


class _StoppedError(Exception):
    pass


@dataclass
class Background:
    done: int = 0
    total: int = 0
    error: TrickbookError | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    finished: threading.Event = field(default_factory=threading.Event)


_running: dict[Path, Background] = {}
_starting = threading.Lock()


def running(store: Store) -> Background | None:
    return _running.get(store.path)


def reviews_running() -> int:
    return len(_running)


def start_review(store: Store, filters: Filters, limit: int | None, workers: Workers) -> Background:
    """Start a review, or return the one that is running."""

    def report(done: int, total: int) -> None:
        job.done, job.total = done, total
        if job.stop.is_set():
            raise _StoppedError

    def work() -> None:
        try:
            review(store, filters, limit, workers, report)
        except TrickbookError as error:
            job.error = error
        except _StoppedError:
            pass
        finally:
            del _running[store.path]
            job.finished.set()

    with _starting:
        if other := running(store):
            return other
        job = _running[store.path] = Background()
        # With the caller's context, an error is in the caller's language.
        threading.Thread(target=copy_context().run, args=(work,), daemon=True).start()
    return job
