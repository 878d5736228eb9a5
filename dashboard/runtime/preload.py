"""Importing the heavy libraries while the browser is still loading the first page."""

import importlib
import threading


def _load_charts() -> None:
    importlib.import_module("trickbook.dashboard.charts.catalogue").catalogue()
    importlib.import_module("trickbook.dashboard.runtime.interpreter").tune_for_pages()


_loading = threading.Thread(target=_load_charts, daemon=True)
start = _loading.start


def wait() -> None:
    """Before a page imports anything: two threads that import one library can each find it half loaded."""
    if _loading.is_alive():
        _loading.join()
