"""How a page sends work through the queue. The work stops at the page's next click, or when its tab closes.

| To | Use |
|---|---|
| do anything heavy | `with turn(title)`, or `widgets.progress.progress_bar(title)` |
| work out a result that is kept, and shared by all who ask | `remembered`, `played`, or `counted` if it depends on a database |
| make a download on the click | `deferred` |
| go on while the user does something else | `background.start` |

A `title` is translated, and tells a user who has to wait what for.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar, cast

import pandas as pd
import streamlit as st

from trickbook.dashboard.runtime import background, session
from trickbook.dashboard.runtime.cache import HEAVY_RESULTS
from trickbook.dashboard.runtime.work_queue import QUEUE, Job, report
from trickbook.engine.language import tr
from trickbook.pipelines.cache import CacheKey, key_in
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.recipes import by_recipe
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.store.database import Store

Result = TypeVar("Result")

_BYTES_A_RESULT = 200_000  # about what a chart takes with its figure


@contextmanager
def turn(title: str) -> Iterator[None]:
    with _job(title) as job, QUEUE.turn(job):
        yield


def remembered(title: str, function: Callable[..., Result], *arguments: Hashable) -> Result:
    """`function(*arguments)`, which must hold no translated text and must not be changed. Once kept, it never waits."""
    return cast(Result, _kept(title, CacheKey(function, arguments)))


def played(
    title: str, function: by_recipe[..., Result], *recipe: Hashable, shown: Progress = silent, **how: object
) -> Result:
    """As `remembered`, for a function that keeps its own results on disk and reports its progress."""
    if (result := function.kept(*recipe)) is not None:
        return result
    with _job(title, shown) as job:
        return QUEUE.share(job, (function, recipe), lambda: function(*recipe, progress=report, **how))


def counted(
    title: str, function: Callable[..., Result], subject: Store | Group, *arguments: Hashable
) -> Result:
    """As `remembered`, for `function(subject, *arguments)`, which is kept until the database changes."""
    return cast(Result, _kept(title, key_in(subject, function, *arguments)))


def deferred(function: Callable[[], Result]) -> Callable[[], Result]:
    user = session.user()

    def run() -> Result:
        with QUEUE.turn(Job(user, background.while_present(user))):
            return function()

    return session.deferred(run)


def _kept(title: str, key: CacheKey) -> object:
    def work() -> object:
        if kept := HEAVY_RESULTS.get(key):  # another job made it while this one waited
            return kept.result
        result = key.function(*key.arguments)
        return HEAVY_RESULTS.put(key, result, _weight(result))

    if kept := HEAVY_RESULTS.get(key):
        return kept.result
    with _job(title) as job:
        return QUEUE.share(job, key, work)


def _weight(result: object) -> int:
    table = getattr(result, "table", None)
    size = table.memory_usage(deep=True).sum() if isinstance(table, pd.DataFrame) else 0
    return 1 + int(size) // _BYTES_A_RESULT


@contextmanager
def _job(title: str, shown: Progress = silent) -> Iterator[Job]:
    if task := background.current():
        yield task.job()
        return
    is_told = False

    def watch(working: Job) -> None:
        nonlocal is_told
        st.session_state.get("tab")  # Streamlit ends a run that is outdated at any use of it
        if working.total:
            shown(working.done, working.total)
        if working.has_waited and not is_told:
            is_told = True
            says = tr("The server is busy, so this has to wait for its turn: {work}", work=title)
            notices.enter_context(st.spinner(says))

    with ExitStack() as notices:
        yield Job(session.user(), watch)
