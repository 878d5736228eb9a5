"""What the cells of a column look like, whatever its header says."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from trickbook.engine.language import listed
from trickbook.pipelines.readers.cells import as_number, is_dash, is_figure, plain, tidy
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.result_sheets.sizes import SMALLEST_SHARE
from trickbook.pipelines.readers.sheets.marks import is_mark
from trickbook.pipelines.readers.tables.calendar import is_a_day
from trickbook.pipelines.readers.vocabulary import ABSENT, CROSSES, RESULT_WORDS, TICKS, YES_OR_NO, key

TWO_TOTALS = re.compile(r"(-?[\d.]+) ?[-:/] ?(-?[\d.]+)")
_MARKED_FIGURE = re.compile(r"(\D*)\d ?\d{2,4}(\D*)")
_TALLY = re.compile(r"[i|v x]{1,8}")


@dataclass
class Profile:
    index: int
    header: str
    cells: list[str]  # the filled ones
    rows: int  # that those were taken from
    told: str | None = None  # the role that the user gave it

    @classmethod
    def of_columns(cls, headers: Cells, body: Sequence[Cells], told: Mapping[int, str]) -> list[Self]:
        width = max(
            index + 1 for cells in (headers, *body, ["x"]) for index, cell in enumerate(cells) if cell.strip()
        )
        return [
            cls(index, tidy(header), _filled(body, index), len(body), told.get(index))
            for index, header in enumerate([*headers, *[""] * width][:width])
        ]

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
        others = [
            cell for cell in self.written if is_figure(cell) or not (key(cell) in ABSENT or is_mark(cell))
        ]
        figures = sum(is_figure(cell) or _is_marked_figure(cell) for cell in others)
        return 2 * figures > len(others) and not self.has_two_totals

    @property
    def has_two_totals(self) -> bool:
        return 2 * sum(bool(TWO_TOTALS.fullmatch(plain(cell))) for cell in self.cells) > len(self.cells)

    @property
    def is_large(self) -> bool:
        return 2 * sum(abs(figure) >= SMALLEST_SHARE for figure in self.figures) > sum(
            map(bool, self.figures)
        )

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
        return 2 * sum(map(is_tick, self.written)) > len(self.written)

    def has_text(self, *, marks_too: bool = False) -> bool:
        cells = [cell for cell in self.written if marks_too or not is_mark(cell)]
        return 2 * sum(not is_figure(cell) for cell in cells) > len(cells)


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
