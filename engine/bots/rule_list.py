"""A bot with rules: the first whose conditions hold and whose choice is legal decides, and else its base does."""

from typing import Annotated

from trickbook.engine.bots.style import Style
from trickbook.engine.bots.valuation import trump_in_mind
from trickbook.engine.bots.veteran.vectors import on_stack, type_of
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import call_at, compiled, inlined, lowest_bit
from trickbook.engine.core.masks import suit_mask
from trickbook.engine.core.records import UNKNOWN, Array, Record
from trickbook.engine.core.table import PLAYING, Table
from trickbook.engine.games.hands import strength
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.words.choices import PASSING, left_to_bot, plan_for
from trickbook.engine.words.conditions import ABSENT
from trickbook.engine.words.features import (
    COUNT,
    FEATURES,
    PART_OF,
    SUIT_AT_HAND,
    Player,
    describe_part,
    describe_suit,
    passes,
)
from trickbook.engine.words.suits import length_of


class KnownFeatures(Record):
    values: Annotated[Array, "i4", len(FEATURES)]
    parts: int  # a bit for each part that has been worked out


KNOWN = type_of(KnownFeatures)


@inlined
def _value(
    rules: Rulebook,
    style: Style,
    table: Table,
    player: Player,
    feature: int,
    known: KnownFeatures,
) -> int:
    part = PART_OF[feature]
    if not known.parts >> part & 1:
        known.parts |= 1 << part
        describe_part(rules, table, player, part, style.tests[:0], known.values[:])
    value: int = known.values[feature]
    return value


@compiled
def count_of(rules: Rulebook, style: Style, table: Table, player: Player) -> int:
    known, count = on_stack(KNOWN), 0 if style.term_count else ABSENT
    known.parts = 0
    for index in range(style.term_count):
        value = _value(rules, style, table, player, style.terms[index].feature, known)
        units = value if style.per_unit[index] and value != ABSENT else 0
        count += style.term_points[index] * (
            units + (not style.per_unit[index] and passes(style.terms[:], index, value))
        )
    return count


@compiled
def trump_for(rules: Rulebook, style: Style, dice: Dice, table: Table, held: int, legal: int) -> int:
    """Where trump is still free, the suit with the highest count. Of equals it is the longest, then the strongest."""
    is_settled = table.phase == PLAYING or (table.offered != UNKNOWN and table.passes < 4)
    if is_settled or not style.term_count:
        return trump_in_mind(rules, dice, table, held)
    best, most = 0, -1 << 62
    for suit in range(4):
        count = count_of(rules, style, table, (held, legal, suit))
        worth = (count << 4 | length_of(held, suit)) << 8 | strength(rules, held, suit)
        if worth > most:
            best, most = suit, worth
    return best


@compiled
def _in_fitting_suits(rules: Rulebook, table: Table, held: int, legal: int, tests: Array, row: Array) -> int:
    """The legal moves, as far as the suit at hand passes the tests. On a lead that is each card's own suit."""
    if table.trick or table.phase != PLAYING:
        return legal * describe_suit(rules, table, held, UNKNOWN, tests, row)
    for suit in range(4):
        cards = legal & suit_mask(suit)
        if cards and not describe_suit(rules, table, held, lowest_bit(cards), tests, row):
            legal ^= cards
    return legal


@inlined
def move_by_rule(
    rules: Rulebook, style: Style, dice: Dice, table: Table, player: Player, place: int, known: KnownFeatures
) -> int:
    """UNKNOWN if its conditions do not hold, or its choice is not legal."""
    (held, legal, trump), asks_about_suit = player, False
    start, stop = style.test_ends[place - 1] if place else 0, style.test_ends[place]
    for index in range(start, stop):
        feature = style.tests[index].feature
        if SUIT_AT_HAND <= feature < COUNT:
            asks_about_suit = True
        elif feature == COUNT:
            if not passes(style.tests[:], index, count_of(rules, style, table, player)):
                return UNKNOWN
        elif not passes(style.tests[:], index, _value(rules, style, table, player, feature, known)):
            return UNKNOWN
    if asks_about_suit:
        legal = _in_fitting_suits(rules, table, held, legal, style.tests[start:stop], known.values[:])
    if style.choices[place] >= PASSING:
        return plan_for(rules, table, held, legal, trump, style.choices[place])[0]
    moves, dealt = left_to_bot(table, legal, style.choices[place]), held | table.gone_from[table.turn]
    return call_at(style.base_entry, (rules, style, dice, table, dealt, moves)) if moves else UNKNOWN


@compiled
def first_rule(
    rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int, start: int
) -> tuple[int, int]:
    """From the place `start` on: that of the rule that decides, or UNKNOWN for the base, and the move."""
    known, held = on_stack(KNOWN), hand & ~table.gone
    player, known.parts = (held, legal, trump_for(rules, style, dice, table, held, legal)), 0
    for place in range(start, style.rule_count):
        move = move_by_rule(rules, style, dice, table, player, place, known)
        if move != UNKNOWN:
            return place, move
    return UNKNOWN, call_at(style.base_entry, (rules, style, dice, table, hand, legal))


@compiled
def ruled_move(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    return first_rule(rules, style, dice, table, hand, legal, 0)[1]
