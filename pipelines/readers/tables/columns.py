"""A table's columns: what their cells look like, whatever the header says, and the role that each is given."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeVar

from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.readers.cells import Cells, as_number, is_dash, is_figure, mostly, plain, tidy
from trickbook.pipelines.readers.reading import Layout, Reading
from trickbook.pipelines.readers.result_sheets.sizes import are_large
from trickbook.pipelines.readers.sheets.headers import ROLES
from trickbook.pipelines.readers.sheets.marks import is_mark
from trickbook.pipelines.readers.tables.calendar import is_a_day
from trickbook.pipelines.readers.vocabulary import ABSENT, CROSSES, RESULT_WORDS, TICKS, YES_OR_NO, key

FOLLOWS = later("It follows from the results, and is only checked.")
TOLD = later("You said what it holds.")
TWO_TOTALS = re.compile(r"(-?[\d.]+) ?[-:/] ?(-?[\d.]+)")
_MARKED_FIGURE = re.compile(r"(\D*)\d ?\d{2,4}(\D*)")
_TALLY = re.compile(r"[i|v x]{1,8}")


@dataclass(eq=False)
class Column:
    index: int
    header: str
    cells: list[str]  # the filled ones
    rows: int  # that those were taken from
    told: str | None = None  # the role that the user gave it
    role: str = ""  # "" while it is not understood
    why: str = ""  # the reason for that role
    is_guess: bool = False  # the role holds only until the sheet's totals or the user say better

    @classmethod
    def all_under(cls, headers: Cells, body: Sequence[Cells], told: Mapping[int, str]) -> list[Self]:
        filled = (index for cells in (headers, *body) for index, cell in enumerate(cells) if cell.strip())
        width = max(filled, default=0) + 1
        return [
            cls(index, tidy(header), _filled(body, index), len(body), told.get(index))
            for index, header in enumerate([*headers, *[""] * width][:width])
        ]

    def settle(self, role: str, why: str) -> None:
        self.role, self.why, self.is_guess = role, why, False

    @property
    def example(self) -> str:
        return listed(cell[:24] for cell in list(dict.fromkeys(self.cells))[:3])

    @cached_property
    def written(self) -> list[str]:
        """The cells that hold more than a dash."""
        return [cell for cell in self.cells if not is_dash(cell)]

    @cached_property
    def figures(self) -> list[int]:
        return [number for cell in self.cells if (number := as_number(cell)) is not None]

    @cached_property
    def has_figures(self) -> bool:
        """Absences and marks such as nat aside, most cells are a number, perhaps marked as `afw 5000` is."""
        others = (
            cell for cell in self.written if is_figure(cell) or not (key(cell) in ABSENT or is_mark(cell))
        )
        return (
            mostly(others, lambda cell: is_figure(cell) or _is_marked_figure(cell))
            and not self.has_two_totals
        )

    @property
    def has_two_totals(self) -> bool:
        return mostly(self.cells, lambda cell: bool(TWO_TOTALS.fullmatch(plain(cell))))

    @property
    def is_large(self) -> bool:
        return are_large(self.figures)

    @cached_property
    def has_names(self) -> bool:
        named = sum(any(map(str.isalpha, cell)) and key(cell) not in ABSENT for cell in self.cells)
        return 2 * named > len(self.cells) and not self.has_figures

    @property
    def has_dates(self) -> bool:
        """The others may be words such as `Totaal`."""
        days = sum(map(is_a_day, self.cells[:20]))
        return 2 * days > len(self.cells[:20]) or (days > 1 and days + 2 >= len(self.cells))

    @property
    def has_ticks(self) -> bool:
        return mostly(self.written, is_tick)

    def has_text(self, *, marks_too: bool = False) -> bool:
        cells = [cell for cell in self.written if marks_too or not is_mark(cell)]
        return 2 * sum(not is_figure(cell) for cell in cells) > len(cells)


AnyColumn = TypeVar("AnyColumn", bound=Column)


class Columns(list[AnyColumn]):
    @cached_property
    def headers(self) -> tuple[str, ...]:
        return tuple(column.header for column in self)

    @property
    def roles(self) -> list[str]:
        return [column.role for column in self]

    @property
    def is_mapped(self) -> bool:
        return any(column.told for column in self)

    def where(self, *roles: str) -> list[AnyColumn]:
        return [column for column in self if column.role in roles]

    def describe(self, layout_id: str, reading: Reading, teams: tuple[str, ...] = ()) -> Layout:
        """Tell the user what each column was taken for, and why."""
        examples = tuple(column.example for column in self)
        layout = Layout(self.headers, tuple(self.roles), examples, layout_id, self.is_mapped, teams)
        if all(known.signature != layout_id for known in reading.findings.layouts):
            reading.findings.layouts.append(layout)
        for column in self.where(*ROLES):
            if column.header:
                reading.explain(f"{column.header[:40]} ({tr(ROLES[column.role])})", column.why)
        return layout


def cells_under(columns: Iterable[Column], row: Cells) -> list[str]:
    return [row[column.index] for column in columns]


def give_role(columns: Iterable[Column], role: str) -> None:
    for column in columns:
        column.role = role


def is_tick(text: str) -> bool:
    """A tick, a cross, a tally, yes or no."""
    sign = plain(text)
    return sign in TICKS or sign in CROSSES or key(text) in YES_OR_NO or bool(_TALLY.fullmatch(sign))


def _filled(body: Sequence[Cells], index: int) -> list[str]:
    return [tidy(cells[index]) for cells in body if index < len(cells) and cells[index].strip()]


def _is_marked_figure(cell: str) -> bool:
    found = _MARKED_FIGURE.fullmatch(key(cell[:40]))
    mark = found and (found[1] + found[2]).strip()
    return mark == "" or mark in ABSENT or RESULT_WORDS.get(mark or "") == "points"
