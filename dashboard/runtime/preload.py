"""Work that the server does before a page needs it: while the browser loads, and while the visitor reads."""

import importlib
import threading
from functools import cache, partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trickbook.dashboard.runtime.limits import Limits
    from trickbook.pipelines.store.database import Store


def _load_charts() -> None:
    importlib.import_module("trickbook.dashboard.charts.catalogue").catalogue()
    importlib.import_module("trickbook.dashboard.runtime.interpreter").tune_for_pages()


_loading = threading.Thread(target=_load_charts, daemon=True)


def start() -> None:
    _loading.start()


def wait() -> None:
    """Before a page imports anything: two threads that import one library can each find it half loaded."""
    if _loading.is_alive():
        _loading.join()


def after_first_page() -> None:
    from trickbook.dashboard.runtime import session

    _count_ahead(session.shared_store(), session.limits())


@cache
def _count_ahead(store: "Store", limits: "Limits") -> None:
    """With a share of its own in the queue. If it fails, the page that needs the same will say why."""
    from trickbook.dashboard.runtime import background, chart_answers, users

    background.start(("ahead", store), users.User(limits), partial(chart_answers.count_ahead, store))
