"""Boxes for the names and the date that a file lacks."""

from collections.abc import Callable
from datetime import date

import streamlit as st

from trickbook.dashboard.views.importing.draft import Draft
from trickbook.dashboard.widgets.players_and_date import players_and_date
from trickbook.dashboard.widgets.prose import heading, prose
from trickbook.engine.errors import UsageError
from trickbook.engine.language import tr
from trickbook.pipelines.importing import Report
from trickbook.pipelines.importing.labels import seating
from trickbook.pipelines.readers.cells import LONGEST_NAME, tidy
from trickbook.pipelines.readers.dates import read_date
from trickbook.pipelines.readers.teams import split_team


def ask_about_teams(draft: Draft, report: Report) -> list[Callable[[], None]]:
    """Two boxes for each team whose names may have been parted in the wrong place."""
    mended = {team: split_team(text) or (text,) for team, text in draft.options.teams.items()}
    return [
        _ask_about_team(draft, team, names)
        for team, names in sorted((report.doubtful_teams | mended).items())
    ]


def _ask_about_team(draft: Draft, team: str, names: tuple[str, ...]) -> Callable[[], None]:
    keys, shown = [f"{draft.key}-team-{hash(team)}-{place}" for place in (0, 1)], [*names, ""][:2]
    prose(tr("Who are the players of “{team}”?", team=team), "small")
    with st.container(horizontal=True):
        for key, title, name in zip(keys, (tr("First player"), tr("Second player")), shown, strict=True):
            st.text_input(title, name, LONGEST_NAME, key, width=150)

    def take() -> None:
        typed = [tidy(st.session_state[key]) for key in keys]
        if typed == shown:
            return
        if not all(typed) or "&" in "".join(typed):
            raise UsageError(tr("Give “{team}” two players, one in each box.", team=team))
        draft.change(teams={**draft.options.teams, team: " & ".join(typed)})

    return take


def ask_for_labels(draft: Draft, report: Report) -> list[Callable[[], None]]:
    options = draft.options
    # Rows are all bad if they name makers whom nobody has seated.
    all_bad = report.rejected and report.layouts and not (report.matches or report.results)
    if report.lacks_players or options.players or all_bad:
        heading(tr("Players and date"))
        prose(tr("These count for the deals that have none."), "small")
        typed = players_and_date(draft.key, options.players or (None,) * 4, options.played_on)
        return [lambda: _take_labels(draft, *typed())]
    if not (report.lacks_date or options.played_on):
        return []
    key = f"{draft.key}-date"
    st.date_input(tr("Date"), options.played_on, date.min, date.max, key, format="DD-MM-YYYY", width=150)
    return [lambda: _take_labels(draft, (), st.session_state[key])]


def _take_labels(draft: Draft, players: tuple[str, ...], day: date | None) -> None:
    draft.change(
        players=seating(players)[:4] if any(players) else (), played_on=day and read_date(day.isoformat())
    )
