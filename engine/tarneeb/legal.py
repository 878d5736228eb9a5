"""Which cards may be played to a trick that has been led."""

from trickbook.engine.branchless import either
from trickbook.engine.jit import inlined
from trickbook.engine.masks import suit_mask
from trickbook.engine.rulebook import Rulebook


@inlined
def tarneeb_legal(rules: Rulebook, hand: int, trump: int, led: int) -> int:
    trumps = hand & suit_mask(trump) if rules.must_trump else 0
    return either(hand & suit_mask(led), either(trumps, hand))
