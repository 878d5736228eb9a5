"""Compiled arithmetic on cards, seats and masks."""

from trickbook.engine.core.cards import ONE_SUIT, SUIT_WIDTH
from trickbook.engine.core.jit import inlined


@inlined
def suit_of(card: int) -> int:
    return card >> 4


@inlined
def rank_of(card: int) -> int:
    return card & 15


@inlined
def suit_mask(suit: int) -> int:
    return ONE_SUIT << SUIT_WIDTH * suit


@inlined
def holding(cards: int, suit: int) -> int:
    """The ranks that `cards` has in `suit`, as the low thirteen bits."""
    return cards >> SUIT_WIDTH * suit & ONE_SUIT


@inlined
def next_seat(seat: int) -> int:
    return seat + 1 & 3


@inlined
def partner_of(seat: int) -> int:
    return seat ^ 2


@inlined
def team_of(seat: int) -> int:
    return seat & 1
