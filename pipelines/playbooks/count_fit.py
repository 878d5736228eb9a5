"""Finding a count, and the rules that make every call from it.

Calls are played out both ways, and so are the two best suits. Least squares on the gains proposes counts in small
whole numbers, which are then changed point by point while they call better. Each round plays the calls of the round
before, since what a bid gains depends on the bids that follow it.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from trickbook.engine.bots.settings import DEFAULT_BOTS
from trickbook.engine.core.calls import PASS, SUIT_BID
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.trials.turns import describe_trumps
from trickbook.engine.words import features as compiled
from trickbook.pipelines.playbooks.watching import Sample, Side, match_ranges
from trickbook.pipelines.progress import Progress
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.stats.facts import has_points
from trickbook.pipelines.words.conditions import Condition, column, meeting
from trickbook.pipelines.words.playbook import Playbook, PlaybookRule, Term
from trickbook.pipelines.words.playbook_file import read_rule, read_term
from trickbook.pipelines.words.vocabulary import FEATURES

MOST_FITTED_TERMS = 6
# What a player would count, in a game with card points and in one without. A minus sign is for what counts against.
# The ace of trumps may count either way: where a pass leads to another trump, it is worth more as a side ace.
_TERMS = {
    True: """trumps holds=trump-jack holds=trump-nine ±holds=trump-ace holds=trump-ten holds=jack-and-nine holds=stuk trumps>=4
             side_aces holds=ace-ten voids singletons -holds=bare-ten -side_jacks""",
    False: "trumps trump_honours holds=trump-ace side_aces side_kings holds=ace-king voids singletons",
}
_AUCTION_TERMS = "partner_called=bid -partner_called=pass"
_SUIT_AUCTION_TERMS = "trump_bid_by=partner -trump_bid_by=opponent"
_SIGNS = {"-": -1, "±": 0}
# Shares of the deals, by whether there are bids. A count is fitted to the last few rounds together: partners who both
# answered only the last round would swing between bold and timid.
_ROUNDS = {False: (0.1, 0.2, 0.7), True: (0.03, 0.03, 0.04, 0.05, 0.07, 0.1, 0.14, 0.18, 0.18, 0.18)}
_REMEMBERED = 4
_HIGHEST_POINTS = {True: 10, False: 5}  # for a term, in a game with card points and in one without
_FIRST_SCALES = 3, 4, 5, 7, 9  # the highest points of the counts from which the search starts
_DOUBT = 100  # so many calls without a gain are imagined for each product of two terms
# What must be gained a deal, in the game's small edges, for one more rule and for one more point in the count. A point
# against costs double, or else "each side jack −3" would do as well as "the jack of trumps +3" in choosing a suit.
_PRICE_OF_A_RULE, _PRICE_OF_A_POINT = 0.04, 0.001
_FAR_SAMPLE = 6  # of the hands that are far from the line, one in so many is played out
_SEATS = tuple(FEATURES["seat"].values)


class _Spot(NamedTuple):
    """A kind of call that has a line of its own: the lowest count with which to take the contract."""

    standing: int  # the highest bid so far; 0 for none
    bid: int  # the cheapest; 0 without an auction
    over_partner: bool
    seat: int  # UNKNOWN after a bid


class _Calls(NamedTuple):
    """A row for each call that was played out both ways."""

    terms: Array
    spots: Array  # the fields of a `_Spot`
    gains: Array  # over a pass
    weights: Array  # how many calls it stands for


class _Swaps(NamedTuple):
    """A row for each time that the second best suit was played out too."""

    first: Array  # the terms with the best suit
    second: Array
    longer: Array  # whether the second suit wins a tie
    gains: Array


class _Tried(NamedTuple):
    calls: _Calls
    swaps: _Swaps
    names_trump: bool
    is_forced_to_bid: bool


class _System(NamedTuple):
    points: Array  # for each of the candidate terms
    lines: dict[_Spot, int]
    floor: int  # the lowest count that was seen: a line down there is no condition
    reach: float  # a count this near to a line, or to another suit's, makes a close call


def fit_count(rules: Rules, sample: Sample, workers: Workers, progress: Progress) -> Playbook:
    """A playbook with a count and rules for the calls, if the rules leave any choice in those."""
    (seed, first, deals), playbook, terms, done = sample, Playbook("", rules.game), _candidates(rules), 0.0
    start = [2 if str(term.what) == "trumps" else int("trump" in str(term.what)) for term in terms]
    system, names_trump, is_forced = _System(np.array(start), {}, 0, np.inf), False, False
    rounds: deque[tuple[float, list[_Tried]]] = deque(maxlen=_REMEMBERED)
    for share in _ROUNDS[rules.has_bids] if game_of(rules).has_calls else ():
        jobs = list(match_ranges(round(share * deals), first, size=64))
        side, parts = Side(rules, playbook.bot, DEFAULT_BOTS.a), []
        for part in workers.map(_try_calls, ((side, terms, system, seed, each) for each in jobs)):
            parts.append(part)
            progress(round(1000 * (done + share * len(parts) / len(jobs))), 1000)
        first, done = jobs[-1].stop, done + share
        rounds.append((share, parts))
        share, parts = sum(each for each, _ in rounds), [part for _, own in rounds for part in own]
        calls = _Calls(*map(np.concatenate, zip(*(each.calls for each in parts), strict=True)))
        swaps = _Swaps(*map(np.concatenate, zip(*(each.swaps for each in parts), strict=True)))
        if not len(calls.gains) + len(swaps.gains):
            break
        names_trump |= any(each.names_trump for each in parts)
        is_forced |= any(each.is_forced_to_bid for each in parts)
        edge = game_of(rules).scale.small_edge * share * deals
        system = _best_system(terms, calls, swaps, edge, _HIGHEST_POINTS[has_points(rules)])
        last = [("call", "pass")] * bool(len(calls.gains)) + [("call", "cheapest-bid")] * is_forced
        last += [("trump", "play")] * names_trump
        count = (
            Term(term.what, int(points)) for term, points in zip(terms, system.points, strict=True) if points
        )
        playbook = replace(
            playbook,
            count=tuple(count),
            rules=(
                *_call_rules(rules, system),
                *(read_rule(rules.game, f"decision={decision}", then) for decision, then in last),
            ),
        )
    return playbook


def _candidates(rules: Rules) -> tuple[Term, ...]:
    """Each with the sign of its points, or 0 for either."""
    words = f"{_TERMS[has_points(rules)]} {_AUCTION_TERMS * rules.has_bids}".split()
    words += _SUIT_AUCTION_TERMS.split() * FEATURES["trump_bid_by"].applies(rules)
    return tuple(read_term(rules.game, word.lstrip("-±"), _SIGNS.get(word[0], 1)) for word in words)


def _try_calls(side: Side, terms: tuple[Term, ...], system: _System, seed: int, matches: range) -> _Tried:
    turns = side.watch(seed, matches, calls_only=True)[0]
    rows = np.arange(len(turns.tables))
    features, moves = (
        np.zeros((len(rows), 4, len(compiled.FEATURES)), np.int32),
        np.zeros((len(rows), 5), np.int8),
    )
    describe_trumps(rulebook(side.rules), side.styles[0], turns, features, moves)
    may_pass, flat = moves[:, 4] == PASS, features.reshape(-1, len(compiled.FEATURES))
    values = np.column_stack(
        [meeting([each.what], flat) if each.what.sign else column(flat, each.what.feature) for each in terms]
    ).reshape(len(rows), 4, len(terms))
    counts, ties = (
        values @ system.points,
        (256 * column(flat, "trumps") + column(flat, "strength")).reshape(-1, 4),
    )
    order = np.lexsort((-ties, -counts, moves[:, :4] == UNKNOWN))
    best, second = order[:, 0], order[:, 1]
    own, take = features[rows, best], moves[rows, best]
    is_naming = meeting([Condition("decision", "=", "trump")], own)

    spots = _spots(side.rules, own, take)
    lines = np.array([system.lines.get(_Spot(*each), np.inf) for each in spots.tolist()])
    is_close = ~np.isfinite(lines) | (np.abs(counts[rows, best] + 0.5 - lines) <= system.reach)
    weights = np.where(is_close, 1, _FAR_SAMPLE)
    tried = may_pass & (take != UNKNOWN) & (turns.deal_numbers % weights == 0)
    names_now = is_naming if game_of(side.rules).bids_then_trump else turns.trials["move"] != PASS
    swapped = names_now & (moves[rows, second] != UNKNOWN)
    swapped &= counts[rows, best] - counts[rows, second] <= system.reach

    taken, either = np.zeros(len(rows), np.int64), tried | swapped
    taken[either] = side.play_on(turns.where(either), take[either], best[either])
    passed = side.play_on(turns.where(tried), PASS)
    other = side.play_on(turns.where(swapped), moves[rows, second][swapped], second[swapped])
    longer = ties[rows, second] > ties[rows, best]
    return _Tried(
        _Calls(values[rows, best][tried], spots[tried], taken[tried] - passed, weights[tried]),
        _Swaps(
            values[rows, best][swapped],
            values[rows, second][swapped],
            longer[swapped],
            other - taken[swapped],
        ),
        bool(is_naming.any()),
        bool((~may_pass & ~is_naming).any()),
    )


def _spots(rules: Rules, features: Array, moves: Array) -> Array:
    standing, lowest = column(features, "bid"), rulebook(rules).min_bid
    bids = np.maximum(standing + 1, lowest) if game_of(rules).bids_then_trump else (moves - SUIT_BID) // 4
    seats = np.where(standing, UNKNOWN, np.log2(column(features, "seat")).astype(int))
    over_partner = meeting([Condition("role", "=", "partner")], features)
    return np.column_stack([standing, bids * rules.has_bids, over_partner, seats])


def _best_system(terms: tuple[Term, ...], calls: _Calls, swaps: _Swaps, edge: float, highest: int) -> _System:
    """`edge` is the game's small edge over all the deals of the sample."""
    spots, kinds = np.unique(calls.spots, axis=0, return_inverse=True)
    # Calls with the same terms at the same spot are one row from here on, and so are equal pairs of suits.
    keys, rows = np.unique(np.column_stack([kinds, calls.terms]), axis=0, return_inverse=True)
    kinds, hands = keys[:, 0], keys[:, 1:]
    sizes, gains = np.bincount(rows, calls.weights), np.bincount(rows, calls.weights * calls.gains)
    tried = np.bincount(rows, calls.weights == 1)
    keys, rows = np.unique(
        np.column_stack([swaps.longer, swaps.first, swaps.second]), axis=0, return_inverse=True
    )
    longer, (first, second), swapped = keys[:, 0], np.hsplit(keys[:, 1:], 2), np.bincount(rows)

    # Counts are compared on the gains that the terms and their products predict, which have far less luck in them.
    inputs = np.block(
        [
            [kinds[:, None] == np.arange(len(spots)), _with_products(hands)],
            [np.zeros((len(first), len(spots))), _with_products(second) - _with_products(first)],
        ]
    )
    weights = np.append(tried + (sizes - tried) / _FAR_SAMPLE**2, swapped)
    means = np.append(gains / sizes, np.bincount(rows, swaps.gains) / swapped)
    gram, moments = (
        np.einsum("ni,nj->ij", inputs * weights[:, None], inputs),
        np.einsum("ni,n", inputs, weights * means),
    )
    plain = len(spots) + len(terms)
    gram += np.diag(np.where(np.arange(len(gram)) < plain, 1, _DOUBT))
    expected = np.einsum("ni,i", inputs, np.linalg.solve(gram, moments)) * np.append(sizes, swapped)

    by_term = np.ascontiguousarray(np.vstack([hands, second - first]).T, np.int16)

    @cache
    def worth(count: tuple[int, ...]) -> float:
        points, calls = np.array(count, np.int16), len(hands)
        counts = np.einsum("t,tn", points[points != 0], by_term[points != 0])
        from_calls = _gains_by_line(counts[:calls], kinds, expected[:calls])[1].max(axis=1, initial=0).sum()
        from_swaps = np.einsum("n,n", expected[calls:], 2 * counts[calls:] + longer > 0)
        return float(
            from_calls + from_swaps - _PRICE_OF_A_POINT * edge * np.maximum(points, -2 * points).sum()
        )

    slopes = np.linalg.solve(gram[:plain, :plain], moments[:plain])[len(spots) :]
    signs = np.array(
        [term.points or (1 if slope > 0 else -1) for term, slope in zip(terms, slopes, strict=True)]
    )
    starts = (_rounded(np.maximum(slopes * signs, 0), top) * signs for top in _FIRST_SCALES if top <= highest)
    points = np.array(
        max((_climbed(tuple(each.tolist()), signs, highest, worth) for each in starts), key=worth)
    )
    lowest, by_line = _gains_by_line(hands @ points, kinds, gains)
    by_spot = dict(zip((_Spot(*each) for each in spots.tolist()), by_line, strict=True))
    lines = {spot: lowest + line for spot, line in _lines(by_spot, _PRICE_OF_A_RULE * edge).items()}
    floor = int((hands @ points).min(initial=highest * 99))
    return _System(points, lines, floor, 0.45 * float(points.max() + np.abs(points).sum() / 3))


def _with_products(terms: Array) -> Array:
    one, other = np.triu_indices(terms.shape[1])
    return np.column_stack([terms, terms[:, one] * terms[:, other]])


def _rounded(slopes: Array, highest: int) -> Array:
    """The largest few, in whole numbers."""
    kept = slopes * (np.argsort(np.argsort(-slopes)) < MOST_FITTED_TERMS)
    return np.asarray(np.rint(kept * highest / max(kept.max(), 1e-9)).astype(int))


def _climbed(
    count: tuple[int, ...], signs: Array, highest: int, worth: Callable[[tuple[int, ...]], float]
) -> tuple[int, ...]:
    """Add a point to a term, take one off, or both, for as long as that gains."""
    steps = np.vstack([np.zeros(len(signs), int), np.diag(signs)])
    while True:
        nearby = (np.array(count) + steps[:, None] - steps).reshape(-1, len(signs))
        sizes = nearby * signs
        fits = (sizes.min(axis=1) >= 0) & (sizes.max(axis=1) <= highest) & (sizes.max(axis=1) > 0)
        best = max(
            map(tuple, nearby[fits & (np.count_nonzero(nearby, axis=1) <= MOST_FITTED_TERMS)].tolist()),
            key=worth,
        )
        if any(count) and worth(best) <= worth(count):
            return count
        count = best


def _gains_by_line(counts: Array, kinds: Array, gains: Array) -> tuple[int, Array]:
    """The lowest count, and by spot and line from there on: the gain of taking every contract from that line up."""
    lowest = int(counts.min(initial=0))
    shape = int(kinds.max(initial=-1)) + 1, int(counts.max(initial=0)) - lowest + 1
    sums = np.bincount(kinds * shape[1] + counts - lowest, gains, shape[0] * shape[1]).reshape(shape)
    return lowest, sums[:, ::-1].cumsum(axis=1)[:, ::-1]


def _opening_lines(gains: dict[_Spot, Array], price: float) -> dict[_Spot, int]:
    """Seats share a line, unless one of their own pays for its rule."""
    groups = [[spot] for spot in gains if not spot.standing]

    def best(spots: list[_Spot]) -> tuple[float, int]:
        total = np.sum([gains[spot] for spot in spots], axis=0)
        return float(total.max()), int(total.argmax())

    while len(groups) > 1:
        loss, one, other = min(
            (best(a)[0] + best(b)[0] - best(a + b)[0], a, b) for a, b in combinations(groups, 2)
        )
        if loss > price:
            break
        groups = [*(each for each in groups if each not in (one, other)), one + other]
    return {spot: best(group)[1] for group in groups if best(group)[0] > 0 for spot in group}


def _lines(gains: dict[_Spot, Array], price: float) -> dict[_Spot, int]:
    """A higher bid never takes a lower count, and neither does one over partner."""
    lines = _opening_lines(gains, price)
    for spot in sorted(each for each in gains if each.standing):
        alike = [each for each in lines if each.standing and each.over_partner == spot.over_partner]
        floor = max((lines[each] for each in alike if each.bid < spot.bid), default=0)
        floor = max(floor, lines.get(spot._replace(over_partner=False), 0))
        if gains[spot][floor:].max() > price:
            lines[spot] = floor + int(gains[spot][floor:].argmax())
    return lines


def _call_rules(rules: Rules, system: _System) -> Iterator[PlaybookRule]:
    def needing(line: int) -> str:
        return f"count>={line}" if line > system.floor else ""

    lines = system.lines
    opening = {spot: line for spot, line in sorted(lines.items()) if not spot.standing}
    if rules.has_bids and opening:  # a seat whose partner always opens was never tried
        strictest, seen = max(opening, key=opening.__getitem__), {spot.seat for spot in opening}
        opening |= {
            strictest._replace(seat=seat): opening[strictest] for seat in range(4) if seat not in seen
        }
        opening = dict(sorted(opening.items()))
    for line in dict.fromkeys(opening.values()):
        spots = [spot for spot in opening if opening[spot] == line]
        seats = f"seat={','.join(_SEATS[spot.seat] for spot in spots)}" * (len(spots) < len(_SEATS))
        when = f"decision=call {'bid=0' * rules.has_bids} {seats} {needing(line)}"
        yield read_rule(rules.game, when, f"bid-{spots[0].bid}" if rules.has_bids else "play")
    for spot in sorted(lines.keys() - opening.keys(), key=lambda each: (each.over_partner, each)):
        role = "partner" if spot.over_partner else "defender"
        when = f"decision=call role={role} bid={spot.standing} {needing(lines[spot])}"
        yield read_rule(rules.game, when, f"bid-{spot.bid}")
