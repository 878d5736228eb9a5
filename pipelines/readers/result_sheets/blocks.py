"""Parting a sheet of results into its tables, and giving each row the date and the round that stand above it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from trickbook.pipelines.readers.cells import Cells, is_as_above, plain
from trickbook.pipelines.readers.log import Place, Written
from trickbook.pipelines.readers.result_sheets.figures import figure_in, is_a_footer
from trickbook.pipelines.readers.result_sheets.groups import Heading, Remark, is_a_heading
from trickbook.pipelines.readers.result_sheets.sizes import LARGEST_TOTAL, SMALLEST_SHARE
from trickbook.pipelines.readers.result_sheets.table import NAMES, ResultTable
from trickbook.pipelines.readers.tables.calendar import Day, is_a_day, season_in
from trickbook.pipelines.readers.tables.column_mapping import signature
from trickbook.pipelines.readers.tables.columns import cells_under
from trickbook.pipelines.readers.tables.header import Header, could_be_a_header, understood
from trickbook.pipelines.readers.vocabulary import ABSENT, key

_ROWS_SAMPLED = 60


class ResultLine(NamedTuple):
    place: Place
    written: Cells
    cells: Cells  # one for each column
    heading: Heading
    starts_block: bool  # under a gap, a title or another date


class ResultBlock(NamedTuple):
    table: ResultTable
    heading: Heading
    lines: list[ResultLine]


def find_blocks(rows: Sequence[Written], table: ResultTable, remarks: list[Remark]) -> list[ResultBlock]:
    """`rows` are tidy, corrected and not empty. Those that are neither a result nor a title go to `remarks`."""
    header, sheet = table.header, rows[0][0].sheet
    heading = Heading(sheet, evenings=tuple(header.evenings)).under(sheet)
    for _, cells in rows[: header.body_starts - 1 - bool(header.evenings)]:
        heading = heading.under(row_text(cells), joined=True)
    parter = _Parter(table, heading, remarks)
    for index in range(header.body_starts, len(rows)):
        parter.take(rows, index)
    return [block for block in parter.blocks if block.lines]


class _Parter:
    def __init__(self, table: ResultTable, heading: Heading, remarks: list[Remark]) -> None:
        self.blocks: list[ResultBlock] = []
        self._last: ResultLine | None = None
        self._heading, self._is_under_title, self._remarks = heading, False, remarks
        self._start_block(table)

    def _start_block(self, table: ResultTable) -> None:
        self.blocks.append(ResultBlock(table, self._heading, []))
        self._table, self._names, self._figures = table, table.where(*NAMES), table.result_columns
        self._labels = table.where("date") or table.where("evening")
        self._labels += table.where("round")

    def take(self, rows: Sequence[Written], index: int) -> None:
        place, written = rows[index]
        cells = [*written, *[""] * (len(self._table) - len(written))]
        figures = [figure for each in self._figures if (figure := figure_in(cells[each.index])) is not None]
        is_a_result = any(SMALLEST_SHARE <= figure < LARGEST_TOTAL for figure in figures)
        if not is_a_result and (
            self._is_header(rows, index) or (not figures and self._is_title(place, cells))
        ):
            return
        before = self._last
        if not is_a_footer(next(filter(None, cells))):
            self._carry(cells)
        is_apart = not before or before.place.row + 1 < place.row or before.heading != self._heading
        self._last, self._is_under_title = ResultLine(place, written, cells, self._heading, is_apart), False
        self.blocks[-1].lines.append(self._last)

    def _is_header(self, rows: Sequence[Written], index: int) -> bool:
        cells, old = rows[index][1], self._table
        if not could_be_a_header(cells) or sum(map(bool, cells)) < 2:
            return False
        if signature(cells) != signature(old.header.cells):
            is_known = understood(cells) > 1 and not any(
                key(cell) in ABSENT for cell in cells if len(cell) > 1
            )
            if not (is_known or (self._is_under_title and not old.has_winners)):
                return False
            top = [cells for _, cells in rows[index : index + _ROWS_SAMPLED]]
            table = ResultTable(top, Header(cells, 1), old.reading)
            has_matches = table.is_of_matches and (table.pairs or old.has_winners != table.has_winners)
            if not (table.own_totals or has_matches):
                return False
            self._heading = self._heading._replace(evenings=())
            self._start_block(table)
        self._heading = self._heading._replace(section=self._heading.section + 1)
        return True

    def _is_title(self, place: Place, cells: Cells) -> bool:
        """Or any other row that has no figures, and is not that of a player who was absent."""
        names = sum(map(bool, cells_under(self._names, cells)))
        text, filled = row_text(cells), sum(map(bool, cells))
        if (self._table.has_winners and names > 1) or (
            names and is_a_day(self._table.by_role(cells)["date"])
        ):
            return False
        if filled > 2 or not (is_a_heading(text) or season_in(text)):
            if filled > 1 and (names or any(cells_under(self._figures, cells))):
                return False
            if any(map(str.isalnum, text)) and not is_a_footer(next(filter(None, cells))):
                self._remarks.append(Remark(place, text))
            if filled > 1:
                self._carry(cells)
                return True
        self._heading, self._is_under_title = self._heading.under(text, joined=self._is_under_title), True
        return True

    def _carry(self, cells: Cells) -> None:
        """A date or a round that is written once counts for the rows under it."""
        for column in self._labels:
            text, heading = cells[column.index], self._heading
            if is_as_above(text) or text == heading.day.text:
                continue
            if column.role == "round":
                digits = re.findall(r"\d+", plain(text))
                self._heading = heading._replace(round=int(digits[0][:6]) if digits else None)
            elif column.role == "evening":
                self._heading = heading._replace(day=Day(text, heading.day.title, may_be_a_name=True))
            elif is_a_day(text) or re.search(r"\d", text) or any(cells_under(self._names, cells)):
                self._heading = heading._replace(day=Day(text, heading.day.title))


def row_text(cells: Cells) -> str:
    return " ".join(filter(None, cells))[:200]
