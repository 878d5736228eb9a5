"""The move that each choice stands for. A choice gets the table and the player's own cards, and nothing else."""

from typing import NamedTuple

from trickbook.engine.core.calls import PASS, PLAY, SUIT_BID, SUIT_CALL
from trickbook.engine.core.jit import compiled, count_bits, lowest_bit
from trickbook.engine.core.masks import partner_of, suit_mask, suit_of
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.core.table import NAMING_TRUMP, PLAYING, Table
from trickbook.engine.games.bidding import bid_call, cheapest_bid
from trickbook.engine.games.ranking import HIGHER, beaters
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.words.card_values import (
    ACES,
    JACKS,
    TENS,
    by_gift,
    by_worth,
    highest_of,
    leaving_no_roem,
    masters,
    singletons_in,
    still_above,
    threats,
)
from trickbook.engine.words.suits import length_of, longest_of, strongest_of, whole_suits


class Suits(NamedTuple):
    """Taking the contract as cheaply as possible, with this suit as trump."""

    play: int
    longest_suit: int
    strongest_suit: int
    suit_with_jack: int


class Cards(NamedTuple):
    """The legal cards among which each choice takes one: the cheapest, unless it is one of those below."""

    highest_trump: int
    lowest_trump: int
    side_ace: int
    side_master: int
    side_ten: int
    singleton: int
    low_from_longest: int
    low_from_ace: int
    low_without_ace: int
    partners_suit: int
    cheapest_winner: int
    finesse: int
    most_points: int
    highest: int
    lowest: int
    no_roem: int
    sure_winner: int
    best_winner: int
    draw_trumps: int
    smear: int
    top_of_sequence: int
    low_from_shortest: int
    spare_card: int


_CARD = Cards(*range(len(Cards._fields)))
_HIGHEST = sum(1 << each for each in (_CARD.highest_trump, _CARD.highest, _CARD.top_of_sequence))
_DEAREST = sum(1 << each for each in (_CARD.side_master, _CARD.most_points))
_BY_GIFT = sum(1 << each for each in (_CARD.sure_winner, _CARD.smear, _CARD.spare_card))
_FROM_LONGEST = sum(1 << each for each in (_CARD.low_from_longest, _CARD.low_from_ace, _CARD.low_without_ace))

# A choice is its place here. Past the last come the bids, by their tricks.
CHOICES = ("bot", "any_trump", "any_side_card", "pass", *Suits._fields, *Cards._fields, "double")
BOT, ANY_TRUMP, ANY_SIDE_CARD, PASSING, FIRST_SUIT = range(5)
FIRST_CARD, DOUBLING, BIDS = FIRST_SUIT + len(Suits._fields), CHOICES.index("double"), len(CHOICES)
RULES = (
    BIDS + 16
)  # then two for each rule of a playbook, which only experiments have: following it, and skipping it


@compiled
def _partners_suit(table: Table) -> int:
    """The cards of the side suits that partner has signalled, or else of the first that partner led or bid."""
    partner, side = partner_of(table.turn), ~suit_mask(table.trump)
    signalled = whole_suits(table.signalled[partner] & ~table.gone) & side
    if signalled:
        return signalled
    for index in range(0, table.cards_played, 4):
        if (table.gone_from[partner] & side) >> table.plays[index] & 1:
            return suit_mask(suit_of(table.plays[index]))
    for index in range(table.calls_made):
        suit = table.calls[index] - SUIT_BID & 3
        if table.callers[index] == partner and table.calls[index] >= SUIT_BID and suit != table.trump:
            return suit_mask(suit)
    return 0


@compiled
def _finesses(rules: Rulebook, table: Table, held: int, winners: int) -> int:
    """The `winners` that just one card still out can beat, where the player holds a card above that one."""
    found, unseen = 0, rules.pack & ~held & ~table.gone
    while winners and table.cards_played & 3 != 3:  # the last to play has nobody to finesse against
        card, winners = lowest_bit(winners), winners & winners - 1
        above = HIGHER[rules.game, table.trump, card] & unseen
        if count_bits(above) == 1 and HIGHER[rules.game, table.trump, lowest_bit(above)] & held:
            found |= 1 << card
    return found


@compiled
def _beaten_by_fewest(rules: Rulebook, table: Table, held: int, winners: int, most: int) -> int:
    """Those that fewest of the `threats` can beat, if that is at most `most` of them."""
    found, danger = 0, threats(rules, table, held)
    while winners:
        card, winners = lowest_bit(winners), winners & winners - 1
        count = count_bits(danger & beaters(rules.game, table.trump, card))
        if count <= most:
            found, most = found * (count == most) | 1 << card, count
    return found


@compiled
def _hardest_to_beat(rules: Rulebook, table: Table, held: int, winners: int) -> int:
    """None where partner's card is as hard to beat."""
    most = 99
    if winners and table.winner == partner_of(table.turn):
        most = count_bits(threats(rules, table, held) & beaters(rules.game, table.trump, table.best)) - 1
    return _beaten_by_fewest(rules, table, held, winners, most)


@compiled
def _drawing_trumps(rules: Rulebook, table: Table, held: int, trumps: int) -> int:
    """The highest if it is the master or heads a sequence, and else all of them."""
    best = highest_of(rules, table, trumps)
    is_top = best != UNKNOWN and still_above(rules, table, held, best) == 0
    return 0 if table.trick else 1 << best if is_top else _sequence_tops(rules, table, held, trumps) or trumps


@compiled
def _sequence_tops(rules: Rulebook, table: Table, held: int, cards: int) -> int:
    """The best of each suit in which the next best is as good, with at most two cards out above them."""
    found = 0
    for suit in range(4):
        best = highest_of(rules, table, cards & suit_mask(suit))
        above = still_above(rules, table, held, best)
        if above <= 2:
            second = highest_of(rules, table, cards & suit_mask(suit) ^ 1 << best)
            found |= (still_above(rules, table, held, second) == above) << best
    return found


@compiled
def _shortest(held: int, cards: int) -> int:
    found, fewest = 0, 99
    for suit in range(4):
        if cards & suit_mask(suit) and length_of(held, suit) <= fewest:
            found = found * (length_of(held, suit) == fewest) | cards & suit_mask(suit)
            fewest = length_of(held, suit)
    return found


@compiled
def _cards(rules: Rulebook, table: Table, held: int, legal: int, choice: int) -> Cards:
    """The slow ones are worked out only if they are the `choice`."""
    trumps, side = legal & suit_mask(table.trump), legal & ~suit_mask(table.trump)
    with_ace, highest = whole_suits(held & ACES), masters(rules, table, table.trump, held)
    winners = legal & beaters(rules.game, table.trump, table.best) if table.trick else 0
    following = legal & suit_mask(table.led) if table.trick else 0
    tens = side & TENS & ~highest or side & TENS
    sparing_trumps, in_suit = following or side or legal, following or legal
    partners = _partners_suit(table) if choice == _CARD.partners_suit else 0
    finesses = _finesses(rules, table, held, following & winners) if choice == _CARD.finesse else 0
    without_roem = leaving_no_roem(rules, table, held, legal) if choice == _CARD.no_roem else 0
    sure = _beaten_by_fewest(rules, table, held, winners, 0) if choice == _CARD.sure_winner else 0
    strongest = _hardest_to_beat(rules, table, held, winners) if choice == _CARD.best_winner else 0
    drawing = _drawing_trumps(rules, table, held, trumps) if choice == _CARD.draw_trumps else 0
    giving = side or legal if table.trick else 0
    sequences = _sequence_tops(rules, table, held, side) if choice == _CARD.top_of_sequence else 0
    shortest = _shortest(held, side & ~highest) if choice == _CARD.low_from_shortest else 0
    return Cards(
        highest_trump=trumps,
        lowest_trump=trumps,
        side_ace=side & ACES,
        side_master=side & highest,
        side_ten=tens,
        singleton=side & singletons_in(held),
        low_from_longest=side,
        low_from_ace=side & with_ace & whole_suits(side & ~highest),
        low_without_ace=side & ~with_ace,
        partners_suit=legal & partners,
        cheapest_winner=winners,
        finesse=finesses,
        most_points=sparing_trumps,
        highest=in_suit,
        lowest=legal,
        no_roem=without_roem,
        sure_winner=sure,
        best_winner=strongest,
        draw_trumps=drawing,
        smear=giving,
        top_of_sequence=sequences,
        low_from_shortest=shortest,
        spare_card=legal,
    )


@compiled
def _card_for(rules: Rulebook, table: Table, held: int, legal: int, choice: int) -> int:
    cards = _cards(rules, table, held, legal, choice)[choice]
    if _BY_GIFT >> choice & 1:
        return by_gift(rules, table, held, cards, -1 if choice == _CARD.spare_card else 1)
    if _HIGHEST >> choice & 1:
        return highest_of(rules, table, cards)
    if cards and _FROM_LONGEST >> choice & 1:
        cards &= suit_mask(longest_of(rules, cards))
    return by_worth(rules, table, cards, 1 if _DEAREST >> choice & 1 else -1)


@compiled
def _call_for(rules: Rulebook, table: Table, suit: int, tricks: int, legal: int) -> int:
    """The move that takes the contract with this trump, for so many tricks or, with 0, as cheaply as possible."""
    if table.phase == NAMING_TRUMP:
        return UNKNOWN if tricks else suit
    if rules.has_bids:
        tricks = tricks or cheapest_bid(rules, table, suit)
        return bid_call(rules, tricks, suit) if tricks <= rules.tricks else UNKNOWN
    if tricks:
        return UNKNOWN
    return PLAY if legal >> PLAY & 1 and suit == table.offered else SUIT_CALL + suit


@compiled
def left_to_bot(table: Table, legal: int, choice: int) -> int:
    """The moves among which one of the first three choices lets the bot pick."""
    if choice == BOT:
        return legal
    if table.phase != PLAYING:
        return 0
    return legal & (suit_mask(table.trump) if choice == ANY_TRUMP else ~suit_mask(table.trump))


@compiled
def plan_for(
    rules: Rulebook, table: Table, held: int, legal: int, trump: int, choice: int
) -> tuple[int, int]:
    """A legal move or UNKNOWN, and the suit that a call is for. `trump` is the suit that the player has in mind."""
    move = suit = UNKNOWN
    if FIRST_CARD <= choice < BIDS:
        if table.phase == PLAYING and choice != DOUBLING:  # a kraak is no move, and no bot makes one
            move = _card_for(rules, table, held, legal, choice - FIRST_CARD)
    elif choice == PASSING:
        move = UNKNOWN if table.phase >= NAMING_TRUMP else PASS
    elif table.phase != PLAYING:
        with_jack = longest_of(rules, held & whole_suits(held & JACKS))
        suits = Suits(trump, longest_of(rules, held), strongest_of(rules, held), with_jack)
        suit = trump if choice >= BIDS else suits[choice - FIRST_SUIT]
        if suit != UNKNOWN:
            move = _call_for(rules, table, suit, max(0, choice - BIDS), legal)
    return move if move != UNKNOWN and legal >> move & 1 else UNKNOWN, suit
