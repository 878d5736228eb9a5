"""Work that the server does in the background after a page, so that no later page waits for it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from trickbook.dashboard.runtime import background, session
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.chart_answers import precompute_default_charts
from trickbook.dashboard.runtime.limits import Limits
from trickbook.dashboard.runtime.users import User
from trickbook.dashboard.views.lab import front
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import speaking
from trickbook.pipelines.languages import language
from trickbook.pipelines.simulation.workers import cores
from trickbook.pipelines.stats.summaries import keep_summaries, missing_summaries
from trickbook.pipelines.store.database import Store

_precomputed: set[Store] = set()


def after_a_page() -> None:
    """Start the summaries that its click may have left missing, and after the first page the usual charts."""
    store, limits = session.shared_store(), session.limits()
    with suppress(TrickbookError), speaking(language(session.language_code())):  # the page has said why
        cached(_summarise, Store.at(), limits)
        if store not in _precomputed:
            work = partial(_precompute, store, session.usual_rules().game)
            _precomputed.add(store)
            # It has a share of its own in the queue, and leaves a core for the pages.
            user = User(replace(limits, threads=limits.threads or max(1, cores() - 1)))
            background.start(("precompute", store), user, work)


def _summarise(store: Store, limits: Limits) -> None:
    """It is cached, so that a database that cannot be written to is not tried again after every page."""
    if missing_summaries(store):
        background.start(("summaries", store), User(limits), partial(keep_summaries, store))


def _precompute(store: Store, game: str) -> None:
    """The Lab takes a moment if its experiments are on disk, and otherwise far longer than the charts."""
    if front.is_played(game):
        front.precompute(store, game)
    precompute_default_charts(store)
    front.precompute(store, game)
