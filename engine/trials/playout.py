"""Trying a move: make it, and let the quick bots play the deal out."""

from trickbook.engine.bots.autoplay import finish_calls, play_out
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import NAMING_TRUMP, Table
from trickbook.engine.games.play import make_move
from trickbook.engine.games.rulebook import Rulebook


@inlined
def try_move(
    rules: Rulebook, styles: Array, dice: Dice, table: Table, hands: Array, plan: tuple[int, int]
) -> None:
    """The plan is a move, and the trump to name if it wins the auction. UNKNOWN leaves either to the bot."""
    seat, (move, trump) = table.turn, plan
    if move != UNKNOWN:
        make_move(rules, table, move)
    finish_calls(rules, styles, dice, table, hands)
    if table.phase == NAMING_TRUMP and table.turn == seat and trump != UNKNOWN:
        make_move(rules, table, trump)
    play_out(rules, styles, dice, table, hands)
