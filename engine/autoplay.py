"""The compiled loop in which the quick bots play deal after deal."""

from trickbook.engine.bots.random_bot import longest_suit, random_call, random_choice
from trickbook.engine.deal import Deal
from trickbook.engine.dice import Dice
from trickbook.engine.jit import compiled
from trickbook.engine.match import Match, finish_deal, start_deal, start_match
from trickbook.engine.play import legal_calls, legal_cards, make_call, play_card, start_play
from trickbook.engine.records import Array
from trickbook.engine.rulebook import Rulebook
from trickbook.engine.table import CALLING, NAMING_TRUMP, PLAYING, Table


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
        _play_deal(rules, styles, dice, table, deals[index])
        finish_deal(rules, match, table, deals[index])
    return len(deals)


@compiled
def _play_deal(rules: Rulebook, styles: Array, dice: Dice, table: Table, deal: Deal) -> None:
    while table.phase == CALLING:
        make_call(rules, table, random_call(rules, dice, deal.hands[table.turn], legal_calls(rules, table)))
    if table.phase == NAMING_TRUMP:
        start_play(rules, table, longest_suit(dice, deal.hands[table.turn]))
    if table.phase != PLAYING:
        return
    free_choices = 0
    while table.phase == PLAYING:
        legal = legal_cards(rules, table, deal.hands[table.turn] & ~table.gone)
        free_choices += legal & legal - 1 != 0
        play_card(rules, table, random_choice(dice, legal))
    deal.free_choices = free_choices
