"""A bot with rules: the first whose conditions hold and whose choice is legal decides, and else its base does."""

from typing import Annotated

from trickbook.engine.bots.style import Style
from trickbook.engine.bots.valuation import trump_in_mind
from trickbook.engine.bots.veteran.vectors import on_stack, type_of
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import call_at, compiled
from trickbook.engine.core.records import UNKNOWN, Array, Record
from trickbook.engine.core.table import Table
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.words.choices import PASSING, left_to_bot, plan_for
from trickbook.engine.words.conditions import ABSENT
from trickbook.engine.words.features import (
    CHOICES_DIFFER,
    FEATURES,
    SUIT_AT_HAND,
    all_hold,
    describe,
    describe_suit,
)


class FeatureRow(Record):
    features: Annotated[Array, "i4", len(FEATURES)]


_ROW = type_of(FeatureRow)


@compiled
def ruled_move(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    row, held, start = on_stack(_ROW).features, hand & ~table.gone, 0
    trump = trump_in_mind(rules, dice, table, held)
    describe(rules, table, held, legal, trump, style.tests[:0], row[:])
    row[CHOICES_DIFFER] = ABSENT
    for index in range(style.rule_count):
        choice, tests, start = (
            style.choices[index],
            style.tests[start : style.test_ends[index]],
            style.test_ends[index],
        )
        if not all_hold(tests, row[:], 0, SUIT_AT_HAND):
            continue
        move, luck = UNKNOWN, dice.state
        if choice >= PASSING:
            move, _ = plan_for(rules, table, held, legal, trump, choice)
        elif left_to_bot(table, legal, choice):
            moves = left_to_bot(table, legal, choice)  # numba cannot compile `:=` here
            move = call_at(style.base_entry, (rules, style, dice, table, hand, moves))
        # On a lead, the suit at hand is that of the rule's own card.
        fits = move != UNKNOWN and describe_suit(rules, table, held, move, tests, row[:])
        if fits and all_hold(tests, row[:], CHOICES_DIFFER, len(row)):
            return move
        dice.state = luck
    return call_at(style.base_entry, (rules, style, dice, table, hand, legal))
