"""Which card beats which, and what each is worth, in every game."""

import numpy as np

from trickbook.engine.cards import RANKS, SUIT_WIDTH, SUITS
from trickbook.engine.jit import inlined
from trickbook.engine.masks import suit_mask, suit_of
from trickbook.engine.records import Array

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


def _tables() -> tuple[Array, Array]:
    shape = (len(_RANKING), len(SUITS), SUIT_WIDTH * len(SUITS))
    higher, points = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
    for game, trump, suit in np.ndindex(len(_RANKING), len(SUITS), len(SUITS)):
        above = 0
        for rank, worth in _RANKING[game][suit == trump].items():
            card = SUIT_WIDTH * suit + RANKS.index(rank)
            higher[game, trump, card], points[game, trump, card] = above, worth
            above |= 1 << card
    return higher, points


# By game, trump and card: the higher cards of its own suit, and its points.
HIGHER, POINTS = _tables()


@inlined
def beaters(game: int, trump: int, card: int) -> int:
    """The cards that take the lead in a trick from `card`."""
    higher: int = HIGHER[game, trump, card]
    return higher if suit_of(card) == trump else higher | suit_mask(trump)
