"""Matches with an expert at the table. The loop is Python, since each of its steps is long."""

from trickbook.engine.bots.expert.choosing import Mind, expert_move
from trickbook.engine.bots.expert.moves import legal_moves, make_move, quick_move
from trickbook.engine.bots.settings import EXPERT
from trickbook.engine.deal import Deal
from trickbook.engine.dice import Dice
from trickbook.engine.match import Match, finish_deal, start_deal, start_match
from trickbook.engine.records import Array
from trickbook.engine.rulebook import Rulebook
from trickbook.engine.table import PASSED_OUT, PLAYED, PLAYING, Table


def think_on(
    rules: Rulebook, styles: Array, match: Match, stop: int, dice: Dice, table: Table, deals: Array
) -> int:
    """As `autoplay.play_on`, for any bots."""
    mind = Mind.new()
    for index, deal in enumerate(deals):
        if match.over:
            if match.number + 1 >= stop:
                return index
            start_match(match, dice, match.number + 1)
        start_deal(rules, match, dice, table, deal)
        _play_deal(rules, styles, dice, table, deal, mind)
        finish_deal(rules, match, table, deal)
    return len(deals)


def _play_deal(rules: Rulebook, styles: Array, dice: Dice, table: Table, deal: Deal, mind: Mind) -> None:
    free_choices = 0
    while table.phase not in (PLAYED, PASSED_OUT):
        style, hand = styles[table.turn & 1], deal.hands[table.turn]
        legal = legal_moves(rules, table, hand)
        free_choices += table.phase == PLAYING and legal.bit_count() > 1
        if style["kind"] == EXPERT:
            move = expert_move(rules, style, dice, table, hand, mind)
        else:
            move = quick_move(rules, style, dice, table, hand, legal)
        make_move(rules, table, move)
    if table.phase == PLAYED:
        deal.free_choices = free_choices
