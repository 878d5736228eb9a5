"""Statistics for the card games Klaverjassen and Tarneeb.

The names in `__all__` are the public interface. Everything in the subpackages is internal.
"""

import importlib
from typing import TYPE_CHECKING

from trickbook.pipelines.store import summaries as _summaries

if TYPE_CHECKING:
    from trickbook.engine.errors import (
        AmbiguousError,
        IllegalError,
        TrickbookError,
        UnreadableError,
        UsageError,
    )
    from trickbook.engine.games.rules import Rules
    from trickbook.engine.public import legal_cards, replay, roem
    from trickbook.pipelines.store.database import Store
    from trickbook.workbench import Database, charts, open

__all__ = [
    "AmbiguousError",
    "Database",
    "IllegalError",
    "Rules",
    "TrickbookError",
    "UnreadableError",
    "UsageError",
    "charts",
    "legal_cards",
    "open",
    "replay",
    "roem",
]


def _prepare_charts(store: "Store", source_id: int) -> None:
    from trickbook.dashboard.charts.answers import prepare_charts

    prepare_charts(store, source_id)


# Every use of Trickbook starts here, above all layers, so this is where the store learns of the charts.
_summaries.summarisers.append(_prepare_charts)

# Loaded on first use and lightest first, so that the command line starts quickly.
_HOMES = ("engine.errors", "engine.games.rules", "engine.public", "workbench")

if not TYPE_CHECKING:

    def __getattr__(name):
        for home in _HOMES if name in __all__ else ():
            module = importlib.import_module(f"trickbook.{home}")
            if name in vars(module):
                return vars(module)[name]
        raise AttributeError(f"module 'trickbook' has no attribute {name!r}")

    def __dir__():
        return __all__
