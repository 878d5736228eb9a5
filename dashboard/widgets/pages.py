"""The pages and their addresses. A page's name is its URL, so it never changes."""

import importlib
from collections.abc import Callable
from typing import NamedTuple

import streamlit as st
from streamlit.navigation.page import Page

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.limits import limits
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.widgets.prose import label
from trickbook.engine.language import later, tr
from trickbook.pipelines.selection import Filters


class _Entry(NamedTuple):
    group: str
    module: str
    title: str
    icon: str

    @property
    def module_name(self) -> str:
        return f"trickbook.dashboard.views.{self.module}"


_ANALYSES, _GAMES, _DEEPER, _PUBLISH = (
    later("Analyses"),
    later("Your games"),
    later("Dig deeper"),
    later("Publish"),
)
PAGES = {
    "overview": _Entry("", "overview", later("Overview"), "home"),
    "bids": _Entry(_ANALYSES, "bids", later("Bid accuracy"), "target"),
    "roem": _Entry(_ANALYSES, "roem", later("Roem"), "star"),
    "trump": _Entry(_ANALYSES, "trump", later("Trump choice"), "playing_cards"),
    "variants": _Entry(_ANALYSES, "variants", later("Variants"), "balance"),
    "import": _Entry(_GAMES, "importing.page", later("Import"), "upload_file"),
    "score-pad": _Entry(_GAMES, "score_pad.page", later("Score pad"), "edit_note"),
    "standings": _Entry(_GAMES, "standings.page", later("Standings"), "leaderboard"),
    "players": _Entry(_GAMES, "players", later("Players"), "group"),
    "matches": _Entry(_GAMES, "matches", later("Matches"), "scoreboard"),
    "review": _Entry(_GAMES, "review", later("Deal review"), "replay"),
    "advisor": _Entry(_DEEPER, "advisor", later("Hand advisor"), "lightbulb"),
    "lab": _Entry(_DEEPER, "lab.page", later("Lab"), "science"),
    "simulate": _Entry(_DEEPER, "simulate", later("Simulate"), "casino"),
    "explore": _Entry(_DEEPER, "explore", later("Explore"), "explore"),
    "notebook": _Entry(_DEEPER, "notebook", later("Notebook"), "terminal"),
    "guide": _Entry(_PUBLISH, "guide", later("Guide"), "menu_book"),
}


def drawing(name: str) -> Callable[[], None]:
    """A page's module is loaded when the page is first opened."""
    return lambda: importlib.import_module(PAGES[name].module_name).show()


def page(name: str) -> Page:
    entry = PAGES[name]
    return st.Page(
        drawing(name),
        title=tr(entry.title),
        icon=f":material/{entry.icon}:",
        url_path=name,
        default=name == "overview",
    )


def menu() -> dict[str, list[Page]]:
    groups: dict[str, list[Page]] = {}
    for name, entry in PAGES.items():
        groups.setdefault(tr(entry.group), []).append(page(name))
    return groups


def link(
    name: str, text: str = "", filters: Filters | None = None, *, own: bool = False, **parameters: str
) -> None:
    """A link to a page, with these filters in place of the present ones. `own` shows a public site's visitor their own games."""
    query = _carried(filters) | ({"data": session.OWN} if own and limits().public else {}) | parameters
    st.page_link(
        page(name),
        label=label(text or tr(PAGES[name].title)),
        query_params={key: value for key, value in query.items() if value},
    )


def go_to(name: str, filters: Filters) -> None:
    """Open a page in answer to a click, as one step of the history."""
    this_tab().destination = _carried(filters)
    # Streamlit first writes the parameters beside the old page's name, which adds a step unless they are its own.
    st.switch_page(page(name), query_params=this_tab().address)


def _carried(filters: Filters | None) -> dict[str, str]:
    settings = {key: session.parameter(key) for key in ("lang", "data") if session.parameter(key)}
    return settings | (filters or session.filters()).as_text()
