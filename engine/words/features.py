"""What the player in turn can see, as numbers. A feature gets the table and the player's own cards, and nothing else.

A feature that is a word has a bit for each of its values, in the order in which the vocabulary lists them.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from trickbook.engine.core.calls import PASS
from trickbook.engine.core.cards import ACE, EVERY_SUIT, JACK, KING, NINE, QUEEN, TEN
from trickbook.engine.core.jit import compiled, count_bits, inlined
from trickbook.engine.core.masks import holding, partner_of, suit_mask, suit_of, team_of
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import CALLING, PLAYING, Table
from trickbook.engine.games.bidding import listen
from trickbook.engine.games.hands import honours, side_aces, strength
from trickbook.engine.games.ranking import HIGHER, POINTS, beaters
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.words.card_values import (
    ACES,
    JACKS,
    TENS,
    cheapest,
    leaving_no_roem,
    masters,
    roem_within_reach,
    singletons_in,
    threats,
)
from trickbook.engine.words.conditions import ABSENT
from trickbook.engine.words.suits import length_of, longest_of, strongest_of, whole_suits

Player: TypeAlias = tuple[int, int, int]  # the cards held, the legal moves and the trump in mind
YES, NO = 1, 2
CALL, TRUMP, LEAD, FOLLOW, DISCARD = range(5)
_TEAM = 0b0101  # a bit for each of team a's seats


class Moment(NamedTuple):
    decision: int
    trick: int
    seat: int
    place: int
    role: int
    our_score: int
    their_score: int
    ahead: int
    deals_left: int


class Held(NamedTuple):
    trumps: int
    holds: int
    trump_honours: int
    side_aces: int
    side_kings: int
    side_jacks: int
    voids: int
    singletons: int


class SuitSizes(NamedTuple):
    strength: int
    longest_suit: int
    strongest_suit: int
    suit_with_jack: int


class Holds(NamedTuple):
    """The bits of `Held.holds`."""

    trump_jack: bool
    trump_nine: bool
    trump_ace: bool
    trump_ten: bool
    trump_king: bool
    trump_queen: bool
    top_trump: bool
    most_trumps: bool
    jack_and_nine: bool
    jack_and_two: bool
    stuk: bool
    side_ace: bool
    ace_ten: bool
    ace_king: bool
    bare_ten: bool


class CallsSoFar(NamedTuple):
    calls: int
    bid: int
    partner_called: int
    opponents_called: int
    trump_bid_by: int
    forced: int
    trumps_out: int
    opponent_trumps: int


class TrickSoFar(NamedTuple):
    led: int
    winning: int
    winning_card: int
    safe: int
    can_win: int
    points: int


class RoemInTrick(NamedTuple):
    roem_open: int
    roem_cost: int


class DealSoFar(NamedTuple):
    our_tricks: int
    their_tricks: int
    our_points: int
    their_points: int
    tricks_needed: int
    pit: int


class SuitAtHand(NamedTuple):
    """The suit that was led. On a lead it is the suit of the card that the player thinks of playing."""

    suit_holds: int
    suit_length: int
    suit_rounds: int
    suit_void: int
    suit_ruff: int


class SuitHolds(NamedTuple):
    """The bits of `SuitAtHand.suit_holds`."""

    ace: bool
    master: bool
    ace_queen: bool
    guarded_king: bool
    guarded_ten: bool


# Features are worked out by part, so that a playbook pays only for those that its rules reach.
_PARTS = (Moment, Held, SuitSizes, CallsSoFar, TrickSoFar, RoemInTrick, DealSoFar, SuitAtHand)
# The last two are whether an experiment's choices come to different moves, and a playbook's count.
FEATURES = (*(name for part in _PARTS for name in part._fields), "choices", "count")
CHOICES_DIFFER, COUNT = FEATURES.index("choices"), FEATURES.index("count")
_MOMENT, _HELD, _SIZES, _HEARD, _TRICK, _ROEM, _DEAL, SUIT_AT_HAND = _STARTS = tuple(
    FEATURES.index(part._fields[0]) for part in _PARTS
)
_BEFORE_THE_SUIT = np.array(_STARTS[:-1])
PART_OF = np.repeat(_STARTS, [len(part._fields) for part in _PARTS])  # by feature, the first of its part
BEFORE_A_KRAAK = 0  # as the legal moves, for a defender who may double before the first card


@inlined
def yes_or_no(answer: bool) -> int:
    return YES if answer else NO


@compiled
def moment(rules: Rulebook, table: Table, held: int, legal: int) -> Moment:
    seat, playing = table.turn, table.phase == PLAYING
    if not playing:
        decision = CALL if table.phase == CALLING and (rules.has_bids or legal >> PASS & 1) else TRUMP
    elif legal == BEFORE_A_KRAAK:
        decision = CALL
    elif table.trick:
        decision = FOLLOW if held & suit_mask(table.led) else DISCARD
    else:
        decision = LEAD
    role = 1 if table.maker == seat else 2 if table.maker == partner_of(seat) else 4
    ours, theirs = table.totals[team_of(seat)], table.totals[1 - team_of(seat)]
    return Moment(
        decision=1 << decision,
        trick=(table.cards_played >> 2) + 1 if playing else ABSENT,
        seat=1 << (seat - table.dealer - 1 & 3),
        place=(table.cards_played & 3) + 1 if playing else ABSENT,
        role=ABSENT if table.maker == UNKNOWN else role,
        our_score=ours,
        their_score=theirs,
        ahead=ours - theirs,
        deals_left=rules.deals - table.deals_played,
    )


@compiled
def _holds(rules: Rulebook, table: Table, held: int, trump: int) -> int:
    trumps, side = holding(held, trump), held & ~suit_mask(trump)
    jack, nine = trumps >> JACK & 1 == 1, trumps >> NINE & 1 == 1
    found = Holds(
        trump_jack=jack,
        trump_nine=nine,
        trump_ace=trumps >> ACE & 1 == 1,
        trump_ten=trumps >> TEN & 1 == 1,
        trump_king=trumps >> KING & 1 == 1,
        trump_queen=trumps >> QUEEN & 1 == 1,
        top_trump=masters(rules, table, trump, held & ~side) != 0,
        most_trumps=count_bits(trumps) > length_of(rules.pack & ~held & ~table.gone, trump),
        jack_and_nine=jack and nine,
        jack_and_two=jack and not nine and count_bits(trumps) == 3,
        stuk=trumps >> QUEEN & 3 == 3,
        side_ace=side & ACES != 0,
        ace_ten=(side & ACES) >> ACE - TEN & side != 0,
        ace_king=(side & ACES) >> ACE - KING & side != 0,
        bare_ten=singletons_in(side) & TENS != 0,
    )
    bits = 0
    for place in range(len(found)):
        bits |= found[place] << place
    return bits


@compiled
def hand(rules: Rulebook, table: Table, held: int, trump: int) -> Held:
    side = held & ~suit_mask(trump)
    return Held(
        trumps=length_of(held, trump),
        holds=_holds(rules, table, held, trump),
        trump_honours=count_bits(honours(rules.game, held, trump)),
        side_aces=side_aces(held, trump),
        side_kings=count_bits(side & EVERY_SUIT << KING),
        side_jacks=count_bits(side & JACKS),
        voids=3 - count_bits(whole_suits(side) & ACES),
        singletons=count_bits(singletons_in(side)),
    )


@compiled
def suit_sizes(rules: Rulebook, held: int, trump: int) -> SuitSizes:
    return SuitSizes(
        strength=strength(rules, held, trump),
        longest_suit=length_of(held, longest_of(rules, held)),
        strongest_suit=length_of(held, strongest_of(rules, held)),
        suit_with_jack=length_of(held, longest_of(rules, held & whole_suits(held & JACKS))),
    )


@compiled
def heard(rules: Rulebook, table: Table, held: int, trump: int) -> CallsSoFar:
    auction, partner, opponents = listen(table), 1 << partner_of(table.turn), _TEAM << 1 - team_of(table.turn)
    out = rules.pack & ~held & ~table.gone
    theirs = out & ~(table.lacks[table.turn + 1 & 3] & table.lacks[table.turn + 3 & 3])
    return CallsSoFar(
        calls=table.calls_made,
        bid=max(0, table.bid),
        partner_called=4 if auction.bidders & partner else 2 if auction.passers & partner else 1,
        opponents_called=4 if auction.bidders & opponents else 2 if auction.passers & opponents else 1,
        trump_bid_by=(auction.opponents_suits >> trump & 1) + 2 * (auction.partners_suits >> trump & 1),
        forced=yes_or_no(table.forced != 0) if table.phase == PLAYING else ABSENT,
        trumps_out=length_of(out, trump),
        opponent_trumps=yes_or_no(length_of(theirs, trump) > 0),
    )


@compiled
def trick(rules: Rulebook, table: Table, held: int, legal: int) -> TrickSoFar:
    if not table.trick:
        return TrickSoFar(ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT)
    is_master = HIGHER[rules.game, table.trump, table.best] & rules.pack & ~table.gone & ~held == 0
    winners, is_partners = (
        beaters(rules.game, table.trump, table.best),
        table.winner == partner_of(table.turn),
    )
    return TrickSoFar(
        led=1 if table.led == table.trump else 2,
        winning=1 if is_partners else 2,
        winning_card=4 if suit_of(table.best) != table.led else 1 if is_master else 2,
        safe=yes_or_no(is_partners and threats(rules, table, held) & winners == 0),
        can_win=yes_or_no(legal & winners != 0),
        points=table.at_stake,
    )


@compiled
def roem_in_trick(rules: Rulebook, table: Table, held: int, legal: int) -> RoemInTrick:
    if not table.trick:
        return RoemInTrick(ABSENT, ABSENT)
    points, unplayed = POINTS[rules.game, table.trump], rules.pack & ~table.gone
    safe = cheapest(rules, table, leaving_no_roem(rules, table, held, legal))
    return RoemInTrick(
        roem_open=roem_within_reach(rules, table, table.trick, unplayed),
        roem_cost=ABSENT if safe == UNKNOWN else points[safe] - points[cheapest(rules, table, legal)],
    )


@compiled
def deal_so_far(rules: Rulebook, table: Table) -> DealSoFar:
    if table.phase != PLAYING:
        return DealSoFar(ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT)
    us, them = team_of(table.turn), 1 - team_of(table.turn)
    return DealSoFar(
        our_tricks=table.tricks[us],
        their_tricks=table.tricks[them],
        our_points=table.points[us] + table.roem[us],
        their_points=table.points[them] + table.roem[them],
        tricks_needed=max(0, table.bid - table.tricks[team_of(table.maker)]),
        pit=(table.tricks[them] == 0) + 2 * (table.tricks[us] == 0),
    )


@compiled
def suit_at_hand(rules: Rulebook, table: Table, held: int, card: int) -> SuitAtHand:
    if table.phase != PLAYING or (card == UNKNOWN and not table.trick):
        return SuitAtHand(ABSENT, ABSENT, ABSENT, ABSENT, ABSENT)
    suit = table.led if table.trick else suit_of(card)
    ranks, unseen = holding(held, suit), rules.pack & ~held & ~table.gone & suit_mask(suit)
    has_ace, is_guarded = ranks >> ACE & 1 == 1, count_bits(ranks) > 1
    found = SuitHolds(
        ace=has_ace,
        master=masters(rules, table, table.trump, held & suit_mask(suit)) != 0,
        ace_queen=has_ace and ranks >> QUEEN & 1 == 1 and holding(unseen, suit) >> KING & 1 == 1,
        guarded_king=ranks >> KING & 1 == 1 and is_guarded and not has_ace,
        guarded_ten=ranks >> TEN & 1 == 1 and is_guarded and not has_ace,
    )
    holds = rounds = void = ruff = 0
    for place in range(len(found)):
        holds |= found[place] << place
    for index in range(0, table.cards_played & ~3, 4):
        rounds += suit_of(table.plays[index]) == suit
    for step in range(1, 4):
        lacks, who = table.lacks[table.turn + step & 3], 2 if step == 2 else 1
        if not unseen & ~lacks:
            void |= who
            ruff |= who * (rules.pack & ~held & ~table.gone & ~lacks & suit_mask(table.trump) != 0)
    return SuitAtHand(holds, count_bits(ranks), rounds, void, ruff)


@compiled
def describe_suit(rules: Rulebook, table: Table, held: int, card: int, tests: Array, row: Array) -> bool:
    """As `describe`, for the features from SUIT_AT_HAND on. On a lead they need the `card` that a choice comes to."""
    return _write(suit_at_hand(rules, table, held, card), SUIT_AT_HAND, tests, row)


@compiled
def describe(
    rules: Rulebook, table: Table, held: int, legal: int, trump: int, tests: Array, row: Array
) -> bool:
    """Write the features before SUIT_AT_HAND into `row`. It stops early, with False, where one fails the `tests`.

    `trump` is the suit that the player has in mind.
    """
    for part in _BEFORE_THE_SUIT:  # noqa: SIM110 (compiled code has no generators)
        if not describe_part(rules, table, (held, legal, trump), part, tests, row):
            return False
    return True


@compiled
def describe_part(rules: Rulebook, table: Table, player: Player, part: int, tests: Array, row: Array) -> bool:
    """As `describe`, for the part that starts with this feature."""
    held, legal, trump = player
    if part == _MOMENT:
        return _write(moment(rules, table, held, legal), part, tests, row)
    if part == _HELD:
        return _write(hand(rules, table, held, trump), part, tests, row)
    if part == _SIZES:
        return _write(suit_sizes(rules, held, trump), part, tests, row)
    if part == _HEARD:
        return _write(heard(rules, table, held, trump), part, tests, row)
    if part == _TRICK:
        return _write(trick(rules, table, held, legal), part, tests, row)
    if part == _ROEM:
        return _write(roem_in_trick(rules, table, held, legal), part, tests, row)
    return _write(deal_so_far(rules, table), part, tests, row)


@inlined
def _write(values: tuple[int, ...], first: int, tests: Array, row: Array) -> bool:
    for index in range(len(values)):
        row[first + index] = values[index]
    return all_hold(tests, row, first, first + len(values))


@compiled
def all_hold(tests: Array, row: Array, first: int, stop: int) -> bool:
    """Whether a row of features passes the tests of those from `first` up to `stop`."""
    for index in range(len(tests)):
        feature = tests[index].feature
        if first <= feature < stop and not passes(tests, index, row[feature]):
            return False
    return True


@inlined
def passes(tests: Array, index: int, value: int) -> bool:
    test = tests[index]
    holds = value & test.bits != 0 if test.bits else test.low <= value <= test.high
    return bool(value != ABSENT and holds == test.wanted)
