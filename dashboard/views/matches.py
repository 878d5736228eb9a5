import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import edit
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.heavy_work import counted
from trickbook.dashboard.views.match import match_details, match_score, match_title, show_match
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.prose import notice, page_top, panel, prose
from trickbook.engine.language import tr, trn, whole_number
from trickbook.pipelines.players.match_list import PAGE, count_matches, find_match, list_matches
from trickbook.pipelines.stats.groups import Group


def show() -> None:
    if match_id := session.parameter("match"):
        link("matches", tr("All matches"), page=session.parameter("page"))
        show_match(cached(find_match, session.store(), match_id))
        return
    page_top(tr("Matches"), tr("Every match, down to its score sheet."))
    if group := filter_bar(people_first=True):
        _list(group)


def _list(group: Group) -> None:
    count = counted(tr("Matches"), count_matches, group)
    if not count:
        notice(tr("These deals are not part of any match."))
        return
    pages = -(-count // PAGE)
    page = min(whole_number(session.parameter("page")) or 1, pages)
    with panel("matches", trn("{count} match", "{count} matches", count)):
        for match in counted(tr("Matches"), list_matches, group, page - 1):
            key = f"match-row-{match.match_id}"
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=key):
                with st.container(width=400):
                    link(
                        "matches",
                        match_title(match),
                        match=str(match.match_id),
                        page=session.parameter("page"),
                    )
                with st.container(width=110):
                    prose(match_score(match))
                prose(match_details(match, len(group.rules) > 1), "small")
    if pages > 1:
        key = f"page-{page}-of-{pages}"
        turn = edit(key, lambda chosen: session.set_parameter("page", str(chosen)))
        st.pagination(pages, default=page, key=key, on_change=turn)
