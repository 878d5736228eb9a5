"""Which call `basic` makes: the contract whose traits weigh most, or a pass if none weighs above zero."""

from trickbook.engine.bots.style import Style
from trickbook.engine.bots.traits import Bid, Take
from trickbook.engine.bots.valuation import best_suit, hand_value
from trickbook.engine.bots.weight_table import BID, LIGHTEST, TAKE, form_of, weigh
from trickbook.engine.core.calls import PASS, PLAY, SUIT_CALL
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import compiled, count_bits, inlined, lowest_bit
from trickbook.engine.core.masks import next_seat, partner_of, team_of
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.bidding import Auction, bid_call, cheapest_bid, listen
from trickbook.engine.games.game import MATCH_ODDS
from trickbook.engine.games.rulebook import AFTER_PASSES_DRAW, ALL_PASS_DEALER_BIDS, Rulebook
from trickbook.engine.games.switch import outcome

# What one step of boldness adds to a hand's value.
_BOLDER_POINTS = 10.0
_BOLDER_TRICKS = 0.15

HIGHEST_JUMP = 2
_TEAM = 0b0101  # a bit for each of team a's seats


@inlined
def take_traits(table: Table, value: float, best_value: float) -> Take:
    place = table.passes
    return Take(value, place == 0, place == 1, place == 2, place == 3, (place == 0) * (best_value - value))


@inlined
def bid_traits(rules: Rulebook, table: Table, heard: Auction, suit: int, value: float, jump: int) -> Bid:
    us, partner = team_of(table.turn), partner_of(table.turn)
    scores_tricks = rules.match_value == MATCH_ODDS
    tricks, opening = cheapest_bid(rules, table, suit) + jump, table.maker == UNKNOWN
    them = _TEAM << 1 - us
    over_partner, over_opponent = table.maker == partner, (not opening) & (table.maker != partner)
    forced_seat = table.dealer if rules.bids_then_trump else next_seat(table.dealer)
    may_force = opening & ((rules.bids_then_trump == 0) | (rules.all_pass == ALL_PASS_DEALER_BIDS))
    we_need, they_need = rules.target - table.totals[us], rules.target - table.totals[1 - us]
    match_lead = max(-1.0, min(1.0, (they_need - we_need) / rules.target)) if scores_tricks else 0.0
    _, _, theirs_if_we_fail = outcome(rules, tricks, tricks - 2, 0, (0, 0))
    return Bid(
        any_bid=True,
        spare_tricks=value - tricks,
        sure_tricks=max(0.0, value - tricks),
        height=tricks - (rules.tricks >> 1) - 1,
        jump=jump,
        spare_tricks_in_jump=jump * (value - tricks),
        over_opponent=over_opponent,
        over_partner=over_partner,
        partner_has_bid=heard.bidders >> partner & 1 != 0,
        partner_has_passed=heard.passers >> partner & 1 != 0,
        opponents_who_bid=count_bits(heard.bidders & them),
        opponents_who_passed=count_bits(heard.passers & them),
        partners_suit=heard.partners_suits >> suit & 1 != 0,
        opponents_suit=heard.opponents_suits >> suit & 1 != 0,
        passing_may_force_us=may_force & (team_of(forced_seat) == us),
        passing_may_force_them=may_force & (team_of(forced_seat) != us),
        match_lead=match_lead,
        wins_match=scores_tricks & (tricks >= we_need),
        failing_loses_match=scores_tricks & (theirs_if_we_fail >= they_need),
        their_bid_wins_match=scores_tricks & over_opponent & (table.bid >= they_need),
        partners_bid_wins_match=scores_tricks & over_partner & (table.bid >= we_need),
    )


@inlined
def _choose_bid(
    weights: Array, rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int
) -> int:
    row, heard = weights[form_of(rules), BID + rules.scoring], listen(table)
    best, most = PASS, 0 if legal >> PASS & 1 else LIGHTEST
    # Start with the best suit. A Tarneeb bid names none, so there it is the only one that counts.
    first, value = best_suit(weights, rules, dice, table, hand)
    for step in range(1 if rules.bids_then_trump else 4):
        suit = step ^ first
        value = hand_value(weights, rules, table, hand, suit) if step else value
        value += _BOLDER_TRICKS * style.boldness
        cheapest = cheapest_bid(rules, table, suit)
        for jump in range(min(HIGHEST_JUMP, rules.tricks - cheapest) + 1):
            weight = weigh(bid_traits(rules, table, heard, suit, value, jump), row)
            if weight > most:
                best, most = bid_call(rules, cheapest + jump, suit), weight
    return best


@compiled
def _value_if_drawn(weights: Array, rules: Rulebook, table: Table, hand: int) -> float:
    total = 0.0
    for step in range(1, 4):
        total += hand_value(weights, rules, table, hand, table.offered + step & 3)
    return total / 3


@inlined
def choose_call(
    weights: Array, rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int
) -> int:
    if not legal & legal - 1:
        return lowest_bit(legal)
    if rules.has_bids:
        return _choose_bid(weights, rules, style, dice, table, hand, legal)
    suit, best_value = best_suit(weights, rules, dice, table, hand)
    if not legal >> PASS & 1:
        return SUIT_CALL + suit
    offered = legal >> PLAY & 1
    value = hand_value(weights, rules, table, hand, table.offered) if offered else best_value
    if_forced = best_value
    if rules.after_passes == AFTER_PASSES_DRAW:
        if_forced = _value_if_drawn(weights, rules, table, hand)
    bolder = _BOLDER_POINTS * style.boldness
    traits = take_traits(table, value + bolder, if_forced + bolder)
    if weigh(traits, weights[form_of(rules), TAKE + offered]) <= 0:
        return PASS
    return PLAY if offered else SUIT_CALL + suit
