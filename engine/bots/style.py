"""A bot as compiled code reads it, and the one entry through which every quick bot is asked for its move."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, cast

import numba

from trickbook.engine.core.compiler import CompiledFunction
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import call_at, inlined
from trickbook.engine.core.records import Array, Record, layout
from trickbook.engine.core.table import Table
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.words.conditions import MOST_RULES, MOST_TERMS, MOST_TESTS, TEST

RANDOM, BASIC, VETERAN = range(3)


class Style(Record):
    """It holds addresses, so it is of no use to another process."""

    entry: int  # the address of the function that makes its moves
    base_entry: int  # the same for its base, which decides where no rule does
    kind: int  # its base or, for `expert`, the quick bot on which it models the players
    networks: int  # the address of `veteran`'s weights for this game
    signals: int
    boldness: int
    effort: int  # 0 for a quick bot

    rule_count: int
    choices: Annotated[Array, "i8", MOST_RULES]
    test_ends: Annotated[Array, "i8", MOST_RULES]  # a rule's tests start where those of the one before end
    tests: Annotated[Array, TEST, MOST_TESTS]

    term_count: int
    terms: Annotated[Array, TEST, MOST_TERMS]
    term_points: Annotated[Array, "i8", MOST_TERMS]
    per_unit: Annotated[Array, "i8", MOST_TERMS]


@cache
def entry_of(move: Callable[[Rulebook, Style, Dice, Table, int, int], int]) -> int:
    """The address of a compiled function that makes a bot's moves."""
    records = (numba.from_dtype(layout(record)) for record in (Rulebook, Style, Dice, Table))
    return cast(CompiledFunction, move).address(*records, numba.int64, numba.int64)


@inlined
def bot_move(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    """One of the `legal` calls, trumps or cards, for the player in turn, who was dealt `hand`.

    The call is by address, so that no caller compiles the bots again.
    """
    return call_at(style.entry, (rules, style, dice, table, hand, legal))
