"""Work that the server does before a page needs it: while the browser loads, and while the visitor reads."""

import importlib
import threading
from contextlib import suppress
from functools import cache

from trickbook.engine.errors import TrickbookError


def _load_charts() -> None:
    importlib.import_module("trickbook.dashboard.charts.catalogue").catalogue()


def _count_ahead() -> None:
    from trickbook.dashboard.runtime.counting import count_ahead

    with suppress(TrickbookError):  # the page that needs what failed here will say why
        for job in count_ahead():
            job()


_loading = threading.Thread(target=_load_charts, daemon=True)


def start() -> None:
    _loading.start()


def wait() -> None:
    """Before a page imports anything: two threads that import one library can each find it half loaded."""
    if _loading.is_alive():
        _loading.join()


@cache
def after_first_page() -> None:
    threading.Thread(target=_count_ahead, daemon=True).start()
