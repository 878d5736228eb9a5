"""The pages and their addresses. A page's name is its URL, so it never changes."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode, urljoin

import streamlit as st
from streamlit.navigation.page import Page

from trickbook.dashboard.runtime import address, session
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.widgets.prose import label, notice, prose, to_copy
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import later, tr, whole_number
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store

Match = TypeVar("Match")
NEW_MATCH = "new"  # in an address, in place of a match's id


class _MenuEntry(NamedTuple):
    group: str
    view: str  # its module in `views`, and after a colon the function if that is not `show`
    title: str
    icon: str
    behind: str = ""  # the page that stands for it in the menu, and has it as a tab


_ANALYSES, _TABLE = later("Analyses"), later("At the table")
_GAMES, _DEEPER = later("Your games"), later("Dig deeper")
PAGES = {
    "overview": _MenuEntry("", "overview", later("Overview"), "home"),
    "bids": _MenuEntry(_ANALYSES, "analyses:bids", later("Bid accuracy"), "target"),
    "roem": _MenuEntry(_ANALYSES, "analyses:roem", later("Roem"), "star"),
    "trump": _MenuEntry(_ANALYSES, "analyses:trump", later("Trump choice"), "playing_cards"),
    "variants": _MenuEntry(_ANALYSES, "variants", later("Variants"), "balance"),
    "play": _MenuEntry(_TABLE, "play.page", later("Play"), "smart_toy"),
    "enter": _MenuEntry(_TABLE, "enter", later("Enter a deal"), "touch_app", behind="play"),
    "review": _MenuEntry(_TABLE, "review", later("Deal review"), "replay", behind="play"),
    "score-pad": _MenuEntry(_TABLE, "score_pad.page", later("Score pad"), "edit_note"),
    "advisor": _MenuEntry(_TABLE, "advisor", later("Hand advisor"), "lightbulb"),
    "import": _MenuEntry(_GAMES, "importing.page", later("Import"), "upload_file"),
    "standings": _MenuEntry(_GAMES, "standings.page", later("Standings"), "leaderboard"),
    "players": _MenuEntry(_GAMES, "players", later("Players"), "group"),
    "matches": _MenuEntry(_GAMES, "matches", later("Matches"), "scoreboard", behind="players"),
    "lab": _MenuEntry(_DEEPER, "lab.page", later("Lab"), "science"),
    "playbook": _MenuEntry(_DEEPER, "playbook.page", later("Playbook"), "checklist", behind="lab"),
    "simulate": _MenuEntry(_DEEPER, "simulate", later("Simulate"), "casino", behind="lab"),
    "explore": _MenuEntry(_DEEPER, "explore", later("Explore"), "explore", behind="lab"),
    "notebook": _MenuEntry(_DEEPER, "notebook", later("Notebook"), "terminal", behind="lab"),
    "guide": _MenuEntry(_DEEPER, "guide", later("Guide"), "menu_book"),
}


def drawing(name: str) -> Callable[[], None]:
    """A page's module is loaded when the page is first opened."""
    module, _, function = PAGES[name].view.partition(":")
    return lambda: resolve_name(f"trickbook.dashboard.views.{module}:{function or 'show'}")()


def page(name: str) -> Page:
    entry = PAGES[name]
    return st.Page(
        drawing(name),
        title=tr(entry.title),
        icon=f":material/{entry.icon}:",
        url_path=name,
        default=name == "overview",
        visibility="hidden" if entry.behind else "visible",
    )


def menu() -> dict[str, list[Page]]:
    groups: dict[str, list[Page]] = {}
    for name, entry in PAGES.items():
        groups.setdefault(tr(entry.group), []).append(page(name))
    return groups


def tabs(name: str) -> None:
    """The pages that share this one's place in the menu."""
    first = PAGES[name].behind or name
    siblings = [each for each, entry in PAGES.items() if first in (each, entry.behind)]
    with st.container(horizontal=True, gap="xxsmall", key="siblings"):
        for each in siblings if len(siblings) > 1 else ():
            with st.container(width="content", key="this-tab" if each == name else None):
                st.page_link(page(each), label=tr(PAGES[each].title))


def link(
    name: str, /, text: str = "", filters: Filters | None = None, *, own: bool = False, **parameters: str
) -> None:
    """A link to a page, with these filters in place of the present ones. `own` shows a public site's visitor their own games."""
    query = {key: value for key, value in (_carried(filters, own) | parameters).items() if value}
    st.page_link(page(name), label=label(text or tr(PAGES[name].title)), query_params=query)


def share(name: str, **parameters: str) -> None:
    """A whole address to copy, for a page that needs nothing of this database."""
    query = urlencode({key: value for key, value in parameters.items() if value})
    with st.popover(tr("Share"), icon=":material/link:"):
        prose(
            tr("This link holds all the cards, so it opens for anyone who may use this Trickbook."), "small"
        )
        to_copy(f"{urljoin(st.context.url or '', name)}?{query}")


def go_to(name: str, filters: Filters, *, own: bool = False, **parameters: str) -> None:
    """Open a page in answer to a click, as one step of the history."""
    this_tab().destination = _carried(filters, own) | parameters
    # Streamlit first writes the parameters beside the old page's name, which adds a step unless they are its own.
    st.switch_page(page(name), query_params=this_tab().address)


def open_match(key: str, load: Callable[[Store, int], Match]) -> Match | None:
    """The parameter `key` names the match, so that a reload is still in it. The menu leads to the last one."""
    memory, match = this_tab().memory, None
    if source_id := whole_number(session.parameter(key, memory.get(f"last-{key}", "")), range(10**9)):
        try:
            match = load(session.own_store(), source_id)
        except TrickbookError as error:
            notice(str(error), "warning")
    memory[f"last-{key}"] = str(source_id) if match else NEW_MATCH
    address.pin({key: memory[f"last-{key}"]})
    return match


def _carried(filters: Filters | None, own: bool) -> dict[str, str]:
    settings = {key: session.parameter(key) for key in ("lang", "data") if session.parameter(key)}
    settings |= {"data": session.OWN} if own and session.limits().public else {}
    return settings | (filters or session.filters()).as_text()
