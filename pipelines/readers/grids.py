"""A grid of cells holds either the full format, as an export writes it, a score sheet, or results."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from trickbook.pipelines.readers.delimited import unfolded
from trickbook.pipelines.readers.grid import CellGrid, Cells
from trickbook.pipelines.readers.limits import check_size
from trickbook.pipelines.readers.log import Findings, Place, Reading, Row
from trickbook.pipelines.readers.log_table import is_log_table, read_log_table
from trickbook.pipelines.readers.other_files import FOREIGN_RULES, FirstRows
from trickbook.pipelines.readers.result_sheets.reader import ResultSheets
from trickbook.pipelines.readers.sheets.lines import Sheets
from trickbook.pipelines.readers.sheets.reader import read_sheets

_ROWS_ABOVE_A_HEADER, _ROWS_SAMPLED = 20, 80
_Line = tuple[Place, Cells]


def read_grids(
    grids: Callable[[Findings], Iterable[CellGrid]], reading: Reading, findings: Findings
) -> Iterator[Row]:
    sheets, results = Sheets(reading, findings), ResultSheets(reading, findings)
    for grid in grids(findings):
        top, rest = _top_of(grid.rows)
        top, rest = _top_of(unfolded(chain(top, rest), [cells for _, cells in top]))
        header = next((index for index, (_, cells) in enumerate(top) if is_log_table(cells)), None)
        if header is None:
            check_size(grid.size)
            sample = [*top, *islice(rest, _ROWS_SAMPLED - len(top))]
            grid = replace(grid, rows=chain(sample, rest))
            if results.add(grid, sample):
                continue
            findings.seems_foreign = (
                findings.seems_foreign
                or FOREIGN_RULES.decide(FirstRows([cells for _, cells in top], reading)).why
            )
            sheets.add(grid)
        else:
            sheets.any_read = True
            yield from read_log_table(
                top[header][1], chain(top[header + 1 :], rest), reading, guarded=grid.guarded
            )
    sheets.any_read |= bool(results)
    deals = read_sheets(sheets.finish(), reading, findings)
    if results:
        yield from (beside := list(deals))
        yield from results.read(beside)
    else:
        yield from deals


def _top_of(rows: Iterable[_Line]) -> tuple[list[_Line], Iterator[_Line]]:
    rest = iter(rows)
    return list(islice(rest, _ROWS_ABOVE_A_HEADER)), rest
