"""The pages and their addresses. A page's name is its URL, so it never changes."""

import importlib
from typing import NamedTuple

import streamlit as st
from streamlit.navigation.page import Page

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
    "score-pad": _Entry(_GAMES, "score_pad", later("Score pad"), "edit_note"),
    "players": _Entry(_GAMES, "players", later("Players"), "group"),
    "matches": _Entry(_GAMES, "matches", later("Matches"), "scoreboard"),
    "review": _Entry(_GAMES, "review", later("Deal review"), "replay"),
    "advisor": _Entry(_DEEPER, "advisor", later("Hand advisor"), "lightbulb"),
    "simulate": _Entry(_DEEPER, "simulate", later("Simulate"), "casino"),
    "explore": _Entry(_DEEPER, "explore", later("Explore"), "explore"),
    "notebook": _Entry(_DEEPER, "notebook", later("Notebook"), "terminal"),
    "guide": _Entry(_PUBLISH, "guide", later("Guide"), "menu_book"),
}


def page(name: str) -> Page:
    entry = PAGES[name]

    def show() -> None:
        importlib.import_module(entry.module_name).show()

    return st.Page(
        show,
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


def link(name: str, text: str = "", filters: Filters | None = None, **parameters: str) -> None:
    """A link to a page, with these filters in place of the session's."""
    query = (filters.as_text() if filters else {}) | parameters
    st.page_link(page(name), label=label(text or tr(PAGES[name].title)), query_params=query)
