"""Holding the totals, averages and places on a sheet by player against the results that were read."""

from collections.abc import Iterator, Mapping
from itertools import product
from statistics import fmean

from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.proof.arithmetic import Figures, is_average, out_of_order, sum_of
from trickbook.pipelines.readers.proof.asking import TOTAL, Miss, ask_about_places, ask_about_totals
from trickbook.pipelines.readers.proof.player_figures import PlayerFigures, values_of
from trickbook.pipelines.readers.result_sheets.columns import ResultColumn
from trickbook.pipelines.readers.result_sheets.figures import read_total
from trickbook.pipelines.readers.result_sheets.sizes import ADJUSTMENT, CARRIED, SMALLEST_SHARE
from trickbook.pipelines.readers.tables.columns import cells_under

_BEST_ONLY = later(
    "The sheet's total counts only the best evenings. All are stored: set the same under Regulations."
)


def check_totals(figures: PlayerFigures) -> None:
    table, sums = figures.table, figures.sums
    parts, totals = values_of([*table.own_totals, *table.where("carried")]), table.where("total")
    if not _total_covers(figures, list(parts)):
        figures.total = next((each for each in reversed(totals) if each not in sums), figures.total)
        if figures.total is None or figures.runs_down(figures.total):
            return
        sums.pop(figures.total, None)
    for column in totals:
        found = sums.get(column)
        if found is None:
            # Except in a season, an absentee's total has no results to be checked against.
            rows = zip(column.values, figures.played(), strict=True)
            written = [total if row or table.where("evening_total") else None for total, row in rows]
            found = sum_of(written, parts, values_of(figures.extras), figures.extras)
        if found.misses and not figures.runs_down(column):
            may_stand = column is figures.total and not table.where("player_total")
            answer = _ask_about(figures, column, found.misses, may_stand=may_stand)
            if answer in (CARRIED, TOTAL):
                figures.difference = CARRIED if answer == CARRIED else ADJUSTMENT
        elif found.best and table.where("round_total"):
            figures.total, figures.difference = column, ADJUSTMENT
        elif found.best:
            table.reading.note(tr(_BEST_ONLY))


def _total_covers(figures: PlayerFigures, parts: list[ResultColumn]) -> bool:
    """All the results, or as a subtotal all those before it."""
    covered = {part for found in figures.sums.values() for part in found.parts}
    missed = [each for each in parts if each not in covered and any(each.values)]
    total = figures.total
    return total is not None and all(parts[0].index < total.index <= each.index for each in missed)


def _ask_about(
    figures: PlayerFigures, column: ResultColumn, right: Mapping[int, float], *, may_stand: bool
) -> str | None:
    """`right` has what the results give on each row where the column differs."""
    lines = figures.lines
    misses = [
        Miss(lines[row].place, figures.name_on(lines[row]), column.values[row] or 0, right[row])
        for row in right
    ]
    return ask_about_totals(figures.table.reading, column.header, misses, len(lines), may_stand=may_stand)


def check_averages(figures: PlayerFigures) -> None:
    for column in figures.table.where("average"):
        means = {row: fmean(played) for row, played in enumerate(figures.played()) if played}
        right = {row: mean for row, mean in means.items() if abs((column.values[row] or mean) - mean) > 1}
        if right and not any(is_average(column.values, *way) for way in _totals_and_counts(figures)):
            _ask_about(figures, column, right, may_stand=False)


def _totals_and_counts(figures: PlayerFigures) -> Iterator[tuple[Figures, Figures]]:
    """Credits may be left out of an average, and a column may say how many evenings or booms it is over."""
    rows, results = figures.played(), figures.table.own_totals
    totals = [each.values for each in figures.table.where("total")]
    counts = [each.values for each in figures.columns if 0 < each.size < SMALLEST_SHARE]
    yield from product([list(map(sum, rows)), *totals], [list(map(len, rows)), *counts])
    cells = (map(read_total, cells_under(results, line.cells)) for line in figures.lines)
    real = [[each.points for each in row if each.points and not each.credited] for row in cells]
    yield list(map(sum, real)), list(map(len, real))


def check_places(figures: PlayerFigures) -> None:
    """They may go by the total, the average, the best few results, or any other column."""
    table, headings = figures.table, figures.headings
    if not (places := table.where("place")):
        return
    rows = [sorted(row, reverse=True) for row in figures.played()]
    totals: Figures = list(map(sum, rows))
    keys = [totals, [fmean(row or [0]) for row in rows]]
    keys += [each.values for each in figures.columns if each not in places]
    keys += [[sum(row[:best]) for row in rows] for best in range(1, max(map(len, rows), default=0))]
    if all(out_of_order(each.values, key, headings) for each in places for key in keys if len(set(key)) > 1):
        written = next((each.values for each in table.where("total")), totals)
        for line in [figures.lines[row] for row in out_of_order(places[0].values, written, headings)][:1]:
            ask_about_places(table.reading, line.place, figures.name_on(line))
