"""What the network for calls is told: the hand, the calls so far and the rules. See `card_inputs` for the form."""

from typing import Annotated, NamedTuple

from trickbook.engine.bots.veteran.auction_summary import AuctionSummary, hear, last_caller, of_seat
from trickbook.engine.bots.veteran.vectors import Parts, rows_for, write_rows
from trickbook.engine.core.cards import ACE, EVERY_SUIT, JACK, KING, NINE, QUEEN, SEVEN, TEN
from trickbook.engine.core.jit import compiled, count_bits, inlined
from trickbook.engine.core.masks import holding, team_of
from trickbook.engine.core.records import UNKNOWN, Array, Record
from trickbook.engine.core.table import Table
from trickbook.engine.games.game import MATCH_ODDS
from trickbook.engine.games.rulebook import Rulebook


class CallInputs(NamedTuple):
    place: Annotated[Parts, 4, 5, 2, 2, 2]  # who calls last, passes, whether auctioned, offered, drawn again
    duties: Annotated[Parts, 2, 3, 2]
    other_rules: Annotated[Parts, 2, 2, 2, 2]
    standing: Annotated[Parts, 5, 14]  # the highest bidder and the bid
    lowest_bid: Annotated[Parts, 9]
    me: Annotated[Parts, 6, 2]  # the latest bid, and whether the player has passed
    left: Annotated[Parts, 6, 2, 2, 3]  # the same, whether the player jumped, and the bid last faced
    partner: Annotated[Parts, 6, 2, 2, 3]
    right: Annotated[Parts, 6, 2, 2, 3]
    near_target: Annotated[Parts, 2, 2, 3]  # the standing bid would win for us, for them; whose it is
    high_cards: Annotated[Parts, 5, 5]  # aces and kings


class HoldingInputs(NamedTuple):
    length: Annotated[Parts, 10]
    ace_king_queen: Annotated[Parts, 8, 9]  # each with the length
    jack_nine_ace: Annotated[Parts, 2, 2, 2, 7]
    ace_ten_king: Annotated[Parts, 2, 2, 2, 5]
    queen_jack_ten: Annotated[Parts, 8]
    nine_eight_seven: Annotated[Parts, 8]
    bidders: Annotated[Parts, 16, 5]


_TABLE_FIELDS, _PER_SUIT = len(CallInputs._fields), len(HoldingInputs._fields)
_SUIT_START, _SUIT_ROWS = rows_for(CallInputs), rows_for(HoldingInputs)
# Every suit is described as plain, or as the one offered or bid last, and each again as the trump to judge.
_PLAIN, _STANDING, _TRUMP = range(3)
CALL_ROWS = _SUIT_START + 3 * _SUIT_ROWS


class CallSight(Record):
    """A turn as rows of weights: those that all suits share, and those of each suit as trump."""

    shared: Annotated[Array, "i2", _TABLE_FIELDS + 4 * _PER_SUIT]
    own: Annotated[Array, "i2", (4, _PER_SUIT)]


@inlined
def _caller(heard: AuctionSummary, seat: int) -> Parts:
    return (
        of_seat(heard.heights, seat),
        heard.passed >> seat & 1,
        heard.jumped >> seat & 1,
        of_seat(heard.faced, seat),
    )


@inlined
def _call_inputs(rules: Rulebook, table: Table, heard: AuctionSummary, hand: int) -> CallInputs:
    us, stands = team_of(table.turn), table.maker != UNKNOWN
    maker, reach = stands * (1 + (table.maker - table.turn & 3)), rules.target - max(table.bid, rules.min_bid)
    counts_tricks = rules.match_value == MATCH_ODDS
    return CallInputs(
        (
            last_caller(rules, table),
            table.passes,
            rules.has_bids,
            table.offered != UNKNOWN,
            rules.after_passes,
        ),
        (rules.partner_exempt, rules.overtrump, rules.undertrump),
        (rules.must_trump, rules.scoring, rules.all_pass, rules.counter_pit),
        (maker, table.bid),
        (rules.has_bids * rules.min_bid,),
        (of_seat(heard.heights, 0), heard.passed & 1),
        _caller(heard, 1),
        _caller(heard, 2),
        _caller(heard, 3),
        (
            counts_tricks & (table.totals[us] >= reach),
            counts_tricks & (table.totals[1 - us] >= reach),
            stands * (2 - (maker & 1)),
        ),
        (count_bits(hand & EVERY_SUIT << ACE), count_bits(hand & EVERY_SUIT << KING)),
    )


@inlined
def _holding_inputs(ranks: int, bidders: int) -> HoldingInputs:
    length, ace = count_bits(ranks), ranks >> ACE & 1
    return HoldingInputs(
        (length,),
        (ranks >> QUEEN & 7, length),
        (ranks >> JACK & 1, ranks >> NINE & 1, ace, length),
        (ace, ranks >> TEN & 1, ranks >> KING & 1, length),
        (ranks >> TEN & 7,),
        (ranks >> SEVEN & 7,),
        (bidders, length),
    )


@compiled
def describe_call(rules: Rulebook, table: Table, hand: int, sight: CallSight) -> None:
    heard = hear(rules, table)
    write_rows(_call_inputs(rules, table, heard, hand), 0, sight.shared)
    for suit in range(4):
        own = sight.own[suit]
        role = _STANDING if suit == table.offered or suit == table.trump else _PLAIN
        write_rows(
            _holding_inputs(holding(hand, suit), heard.suits >> 4 * suit & 15),
            _SUIT_START + _TRUMP * _SUIT_ROWS,
            own,
        )
        for index in range(_PER_SUIT):
            sight.shared[_TABLE_FIELDS + _PER_SUIT * suit + index] = own[index] + (role - _TRUMP) * _SUIT_ROWS
