"""Look-up tables on the eight ranks that a set of cards has in one suit."""

import numpy as np

from trickbook.engine.cards import CLUBS, DIAMONDS, SEVEN, SUIT_WIDTH
from trickbook.engine.jit import inlined
from trickbook.engine.ranking import HIGHER, POINTS
from trickbook.engine.records import Array
from trickbook.engine.rulebook import KLAVERJASSEN, KRUISJASSEN

RANKS_IN_SUIT = 8


def _tables() -> tuple[Array, Array, Array]:
    games, sets = (KLAVERJASSEN, KRUISJASSEN), 1 << RANKS_IN_SUIT
    holds = np.arange(sets)[:, None] >> np.arange(RANKS_IN_SUIT) & 1
    ranks = slice(SEVEN, SEVEN + RANKS_IN_SUIT)
    power = np.zeros((len(games), 2, sets), np.int8)
    above, points = np.zeros((2, len(games), sets), np.int16)
    for game in games:
        for is_trump, trump in enumerate((DIAMONDS, CLUBS)):
            order = RANKS_IN_SUIT - np.bitwise_count(HIGHER[game, trump, ranks])
            power[game, is_trump] = (holds * (order + RANKS_IN_SUIT * is_trump)).max(axis=1)
        above[game] = np.bitwise_and.reduce(np.where(holds, HIGHER[game, CLUBS, ranks] >> SEVEN, sets - 1), 1)
        points[game] = holds @ POINTS[game, CLUBS, ranks]
    return power, above, points


# By game: the highest card's place (1 to 8, or 9 to 16 in trump); the trumps that beat every one of
# these trumps; and these trumps' points.
POWER, TRUMPS_ABOVE, TRUMP_POINTS = _tables()


@inlined
def ranks_in(cards: int, suit: int) -> int:
    return cards >> SUIT_WIDTH * suit + SEVEN & 0xFF


@inlined
def power(game: int, trump: int, led: int, cards: int) -> int:
    """How strong the best of `cards` is in a trick: 0 for a discard, up to 16 for the highest trump."""
    best: int = max(POWER[game, 1, ranks_in(cards, trump)], POWER[game, 0, ranks_in(cards, led)])
    return best
