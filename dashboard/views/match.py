"""One match: its result, what decided it, and its score sheet."""

import streamlit as st

from trickbook.dashboard.charts.catalogue import charts_in
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.footer import who
from trickbook.dashboard.charts.totals import team_names
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action, say
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.chart_answers import answer_to
from trickbook.dashboard.widgets.card import cards
from trickbook.dashboard.widgets.controls import button
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.prose import label, panel, prose
from trickbook.dashboard.widgets.sheets import score_sheet
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import isolated, left_to_right, number, tr, trn
from trickbook.pipelines.players.match_list import MatchSummary
from trickbook.pipelines.players.match_report import ONLY_THE_RESULT
from trickbook.pipelines.selection import MADE_UP, PEOPLE, Filters
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.deals import MATCHES_IN_A_COHORT
from trickbook.pipelines.store.short_matches import count_as_finished, count_as_unfinished, short_matches

_MOST_LINKS = 200  # as many deals as a simulated match can have


def show_match(match: MatchSummary) -> None:
    st.title(label(match_title(match)), anchor=False)
    prose(match_details(match, with_rules=True), "intro")
    if not match.deals:
        prose(match_score(match), "big")
        return
    filters = Filters(rules=match.rules, played_by=match.played_by, source=match.source_id)
    options = {"match": str(match.match_id)}
    sheet = answer_to("match-score", filters, options)
    prose(sheet.sentence)
    if sheet.table.empty:
        return
    if match.played_by == PEOPLE and not (match.team_a or match.team_b):
        prose(tr("Nobody is named, so team a is the one that is written first."), "small")
    _finishing(match)
    found = (answer_to(chart.name, filters, options) for chart in charts_in("match"))
    # The result's line says why the other charts of an unsure sheet are empty.
    is_sure = not sheet.table["uncertain"].any()
    cards((each for each in found if is_sure or not each.table.empty), told=[sheet.chart.name])
    _score_sheet(sheet)
    _analyses(match)


def match_title(match: MatchSummary) -> str:
    if match.team_a or match.team_b:
        first, second = team_names(match.team_a, match.team_b)
        return tr("{first} against {second}", first=first, second=second)
    return match.name or tr("Match {number}", number=match.match_id % MATCHES_IN_A_COHORT)


def match_score(match: MatchSummary) -> str:
    if match.score_a is None or match.score_b is None:
        return {"a": "✓ : –", "b": "– : ✓"}.get(match.winner or "", "=")
    return f"{number(match.score_a)} : {number(match.score_b)}"


def match_details(match: MatchSummary, with_rules: bool) -> str:
    parts = [
        match.played_on and left_to_right(str(match.played_on)),
        match.competition and isolated(match.competition),
        match.name != match_title(match) and match.name and isolated(match.name),
        with_rules and session.rules_title(Rules.of(match.rules)),
        match.played_by != PEOPLE and who(match.played_by),
        trn("{count} deal", "{count} deals", match.deals) if match.deals else tr("only the result is known"),
        not match.winner and tr("not finished"),
    ]
    return " · ".join(part for part in parts if isinstance(part, str))


def _finishing(match: MatchSummary) -> None:
    """A boom that stopped early has no winner until its owner says that it was over."""
    store = session.store()
    is_short = match.match_id in cached(_short_matches, store)
    if store.read_only or match.played_by not in (PEOPLE, MADE_UP) or (match.winner and not is_short):
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        if is_short:
            button(tr("Count as not finished"), action(_reopen, store, match.match_id))
            prose(tr("It stopped early, and counts as finished."), "small")
        else:
            button(tr("Count as finished"), action(_finish, store, match.match_id))
            prose(tr("If you stopped here, the team that leads has won."), "small")


def _short_matches(store: Store) -> set[int]:
    with store.read() as connection:
        return short_matches(connection)


def _finish(store: Store, match_id: int) -> None:
    with store.write() as connection:
        count_as_finished(connection, [match_id])
    say(tr("The match now counts as finished."))


def _reopen(store: Store, match_id: int) -> None:
    with store.write() as connection:
        count_as_unfinished(connection, match_id)


def _score_sheet(sheet: Answer) -> None:
    with panel("score-sheet", tr("Score sheet"), width=720):
        score_sheet(sheet)
        if sheet.table["uncertain"].any():
            prose(tr(ONLY_THE_RESULT), "small")
        deals = sheet.table[(sheet.table["detail"] == "cards") & ~sheet.table["passed"]]
        if len(deals):
            prose(tr("Replay a deal"))
            with st.container(horizontal=True, gap="xxsmall"):
                for deal in deals.head(_MOST_LINKS).to_dict("records"):
                    link("review", number(deal["deal_no"]), deal=str(deal["deal_id"]))


def _analyses(match: MatchSummary) -> None:
    game = game_of(Rules.of(match.rules))
    prose(tr("More about the games under these rules:"), "small")
    with st.container(horizontal=True, gap="xsmall"):
        for page in ("bids", *["roem"] * game.has_roem, "trump", "variants"):
            link(page, filters=Filters(game.name, match.rules, played_by=match.played_by))
