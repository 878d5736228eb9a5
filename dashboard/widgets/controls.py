"""Widgets that show a value kept elsewhere, such as in the URL, and report a change to it."""

from collections.abc import Callable, Mapping
from typing import Literal, TypeVar

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.engine.language import spoken

Value = TypeVar("Value")


def bound(key: str, value: Value, change: Callable[[Value], None]) -> tuple[str, Callable[[], None]]:
    """The key and the callback for a widget that is to show `value`."""
    key = f"{key}-{spoken().code}"  # a widget keeps the labels that it was made with
    st.session_state[key] = value
    return key, session.attended(lambda: change(st.session_state[key]))


def choice(
    title: str,
    key: str,
    names: Mapping[Value, str],
    value: Value,
    change: Callable[[Value], None],
    width: int | Literal["stretch"] = "stretch",
) -> None:
    """A select box, whose names are literal text."""
    key, changed = bound(key, value, change)
    st.selectbox(
        title,
        list(names),
        format_func=lambda each: names.get(each, ""),
        key=key,
        on_change=changed,
        width=width,
    )


def switch(
    title: str, key: str, names: Mapping[Value, str], value: Value, change: Callable[[Value], None]
) -> None:
    """A row of buttons, whose names are read as Markdown."""
    key, changed = bound(key, value, change)
    st.segmented_control(
        title, list(names), format_func=lambda each: names[each], key=key, on_change=changed, required=True
    )


def url_choice(title: str, key: str, names: Mapping[str, str], default: str, width: int = 220) -> str:
    """A select box that lives in the URL under `key`."""
    value = session.parameter(key, default)
    value = value if value in names else default
    choice(title, f"url-{key}", names, value, lambda chosen: session.set_parameter(key, chosen), width)
    return value


def url_switch(title: str, key: str, names: Mapping[str, str]) -> str:
    """As `url_choice`, as a row of buttons of which the first is the default."""
    value = session.parameter(key) if session.parameter(key) in names else next(iter(names))
    switch(title, f"url-{key}", names, value, lambda chosen: session.set_parameter(key, chosen))
    return value
