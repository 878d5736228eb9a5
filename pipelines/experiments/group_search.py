"""Finding groups of rows in which some alternative gains, and confirming them on rows that the search did not see.

`proposed_groups` searches one set of rows, and `confirmed` tests its groups on another. Nothing here knows what a row
is, so it serves for an experiment's exceptions and for a playbook's losses alike.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import ndtr

from trickbook.engine.core.records import Array
from trickbook.pipelines.stats.intervals import ENOUGH

# The chance of confirming any group where none gains, shared among all that were proposed.
FALSE_ALARMS = 0.04
_SMALLEST_SHARE = 0.002
_FIRST_CONDITIONS = 20  # a pair starts from one of the most promising conditions
_SHORTLIST = 30  # groups whose merit is worked out exactly
# A group's merit is its total gain less so many standard errors. There are more pairs, so luck favours them more.
_CAUTION_ALONE, _CAUTION_IN_PAIRS = 1.0, 2.2
_PAIR_DISCOUNT = 0.85  # a second condition has to earn its place
# Ordinary rows with which a group's variance is pooled, so that a small one does not look certain.
_PRIOR_ROWS = 5
_UNSEEN_LOSS = 0.35  # of a large loss, that every group is charged with


class GainingGroup(NamedTuple):
    conditions: tuple[int, ...]  # one or two places among the masks
    alternative: int  # the column of the gains
    rows: Array  # a mask of the searched rows
    merit: float
    large_loss: float  # that this alternative meets in one of 100 searched rows


class GroupSample(NamedTuple):
    """Rows that the search did not see. Those with the same number in `deals` need not be independent."""

    within: Array  # by group and row
    gains: Array  # by row and alternative
    deals: Array


def proposed_groups(
    masks: Array, gains: Array, parts: Sequence[Array] = (), most: int = 4
) -> list[GainingGroup]:
    """Those that seem to gain most in all come first, and none mostly repeats an earlier one.

    `masks` is by condition and row, with the plainest conditions first. `gains` is by row and alternative: what that
    scores more than the present choice. If `parts` are given, as masks, a group lies wholly inside one of them.
    """
    found: list[GainingGroup] = []
    for part in parts or [np.ones(len(gains), bool)]:
        found += islice(_proposals(masks, gains.astype(float), part), most)
    return sorted(found, key=lambda group: -group.merit)[:most]


def confirmed(groups: Sequence[GainingGroup], sample: GroupSample, proposed: int = 0) -> list[int]:
    """The places of the groups that gain beyond chance, also apart from those confirmed before them.

    `proposed` is how many there were at first, if some have been dropped since.
    """
    found, covered = [], np.zeros(len(sample.deals), bool)
    deals = np.unique_inverse(sample.deals).inverse_indices
    limit = FALSE_ALARMS / max(1, proposed, len(groups))
    for place, (group, rows) in enumerate(zip(groups, sample.within, strict=True)):
        gains = sample.gains[:, group.alternative]
        if all(_luck(gains[each], deals[each], group.large_loss) < limit for each in (rows, rows & ~covered)):
            found.append(place)
            covered |= rows
    return found


def _proposals(masks: Array, gains: Array, part: Array) -> Iterator[GainingGroup]:
    """The best group of a part, then the best among the rows that it leaves, and so on."""
    smallest, gains = max(ENOUGH // 2, _SMALLEST_SHARE * len(gains)), gains[part]
    packed, barred = _packed(masks.compress(part, axis=1)), _packed(masks.compress(~part, axis=1))
    alternatives, left = np.flatnonzero(gains.any(axis=0)).tolist(), np.ones(len(gains), bool)
    while np.count_nonzero(left) >= smallest:
        groups = [
            (*_best_group(packed & _packed(left), gains[:, each], left, barred, smallest), each)
            for each in alternatives
        ]
        merit, conditions, alternative = max(groups, key=lambda each: each[0], default=(0, (), 0))
        if merit <= 0:
            return
        rows = masks[conditions[0]] & masks[conditions[-1]]
        loss = min(0, float(np.quantile(gains[:, alternative], 0.01)))
        is_mostly_new = 2 * np.count_nonzero(rows[part] & left) > np.count_nonzero(rows)
        if is_mostly_new:
            yield GainingGroup(conditions, alternative, rows, merit, loss)
        left &= ~rows[part]


def _best_group(
    packed: Array, gains: Array, rows: Array, barred: Array, smallest: float
) -> tuple[float, tuple[int, ...]]:
    """Its merit and its conditions. `barred` has the masks of the rows that a group must not hold."""
    spread, counts, totals = gains[rows].std(), _count(packed), _totals(packed, gains)
    # Pairs start from the conditions under which it does most clearly better than usual, or that keep to the part.
    error = np.sqrt(np.maximum(counts * (1 - counts / rows.sum()), 1))
    surprising = np.argsort((counts * gains[rows].mean() - totals) / error, kind="stable")[:_FIRST_CONDITIONS]
    inside = np.flatnonzero(~barred.any(axis=1)) if barred.size else surprising
    firsts = np.union1d(surprising, inside[np.argsort(-counts[inside], kind="stable")[:4]])
    # A condition paired with itself stands alone.
    everyone = np.arange(len(packed))
    first = np.concatenate([everyone, firsts.repeat(len(packed))])
    second = np.concatenate([everyone, np.tile(everyone, len(firsts))])
    both = packed[first] & packed[second]
    counts, is_pair = _count(both), first != second
    fits = (counts >= smallest) & ~(barred[first] & barred[second]).any(axis=1)
    rough = np.where(fits, _merit(_totals(both, gains), spread * np.sqrt(counts) / 2, is_pair), 0)
    best: tuple[float, tuple[int, ...]] = 0, ()
    for index in np.argsort(-rough, kind="stable")[: min(_SHORTLIST, int(np.sum(rough > 0)))]:
        own = gains[np.unpackbits(both[index].view(np.uint8), count=len(gains)).view(bool)]
        error = np.sqrt(len(own) * own.var() + _PRIOR_ROWS * spread**2)
        if (merit := float(_merit(own.sum(), error, is_pair[index]))) > best[0]:
            best = merit, tuple(sorted({int(first[index]), int(second[index])}))
    return best


def _merit(total: Array, error: Array, is_pair: Array) -> Array:
    return np.where(
        is_pair, _PAIR_DISCOUNT * (total - _CAUTION_IN_PAIRS * error), total - _CAUTION_ALONE * error
    )


def _packed(masks: Array) -> Array:
    """64 rows to a word. Matrix products would be shorter, but their threads fight with the bots' for the cores."""
    bits = np.packbits(masks, axis=-1)
    words = np.zeros((*bits.shape[:-1], -(-bits.shape[-1] // 8)), np.uint64)
    words.view(np.uint8)[..., : bits.shape[-1]] = bits
    return words


def _count(packed: Array) -> Array:
    return np.asarray(np.bitwise_count(packed).sum(axis=-1, dtype=np.int64))


def _totals(packed: Array, gains: Array) -> Array:
    """Each mask's total gain, near enough for a shortlist: the gains are rounded to a byte, and added bit by bit."""
    step = np.abs(gains).max() / 127
    step = float(np.ceil(step)) if step > 0.1 else step or 1.0  # whole points stay whole
    levels = np.rint(gains / step).astype(np.int64)
    lowest, totals = int(levels.min()), np.zeros(len(packed), np.int64)
    for bit in range(int(levels.max() - lowest).bit_length()):
        totals += _count(packed & _packed((levels - lowest) >> bit & 1 == 1)) << bit
    return np.asarray(step * (totals + lowest * _count(packed)))


def _luck(gains: Array, deals: Array, large_loss: float) -> float:
    """The chance that these rows would gain so much if their true gain were none.

    By empirical likelihood. A t test is fooled where a choice usually gains a little and now and then loses much, as a
    higher bid does. For the same reason the group is given a share of a large loss, which it may have missed by luck.
    """
    totals = np.bincount(deals, gains)[np.bincount(deals) > 0]
    if len(totals) < ENOUGH:
        return 1.0
    totals = np.append(totals, large_loss)
    weights = np.append(np.ones(len(totals) - 1), _UNSEEN_LOSS)
    if np.sum(weights * totals) <= 0 or totals.min() >= 0:
        return float(np.sum(weights * totals) <= 0)
    best = minimize_scalar(
        lambda stake: -np.sum(weights * np.log1p(stake * totals / -totals.min())),
        bounds=(0, 1),
        method="bounded",
    )
    return float(ndtr(-np.sqrt(max(0, -2 * best.fun))))
