"""One visitor's session: which database they see, in which language, under which filters."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from typing import ParamSpec, TypeVar, cast

import streamlit as st

from trickbook.dashboard.runtime.visitors import visitor
from trickbook.dashboard.widgets.prose import notice
from trickbook.engine.errors import TrickbookError, UsageError
from trickbook.engine.language import number, speaking, tr
from trickbook.pipelines.languages import LANGUAGES, language
from trickbook.pipelines.selection import FILTERS, Filters
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import list_sources

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_PUBLIC_STORED = 200_000


def is_public() -> bool:
    return "--public" in sys.argv


def shared_store() -> Store:
    return replace(Store.at(), read_only=is_public())


def own_store() -> Store:
    """The database that this visitor may write to. On a public server it is theirs alone, and goes when they do."""
    return Store.at(visitor().folder / "own.duckdb") if is_public() else shared_store()


def store() -> Store:
    """The database that the charts show."""
    return own_store() if is_public() and visitor().shows_own else shared_store()


def check_room(more: int) -> None:
    """Refuse a visitor to a public server who has no room left for `more` deals."""
    if is_public() and sum(source.deals for source in list_sources(own_store())) + more > _PUBLIC_STORED:
        raise UsageError(
            tr("A visitor can keep up to {count} deals. Remove some first.", count=number(_PUBLIC_STORED))
        )


def show_own_data(own: bool = True) -> None:
    """To be called after writing to `own_store`, so that the charts show it."""
    if is_public() and visitor().shows_own != own:
        visitor().shows_own = own
        set_filters(Filters())


def language_code() -> str:
    asked = st.query_params.get("lang") or st.session_state.get("language") or (st.context.locale or "en")[:2]
    return asked if asked in LANGUAGES else "en"


@contextmanager
def attending() -> Iterator[None]:
    """Speak the visitor's language, and show an error as a message."""
    with speaking(language(language_code())):
        try:
            yield
        except TrickbookError as error:
            notice(str(error), "error")


def attended(function: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """For a fragment, dialog or callback, which Streamlit runs outside the page's own `attending`."""

    @wraps(function)
    def run(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        with attending():
            function(*arguments, **keywords)

    return run


def deferred(function: Callable[[], Result]) -> Callable[[], Result]:
    """For a download that is made on the click, in a thread that knows nothing of the session."""
    spoken = language(language_code())

    def run() -> Result:
        with speaking(spoken):
            return function()

    return run


def filters() -> Filters:
    return cast(Filters, st.session_state.get("filters", Filters()))


def set_filters(chosen: Filters) -> None:
    st.session_state["filters"] = chosen
    texts = chosen.as_text()
    for key in FILTERS:
        set_parameter(key, texts.get(key))


def follow_url() -> None:
    """A link's filters replace the session's. Streamlit clears the URL between pages, so put them back."""
    st.session_state["language"] = language_code()
    set_parameter("lang", language_code() if language_code() != "en" or "lang" in st.query_params else None)
    given = {key: st.query_params[key] for key in FILTERS if key in st.query_params}
    try:
        set_filters(Filters.parse(given).resolved(store()) if given else filters())
    except TrickbookError as error:
        notice(str(error), "warning")
        set_filters(Filters())


def parameter(key: str, default: str = "") -> str:
    """A page's own part of the URL."""
    return st.query_params.get(key, default)


def set_parameter(key: str, value: str | None) -> None:
    if not value:
        st.query_params.pop(key, None)
    elif st.query_params.get(key) != value:
        st.query_params[key] = value
