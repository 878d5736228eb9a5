"""Parting a sheet of results into its tables, and giving each row the date and the round that stand above it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from trickbook.pipelines.readers.cells import is_as_above, plain
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import Place
from trickbook.pipelines.readers.result_sheets.figures import (
    figure_in,
    is_a_footer,
    says_standings,
)
from trickbook.pipelines.readers.result_sheets.groups import Heading, Remark
from trickbook.pipelines.readers.result_sheets.shapes import NAMES, ResultTable, table_under
from trickbook.pipelines.readers.result_sheets.sizes import LARGEST_TOTAL, SMALLEST_SHARE
from trickbook.pipelines.readers.tables.calendar import Day, date_in, is_a_day, numbered, season_in
from trickbook.pipelines.readers.tables.column_mapping import signature
from trickbook.pipelines.readers.tables.header import Header, could_be_a_header, understood
from trickbook.pipelines.readers.vocabulary import ABSENT, key

Written: TypeAlias = tuple[Place, Cells]

_ROWS_SAMPLED = 60


class ResultLine(NamedTuple):
    place: Place
    written: Cells
    cells: Cells  # one for each column
    heading: Heading
    starts_block: bool  # under a gap, a title or another date


@dataclass
class ResultBlock:
    table: ResultTable
    heading: Heading
    lines: list[ResultLine] = field(default_factory=list)


def find_blocks(
    name: str, rows: Sequence[Written], table: ResultTable, remarks: list[Remark]
) -> Iterator[ResultBlock]:
    """`rows` are tidy, corrected and not empty."""
    heading = Heading().under(name)
    for _, cells in rows[: table.header.body_starts - 1 - bool(table.header.evenings)]:
        heading = heading.under(_text(cells), joined=True)
    parter = _Parter(ResultBlock(table, heading))
    for index in range(table.header.body_starts, len(rows)):
        parter.take(rows, index)
    remarks += [Remark(name, place, text) for place, text in parter.remarks]
    return (block for block in parter.blocks if block.lines)


class _Parter:
    def __init__(self, first: ResultBlock) -> None:
        self.blocks, self._heading = [first], first.heading
        self.remarks: list[tuple[Place, str]] = []
        self._last: ResultLine | None = None
        self._is_under_title = False
        self._lay_out(first.table)

    def _lay_out(self, table: ResultTable) -> None:
        self._table, self._names = table, table.where(*NAMES)
        self._figures = table.own_totals or table.where("points_a", "points_b", "both_totals")
        self._labels = [
            (role, column) for role in ("evening", "date", "round") for column in table.where(role)
        ]

    def take(self, rows: Sequence[Written], index: int) -> None:
        place, written = rows[index]
        cells = [*written, *[""] * (len(self._table.columns) - len(written))]
        figures = [figure for column in self._figures if (figure := figure_in(cells[column])) is not None]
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
        cells, reading = rows[index][1], self._table.reading
        if not could_be_a_header(cells) or sum(map(bool, cells)) < 2:
            return False
        if signature(cells) != signature(self._table.header.cells):
            is_known = understood(cells) > 1 and not any(
                key(cell) in ABSENT for cell in cells if len(cell) > 1
            )
            if not (is_known or (self._is_under_title and not self._table.has_winners)):
                return False
            top = [cells for _, cells in rows[index : index + _ROWS_SAMPLED]]
            table = table_under(top, Header(cells, 1), reading)
            if not (
                table.own_totals
                or (table.is_of_matches and (table.pairs or self._table.has_winners != table.has_winners))
            ):
                return False
            self.blocks.append(ResultBlock(table, self._heading))
            self._lay_out(table)
        self._heading = self._heading._replace(section=self._heading.section + 1)
        return True

    def _is_title(self, place: Place, cells: Cells) -> bool:
        """Or any other row that has no figures, and is not that of a player who was absent."""
        names = sum(bool(cells[column]) for column in self._names)
        text, filled = _text(cells), sum(map(bool, cells))
        if (self._table.has_winners and names > 1) or (names and is_a_day(self._table.cell(cells, "date"))):
            return False
        if filled > 2 or not (
            date_in(text)
            or season_in(text)
            or says_standings(text)
            or numbered(text, "round")
            or numbered(text, "evening")
        ):
            is_absent = names and filled > 1
            if is_absent or (filled > 1 and any(cells[column] for column in self._figures)):
                return False
            if any(map(str.isalnum, text)) and not is_a_footer(next(filter(None, cells))):
                self.remarks.append((place, text))
            if filled > 1:
                self._carry(cells)
                return True
        self._heading, self._is_under_title = self._heading.under(text, joined=self._is_under_title), True
        return True

    def _carry(self, cells: Cells) -> None:
        """A date or a round that is written once counts for the rows under it."""
        heading = self._heading
        is_named = not self._names or any(cells[column] for column in self._names)
        for role, column in self._labels:
            text = cells[column]
            if is_as_above(text) or text == heading.day.text:
                continue
            if role == "round":
                digits = re.findall(r"\d+", plain(text))
                heading = heading._replace(round=int(digits[0][:6]) if digits else None)
            elif role == "date" and (
                is_a_day(text) or (is_named and self._names) or any(map(str.isdecimal, text))
            ):
                heading = heading._replace(day=Day(text, heading.day.title))
            elif role == "evening" and not self._table.where("date"):
                heading = heading._replace(day=Day(text, heading.day.title, may_be_a_name=True))
        self._heading = heading


def _text(cells: Cells) -> str:
    return " ".join(filter(None, cells))[:200]
