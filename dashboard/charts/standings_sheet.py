"""The standings laid out for readers: on a page, in a figure, on one A4 and in a spreadsheet."""

import io
from datetime import date
from functools import cache
from html import escape
from math import isfinite
from typing import Any, NamedTuple

import pandas as pd
import xlsxwriter
from babel.dates import format_skeleton

from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.export import chrome, web
from trickbook.dashboard.charts.look import STYLES
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import left_to_right, listed, number, spoken, tr, trn
from trickbook.pipelines.club.standings import PAIRS, SeasonStatistic, Standings
from trickbook.pipelines.export.writers import write_text

NAME_COLUMN = 1
_FORMATS = (".xlsx", ".pdf", ".html")
# In points: the part of an A4 that the table may fill, and the sizes of its letters.
_PAGES = {"portrait": (520, 640), "landscape": (765, 410)}
_LARGEST_FONT, _SMALLEST_WITH_EVENINGS = 16, 6.5
_LINE_HEIGHT, _LETTER_WIDTH, _LONGEST_NAME = 1.5, 0.6, 34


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


def standings_file(answer: Answer, kind: str) -> bytes:
    if kind == "xlsx":
        return _workbook(answer)
    if kind not in ("html", "pdf"):
        raise UsageError(tr("The name of the file must end in one of: {choices}.", choices=listed(_FORMATS)))
    return chrome.print_to_pdf(_notice_board(answer)) if kind == "pdf" else _notice_board(answer).encode()


def _notice_board(answer: Answer) -> str:
    """An HTML document that prints on one A4. A long table goes in columns, and then without its evenings."""
    sheet = sheet_of(answer, with_evenings=True)
    size, way = max((_fit(sheet, 1, way), way) for way in _PAGES)
    blocks = 1
    if size < _SMALLEST_WITH_EVENINGS:
        sheet, way = sheet_of(answer, with_evenings=False), "portrait"
        size, fewer = max((_fit(sheet, count, way), -count) for count in range(1, 7))
        blocks = -fewer
    step = -(-len(sheet.rows) // blocks)
    tables = [
        _html(sheet.headings, sheet.rows[start : start + step]) for start in range(0, len(sheet.rows), step)
    ]
    line = min(_PAGES[way][1] / (step + 1), 2 * size)
    css = f"""@page {{ size: A4 {way}; margin: 12mm }}
        main {{ max-width: {_PAGES[way][0] + 7}pt; padding: 0; margin: auto; font-family: var(--font) }}
        h1 {{ font-size: 18pt; line-height: 1.2; margin: 0 0 4pt }}
        p {{ font-size: 10pt; line-height: 1.3; margin: 4pt 0 }}
        p:last-child {{ font-size: 7pt; color: var(--muted) }}
        div {{ display: flex; gap: 1.5em; align-items: start; font-size: {size:.2f}pt; margin: 8pt 0 }}
        table {{ flex: 1; border-collapse: collapse; font-size: 1em; margin: 0; white-space: nowrap }}
        th, td {{ padding: 0 0.3em; border: 0; line-height: {line:.2f}pt; text-align: end }}
        th {{ border-bottom: 1px solid var(--ink) }}
        tr > :nth-child({NAME_COLUMN + 1}) {{ text-align: start }}
        tbody tr:nth-child(even) {{ background: #eee; print-color-adjust: exact }}
        .dropped {{ color: #777 }}"""
    body = [
        f"<h1>{escape(caption(answer))}</h1><p>{escape(answer.sentence)}</p>",
        f"<div>{''.join(tables)}</div>",
        f"<p>{escape(legend(sheet))}</p><p>{escape(answer.footer)}</p>",
    ]
    return web.document(caption(answer), body, STYLES["print"], css=css)


def widths(sheet: PrintedTable) -> list[int]:
    """Of each column, in letters."""
    columns = zip(sheet.headings, *([cell.text for cell in row] for row in sheet.rows), strict=True)
    return [min(max(map(len, texts)), _LONGEST_NAME) + 1 for texts in columns]


def _fit(sheet: PrintedTable, blocks: int, way: str) -> float:
    width, height = _PAGES[way]
    lines, letters = -(-len(sheet.rows) // blocks) + 1, blocks * (sum(widths(sheet)) + 3)
    return min(_LARGEST_FONT, height / lines / _LINE_HEIGHT, width / letters / _LETTER_WIDTH)


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"


def _html(headings: list[str], rows: list[list[Cell]]) -> str:
    def line(cells: list[Cell], tag: str) -> str:
        kinds = ("", ' class="dropped"')
        return "".join(
            f"<{tag}{kinds[each.dropped]}><bdi>{escape(shortened(each.text))}</bdi></{tag}>" for each in cells
        )

    body = "".join(f"<tr>{line(row, 'td')}</tr>" for row in rows)
    return (
        f"<table><thead><tr>{line(list(map(Cell, headings)), 'th')}</tr></thead><tbody>{body}</tbody></table>"
    )


def _workbook(answer: Answer) -> bytes:
    """An xlsx file with figures as numbers, set up to print on A4."""
    sheet, file = sheet_of(answer, with_evenings=True), io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        page = book.add_worksheet()
        heading = {"bold": True, "bottom": 1, "bg_color": "#e4f3ed"}

        @cache
        def style_of(dropped: bool, credited: bool, digits: int) -> Any:
            figure = f"#,##{0:.{digits}f}" + '"*"' * credited
            faint = {"num_format": f"({figure})", "font_color": "#777777"}
            return book.add_format(faint if dropped else {"num_format": figure})

        right = book.add_format({"align": "right"})
        write_text(page, 0, 0, caption(answer), book.add_format({"bold": True, "font_size": 14}))
        page.write_string(1, 0, f"{regulations(standings_in(answer))} {legend(sheet)}")
        for column, (text, width) in enumerate(zip(sheet.headings, widths(sheet), strict=True)):
            page.set_column(column, column, width + 2)
            style = book.add_format(heading | ({} if column == NAME_COLUMN else {"align": "right"}))
            write_text(page, 3, column, text, style)
        for row, cells in enumerate(sheet.rows, 4):
            for column, cell in enumerate(cells):
                if cell.value is not None:
                    page.write_number(
                        row, column, cell.value, style_of(cell.dropped, cell.credited, cell.digits)
                    )
                elif cell.text:
                    write_text(page, row, column, cell.text, None if column == NAME_COLUMN else right)
        page.write_string(len(sheet.rows) + 5, 0, answer.footer, book.add_format({"font_size": 8}))
        if spoken().right_to_left:
            page.right_to_left()
        page.freeze_panes(4, NAME_COLUMN + 1)
        page.set_paper(9)
        page.fit_to_pages(1, 1)
    return file.getvalue()
