"""Which cards may be played to a trick that has been led, and which a player cannot hold after playing one."""

from trickbook.engine.core.branchless import either, pick
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.masks import suit_mask
from trickbook.engine.games.rulebook import Rulebook


@inlined
def tarneeb_legal(rules: Rulebook, hand: int, trump: int, led: int) -> int:
    trumps = hand & suit_mask(trump) if rules.must_trump else 0
    return either(hand & suit_mask(led), either(trumps, hand))


@inlined
def tarneeb_denied(rules: Rulebook, card: int, trump: int, led: int) -> int:
    suit, trumps = suit_mask(led), suit_mask(trump) if rules.must_trump else 0
    return pick(1 << card & suit == 0, suit, 0) | pick(1 << card & (suit | trumps) == 0, trumps, 0)
