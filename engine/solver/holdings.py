"""Look-up tables on the eight ranks that a set of cards has in one suit."""

import numpy as np

from trickbook.engine.core.cards import CLUBS, DIAMONDS, SEVEN, SUIT_WIDTH
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.records import Array
from trickbook.engine.games.ranking import ANY_GAME, HIGHER, POINTS
from trickbook.engine.games.registry import GAMES

RANKS_IN_SUIT = 8
_GAMES = [number for number, game in enumerate(GAMES.values()) if game.solver == "points"]
_SETS = 1 << RANKS_IN_SUIT
_RANKS = slice(SEVEN, SEVEN + RANKS_IN_SUIT)
_HOLDS = np.arange(_SETS)[:, None] >> np.arange(RANKS_IN_SUIT) & 1


def _by_suit() -> tuple[Array, Array, Array]:
    power = np.zeros((len(GAMES), 2, _SETS), np.int8)
    by_strength = np.zeros((len(GAMES), 2, RANKS_IN_SUIT), np.int8)
    points = np.zeros((len(GAMES), 2, _SETS, RANKS_IN_SUIT), np.int8)
    for game in _GAMES:
        for is_trump, trump in enumerate((DIAMONDS, CLUBS)):
            above = np.bitwise_count(HIGHER[game, trump, _RANKS])
            power[game, is_trump] = (_HOLDS * (RANKS_IN_SUIT * (1 + is_trump) - above)).max(axis=1)
            by_strength[game, is_trump] = np.argsort(above)
            held_first = np.argsort(above - RANKS_IN_SUIT * _HOLDS)
            points[game, is_trump] = np.take_along_axis(_HOLDS * POINTS[game, trump, _RANKS], held_first, 1)
    return power, by_strength, points


def _of_trumps() -> tuple[Array, Array]:
    above, points = np.zeros((2, len(GAMES), _SETS), np.int16)
    for game in _GAMES:
        higher = HIGHER[game, CLUBS, _RANKS] >> SEVEN
        above[game] = np.bitwise_and.reduce(np.where(_HOLDS, higher, _SETS - 1), 1)
        points[game] = _HOLDS @ POINTS[game, CLUBS, _RANKS]
    return above, points


# By game, and plain or trump: a set's highest card's place (1 to 8, or 9 to 16 in trump); the ranks from
# high to low; and a set's points, from its highest card down.
POWER, BY_STRENGTH, POINTS_IN_ORDER = _by_suit()
# By game and a set of trumps: the trumps that beat every one of them, and their points.
TRUMPS_ABOVE, TRUMP_POINTS = _of_trumps()


@inlined
def ranks_in(cards: int, suit: int) -> int:
    return cards >> SUIT_WIDTH * suit + SEVEN & 0xFF


@inlined
def power(game: int, trump: int, led: int, cards: int) -> int:
    """How strong the best of `cards` is in a trick: 0 for a discard, up to 16 for the highest trump."""
    powers = POWER[game & ANY_GAME]
    best: int = max(powers[1, ranks_in(cards, trump)], powers[0, ranks_in(cards, led)])
    return best
