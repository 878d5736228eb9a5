"""What stands in a page's place at the first start, until the page can be drawn."""

import streamlit as st

from trickbook.dashboard.runtime import actions, first_start
from trickbook.dashboard.runtime.background import Task
from trickbook.dashboard.widgets.pages import PAGES
from trickbook.dashboard.widgets.prose import page_top
from trickbook.engine.language import tr
from trickbook.pipelines.precompile import COMPILER

# The last step of compiling that a page needs, where that comes after "import".
_NEEDS = {
    "enter": "table",
    "play": "advice",
    "advisor": "advice",
    "playbook": "playbooks",
    "guide": "experiments",
    "simulate": "other_bots",
    "review": "solver",
}


def get_ready(page: str) -> None:
    for demo in list(first_start.demos):
        _show_progress(demo)
        first_start.demos.clear()
        if demo.error:
            actions.say(str(demo.error), "error")
        st.rerun()
    if COMPILER.is_pending(step := _NEEDS.get(page, "import")):
        st.title(tr(PAGES[page].title), anchor=False)
        first_start.wait_for(step)
        st.rerun()


def _show_progress(demo: Task) -> None:
    page_top(
        tr("Getting ready"),
        tr(
            "At its first start, Trickbook compiles the games and lets the bots play a demo. This page moves on by itself."
        ),
    )
    bar = st.progress(0.1)
    first_start.wait_for("simulate")
    with st.spinner(tr("The bots are playing the demo.")):
        while not demo.finished.wait(first_start.POLL_SECONDS):
            bar.progress(max(0.1, demo.share_done))
