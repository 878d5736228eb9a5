"""The `basic` bot: a decent club player."""

from trickbook.engine.bots.call_choice import choose_call
from trickbook.engine.bots.card_choice import choose_card
from trickbook.engine.bots.style import Style
from trickbook.engine.bots.valuation import best_suit
from trickbook.engine.bots.weight_table import WEIGHTS
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import compiled
from trickbook.engine.core.table import CALLING, PLAYING, Table
from trickbook.engine.games.rulebook import Rulebook


@compiled
def basic_move(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    if table.phase == PLAYING:
        return choose_card(rules.game, WEIGHTS, rules, style, dice, table, hand & ~table.gone, legal)
    if table.phase == CALLING:
        return choose_call(WEIGHTS, rules, style, dice, table, hand, legal)
    suit, _ = best_suit(WEIGHTS, rules, dice, table, hand)
    return suit
