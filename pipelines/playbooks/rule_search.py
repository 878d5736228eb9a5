"""The search for a short ordered list of rules that costs least over a sample of turns."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from trickbook.engine.core.records import Array
from trickbook.pipelines.allowance import checkpoint

MOST_CONDITIONS = 3  # of a rule, beside its decision
_BEAM = 4
# Before a rule has all its conditions its losses count for less, since a further condition may cut them away.
_LOSSES_COUNT = (0.35, 0.65, 1.0)
_REFINED = 5  # so many of the rules that the beam finds
_SHAKEN_OUT = 0.5


class Candidates(NamedTuple):
    """The rules with one choice. Turns that meet the same conditions are one pattern, which makes sums short."""

    rows: Array  # the turns at which the choice is legal
    costs: Array  # of the choice at each of those
    patterns: Array  # of each of those
    holds: Array  # by pattern and condition
    room: int  # for how many conditions, beside those that come with the choice

    @staticmethod
    def of(rows: Array, costs: Array, masks: Array, room: int) -> "Candidates":
        """`masks` is by row and condition, with at most 63 of those."""
        keys = masks @ (1 << np.arange(masks.shape[1]))
        _, firsts, patterns = np.unique(keys, return_index=True, return_inverse=True)
        return Candidates(rows, costs.astype(float), patterns, masks[firsts], room)


class Line(NamedTuple):
    """A rule in the search."""

    offer: int  # its place among the candidates
    conditions: tuple[int, ...]


class Insertion(NamedTuple):
    gain: float
    line: Line
    place: int


class RuleSearch:
    """`defaults` is what each turn costs where no rule decides, and `price` what a rule or a condition must gain."""

    def __init__(self, offers: Sequence[Candidates], defaults: Array, price: float) -> None:
        self._offers, self._defaults, self._price = offers, defaults.astype(float), price
        self._open = set(range(len(offers)))
        self._insertions: dict[tuple[Line, ...], Insertion] = {}

    def bar(self, offers: Iterable[int]) -> None:
        """No more rules with these choices are inserted."""
        self._open -= set(offers)
        self._insertions.clear()

    def cost(self, lines: Sequence[Line]) -> float:
        return float(self._outcome(lines)[1].sum()) + sum(map(self._price_of, lines))

    def best_insertion(self, lines: Sequence[Line]) -> Insertion:
        if (key := tuple(lines)) not in self._insertions:
            checkpoint()
            outcome = self._outcome(lines)
            found = [
                self._placed(Line(offer, self._grow(offer, self._gains(offer, place, outcome))), outcome)
                for offer in self._open
                for place in {0, len(lines) // 2, len(lines)}
            ]
            best = sorted(set(found), reverse=True)[:_REFINED]
            self._insertions[key] = max(self._refined(each, outcome) for each in best)
        return self._insertions[key]

    def revised(self, lines: Sequence[Line]) -> list[Line]:
        """Each rule in turn is taken out, and the best of its variants put back."""
        lines = list(lines)
        for line in tuple(lines):
            if line in lines:
                lines.remove(line)
                outcome = self._outcome(lines)
                best = self._refined(self._placed(line, outcome), outcome)
                if best.gain > 0:
                    lines.insert(best.place, best.line)
        return lines

    def _price_of(self, line: Line) -> float:
        with_the_choice = MOST_CONDITIONS - self._offers[line.offer].room
        return self._price * (1 + with_the_choice + len(line.conditions))

    def _outcome(self, lines: Sequence[Line]) -> tuple[Array, Array]:
        """For each turn, the place of the rule that decides, and the cost."""
        places, costs = np.full(len(self._defaults), len(lines)), self._defaults.copy()
        for place, line in reversed(list(enumerate(lines))):
            offer, meets = self._offers[line.offer], self._meets(line)
            places[offer.rows[meets]], costs[offer.rows[meets]] = place, offer.costs[meets]
        return places, costs

    def _meets(self, line: Line) -> Array:
        offer = self._offers[line.offer]
        return np.flatnonzero(np.take(offer.holds[:, line.conditions].all(axis=1), offer.patterns))

    def _gains(self, offer: int, place: int, outcome: tuple[Array, Array]) -> Array:
        """By pattern, for a rule at this place."""
        own, (places, costs) = self._offers[offer], outcome
        gains = (costs[own.rows] - own.costs) * (places[own.rows] >= place)
        return np.bincount(own.patterns, gains, len(own.holds))

    def _placed(self, line: Line, outcome: tuple[Array, Array]) -> Insertion:
        """At its best place. Of equal places it takes the last."""
        offer, meets, (places, costs) = self._offers[line.offer], self._meets(line), outcome
        rows = offer.rows[meets]
        gains = np.bincount(places[rows], costs[rows] - offer.costs[meets], 1)[::-1].cumsum()
        gain = float(gains.max()) - self._price_of(line)
        return Insertion(gain, line, len(gains) - 1 - int(gains.argmax()))

    def _totals(self, offer: int, conditions: tuple[int, ...], gains: Array) -> Array:
        """For each condition as one more."""
        holds = self._offers[offer].holds
        kept = np.flatnonzero(holds[:, conditions].all(axis=1) & (gains != 0))
        return np.asarray(np.einsum("n,nc->c", gains[kept], holds[kept]))

    def _grow(self, offer: int, gains: Array) -> tuple[int, ...]:
        """A beam search for the conditions that gain most."""
        beam: list[tuple[int, ...]] = [()]
        best: tuple[float, tuple[int, ...]] = float(gains.sum()), ()
        wins, room = np.maximum(gains, 0), self._offers[offer].room
        for size, losses_count in enumerate(_LOSSES_COUNT[-room:] if (gains > 0).any() else (), 1):
            hopes: dict[tuple[int, ...], float] = {}
            for conditions in beam:
                totals = self._totals(offer, conditions, gains)
                more = int(totals.argmax())
                if totals[more] - size * self._price > best[0]:
                    best = totals[more] - size * self._price, tuple(sorted({*conditions, more}))
                if size < room:
                    hope = losses_count * totals + (1 - losses_count) * self._totals(offer, conditions, wins)
                    hopes |= {tuple(sorted({*conditions, each})): hope[each] for each in range(len(hope))}
            beam = sorted((each for each in hopes if len(each) == size), key=hopes.__getitem__)[-_BEAM:]
        return best[1]

    def _refined(self, found: Insertion, outcome: tuple[Array, Array]) -> Insertion:
        """Drop, change or add one condition for as long as that gains."""
        while True:
            offer, conditions = found.line
            gains = self._gains(offer, found.place, outcome)
            stems = [tuple(each for each in conditions if each != dropped) for dropped in conditions]
            longer = stems + [conditions] * (len(conditions) < self._offers[offer].room)
            variants = stems + [(*stem, int(self._totals(offer, stem, gains).argmax())) for stem in longer]
            best = max(self._placed(Line(offer, tuple(sorted(set(each)))), outcome) for each in variants)
            if best.gain <= found.gain:
                return found
            found = best


def improved(
    searches: Sequence[RuleSearch],
    lists: list[list[Line]],
    size: int,
    shakes: int,
    shaker: np.random.Generator,
) -> list[list[Line]]:
    """A list for each search, with `size` rules in all. A shake drops a few rules by lot, and fills up again."""

    def cost(each: list[list[Line]]) -> float:
        return sum(search.cost(lines) for search, lines in zip(searches, each, strict=True))

    def settled(each: list[list[Line]]) -> list[list[Line]]:
        full = filled(searches, each, size)
        return [search.revised(lines) for search, lines in zip(searches, full, strict=True)]

    lists = settled(lists)
    for shake in range(shakes):
        kept = [
            [line for line in lines if kind != shake % len(lists) or shaker.random() > _SHAKEN_OUT]
            for kind, lines in enumerate(lists)
        ]
        lists = min(lists, settled(kept), key=cost)
    return filled(searches, lists, size)


def filled(searches: Sequence[RuleSearch], lists: list[list[Line]], size: int) -> list[list[Line]]:
    """Add the best rule, and once the lists are full drop the weakest for it, for as long as that gains."""
    lists = [list(lines) for lines in lists]
    while True:
        best, kind = max((searches[kind].best_insertion(lines), kind) for kind, lines in enumerate(lists))
        if best.gain <= 0:
            return lists
        lists[kind].insert(best.place, best.line)
        if sum(map(len, lists)) > size:
            loss, own, place = min(
                (search.cost(lines[:place] + lines[place + 1 :]) - search.cost(lines), own, place)
                for own, (search, lines) in enumerate(zip(searches, lists, strict=True))
                for place in range(len(lines))
            )
            if loss > best.gain - 1:
                del lists[kind][best.place]
                return lists
            del lists[own][place]
