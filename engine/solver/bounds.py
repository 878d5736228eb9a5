"""What can be said about a position between tricks without playing it out."""

from trickbook.engine.core.cards import EVERY_SUIT, ONE_SUIT, QUEEN, SUIT_WIDTH
from trickbook.engine.core.jit import count_bits, inlined, lowest_bit
from trickbook.engine.games.klaverjas.scoring import PIT_BONUS
from trickbook.engine.games.ranking import ANY_GAME
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.solver.holdings import TRUMP_POINTS, TRUMPS_ABOVE, ranks_in
from trickbook.engine.solver.nodes import Node, Search, roem_in

# A result is a margin, or one of these where the margin does not matter. Both lie far past any margin.
WON, LOST = 20_000, -20_000
OPEN = 30_000

_RUN_OF_THREE, _FOURTH_IN_RUN, _STUK = 20, 30, 20


@inlined
def roem_to_come(rules: Rulebook, search: Search, node: Node) -> tuple[int, int]:
    """At most how much roem is still to fall, and the cards that can be part of it.

    The cards of one trick come from different hands, which rules most combinations out.
    """
    if not rules.has_roem:
        return 0, 0
    left, every_hand = node.left, ONE_SUIT
    next_door = two_apart = three_apart = 0  # the lower of two such cards in one hand
    for seat in range(4):
        hand = search.hands[seat] & left
        next_door |= hand & hand >> 1
        two_apart |= hand & hand >> 2
        three_apart |= hand & hand >> 3
        hand |= hand >> 2 * SUIT_WIDTH
        every_hand &= hand | hand >> SUIT_WIDTH
    pairs = left & left >> 1 & ~next_door
    threes = pairs & pairs >> 1 & ~two_apart
    stuk = pairs & 1 << SUIT_WIDTH * search.trump + QUEEN
    cards = threes | threes << 1 | threes << 2 | stuk | stuk << 1
    most = _FOURTH_IN_RUN * count_bits(threes & threes >> 1 & ~three_apart) + _STUK * (stuk != 0)
    while threes:
        most += _RUN_OF_THREE
        threes &= ~(0b111 << lowest_bit(threes))
    while every_hand:
        four = EVERY_SUIT << lowest_bit(every_hand)
        worth = roem_in(rules, search.trump, four)
        most, cards = most + worth, cards | four * (worth != 0)
        every_hand &= every_hand - 1
    return most, cards


@inlined
def _sure_to_take(game: int, search: Search, left: int, team: int) -> tuple[int, int]:
    """The tricks and points in a team's trumps that no opponent can beat."""
    first, second = search.hands[team] & left, search.hands[team + 2] & left
    above = TRUMPS_ABOVE[game, ranks_in(left & ~(first | second), search.trump)]
    first, second = ranks_in(first, search.trump) & above, ranks_in(second, search.trump) & above
    return max(count_bits(first), count_bits(second)), TRUMP_POINTS[game, first | second]


@inlined
def foregone(rules: Rulebook, search: Search, node: Node) -> int:
    """A result that settles the goal whatever is played, or else OPEN. It sets `roem_cards`."""
    roem, node.roem_cards = roem_to_come(rules, search, node)
    game, makers = rules.game & ANY_GAME, search.makers & 1
    our_tricks, our_points = _sure_to_take(game, search, node.left, makers)
    their_tricks, their_points = _sure_to_take(game, search, node.left, 1 - makers)
    fewest, most = node.tricks + our_tricks, node.tricks + (count_bits(node.left) >> 2) - their_tricks
    if node.roem + roem + PIT_BONUS * (rules.counter_pit and fewest == 0) <= search.escape:
        return WON
    at_stake = node.points_left + roem
    lowest = node.margin - at_stake + 2 * our_points + search.pit_bonus * (fewest == rules.tricks)
    if fewest >= search.tricks and lowest >= search.margin:
        return lowest
    if node.roem <= search.escape and node.left:
        return OPEN
    if most < search.tricks:
        return LOST
    highest = node.margin + at_stake - 2 * their_points + search.pit_bonus * (most == rules.tricks)
    return highest if highest < search.margin else OPEN
