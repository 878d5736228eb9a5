"""Which call `veteran` makes. It judges its chances with a network, and calls by rules that a player could follow."""

from typing import Annotated

from trickbook.engine.bots.style import Style
from trickbook.engine.bots.veteran.call_inputs import CallSight, describe_call
from trickbook.engine.bots.veteran.network import LAYERS, ONE, judge, take_in
from trickbook.engine.bots.veteran.prospects import (
    CERTAIN,
    STEPS,
    chance_to_make,
    wins_match,
    worth,
    worth_of_redeal,
)
from trickbook.engine.bots.veteran.vectors import on_stack, type_of
from trickbook.engine.bots.veteran.weights import FOR_CALLS, network_at
from trickbook.engine.core.calls import PASS, PLAY, SUIT_CALL
from trickbook.engine.core.dice import Dice, below
from trickbook.engine.core.jit import compiled, count_bits, inlined, lowest_bit
from trickbook.engine.core.masks import holding, partner_of
from trickbook.engine.core.records import UNKNOWN, Array, Record
from trickbook.engine.core.table import CALLING, Table
from trickbook.engine.games.bidding import bid_call, cheapest_bid
from trickbook.engine.games.rulebook import Rulebook

# The chance of making a contract that it wants, as it judges that chance.
_TO_OVERCALL = 55 * CERTAIN // 100
_TO_OPEN = 74 * CERTAIN // 100  # or to outbid partner: nothing is lost by leaving a doubtful bid unmade
_SURE = 85 * CERTAIN // 100  # to bid more than it has to, or to play whatever a pass might bring
# These are added to the logarithm of the odds, where a quarter turns an even chance into 56 in 100.
_BOLDER = ONE // 4  # for each step of boldness
_IF_IT_STANDS = 2 * ONE // 5  # a bid is played only if the opponents pass, which tells that they are weak


class ContractPlan(Record):
    """The contract that a player would take, with the network's two ladders for it."""

    suit: int
    bid: int  # the cheapest, or the one that the player has won
    worth: int
    if_taken: Annotated[Array, "i8", STEPS]
    if_left: Annotated[Array, "i8", STEPS]


_PLAN, _SIGHT = type_of(ContractPlan), type_of(CallSight)


@inlined
def possible_trumps(rules: Rulebook, table: Table, hand: int) -> int:
    """A bit for each suit that could be its trump."""
    if table.offered != UNKNOWN and table.passes < 4:
        return 1 << table.offered
    suits = 0
    for suit in range(4):
        # Where bids name a suit, partner may have the trumps.
        long_enough = count_bits(holding(hand, suit)) >= rules.tricks >> 2
        suits |= (long_enough or (rules.has_bids and not rules.bids_then_trump)) << suit
    return suits


@compiled
def make_plan(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, plan: ContractPlan) -> None:
    """Find the best trump. Ties are settled by lot."""
    network = network_at(style.networks, FOR_CALLS)
    sight, layers, ladder = on_stack(_SIGHT), on_stack(LAYERS), on_stack(_PLAN).if_taken
    describe_call(rules, table, hand, sight)
    take_in(network, sight.shared, layers)
    suits, lot = possible_trumps(rules, table, hand), below(dice, 4)
    plan.suit, hope = UNKNOWN, _BOLDER * style.boldness + _IF_IT_STANDS * rules.has_bids
    for place in range(4):
        suit = place ^ lot
        bid = cheapest_bid(rules, table, suit) if table.phase == CALLING else table.bid
        if not suits >> suit & 1 or bid > rules.tricks:
            continue
        judge(network, layers.shared, sight.own[suit], layers)
        for step in range(STEPS):
            ladder[step] = layers.outputs[step] + hope
        value = worth(rules, table, ladder, table.turn, bid)
        if plan.suit == UNKNOWN or value > plan.worth:
            plan.suit, plan.bid, plan.worth = suit, bid, value
            for step in range(STEPS):
                plan.if_taken[step], plan.if_left[step] = ladder[step], layers.outputs[STEPS + step]


@inlined
def _wants_to_bid(rules: Rulebook, table: Table, plan: ContractPlan) -> bool:
    chance = chance_to_make(rules, plan.if_taken, plan.bid)
    if table.maker == UNKNOWN:
        return chance >= _SURE or (chance >= _TO_OPEN and plan.worth > worth_of_redeal(rules, table))
    standing = worth(rules, table, plan.if_left, table.maker, table.bid)
    if table.maker == partner_of(table.turn):
        return chance >= _TO_OPEN and plan.worth > standing
    may_sacrifice = wins_match(rules, table, table.maker, table.bid)
    return (chance >= _TO_OVERCALL or may_sacrifice) and plan.worth > -standing


@inlined
def height_of(rules: Rulebook, table: Table, plan: ContractPlan) -> int:
    """The cheapest bid, or more if it is sure of more and the cheapest does not win the match."""
    bid = plan.bid
    while bid < rules.tricks and chance_to_make(rules, plan.if_taken, bid + 1) >= _SURE:
        if wins_match(rules, table, table.turn, bid):
            break
        bid += 1
    return bid


@compiled
def veteran_call(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    """A call, or the trump to name after winning an auction."""
    if not legal & legal - 1:
        return lowest_bit(legal)
    plan, may_pass = on_stack(_PLAN), legal >> PASS & 1
    make_plan(rules, style, dice, table, hand, plan)
    if table.phase != CALLING:
        return plan.suit
    if rules.has_bids:
        if may_pass and not _wants_to_bid(rules, table, plan):
            return PASS
        return bid_call(rules, height_of(rules, table, plan), plan.suit)
    sure = chance_to_make(rules, plan.if_taken, plan.bid) >= _SURE
    if may_pass and not sure and plan.worth <= worth(rules, table, plan.if_left, table.turn, plan.bid):
        return PASS
    return PLAY if legal >> PLAY & 1 else SUIT_CALL + plan.suit
