"""From yes-or-no searches to the verdict and the exact score of Klaverjassen and Kruisjassen."""

from trickbook.engine.core.jit import compiled, lowest_bit
from trickbook.engine.core.masks import team_of
from trickbook.engine.core.records import Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.klaverjas.scoring import PIT_BONUS
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.solver.equivalence import find_likes
from trickbook.engine.solver.nodes import NO_ESCAPE, Search, advance, playable
from trickbook.engine.solver.search import pursue
from trickbook.engine.solver.transpositions import EDITIONS

_ANY_MARGIN = -5000
_BEYOND = 2000  # no deal scores this much
_FIRST_STRIDE, _STRIDE_GROWTH = 16, 4


@compiled
def open_deal(rules: Rulebook, search: Search, memories: Array, table: Table, hands: Array) -> None:
    """Turn to another deal. What is remembered from then on serves every position of that deal."""
    for seat in range(4):
        search.hands[seat] = hands[seat]
    search.trump, search.makers, search.bid = table.trump, team_of(table.maker), table.bid
    find_likes(rules.game, search)
    search.success[:] = 0
    search.edition += 1
    if search.edition == EDITIONS:
        search.edition = 1
        for place in range(len(memories)):
            memories[place].key = 0


@compiled
def can_make(rules: Rulebook, search: Search, nodes: Array, memories: Array) -> bool:
    search.tricks, search.escape, search.pit_bonus = 0, NO_ESCAPE, 0
    if rules.has_bids:
        search.tricks, search.margin = search.bid, _ANY_MARGIN
    else:
        search.margin = 2 * rules.goal - rules.total_points if rules.goal else 1
    return pursue(rules, search, nodes, memories) >= search.margin


@compiled
def _game_points(rules: Rulebook, search: Search, nodes: Array, memories: Array) -> int:
    if can_make(rules, search, nodes, memories):
        search.tricks, search.margin = rules.tricks, _ANY_MARGIN
        return 1 + (pursue(rules, search, nodes, memories) >= search.margin)
    search.margin = 1 + rules.total_points - 2 * rules.goal
    if pursue(rules, search, nodes, memories) >= search.margin:
        return 0
    search.tricks, search.margin = 1, _ANY_MARGIN
    return -2 + (pursue(rules, search, nodes, memories) >= search.margin)


@compiled
def _narrow(rules: Rulebook, search: Search, nodes: Array, memories: Array, score: int) -> tuple[int, int]:
    """Ask whether the makers can get `score`. Returns the range in which that leaves the value."""
    search.tricks, search.margin = (search.bid, score) if rules.has_bids else (0, max(2, score))
    search.escape = max(NO_ESCAPE, -score - rules.total_points)
    search.pit_bonus = PIT_BONUS
    result = pursue(rules, search, nodes, memories)
    if search.escape == NO_ESCAPE:
        if result >= search.margin:
            return result, _BEYOND
        may_be_made = rules.has_bids or result > 0
        return -_BEYOND, max(result, -rules.total_points) if may_be_made else -rules.total_points
    if rules.has_bids:
        return (score, _BEYOND) if result >= search.margin else (-_BEYOND, score - 2)
    nat = -rules.total_points - search.escape // 10 * 10
    return (nat, _BEYOND) if result >= search.margin else (-_BEYOND, nat - 10)


@compiled
def exact_value(rules: Rulebook, search: Search, nodes: Array, memories: Array, guess: int) -> int:
    """The makers' final score less the defenders'. In Klaverjassen that is always even."""
    if rules.goal:
        return _game_points(rules, search, nodes, memories)
    lowest, highest, stride = -_BEYOND, _BEYOND, _FIRST_STRIDE
    while lowest < highest:
        score = min(max(guess & ~1, lowest + 2), highest)
        floor, ceiling = _narrow(rules, search, nodes, memories, score)
        lowest, highest = max(lowest, floor), min(highest, ceiling)
        # Stride towards the value until it is passed, then halve what is left.
        middle = (lowest + highest >> 1) + 1
        guess = min(lowest + stride, middle) if floor >= score else max(highest - stride, middle)
        stride += _STRIDE_GROWTH
    return lowest


@compiled
def value_cards(
    rules: Rulebook, search: Search, nodes: Array, memories: Array, guess: int, values: Array
) -> int:
    """Write the value of each legal card into `values`, by card, and return those cards."""
    cards = legal = playable(rules, search, nodes[0])
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        advance(rules, search, nodes[0], card, nodes[1])
        values[card] = guess = exact_value(rules, search, nodes[1:], memories, guess)
    return legal
