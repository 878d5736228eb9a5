"""Calls, naming trump and playing a card as one kind of thing: a move, which is a number under 64."""

from trickbook.engine.bots.basic import basic_call, basic_card, basic_trump
from trickbook.engine.bots.random_bot import longest_suit, random_call, random_choice
from trickbook.engine.bots.settings import RANDOM, Style
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.core.table import CALLING, PLAYING, Table
from trickbook.engine.games.play import legal_calls, legal_cards, make_call, play_card, start_play
from trickbook.engine.games.rulebook import Rulebook

MOVES = 64
_ANY_TRUMP = 0b1111


@compiled
def legal_moves(rules: Rulebook, table: Table, hand: int) -> int:
    if table.phase == PLAYING:
        return legal_cards(rules, table, hand & ~table.gone)
    return legal_calls(rules, table) if table.phase == CALLING else _ANY_TRUMP


@compiled
def make_move(rules: Rulebook, table: Table, move: int) -> None:
    if table.phase == PLAYING:
        play_card(rules, table, move)
    elif table.phase == CALLING:
        make_call(rules, table, move)
    else:
        start_play(rules, table, move)


@inlined
def quick_move(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    """The move of `random` if that is the style, and otherwise that of `basic`."""
    if style.kind == RANDOM:
        if table.phase == PLAYING:
            return random_choice(dice, legal)
        return random_call(rules, dice, hand, legal) if table.phase == CALLING else longest_suit(dice, hand)
    if table.phase == PLAYING:
        return basic_card(rules, style, dice, table, hand & ~table.gone, legal)
    if table.phase == CALLING:
        return basic_call(rules, style, dice, table, hand, legal)
    return basic_trump(rules, style, dice, table, hand)
