"""The compiled loop in which the quick bots play deal after deal."""

from trickbook.engine.bots.random_play import play_at_random
from trickbook.engine.bots.style import RANDOM, Style, bot_move
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import compiled, inlined, lowest_bit
from trickbook.engine.core.masks import team_of
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import CALLING, NAMING_TRUMP, PLAYING, Table
from trickbook.engine.games.dealing import drawn_call
from trickbook.engine.games.klaverjas.calls import is_drawing
from trickbook.engine.games.match import Match, all_played, finish_deal, start_deal
from trickbook.engine.games.play import legal_cards, legal_moves, make_call, make_move, play_card
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.games.switch import legal_calls


@compiled
def play_on(rules: Rulebook, styles: Array, match: Match, dice: Dice, table: Table, deals: Array) -> int:
    """Fill blank `deals` from where `match` stands, up to the end of its last match. Returns how many."""
    for index in range(len(deals)):
        if all_played(match):
            return index
        deal = deals[index]
        start_deal(rules, match, dice, table, deal)
        finish_deal(rules, match, table, deal, play_out(rules, styles, dice, table, deal.hands))
    return len(deals)


@compiled
def finish_calls(rules: Rulebook, styles: Array, dice: Dice, table: Table, hands: Array) -> None:
    while table.phase == CALLING:
        if is_drawing(rules, table):
            make_call(rules, table, drawn_call(dice, table, hands))
            return
        style, hand = styles[team_of(table.turn)], hands[table.turn & 3]
        make_call(rules, table, bot_move(rules, style, dice, table, hand, legal_calls(rules, table)))


@inlined
def _is_random(style: Style) -> bool:
    return style.kind == RANDOM and not style.rule_count


@compiled
def play_out(rules: Rulebook, styles: Array, dice: Dice, table: Table, hands: Array) -> int:
    """Play from any position to the deal's end, given a `Style` for each team and the hands as dealt.

    Returns how many plays had more than one legal card.
    """
    finish_calls(rules, styles, dice, table, hands)
    if table.phase == NAMING_TRUMP:
        style, hand = styles[team_of(table.turn)], hands[table.turn & 3]
        make_move(rules, table, bot_move(rules, style, dice, table, hand, legal_moves(rules, table, hand)))
    if _is_random(styles[0]) and _is_random(styles[1]) and table.phase == PLAYING and not table.trick:
        return play_at_random(rules, dice, table, hands)
    free_choices = 0
    while table.phase == PLAYING:
        style, hand = styles[team_of(table.turn)], hands[table.turn & 3]
        legal = legal_cards(rules, table, hand & ~table.gone)
        card = lowest_bit(legal)
        if legal != 1 << card:
            free_choices += 1
            card = bot_move(rules, style, dice, table, hand, legal)
        play_card(rules, table, card)
    return free_choices


@inlined
def try_move(
    rules: Rulebook, styles: Array, dice: Dice, table: Table, hands: Array, plan: tuple[int, int]
) -> None:
    """Play out a plan: a move, and the trump to name if it wins the auction. UNKNOWN leaves either to the bot."""
    seat, (move, trump) = table.turn, plan
    if move != UNKNOWN:
        make_move(rules, table, move)
    finish_calls(rules, styles, dice, table, hands)
    if table.phase == NAMING_TRUMP and table.turn == seat and trump != UNKNOWN:
        make_move(rules, table, trump)
    play_out(rules, styles, dice, table, hands)
