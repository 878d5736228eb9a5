"""Adding and removing the demo, and what an empty database shows."""

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.widgets.controls import confirm
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.progress import progress_bar
from trickbook.dashboard.widgets.prose import notice, prose
from trickbook.engine.language import tr
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.sources import list_sources


def offer_data(*, people_only: bool = False) -> None:
    if people_only:
        notice(
            tr("This page is about games that people played. Import a log, or keep score on the score pad.")
        )
    else:
        notice(tr("There are no deals here yet. Import a log, or let the bots play."))
    with st.container(horizontal=True, vertical_alignment="center"):
        wanted = not session.limits().public and st.button(tr("Load the demo"), type="primary")
        for name in ("import", "score-pad" if people_only else "simulate"):
            link(name)
    if wanted:
        # Imported late, since it brings in all the readers, which most pages do not need.
        from trickbook.pipelines.simulation.demo import add_demo

        with progress_bar(tr("Simulating")) as progress:
            add_demo(session.own_store(), progress)
        st.rerun()


def demo_banner() -> None:
    if not any(source.demo for source in cached(list_sources, session.store())):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        prose(
            tr("This database holds a demo: bots playing every preset, and logs of made-up people."), "small"
        )
        if not session.limits().public:
            question = tr("The demo's deals go, and your own games stay.")
            confirm(tr("Remove the demo"), "demo", question, tr("Yes, remove it"), _remove_demo, size="small")


def _remove_demo() -> None:
    from trickbook.pipelines.simulation.demo import remove_demo

    remove_demo(session.own_store())
    session.set_filters(Filters())
