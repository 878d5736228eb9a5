"""Widgets that show a value kept elsewhere, such as in the URL, and report a change to it."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from typing import Any, Literal, TypeAlias, TypeVar

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action, edit
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.widgets.prose import label, prose
from trickbook.engine.errors import UsageError
from trickbook.engine.games.options import Option
from trickbook.engine.language import later, number, spoken, tr
from trickbook.pipelines.readers.cells import whole_number

Value = TypeVar("Value")
Change: TypeAlias = Callable[[Value], object]
Width: TypeAlias = int | Literal["stretch"]


def bound(key: str, value: Value, change: Change[Value]) -> tuple[str, Callable[[], None]]:
    """The key and the callback for a widget that is to show `value`."""
    # A key for each language, since a widget keeps the labels that it was made with.
    key, changed = _widget(f"{key}-{spoken().code}", value, change)
    st.session_state[key] = value
    this_tab().refusals.pop(key, None)
    return key, changed


def typed(key: str, value: Value, change: Change[Value]) -> dict[str, Any]:
    """As `bound`, as the arguments of a box to type in. It keeps what is being typed, and a value that `change` refuses."""
    key, changed = _widget(key, value, change)
    if key not in st.session_state:
        this_tab().refusals.pop(key, None)
    return {"key": key, "value": value, "on_change": changed}


def _widget(key: str, value: Value, change: Change[Value]) -> tuple[str, Callable[[], None]]:
    """A value that has changed elsewhere gets a new widget.

    The old one may be in a closed popover, where it gets no update, and would report its old value as a change.
    """
    tab = this_tab()
    version, shown = tab.memory.get(f"box-{key}", (0, value))
    if shown != value:
        tab.refusals.pop(f"{key}-{version}", None)
        version += 1
    tab.memory[f"box-{key}"] = version, value

    def take(new: Value) -> None:
        # A quick click can carry the value of a widget that the server has just dropped, and Streamlit calls that a change.
        nonlocal value
        if new != value:
            change(new)
            tab.memory[f"box-{key}"] = version, (value := new)

    return f"{key}-{version}", edit(f"{key}-{version}", take)


def number_box(
    title: str, key: str, value: int | None, allowed: range, change: Change[int | None], **more: Any
) -> None:
    """The range is checked here, because Streamlit never sends a number outside `min_value` and `max_value`.

    A box that is emptied goes back to `value`.
    """
    box = typed(key, value, lambda new: change(in_range(title, new, allowed)))
    st.number_input(label(title), **{**box, "step": 1, "placeholder": "", **more})
    show_refusal(box["key"])


def optional_number_box(
    title: str, key: str, value: int | None, allowed: range, change: Change[int | None], **more: Any
) -> None:
    """As `number_box`, but it can be emptied, which gives None.

    It is a text box, since Streamlit's number box can be emptied only if its value comes through
    `st.session_state`, and such a value never reaches a box in a closed popover.
    """

    def take(text: str) -> None:
        change(in_range(title, whole_number(text) if text.strip() else None, allowed))

    box = typed(key, "" if value is None else str(value), take)
    st.text_input(label(title), max_chars=20, **box, **more)
    show_refusal(box["key"])


def date_box(title: str, key: str, value: date | None, change: Change[date | None], **more: Any) -> None:
    box = typed(key, value, change)
    st.date_input(title, min_value=date.min, max_value=date.max, format="DD-MM-YYYY", **box, **more)
    show_refusal(box["key"])


def option_box(key: str, option: Option, value: Any, change: Change[Any], name: Callable[[Any], str]) -> None:
    """The widget that suits an option of the rules or a setting of a bot."""
    title, meaning = tr(option.label), label(tr(option.meaning))
    if isinstance(option.choices, range):
        number_box(title, key, value, option.choices, change, help=meaning)
    elif isinstance(option.default, bool):
        key, changed = bound(key, value, change)
        st.toggle(title, key=key, on_change=changed, help=meaning)
    else:
        st.selectbox(
            title, **offering(key, {each: name(each) for each in option.choices}, value, change), help=meaning
        )


def in_range(title: str, value: int | None, allowed: range) -> int | None:
    if value is not None and value not in allowed:
        message = later("{name} cannot be {value}. Give a number from {low} to {high}.")
        low, high = number(allowed[0]), number(allowed[-1])
        raise UsageError(tr(message, name=title, value=number(value), low=low, high=high))
    return value


def show_refusal(key: str) -> None:
    if reason := this_tab().refusals.get(key):
        prose(reason, "refusal")


def button(
    title: str, click: Callable[[], None], key: str | None = None, icon: str = "", **more: Any
) -> None:
    """Its title is literal text. `click` is an `action`, and `icon` the name of a Material symbol."""
    st.button(label(title), key, on_click=click, icon=f":material/{icon}:" if icon else None, **more)


def confirm(title: str, key: str, question: str, answer: str, act: Callable[[], object], **more: Any) -> None:
    """A button that asks before it deletes or overwrites. `key` must name the thing by a lasting id."""
    with st.popover(label(title), key=f"ask-{key}", **more):
        prose(question)
        button(answer, action(act), f"yes-{key}", type="primary")


def choice(
    title: str,
    key: str,
    names: Mapping[Value, str],
    value: Value,
    change: Change[Value],
    width: Width = "stretch",
) -> None:
    """A select box, whose names are literal text."""
    # Streamlit takes the value None for no choice, and would say so in English.
    st.selectbox(title, **offering(key, names, value, change), placeholder=names.get(value, ""), width=width)


def several(
    title: str, key: str, names: Mapping[str, str], values: list[str], change: Change[list[str]]
) -> None:
    st.multiselect(
        title, **offering(key, names, values, change), placeholder=tr("Choose"), select_all=False, wrap=True
    )


def switch(title: str, key: str, names: Mapping[Value, str], value: Value, change: Change[Value]) -> None:
    """A row of buttons, whose names are read as Markdown."""
    st.segmented_control(title, **offering(key, names, value, change), required=True)


def offering(key: str, names: Mapping[Any, str], value: Value, change: Change[Value]) -> dict[str, Any]:
    """As `bound`, as the arguments of a widget that offers these names."""
    key, changed = bound(key, value, change)
    return {
        "options": list(names),
        "format_func": lambda each: names.get(each, ""),
        "key": key,
        "on_change": changed,
    }


def remembered_choice(
    title: str, key: str, names: Mapping[str, str], default: str, width: Width = 220
) -> str:
    """A select box that lives in the tab's memory under `key`."""
    memory = this_tab().memory
    value = memory[key] = str(memory[key]) if memory.get(key) in names else default
    choice(title, key, names, value, partial(memory.__setitem__, key), width)
    return value


def url_choice(title: str, key: str, names: Mapping[str, str], default: str, width: Width = 220) -> str:
    """A select box that lives in the URL under `key`."""
    value = session.parameter(key, default)
    value = value if value in names else default
    choice(title, f"url-{key}", names, value, lambda chosen: session.set_parameter(key, chosen), width)
    return value


def url_switch(title: str, key: str, names: Mapping[str, str], default: str = "") -> str:
    """As `url_choice`, as a row of buttons. Without a default, it is the first."""
    value = next(each for each in (session.parameter(key), default, *names) if each in names)
    switch(title, f"url-{key}", names, value, lambda chosen: session.set_parameter(key, chosen))
    return value


def problem_switch() -> bool:
    """Whether diagrams are to show only what the player in turn can see."""
    names = {"no": tr("All four hands"), "yes": tr("As a problem")}
    return url_switch(tr("Diagram"), "problem", names) == "yes"
