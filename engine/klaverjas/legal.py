"""Which cards may be played to a trick that has been led."""

from trickbook.engine.jit import inlined
from trickbook.engine.masks import suit_mask
from trickbook.engine.ranking import beaters
from trickbook.engine.rulebook import (
    KLAVERJASSEN,
    OVERTRUMP_FREE,
    OVERTRUMP_OPPONENTS,
    UNDERTRUMP_NEVER,
    Rulebook,
)


@inlined
def klaverjas_legal(rules: Rulebook, hand: int, trump: int, led: int, best: int, partner_wins: bool) -> int:
    following = hand & suit_mask(led)
    if following and led != trump:
        return following
    trumps = hand & suit_mask(trump)
    if not trumps:
        return hand
    higher = trumps & beaters(KLAVERJASSEN, trump, best)
    excused = rules.overtrump == OVERTRUMP_FREE or (rules.overtrump == OVERTRUMP_OPPONENTS and partner_wins)
    legal = higher if higher and not excused else trumps
    if led == trump:
        return legal
    if rules.partner_exempt and partner_wins:
        legal = hand
    lower = trumps & ~higher
    if rules.undertrump == UNDERTRUMP_NEVER and hand != lower:
        return legal & ~lower if legal != lower else hand & ~lower
    return legal


@inlined
def kruisjas_legal(hand: int, trump: int, led: int) -> int:
    following = hand & suit_mask(led)
    return following | hand & suit_mask(trump) if following else hand
