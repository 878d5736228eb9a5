"""Which competition something is for: a stored one, or a new one that is named on the spot."""

from collections.abc import Callable

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.widgets.controls import choice, show_refusal, typed
from trickbook.engine.language import tr
from trickbook.pipelines.competitions import (
    DEFAULT,
    LONGEST_NAME,
    competition_named,
    competition_title,
    competitions,
)

_NEW = " "  # the value of "New competition", which is a name that has yet to be typed


def last_competition() -> str | None:
    """The default for something new."""
    return next((each.name for each in cached(competitions, session.own_store())), None)


def competition_names() -> dict[str, str]:
    """Each competition's title, by its value as a filter. Empty if there is only the default one."""
    stored = sorted((each.name or "" for each in cached(competitions, session.store())), key=str.casefold)
    names = [*(each or DEFAULT for each in stored), *filter(None, [session.filters().competition])]
    return {name: competition_title(name) for name in names} if any(stored) else {}


def competition_choice(
    key: str, value: str | None, change: Callable[[str | None], object], title: str = ""
) -> None:
    """Not for use in a form. While a new competition lacks its name, `check_boxes` refuses."""
    store, tab = session.own_store(), this_tab()
    stored = dict.fromkeys([*(each.name for each in cached(competitions, store)), None])
    names = {name or DEFAULT: competition_title(name) for name in stored} | {_NEW: tr("New competition…")}
    unnamed = f"unnamed-{key}"
    is_new = value not in stored or unnamed in tab.memory

    def rename(text: str) -> None:
        if not text.strip():
            tab.memory[unnamed] = True
            return
        change(competition_named(store, text))
        tab.memory.pop(unnamed, None)

    with st.container(horizontal=True, vertical_alignment="top", width="content"):
        choice(title or tr("Competition"), key, names, _NEW if is_new else value or DEFAULT, rename, 220)
        if is_new:
            box = typed(f"{key}-name", "" if unnamed in tab.memory else value or "", rename)
            st.text_input(tr("Its name"), max_chars=LONGEST_NAME, width=220, **box)
            show_refusal(box["key"])
            if unnamed in tab.memory:
                tab.refusals[box["key"]] = tr("Give the new competition a name.")
