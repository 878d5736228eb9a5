"""The compiled loop in which the quick bots play deal after deal."""

from trickbook.engine.bots.basic import basic_call, basic_card, basic_trump
from trickbook.engine.bots.random_bot import longest_suit, random_call, random_choice
from trickbook.engine.bots.random_play import play_at_random
from trickbook.engine.bots.settings import RANDOM
from trickbook.engine.dice import Dice
from trickbook.engine.jit import compiled, lowest_bit
from trickbook.engine.masks import team_of
from trickbook.engine.match import Match, finish_deal, start_deal, start_match
from trickbook.engine.play import legal_calls, legal_cards, make_call, play_card, start_play
from trickbook.engine.records import Array
from trickbook.engine.rulebook import Rulebook
from trickbook.engine.table import CALLING, NAMING_TRUMP, PLAYED, PLAYING, Table


@compiled
def play_on(
    rules: Rulebook, styles: Array, match: Match, stop: int, dice: Dice, table: Table, deals: Array
) -> int:
    """Fill blank `deals` from where `match` stands, up to match number `stop`. Returns how many."""
    for index in range(len(deals)):
        if match.over:
            if match.number + 1 >= stop:
                return index
            start_match(match, dice, match.number + 1)
        start_deal(rules, match, dice, table, deals[index])
        free_choices = play_out(rules, styles, dice, table, deals[index].hands)
        if table.phase == PLAYED:
            deals[index].free_choices = free_choices
        finish_deal(rules, match, table, deals[index])
    return len(deals)


@compiled
def play_out(rules: Rulebook, styles: Array, dice: Dice, table: Table, hands: Array) -> int:
    """Play from any position to the deal's end, given a `Style` for each team and the hands as dealt.

    A team that is not `random` plays as `basic`. Returns how many plays had more than one legal card.
    """
    _find_contract(rules, styles, dice, table, hands)
    if styles[0].kind == RANDOM and styles[1].kind == RANDOM and table.phase == PLAYING and not table.trick:
        return play_at_random(rules, dice, table, hands)
    free_choices = 0
    while table.phase == PLAYING:
        style, hand = styles[team_of(table.turn)], hands[table.turn & 3] & ~table.gone
        legal = legal_cards(rules, table, hand)
        card = lowest_bit(legal)
        if legal != 1 << card:
            free_choices += 1
            if style.kind == RANDOM:
                card = random_choice(dice, legal)
            else:
                card = basic_card(rules, style, dice, table, hand, legal)
        play_card(rules, table, card)
    return free_choices


@compiled
def _find_contract(rules: Rulebook, styles: Array, dice: Dice, table: Table, hands: Array) -> None:
    while table.phase == CALLING:
        style, hand, legal = styles[team_of(table.turn)], hands[table.turn], legal_calls(rules, table)
        if style.kind == RANDOM:
            make_call(rules, table, random_call(rules, dice, hand, legal))
        else:
            make_call(rules, table, basic_call(rules, style, dice, table, hand, legal))
    if table.phase == NAMING_TRUMP:
        style, hand = styles[team_of(table.turn)], hands[table.turn]
        if style.kind == RANDOM:
            start_play(rules, table, longest_suit(dice, hand))
        else:
            start_play(rules, table, basic_trump(rules, style, dice, table, hand))
