"""A folder for each visitor of a public server, deleted when they have left."""

import tempfile
import threading
import time
from pathlib import Path

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

_folders: dict[str, tempfile.TemporaryDirectory[str]] = {}
_lock = threading.Lock()


def visitor_folder() -> Path:
    context = get_script_run_ctx()
    if context is None:
        raise RuntimeError("only a session has a visitor")
    with _lock:
        if context.session_id not in _folders:
            _folders[context.session_id] = tempfile.TemporaryDirectory(
                prefix="trickbook-visitor-", ignore_cleanup_errors=True
            )
            threading.Thread(target=_see_off, args=(context.session_id,), daemon=True).start()
        return Path(_folders[context.session_id].name)


def _see_off(session_id: str) -> None:
    """Streamlit gives no signal when a session has expired, so watch for it."""
    grace, last_seen = st.get_option("server.disconnectedSessionTTL"), time.monotonic()
    while time.monotonic() - last_seen < grace + 2:
        time.sleep(1)
        if not runtime.exists() or runtime.get_instance().is_active_session(session_id):
            last_seen = time.monotonic()
    with _lock:
        _folders.pop(session_id).cleanup()
