"""The one queue for all heavy work. A job runs in the thread that asked for it, whenever it has the turn.

At each checkpoint a job hands its place back, and the place goes to the user who has had the least time lately.
Visitors share a fixed number of places. The owner's jobs come on top of those, and so never wait for a visitor.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from trickbook.dashboard.runtime.interpreter import free_memory_soon
from trickbook.dashboard.runtime.users import User
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.pipelines.allowance import Allowance, allowing, checkpoint
from trickbook.pipelines.simulation.workers import cores
from trickbook.pipelines.store.connections import holds_a_database

Result = TypeVar("Result")

MOST_JOBS = 100  # of all visitors together
MOST_WITH_LONG_JOBS = 8  # visitors, since a job that has paused keeps its memory
# In seconds:
_SLICE = 0.1  # the time slice: this often a job checks that it is still wanted, and offers its place
_LONG = 1.0  # past this much running time a job counts as long, and its user as heavy
_HALF_LIFE = 20.0  # a user's past running time fades at this rate
_GRACE = 0.5  # a shared job outlives its page this long, since a click may only have rerun the page


class QueueFullError(TrickbookError):
    """The server, or this user's share of it, has no room for more work."""


class StoppedError(TrickbookError):
    """Nobody wants the work any longer, or the server is stopping."""


class _Interruption(BaseException):
    """A BaseException, so that the work's own `except` clauses do not catch it."""

    def __init__(self, reason: BaseException) -> None:
        self.reason = reason


@dataclass(eq=False)
class Job:
    user: User
    # Polled in this job's thread, and raises to cancel it. It gets this job, or the shared one that it waits for.
    watch: Callable[["Job"], None]
    in_background: bool = False

    done: int = 0
    total: int = 0
    has_waited: bool = False
    seconds: float = 0  # that it has run
    running: threading.Event = field(default_factory=threading.Event)
    watched_at: float = 0

    # For work whose result others may wait for:
    is_shared: bool = False
    followers: int = 0
    wanted_at: float = 0
    given_up: BaseException | None = None  # what `watch` raised
    results: list[Any] = field(default_factory=list)  # one, if it has succeeded
    ended: threading.Event = field(default_factory=threading.Event)

    @property
    def is_visitors(self) -> bool:
        return self.user.limits.public

    @property
    def is_long(self) -> bool:
        return self.seconds > _LONG


_current: ContextVar[Job | None] = ContextVar("job", default=None)


def report(done: int, total: int) -> None:
    """The `Progress` of the job in this thread, which all who wait for it can see."""
    if job := _current.get():
        job.done, job.total = done, total
    checkpoint()


class WorkQueue:
    def __init__(
        self,
        places: int,
        clock: Callable[[], float] = time.monotonic,
        tidy: Callable[[], None] = lambda: None,
    ) -> None:
        """`tidy` is called when the last long job has ended."""
        self._places, self._clock, self._tidy = places, clock, tidy
        self._lock = threading.Condition()
        self._jobs: list[Job] = []  # in order of arrival
        self._leaders: dict[Hashable, Job] = {}
        self._used: WeakKeyDictionary[User, float] = WeakKeyDictionary()
        self._counted_at = clock()
        self._is_closed = False

    @property
    def jobs(self) -> list[Job]:
        with self._lock:
            return list(self._jobs)

    @contextmanager
    def turn(self, job: Job) -> Iterator[None]:
        """Do the block as this job, within its user's limits. Inside another job it is part of that one."""
        if _current.get():
            yield
            return
        self._admit(job)
        token = _current.set(job)
        try:
            self._wait(job)
            with allowing(Allowance(job.user.limits.threads, partial(self._check_in, job))):
                yield
        except _Interruption as interruption:
            raise interruption.reason from None
        finally:
            _current.reset(token)
            self._remove(job)

    def share(self, job: Job, key: Hashable, work: Callable[[], Result]) -> Result:
        """Do the work, or wait for another job with this key. It goes on for as long as anyone waits for it."""
        if _current.get():
            return work()  # waiting here would hold a place that the other job may need
        key = key, job.is_visitors  # the owner does not wait at a visitor's pace
        while (leader := self._leader_of(key, job)) is not job:
            self._follow(leader, job)
            if leader.results:
                return cast(Result, leader.results[0])
        try:
            with self.turn(job):
                job.results.append(result := work())
        finally:
            with self._lock:
                del self._leaders[key]
            job.ended.set()
        if job.given_up:
            raise job.given_up
        return result

    def close(self) -> None:
        """Stop every job at its next checkpoint, and return when all have ended."""
        with self._lock:
            self._is_closed = True
            self._lock.wait_for(lambda: not self._jobs)

    def _leader_of(self, key: Hashable, job: Job) -> Job:
        with self._lock:
            leader = self._leaders.setdefault(key, job)
            leader.is_shared = True
            leader.followers += leader is not job
            return leader

    def _follow(self, leader: Job, job: Job) -> None:
        try:
            while not leader.ended.wait(_SLICE):
                job.watch(leader)
        finally:
            with self._lock:
                leader.followers -= 1

    def _admit(self, job: Job) -> None:
        with self._lock:
            if self._is_closed:
                raise _stopping()
            if sum(other.user is job.user for other in self._jobs) >= job.user.limits.queued_jobs:
                raise QueueFullError(
                    tr("You have too much work waiting already. Let it finish, or close some tabs.")
                )
            if job.is_visitors and sum(other.is_visitors for other in self._jobs) >= MOST_JOBS:
                raise _too_busy()
            job.watched_at = self._clock()
            self._jobs.append(job)
            self._give_turns()

    def _remove(self, job: Job) -> None:
        with self._lock:
            self._count_time()
            self._jobs.remove(job)
            self._give_turns()
            self._lock.notify_all()
            if job.is_long and not self._is_closed and not any(other.is_long for other in self._jobs):
                self._tidy()

    def _check_in(self, job: Job, may_pause: bool) -> None:
        if self._clock() - job.watched_at < _SLICE and not self._is_closed:
            return
        self._check_wanted(job)
        # Pausing with a database open could deadlock with the job that takes the place.
        if may_pause and not holds_a_database():
            with self._lock:
                self._count_time()
                if self._is_one_too_many(job):
                    raise _Interruption(_too_busy())
                job.running.clear()
                self._give_turns()
            self._wait(job)

    def _wait(self, job: Job) -> None:
        if not job.running.is_set():
            while not job.running.wait(_SLICE):
                job.has_waited = True
                self._check_wanted(job)
            self._check_wanted(job)

    def _check_wanted(self, job: Job) -> None:
        if self._is_closed:
            raise _Interruption(_stopping())
        now = job.watched_at = self._clock()
        if job.given_up is None or job.followers:
            job.wanted_at = now
        if job.given_up is None:
            try:
                job.watch(job)
            except BaseException as reason:
                job.given_up = reason
        grace = _GRACE if job.is_shared and job.seconds else 0
        if job.given_up and not job.followers and now - job.wanted_at >= grace:
            raise _Interruption(job.given_up)

    def _is_one_too_many(self, job: Job) -> bool:
        long_jobs = (other for other in self._jobs if other.is_visitors and other.is_long)
        users = list(dict.fromkeys(other.user for other in long_jobs))
        return job.is_long and job.user in users[MOST_WITH_LONG_JOBS:]

    def _count_time(self) -> None:
        now = self._clock()
        passed, self._counted_at = now - self._counted_at, now
        for user in list(self._used):
            self._used[user] *= 0.5 ** (passed / _HALF_LIFE)
        for job in self._jobs:
            if job.running.is_set():
                job.seconds += passed
                self._used[job.user] = self._used.get(job.user, 0) + passed

    def _give_turns(self) -> None:
        def precedence(job: Job) -> tuple[float, bool, bool]:
            return self._used.get(job.user, 0), job.in_background, job.is_long

        self._count_time()
        for job in sorted(self._jobs, key=precedence):
            if not job.running.is_set() and self._has_place(job):
                job.running.set()

    def _has_place(self, job: Job) -> bool:
        running = [other.user for other in self._jobs if other.running.is_set()]
        if running.count(job.user) >= job.user.limits.running_jobs:
            return False
        visitors = [user for user in running if user.limits.public]
        # Heavy users may not fill the last place, so that a reader's small job starts at once.
        if self._is_heavy(job.user) and sum(map(self._is_heavy, visitors)) >= self._places - 1:
            return not job.is_visitors
        return len(visitors) < self._places or not job.is_visitors

    def _is_heavy(self, user: User) -> bool:
        return self._used.get(user, 0) > _LONG


def _too_busy() -> QueueFullError:
    return QueueFullError(tr("The server is too busy with other visitors' work. Try again in a minute."))


def _stopping() -> StoppedError:
    return StoppedError(tr("The server is stopping."))


QUEUE = WorkQueue(max(2, cores()), tidy=free_memory_soon)
