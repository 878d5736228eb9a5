"""Positions that play alike: in each suit the same seats hold the highest card left, the second, and so on.

Any line of play in one has its like in the other, with the same tricks. Only the cards' points differ, and
the margin by no more than they do. A suit in which roem can still fall is like no other.
"""

from trickbook.engine.core.cards import SEVEN, SUIT_WIDTH
from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.solver.holdings import BY_STRENGTH, POINTS_IN_ORDER, RANKS_IN_SUIT, ranks_in
from trickbook.engine.solver.nodes import Node, Search

LIKENESS_BITS = 4 * (RANKS_IN_SUIT + 1)


@inlined
def _holder(game: int, search: Search, suit: int, place: int) -> int:
    """The seat that was dealt a suit's highest card, or the one so many places below it."""
    card = SUIT_WIDTH * suit + SEVEN + BY_STRENGTH[game, int(suit == search.trump), place]
    seat = 0
    for other in range(1, 4):
        seat += other * (search.hands[other] >> card & 1)
    return seat


@compiled
def find_likes(game: int, search: Search) -> None:
    """Name each set of a suit's ranks after the highest places that have the same holders in the same order."""
    for suit in range(4):
        for ranks in range(1 << RANKS_IN_SUIT):
            name = first_free = 0
            for place in range(RANKS_IN_SUIT):
                if ranks >> BY_STRENGTH[game, int(suit == search.trump), place] & 1:
                    while _holder(game, search, suit, first_free) != _holder(game, search, suit, place):
                        first_free += 1
                    name |= 1 << first_free
                    first_free += 1
            search.likes[suit, ranks] = name


@inlined
def likeness(search: Search, node: Node) -> int:
    """A number that is the same for the cards left in two positions only if those play alike."""
    number = 0
    for suit in range(4):
        ranks = ranks_in(node.left, suit)
        name = 1 << RANKS_IN_SUIT | ranks if ranks_in(node.roem_cards, suit) else search.likes[suit, ranks]
        number = number << RANKS_IN_SUIT + 1 | name
    return number


@inlined
def points_apart(game: int, trump: int, cards: int, like_cards: int) -> int:
    apart = 0
    for suit in range(4 if cards != like_cards else 0):
        ours = POINTS_IN_ORDER[game, int(suit == trump), ranks_in(cards, suit)]
        theirs = POINTS_IN_ORDER[game, int(suit == trump), ranks_in(like_cards, suit)]
        for place in range(RANKS_IN_SUIT):
            apart += abs(ours[place] - theirs[place])
    return apart
