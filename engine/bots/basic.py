"""The `basic` bot: a decent club player. `hand` is always the cards that it still holds."""

from trickbook.engine.bots.call_choice import choose_call
from trickbook.engine.bots.card_choice import choose_card
from trickbook.engine.bots.settings import Style
from trickbook.engine.bots.valuation import best_suit
from trickbook.engine.bots.weight_table import WEIGHTS
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.core.table import Table
from trickbook.engine.games.rulebook import Rulebook


@compiled
def basic_call(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    return choose_call(WEIGHTS, rules, style, dice, table, hand, legal)


@compiled
def basic_trump(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int) -> int:
    return best_suit(WEIGHTS, rules, dice, table, hand)[0]


@inlined
def basic_card(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    return choose_card(WEIGHTS, rules, style, dice, table, hand, legal)
