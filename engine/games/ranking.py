"""Which card beats which, and what each is worth, in every game."""

import numpy as np

from trickbook.engine.core.cards import ONE_SUIT, RANKS, SUIT_WIDTH, SUITS
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.records import Array

# By game, then plain and trump: the ranks from high to low, with their points.
_RANKING: tuple[tuple[dict[str, int], dict[str, int]], ...] = (
    (
        {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2, "9": 0, "8": 0, "7": 0},
        {"J": 20, "9": 14, "A": 11, "T": 10, "K": 4, "Q": 3, "8": 0, "7": 0},
    ),
    (
        {"A": 11, "K": 3, "Q": 2, "J": 1, "T": 10, "9": 0, "8": 0, "7": 0},
        {"J": 20, "9": 14, "A": 11, "K": 3, "Q": 2, "T": 10, "8": 0, "7": 0},
    ),
    (dict.fromkeys(reversed(RANKS), 0), dict.fromkeys(reversed(RANKS), 0)),
)
LAST_TRICK = np.array([10, 5, 0])  # by game


def _tables() -> tuple[Array, Array, Array]:
    higher, beaters, points = np.zeros((3, len(_RANKING), len(SUITS), SUIT_WIDTH * len(SUITS)), np.int64)
    for game, trump, suit in np.ndindex(len(_RANKING), len(SUITS), len(SUITS)):
        above, ruffs = 0, 0 if suit == trump else ONE_SUIT << SUIT_WIDTH * trump
        for rank, worth in _RANKING[game][suit == trump].items():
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
    cards: int = _BEATERS[game, trump, card]
    return cards
