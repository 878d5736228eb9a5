"""From a table of results to the fields of the log format."""

from collections.abc import Iterator, Sequence
from itertools import compress

from trickbook.engine.errors import TrickbookError, UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import STRAY_CELL, UNCLEAR_GAP, Cells, as_number, error_in, plain
from trickbook.pipelines.readers.log import Row, Written
from trickbook.pipelines.readers.proof.match_columns import prove_match_columns
from trickbook.pipelines.readers.proof.names import prove_names
from trickbook.pipelines.readers.proof.player_checks import check_averages, check_places, check_totals
from trickbook.pipelines.readers.proof.player_columns import settle_columns
from trickbook.pipelines.readers.proof.player_figures import PlayerFigures
from trickbook.pipelines.readers.proof.rows import FigureRow, result_rows
from trickbook.pipelines.readers.result_sheets.blocks import ResultBlock, find_blocks
from trickbook.pipelines.readers.result_sheets.columns import GUESS, OF_DEALS, ResultColumn
from trickbook.pipelines.readers.result_sheets.dates_below import DatesBelow
from trickbook.pipelines.readers.result_sheets.figures import figure_in, is_a_footer, is_unreadable
from trickbook.pipelines.readers.result_sheets.groups import Remark, Results
from trickbook.pipelines.readers.result_sheets.matches import read_match
from trickbook.pipelines.readers.result_sheets.player_totals import PlayerRows
from trickbook.pipelines.readers.result_sheets.roles import are_in_playing_order
from trickbook.pipelines.readers.result_sheets.table import NAMES, ResultTable
from trickbook.pipelines.readers.sheets.headers import PLAYERS
from trickbook.pipelines.readers.tables.calendar import date_in, is_a_day
from trickbook.pipelines.readers.tables.column_mapping import signature
from trickbook.pipelines.readers.tables.columns import TWO_TOTALS, cells_under, give_role


def read_table(rows: Sequence[Written], first: ResultTable, found: Results, *, is_spaced: bool) -> None:
    dates = DatesBelow(rows, first.header.body_starts, first.reading, first)
    for block in find_blocks(dates.rows, first, found.remarks):
        table = block.table
        block.lines[:] = (
            each._replace(heading=dates.heading_at(each.place, each.heading)) for each in block.lines
        )
        if table.is_side_by_side:
            raise UnreadableError(tr("Two tables stand side by side. Put the second under the first."))
        block.lines[:] = compress(block.lines, result_rows(list(_figure_rows(block)), table.reading))
        prove_names(block)
        prove_match_columns(block)
        players = None if table.is_of_matches else PlayerRows(block, _proven_figures(block), found)
        needed = table.where(*NAMES, "date") + table.result_columns
        for line in block.lines:
            row = Row(line.place, table.headers, line.written, {})
            try:
                _check_cells(line.cells, table, needed, is_spaced=is_spaced)
                if players:
                    for group, fields in players.read(line):
                        group.results.append(row._replace(fields=fields))
                elif match := read_match(table, line.cells):
                    detail, fields = match
                    found.group(line.heading, detail).results.append(row._replace(fields=fields))
            except TrickbookError as error:
                found.rejected.append(row._replace(problem=str(error)))
        found.remarks += _remarks(block)
        _describe(block)


def _proven_figures(block: ResultBlock) -> PlayerFigures:
    figures = PlayerFigures(block)
    settle_columns(figures)
    check_totals(figures)
    check_averages(figures)
    check_places(figures)
    return figures


def _remarks(block: ResultBlock) -> Iterator[Remark]:
    """From the columns of text that no total has proved harmless."""
    for index in (each.index for each in block.table.where("") if each.has_names and not each.why):
        lines = [line for line in block.lines if any(map(str.isdecimal, line.cells[index]))]
        if len(lines) <= max(2, len(block.lines) / 2):
            yield from (Remark(line.place, line.cells[index], is_in_a_row=True) for line in lines)


def _figure_rows(block: ResultBlock) -> Iterator[FigureRow]:
    table = block.table
    columns, names, places = table.result_columns, table.where(*NAMES), table.where("place")
    labels, is_by_day = [each for each in table if each not in columns + places], table.where("player_total")
    for line in block.lines:
        cells = line.cells
        texts = _figure_texts(table, cells_under(columns, cells))
        named = list(filter(None, cells_under(names, cells)))
        first = next(filter(None, cells_under(labels, cells)), "")
        is_footer = is_a_footer(first) and not (named and first.lower() == "final")  # a round, here
        label = first if is_footer or not named else " ".join(named[: 1 if table.is_of_matches else None])
        has_name = bool(named) or not names
        is_placed = any(figure_in(cell.rstrip(".e")) for cell in cells_under(places, cells))
        is_sure = is_placed or (table.is_of_matches and len(named) > 1) or bool(is_by_day and is_a_day(first))
        is_bad = has_name and not is_footer and any(map(is_unreadable, texts))
        yield FigureRow(
            line.place, label, [*map(figure_in, texts)], has_name, is_sure, line.starts_block, is_bad
        )


def _figure_texts(table: ResultTable, texts: list[str]) -> list[str]:
    """With two for every match, also where one cell holds both totals."""
    if table.where("both_totals") and (both := TWO_TOTALS.fullmatch(plain(texts[-1]))):
        return list(both.groups())
    return texts + [""] * (1 + table.is_of_matches - len(texts))


def _check_cells(cells: Cells, table: ResultTable, needed: list[ResultColumn], *, is_spaced: bool) -> None:
    if is_spaced and sum(map(bool, cells)) != sum(map(bool, table.headers)):
        raise UnreadableError(tr(UNCLEAR_GAP))
    if len(cells) > table.width and as_number(cells[table.width]) is not None:
        raise UnreadableError(tr(STRAY_CELL))
    if problem := error_in(cells_under(needed, cells)):
        raise UnreadableError(problem)


def _describe(block: ResultBlock) -> None:
    table, reading, day = block.table, block.table.reading, block.heading.day.text
    give_role(table.where(OF_DEALS, GUESS, "roem"), "")
    table.describe(signature(table.header.cells), reading)
    for column in table.where(""):
        if column.header and column.cells:
            reading.note(tr("“{name}” was not understood, and is left out.", name=column.header[:40]))
    if (
        table.where("pits")
        and not table.has_pits_by_evening
        and (table.where("evening_total") or table.is_of_matches)
    ):
        reading.note(tr("The pits are left out, since the sheet does not say whose they were, or when."))
    if not table.is_mapped and are_in_playing_order(table.where(*PLAYERS)):
        reading.note(tr("The players are read in playing order: the first and the third are partners."))
    if not block.heading.sheet and date_in(day) and not table.where("date", "evening_total"):
        reading.note(tr("The date, {day}, is taken from above the table.", day=day))
