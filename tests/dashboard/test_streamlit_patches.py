"""These fail when Streamlit changes what is patched, or no longer needs the patch."""

import threading

from streamlit.runtime.state import SafeSessionState, SessionState

from trickbook.dashboard.server.streamlit_patches import make_runs_take_turns


def overlap(same_tab):
    """Whether a run can store a value while another is taking in what the browser sent."""
    stored = []

    class Interrupted(SessionState):
        def on_script_will_rerun(self, *_, **__):
            other.start()
            other.join(1)
            stored.append("typed" in others_state)

    state = Interrupted()
    others_state = state if same_tab else SessionState()
    first, second = SafeSessionState(state, lambda: None), SafeSessionState(others_state, lambda: None)
    other = threading.Thread(target=second.__setitem__, args=("typed", 1))
    first.on_script_will_rerun(None)
    other.join()
    assert others_state["typed"] == 1
    return stored == [True]


def test_runs_of_one_tab_take_turns_and_other_tabs_do_not_wait(monkeypatch):
    for name in ("__init__", "on_script_will_rerun"):
        monkeypatch.setattr(SafeSessionState, name, getattr(SafeSessionState, name))
    assert overlap(same_tab=True)
    make_runs_take_turns()
    assert not overlap(same_tab=True) and overlap(same_tab=False)
