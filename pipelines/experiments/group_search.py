"""Finding groups of rows in which some alternative gains, and confirming each on rows that the search did not see.

The deals are split in two halves. Each half proposes a few groups of one or two conditions, and the other half tests
them. Nothing here knows what a row is, so it serves for an experiment's exceptions and for a playbook's losses alike.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import ndtr

from trickbook.engine.core.records import Array
from trickbook.pipelines.stats.intervals import ENOUGH

FALSE_ALARMS = 0.04  # the chance of reporting any group where none gains, shared among all that are tested
_SMALLEST_SHARE = 0.01
_FIRST_CONDITIONS = 20  # a pair starts from one of the most promising conditions
# A group's merit is its total gain less so many standard errors. There are more pairs, so luck favours them more.
_CAUTION_ALONE, _CAUTION_IN_PAIRS = 1.5, 2.2
_PAIR_DISCOUNT = 0.85  # a second condition has to earn its place
_SHORTLIST = 30  # groups whose merit is worked out exactly
_PRIOR_ROWS = 5  # ordinary rows with which a group's variance is pooled, so that a small one does not look certain
_UNSEEN_LOSS = 0.5
_HALVING_SEED = 5232


class GainingGroup(NamedTuple):
    conditions: tuple[int, ...]  # places among the masks
    alternative: int  # the column of the gains
    rows: Array  # a mask


def confirmed_groups(
    masks: Array, gains: Array, deals: Array, parts: Sequence[Array] = (), most: int = 3
) -> list[GainingGroup]:
    """Those that gain most in all come first, and none mostly repeats an earlier one.

    `masks` is by condition and row, with the plainest conditions first. `gains` is by row and alternative: what that
    scores more than the present choice. Rows with the same number in `deals` are not independent. If `parts` are
    given, as masks, a group lies wholly inside one of them.
    """
    gains = gains.astype(float)
    deals = np.unique(deals, return_inverse=True)[1]
    first_half = np.random.default_rng(_HALVING_SEED).integers(2, size=len(deals))[deals] == 0
    confirmed = []
    for searched in (first_half, ~first_half):
        proposed = [
            group
            for part in parts or [np.ones(len(deals), bool)]
            for group in islice(_proposals(masks, gains, searched & part, ~part), most)
        ]
        confirmed += [
            group
            for group in proposed
            if _luck(gains[:, group.alternative], deals, group.rows & ~searched)
            < FALSE_ALARMS / 2 / len(proposed)
        ]
    return _distinct(confirmed, gains, deals)[:most]


def _proposals(
    masks: Array, gains: Array, rows: Array, outside: Array
) -> Iterator[GainingGroup]:
    """The best group among `rows`, then the best among the rows that it leaves, and so on."""
    smallest = max(ENOUGH, _SMALLEST_SHARE * np.count_nonzero(rows))
    barred, alternatives = _packed(masks[:, outside]), np.flatnonzero(gains[rows].any(axis=0))
    packed, gains, left = _packed(masks[:, rows]), gains[rows], np.ones(np.count_nonzero(rows), bool)
    while np.count_nonzero(left) >= smallest:
        groups = [
            (*_best_group(packed & _packed(left), gains[:, each], left, barred, smallest), int(each))
            for each in alternatives
        ]
        merit, conditions, alternative = max(groups, key=lambda each: each[0], default=(0, (), 0))
        if merit <= 0:
            return
        group = GainingGroup(conditions, alternative, masks[list(conditions)].all(axis=0))
        yield group
        left &= ~group.rows[rows]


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
    return np.where(is_pair, _PAIR_DISCOUNT * (total - _CAUTION_IN_PAIRS * error), total - _CAUTION_ALONE * error)


def _packed(masks: Array) -> Array:
    """64 rows to a word. Matrix products would be shorter, but their threads fight with the bots' for the cores."""
    bits = np.packbits(masks, axis=-1)
    padding = [(0, 0)] * (masks.ndim - 1) + [(0, -bits.shape[-1] % 8)]
    return np.ascontiguousarray(np.pad(bits, padding)).view(np.uint64)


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
    return step * (totals + lowest * _count(packed))


def _luck(gains: Array, deals: Array, rows: Array) -> float:
    """The chance that these rows would gain so much if their true gain were none.

    By empirical likelihood. A t test is fooled where a choice usually gains a little and now and then loses much, as a
    higher bid does. For the same reason the group is given a share of a large loss, which it may have missed by luck.
    """
    counts = np.bincount(deals[rows])
    totals = np.bincount(deals[rows], gains[rows])[counts > 0]
    if len(totals) < ENOUGH:
        return 1.0
    totals = np.append(totals, min(0, np.quantile(gains, 0.01)))
    weights = np.append(np.ones(len(totals) - 1), _UNSEEN_LOSS)
    if np.sum(weights * totals) <= 0 or totals.min() >= 0:
        return float(np.sum(weights * totals) <= 0)
    best = minimize_scalar(
        lambda stake: -np.sum(weights * np.log1p(stake * totals / -totals.min())), bounds=(0, 1), method="bounded"
    )
    return float(ndtr(-np.sqrt(max(0, -2 * best.fun))))


def _distinct(groups: list[GainingGroup], gains: Array, deals: Array) -> list[GainingGroup]:
    def worth(group: GainingGroup) -> float:
        total = float(gains[group.rows, group.alternative].sum())
        return total * (_PAIR_DISCOUNT if group.conditions[1:] else 1)

    kept, covered = [], np.zeros(len(deals), bool)
    for group in sorted(groups, key=worth, reverse=True):
        new = group.rows & ~covered
        is_mostly_new = 2 * new.sum() > group.rows.sum()
        if worth(group) > 0 and is_mostly_new and _luck(gains[:, group.alternative], deals, new) < 0.025:
            kept.append(group)
            covered |= group.rows
    return kept
