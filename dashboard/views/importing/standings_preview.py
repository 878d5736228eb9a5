"""The standings as they will be after an import, with what changes."""

from contextlib import suppress
from datetime import date
from itertools import compress

import pandas as pd
import streamlit as st
from babel.dates import format_date

from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Answer, Request
from trickbook.dashboard.charts.standings_sheet import NAME_COLUMN, sheet_of, standings_in
from trickbook.dashboard.widgets.prose import heading, prose
from trickbook.dashboard.widgets.text_table import TableRow, figure_table
from trickbook.engine.errors import UsageError
from trickbook.engine.language import left_to_right, listed, number, spoken, tr, trc
from trickbook.pipelines.competitions import DEFAULT, competition_title
from trickbook.pipelines.importing import Report
from trickbook.pipelines.seasons import saved_seasons
from trickbook.pipelines.selection import MADE_UP, PEOPLE, Filters
from trickbook.pipelines.store.database import Store

_MOST_ROWS, _ROWS_IN_VIEW = 200, 10
_EVENINGS_FOR_A_HABIT = 2


def standings_filters(report: Report) -> Filters:
    cohort = report.results[0].cohort
    played_by = MADE_UP if cohort.made_up else PEOPLE
    return Filters(rules=cohort.rules.name, played_by=played_by, competition=cohort.competition or DEFAULT)


class StandingsPreview:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._before: Answer | None = None
        self._after: Answer | None = None
        self._competition: str | None = None

    def look(self, report: Report) -> None:
        """To be called before the import and after it."""
        cohort = report.results[0].cohort
        day = max((each.played_on for each in report.results if each.played_on), default=None)
        seasons = [
            season
            for season in saved_seasons(self._store).values()
            if season.competition == cohort.competition and (cohort.made_up or season.source_id is None)
        ]
        options = {"season": next((season.name for season in seasons if season.has(day)), "")}
        found = None
        with suppress(UsageError):  # the competition is new, or too large for one table
            found = answer(self._store, Request("standings", standings_filters(report), options))
        # An answer may have sent the results to another competition than the one that was looked at before.
        self._before = self._after if cohort.competition == self._competition else None
        # Until real people are stored, the demo's stand in for them.
        counted = found.statistic if found and not found.table.empty else None
        self._after = found if counted and counted.basis.made_up == cohort.made_up else None
        self._competition = cohort.competition

    def show(self, report: Report) -> None:
        if report.error or self._after is None:
            return
        name = standings_in(self._after).season.name or report.results[0].cohort.competition
        heading(
            tr("The standings of {name} after this import", name=name)
            if name
            else tr("The standings after this import")
        )
        _show_changes(self._before, self._after)

    def other_weekday(self, report: Report) -> str:
        """A warning if the file is of another weekday than the club's, since it may be a drive."""
        before = None if report.error else self._before
        days = [day for each in (standings_in(before).evenings if before else ()) if (day := _day(each))]
        usual = {day.weekday() for day in days}
        odd = [
            each.played_on
            for each in report.results
            if each.played_on and each.played_on.weekday() not in usual
        ]
        if len(days) < _EVENINGS_FOR_A_HABIT or len(usual) > 1 or not odd:
            return ""
        return tr(
            "Every evening of “{competition}” so far was on a {usual}, and this is a {day}. "
            "If it is another competition, choose that above.",
            competition=competition_title(report.results[0].cohort.competition),
            usual=format_date(days[0], "EEEE", spoken().code),
            day=format_date(odd[0], "EEEE", spoken().code),
        )


def _show_changes(before: Answer | None, after: Answer) -> None:
    sheet = sheet_of(after, with_evenings=False, most_rows=_MOST_ROWS)
    shown = [text != "±" for text in sheet.headings]
    headings = [*compress(sheet.headings, shown)]
    rows = [TableRow([cell.text for cell in compress(row, shown)], "plain") for row in sheet.rows]
    gone = []
    if before:
        old, figure = before.table.set_index("player"), "won" if standings_in(after).by_wins else "total"
        changes = [_change(old, row, figure) for _, row in after.table.head(_MOST_ROWS).iterrows()]
        headings.append(trc("heading", "Change"))
        rows = [
            TableRow([*row.cells, change], "plain" if change else "faint")
            for row, change in zip(rows, changes, strict=True)
        ]
        gone = old.index.difference(after.table["player"].tolist()).tolist()
    with st.container(height=360 if len(rows) > _ROWS_IN_VIEW else "content", border=False):
        figure_table(headings, rows, {NAME_COLUMN})
    if gone:
        prose(tr("No longer in the standings: {names}.", names=listed(gone)), "small")


def _day(evening: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(evening)
    return None


def _change(before: pd.DataFrame, now: pd.Series, figure: str) -> str:
    if now["player"] not in before.index:
        return tr("new")
    was = before.loc[now["player"]]
    gain, places = (
        0 if pd.isna(each) else each for each in (now[figure] - was[figure], was["rank"] - now["rank"])
    )
    parts = [
        number(gain, signed=True) if gain else "",
        f"{'▲' if places > 0 else '▼'}{number(abs(places))}" if places else "",
    ]
    return " ".join(left_to_right(part) for part in parts if part)
