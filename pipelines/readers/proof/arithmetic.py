"""Finding out how some figures follow from others. They may be columns, rows or whole evenings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, combinations, pairwise, product
from statistics import median
from typing import Generic, NamedTuple, TypeAlias, TypeVar

Figures: TypeAlias = Sequence[float | None]  # None for an empty cell
Part = TypeVar("Part")  # what a caller knows a list of figures by

_ROWS_SAMPLED = 40
_MOST_EXTRAS = 6
MOST_TICKS = 12
_WORTH_OF_A_TICK = (10, 20, 25, 50, 100, 162, 200, 250, 500)
_MOST_DEALS = 128  # of an evening, which an average may be taken over


class Sum(NamedTuple, Generic[Part]):
    parts: tuple[Part, ...]
    extras: Mapping[Part, int]  # what a unit of each is worth
    misses: Mapping[int, float]  # by row, what the parts give where the total is another
    best: int = 0  # if not 0, only so many of the highest parts count; if below 0, all but so many


def usual(figures: Iterable[float | None]) -> float:
    sizes = [abs(figure) for figure in figures if figure]
    return median(sizes) if sizes else 0


def worth(figure: float | None, factor: int) -> float:
    """A penalty is taken off whether or not it is written with a minus."""
    return factor * (abs(figure or 0) if factor < 0 else figure or 0)


def sum_of(
    total: Figures,
    parts: Mapping[Part, Figures],
    extras: Mapping[Part, Figures],
    factors: Mapping[Part, int],
    best: int = 0,
) -> Sum[Part]:
    misses = {}
    for row, written in enumerate(total):
        if written is not None:
            figures = sorted((each for column in parts.values() if (each := column[row])), reverse=True)
            right = sum(figures[: best or None]) + sum(
                worth(extras[each][row], factors[each]) for each in factors
            )
            if right != written:
                misses[row] = right
    return Sum(tuple(parts), factors, misses, best)


def find_sum(
    total: Figures, parts: Mapping[Part, Figures], extras: Mapping[Part, Figures]
) -> Sum[Part] | None:
    """The neighbouring parts and the extras that give the total on most rows, and on as many as can be."""
    rows = [row for row, written in enumerate(total) if written]
    with_extras = [row for row in rows if any(column[row] for column in extras.values())]
    rows = sorted({*rows[:_ROWS_SAMPLED], *with_extras[: _ROWS_SAMPLED // 2]})
    running = [list(accumulate((column[row] or 0 for column in parts.values()), initial=0)) for row in rows]
    most, found = len(rows) // 2, None
    for factors in _ways_to_count(extras):
        wanted = [
            (total[row] or 0) - sum(worth(extras[each][row], factors[each]) for each in factors)
            for row in rows
        ]
        votes = Counter(run for sums, each in zip(running, wanted, strict=True) for run in _runs(sums, each))
        run = max(votes, key=lambda run: (votes[run], run.stop - run.start), default=range(0))
        members = list(parts)[run.start : run.stop]
        if votes[run] > most and factors.keys().isdisjoint(members):
            most, found = votes[run], ({each: parts[each] for each in members}, factors)
        if most == len(rows):
            break
    return found and sum_of(total, found[0], extras, found[1])


def find_best_of(
    total: Figures, parts: Mapping[Part, Figures], extras: Mapping[Part, Figures]
) -> Sum[Part] | None:
    """A total of only the highest parts, as regulations have it."""
    sample = [*total[:_ROWS_SAMPLED]]
    ways = _ways_to_count(extras) if len(parts) < _ROWS_SAMPLED else [dict[Part, int]()]
    for factors, best in product(ways, (*range(1, len(parts)), -1, -2)):
        if not any(sum_of(rows, parts, extras, factors, best).misses for rows in (sample[:2], sample, total)):
            return Sum(tuple(parts), factors, {}, best)
    return None


def _runs(sums: Sequence[float], wanted: float) -> Iterator[range]:
    starts = defaultdict[float, list[int]](list)
    for stop, so_far in enumerate(sums):
        yield from (range(start, stop) for start in starts[so_far - wanted])
        starts[so_far].append(stop)


def _ways_to_count(extras: Mapping[Part, Figures]) -> Iterator[Mapping[Part, int]]:
    """The simplest first."""
    used = [each for each, column in extras.items() if any(column)]
    options = {}
    for each in used[-_MOST_EXTRAS:]:
        is_count = max(abs(figure or 0) for figure in extras[each]) <= MOST_TICKS
        options[each] = [sign * size for size in (1, *_WORTH_OF_A_TICK * is_count) for sign in (-1, 1)]
    for size in (0, 1, 2):
        for chosen in combinations(options, size):
            factors = [options[each] if size < 2 else [-1, 1, *{100} & {*options[each]}] for each in chosen]
            yield from (dict(zip(chosen, each, strict=True)) for each in product(*factors))
    for every in (1, 2, 3):  # a column of roem or penalties beside each part, perhaps among others such
        for start, sign in product(range(every), (1, -1)):
            if len(chosen := tuple(used[start::every])) > 2:
                yield dict.fromkeys(chosen, sign)


def is_average(written: Figures, totals: Figures, counts: Figures) -> bool:
    """Of the parts that were played, of a fixed number of them, or of each boom or deal in them."""
    rows = [
        (each, total or 0, count)
        for each, total, count in zip(written, totals, counts, strict=True)
        if each and count
    ]
    return bool(rows) and any(
        all(abs(each - total / (share * (count if by_part else 1))) <= 1 for each, total, count in rows)
        for by_part, share in product((True, False), range(1, _MOST_DEALS + 1))
    )


def agrees(written: Figures, right: Figures) -> bool:
    """On every row that has a figure, apart from its sign."""
    return all(
        each is None or abs(each) == abs(other or 0) for each, other in zip(written, right, strict=True)
    )


def out_of_order(places: Figures, figures: Figures, groups: Sequence[object]) -> list[int]:
    """The rows that have more than the one placed just above them in their group."""
    ranked = defaultdict(list)
    for row, (place, figure, group) in enumerate(zip(places, figures, groups, strict=True)):
        if place:
            ranked[group].append((place, -(figure or 0), row))
    return [
        below[2] for rows in ranked.values() for above, below in pairwise(sorted(rows)) if below[1] < above[1]
    ]


def is_numbering(figures: Figures) -> bool:
    """Such as the numbers of rows, tables, seats or members: they count up by one, or stay the same on every row."""
    filled = [figure for figure in figures if figure is not None]
    if len(filled) < max(3, 0.9 * len(figures)):
        return False
    counts = Counter(filled)
    is_gapless = max(counts) - min(counts) == len(counts) - 1
    is_even = max(counts.values()) - min(counts.values()) <= 1 and (len(counts) > 3 or min(counts) > 0)
    return len(counts) == 1 or (is_gapless and (is_even or (filled == sorted(filled) and min(counts) > 0)))
