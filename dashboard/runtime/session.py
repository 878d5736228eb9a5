"""What one visitor sees: which database, in which language, under which filters."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import streamlit as st

from trickbook.dashboard.runtime import actions, address, users
from trickbook.dashboard.runtime.address import parameter as parameter
from trickbook.dashboard.runtime.address import set_parameter as set_parameter
from trickbook.dashboard.runtime.address import set_parameters as set_parameters
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.limits import Limits
from trickbook.dashboard.runtime.users import User
from trickbook.engine.errors import TrickbookError, UsageError
from trickbook.engine.games.registry import DEFAULT_GAME
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import number, speaking, tr
from trickbook.pipelines import house_rules
from trickbook.pipelines.languages import LANGUAGES, language
from trickbook.pipelines.selection import FILTERS, Filters
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import list_sources

Result = TypeVar("Result")

OWN, SITE = "own", "site"  # the values of `data` in a public server's URLs
CARRIED = (("lang",), ("data",), FILTERS)  # from page to page


def user() -> User:
    """Only for a page's own thread. Background work and deferred downloads must be passed what they need."""
    return users.recognise()


def limits() -> Limits:
    return user().limits


def shared_store() -> Store:
    return replace(Store.at(), read_only=limits().public)


def own_store() -> Store:
    """The database that this user may write to. A visitor's is theirs alone, and goes when they do."""
    return user().own_store()


def store() -> Store:
    """The database that the charts show."""
    return own_store() if parameter("data") == OWN else shared_store()


def check_room(more: int) -> None:
    """Refuse a visitor to a public server who has no room left for `more` deals."""
    most = limits().stored_deals
    if limits().public and sum(each.deals + each.results for each in list_sources(own_store())) + more > most:
        raise UsageError(tr("A visitor can keep up to {count} deals. Remove some first.", count=number(most)))


def show_own_data() -> None:
    """To be called after adding to `own_store`, so that no earlier choice hides what is new."""
    set_parameter("data", OWN if limits().public else None)
    set_filters(Filters())


def language_code(asked: str | None = None) -> str:
    asked = asked or parameter("lang") or (st.context.locale or "en")[:2]
    return asked if asked in LANGUAGES else "en"


def deferred(function: Callable[[], Result]) -> Callable[[], Result]:
    """For a download that is made on the click, in a thread that knows nothing of the session."""
    return speaking(language(language_code()))(function)


def filters() -> Filters:
    return Filters.parse({key: parameter(key) for key in FILTERS})


def usual_rules() -> Rules:
    """Where a page that needs no stored deals starts."""
    chosen = filters()
    return Rules.of(chosen.rules or (game_of(chosen.game) if chosen.game else DEFAULT_GAME).default_preset)


def rules_title(rules: Rules) -> str:
    return house_rules.rules_title(rules, cached(house_rules.house_rules, store()))


def set_filters(chosen: Filters) -> None:
    set_parameters(filter_parameters(chosen))


def filter_parameters(chosen: Filters) -> dict[str, str | None]:
    """Every filter's parameter, with None for those that are not set."""
    return dict.fromkeys(FILTERS) | chosen.as_text()


def pin_settings() -> None:
    """Write the filters and the language into the address, also where they came from the last page or the browser."""
    pinned = filter_parameters(_usable_filters())
    if language_code() != "en":
        pinned["lang"] = language_code()
    pinned["data"] = (OWN if parameter("data") == OWN else SITE) if limits().public else None
    address.pin(pinned)


def _usable_filters() -> Filters:
    """A parameter that makes no sense is dropped with a warning, and the others stay."""
    usable: dict[str, str] = {}
    for key in filter(parameter, FILTERS):
        try:
            Filters.parse(usable | {key: parameter(key)}).resolved(store())
            usable[key] = parameter(key)
        except TrickbookError as error:
            actions.say(str(error), "warning")
    return Filters.parse(usable).resolved(store())
