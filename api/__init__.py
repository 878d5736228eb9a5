"""Statistics for the card games Klaverjassen and Tarneeb.

The names in `__all__` are the public interface. Everything in the subpackages is internal.
"""

import importlib
from typing import TYPE_CHECKING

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
