"""Work that the server does before a page needs it: while the browser loads, and while the visitor reads."""

import importlib
import threading
from contextlib import suppress
from functools import cache, partial

from trickbook.dashboard.runtime.limits import Limits
from trickbook.engine.errors import TrickbookError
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


def after_a_page() -> None:
    """Start the summaries that its click may have left missing, and after the first page the usual charts."""
    from trickbook.dashboard.runtime import session
    from trickbook.dashboard.runtime.cache import cached

    with suppress(TrickbookError):  # the page has said why
        cached(_summarise, Store.at(), session.limits())
    _count_ahead(session.shared_store(), session.limits())


def _summarise(store: Store, limits: Limits) -> None:
    """It is cached, so that a database that cannot be written to is not tried again after every page."""
    from trickbook.dashboard.runtime import background, users
    from trickbook.pipelines.stats.summaries import keep_summaries, missing_summaries

    if missing_summaries(store):
        background.start(("summaries", store), users.User(limits), partial(keep_summaries, store))


@cache
def _count_ahead(store: Store, limits: Limits) -> None:
    """With a share of its own in the queue. If it fails, the page that needs the same will say why."""
    from trickbook.dashboard.runtime import background, chart_answers, users

    background.start(("ahead", store), users.User(limits), partial(chart_answers.count_ahead, store))
