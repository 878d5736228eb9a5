from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from trickbook.dashboard.runtime.background import Task
from trickbook.dashboard.runtime.heavy_work import turn
from trickbook.dashboard.widgets.controls import button
from trickbook.dashboard.widgets.page_part import page_part
from trickbook.engine.language import tr
from trickbook.pipelines.allowance import checkpoint
from trickbook.pipelines.progress import Progress


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """A turn in the queue of heavy work. Any click on the page stops the work, which is how a Cancel button works."""
    with bare_bar(title) as show, turn(title):

        def report(done: int, total: int) -> None:
            show(done, total)
            checkpoint()

        yield report


@contextmanager
def bare_bar(title: str) -> Iterator[Progress]:
    """For work that takes its own turns, and may need none."""
    bar = st.progress(0.0, title)

    def show(done: int, total: int) -> None:
        bar.progress(min(1.0, done / max(1, total)), title)

    try:
        yield show
    finally:
        bar.empty()


@st.fragment(run_every=1)
@page_part()
def watch_task(task: Task, says: Callable[[], str]) -> None:
    """The progress of work in the background, with a button to stop it. At its end the page is drawn again."""
    if task.finished.is_set():
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.progress(task.share_done, says())
        button(tr("Stop"), task.stop.set, "stop-task", "stop", disabled=task.stop.is_set())
