import streamlit as st

from trickbook.dashboard.charts.catalogue.players_club import ONLY_THE_RESULT
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.footer import who
from trickbook.dashboard.charts.totals import team_names
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import edit
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.counting import answer_to
from trickbook.dashboard.widgets.card import card
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.prose import heading, notice, page_top, prose
from trickbook.dashboard.widgets.sheets import score_sheet
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import isolated, left_to_right, number, tr, trn, whole_number
from trickbook.pipelines.players.match_list import PAGE, MatchSummary, count_matches, find_match, list_matches
from trickbook.pipelines.selection import PEOPLE, Filters
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.deals import MATCHES_IN_A_COHORT

_MOST_LINKS = 200  # as many deals as a simulated match can have


def show() -> None:
    page_top(tr("Matches"), tr("Every match, down to its score sheet."))
    if match_id := session.parameter("match"):
        link("matches", tr("All matches"), None, page=session.parameter("page"))
        _match(cached(find_match, session.store(), match_id))
        return
    if group := filter_bar(people_first=True):
        _list(group)


def _count(store: Store, group: Group) -> int:
    return count_matches(group)


def _page(store: Store, group: Group, page: int) -> list[MatchSummary]:
    return list_matches(group, page)


def _list(group: Group) -> None:
    count = cached(_count, group.store, group)
    if not count:
        notice(tr("These deals are not part of any match."))
        return
    pages = -(-count // PAGE)
    page = min(whole_number(session.parameter("page")) or 1, pages)
    with st.container(border=True, key="card-matches", gap="xsmall"):
        heading(trn("{count} match", "{count} matches", count))
        for match in cached(_page, group.store, group, page - 1):
            key = f"match-row-{match.match_id}"
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=key):
                with st.container(width=400):
                    link(
                        "matches",
                        _title(match),
                        None,
                        match=str(match.match_id),
                        page=session.parameter("page"),
                    )
                with st.container(width=110):
                    prose(_score(match))
                prose(_details(match, len(group.rules) > 1), "small")
    if pages > 1:
        key = f"page-{page}-of-{pages}"
        turn = edit(key, lambda chosen: session.set_parameter("page", str(chosen)))
        st.pagination(pages, default=page, key=key, on_change=turn)


def _title(match: MatchSummary) -> str:
    if match.team_a or match.team_b:
        first, second = team_names(match.team_a, match.team_b)
        return tr("{first} against {second}", first=first, second=second)
    return match.name or tr("Match {number}", number=match.match_id % MATCHES_IN_A_COHORT)


def _score(match: MatchSummary) -> str:
    if match.score_a is None or match.score_b is None:
        return {"a": "✓ : –", "b": "– : ✓"}.get(match.winner or "", "=")
    return f"{number(match.score_a)} : {number(match.score_b)}"


def _details(match: MatchSummary, with_rules: bool) -> str:
    parts = [
        match.played_on and left_to_right(str(match.played_on)),
        match.name != _title(match) and match.name and isolated(match.name),
        with_rules and session.rules_title(Rules.of(match.rules)),
        match.played_by != PEOPLE and who(match.played_by),
        trn("{count} deal", "{count} deals", match.deals) if match.deals else tr("only the result is known"),
        not match.winner and tr("not finished"),
    ]
    return " · ".join(part for part in parts if isinstance(part, str))


def _match(match: MatchSummary) -> None:
    if not match.deals:
        heading(_title(match))
        prose(_score(match), "big")
        prose(_details(match, with_rules=True), "small")
        return
    filters = Filters(rules=match.rules, played_by=match.played_by, source=match.source_id)
    found = answer_to("match-score", filters, {"match": str(match.match_id)})
    with st.grid(2, min_column_width=430):
        with st.container(border=True, key="card-score-sheet", gap="xsmall"):
            heading(_title(match))
            prose(_details(match, with_rules=True), "small")
            score_sheet(found)
            if found.table["uncertain"].any():
                prose(tr(ONLY_THE_RESULT), "small")
            _deal_links(found)
        with st.container():
            card(found)


def _deal_links(found: Answer) -> None:
    deals = found.table[(found.table["detail"] == "cards") & ~found.table["passed"]]
    if len(deals):
        prose(tr("Replay a deal"))
        with st.container(horizontal=True, gap="xxsmall"):
            for deal in deals.head(_MOST_LINKS).to_dict("records"):
                link("review", number(deal["deal_no"]), deal=str(deal["deal_id"]))
