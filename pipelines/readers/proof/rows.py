"""Which rows of a table or lines of a list are results, and which only add the others up."""

from collections.abc import Sequence
from math import log
from statistics import fmean
from typing import NamedTuple

from trickbook.engine.language import later, number, tr
from trickbook.pipelines.readers.log import Place
from trickbook.pipelines.readers.proof.arithmetic import Figures, usual
from trickbook.pipelines.readers.proof.asking import keeps_row
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.result_sheets.figures import is_a_footer, says_sum
from trickbook.pipelines.readers.result_sheets.sizes import SMALLEST_SHARE

# Times the usual figure.
_TOO_SMALL, _TOO_LARGE, _NOTHING_LIKE_IT, _TWO_ROWS = 1 / 4.5, 2.4, 1 / 20, 1.7
_FOOT = 3  # rows at the end of a block, where its averages would stand
_FOLLOWS = later("It follows from the other rows.")


class FigureRow(NamedTuple):
    place: Place
    label: str  # a name, or a word such as `Totaal`
    figures: Figures
    has_name: bool = True  # where this table has names
    is_sure: bool = False  # it has a place in the ranking, or two teams
    starts_block: bool = False
    is_unreadable: bool = False  # so it is rejected, and no total can be checked against it


def result_rows(rows: Sequence[FigureRow], reading: Reading) -> list[bool]:
    """For each row, whether it is a result."""
    proof = _RowProof(rows, reading)
    return [proof.is_result(index) for index in range(len(rows))]


class _RowProof:
    def __init__(self, rows: Sequence[FigureRow], reading: Reading) -> None:
        self._rows, self._reading = rows, reading
        sample = [row.figures for row in rows[:1000] if row.has_name and not is_a_footer(row.label)]
        overall = usual(figure for figures in sample for figure in figures)
        self._usual = [
            usual(column) if sum(map(bool, column)) > 2 else overall for column in zip(*sample, strict=True)
        ]
        self._is_large = overall >= SMALLEST_SHARE and len(sample) > 1
        self._kept: list[FigureRow] = []
        self._starts = [0]  # of the blocks among those
        self._is_checkable = not any(row.is_unreadable for row in rows)

    def is_result(self, index: int) -> bool:
        row = self._rows[index]
        if row.starts_block:
            self._starts.append(len(self._kept))
        if row.is_unreadable or (not self._is_derived(index) and self._is_likely(row)):
            self._kept.append(row)
            return True
        self._starts.append(len(self._kept))
        return False

    def _is_derived(self, index: int) -> bool:
        row = self._rows[index]
        if row.is_sure and not is_a_footer(row.label):
            return False
        if not any(row.figures):
            return is_a_footer(row.label)
        is_hinted = is_a_footer(row.label) or not row.has_name
        is_at_foot = index + _FOOT >= len(self._rows) or any(
            each.starts_block for each in self._rows[index + 1 : index + _FOOT + 1]
        )
        filled = sum(map(bool, row.figures))
        # Small figures add up by chance, and two players' totals may equal a third's.
        may_be_a_sum = self._sizes(row)[-1] >= _TWO_ROWS and (
            self._is_large or filled > 2 or len(self._kept) > 3
        )
        is_derived = ((is_hinted or may_be_a_sum) and self._adds_up(row, is_hinted)) or (
            (is_hinted or (is_at_foot and self._is_large)) and self._sums_up(row, is_hinted or filled > 1)
        )
        if is_derived:
            self._reading.explain(row.place, _FOLLOWS)
        return is_derived

    def _adds_up(self, row: FigureRow, is_hinted: bool) -> bool:
        """Whether it is the sum of the rows just above it, however many, or of all the others."""
        wanted = {column: figure for column, figure in enumerate(row.figures) if figure}
        left = dict(wanted)
        for count, above in enumerate(reversed(self._kept), 1):
            left = {column: figure - (above.figures[column] or 0) for column, figure in left.items()}
            if not any(left.values()) and (is_hinted or count > (1 if self._is_large else 2)):
                return True
            if self._is_large and min(left.values()) < 0:
                break
        if self._kept or len(self._rows) <= 3:
            return False
        return all(
            sum(each.figures[at] or 0 for each in self._rows) == 2 * figure for at, figure in wanted.items()
        )

    def _sums_up(self, row: FigureRow, is_enough: bool) -> bool:
        """Whether it is the average, the highest or the lowest of a block."""
        for block in self._blocks():
            columns = _columns(row, block)
            if len(block) < 2 or not all(any(above) for _, above in columns):
                continue
            if all(_is_mean(figure, above) for figure, above in columns):
                return is_enough or not self._keeps(row, _average_or_player(row))
            is_twin = any(
                all(figure in (None, other) for figure, other in zip(row.figures, each.figures, strict=True))
                for each in block
            )
            if not is_twin and any(
                all(figure == pick(filter(None, above)) for figure, above in columns) for pick in (max, min)
            ):
                return True
        return False

    def _blocks(self) -> list[list[FigureRow]]:
        start = max((each for each in self._starts[-_FOOT - 2 :] if each < len(self._kept)), default=0)
        return [self._kept[start:], self._kept][: 2 if start and len(self._kept) < 1000 else 1]

    def _beside_the_usual(self, row: FigureRow) -> list[tuple[float, float]]:
        return [
            (figure, size) for figure, size in zip(row.figures, self._usual, strict=False) if figure and size
        ]

    def _sizes(self, row: FigureRow) -> list[float]:
        """Its figures over the usual ones, in rising order."""
        return sorted(abs(figure) / size for figure, size in self._beside_the_usual(row)) or [1]

    def _is_likely(self, row: FigureRow) -> bool:
        sizes = self._sizes(row)
        if not any(row.figures) or (row.has_name and not is_a_footer(row.label)):
            is_usual = not self._is_large or (sizes[0] > _TOO_SMALL and sizes[-1] < _TOO_LARGE)
            return is_usual or self._keeps(row, self._far_off(row), by_name=sizes[-1] < _NOTHING_LIKE_IT)
        is_a_count = self._is_large and sizes[-1] < _TOO_SMALL
        if is_a_count or not self._is_checkable or (is_a_footer(row.label) and not says_sum(row.label)):
            self._reading.explain(row.place, _FOLLOWS)
            return False
        return self._keeps(row, self._unexplained(row))

    def _keeps(self, row: FigureRow, question: str, *, by_name: bool = False) -> bool:
        """A line such as `Pot` comes back every week with another figure, so its answer goes by its name alone."""
        name = row.label if by_name else f"{row.label} {_first(row):.0f}"
        keeping = tr("It is a result, as written")
        if row.has_name and row.label:
            keeping = tr("It is a result of {name}, as written", name=row.label[:40])
        return keeps_row(name, question, keeping, self._reading)

    def _far_off(self, row: FigureRow) -> str:
        figure, size = max(self._beside_the_usual(row), key=lambda pair: abs(log(abs(pair[0]) / pair[1])))
        return tr(
            "{place}: {name} has {figure}, where others have about {usual}. If that is a slip, mend the sheet. Does the row count?",
            place=row.place, name=row.label[:40], figure=number(figure), usual=number(round(size, -2)),
        )  # fmt: skip

    def _unexplained(self, row: FigureRow) -> str:
        sums = [(figure, sum(above)) for figure, above in _columns(row, self._blocks()[0])]
        figure, right = next((pair for pair in sums if pair[0] != pair[1]), sums[0])
        return tr(
            "{place}: “{name}” has {figure}, but the rows above it add up to {sum}. "
            "Check that none is missing or mistyped. What is this row?",
            place=row.place, name=row.label[:40], figure=number(figure), sum=number(right),
        )  # fmt: skip


def _columns(row: FigureRow, block: Sequence[FigureRow]) -> list[tuple[float, list[float]]]:
    """Each of the row's figures, with those above it in the block."""
    return [
        (figure, [each.figures[at] or 0 for each in block]) for at, figure in enumerate(row.figures) if figure
    ]


def _is_mean(figure: float, above: list[float]) -> bool:
    """With or without the empty cells."""
    return any(abs(figure - fmean(each)) < 1 for each in (above, [*filter(None, above)]))


def _first(row: FigureRow) -> float:
    return next(filter(None, row.figures), 0)


def _average_or_player(row: FigureRow) -> str:
    return tr(
        "{place}: “{name}” has {figure}, which is the average of the rows above it. Is that a player?",
        place=row.place, name=row.label[:40], figure=number(_first(row)),
    )  # fmt: skip
