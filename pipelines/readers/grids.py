"""A grid of cells holds either the full format, as an export writes it, a score sheet, or results."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from trickbook.pipelines.readers.cells import tidy
from trickbook.pipelines.readers.delimited import unfolded
from trickbook.pipelines.readers.limits import check_rows, check_size
from trickbook.pipelines.readers.log import CellGrid, Row, Written
from trickbook.pipelines.readers.log_table import is_log_table, read_log_table
from trickbook.pipelines.readers.other_files import what_it_seems
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.result_sheets.reader import read_results_sheets, reader_of_results
from trickbook.pipelines.readers.sheets.lines import find_sheets
from trickbook.pipelines.readers.sheets.reader import read_sheets

_ROWS_ABOVE_A_HEADER, _ROWS_SAMPLED = 20, 80


def read_grids(grids: Iterable[CellGrid], reading: Reading) -> Iterator[Row]:
    findings, results, score_sheets, has_log = reading.findings, [], [], False
    for grid in grids:
        rest = unfolded(grid.rows)
        top = list(islice(rest, _ROWS_ABOVE_A_HEADER))
        header = next((index for index, (_, cells) in enumerate(top) if is_log_table(cells)), None)
        if header is not None:
            has_log, body = True, replace(grid, rows=chain(top[header + 1 :], rest))
            yield from read_log_table(top[header][1], body, reading)
            continue
        check_size(grid.size)
        sample = [*top, *islice(rest, _ROWS_SAMPLED - len(top))]
        grid = replace(grid, rows=list(_corrected(chain(sample, rest), reading)))
        if reader := reader_of_results(grid, _corrected(sample, reading), reading):
            results.append(reader)
        else:
            findings.seems_foreign = findings.seems_foreign or what_it_seems(
                [cells for _, cells in top], reading
            )
            score_sheets.append(grid)
    deals = read_sheets(find_sheets(score_sheets, reading, has_others=has_log or bool(results)), reading)
    if results:
        yield from (beside := list(deals))
        yield from read_results_sheets(results, beside, reading)
    else:
        yield from deals


def _corrected(rows: Iterable[Written], reading: Reading) -> Iterator[Written]:
    """With the user's corrections, and without the empty rows."""
    for place, written in rows:
        check_rows(place.row)
        cells = reading.options.corrections.get(place, written)
        if any(map(tidy, cells)):
            yield place, cells
