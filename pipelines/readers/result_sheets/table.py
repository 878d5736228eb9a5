"""From a table of results to the fields of the log format."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from trickbook.engine.errors import TrickbookError, UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import as_number, error_in, plain
from trickbook.pipelines.readers.grid import CellGrid, Cells
from trickbook.pipelines.readers.log import Findings, Row
from trickbook.pipelines.readers.proof.asking import Asker
from trickbook.pipelines.readers.proof.match_columns import prove_match_columns
from trickbook.pipelines.readers.proof.names import prove_names
from trickbook.pipelines.readers.proof.player_columns import prove_player_columns
from trickbook.pipelines.readers.proof.rows import FigureRow, result_rows
from trickbook.pipelines.readers.result_sheets.blocks import ResultBlock, ResultLine, Written, find_blocks
from trickbook.pipelines.readers.result_sheets.columns import are_in_playing_order
from trickbook.pipelines.readers.result_sheets.figures import figure_in, is_a_footer, is_unreadable
from trickbook.pipelines.readers.result_sheets.groups import Remark, Results
from trickbook.pipelines.readers.result_sheets.matches import MatchRows
from trickbook.pipelines.readers.result_sheets.player_totals import PlayerRows
from trickbook.pipelines.readers.result_sheets.shapes import NAMES, ResultTable
from trickbook.pipelines.readers.sheets.headers import ROLES
from trickbook.pipelines.readers.tables.calendar import date_in, is_a_day
from trickbook.pipelines.readers.tables.profile import TWO_TOTALS


def read_table(
    grid: CellGrid, rows: Sequence[Written], first: ResultTable, found: Results, asker: Asker
) -> None:
    for block in find_blocks(grid.name, rows, first, found.remarks):
        table, asking = block.table, asker.for_layout(block.table.kind_of_sheet)
        if table.is_side_by_side:
            raise UnreadableError(tr("Two tables stand side by side. Put the second under the first."))
        is_result = result_rows(list(_figure_rows(block)), asking)
        block.lines = [line for line, keep in zip(block.lines, is_result, strict=True) if keep]
        prove_names(block, asking)
        read: Callable[[ResultLine], None]
        if table.is_of_matches:
            prove_match_columns(block, asking)
            read = MatchRows(grid.name, table, found, asker.findings).read
        else:
            read = PlayerRows(
                grid.name, block, prove_player_columns(block, asking), found, asker.findings
            ).read
        check = partial(
            _check_cells, grid.spaced, table, [*table.where(*NAMES, "date"), *_figure_columns(table)]
        )
        for line in block.lines:
            try:
                check(line)
                read(line)
            except TrickbookError as error:
                found.rejected.append(Row(line.place, table.headers, line.written, {}, str(error)))
        found.remarks += _remarks(grid.name, block)
        _describe(grid.name, block, asker.findings)


def _remarks(sheet: str, block: ResultBlock) -> Iterator[Remark]:
    """From the columns of text that no total has proved harmless."""
    table = block.table
    for index in table.where(""):
        column = table.columns[index]
        if column.has_names and not table.reasons[index]:
            lines = [line for line in block.lines if any(map(str.isdecimal, line.cells[index]))]
            if len(lines) <= max(2, len(block.lines) / 2):
                yield from (Remark(sheet, line.place, line.cells[index], is_in_a_row=True) for line in lines)


def _figure_columns(table: ResultTable) -> list[int]:
    return table.own_totals or table.where("points_a", "points_b", "both_totals")


def _figure_rows(block: ResultBlock) -> Iterator[FigureRow]:
    table = block.table
    columns, names, places = _figure_columns(table), table.where(*NAMES), table.where("place")
    labels = [each.index for each in table.columns if each.index not in (*columns, *places)]
    for line in block.lines:
        cells = line.cells
        texts = _figure_texts(table, [cells[column] for column in columns])
        named = [cells[column] for column in names if cells[column]]
        first = next((cells[column] for column in labels if cells[column]), "")
        is_footer = is_a_footer(first) and not (named and first.lower() == "final")  # a round, here
        has_name = bool(named) or not names
        yield FigureRow(
            line.place,
            first if is_footer or not named else " ".join(named[: 1 if table.is_of_matches else None]),
            list(map(figure_in, texts)),
            has_name,
            _is_surely_a_result(table, cells, len(named), first),
            line.starts_block,
            is_unreadable=has_name and not is_footer and any(map(is_unreadable, texts)),
        )


def _figure_texts(table: ResultTable, texts: list[str]) -> list[str]:
    """With two for every match, also where one cell holds both totals."""
    if table.where("both_totals") and (both := TWO_TOTALS.fullmatch(plain(texts[-1]))):
        return list(both.groups())
    return texts + [""] * (1 + table.is_of_matches - len(texts))


def _is_surely_a_result(table: ResultTable, cells: Cells, names: int, label: str) -> bool:
    if table.is_of_matches and names > 1:
        return True
    is_placed = any(figure_in(cells[column].rstrip(".e")) for column in table.where("place"))
    return is_placed or bool(table.where("player_total") and is_a_day(label))


def _check_cells(is_spaced: bool, table: ResultTable, needed: list[int], line: ResultLine) -> None:
    if is_spaced and sum(map(bool, line.cells)) != sum(map(bool, table.headers)):
        raise UnreadableError(
            tr(
                "the cells are parted by spaces, so it is unclear which is empty. Write a dash in an empty cell."
            )
        )
    if any(as_number(cell) is not None for cell in line.cells[table.width :][:1]):
        raise UnreadableError(tr("the row has more cells than the header. Look for a stray separator."))
    if problem := error_in(line.cells[column] for column in needed):
        raise UnreadableError(problem)


def _describe(sheet: str, block: ResultBlock, findings: Findings) -> None:
    table, layout = block.table, block.table.layout
    if all(known.signature != layout.signature for known in findings.layouts):
        findings.layouts.append(layout)
    for column, role, why in zip(table.columns, layout.roles, table.reasons, strict=True):
        if column.header and role:
            findings.explain(f"{column.header[:40]} ({tr(ROLES[role])})", why)
        elif column.header and column.cells:
            findings.note(tr("“{name}” was not understood, and is left out.", name=column.header[:40]))
    if (
        table.where("pits")
        and not table.pits_by_evening
        and (table.where("evening_total") or table.is_of_matches)
    ):
        findings.note(tr("The pits are left out, since the sheet does not say whose they were, or when."))
    seated = table.where(*(f"player_{seat}" for seat in range(4)))
    if len(seated) == 4 and not layout.mapped and are_in_playing_order(table.columns, seated):
        findings.note(tr("The players are read in playing order: the first and the third are partners."))
    if not sheet and date_in(block.heading.day.text) and not table.where("date", "evening_total"):
        findings.note(tr("The date, {day}, is taken from above the table.", day=block.heading.day.text))
