"""Importing the heavy libraries while the browser is still loading the page."""

import importlib
import threading
from pathlib import Path

_MODULES = (
    "trickbook.dashboard.charts.answers",
    "trickbook.dashboard.charts.export",
    "plotly.graph_objs._figure",
)


def _load() -> None:
    for name in _MODULES:
        importlib.import_module(name)
    importlib.import_module("trickbook.dashboard.charts.catalogue").catalogue()


_thread = threading.Timer(0.5, _load)  # the server starts first, so that the browser can begin


def start() -> None:
    _thread.start()


def wait() -> None:
    """Two threads that import one library at once can each find it half loaded."""
    if _thread.is_alive():
        _thread.join()


def fetch_plotly() -> None:
    """Have the browser load Plotly while the first page is worked out, rather than after it."""
    import streamlit as st

    for script in (Path(st.__file__).parent / "static" / "static" / "js").glob("PlotlyChart.*.js"):
        st.html(
            f'<p class="tb-preload"></p><script>import("./static/js/{script.name}")</script>',
            unsafe_allow_javascript=True,
        )
