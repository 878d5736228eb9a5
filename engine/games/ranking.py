"""The games' declarations as tables for compiled code: which card beats which, and what each is worth."""

import numpy as np

from trickbook.engine.core.cards import ONE_SUIT, RANKS, SUIT_WIDTH, SUITS
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.records import Array, layout
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rulebook import Facts, facts_of

# numba checks every index for being negative, unless a mask shows that it is not. Hence `& 3` and `& 63` in hot code.
ANY_GAME = 0xFF
_FACTS = np.array([tuple(facts_of(game).values()) for game in GAMES.values()], layout(Facts))


def _tables() -> tuple[Array, Array, Array]:
    higher, beaters, points = np.zeros((3, len(GAMES), len(SUITS), SUIT_WIDTH * len(SUITS)), np.int64)
    rankings = [(game.plain_ranks, game.trump_ranks) for game in GAMES.values()]
    for game, trump, suit in np.ndindex(len(GAMES), len(SUITS), len(SUITS)):
        above, ruffs = 0, 0 if suit == trump else ONE_SUIT << SUIT_WIDTH * trump
        for rank, worth in rankings[game][suit == trump].items():
            card = SUIT_WIDTH * suit + RANKS.index(rank)
            higher[game, trump, card], beaters[game, trump, card] = above, above | ruffs
            points[game, trump, card] = worth
            above |= 1 << card
    return higher, beaters, points


# By game, trump and card: the higher cards of its own suit, those with any trumps that beat it, and its points.
HIGHER, _BEATERS, POINTS = _tables()


@inlined
def beaters(game: int, trump: int, card: int) -> int:
    """The cards that take the lead in a trick from `card`."""
    cards: int = _BEATERS[game & ANY_GAME, trump & 3, card & 63]
    return cards


@inlined
def card_points(game: int, trump: int, card: int) -> int:
    points: int = POINTS[game & ANY_GAME, trump & 3, card & 63]
    return points


@inlined
def facts(game: int) -> Facts:
    """As the `Rulebook` has them. Where `game` is a constant, the compiler knows these too."""
    found: Facts = _FACTS[game & ANY_GAME]
    return found
