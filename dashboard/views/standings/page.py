from dataclasses import replace

import streamlit as st

from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.standings_files import standings_file
from trickbook.dashboard.charts.standings_sheet import (
    NAME_COLUMN,
    caption,
    evening_name,
    legend,
    sheet_of,
    standings_in,
)
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.chart_answers import answer_to
from trickbook.dashboard.runtime.heavy_work import turn
from trickbook.dashboard.views.standings.corrections import offer_corrections
from trickbook.dashboard.views.standings.evening import offer_typing
from trickbook.dashboard.views.standings.moves import offer_moving
from trickbook.dashboard.views.standings.regulations import (
    choose_competition,
    choose_season,
    competition_shown,
    offer_regulations,
)
from trickbook.dashboard.widgets.card import card
from trickbook.dashboard.widgets.controls import url_choice, url_switch
from trickbook.dashboard.widgets.export_dialog import missing_chrome
from trickbook.dashboard.widgets.files import hand_over
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.guides import add_to_guide
from trickbook.dashboard.widgets.prose import page_top, panel, prose
from trickbook.dashboard.widgets.spellings import spellings
from trickbook.dashboard.widgets.text_table import TableRow, figure_table
from trickbook.engine.language import isolated, tr
from trickbook.pipelines.club.standings import PAIRS, PLAYERS, Standings
from trickbook.pipelines.stats.groups import Group

_MOST_CELLS = 10_000  # of evenings on the page; the spreadsheet has them all


def show() -> None:
    page_top(tr("Standings"), tr("Who is ahead, over a season or on one evening."))
    group = filter_bar(people_only=True, one_competition=competition_shown)
    standings, evening = _season(group) if group else (None, "")
    offer_typing(group, standings)
    if standings:
        offer_moving(standings, evening)
    else:
        offer_corrections(None, "")  # for undoing the removal of the last score
    spellings()


def _season(group: Group) -> tuple[Standings | None, str]:
    """Show the table and its charts. Returns the season's standings, if it has any, and the evening that is chosen."""
    everyone = replace(group.filters, player=None)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choose_competition(group)
        options = choose_season(group)
        by = url_switch(tr("Rank"), "by", {PLAYERS: tr("Players"), PAIRS: tr("Pairs")})
        whole = answer_to("standings", everyone, options := options | {"by": by})
        standings = standings_in(whole)
        evenings = {each: evening_name(each) for each in reversed(standings.evenings) if each}
        evening = url_choice(tr("Evening"), "evening", {"": tr("All")} | evenings, "", 160)
        offer_regulations(group, standings.season)
    shown = answer_to("standings", everyone, options | {"evening": evening}) if evening else whole
    if shown.table.empty:
        card(shown)
        return None, ""
    _table(shown, group.filters.player)
    offer_corrections(standings, evening)
    _charts(group, whole, options)
    return standings, evening


def _charts(group: Group, whole: Answer, options: dict[str, str]) -> None:
    """A chart that has no answer yet gets one line."""
    race, luck, chances = (
        answer_to(f"standings-{name}", group.filters, options) for name in ("race", "luck", "chances")
    )
    with st.grid(2, min_column_width=430):
        for found in (race, chances):
            if not found.table.empty:
                card(found)
        if not luck.table.empty:
            _luck(group, whole, options)
    if waiting := [f"{each.title} {each.sentence}" for each in (race, luck, chances) if each.table.empty]:
        prose("\n".join(waiting), "small")


def _table(found: Answer, player: str | None) -> None:
    standings = standings_in(found)
    sheet = sheet_of(found, with_evenings=standings.played.size <= _MOST_CELLS)
    with panel("standings", isolated(caption(found))):
        prose(found.sentence)
        rows = [
            TableRow([cell.text for cell in row], "sum" if row[NAME_COLUMN].text == player else "plain")
            for row in sheet.rows
        ]
        figure_table(sheet.headings, rows, {NAME_COLUMN})
        arrows = tr(found.chart.reading) if found.table["movement"].notna().any() else ""
        prose(f"{arrows} {legend(sheet)}\n{found.footer}".strip(), "small")
        # Visitors do not get to start the server's browser for a table that their own can print.
        printable = "html" if session.limits().public or missing_chrome() else "pdf"
        with st.container(horizontal=True):
            wanted = {
                printable: st.button(tr("One A4 to print"), "standings-a4", icon=":material/print:"),
                "xlsx": st.button(tr("Spreadsheet"), "standings-xlsx", icon=":material/download:"),
            }
            if st.button(tr("Add to guide"), "standings-guide", icon=":material/menu_book:"):
                add_to_guide(found)
        for kind in filter(wanted.get, wanted):
            with turn(tr("Making the file")):
                content = standings_file(found, kind)
            hand_over(content, f"standings.{kind}")


def _luck(group: Group, whole: Answer, options: dict[str, str]) -> None:
    names = whole.table["player"].tolist()
    with st.container(gap="xsmall"):
        if len(names) > 2:
            with st.container(horizontal=True):
                first = group.filters.player if group.filters.player in names else names[0]
                player = url_choice(tr("Compare"), "first", {name: name for name in names}, str(first), 160)
                others = {name: name for name in names if name != player}
                rival = url_choice(tr("With"), "rival", others, next(iter(others)), 160)
            options = options | {"player": player, "rival": rival}
        card(answer_to("standings-luck", group.filters, options))
