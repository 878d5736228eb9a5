"""Bots playing whole matches."""

from typing import NamedTuple

from trickbook.engine.bots.autoplay import play_on
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.deal import blank_deals
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.match import Match, all_played
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.rules import Rules


class Run(NamedTuple):
    """Everything that decides how a simulation plays out."""

    rules: Rules
    bots: Lineup
    seed: int
    on_grid: bool = False


def play_matches(run: Run, numbers: range, most_deals: int) -> Array:
    """The deals of the matches with these numbers (which count from 1), cut off after `most_deals`."""
    rules, styles = rulebook(run.rules), run.bots.styles()
    match = Match.new(seed=run.seed, on_grid=run.on_grid, over=True)
    match.number, match.last_number = numbers.start - 1, numbers.stop - 1
    dice, table, play = Dice.new(), Table.new(), play_on
    if run.bots.is_slow:
        from trickbook.engine.bots.expert.matches import think_on as play  # only who needs it loads it
    deals = blank_deals(min(most_deals, 16 * len(numbers)))
    played = play(rules, styles, match, dice, table, deals)
    while played < most_deals and not all_played(match):
        # Matches to a target can outrun the room that was made for them.
        longer = blank_deals(min(most_deals, 2 * played))
        longer[:played], deals = deals, longer
        played += play(rules, styles, match, dice, table, deals[played:])
    return deals[:played]
