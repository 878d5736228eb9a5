"""Merging the spellings of a name, and taking that back."""

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.widgets.controls import button
from trickbook.dashboard.widgets.prose import notice, panel, prose
from trickbook.engine.errors import UsageError
from trickbook.engine.language import tr
from trickbook.pipelines.players import names


def spellings() -> None:
    store = session.store()
    players, merged = cached(names.all_players, store), cached(names.merged_spellings, store)
    likely, doubtful = cached(names.likely_spellings, store), cached(names.doubtful_merges, store)
    if store.read_only or not (players or merged):
        return
    with panel("spellings", tr("One player, several spellings?")):
        prose(
            tr("Merged spellings count as one player, also in later imports. The logs stay as written."),
            "small",
        )
        for player in doubtful:
            notice(names.merge_warning(player), "warning")
        for pair in likely:
            with st.container(horizontal=True, vertical_alignment="center"):
                button(tr("Merge"), action(names.merge, store, *pair), f"merge-{hash(pair)}")
                prose(names.same_player(pair))
        _any_two(sorted(players, key=str.casefold))
        for pair in merged:
            with st.container(horizontal=True, vertical_alignment="center"):
                unmerge = action(names.unmerge, store, pair.spelling)
                button(tr("Unmerge"), unmerge, f"unmerge-{hash(pair)}")
                prose(names.counts_as(pair))


def _any_two(players: list[str]) -> None:
    def merge() -> None:
        spelling, name = st.session_state["spelling"], st.session_state["counted-as"]
        if not (spelling and name):
            raise UsageError(tr("Choose both names."))
        names.merge(session.own_store(), spelling, name)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(tr("Spelling"), players, None, key="spelling", placeholder="", width=200)
        st.selectbox(tr("Count it as"), players, None, key="counted-as", placeholder="", width=200)
        button(tr("Merge"), action(merge), "merge-chosen")
