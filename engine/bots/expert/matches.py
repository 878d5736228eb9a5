"""Matches with an expert at the table.

The loop is Python, since each of its steps is long, and `autoplay` then compiles without the expert.
"""

from trickbook.engine.bots.expert.choosing import Mind, expert_move
from trickbook.engine.bots.moves import legal_moves, make_move, quick_move
from trickbook.engine.bots.settings import EXPERT
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import Array
from trickbook.engine.core.table import PASSED_OUT, PLAYED, PLAYING, Table
from trickbook.engine.games.match import Match, all_played, finish_deal, start_deal
from trickbook.engine.games.rulebook import Rulebook


def think_on(rules: Rulebook, styles: Array, match: Match, dice: Dice, table: Table, deals: Array) -> int:
    """As `autoplay.play_on`, for any bots."""
    mind = Mind.new()
    for index, deal in enumerate(deals):
        if all_played(match):
            return index
        start_deal(rules, match, dice, table, deal)
        finish_deal(rules, match, table, deal, _think_out(rules, styles, dice, table, deal.hands, mind))
    return len(deals)


def _think_out(rules: Rulebook, styles: Array, dice: Dice, table: Table, hands: Array, mind: Mind) -> int:
    free_choices = 0
    while table.phase not in (PLAYED, PASSED_OUT):
        style, hand = styles[table.turn & 1], hands[table.turn]
        legal = legal_moves(rules, table, hand)
        free_choices += table.phase == PLAYING and legal.bit_count() > 1
        if style["kind"] == EXPERT:
            move = expert_move(rules, style, dice, table, hand, mind)
        else:
            move = quick_move(rules, style, dice, table, hand, legal)
        make_move(rules, table, move)
    return free_choices
