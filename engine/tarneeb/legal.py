"""Which cards may be played to a trick that has been led."""

from trickbook.engine.jit import inlined
from trickbook.engine.masks import suit_mask
from trickbook.engine.rulebook import Rulebook


@inlined
def tarneeb_legal(rules: Rulebook, hand: int, trump: int, led: int) -> int:
    following = hand & suit_mask(led)
    if following:
        return following
    trumps = hand & suit_mask(trump)
    return trumps if trumps and rules.must_trump else hand
