"""The move that each choice stands for. A choice gets the table and the player's own cards, and nothing else."""

from typing import NamedTuple

from trickbook.engine.core.calls import PASS, PLAY, SUIT_BID, SUIT_CALL
from trickbook.engine.core.cards import ACE, EVERY_SUIT, JACK, SEVEN, TEN
from trickbook.engine.core.jit import compiled, count_bits, inlined, lowest_bit
from trickbook.engine.core.masks import partner_of, suit_mask, suit_of
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.core.table import NAMING_TRUMP, PLAYING, Table
from trickbook.engine.games.bidding import bid_call, cheapest_bid
from trickbook.engine.games.klaverjas.roem import roem_kinds, roem_points
from trickbook.engine.games.ranking import HIGHER, POINTS, beaters
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.words.suits import length_of, longest_of, strongest_of, whole_suits

ACES, TENS, JACKS = EVERY_SUIT << ACE, EVERY_SUIT << TEN, EVERY_SUIT << JACK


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


_CARD = Cards(*range(len(Cards._fields)))
_DEAREST = sum(
    1 << each for each in (_CARD.highest_trump, _CARD.side_master, _CARD.most_points, _CARD.highest)
)
_FROM_LONGEST = sum(1 << each for each in (_CARD.low_from_longest, _CARD.low_from_ace, _CARD.low_without_ace))

# A choice is its place here. Past the last come the bids, by their tricks.
CHOICES = ("bot", "any_trump", "any_side_card", "pass", *Suits._fields, *Cards._fields, "double")
BOT, ANY_TRUMP, ANY_SIDE_CARD, PASSING, FIRST_SUIT = range(5)
FIRST_CARD, DOUBLING, BIDS = FIRST_SUIT + len(Suits._fields), CHOICES.index("double"), len(CHOICES)


@inlined
def _worth(rules: Rulebook, table: Table, card: int) -> int:
    """Any trump is worth more than a side card. After that the points count, and then the rank."""
    rank = 15 - count_bits(HIGHER[rules.game, table.trump, card])
    worth: int = (suit_of(card) == table.trump) << 10 | POINTS[rules.game, table.trump, card] << 4 | rank
    return worth


@compiled
def _extreme(rules: Rulebook, table: Table, cards: int, sign: int) -> int:
    best, most = UNKNOWN, -1 << 20
    while cards:
        card, cards = lowest_bit(cards), cards & cards - 1
        worth = sign * _worth(rules, table, card)
        if worth > most:
            best, most = card, worth
    return best


@inlined
def cheapest(rules: Rulebook, table: Table, cards: int) -> int:
    return _extreme(rules, table, cards, -1)


@compiled
def masters(rules: Rulebook, table: Table, trump: int, held: int) -> int:
    """The cards of `held` above which nothing of their suit is still out, or on the table."""
    found, cards, out = 0, held, rules.pack & ~held & (~table.gone | table.trick)
    while cards:
        card, cards = lowest_bit(cards), cards & cards - 1
        found |= (HIGHER[rules.game, trump, card] & out == 0) << card
    return found


@compiled
def singletons_in(cards: int) -> int:
    found = 0
    for suit in range(4):
        found |= (cards & suit_mask(suit)) * (length_of(cards, suit) == 1)
    return found


@compiled
def roem_within_reach(rules: Rulebook, table: Table, trick: int, to_come: int) -> int:
    """The most roem that `trick` can end with, if those who have yet to play add cards of its suit from `to_come`."""
    if not rules.has_roem or not trick:
        return 0
    led = table.led if table.trick else suit_of(lowest_bit(trick))
    to_come, room = to_come & suit_mask(led), 4 - count_bits(trick)
    most = roem_points(rules, trick, roem_kinds(rules, table.trump, trick))
    for lowest in range(16 * led + SEVEN, 16 * led + ACE):
        for length in range(2, 5):  # stuk, and runs of three and four
            missing = (1 << length) - 1 << lowest & ~trick
            if missing & ~to_come or count_bits(missing) > room:
                break
            most = max(
                most, roem_points(rules, trick | missing, roem_kinds(rules, table.trump, trick | missing))
            )
    return most


@compiled
def leaving_no_roem(rules: Rulebook, table: Table, held: int, legal: int) -> int:
    """The cards of `legal` after which the trick has no roem, however the others follow suit."""
    found, unseen = 0, rules.pack & ~held & ~table.gone
    while legal:
        card, legal = legal & -legal, legal & legal - 1
        found |= card * (roem_within_reach(rules, table, table.trick | card, unseen) == 0)
    return found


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
    )


@compiled
def _card_for(rules: Rulebook, table: Table, held: int, legal: int, choice: int) -> int:
    cards = _cards(rules, table, held, legal, choice)[choice]
    if cards and _FROM_LONGEST >> choice & 1:
        cards &= suit_mask(longest_of(rules, cards))
    return _extreme(rules, table, cards, 1 if _DEAREST >> choice & 1 else -1)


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
