"""Work that the server does before a page needs it: while the browser loads, and while the visitor reads."""

import gc
import importlib
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from trickbook.engine.errors import TrickbookError

_FOR_ANY_PAGE = (
    "trickbook.dashboard.charts.answers",
    "trickbook.dashboard.charts.export",
    "plotly.graph_objs._figure",
)
# Seconds to hold back: for the server to start, so that the browser can begin, and for the first page to be drawn.
_STARTING, _DRAWING = 0.5, 1.5

_turn = threading.Condition()
_begun = _ended = 0  # runs of a page


def start() -> None:
    gc.disable()  # loading makes hardly any garbage, and what it loads need never be looked through again
    threading.Thread(target=_prepare, daemon=True).start()


@contextmanager
def drawing_a_page() -> Iterator[None]:
    """Waits for any import that is under way: two threads that import one library can each find it half loaded."""
    global _begun, _ended
    with _turn:
        _begun += 1
    try:
        yield
    finally:
        with _turn:
            _ended += 1
            _turn.notify()


@contextmanager
def _between_pages(after: int = 0) -> Iterator[None]:
    with _turn:
        _turn.wait_for(lambda: _begun == _ended >= after)
        yield


def _prepare() -> None:
    time.sleep(_STARTING)
    with _between_pages():
        for name in _FOR_ANY_PAGE:
            importlib.import_module(name)
        importlib.import_module("trickbook.dashboard.charts.catalogue").catalogue()
    gc.freeze()
    gc.enable()
    with _between_pages(after=1):
        from trickbook.dashboard.runtime.counting import count_ahead
        from trickbook.dashboard.widgets.pages import PAGES
    time.sleep(_DRAWING)
    for entry in PAGES.values():
        with _between_pages():
            importlib.import_module(entry.module_name)
    # The page that needs what failed here will say why.
    with suppress(TrickbookError):
        for job in count_ahead():
            with _between_pages():
                pass
            job()
