from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from trickbook.dashboard.runtime.heavy_work import turn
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
