"""What the network for card play is told. Each field selects one row of weights by the values of its parts.

Seats count from the player: 1 is on the left, 2 is partner. A set of the three others has a bit for each.
The plain suits share their rows, so the network cannot favour one. Any change here calls for new weights.
"""

from typing import Annotated, NamedTuple

import numpy as np

from trickbook.engine.bots.card_odds import Outlook, look_around, ranked
from trickbook.engine.bots.follow_traits import follow_traits
from trickbook.engine.bots.lead_traits import lead_traits
from trickbook.engine.bots.style import Style
from trickbook.engine.bots.veteran.auction_summary import hear, last_caller, of_seat
from trickbook.engine.bots.veteran.habits import habit_points
from trickbook.engine.bots.veteran.vectors import Parts, rows_for, write_rows
from trickbook.engine.core.branchless import pick
from trickbook.engine.core.cards import SEVEN, SUIT_WIDTH
from trickbook.engine.core.jit import compiled, count_bits, highest_bit, inlined, lowest_bit
from trickbook.engine.core.masks import holding, rank_of, suit_mask, suit_of, team_of
from trickbook.engine.core.records import UNKNOWN, Array, Record
from trickbook.engine.core.table import Table
from trickbook.engine.games.ranking import beaters, card_points
from trickbook.engine.games.rulebook import Rulebook


class TableInputs(NamedTuple):
    moment: Annotated[Parts, 52]
    seats: Annotated[Parts, 4, 4, 4]  # the maker, the place in the trick, who is winning it
    contract: Annotated[Parts, 4, 4, 2, 2, 2]  # the maker, who calls last, whether forced, offered, auctioned
    our_points: Annotated[Parts, 2, 31]  # each by whether we defend
    their_points: Annotated[Parts, 2, 31]
    pit: Annotated[Parts, 2, 2, 2, 13]  # who has a trick, and how many are gone
    tricks_needed: Annotated[Parts, 2, 9, 8]  # by the makers and by the defenders
    bid: Annotated[Parts, 4, 14]
    bidders: Annotated[Parts, 4, 3, 3, 3]  # the maker, and how high each of the others went
    stake: Annotated[Parts, 2, 14]
    best_card: Annotated[Parts, 4, 2, 2, 4]  # whose, trump led, a trump, the unseen cards above it
    duties: Annotated[Parts, 2, 3, 2, 2]
    other_rules: Annotated[Parts, 2, 2, 2, 2]
    trumps: Annotated[Parts, 2, 6, 7, 2, 2]  # mine, unseen, whether opponents and partner may have any


class SuitInputs(NamedTuple):
    top: Annotated[Parts, 64]
    lengths: Annotated[Parts, 8, 11]  # mine and unseen
    holders: Annotated[Parts, 8, 3, 5]
    trumpers: Annotated[Parts, 8, 2, 3]  # who may trump it, whether I hold the master, my length
    leads: Annotated[Parts, 5, 4]  # who led it first, and how often it was led
    left_played: Annotated[Parts, 5, 4]
    partner_played: Annotated[Parts, 5, 4]
    right_played: Annotated[Parts, 5, 4]
    shown: Annotated[Parts, 8, 2]  # who signalled it or bid it
    seven: Annotated[Parts, 16]  # where the card is
    eight: Annotated[Parts, 16]
    nine: Annotated[Parts, 16]
    ten: Annotated[Parts, 16]
    jack: Annotated[Parts, 16]
    queen: Annotated[Parts, 16]
    king: Annotated[Parts, 16]
    ace: Annotated[Parts, 16]


class CardInputs(NamedTuple):
    """`chance` is that of the trick being ours, as `basic` reckons it."""

    rank: Annotated[Parts, 13, 2, 4]  # whether a trump, and the place in the trick
    role: Annotated[Parts, 13, 2, 2, 4]  # whether a trump, whether a lead, and the maker
    among_unseen: Annotated[Parts, 5, 5, 2, 2]  # the cards above and below it
    among_mine: Annotated[Parts, 4, 4, 2, 2]
    top_left: Annotated[Parts, 32, 2, 2]
    chance: Annotated[Parts, 11, 4, 2, 3]  # the place, whether it takes the lead; follow, ruff or discard
    points: Annotated[Parts, 6, 6, 2, 2]
    stake: Annotated[Parts, 6, 12]
    roem: Annotated[Parts, 6, 8]
    roem_open: Annotated[Parts, 4, 3, 5, 3]  # cards that would add roem, the chance, the unseen, the place
    signal: Annotated[Parts, 2, 2]
    our_points: Annotated[Parts, 3, 31]  # with this trick
    their_points: Annotated[Parts, 3, 31]
    threats: Annotated[Parts, 8, 8, 3]  # who may beat it in its suit, and who by trumping
    neighbours: Annotated[Parts, 16, 16, 2]  # two ranks on either side: mine, unseen, in the trick or gone


_TABLE_FIELDS, _PER_SUIT = len(TableInputs._fields), len(SuitInputs._fields)
_SUIT_ROWS = rows_for(SuitInputs)
_CARD_START = rows_for(TableInputs)
_SUIT_START = _CARD_START + rows_for(CardInputs)
# Every suit is described in one of the first three roles, and a choice's suit again in one of the last two.
_OTHER, _LED, _TRUMP, _PLAIN_CHOICE, _TRUMP_CHOICE = range(5)
CARD_ROWS = _SUIT_START + 5 * _SUIT_ROWS
_SPREAD = np.array([int(f"{bits:b}", 16) for bits in range(256)])


class Sight(Record):
    """A turn as rows of weights: those that all its choices share, those of a choice's suit, and its own."""

    shared: Annotated[Array, "i2", _TABLE_FIELDS + 4 * _PER_SUIT]
    suits: Annotated[Array, "i2", (4, _PER_SUIT)]
    own: Annotated[Array, "i2", (13, len(CardInputs._fields))]
    cards: Annotated[Array, "i8", 13]
    habits: Annotated[Array, "i8", 13]  # in points
    values: Annotated[Array, "i8", 13]


@inlined
def _who(view: Outlook, cards: int) -> int:
    """The others who may hold any of `cards`."""
    return (view.left & cards != 0) | (view.partner & cards != 0) << 1 | (view.right & cards != 0) << 2


@inlined
def _spread(cards: int, suit: int) -> int:
    """The suit's cards from the seven up, four bits apart."""
    bits: int = _SPREAD[cards >> SUIT_WIDTH * suit + SEVEN & 255]
    return bits


@inlined
def _top(mine: int, unseen: int, depth: int) -> int:
    """A one, and then a bit for each of the highest cards still to be played: whether it is mine."""
    pattern, live = 1, mine | unseen
    for _ in range(depth):
        card = highest_bit(live | 1)
        pattern = pick(live != 0, 2 * pattern + (mine >> card & 1), pattern)
        live &= ~(1 << card)
    return pattern


@inlined
def _points(table: Table, team: int) -> int:
    """A team's points, with half of its lead in roem: that is how far roem moves the score that it needs."""
    points: int = table.points[team] + (table.roem[team] - table.roem[1 - team] >> 1)
    return points


@inlined
def _leads(table: Table) -> int:
    """For each suit, eight bits: how often it was led, and above that who led it first, plus one."""
    leads = 0
    for index in range(0, table.cards_played, 4):
        card, leader = table.plays[index], 0
        for seat in range(1, 4):
            leader += seat * (table.gone_from[table.turn + seat & 3] >> card & 1)
        shift = 8 * suit_of(card)
        leads += 1 + (leads >> shift & 15 == 0) * (leader + 1 << 4) << shift
    return leads


@inlined
def _table_inputs(rules: Rulebook, table: Table, view: Outlook, heights: int) -> TableInputs:
    us, maker, makers = team_of(table.turn), table.maker - table.turn & 3, team_of(table.maker)
    defending, led, trumps = maker & 1, table.trick != 0, suit_mask(view.trump)
    winner, best = led * (table.winner - table.turn & 3), table.best & 63
    above_best = view.unseen & beaters(view.game, view.trump, best) & suit_mask(suit_of(best))
    return TableInputs(
        (table.cards_played,),
        (maker, table.cards_played & 3, winner),
        (
            maker,
            last_caller(rules, table),
            table.forced,
            table.offered != UNKNOWN and table.calls_made < 5,
            rules.has_bids,
        ),
        (defending, _points(table, us) >> 2),
        (defending, _points(table, 1 - us) >> 2),
        (defending, table.tricks[us], table.tricks[1 - us], table.cards_played >> 2),
        (
            defending,
            rules.has_bids * (table.bid - table.tricks[makers]),
            rules.has_bids * (rules.tricks + 1 - table.bid - table.tricks[1 - makers]),
        ),
        (maker, table.bid),
        (maker, of_seat(heights, 1), of_seat(heights, 2), of_seat(heights, 3)),
        (winner == 2, table.at_stake // 3),
        (
            winner,
            led & (table.led == view.trump),
            led & (suit_of(best) == view.trump),
            led * count_bits(above_best),
        ),
        (rules.partner_exempt, rules.overtrump, rules.undertrump, rules.has_bids),
        (rules.must_trump, rules.scoring, rules.counter_pit, view.signals),
        (
            defending,
            count_bits(view.hand & trumps),
            count_bits(view.unseen & trumps),
            _who(view, trumps) & 0b101,
            _who(view, trumps) & 0b010,
        ),
    )


@inlined
def _suit_inputs(
    rules: Rulebook, table: Table, view: Outlook, suit: int, all_leads: int, suits_bid: int
) -> SuitInputs:
    cards, mine, unseen = suit_mask(suit), ranked(view, view.hand, suit), ranked(view, view.unseen, suit)
    left, partner, right = table.turn + 1 & 3, table.turn + 2 & 3, table.turn + 3 & 3
    by_left, by_partner, by_right = table.gone_from[left], table.gone_from[partner], table.gone_from[right]
    leads, shown = all_leads >> 8 * suit & 255, suits_bid >> 4 * suit + 1 & 7
    for seat in range(3):
        shown |= (view.signals & (table.signalled[left + seat & 3] & view.unseen & cards != 0)) << seat
    # Each card's place is four bits. Under 8 they tell who may hold it, with 0 for mine.
    # From 8 they tell who played it, plus 4 if it is in this trick.
    places = (
        _spread(view.left | by_left | by_right, suit)
        | _spread(view.partner | by_partner | by_right, suit) << 1
        | _spread(view.right | table.trick, suit) << 2
        | _spread(table.gone, suit) << 3
    )
    return SuitInputs(
        (_top(mine, unseen, 5),),
        (count_bits(mine), count_bits(unseen)),
        (_who(view, cards), count_bits(mine), count_bits(unseen)),
        (_who(view, suit_mask(view.trump)) & ~_who(view, cards), mine > unseen, count_bits(mine)),
        (leads >> 4, leads & 15),
        (count_bits(by_left & cards), leads & 15),
        (count_bits(by_partner & cards), leads & 15),
        (count_bits(by_right & cards), leads & 15),
        (shown, rules.has_bids),
        (places & 15,),
        (places >> 4 & 15,),
        (places >> 8 & 15,),
        (places >> 12 & 15,),
        (places >> 16 & 15,),
        (places >> 20 & 15,),
        (places >> 24 & 15,),
        (places >> 28 & 15,),
    )


@inlined
def _neighbours(cards: int, card: int) -> int:
    near = holding(cards, suit_of(card)) << 2 >> rank_of(card)
    return near & 3 | near >> 1 & 12


@inlined
def _card_inputs(rules: Rulebook, table: Table, view: Outlook, card: int) -> CardInputs:
    suit, us, place = suit_of(card), team_of(table.turn), table.cards_played & 3
    if place:
        traits = follow_traits(rules, table, view, card)
        odds, takes, roem, roem_open = traits.chance, traits.takes_lead, traits.roem, traits.roem_open
        signal = traits.true_signal, traits.false_signal
    else:
        lead = lead_traits(rules, view, card)
        odds, takes, roem, roem_open, signal = lead.chance, True, 0, lead.runs_open, (False, False)
    chance, trump, leads = int(10 * odds + 0.5), suit == view.trump, place == 0
    own = ranked(view, 1 << card, suit)
    mine, unseen = ranked(view, view.hand, suit), ranked(view, view.unseen, suit)
    points, led = card_points(view.game, view.trump, card), suit_mask(pick(leads, suit, table.led))
    stake = table.at_stake + points + roem // 2
    beating = beaters(view.game, view.trump, pick(takes, card, table.best))
    to_play = 7 >> place
    return CardInputs(
        (rank_of(card), trump, place),
        (rank_of(card), trump, leads, table.maker - table.turn & 3),
        (count_bits(unseen & -own), count_bits(unseen & own - 1), trump, leads),
        (count_bits(mine & -own) - 1, count_bits(mine & own - 1), trump, leads),
        (_top(mine ^ own, unseen, 4), trump, leads),
        (chance, place, takes, pick(led >> card & 1 != 0, 0, 2 - trump)),
        (chance >> 1, points + 3 >> 2, trump, leads),
        (chance >> 1, stake >> 2),
        (chance >> 1, roem // 10),
        (roem_open, chance >> 2, count_bits(view.unseen & led), place),
        signal,
        (chance >> 2, _points(table, us) + stake >> 2),
        (chance >> 2, _points(table, 1 - us) + stake >> 2),
        (_who(view, beating & led) & to_play, _who(view, beating & ~led) & ~_who(view, led) & to_play, place),
        (_neighbours(view.hand | table.trick, card), _neighbours(view.unseen | table.trick, card), trump),
    )


@compiled
def describe_turn(rules: Rulebook, style: Style, table: Table, hand: int, cards: int, sight: Sight) -> None:
    """Describe the choice among `cards` for the player in turn, who still holds `hand`."""
    view = look_around(rules.game, rules, style, table, hand)
    heard = hear(rules, table)
    write_rows(_table_inputs(rules, table, view, heard.heights), 0, sight.shared)
    leads, choice = _leads(table), 0
    for suit in range(4):
        trump, rows = suit == view.trump, sight.shared[_TABLE_FIELDS + _PER_SUIT * suit :]
        role = pick(trump, _TRUMP, pick((table.trick != 0) & (suit == table.led), _LED, _OTHER))
        write_rows(
            _suit_inputs(rules, table, view, suit, leads, heard.suits), _SUIT_START + _SUIT_ROWS * role, rows
        )
        if cards & suit_mask(suit):
            for index in range(_PER_SUIT):
                sight.suits[suit, index] = rows[index] + _SUIT_ROWS * (_PLAIN_CHOICE + trump - role)
        while cards & suit_mask(suit):
            card, cards = lowest_bit(cards) & 63, cards & cards - 1
            inputs = _card_inputs(rules, table, view, card)
            write_rows(inputs, _CARD_START, sight.own[choice])
            sight.cards[choice] = card
            true_signal, false_signal = inputs.signal
            sight.habits[choice] = habit_points(rules, table, view, card, true_signal - false_signal)
            choice += 1
