"""The first start after installing: making the demo, and waiting for what another process is still compiling."""

import time

import streamlit as st

from trickbook.dashboard.runtime import background, preload
from trickbook.dashboard.runtime.users import OWNER
from trickbook.engine.language import later, tr
from trickbook.pipelines.precompile import COMPILER
from trickbook.pipelines.progress import part_of
from trickbook.pipelines.store.database import Store

POLL_SECONDS = 0.2
_COMPILING = {
    "simulate": later("Compiling the games and the bots. This happens only once."),
    "import": later("Compiling the checks of score sheets. This happens only once."),
    "table": later("Compiling the card table. This happens only once."),
    "advice": later("Compiling the advisor. This happens only once."),
    "experiments": later("Compiling the experiments. This happens only once."),
    "other_bots": later("Compiling the games and the bots. This happens only once."),
    "playbooks": later("Compiling the games and the bots. This happens only once."),
    "solver": later("Compiling the solver. This happens only once."),
}
demos: list[background.Task] = []  # the one that is being made, until a page has seen it end


def wait_for(step: str) -> None:
    """Until this step of compiling is done, and so are all before it. A page says what it is waiting for."""
    if background.current():
        while COMPILER.is_pending(step):
            time.sleep(POLL_SECONDS)
    elif COMPILER.is_pending(step):
        with st.spinner(tr(_COMPILING[step])):
            while COMPILER.is_pending(step):
                st.session_state.get("tab")  # any use of Streamlit lets a click on the menu end the wait
                time.sleep(POLL_SECONDS)


def start_demo(store: Store) -> None:
    demos.append(background.start(("demo", store), OWNER, lambda: _make_demo(store)))


def _make_demo(store: Store) -> None:
    preload.wait()
    from trickbook.pipelines.simulation.demo import play_demo, store_demo

    def report(done: int, total: int) -> None:
        if task := background.current():
            task.done, task.total = done, total

    wait_for("simulate")
    played = play_demo(part_of(report, 0.4, 0.8))
    wait_for("import")
    store_demo(store, played, part_of(report, 0.8, 0.95))
