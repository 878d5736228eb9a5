"""A team's turns against another bot: which rule decides at each, and what another move would have come to."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from trickbook.engine.bots.seating import styles_of
from trickbook.engine.bots.settings import Bot, Lineup
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.match import GRID_DEALS
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.state import State
from trickbook.engine.trials.trials import Trial, play_trials
from trickbook.engine.trials.turns import Turns, ask_bot, describe_turns, watch_team
from trickbook.engine.words.features import FEATURES
from trickbook.pipelines.words.playbook import Playbook

_MATCHES_IN_A_JOB = 32


class Sample(NamedTuple):
    """So many deals of a seed's grid."""

    seed: int
    first_match: int
    deals: int


class Side(NamedTuple):
    """A bot that sits as `team`, with `rival` as the other."""

    rules: Rules
    bot: Bot
    rival: Bot
    team: int = 0

    @property
    def styles(self) -> Array:
        bots = Lineup(self.bot, self.rival)
        return styles_of(bots.swapped if self.team else bots, self.rules)

    def watch(self, seed: int, matches: range, *, calls_only: bool = False) -> tuple[Turns, Array]:
        return watch_team(rulebook(self.rules), self.styles, self.team, seed, matches, calls_only=calls_only)

    def ask(self, turns: Turns) -> tuple[Array, Array]:
        """For each turn the rule that decides, and the move."""
        deciding, moves = np.zeros((2, len(turns.tables)), np.int8)
        ask_bot(rulebook(self.rules), self.styles[self.team], Dice.new(), turns, deciding, moves)
        return deciding, moves

    def describe(self, turns: Turns) -> Array:
        features = np.zeros((len(turns.tables), len(FEATURES)), np.int32)
        describe_turns(rulebook(self.rules), self.styles[self.team], Dice.new(), turns, features)
        return features

    def play_on(self, turns: Turns, moves: Array | int, named: Array | int = UNKNOWN) -> Array:
        """Its score less the rival's, if it makes these moves and both play the deal out. UNKNOWN is its own move."""
        trials = turns.trials.copy()
        trials["move"], trials["named"] = moves, named
        play_trials(
            rulebook(self.rules), self.styles, Dice.new(), turns.tables, trials[:, None], Table.array(1)
        )
        return np.asarray(trials["ours"].astype(np.int64) - trials["theirs"])


def match_ranges(deals: int, first: int = 1, size: int = _MATCHES_IN_A_JOB) -> Iterator[range]:
    """Jobs that hold at least so many deals of the grid, from the match `first` on."""
    stop = first + -(-deals // GRID_DEALS)
    return (range(start, min(start + size, stop)) for start in range(first, stop, size))


def deciding_rule(playbook: Playbook, state: State) -> tuple[int | None, int]:
    """The place of the rule that decides for the player in turn, or None for the base, and the move."""
    turns = Turns(Table.array(1), Trial.array(1), np.zeros(1, np.int64))
    turns.tables[0], turns.trials["hands"][0, state.turn] = state.table, state.hands[state.turn]
    [place], [move] = Side(state.rules, playbook.bot, playbook.bot).ask(turns)
    return None if place == UNKNOWN else int(place), int(move)
