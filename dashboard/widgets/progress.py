from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from trickbook.pipelines.progress import Progress


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """Any click on the page stops the work at its next report, which is how a Cancel button works."""
    bar = st.progress(0.0, title)

    def report(done: int, total: int) -> None:
        bar.progress(min(1.0, done / max(1, total)), title)

    try:
        yield report
    finally:
        bar.empty()
