"""Bots playing whole matches."""

from typing import NamedTuple

from trickbook.engine.bots.autoplay import play_on
from trickbook.engine.bots.seating import styles_of
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.deal import blank_deals
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.match import Match, all_played, finish_deal, start_deal
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.seated_bots import SeatedBots
from trickbook.engine.state import State


class Run(NamedTuple):
    """Everything that decides how a simulation plays out."""

    rules: Rules
    bots: Lineup
    seed: int
    on_grid: bool = False


def play_matches(run: Run, numbers: range, most_deals: int) -> Array:
    """The deals of the matches with these numbers (which count from 1), cut off after `most_deals`."""
    match = Match.new(seed=run.seed, on_grid=run.on_grid, over=True)
    match.number, match.last_number = numbers.start - 1, numbers.stop - 1
    deals = blank_deals(min(most_deals, 16 * len(numbers)))
    played = _fill(run, match, deals)
    while played < most_deals and not all_played(match):
        # Matches to a target can outrun the room that was made for them.
        longer = blank_deals(min(most_deals, 2 * played))
        longer[:played], deals = deals, longer
        played += _fill(run, match, deals[played:])
    return deals[:played]


def _fill(run: Run, match: Match, deals: Array) -> int:
    """As `play_on`. With `expert` the loop is Python's: each step is long, and `play_on` compiles without it."""
    rules, dice, table = rulebook(run.rules), Dice.new(), Table.new()
    if not run.bots.is_slow:
        return play_on(rules, styles_of(run.bots, run.rules), match, dice, table, deals)
    bots = SeatedBots(run.bots, run.rules, dice)
    for index, deal in enumerate(deals):
        if all_played(match):
            return index
        start_deal(rules, match, dice, table, deal)
        state, free_choices = State(run.rules, table, tuple(deal.hands.tolist())), 0
        while not state.is_over:
            free_choices += state.is_playing and len(state.legal_moves) > 1
            state = state.after(bots.move(state))
        finish_deal(rules, match, state.table, deal, free_choices)
    return len(deals)
