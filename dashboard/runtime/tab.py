"""What the server remembers of one browser tab.

The next click stops a running page at any use of Streamlit, `st.session_state` included. A plain object cannot be
interrupted, so an action that has stored something can always note that it did.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import streamlit as st

Tone: TypeAlias = Literal["info", "success", "warning", "error"]


@dataclass
class Tab:
    page: str | None = None
    address: dict[str, str] = field(default_factory=dict)  # the URL's parameters, as they should be
    reported: dict[str, str] = field(default_factory=dict)  # and as Streamlit last had them
    earlier_forms: list[dict[str, str]] = field(default_factory=list)  # that this history entry has had
    destination: dict[str, str] | None = None  # the address of the page that the server is opening
    acted: bool = False  # since the address was last sent to the browser

    edits: dict[str, Callable[[], None]] = field(default_factory=dict)  # waiting, by their widget's key
    clicks: list[Callable[[], object]] = field(default_factory=list)  # waiting
    refusals: dict[str, str] = field(default_factory=dict)  # why a box's value was refused, by its key
    refused_click: str = ""  # the error message of the last click, which the next click removes
    messages: dict[str, Tone] = field(default_factory=dict)
    lock: threading.RLock = field(default_factory=threading.RLock)

    memory: dict[str, Any] = field(default_factory=dict)  # whatever else a page keeps between clicks


_current: ContextVar[Tab | None] = ContextVar("tab", default=None)


def this_tab() -> Tab:
    tab: Tab = _current.get() or st.session_state.setdefault("tab", Tab())
    return tab


@contextmanager
def holding_tab() -> Iterator[None]:
    """In this block, `this_tab` does not use Streamlit."""
    token = _current.set(this_tab())
    try:
        yield
    finally:
        _current.reset(token)
