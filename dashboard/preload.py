"""Work that the server does before a page needs it: while the browser loads, and while the visitor reads."""

import importlib
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from trickbook.engine.errors import TrickbookError
from trickbook.pipelines.store.database import Store

_FOR_ANY_PAGE = (
    "trickbook.dashboard.charts.answers",
    "trickbook.dashboard.charts.export",
    "plotly.graph_objs._figure",
)
_BREATH = 0.5  # seconds that the browser has the processor to itself, before each of the two stages

_turn = threading.Condition()
_begun = _ended = 0  # runs of a page


def start(store: Store) -> None:
    threading.Thread(target=_prepare, args=(store,), daemon=True).start()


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


def _prepare(store: Store) -> None:
    time.sleep(_BREATH)
    with _between_pages():
        for name in _FOR_ANY_PAGE:
            importlib.import_module(name)
        importlib.import_module("trickbook.dashboard.charts.catalogue").catalogue()
    with _between_pages(after=1):
        from trickbook.dashboard.charts.answers import slow_first_answers
        from trickbook.dashboard.parts.pages import PAGES
    time.sleep(_BREATH)
    for entry in PAGES.values():
        with _between_pages():
            importlib.import_module(entry.module_name)
    # The page that needs what failed here will say why.
    with suppress(TrickbookError):
        for job in slow_first_answers(store):
            with _between_pages():
                pass
            job()
