"""Heavy work that goes on while its user reads, or opens another page. Their pages have priority over it."""

import threading
import time
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from trickbook.dashboard.runtime.faults import for_the_user
from trickbook.dashboard.runtime.users import User
from trickbook.dashboard.runtime.work_queue import Job, StoppedError
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import speaking, spoken, tr
from trickbook.pipelines.store.connections import reading_often

_RELOAD = 1.5  # seconds for which a visitor may be away without having left


def while_present(user: User) -> Callable[[Job], None]:
    """A job's `watch` that stops it when its visitor has left. The owner's work goes on."""
    seen = time.monotonic()

    def watch(working: Job) -> None:
        nonlocal seen
        if user.is_here or not user.limits.public:
            seen = time.monotonic()
        elif time.monotonic() - seen > _RELOAD:
            raise StoppedError(tr("Stopped."))

    return watch


@dataclass
class Task:
    user: User
    is_wanted: Callable[[], bool]
    done: int = 0
    total: int = 0
    result: Any = None
    error: TrickbookError | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    finished: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        self._check_present = while_present(self.user)

    @property
    def share_done(self) -> float:
        return min(1.0, self.done / max(1, self.total))

    def job(self) -> Job:
        """For the next piece of its work."""
        self._watch(job := Job(self.user, self._watch, in_background=True))
        return job

    def _watch(self, working: Job) -> None:
        if working.total:
            self.done, self.total = working.done, working.total
        self._check_present(working)
        if self.stop.is_set() or not self.is_wanted():
            raise StoppedError(tr("Stopped."))


_running: dict[Hashable, Task] = {}
_starting = threading.Lock()
_current: ContextVar[Task | None] = ContextVar("task", default=None)


def current() -> Task | None:
    """The task whose thread this is."""
    return _current.get()


def running(key: Hashable) -> Task | None:
    return _running.get(key)


def start(
    key: Hashable, user: User, work: Callable[[], object], is_wanted: Callable[[], bool] = lambda: True
) -> Task:
    """Unless a task with this key is running. `work` takes its turns through `heavy_work`, as a page does."""
    task, language = Task(user, is_wanted), spoken()

    def run() -> None:
        _current.set(task)
        with speaking(language), reading_often():
            try:
                task.result = work()
            except StoppedError:
                pass
            except Exception as error:
                task.error = for_the_user(error)
        del _running[key]
        task.finished.set()

    with _starting:
        if (found := _running.setdefault(key, task)) is task:
            threading.Thread(target=run, daemon=True).start()
    return found
