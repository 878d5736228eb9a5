"""Which of a file's lists, columns and worksheets are evenings, and which add evenings up."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import pairwise
from statistics import median_low

from trickbook.engine.language import number, tr
from trickbook.pipelines.readers.proof.arithmetic import (
    Figures,
    Sum,
    find_best_of,
    find_sum,
    is_average,
    usual,
)
from trickbook.pipelines.readers.proof.asking import LEAVE_OUT, TOTAL, Miss, ask_about_totals, slug
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.result_sheets.figures import only_averages, says_average, says_standings
from trickbook.pipelines.readers.result_sheets.groups import ResultGroup, name_of, owner
from trickbook.pipelines.readers.result_sheets.sizes import (
    ADJUSTMENT,
    CARRIED,
    EVENING,
    MATCH,
    RESULT_DETAILS,
    ROUND,
    SMALLEST_SHARE,
)

# Times the usual evening.
_SMALLEST_SUM, _TOO_LARGE, _TOO_SMALL = 1.4, 1.8, 0.4
# In points: a club plays three or four booms on an evening, and a drive seldom more than eight.
_USUAL_EVENING, _LONG_EVENING, _LONGEST_EVENING = 7_000, 8_500, 13_000
_MANY = 20
_RUNNING = "running"


def prove_evenings(groups: list[ResultGroup], reading: Reading) -> list[ResultGroup]:
    """The groups that count, with running standings taken apart."""
    groups = _without_sums(groups, reading)
    rounds = defaultdict(list)
    for group in groups:
        if group.detail in (ROUND, EVENING) and not group.is_proven:
            rounds[group.evening if group.detail == ROUND else None].append(group)
    for series in rounds.values():
        groups += _take_apart_if_running(series, reading)
    return [kept for group in groups if group.results for kept in _by_size(group, groups, reading)]


def _is_hinted(group: ResultGroup) -> bool:
    return says_standings(group.heading.title) or says_average(group.heading.title)


def _without_sums(groups: list[ResultGroup], reading: Reading) -> list[ResultGroup]:
    kept = list(groups)
    smallest = min((each.size for each in groups if each.detail in RESULT_DETAILS), default=0)
    suspects = [each for each in groups if _may_be_a_sum(each, smallest, len(groups))]
    for group in sorted(suspects, key=lambda each: each.size):
        others = [each for each in kept if each is not group and not _is_its_copy(each, group)]
        found, parts = _as_sum(group, others)
        if found or _is_average(group, others):
            kept = [each for each in kept if each is not group] + _what_remains(group, found, parts, reading)
    return kept


def _may_be_a_sum(group: ResultGroup, smallest: float, groups: int) -> bool:
    """Among very many evenings, only those that stand out are tried."""
    if group.is_proven or not (group.detail == EVENING or (group.detail == ROUND and _is_hinted(group))):
        return False
    stands_out = _is_hinted(group) or not group.heading.day.text or group.size >= _SMALLEST_SUM * smallest
    return groups < _MANY or stands_out


def _is_its_copy(other: ResultGroup, group: ResultGroup) -> bool:
    """Of an evening and the standings after it, the standings are the copy."""
    return _is_hinted(other) and not _is_hinted(group) and not other.is_proven


def _what_remains(
    group: ResultGroup, found: Sum[int] | None, parts: list[ResultGroup], reading: Reading
) -> list[ResultGroup]:
    """Of totals that follow from `parts`."""
    misses = found.misses if found else {}
    stands = bool(misses) and _ask_about_misses(group, misses, reading) == TOTAL
    is_same_evening = bool(parts) and all(
        each.heading.day == group.heading.day and each.detail != EVENING for each in parts
    )
    if is_same_evening and group.detail == EVENING and group.heading.day.text and (stands or not misses):
        group.is_proven = True  # the evening's own totals, which may have its marsen
        return [group]
    _note_that_it_follows(group, reading)
    if not stands:
        return []
    names = {owner(group.results[row]): round(right) for row, right in misses.items()}
    return [
        group.copy(ADJUSTMENT, {name: group.totals[name] - right for name, right in names.items()}, parts[0])
    ]


def _evenings(groups: Sequence[ResultGroup]) -> list[list[ResultGroup]]:
    """With the rounds and matches of each together, and the totals that the sheet gives for those."""
    evenings = defaultdict[object, list[ResultGroup]](list)
    for group in groups:
        if group.detail not in (CARRIED, ADJUSTMENT):
            is_whole = group.detail == EVENING and not group.is_proven
            evenings[group if is_whole else group.evening].append(group)
    return list(evenings.values())


def _figures(evening: Sequence[ResultGroup], names: Sequence[str]) -> Figures:
    own = {
        name: total for group in evening if group.detail == EVENING for name, total in group.totals.items()
    }
    return [own.get(name) or sum(group.totals.get(name, 0) for group in evening) for name in names]


def _as_sum(group: ResultGroup, others: Sequence[ResultGroup]) -> tuple[Sum[int] | None, list[ResultGroup]]:
    """Of whole evenings, or else of some rounds."""
    names = list(map(owner, group.results))
    total = [group.totals.get(name) for name in names]
    extras = {-1: _figures([each for each in others if each.detail in (CARRIED, ADJUSTMENT)], names)}
    rounds = [
        [each] for each in others if each.detail in (ROUND, MATCH) and each.heading.day == group.heading.day
    ]
    for evenings in (_evenings(others), rounds):
        parts = {index: _figures(evening, names) for index, evening in enumerate(evenings)}
        found = find_sum(total, parts, extras)
        if found is None or found.misses:
            found = find_best_of(total, parts, extras) or found
        used = (
            [each for index in found.parts if any(parts[index]) for each in evenings[index]] if found else []
        )
        if found and used and _is_telling(group, found, used):
            return found, used
    return None, []


def _is_telling(group: ResultGroup, found: Sum[int], parts: list[ResultGroup]) -> bool:
    """Two evenings may happen to be alike, and small figures add up by chance."""
    if _is_hinted(group):
        return True
    is_a_copy = len(parts) == 1 and parts[0].detail == EVENING and group.heading.day.text
    rows = len(group.results) - len(found.misses)
    return not is_a_copy and (rows > 1 if group.size >= SMALLEST_SHARE else rows > 3 and not found.misses)


def _is_average(group: ResultGroup, others: Sequence[ResultGroup]) -> bool:
    names = list(map(owner, group.results))
    evenings = [_figures(each, names) for each in _evenings(others)]
    rows = [list(filter(None, row)) for row in zip(*evenings, strict=True)]
    if sum(len(row) > 1 for row in rows) < 3 or (group.size < SMALLEST_SHARE and not _is_hinted(group)):
        return False
    return is_average([group.totals.get(name) for name in names], list(map(sum, rows)), list(map(len, rows)))


def _ask_about_misses(group: ResultGroup, rows: Mapping[int, float], reading: Reading) -> str | None:
    results = [(group.results[row], right) for row, right in rows.items()]
    misses = [Miss(each.place, name_of(each), group.totals[owner(each)], right) for each, right in results]
    return ask_about_totals(reading, group.name, misses, 2 * len(group.results), may_stand=True)


def _take_apart_if_running(series: list[ResultGroup], reading: Reading) -> list[ResultGroup]:
    """Standings after each evening become the evenings. Returns what was carried into the first of them."""
    if all(each.played_on for each in series):
        series = sorted(series, key=lambda each: each.played_on or 0)
    for order in (series, series[::-1]) if not series[0].played_on else (series,):
        steps = _steps(order)
        rises = [step for step in steps if step > 0]
        if len(rises) < 2 or sum(step < 0 for step in steps) > len(steps) / 10:
            continue
        is_running = _is_running(order, usual(rises), len(rises), is_clean=min(steps) >= 0)
        if is_running is None:
            is_running = _ask_if_running(order, reading) == _RUNNING
        if is_running:
            reading.note(
                tr("The figures are running standings, so each result is the rise since the one before.")
            )
            return _take_apart(order, usual(rises))
    return []


def _steps(series: Sequence[ResultGroup]) -> list[int]:
    by_player = defaultdict(list)
    for group in series:
        for result in group.results:
            by_player[owner(result)].append(result.fields["score"][0])
    return [after - before for totals in by_player.values() for before, after in pairwise(totals)]


def _is_running(series: Sequence[ResultGroup], step: float, rises: int, *, is_clean: bool) -> bool | None:
    """None where the figures only ever rise, but could also be evenings."""
    first, last = series[0].size, series[-1].size
    if last < SMALLEST_SHARE:  # as in Tarneeb, where a few figures rise by chance
        return None if rises > 3 and is_clean and last >= 1.5 * first else False
    if step < max(2 * SMALLEST_SHARE, first / 40) or (step < first / 4 and first < _USUAL_EVENING):
        return False
    is_no_evening = step >= 0.6 * first or first > _LONGEST_EVENING or len(series) > 3
    return True if is_clean and is_no_evening and step < 1.6 * max(first, 1) else None


def _ask_if_running(series: Sequence[ResultGroup], reading: Reading) -> str | None:
    result = next(
        each for each in series[-1].results if any(owner(each) in group.totals for group in series[:-1])
    )
    totals = [group.totals[owner(result)] for group in series if owner(result) in group.totals]
    name, last, summed = name_of(result), number(totals[-1]), number(sum(totals))
    answers = {
        _RUNNING: tr("The standings after each evening: {name} has {total}", name=name, total=last),
        "results": tr("Each evening's own totals: {name} has {total}", name=name, total=summed),
    }
    text = tr("The figures keep rising from one evening to the next. What are they?")
    return reading.ask(_RUNNING, text, answers)


def _take_apart(series: Sequence[ResultGroup], step: float) -> list[ResultGroup]:
    first, so_far, carried = series[0], dict[str, int](), []
    if first.detail == EVENING and first.size >= _TOO_LARGE * step:
        carried = [first.copy(CARRIED, first.totals, series[1])]
    for group in series:
        rises = {owner(each): each.fields["score"][0] - so_far.get(owner(each), 0) for each in group.results}
        so_far |= group.totals
        group.results = (
            [] if carried and group is first else [each for each in group.results if rises[owner(each)]]
        )
        group.is_proven = True
        for result in group.results:
            group.set_total(result, rises[owner(result)])
    return carried


def _by_size(group: ResultGroup, groups: Sequence[ResultGroup], reading: Reading) -> list[ResultGroup]:
    """Totals that nothing else bears out must at least be like an evening's."""
    if group.detail != EVENING or group.is_proven:
        return [group]
    others = [each for each in groups if each is not group and each.results and each.detail in RESULT_DETAILS]
    plain = [each for each in others if not _is_hinted(each)]
    if says_average(group.heading.title):
        if not plain:
            raise only_averages()
    elif not (_is_hinted(group) and group is not groups[0] and _against_evenings(group, plain) >= _TOO_LARGE):
        is_stray = not group.heading.day.text and any(each.heading.day.text for each in others)
        is_in_doubt = is_stray or _has_an_odd_size(group, plain)
        return _ask_what_it_is(group, reading, is_alone=not others) if is_in_doubt else [group]
    _note_that_it_follows(group, reading)
    return []


def _sizes_of_evenings(groups: Sequence[ResultGroup]) -> list[float]:
    return [each.size for each in groups if each.detail == EVENING and each.size]


def _against_evenings(group: ResultGroup, others: Sequence[ResultGroup]) -> float:
    """Its size over the usual evening's, or 1 where that says nothing."""
    size = median_low(_sizes_of_evenings(others) or [min(_LONG_EVENING / _TOO_LARGE, group.size)])
    return group.size / size if others and size >= SMALLEST_SHARE else 1


def _has_an_odd_size(group: ResultGroup, others: Sequence[ResultGroup]) -> bool:
    ratio, evenings = _against_evenings(group, others), len(_sizes_of_evenings(others))
    largest = _LONGEST_EVENING if group.heading.day.text else _LONG_EVENING
    is_too_large = not evenings and group.size > (_USUAL_EVENING if _is_hinted(group) else largest)
    return is_too_large or ratio >= _TOO_LARGE or (ratio <= _TOO_SMALL and evenings > 1)


def _note_that_it_follows(group: ResultGroup, reading: Reading) -> None:
    reading.note(tr("“{name}” follows from the other results, so it is not counted again.", name=group.name))


def _ask_what_it_is(group: ResultGroup, reading: Reading, *, is_alone: bool) -> list[ResultGroup]:
    first = group.results[0]
    values = {"name": name_of(first), "total": number(first.fields["score"][0])}
    answers = {EVENING: tr("The totals of one evening: {name} scored {total} on it", **values)}
    if group.played_on:
        answers[CARRIED] = tr(
            "The standings so far: {name} has {total}, which counts in the total and as no evening", **values
        )
    if not is_alone:
        answers[LEAVE_OUT] = tr("Leave it out")
    text = tr(
        "“{title}” could be one evening's totals, or standings that add up several, which would count twice. What is it?",
        title=group.name,
    )
    answer = reading.ask(f"totals-{slug(group.name)}", text, answers)
    if answer == CARRIED and group.played_on:
        carried = group.copy(CARRIED, group.totals)
        carried.played_on = group.played_on + timedelta(days=1)
        return [carried]
    return [] if answer == LEAVE_OUT else [group]
