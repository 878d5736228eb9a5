from dataclasses import replace

import pandas as pd
import streamlit as st

from trickbook.dashboard.charts.answers import fits_group
from trickbook.dashboard.charts.catalogue import charts_in
from trickbook.dashboard.charts.catalogue.players import FROM_RESULTS, habit_scale
from trickbook.dashboard.charts.catalogue.players_club import rating_scale
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.figures import AxisScale
from trickbook.dashboard.charts.tables import Row
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.chart_answers import answer_to, answers_for
from trickbook.dashboard.runtime.heavy_work import counted
from trickbook.dashboard.widgets.card import card, cards, is_worth_a_card
from trickbook.dashboard.widgets.competition_choice import competition_names
from trickbook.dashboard.widgets.controls import choice, url_choice
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.progress import progress_bar
from trickbook.dashboard.widgets.prose import page_top, panel, paragraph, prose
from trickbook.dashboard.widgets.sheets import club_sheet
from trickbook.dashboard.widgets.spellings import spellings
from trickbook.dashboard.widgets.terms import terms
from trickbook.engine.language import later, number, tr, trn
from trickbook.pipelines.club.standings import SeasonStatistic
from trickbook.pipelines.play.debrief import debrief
from trickbook.pipelines.play.progress import waiting_deals
from trickbook.pipelines.players.names import all_players, merged_name
from trickbook.pipelines.review.job import standing
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH

_CLUB = "club-ratings"


def show() -> None:
    page_top(tr("Players"), tr("How everyone does, and how that compares with bots under the same rules."))
    group = filter_bar(people_only=True, or_practice=True)
    if group is None:
        return
    if group.is_practice:
        _against_the_bots(group)
        return
    ratings = answer_to(_CLUB, replace(group.filters, player=None))
    player = cached(merged_name, group.store, group.filters.player or "", group.made_up)
    totals = _totals(group)
    names = {name for table in (ratings.table, totals) for name in table.get("player", ())}
    names &= set(cached(all_players, group.store, group.made_up))  # without the names of teams
    if not names:
        card(ratings)
        link("import")
        return
    partner = _choose(group, names, player)
    if player:
        _player(group, ratings, totals, player, partner)
    elif ratings.table.empty:
        card(answer_to("standings", group.filters))
        card(ratings)
    else:
        _club(ratings)
    if not partner and counted(tr("Counting"), standing, group.store, group.filters).reviewed:
        cards(filter(is_worth_a_card, answers_for(group, charts_in("luck"))))
    terms(group.game, "nat", "roem", "pit", "kaboot")
    spellings()


def _totals(group: Group) -> pd.DataFrame:
    """Each player's totals over the competitions that pass the filters, with a rank only if that is one competition."""
    found = answer_to("player-evenings", replace(group.filters, player=None))
    if not isinstance(found.statistic, SeasonStatistic):
        return pd.DataFrame({"player": []})
    is_one = group.filters.competition or len(competition_names()) < 2
    return found.statistic.standings.table.drop(columns=[] if is_one else "rank")


def _against_the_bots(group: Group) -> None:
    if not group.store.read_only and (
        waiting := cached(waiting_deals, group)[: session.limits().reviewed_deals]
    ):
        title = trn("Compare {count} more deal", "Compare {count} more deals", len(waiting))
        if st.button(title, type="primary"):
            with progress_bar(tr("Simulating")) as progress:
                for done, deal_id in enumerate(waiting):
                    progress(done, len(waiting))
                    debrief(group.store, deal_id)
            st.rerun()
    with st.container(width=736):
        card(answer_to("against-the-bots", group.filters))
    with st.container(horizontal=True):
        link("play", filters=Filters(rules=group.filters.rules))
        link("matches", filters=group.filters)
        link("review", filters=group.filters)


def _choose(group: Group, everyone: set[str], player: str) -> str:
    """Show the choice of player and partner, and return the partner."""

    def pick(chosen: str) -> None:
        session.set_filters(replace(group.filters, player=chosen or None))
        session.set_parameter("partner", None)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        players = {name: name for name in sorted(everyone, key=str.casefold)}
        choice(tr("Player"), "whose", {"": tr("Everyone")} | players, player, pick, 220)
        if not player:
            return ""
        table = answer_to("player-partners", group.filters).table
        partners = [] if table.empty else table["partner"].tolist()
        names = {"": tr("Anyone")} | {name: name for name in sorted(partners, key=str.casefold)}
        partner = url_choice(tr("With partner"), "partner", names, "")
        link("matches", filters=group.filters)
        link("review" if group.deals else "standings", filters=group.filters)
    return partner


def _club(ratings: Answer) -> None:
    with st.grid(2, min_column_width=430):
        with panel("club-table", tr("Club table"), height="stretch"):
            club_sheet(ratings)
            says = later("Ratings are in points a deal, with their 95% margin. A rank takes {count} deals.")
            prose(tr(says, count=number(ENOUGH)), "small")
            if ratings.table["only_with"].notna().any():
                prose(tr("* Always with the same partner, so the rating is the pair's, shared out."), "small")
            if ratings.table["unfinished"].any():
                says = tr(
                    "Unfinished matches are not won or lost. If yours are shorter, set their length when importing."
                )
                prose(says, "small")
        card(ratings)


def _player(group: Group, ratings: Answer, totals: pd.DataFrame, player: str, partner: str) -> None:
    if not group.deals:
        _without_deals(group, ratings, totals, player, partner)
        return
    charts = [chart for chart in charts_in("players") if chart.name != _CLUB and fits_group(chart, group)]
    with st.spinner(tr("Counting"), show_time=False):
        found = {
            chart.name: answer_to(chart.name, group.filters, {"partner": partner} if partner else {})
            for chart in charts
            if not partner or "partner" in chart.options
        }
    with st.grid(4, min_column_width=150):
        if not partner:
            _rating(ratings, player)
        for chart, key in (("scores", "lead"), ("contracts", "made"), ("contracts", "defeats")):
            _habit(found[f"player-{chart}"], key)
    card(found.pop("player-gaps"))
    cards(list(found.values()))


def _without_deals(group: Group, ratings: Answer, totals: pd.DataFrame, player: str, partner: str) -> None:
    if partner:
        card(answer_to("player-head-to-head", group.filters, {"partner": partner}))
        return
    own = totals[totals["player"] == player].dropna(axis="columns")
    titles = {"rank": tr("Place"), "total": tr("Total"), "evenings": tr("Evenings"), "average": tr("Average")}
    with st.grid(5, min_column_width=150):
        for key in (key for key in titles if key in own and len(own)):
            with st.container(border=True, key=f"card-tile-{key}", height="stretch"):
                st.html(paragraph(titles[key], "finding") + paragraph(number(own[key].iloc[0]), "big"))
        _rating(ratings, player)
    found = [answer_to(name, group.filters) for name in ("player-evenings", *FROM_RESULTS)]
    cards([each for each in found if not each.table.empty] or found[:1])


def _rating(ratings: Answer, player: str) -> None:
    if ratings.table.empty:
        return
    for row in ratings.table[ratings.table["player"] == player].dropna(subset="value").to_dict("records"):
        record = tr("{won} won, {lost} lost", won=number(row["won"]), lost=number(row["lost"]))
        _tile("rating", rating_scale(ratings.game), row, record)


def _habit(found: Answer, key: str) -> None:
    for row in found.table.to_dict("records"):
        if row["measure"] == key:
            scale = habit_scale(key, found.game)
            bots = tr("bots {value}", value=scale.show(row["baseline"])) if "baseline" in row else ""
            _tile(key, scale, row, bots)


def _tile(key: str, scale: AxisScale, row: Row, note: str) -> None:
    signed = not scale.percentage
    interval = tr("95% interval: {interval}", interval=scale.interval(row["low"], row["high"], signed=signed))
    value = paragraph(scale.show(row["value"], signed=signed), "big" if row["deals"] >= ENOUGH else "intro")
    notes = "\n".join([interval, tr("Deals: {count}", count=number(row["deals"])), note])
    panel(f"tile-{key}", height="stretch").html(paragraph(scale.title) + value + paragraph(notes, "small"))
