"""Whether a match in a file is one that is stored already: the same, grown, mended or corrected."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

MOST_CHANGES = 2
_SURE_BY_SCORES = 6  # deals in a row whose scores alone cannot agree by chance
_SURE_IF_WHOLE = 4  # deals, if they are all that a stored match has
_LONGEST_ALIGNED = 500
_LEAST_SHARE = 0.75  # of the longer sheet, that a correction leaves as it was


class DealList(NamedTuple):
    """A match as it is compared. Each list has an item a deal, in order."""

    numbers: Sequence[int]
    fingerprints: Sequence[int]
    rough_fingerprints: Sequence[int]
    scores: Sequence[Sequence[int]]  # a list for each team
    uncertain: bool
    finished: bool  # known of stored matches only


class Likeness(NamedTuple):
    """Deals are given by their position in the two sheets' lists."""

    same: dict[int, int]  # a new deal, and the stored one that it equals
    changed: list[int]  # new deals that take the place of stored ones
    dropped: list[int]  # stored deals that the new sheet contradicts
    shifted: bool = False  # equal deals have other numbers
    inserted: int = 0  # new deals that the stored match has no place for
    reread: bool = False  # the totals are the same, and only paired into deals in another way

    @property
    def changes(self) -> int:
        return 0 if self.reread else max(len(self.changed), len(self.dropped)) + self.inserted


def compare(stored: DealList, new: DealList, same_labels: bool, same_file: bool = False) -> Likeness | None:
    """None for two different matches. `same_labels` says that they share enough of players, date and name."""
    if stored.uncertain or new.uncertain:
        ways = [_in_any_order(stored, new)]
    else:
        ways = [_by_number(stored, new)]
        if ways[0].changes and max(len(stored.fingerprints), len(new.fingerprints)) <= _LONGEST_ALIGNED:
            ways.append(_aligned(stored, new))
    if same_file:
        return ways[0]
    best = min(ways, key=lambda way: (way.changes, -len(way.same)))
    if best.shifted and len(best.same) <= MOST_CHANGES:
        best = ways[0]
    if not best.changes:
        return best if best.same or same_labels else None
    if best.changes <= MOST_CHANGES and (
        len(best.same) >= best.changes if same_labels else _is_beyond_chance(stored, new, best)
    ):
        return best
    return _by_number(stored, new) if _is_retold(stored, new) else None


def compare_renamed(stored: DealList, new: DealList) -> Likeness | None:
    """For matches whose players, date or name differ, so that only their deals can show them to be one."""
    way = compare(stored, new, same_labels=False)
    if way is None:
        return None
    is_whole = not way.changes and len(way.same) == len(stored.numbers) >= _SURE_IF_WHOLE
    is_long = len(way.same) + way.changes >= _SURE_BY_SCORES and not (stored.uncertain or new.uncertain)
    return way if is_whole or is_long else None


def _is_retold(stored: DealList, new: DealList) -> bool:
    """Whether the deals have the same scores with other details, or with the two teams swapped throughout."""
    way = _by_number(*(each._replace(fingerprints=each.rough_fingerprints) for each in (stored, new)))
    own, other = ([team[twin] for twin in way.same.values()] for team in stored.scores)
    pairs = list(zip((new.scores[0][position] for position in way.same), own, other, strict=True))
    is_mixed = any(score == a != b for score, a, b in pairs) and any(score == b != a for score, a, b in pairs)
    return len(way.same) >= _SURE_BY_SCORES and not way.changes and not is_mixed


def _is_beyond_chance(stored: DealList, new: DealList, way: Likeness) -> bool:
    """Without labels to go by, many evenings start alike."""
    places = stored.numbers[-1] + way.inserted
    if stored.finished and new.numbers[-1] > places:
        return False
    return len(way.same) >= min(
        _SURE_BY_SCORES, _LEAST_SHARE * max(len(stored.fingerprints), len(new.fingerprints))
    )


def resembles(stored: DealList, new: DealList) -> bool:
    """Whether two matches that count as different have so much in common that the user should hear of it."""
    way = _by_number(stored, new)
    enough = min(_SURE_BY_SCORES - 2, max(len(stored.fingerprints), len(new.fingerprints)) - 1)
    return len(way.same) >= max(enough, 2, 2 * way.changes)


def _by_number(stored: DealList, new: DealList) -> Likeness:
    positions = {number: position for position, number in enumerate(stored.numbers)}
    likeness = Likeness({}, [], [])
    for position, number in enumerate(new.numbers):
        if (twin := positions.get(number)) is None:
            continue
        if stored.fingerprints[twin] == new.fingerprints[position]:
            likeness.same[position] = twin
        else:
            likeness.changed.append(position)
            likeness.dropped.append(twin)
    return likeness


def _aligned(stored: DealList, new: DealList) -> Likeness:
    """For a sheet in which a row was put in or taken out."""
    likeness, inserted = Likeness({}, [], [], shifted=True), 0
    steps = SequenceMatcher(None, stored.fingerprints, new.fingerprints, autojunk=False).get_opcodes()
    for step, (kind, start, stop, new_start, new_stop) in enumerate(steps, 1):
        if kind == "equal":
            likeness.same.update(zip(range(new_start, new_stop), range(start, stop), strict=True))
            continue
        overlap = min(stop - start, new_stop - new_start)
        likeness.changed.extend(range(new_start, new_start + overlap))
        likeness.dropped.extend(range(start, start + overlap if step == len(steps) else stop))
        if step < len(steps):
            # A rejected row has left a gap in the stored numbers, which its mended version may fill.
            room = stored.numbers[stop] - (stored.numbers[start - 1] if start else 0) - 1
            inserted += max(0, new_stop - new_start - room)
    return likeness._replace(inserted=inserted)


def _in_any_order(stored: DealList, new: DealList) -> Likeness:
    """A ragged sheet may be read in another order once it has grown."""
    waiting = defaultdict(list)
    for position in reversed(range(len(stored.fingerprints))):
        waiting[stored.fingerprints[position]].append(position)
    same = {position: waiting[each].pop() for position, each in enumerate(new.fingerprints) if waiting[each]}
    left = sorted(position for positions in waiting.values() for position in positions)
    fresh = [position for position in range(len(new.fingerprints)) if position not in same]
    if _continues(new, stored) and len(fresh) <= len(left):
        return Likeness(
            same | dict(zip(fresh, left, strict=False)), [], []
        )  # an earlier version of the sheet
    if _continues(stored, new) and not stored.finished:
        return Likeness(same, fresh[: len(left)], left, shifted=True, reread=True)
    overlap = min(len(left), len(fresh))
    inserted = max(0, len(new.fingerprints) - stored.numbers[-1]) if stored.finished else 0
    return Likeness(same, fresh[:overlap], left[:overlap], shifted=True, inserted=inserted)


def _continues(short: DealList, long: DealList) -> bool:
    """Whether each team's column in `long` starts as it does in `short`."""
    columns = ([list(filter(None, team)) for team in sheet.scores] for sheet in (short, long))
    return all(whole[: len(start)] == start for start, whole in zip(*columns, strict=True))
