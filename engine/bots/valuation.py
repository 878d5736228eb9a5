"""What `basic` thinks a hand is worth to its makers: tricks, or without an auction the score's margin."""

import numpy as np

from trickbook.engine.bots.traits import Hand
from trickbook.engine.bots.weight_table import HAND, UNIT, WEIGHTS, form_of, weigh
from trickbook.engine.core.cards import EVERY_SUIT, FULL_PACK, KING, QUEEN
from trickbook.engine.core.dice import Dice, below
from trickbook.engine.core.jit import compiled, count_bits, inlined, lowest_bit
from trickbook.engine.core.masks import holding, next_seat, suit_mask
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import PLAYING, Table
from trickbook.engine.games.ranking import ANY_GAME, HIGHER, facts
from trickbook.engine.games.rulebook import Rulebook

_STUK = 1 << KING | 1 << QUEEN
_SPARE_BITS = EVERY_SUIT << 13  # one above each suit


def _top_cards() -> Array:
    top = np.zeros((*HIGHER.shape[:2], 4), np.int64)
    for game, trump, card in np.ndindex(HIGHER.shape):
        above = int(HIGHER[game, trump, card]).bit_count()
        # Only a card that outranks the lowest one of its suit is in the pack.
        if above < 4 and np.bitwise_or.reduce(HIGHER[game, trump]) >> card & 1:
            top[game, trump, above] |= 1 << card
    return top


# By game and trump: every suit's highest card, its second, its third and its fourth.
_TOP = _top_cards()


@inlined
def _suits_held(cards: int) -> int:
    """A spare bit for each suit that `cards` has."""
    return cards + FULL_PACK & _SPARE_BITS


@inlined
def hand_traits(game: int, table: Table, hand: int, trump: int) -> Hand:
    trumps, side = hand & suit_mask(trump), hand & ~suit_mask(trump)
    top = _TOP[game, trump]
    first, second, third, fourth = top[0], top[1], top[2], top[3]
    length, held = count_bits(trumps), _suits_held(side)
    singletons = held & ~_suits_held(side & (side | _SPARE_BITS) - EVERY_SUIT)
    seconds = _suits_held(side & second)
    to_spare = length > facts(game).tricks >> 2
    return Hand(
        any_hand=True,
        on_lead=(facts(game).maker_leads == 0) & (table.turn == next_seat(table.dealer)),
        trumps=length,
        trumps_past_two=max(0, length - 2),
        trumps_past_four=max(0, length - 4),
        first_trump=trumps & first != 0,
        second_trump=trumps & second != 0,
        third_trump=trumps & third != 0,
        fourth_trump=trumps & fourth != 0,
        both_top_trumps=count_bits(trumps & (first | second)) == 2,
        stuk=(facts(game).has_roem != 0) & (holding(hand, trump) & _STUK == _STUK),
        side_firsts=count_bits(side & first),
        side_seconds=count_bits(seconds),
        side_seconds_with_first=count_bits(seconds & _suits_held(side & first)),
        bare_side_seconds=count_bits(seconds & singletons),
        side_thirds=count_bits(side & third),
        side_fourths=count_bits(side & fourth),
        voids=to_spare * (3 - count_bits(held)),
        singletons=to_spare * count_bits(singletons),
    )


@inlined
def hand_value(weights: Array, rules: Rulebook, table: Table, hand: int, trump: int) -> float:
    """To the player in turn."""
    row = weights[form_of(rules), HAND + rules.must_trump]
    return weigh(hand_traits(rules.game & ANY_GAME, table, hand, trump & 3), row) * (1 / UNIT)


@inlined
def best_suit(weights: Array, rules: Rulebook, dice: Dice, table: Table, hand: int) -> tuple[int, float]:
    """The best trump, with the hand's value. Ties are settled by lot."""
    best, most, lot, suits = 0, -np.inf, below(dice, 4), 0
    for step in range(4):
        # Every hand has a suit with a quarter of its cards, and a shorter one is hardly ever better.
        suits |= (4 * count_bits(holding(hand, step ^ lot)) >= rules.tricks) << step
    while suits:
        suit = lowest_bit(suits) ^ lot
        value = hand_value(weights, rules, table, hand, suit)
        if value > most:
            best, most = suit, value
        suits &= suits - 1
    return best, most


@compiled
def trump_in_mind(rules: Rulebook, dice: Dice, table: Table, held: int) -> int:
    """Before trump is settled, it is the suit on offer or else the hand's best. The dice are left as they were."""
    if table.phase == PLAYING:
        return table.trump
    if table.offered != UNKNOWN and table.passes < 4:
        return table.offered
    state = dice.state
    suit, _ = best_suit(WEIGHTS, rules, dice, table, held)
    dice.state = state
    return suit
