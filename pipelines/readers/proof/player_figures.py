"""The figures on a sheet by player, and how a row's total comes about."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from trickbook.pipelines.readers.proof.arithmetic import Figures, Sum, agrees, is_average, out_of_order
from trickbook.pipelines.readers.result_sheets.blocks import ResultBlock, ResultLine
from trickbook.pipelines.readers.result_sheets.columns import ResultColumn
from trickbook.pipelines.readers.result_sheets.figures import amount_in, figure_in, is_unreadable
from trickbook.pipelines.readers.result_sheets.table import NAMES, PARTS
from trickbook.pipelines.readers.tables.columns import cells_under
from trickbook.pipelines.readers.vocabulary import key


class PlayerFigures:
    def __init__(self, block: ResultBlock) -> None:
        self.table, results = block.table, block.table.own_totals
        self.lines = [
            line for line in block.lines if not any(map(is_unreadable, cells_under(results, line.cells)))
        ]
        self.headings = [line.heading for line in self.lines]
        labels = (*NAMES, "date", "evening", "round", "match")
        self.columns = [each for each in self.table[: self.table.width] if each.role not in labels]
        for column in self.columns:
            read = figure_in if column.role in (*PARTS, "points", "total", "average") else amount_in
            column.values = [read(line.cells[column.index]) for line in self.lines]
        self.sums: dict[ResultColumn, Sum[ResultColumn]] = {}  # what each total adds up
        self.total: ResultColumn | None = None  # the one that covers all the results
        self.extras: dict[ResultColumn, int] = {}  # what a unit in each such column adds to it
        self.difference = ""  # where that total stands against the results: as an ADJUSTMENT, or as CARRIED
        self.is_proven = False  # a total adds up several results

    def name_on(self, line: ResultLine) -> str:
        return " ".join(filter(None, cells_under(self.table.where(*NAMES), line.cells)))

    def played(self, without: ResultColumn | None = None) -> list[list[float]]:
        """Each row's results."""
        columns = [each.values for each in self.table.own_totals if each is not without and not each.is_guess]
        return [[each for column in columns if (each := column[row])] for row in range(len(self.lines))]

    def follows(self, column: ResultColumn) -> bool:
        """Whether it is an average, a count, a best or worst result, a gap to another player, or a place."""
        values, rows = column.values, self.played(without=column)
        totals, counts = list(map(sum, rows)), list(map(len, rows))
        if not any(counts) or sum(map(bool, values)) < 2:
            return False
        most, highest = max(counts), max(totals)
        ways = [[pick(row, default=0) for row in rows] for pick in (max, min)]
        ways += [[*counts], [most - count for count in counts], [highest - total for total in totals]]
        ways += [[0, *(above - below for above, below in pairwise(totals))]]
        if is_average(values, totals, counts) or any(agrees(values, way) for way in ways):
            return True
        is_like_places = all(values) and column.size <= len(rows) and len(set(values)) > 3
        return is_like_places and not out_of_order(values, totals, self.headings)

    def runs_down(self, column: ResultColumn) -> bool:
        """Whether it is each player's total so far, on a sheet with a row for each of their evenings."""
        so_far = defaultdict[str, float](float)
        for line, total, row in zip(self.lines, column.values, self.played(without=column), strict=True):
            name = key(self.name_on(line))
            so_far[name] += sum(row)
            if total not in (None, so_far[name]):
                return False
        return len(so_far) < len(self.lines)


def values_of(columns: Iterable[ResultColumn]) -> dict[ResultColumn, Figures]:
    """From left to right."""
    return {column: column.values for column in sorted(columns, key=lambda column: column.index)}
