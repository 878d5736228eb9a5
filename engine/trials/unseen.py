"""Dealing the cards that a player cannot see. Every deal that the play so far allows is equally likely."""

from math import factorial
from typing import Annotated

import numpy as np

from trickbook.engine.core.dice import Dice, below
from trickbook.engine.core.jit import compiled, count_bits, inlined
from trickbook.engine.core.records import UNKNOWN, Array, Record
from trickbook.engine.core.table import Table
from trickbook.engine.games.rulebook import Rulebook

_MOST_SPLITS = 14**3  # a hand takes 0 to 13 cards of each of the three pairs
_FACTORIAL = np.array([float(factorial(count)) for count in range(40)])
_FINE = 1 << 30


class Unseen(Record):
    """The three other players count from 0, on the left. Pair n is player n and the next, 2 and 0 last."""

    seat: int
    known: Annotated[Array, "i8", 4]  # by seat: the cards played, and those that can be nowhere else
    may_hold: Annotated[Array, "i8", 4]  # by seat, of the other cards
    room: Annotated[Array, "i8", 3]  # by player
    of_pair: Annotated[Array, "i8", 3]  # the cards that only this pair may hold
    of_anyone: int

    splits: int
    split: Annotated[Array, "i1", (_MOST_SPLITS, 3)]  # how many of each pair's cards its first player gets
    ways_up_to: Annotated[Array, "f8", _MOST_SPLITS]


@inlined
def seat_of(unseen: Unseen, player: int) -> int:
    return unseen.seat + 1 + player % 3 & 3


@compiled
def survey(rules: Rulebook, table: Table, seat: int, hand: int, unseen: Unseen) -> None:
    """Work out what `seat` knows of the other hands. `hand` is its own, as dealt or as it is now."""
    unseen.seat, hidden = seat, rules.pack & ~hand & ~table.gone
    for other in range(4):
        unseen.may_hold[other] = hidden & ~table.lacks[other] if other != seat else 0
        if table.shown != UNKNOWN and other != table.dealer:
            unseen.may_hold[other] &= ~(1 << table.shown)
    unseen.known[seat] = hand | table.gone_from[seat]
    for player in range(3):
        own, following = (
            unseen.may_hold[seat_of(unseen, player)],
            unseen.may_hold[seat_of(unseen, player + 1)],
        )
        third = unseen.may_hold[seat_of(unseen, player + 2)]
        known = table.gone_from[seat_of(unseen, player)] | own & ~following & ~third
        unseen.known[seat_of(unseen, player)], unseen.room[player] = known, rules.tricks - count_bits(known)
        unseen.of_pair[player], unseen.of_anyone = own & following & ~third, own & following & third
    _count_splits(unseen)


@inlined
def _room_left(unseen: Unseen, split: Array, player: int) -> int:
    """For the cards that anyone may hold."""
    before = (player + 2) % 3
    room: int = unseen.room[player] - split[player] - (count_bits(unseen.of_pair[before]) - split[before])
    return room


@compiled
def _count_splits(unseen: Unseen) -> None:
    """List the ways to split the pairs' cards, each weighted by how many deals it stands for."""
    first = min(count_bits(unseen.of_pair[0]), unseen.room[0]) + 1
    second = min(count_bits(unseen.of_pair[1]), unseen.room[1]) + 1
    third = min(count_bits(unseen.of_pair[2]), unseen.room[2]) + 1
    unseen.splits, total = 0, 0.0
    for number in range(first * second * third):
        split, ways = unseen.split[unseen.splits], 1.0
        split[0], split[1], split[2] = number % first, number // first % second, number // (first * second)
        for player in range(3):
            room, rest = _room_left(unseen, split, player), count_bits(unseen.of_pair[player]) - split[player]
            ways *= (room >= 0) / (_FACTORIAL[max(0, room)] * _FACTORIAL[split[player]] * _FACTORIAL[rest])
        if ways:
            total += ways
            unseen.ways_up_to[unseen.splits] = total
            unseen.splits += 1


@inlined
def chance(dice: Dice) -> float:
    """From 0 up to 1."""
    return below(dice, _FINE) / _FINE


@compiled
def deal_unseen(dice: Dice, unseen: Unseen, hands: Array) -> None:
    """Write four hands as they may have been dealt, the surveyor's own among them."""
    drawn, index = chance(dice) * unseen.ways_up_to[unseen.splits - 1], 0
    while unseen.ways_up_to[index] < drawn:
        index += 1
    split = unseen.split[index]
    for seat in range(4):
        hands[seat] = unseen.known[seat]
    rest = unseen.of_anyone
    for player in range(3):
        share = _draw(dice, unseen.of_pair[player], split[player])
        hands[seat_of(unseen, player + 1)] |= unseen.of_pair[player] & ~share
        drawn_cards = _draw(dice, rest, _room_left(unseen, split, player))
        hands[seat_of(unseen, player)] |= share | drawn_cards
        rest &= ~drawn_cards


@compiled
def _draw(dice: Dice, cards: int, count: int) -> int:
    """`count` of `cards`, at random."""
    drawn, places = 0, count_bits(cards)
    while 0 < count < places:
        taken = below(dice, places) < count
        drawn |= taken * (cards & -cards)
        cards, count, places = cards & cards - 1, count - taken, places - 1
    return drawn | cards if count else drawn
