"""Which cards may be played to a trick that has been led."""

from trickbook.engine.core.branchless import either, pick
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.masks import suit_mask
from trickbook.engine.games.ranking import beaters
from trickbook.engine.games.rulebook import (
    KLAVERJASSEN,
    OVERTRUMP_FREE,
    OVERTRUMP_OPPONENTS,
    UNDERTRUMP_NEVER,
    Rulebook,
)


@inlined
def klaverjas_legal(rules: Rulebook, hand: int, trump: int, led: int, best: int, partner_wins: bool) -> int:
    following, trumps = hand & suit_mask(led), hand & suit_mask(trump)
    higher = trumps & beaters(KLAVERJASSEN + 0, trump, best)
    lower, plain_led = trumps ^ higher, led != trump
    excused = (rules.overtrump == OVERTRUMP_FREE) | (rules.overtrump == OVERTRUMP_OPPONENTS) & partner_wins
    legal = either(pick(excused, 0, higher), either(trumps, hand))
    if rules.partner_exempt:
        legal = pick(plain_led & partner_wins, hand, legal)
    if rules.undertrump == UNDERTRUMP_NEVER:
        legal = pick(plain_led, either(legal & ~lower, either(hand ^ lower, hand)), legal)
    return either(pick(plain_led, following, 0), legal)


@inlined
def kruisjas_legal(hand: int, trump: int, led: int) -> int:
    following = hand & suit_mask(led)
    return pick(following != 0, following | hand & suit_mask(trump), hand)
