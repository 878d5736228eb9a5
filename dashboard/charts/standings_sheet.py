"""The standings as rows of cells, for a page, a figure or a file."""

from datetime import date
from math import isfinite
from typing import NamedTuple

import pandas as pd
from babel.dates import format_skeleton

from trickbook.dashboard.charts.chart import Answer
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import left_to_right, number, spoken, tr, trn
from trickbook.pipelines.club.standings import PAIRS, SeasonStatistic, Standings

NAME_COLUMN = 1
_LONGEST_NAME = 34


class Cell(NamedTuple):
    text: str
    value: float | None = None  # for a spreadsheet
    dropped: bool = False
    credited: bool = False
    digits: int = 0  # after the point


class PrintedTable(NamedTuple):
    headings: list[str]
    rows: list[list[Cell]]


def standings_in(answer: Answer) -> Standings:
    assert isinstance(answer.statistic, SeasonStatistic)
    return answer.statistic.standings


def evening_name(evening: str, *, short: bool = False) -> str:
    try:
        day = date.fromisoformat(evening)
    except ValueError:
        return evening or tr("No date")
    return str(format_skeleton("MMMd" if short else "yMMMd", day, locale=spoken().code))


def caption(answer: Answer) -> str:
    season, evening = standings_in(answer).season, answer.request.options.get("evening")
    parts = tr("Standings"), season.competition, season.name, evening and evening_name(evening)
    return " · ".join(filter(None, dict.fromkeys(parts)))


def regulations(standings: Standings) -> str:
    season = standings.season
    by_total = tr("Ranked by matches won.") if standings.by_wins else tr("Ranked by total.")
    by_average = tr("Ranked by wins an evening.") if standings.by_wins else tr("Ranked by average.")
    parts = [
        by_average if standings.by_average else by_total,
        season.minimum
        and trn(
            "A place needs at least {count} evening.",
            "A place needs at least {count} evenings.",
            season.minimum,
        ),
        season.best
        and trn("The highest evening counts.", "The {count} highest evenings count.", season.best),
        season.absence and tr("An absence counts as {total}.", total=number(season.absence)),
        season.sitting_out and tr("Sitting out a round counts as {total}.", total=number(season.sitting_out)),
    ]
    return " ".join(part for part in parts if isinstance(part, str))


def legend(sheet: PrintedTable) -> str:
    cells = [cell for row in sheet.rows for cell in row]
    parts = [
        any(cell.dropped for cell in cells) and tr("An evening in brackets is dropped."),
        any(cell.credited for cell in cells) and tr("* Includes a credit, which counts in no average."),
    ]
    return " ".join(part for part in parts if isinstance(part, str))


def sheet_of(answer: Answer, *, with_evenings: bool, most_rows: int | None = None) -> PrintedTable:
    """Columns that nobody has a figure in are left out."""
    standings, table = standings_in(answer), answer.table.head(most_rows or len(answer.table))
    several = len(standings.evenings) > 1
    titles = {
        "total": tr("Total"),
        "won": tr("Won"),
        "lost": tr("Lost"),
        "evenings": several and tr("Evenings"),
        "average": (standings.by_average or (several and not standings.by_wins)) and tr("Average"),
        "pits": game_of(answer.game).has_card_points and tr("Pits"),
    }
    order = sorted(
        titles, key=lambda name: (name != standings.ranked_by, standings.by_wins and name == "total")
    )
    shown = {name: str(titles[name]) for name in order if titles[name] and table[name].notna().any()}
    columns = [_figures(table["rank"]), [Cell(name) for name in table["player"]]]
    headings = ["#", tr("Pair") if standings.by == PAIRS else tr("Player")]
    if table["movement"].notna().any():
        columns.append([_movement(places) for places in table["movement"].to_numpy(float, na_value=0)])
        headings.append("±")
    columns += [_figures(table[name], digits_of(standings) * (name == "average")) for name in shown]
    headings += shown.values()
    for heading, column in _parts(standings, table["player"]) if with_evenings else ():
        headings.append(heading)
        columns.append(column)
    return PrintedTable(headings, [list(row) for row in zip(*columns, strict=True)])


def _parts(standings: Standings, players: pd.Series) -> list[tuple[str, list[Cell]]]:
    """The columns that add up to the total, with their headings. One alone is the total itself."""
    rows = pd.Index(standings.players).get_indexer(pd.Index(players))
    credited = (standings.credit != 0) & (not standings.by_wins)
    cells = (each[rows].T.tolist() for each in (standings.values, standings.dropped, credited))
    parts = [
        (evening_name(evening, short=True), list(map(_evening, *column)))
        for evening, *column in zip(standings.evenings, *cells, strict=True)
    ]
    carried = pd.Series(standings.carried_after(len(standings.evenings))[rows])
    if carried.notna().any():
        parts.insert(0, (tr("Carried over"), _figures(carried)))
    if standings.adjustments is not None:
        parts.append((tr("Penalty or bonus"), _figures(pd.Series(standings.adjustments[rows]))))
    return parts if len(parts) > 1 else []


def digits_of(standings: Standings) -> int:
    """Of an average that decides the places, so that close ones can be told apart."""
    return (1 + standings.by_wins) * standings.by_average


def _figures(column: pd.Series, digits: int = 0) -> list[Cell]:
    values = column.to_numpy(float, na_value=float("nan")).tolist()
    return [
        Cell(number(value, digits), value, digits=digits) if isfinite(value) else Cell("") for value in values
    ]


def _movement(places: float) -> Cell:
    return Cell(left_to_right(f"{'▲' if places > 0 else '▼'}{number(abs(places))}") if places else "")


def _evening(value: float, dropped: bool, credited: bool) -> Cell:
    if not isfinite(value):
        return Cell("–")
    text = number(value) + "*" * credited
    return Cell(f"({text})" if dropped else text, value, dropped, credited)


def widths(sheet: PrintedTable) -> list[int]:
    """Of each column, in letters."""
    columns = zip(sheet.headings, *([cell.text for cell in row] for row in sheet.rows), strict=True)
    return [min(max(map(len, texts)), _LONGEST_NAME) + 1 for texts in columns]


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"
