"""Edits and clicks, carried out in that order before a page is drawn.

Streamlit drops a callback when the next event interrupts it, as happens when a user leaves a box to click a button.
So these callbacks only add to a queue, and an entry is removed once it has been carried out.
"""

from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

import streamlit as st

from trickbook.dashboard.runtime.faults import for_the_user
from trickbook.dashboard.runtime.tab import Tone, this_tab
from trickbook.engine.errors import TrickbookError, UsageError

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


def action(
    function: Callable[Arguments, object], *arguments: Arguments.args, **keywords: Arguments.kwargs
) -> Callable[[], None]:
    """A button's `on_click`. It acts once for each time that the button is drawn, and an error becomes a message.

    `function` may read widgets first, but must not use Streamlit after it has stored something.
    """
    tab = this_tab()

    def act() -> None:
        try:
            function(*arguments, **keywords)
        except TrickbookError:
            unused.append(act)  # its user may mend the entry and click again before the button is drawn anew
            raise

    unused = [act]

    def click() -> None:
        tab.acted = True
        if unused:
            tab.clicks.append(unused.pop())

    return click


def edit(key: str, change: Callable[[Value], object]) -> Callable[[], None]:
    """The `on_change` of the widget with this key."""
    tab = this_tab()

    def take() -> None:
        tab.refusals.pop(key, None)
        try:
            if key in st.session_state:
                change(st.session_state[key])
        except TrickbookError as error:
            tab.refusals[key] = str(error)
            raise

    def changed() -> None:
        # A new object, so that a run that is still applying the previous edit does not mark this one as done.
        tab.acted, tab.edits[key] = True, partial(take)

    return changed


def carry_out() -> None:
    tab = this_tab()
    with tab.lock:
        for key, take in list(tab.edits.items()):
            _try(take)
            if tab.edits[key] is take:
                del tab.edits[key]
        while tab.clicks:
            tab.messages.pop(tab.refused_click, None)
            tab.refused_click = _try(tab.clicks[0])
            del tab.clicks[0]


def check_boxes() -> None:
    """Refuse to act while a box on the page shows a value that was refused."""
    for key, reason in list(this_tab().refusals.items()):
        if key in st.session_state:
            raise UsageError(reason)


def say(text: str, tone: Tone = "success") -> None:
    """Show a message above the page, until the next thing that the user does."""
    this_tab().messages[text] = tone


def _try(act: Callable[[], object]) -> str:
    """Gives the reason if it was refused."""
    try:
        act()
    except Exception as error:
        say(reason := str(for_the_user(error)), "error")
        return reason
    return ""
