"""The quick bots by `style.kind`. Simulations, trials and `expert` all reach them here. A hand is as dealt."""

from trickbook.engine.bots.basic import basic_call, basic_card, basic_trump
from trickbook.engine.bots.random_bot import longest_suit, random_call, random_choice
from trickbook.engine.bots.settings import RANDOM, VETERAN, Style
from trickbook.engine.bots.veteran.call_choice import veteran_call
from trickbook.engine.bots.veteran.card_play import veteran_card
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.core.table import CALLING, PLAYING, Table
from trickbook.engine.games.rulebook import Rulebook


@inlined
def quick_call(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    """A call, or the trump to name after winning an auction."""
    if style.kind == RANDOM:
        return random_call(rules, dice, hand, legal) if table.phase == CALLING else longest_suit(dice, hand)
    if style.kind == VETERAN:
        return veteran_call(rules, style, dice, table, hand, legal)
    if table.phase == CALLING:
        return basic_call(rules, style, dice, table, hand, legal)
    return basic_trump(rules, style, dice, table, hand)


@inlined
def quick_card(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    if style.kind == RANDOM:
        return random_choice(dice, legal)
    if style.kind == VETERAN:
        return veteran_card(rules, style, dice, table, hand & ~table.gone, legal)
    return basic_card(rules, style, dice, table, hand & ~table.gone, legal)


@compiled
def quick_move(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    if table.phase == PLAYING:
        return quick_card(rules, style, dice, table, hand, legal)
    return quick_call(rules, style, dice, table, hand, legal)
