"""Choosing a competition and a season, and changing and saving its regulations. What differs from the saved ones is in the URL."""

from dataclasses import replace
from datetime import date
from functools import partial

import streamlit as st

from trickbook.dashboard.runtime import address, session
from trickbook.dashboard.runtime.actions import action, check_boxes, say
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.widgets.competition_choice import competition_names
from trickbook.dashboard.widgets.controls import (
    button,
    choice,
    confirm,
    date_box,
    optional_number_box,
    switch,
)
from trickbook.dashboard.widgets.prose import prose
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import later, tr
from trickbook.pipelines.club.standings import competition_to_show, last_day
from trickbook.pipelines.competitions import DEFAULT, competition_title, competitions
from trickbook.pipelines.seasons import (
    AVERAGE,
    LONGEST_SEASON_NAME,
    NUMBERS,
    REGULATIONS,
    TOTAL,
    Season,
    find_season,
    forget_season,
    save_season,
    saved_seasons,
)
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.store.database import Store

_NO_SEASON = " "  # which no name can be
_TITLES = {
    "best": later("Best evenings that count"),
    "minimum": later("Evenings needed for a place"),
    "evenings": later("Evenings in the season"),
    "absence": later("Credit for an absence"),
    "sitting_out": later("Credit for sitting out a round"),
}


def competition_shown(filters: Filters) -> str | None:
    store = session.store()
    season = cached(saved_seasons, store).get(session.parameter("season"), Season())
    if season.competition not in (each.name for each in cached(competitions, store)):
        season = Season()
    # Changing the first or the last day must not lead to another competition.
    return cached(competition_to_show, store, replace(filters, since=None, until=None), season)


def open_competition(name: str) -> None:
    """On its own season and rules, and not with what was set for another."""
    _open(None)
    session.set_filters(Filters(competition=name))


def choose_competition(group: Group) -> None:
    if len(names := competition_names()) > 1:
        shown = group.filters.competition or DEFAULT
        names[shown] = competition_title(shown)
        choice(tr("Competition"), "standings-of", names, shown, open_competition, 220)


def choose_season(group: Group) -> dict[str, str]:
    """The charts' options. The page opens on the saved season that has the latest evening."""
    saved = {
        name: season
        for name, season in cached(saved_seasons, group.store).items()
        if (group.made_up or season.source_id is None)
        and (season.competition or DEFAULT) == (group.filters.competition or DEFAULT)
    }
    name = session.parameter("season")
    if saved and name not in (*saved, _NO_SEASON):
        day = cached(last_day, group)
        own = sorted(saved.values(), key=lambda season: season.source_id is None)
        name = next((season.name for season in own if season.has(day)), _NO_SEASON)
        address.pin({"season": name})
    if saved:
        names = {name: name for name in saved} | {_NO_SEASON: tr("All results")}
        choice(tr("Season"), "season", names, name, _open, 190)
    return _options(name if name in saved else "")


def _options(name: str) -> dict[str, str]:
    options = {"season": name}
    for key in filter(session.parameter, REGULATIONS):
        try:
            find_season(session.store(), {key: session.parameter(key)})
            options[key] = session.parameter(key)
        except TrickbookError as error:
            prose(str(error), "refusal")
    return options


def _open(name: str | None) -> None:
    session.set_parameters(dict.fromkeys([*REGULATIONS, "since", "until", "evening"]), season=name)


def offer_regulations(group: Group, season: Season) -> None:
    with st.popover(tr("Regulations"), icon=":material/gavel:", key="regulations"):
        ways = {TOTAL: tr("Total"), AVERAGE: tr("Average")}
        switch(
            tr("Rank by"), "rank-by", ways, season.rank_by or TOTAL, partial(session.set_parameter, "rank_by")
        )
        with st.container(horizontal=True):
            for key, title in _TITLES.items():
                change = partial(_set_number, key)
                optional_number_box(
                    tr(title), f"season-{key}", getattr(season, key), NUMBERS[key], change, width=190
                )
        with st.container(horizontal=True):
            for key, title in (("since", tr("First day")), ("until", tr("Last day"))):
                date_box(title, f"season-{key}", getattr(season, key), partial(_set_day, key), width=190)
        if not group.store.read_only:
            _offer_saving(group.store, season)


def _set_number(key: str, value: int | None) -> None:
    session.set_parameter(key, str(value or 0))


def _set_day(key: str, day: date | None) -> None:
    days = Filters.parse(session.filters().as_text() | {key: day})
    session.set_filters(replace(days, rules=days.resolved(session.store()).rules))


def _offer_saving(store: Store, season: Season) -> None:
    name_key = f"season-name-{season.name}"

    def save(name: str | None, replacing: bool) -> None:
        check_boxes()
        now = find_season(store, _options(season.name)).within(session.filters())
        wanted = now._replace(
            competition=season.competition,
            name=name or st.session_state[name_key],
            source_id=now.source_id if replacing else None,
        )
        _open((saved := save_season(store, wanted, replace=replacing)).name)
        say(tr("The season is saved as “{name}”.", name=saved.name))

    def forget() -> None:
        forget_season(store, season.name)
        _open(None)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(tr("Name of a new season"), max_chars=LONGEST_SEASON_NAME, key=name_key, width=190)
        button(tr("Save"), action(save, None, False), "season-save")
    if season.name:
        with st.container(horizontal=True):
            question = tr("The saved regulations of “{name}” make way for these.", name=season.name)
            overwrite = partial(save, season.name, True)
            key = f"season-change-{season.name}"
            confirm(tr("Save the changes"), key, question, tr("Yes, save them"), overwrite)
            question = tr("The regulations of “{name}” go. Its results stay.", name=season.name)
            confirm(tr("Delete"), f"season-delete-{season.name}", question, tr("Yes, remove it"), forget)
