"""The one place where Trickbook changes Streamlit from the inside."""

import threading
from typing import Any
from weakref import WeakValueDictionary

from streamlit.runtime.state import SafeSessionState, SessionState


def make_runs_take_turns() -> None:
    """Give the runs of one tab the same lock on its widgets' values. With a lock each, two quick actions can lose an edit.

    The setting `runner.fastReruns=false` would do it too, but then a slow chart holds up the menu.
    """
    create, start_run = SafeSessionState.__init__, SafeSessionState.on_script_will_rerun
    locks: WeakValueDictionary[int, threading.RLock] = WeakValueDictionary()

    def create_with_shared_lock(self: SafeSessionState, state: SessionState, yield_callback: Any) -> None:
        create(self, state, yield_callback)
        object.__setattr__(self, "_lock", locks.setdefault(id(state), self._lock))

    def start_in_turn(self: SafeSessionState, *arguments: Any, **keywords: Any) -> None:
        # So that a run which was replaced while it waited stops, and does not put back older values.
        with self._lock:
            start_run(self, *arguments, **keywords)

    SafeSessionState.__init__ = create_with_shared_lock  # type: ignore[method-assign]
    SafeSessionState.on_script_will_rerun = start_in_turn  # type: ignore[method-assign]
