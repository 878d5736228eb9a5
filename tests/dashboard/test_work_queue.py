"""The queue of heavy work, under a clock that only the test moves."""

import queue
import threading
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace

import pytest

from trickbook.dashboard.runtime import work_queue
from trickbook.dashboard.runtime.limits import PUBLIC, Limits
from trickbook.dashboard.runtime.users import User
from trickbook.dashboard.runtime.work_queue import Job, QueueFullError, StoppedError, WorkQueue
from trickbook.engine.errors import TrickbookError
from trickbook.pipelines.allowance import checkpoint
from trickbook.pipelines.simulation.workers import Workers

PATIENCE = 60  # seconds, after which a test that hangs fails


class LeftError(TrickbookError):
    pass


class Server:
    def __init__(self):
        self.now, self.pages = 0.0, []
        self.queue = WorkQueue(2, lambda: self.now)

    def ask(self, user, key=None, **how):
        self.pages.append(page := Page(self, user, key, **how))
        page.settle()
        return page

    def run(self, seconds=1.0):
        """Let time pass, and bring each running job to its next checkpoint. Gives those that ran."""
        self.now += seconds
        running = [page for page in self.pages if page.is_running]
        for page in running:
            page.do(checkpoint)
        for page in self.pages:
            page.settle()
        return running


class Page:
    """A thread whose job does the steps that it is given."""

    def __init__(self, server, user, key, **how):
        self.job, self.outcome = Job(user, self._watch, **how), Future()
        self.has_left = self.has_begun = False
        self._steps, self._idle = queue.Queue(), threading.Event()
        threading.Thread(target=self._run, args=(server.queue, key), daemon=True).start()

    @property
    def is_running(self):
        return self.job.running.is_set() and not self.outcome.done()

    def do(self, step):
        done = threading.Event()
        self._steps.put((step, done))
        assert done.wait(PATIENCE)
        self.settle()

    def finish(self):
        self._steps.put((None, threading.Event()))
        return self.outcome.exception(PATIENCE) or self.outcome.result()

    def settle(self):
        """Until it waits for a step or for its turn, or has ended."""
        self._idle.clear()
        assert self.outcome.done() or self._idle.wait(PATIENCE)

    def _watch(self, working):
        if self.has_left:
            raise LeftError
        if not self.job.running.is_set():
            self._idle.set()

    def _work(self):
        self.has_begun = True
        while True:
            try:
                step, done = self._steps.get(timeout=0.002)
            except queue.Empty:
                self._idle.set()
                continue
            done.set()
            if step is None:
                return self
            with suppress(Exception):  # as work does that has a way round its errors
                step()

    def _run(self, jobs, key):
        try:
            if key:
                self.outcome.set_result(jobs.share(self.job, key, self._work))
            else:
                with jobs.turn(self.job):
                    self._work()
                self.outcome.set_result(self)
        except TrickbookError as error:
            self.outcome.set_exception(error)
        self._idle.set()


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(work_queue, "_SLICE", 0.002)
    yield (server := Server())
    for page in server.pages:
        page.has_left = True
        page._steps.put((None, threading.Event()))
    server.queue.close()


def visitor(**limits):
    return User(replace(PUBLIC, **limits))


def test_a_visitor_with_many_tabs_gets_no_more_time_than_one_with_a_single_tab(server):
    greedy, modest = visitor(), [visitor(), visitor()]
    for user in (*[greedy] * 5, *modest):
        server.ask(user)
    ran = [[page.job.user for page in server.run()] for _ in range(24)]
    assert all(len(users) == len(set(users)) <= 2 for users in ran)
    turns = [sum(user in users for users in ran) for user in (greedy, *modest)]
    assert min(turns) >= 8 and max(turns) - min(turns) <= 2


def test_a_reader_and_the_owner_start_at_once_while_heavy_users_take_turns(server):
    for _ in range(3):
        server.ask(visitor())
    for _ in range(3):
        server.run(2)
    assert len(server.run()) == 1
    assert server.ask(visitor()).has_begun and not server.ask(visitor()).has_begun
    owner = User(Limits())
    assert server.ask(owner).has_begun and server.ask(owner).has_begun


def test_a_visitors_page_goes_before_their_work_in_the_background(server):
    user = visitor()
    review, page = server.ask(user, in_background=True), server.ask(user)
    assert [server.run() for _ in range(4)] == [[review], [page], [page], [page]]
    page.finish()
    assert server.run() == [review]


def test_a_full_share_and_a_full_queue_refuse_at_once_but_never_the_owner(server, monkeypatch):
    monkeypatch.setattr(work_queue, "MOST_JOBS", 3)
    user = visitor(queued_jobs=2)
    first, _, third = (server.ask(user) for _ in range(3))
    assert "You have too much work waiting" in str(third.finish())
    assert server.ask(visitor()).has_begun
    assert "too busy with other visitors" in str(server.ask(visitor()).finish())
    assert server.ask(User(Limits())).has_begun
    first.finish()
    assert not server.ask(visitor()).outcome.done()


def test_only_so_many_visitors_have_long_jobs(server, monkeypatch):
    monkeypatch.setattr(work_queue, "MOST_WITH_LONG_JOBS", 1)
    first, second = server.ask(visitor()), server.ask(visitor())
    server.run(2)
    assert isinstance(second.finish(), QueueFullError) and first.finish() is first


def test_work_stops_when_its_page_has_gone_and_what_waited_never_begins(server):
    user = visitor()
    running, waiting = server.ask(user), server.ask(user)
    running.has_left = waiting.has_left = True
    assert isinstance(waiting.outcome.exception(PATIENCE), LeftError) and not waiting.has_begun
    server.run()
    assert isinstance(running.outcome.exception(PATIENCE), LeftError) and not server.queue.jobs


@pytest.mark.parametrize("stays", [True, False])
def test_shared_work_is_done_once_and_goes_on_while_anyone_waits_for_it(server, stays):
    first, second = server.ask(visitor(), "chart"), server.ask(visitor(), "chart")
    first.has_left = True
    assert server.run() == server.run() == [first] and server.queue.jobs == [first.job]
    if stays:
        assert isinstance(first.finish(), LeftError) and second.finish() is first
    else:
        second.has_left = True
        second.outcome.exception(PATIENCE)
        server.run()
        assert isinstance(first.outcome.exception(PATIENCE), LeftError)
    assert not second.has_begun and not server.queue.jobs


def test_a_job_with_a_database_open_keeps_its_turn(server, store):
    def read():
        with store.read():
            checkpoint()

    user = visitor()
    first, second = server.ask(user), server.ask(user)
    server.now += 2
    first.do(read)
    assert first.is_running and not second.has_begun


def test_closing_stops_every_job_and_takes_no_more(server):
    user = visitor()
    running, waiting = server.ask(user), server.ask(user)
    (closing := threading.Thread(target=server.queue.close)).start()
    assert isinstance(waiting.outcome.exception(PATIENCE), StoppedError) and closing.is_alive()
    running.do(checkpoint)
    closing.join(PATIENCE)
    assert isinstance(running.finish(), StoppedError) and not server.queue.jobs
    assert isinstance(server.ask(User(Limits())).finish(), StoppedError)


@pytest.mark.parametrize(("limits", "threads"), [(PUBLIC, 1), (Limits(threads=2), 2), (Limits(), 4)])
def test_work_gets_the_threads_of_its_users_limits_whatever_it_asks(limits, threads):
    together = threading.Barrier(threads)

    def thread():
        together.wait(PATIENCE)
        return threading.get_ident()

    with WorkQueue(2).turn(Job(User(limits), lambda job: None)):
        assert len(set(Workers(4).map(thread, [()] * 16))) == threads
