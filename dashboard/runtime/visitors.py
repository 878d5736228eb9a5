"""The visitors of a public server. A cookie tells who has only reloaded, and what they added goes when they have left."""

import secrets
import sys
import threading
import time
from dataclasses import dataclass, field

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from trickbook.dashboard.runtime.limits import PUBLIC
from trickbook.dashboard.runtime.scripts import run_script
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.runtime.users import OWNER, User


@dataclass(eq=False)
class Visitor(User):
    token: str = field(default_factory=secrets.token_hex)
    sessions: set[str] = field(default_factory=set)


_visitors: dict[str, Visitor] = {}
_lock = threading.Lock()


def recognise() -> User:
    return visitor() if "--public" in sys.argv else OWNER


def visitor() -> Visitor:
    context = get_script_run_ctx()
    if context is None:
        raise RuntimeError("only a session has a visitor")
    memory = this_tab().memory
    token = memory.get("visitor") or st.context.cookies.get(_cookie(), "")
    with _lock:
        # A token that this server did not give out is never adopted.
        if (found := _visitors.get(token)) is None:
            found = Visitor(PUBLIC)
            _visitors[found.token] = found
            threading.Thread(
                target=_remove_when_gone, args=(found, runtime.get_instance()), daemon=True
            ).start()
        found.sessions.add(context.session_id)
    memory["visitor"] = found.token
    return found


def leave_cookie() -> None:
    """It has no date, so the browser forgets it when it closes."""
    cookie = f"{_cookie()}={visitor().token}; path=/; SameSite=Strict"
    secure = 'location.protocol === "https:" ? "; Secure" : ""'
    run_script(f'document.cookie = "{cookie}" + ({secure})')


def _cookie() -> str:
    """Servers on one host share their cookies."""
    return f"trickbook-visitor-{st.get_option('server.port')}"


def _remove_when_gone(leaver: Visitor, server: runtime.Runtime) -> None:
    """Streamlit gives no signal when a session has expired, so watch for it."""
    grace, last_seen = st.get_option("server.disconnectedSessionTTL"), time.monotonic()
    while time.monotonic() - last_seen < grace + 2:
        time.sleep(1)
        with _lock:
            if any(map(server.is_active_session, leaver.sessions)):
                last_seen = time.monotonic()
    with _lock:
        del _visitors[leaver.token]
        if leaver.scratch:
            leaver.scratch.cleanup()
