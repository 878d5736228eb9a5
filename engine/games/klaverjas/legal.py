"""Which cards may be played to a trick that has been led, and which a player cannot hold after playing one."""

from trickbook.engine.core.branchless import either, pick
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.masks import suit_mask
from trickbook.engine.games.rulebook import OVERTRUMP_FREE, OVERTRUMP_OPPONENTS, UNDERTRUMP_NEVER, Rulebook


@inlined
def klaverjas_legal(
    rules: Rulebook, hand: int, trump: int, led: int, beating: int, partner_wins: bool
) -> int:
    following, trumps = hand & suit_mask(led), hand & suit_mask(trump)
    higher = trumps & beating
    lower, plain_led = trumps ^ higher, led != trump
    excused = (rules.overtrump == OVERTRUMP_FREE) | (rules.overtrump == OVERTRUMP_OPPONENTS) & partner_wins
    legal = either(pick(excused, 0, higher), either(trumps, hand))
    if rules.partner_exempt:
        legal = pick(plain_led & partner_wins, hand, legal)
    if rules.undertrump == UNDERTRUMP_NEVER:
        legal = pick(plain_led, either(legal & ~lower, either(hand ^ lower, hand)), legal)
    return either(pick(plain_led, following, 0), legal)


@inlined
def klaverjas_denied(
    rules: Rulebook, card: int, trump: int, led: int, beating: int, partner_wins: bool
) -> int:
    suit, trumps, played = suit_mask(led), suit_mask(trump), 1 << card
    higher, lower = trumps & beating, trumps & ~beating
    bound = (rules.partner_exempt == 0) | (not partner_wins) | (led == trump)
    excused = (rules.overtrump == OVERTRUMP_FREE) | (rules.overtrump == OVERTRUMP_OPPONENTS) & partner_wins
    last_resort = (rules.undertrump == UNDERTRUMP_NEVER) & (led != trump)
    if_lower = pick(last_resort, rules.pack & ~lower, pick(bound & (not excused), higher, 0))
    if_discarded = pick(bound, pick(last_resort, higher, trumps), 0)
    denied = pick(played & suit == 0, suit, 0) | pick(played & lower != 0, if_lower, 0)
    return denied | pick(played & (suit | trumps) == 0, if_discarded, 0)
