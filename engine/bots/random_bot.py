"""The `random` bot: any legal card, and calls modest enough for matches to end."""

from trickbook.engine.bots.style import Style
from trickbook.engine.core.branchless import nth_bit, pick
from trickbook.engine.core.calls import PASS, SUIT_BID, TRICKS_CALL
from trickbook.engine.core.dice import Dice, below
from trickbook.engine.core.jit import compiled, count_bits, inlined, lowest_bit
from trickbook.engine.core.masks import holding
from trickbook.engine.core.table import CALLING, PLAYING, Table
from trickbook.engine.games.rulebook import Rulebook


@inlined
def random_choice(dice: Dice, choices: int) -> int:
    return nth_bit(choices, below(dice, count_bits(choices)))


@compiled
def longest_suit(dice: Dice, hand: int) -> int:
    best = first = below(dice, 4)  # so that ties favour no suit
    for step in range(1, 4):
        suit = first + step & 3
        best = pick(count_bits(holding(hand, suit)) > count_bits(holding(hand, best)), suit, best)
    return best


@compiled
def random_call(rules: Rulebook, dice: Dice, hand: int, legal: int) -> int:
    bids = legal & ~(1 << PASS)
    if not bids:
        return PASS
    may_pass = legal != bids
    if not rules.has_bids:
        return PASS if may_pass and below(dice, 2) else random_choice(dice, bids)
    call = lowest_bit(bids)
    if rules.bids_then_trump:
        raised = call - TRICKS_CALL - rules.min_bid
    else:
        call += (longest_suit(dice, hand) - (call - SUIT_BID)) & 3
        if not bids >> call & 1:
            return PASS
        raised = (call - SUIT_BID >> 2) - rules.min_bid
    # Every trick above the lowest bid makes a bid eight times rarer.
    return PASS if may_pass and below(dice, 2 << 3 * raised) else call


@compiled
def random_move(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    if table.phase == PLAYING:
        return random_choice(dice, legal)
    return random_call(rules, dice, hand, legal) if table.phase == CALLING else longest_suit(dice, hand)
