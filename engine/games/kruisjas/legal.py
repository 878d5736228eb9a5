"""Which cards may be played to a trick that has been led, and which a player cannot hold after playing one."""

from trickbook.engine.core.branchless import pick
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.masks import suit_mask


@inlined
def kruisjas_legal(hand: int, trump: int, led: int) -> int:
    following = hand & suit_mask(led)
    return pick(following != 0, following | hand & suit_mask(trump), hand)


@inlined
def kruisjas_denied(card: int, trump: int, led: int) -> int:
    return pick(1 << card & (suit_mask(led) | suit_mask(trump)) == 0, suit_mask(led), 0)
