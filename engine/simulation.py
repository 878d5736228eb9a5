"""Bots playing whole matches, in compiled code."""

from typing import NamedTuple

from trickbook.engine.bots.random_bot import longest_suit, random_call, random_choice
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.deal import Deal, blank_deals
from trickbook.engine.dice import Dice
from trickbook.engine.jit import compiled
from trickbook.engine.match import Match, finish_deal, start_deal, start_match
from trickbook.engine.play import legal_calls, legal_cards, make_call, play_card, start_play
from trickbook.engine.records import Array
from trickbook.engine.rulebook import Rulebook, rulebook
from trickbook.engine.rules import Rules
from trickbook.engine.table import CALLING, NAMING_TRUMP, PLAYING, Table


class Run(NamedTuple):
    """Everything that decides how a simulation plays out."""

    rules: Rules
    bots: Lineup
    seed: int
    on_grid: bool = False


def play_matches(run: Run, numbers: range, most_deals: int) -> Array:
    """The deals of the matches with these numbers (which count from 1), cut off after `most_deals`."""
    rules, styles = rulebook(run.rules), run.bots.styles()
    match = Match.new(seed=run.seed, on_grid=run.on_grid, number=numbers.start - 1, over=True)
    dice, table = Dice.new(), Table.new()
    deals = blank_deals(min(most_deals, 16 * len(numbers)))
    played = _play(rules, styles, match, numbers.stop, dice, table, deals)
    while played < most_deals and not (match.over and match.number == numbers.stop - 1):
        # Matches to a target can outrun the room that was made for them.
        longer = blank_deals(min(most_deals, 2 * played))
        longer[:played], deals = deals, longer
        played += _play(rules, styles, match, numbers.stop, dice, table, deals[played:])
    return deals[:played]


@compiled
def _play(
    rules: Rulebook, styles: Array, match: Match, stop: int, dice: Dice, table: Table, deals: Array
) -> int:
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
