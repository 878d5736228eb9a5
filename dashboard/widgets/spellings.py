"""Merging the spellings of a name, and taking that back."""

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.cache import cached, sharing
from trickbook.dashboard.widgets.prose import heading, notice, prose
from trickbook.engine.language import tr
from trickbook.pipelines.players import names
from trickbook.pipelines.players.names import Spelling


def spellings() -> None:
    store = session.store()
    with sharing(lambda: (store,)):
        players, merged = cached(names.all_players, store), cached(names.merged_spellings, store)
        likely, doubtful = cached(names.likely_spellings, store), cached(names.doubtful_merges, store)
    if store.read_only or not (players or merged):
        return
    with st.container(border=True, key="card-spellings", gap="xsmall"):
        heading(tr("One player, several spellings?"))
        prose(
            tr("Merged spellings count as one player, also in later imports. The logs stay as written."),
            "small",
        )
        for player in doubtful:
            notice(names.merge_warning(player), "warning")
        for pair in likely:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button(tr("Merge"), key=f"merge-{hash(pair)}", on_click=_merge, args=pair)
                prose(names.same_player(pair))
        _any_two(sorted(players, key=str.casefold))
        for pair in merged:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button(tr("Unmerge"), key=f"unmerge-{hash(pair)}", on_click=_unmerge, args=[pair.spelling])
                prose(names.counts_as(pair))


def _any_two(players: list[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        spelling = st.selectbox(tr("Spelling"), players, None, placeholder="", width=200)
        name = st.selectbox(tr("Count it as"), players, None, placeholder="", width=200)
        pair = Spelling(spelling or "", name or "")
        if st.button(tr("Merge"), key="merge-chosen", disabled=not all(pair)):
            # Here rather than in a callback, so that a refusal shows beside the names.
            names.merge(session.own_store(), *pair)
            st.rerun()


@session.attended
def _merge(spelling: str, name: str) -> None:
    names.merge(session.own_store(), spelling, name)


@session.attended
def _unmerge(spelling: str) -> None:
    names.unmerge(session.own_store(), spelling)
