"""Finding a count, and the rules that make every call from it.

Calls are played out both ways, and so are the two best suits. Least squares on the gains proposes counts in small whole
numbers, and the one that calls best is kept. Each round plays the calls of the round before, since what a bid gains
depends on the bids that follow it.
"""

from collections.abc import Iterator
from dataclasses import replace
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
from trickbook.pipelines.playbooks.watching import Side, match_ranges
from trickbook.pipelines.progress import Progress
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.words.conditions import Condition, column, meeting
from trickbook.pipelines.words.playbook import Playbook, PlaybookRule, Term
from trickbook.pipelines.words.playbook_file import read_rule, read_term
from trickbook.pipelines.words.vocabulary import FEATURES

MOST_FITTED_TERMS = 6
# What a player would count, in a game with card points and in one without. A minus sign is for what counts against.
_TERMS = {
    True: """trumps holds=trump-jack holds=trump-nine holds=trump-ace holds=trump-ten holds=jack-and-nine holds=stuk
             side_aces holds=ace-ten voids singletons -holds=bare-ten""",
    False: """trumps trump_honours holds=trump-ace holds=trump-king holds=trump-queen side_aces side_kings
              holds=ace-king voids singletons""",
}
_AUCTION_TERMS = "partner_called=bid -partner_called=pass"
_ROUNDS = {False: (0.08, 0.12, 0.8), True: (0.05, 0.08, 0.12, 0.15, 0.6)}  # shares of the deals, by has_bids
_SUBSETS, _HIGHEST_POINTS = 12, range(3, 13)
# What must be gained a deal, in the game's small edges, for one more rule and for one more point on the highest term.
_PRICE_OF_A_RULE, _PRICE_OF_A_POINT = 0.025, 0.005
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

    changes: Array  # in the terms
    longer: Array  # whether the second suit wins a tie
    gains: Array


class _Sample(NamedTuple):
    calls: _Calls
    swaps: _Swaps
    names_trump: bool
    is_forced_to_bid: bool


class _System(NamedTuple):
    points: Array  # for each of the candidate terms
    lines: dict[_Spot, int]
    reach: float  # a count this near to a line, or to another suit's, makes a close call


def fit_count(
    playbook: Playbook, rules: Rules, seed: int, first: int, deals: int, workers: Workers, progress: Progress
) -> Playbook:
    """The playbook with a count and rules for the calls, if the rules leave any choice in those."""
    terms, done = _candidates(rules), 0.0
    start = [2 if str(term.what) == "trumps" else int("trump" in str(term.what)) for term in terms]
    system, names_trump, is_forced = _System(np.array(start), {}, np.inf), False, False
    for share in _ROUNDS[rules.has_bids] if game_of(rules).has_calls else ():
        jobs = list(match_ranges(round(share * deals), first, size=64))
        side, samples = Side(rules, playbook.bot, DEFAULT_BOTS.a), []
        for sample in workers.map(_sample, ((side, terms, system, seed, each) for each in jobs)):
            samples.append(sample)
            progress(round(1000 * (done + share * len(samples) / len(jobs))), 1000)
        first, done = jobs[-1].stop, done + share
        calls = _Calls(*map(np.concatenate, zip(*(each.calls for each in samples), strict=True)))
        swaps = _Swaps(*map(np.concatenate, zip(*(each.swaps for each in samples), strict=True)))
        if not len(calls.gains) + len(swaps.gains):
            break
        names_trump |= any(each.names_trump for each in samples)
        is_forced |= any(each.is_forced_to_bid for each in samples)
        edge = game_of(rules).scale.small_edge * share * deals
        system = _best_system(terms, calls, swaps, edge)
        last = [("call", "pass")] * bool(len(calls.gains)) + [("call", "cheapest-bid")] * is_forced
        last += [("trump", "play")] * names_trump
        count = (
            Term(term.what, int(points)) for term, points in zip(terms, system.points, strict=True) if points
        )
        playbook = replace(
            playbook,
            count=tuple(count),
            rules=(
                *_call_rules(rules, system.lines),
                *(read_rule(rules.game, f"decision={decision}", then) for decision, then in last),
            ),
        )
    return playbook


def _candidates(rules: Rules) -> tuple[Term, ...]:
    """Each with the sign of its points."""
    words = f"{_TERMS[bool(game_of(rules).has_card_points)]} {_AUCTION_TERMS * rules.has_bids}".split()
    return tuple(read_term(rules.game, word.lstrip("-"), -1 if word[0] == "-" else 1) for word in words)


def _sample(side: Side, terms: tuple[Term, ...], system: _System, seed: int, matches: range) -> _Sample:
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
    changes, longer = values[rows, second] - values[rows, best], ties[rows, second] > ties[rows, best]
    return _Sample(
        _Calls(values[rows, best][tried], spots[tried], taken[tried] - passed, weights[tried]),
        _Swaps(changes[swapped], longer[swapped], other - taken[swapped]),
        bool(is_naming.any()),
        bool((~may_pass & ~is_naming).any()),
    )


def _spots(rules: Rules, features: Array, moves: Array) -> Array:
    standing, lowest = column(features, "bid"), rulebook(rules).min_bid
    bids = np.maximum(standing + 1, lowest) if game_of(rules).bids_then_trump else (moves - SUIT_BID) // 4
    seats = np.where(standing, UNKNOWN, np.log2(column(features, "seat")).astype(int))
    over_partner = meeting([Condition("role", "=", "partner")], features)
    return np.column_stack([standing, bids * rules.has_bids, over_partner, seats])


def _best_system(terms: tuple[Term, ...], calls: _Calls, swaps: _Swaps, edge: float) -> _System:
    """`edge` is the game's small edge over all the deals of the sample."""
    spots, kinds = np.unique(calls.spots, axis=0, return_inverse=True)
    is_close, both = calls.weights == 1, np.column_stack([calls.terms, calls.gains]).astype(float)
    sizes = np.maximum(1, np.bincount(kinds, is_close, len(spots)))
    means = np.column_stack([np.bincount(kinds, each * is_close, len(spots)) / sizes for each in both.T])
    centred = both - means[kinds]
    data = np.vstack([centred[is_close], np.column_stack([swaps.changes, swaps.gains])])
    products = np.einsum("ni,nj->ij", data, data)
    gram, moments = products[:-1, :-1] + np.eye(len(terms)), products[:-1, -1]
    # Counts are compared on the gains that all the terms together predict, which have far less luck in them.
    slopes = np.linalg.solve(gram, moments)
    expected = calls.weights * (np.einsum("ni,i", centred[:, :-1], slopes) + means[kinds, -1])
    expected_swaps = np.einsum("ni,i", swaps.changes, slopes)

    def worth(points: Array) -> float:
        swapping = 2 * (swaps.changes @ points) + swaps.longer > 0
        from_calls = _gains_by_line(calls.terms @ points, kinds, expected)[1].max(axis=1, initial=0).sum()
        return float(from_calls + expected_swaps[swapping].sum() - _PRICE_OF_A_POINT * edge * points.max())

    proposed = dict.fromkeys(_whole_counts(gram, moments, np.array([term.points for term in terms])))
    points = max(map(np.array, proposed), key=worth)
    counts = calls.terms @ points
    lowest, gains = _gains_by_line(counts, kinds, calls.weights * calls.gains)
    by_spot = dict(zip((_Spot(*each) for each in spots.tolist()), gains, strict=True))
    lines = {spot: lowest + line for spot, line in _lines(by_spot, _PRICE_OF_A_RULE * edge).items()}
    return _System(points, lines, 0.45 * float(points.max() + np.abs(points).sum() / 3))


def _whole_counts(gram: Array, moments: Array, signs: Array) -> Iterator[tuple[int, ...]]:
    """The sets of terms that explain most, each rounded at several scales."""
    subsets = np.array(list(combinations(range(len(signs)), MOST_FITTED_TERMS)))
    slopes = np.linalg.solve(gram[subsets[:, :, None], subsets[:, None]], moments[subsets][..., None])[..., 0]
    slopes *= slopes * signs[subsets] > 0  # a term with the wrong sign is left out
    explained = 2 * np.sum(slopes * moments[subsets], axis=1) - np.einsum(
        "si,sij,sj->s", slopes, gram[subsets[:, :, None], subsets[:, None]], slopes
    )
    for index in np.argsort(-explained, kind="stable")[:_SUBSETS]:
        for highest in _HIGHEST_POINTS:
            points = np.zeros(len(signs), int)
            points[subsets[index]] = np.rint(slopes[index] * highest / np.abs(slopes[index]).max())
            yield tuple(points.tolist())


def _gains_by_line(counts: Array, kinds: Array, gains: Array) -> tuple[int, Array]:
    """The lowest count, and by spot and line from there on: the gain of taking every contract from that line up."""
    lowest = int(counts.min(initial=0))
    shape = int(kinds.max(initial=-1)) + 1, int(counts.max(initial=0)) - lowest + 1
    sums = np.bincount(kinds * shape[1] + counts - lowest, gains, shape[0] * shape[1]).reshape(shape)
    return lowest, sums[:, ::-1].cumsum(axis=1)[:, ::-1]


def _lines(gains: dict[_Spot, Array], price: float) -> dict[_Spot, int]:
    """Seats share a line unless one of their own pays for its rule. A higher bid never takes a lower count."""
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
    lines = {spot: best(group)[1] for group in groups if best(group)[0] > 0 for spot in group}
    for spot in sorted(each for each in gains if each.standing):
        lower = [
            each for each in gains if each.standing and each < spot and each.over_partner == spot.over_partner
        ]
        if all(each in lines for each in lower):
            floor = max((lines[each] for each in lower if each.bid < spot.bid), default=0)
            if gains[spot][floor:].max() > price:
                lines[spot] = floor + int(gains[spot][floor:].argmax())
    return lines


def _call_rules(rules: Rules, lines: dict[_Spot, int]) -> Iterator[PlaybookRule]:
    opening = {spot: line for spot, line in sorted(lines.items()) if not spot.standing}
    for line in dict.fromkeys(opening.values()):
        spots = [spot for spot in opening if opening[spot] == line]
        seats = f"seat={','.join(_SEATS[spot.seat] for spot in spots)}" * (len(spots) < len(_SEATS))
        when = f"decision=call {'bid=0' * rules.has_bids} {seats} count>={line}"
        yield read_rule(rules.game, when, f"bid-{spots[0].bid}" if rules.has_bids else "play")
    for spot in sorted(lines.keys() - opening.keys(), key=lambda each: (each.over_partner, each)):
        role = "partner" if spot.over_partner else "defender"
        when = f"decision=call role={role} bid={spot.standing} count>={lines[spot]}"
        yield read_rule(rules.game, when, f"bid-{spot.bid}")
