"""Which cards may be played to a trick that has been led."""

from trickbook.engine.core.branchless import either
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.masks import suit_mask
from trickbook.engine.games.rulebook import Rulebook


@inlined
def tarneeb_legal(rules: Rulebook, hand: int, trump: int, led: int) -> int:
    trumps = hand & suit_mask(trump) if rules.must_trump else 0
    return either(hand & suit_mask(led), either(trumps, hand))
