"""Whom a page is drawn for: the owner, a visitor to a public server, or a phone that keeps one match."""

import secrets
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from trickbook.dashboard.runtime.limits import Limits
from trickbook.dashboard.runtime.site import Site
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.pipelines.store.database import Store

_by_name: WeakValueDictionary[str, "User"] = WeakValueDictionary()


@dataclass(eq=False)
class User:
    """One object for all of a user's tabs, so it can be a key. Any thread may read it."""

    limits: Limits
    pad: int | None = None  # the one match that this phone may keep
    site: Site | None = None  # the owner's only, for making links and QR codes
    tabs: int = 1  # that are connected now
    name: str = field(default_factory=secrets.token_hex)  # the gate sends it to the page in a header
    downloads: set[str] = field(default_factory=set)  # the URLs that this user may download
    uploads: dict[str, int] = field(default_factory=dict)  # the size of each file in memory, by its address

    def __post_init__(self) -> None:
        _by_name[self.name] = self

    @property
    def is_here(self) -> bool:
        """False as soon as the last tab has closed, and for a moment during a reload."""
        return self.tabs > 0

    def own_store(self) -> Store:
        return Store.at()


OWNER = User(Limits())


def recognise() -> User:
    """The user whom the server let in with this tab. Streamlit resumes a session only for the same name."""
    if get_script_run_ctx(suppress_warning=True) is None:
        raise RuntimeError("only a page has a user")
    memory = this_tab().memory
    if "user" not in memory:
        memory["user"] = _by_name[str(st.user["name"])] if OWNER.site else OWNER
    user: User = memory["user"]
    return user
