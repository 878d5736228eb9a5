"""Unravelling a ragged Tarneeb sheet, in which a column grows only when that team's total changes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from trickbook.pipelines.readers.deal_scoring import Pair

LONGEST_COLUMN = 250


class Step(NamedTuple):
    """One deal, or one total that fits none. Positions are in each team's column."""

    positions: tuple[int | None, int | None]
    score: Pair
    fits: bool


class _Way(NamedTuple):
    cost: tuple[int, int]  # totals that fit no deal, and deals played after the match was won
    ways: int
    step: Step | None


def read_ragged(
    changes: Sequence[Sequence[int]], fits: Callable[[Pair], bool], target: int
) -> tuple[list[Step], bool]:
    """The reading of the columns' changes that leaves fewest of them unexplained, and whether it is the only such."""
    ends = len(changes[0]), len(changes[1])
    totals = [list(accumulate(column, initial=0)) for column in changes]
    # From each pair of positions, the best way to the end.
    best = {ends: _Way((0, 0), 1, None)}
    for here in product(range(ends[0], -1, -1), range(ends[1], -1, -1)):
        won = max(totals[0][here[0]], totals[1][here[1]]) >= target
        for step in _steps(changes, here, fits):
            rest = best[_after(here, step)]
            way = _Way((rest.cost[0] + (not step.fits), rest.cost[1] + won), rest.ways, step)
            if here not in best or way.cost < best[here].cost:
                best[here] = way
            elif way.cost == best[here].cost:
                best[here] = _Way(way.cost, 2, best[here].step)
    steps, here = [], (0, 0)
    while taken := best[here].step:
        steps.append(taken)
        here = _after(here, taken)
    return steps, best[0, 0].ways == 1


def _after(here: tuple[int, ...], step: Step) -> Pair:
    return here[0] + (step.positions[0] is not None), here[1] + (step.positions[1] is not None)


def _steps(
    changes: Sequence[Sequence[int]], here: tuple[int, ...], fits: Callable[[Pair], bool]
) -> Iterator[Step]:
    """A failed deal comes first, so that the reading of a sheet seldom changes as it grows."""
    a, b = (
        column[position] if position < len(column) else None
        for column, position in zip(changes, here, strict=True)
    )
    if a is not None and b is not None and fits((a, b)):
        yield Step((here[0], here[1]), (a, b), True)
    alone = []
    if a is not None:
        alone.append(Step((here[0], None), (a, 0), fits((a, 0))))
    if b is not None:
        alone.append(Step((None, here[1]), (0, b), fits((0, b))))
    yield from alone if here[0] <= here[1] else reversed(alone)
