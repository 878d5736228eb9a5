"""What a player can tell about their cards: which are masters, what may beat them, and what each gives away."""

import numpy as np

from trickbook.engine.core.cards import ACE, EVERY_SUIT, JACK, KING, QUEEN, SEVEN, SUIT_WIDTH, TEN
from trickbook.engine.core.jit import compiled, count_bits, inlined, lowest_bit
from trickbook.engine.core.masks import suit_mask, suit_of
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.core.table import Table
from trickbook.engine.games.klaverjas.roem import roem_kinds, roem_points
from trickbook.engine.games.ranking import HIGHER, POINTS
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.words.suits import length_of

ACES, TENS, JACKS = EVERY_SUIT << ACE, EVERY_SUIT << TEN, EVERY_SUIT << JACK
_TRUMP, _MASTER, _GUARD = 8, 14, 4  # what each is worth to keep, in points
_CHANCES = np.array([9, 3, 1])  # in ninths, by the cards that are missing
# A run of four is two runs of three and ten more.
_RUNS = np.array(
    [(0b111 << low, 20, 0) for low in range(SEVEN, KING)]
    + [(0b1111 << low, 10, 0) for low in range(SEVEN, QUEEN)]
    + [(1 << KING | 1 << QUEEN, 20, 1)],
    [("cards", np.int64), ("roem", np.int64), ("is_stuk", np.int64)],
)


@inlined
def _worth(rules: Rulebook, table: Table, card: int) -> int:
    """Any trump is worth more than a side card. After that the points count, and then the rank."""
    rank = 15 - count_bits(HIGHER[rules.game, table.trump, card])
    worth: int = (suit_of(card) == table.trump) << 10 | POINTS[rules.game, table.trump, card] << 4 | rank
    return worth


@compiled
def by_worth(rules: Rulebook, table: Table, cards: int, sign: int) -> int:
    """The card that is worth most, or with -1 least."""
    best, most = UNKNOWN, -1 << 20
    while cards:
        card, cards = lowest_bit(cards), cards & cards - 1
        worth = sign * _worth(rules, table, card)
        if worth > most:
            best, most = card, worth
    return best


@compiled
def highest_of(rules: Rulebook, table: Table, cards: int) -> int:
    """By rank, and any trump first. That is not always the dearest: a ten of Kruisjassen ranks under the jack."""
    best, most = UNKNOWN, -1
    while cards:
        card, cards = lowest_bit(cards), cards & cards - 1
        rank = (suit_of(card) == table.trump) << 4 | 15 - count_bits(HIGHER[rules.game, table.trump, card])
        if rank > most:
            best, most = card, rank
    return best


@inlined
def cheapest(rules: Rulebook, table: Table, cards: int) -> int:
    return by_worth(rules, table, cards, -1)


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
    for lowest in range(16 * led + SEVEN, 16 * led + ACE if to_come and room else 0):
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
def threats(rules: Rulebook, table: Table, held: int) -> int:
    """The cards that the opponent who plays next may play, who is taken to follow suit unless known to be void."""
    unseen = rules.pack & ~held & ~table.gone & ~table.lacks[table.turn + 1 & 3]
    return 0 if table.cards_played & 3 == 3 else unseen & suit_mask(table.led) or unseen


@compiled
def _likely_roem(rules: Rulebook, table: Table, trick: int, unseen: int) -> int:
    """In ninths of a point. Each card of the suit led that a run or stuk still lacks has one chance in three."""
    room = 4 - count_bits(trick)
    if not rules.has_roem or not room:
        return 9 * roem_within_reach(rules, table, trick, 0)
    led = table.led if table.trick else suit_of(lowest_bit(trick))
    total, to_come = 0, unseen & suit_mask(led)
    for run in _RUNS:
        cards = run.cards << SUIT_WIDTH * (table.trump if run.is_stuk else led)
        missing = cards & ~trick
        if not missing & ~to_come and count_bits(missing) <= min(room, 2) and missing != cards:
            total += run.roem * _CHANCES[count_bits(missing)]
    return total


@inlined
def still_above(rules: Rulebook, table: Table, held: int, card: int) -> int:
    """How many of the others' cards outrank it, or many if there is no card."""
    return (
        9
        if card == UNKNOWN
        else count_bits(HIGHER[rules.game, table.trump, card] & rules.pack & ~held & ~table.gone)
    )


@compiled
def _worth_keeping(rules: Rulebook, table: Table, held: int, card: int) -> int:
    """In points: for being a trump, for being high in its suit, and for guarding a card that is."""
    others = held & suit_mask(suit_of(card)) & ~(1 << card)
    above, above_best = (
        still_above(rules, table, held, card),
        still_above(rules, table, held, highest_of(rules, table, others)),
    )
    is_trump, depth = suit_of(card) == table.trump, 1 if rules.has_card_points else 2
    worth = _TRUMP * is_trump
    if not above:
        return worth + _MASTER * is_trump + (_GUARD if rules.has_card_points and not above_best else _MASTER)
    if above <= depth and not rules.has_card_points:
        worth += _MASTER >> above
    if above_best < above and above_best <= depth and (above_best == count_bits(others) or not table.trick):
        worth += _GUARD >> (above_best >> 1)
    return worth


@compiled
def by_gift(rules: Rulebook, table: Table, held: int, cards: int, sign: int) -> int:
    """The card that adds most points and roem to the trick, or with -1 fewest, beside what it is worth to keep."""
    best, most, unseen = UNKNOWN, -1 << 40, rules.pack & ~held & ~table.gone
    while cards:
        card, cards = lowest_bit(cards), cards & cards - 1
        gift = 9 * POINTS[rules.game, table.trump, card] + _likely_roem(
            rules, table, table.trick | 1 << card, unseen
        )
        worth = (sign * gift - 9 * _worth_keeping(rules, table, held, card) << 16) - _worth(
            rules, table, card
        )
        worth += length_of(held, suit_of(card)) << 12
        if worth > most:
            best, most = card, worth
    return best
