"""The chance of winning a match from a score: the rest of it is played many times, with simulated deals' results."""

from functools import lru_cache

import numpy as np

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.dice import Dice, below, set_dice
from trickbook.engine.core.jit import compiled
from trickbook.engine.core.records import Array
from trickbook.engine.games.match import is_finished
from trickbook.engine.games.rulebook import Rulebook, rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run, play_matches
from trickbook.engine.state import State

_DEALS, _MATCHES = 3200, 3000
_MOST_DEALS_LEFT = 400  # whoever leads by then is taken to win


def match_chances(state: State, bots: Lineup, ours: Array, theirs: Array) -> Array:
    """For the team in turn, which `bots` names first, after each of these scores in this deal. A draw is half."""
    table, us = state.table, state.turn & 1
    totals = np.column_stack([ours + table.totals[us], theirs + table.totals[1 - us]]).astype(np.int64)
    different, places = np.unique(totals, axis=0, return_inverse=True)
    chances, we_deal_next = np.zeros(len(different)), int(table.dealer & 1 != us)
    results = _results(state.rules, bots)
    _play_on(
        rulebook(state.rules), Dice.new(), results, (table.deals_played + 1, we_deal_next), different, chances
    )
    return chances[places]


@lru_cache(maxsize=32)
def _results(rules: Rules, bots: Lineup) -> Array:
    """Both teams' scores in many deals: first in those that team b dealt, and then in team a's."""
    deals = play_matches(Run(rules, bots, 0, on_grid=True), range(1, _DEALS), _DEALS)
    return np.stack([deals["score"][deals["dealer"] & 1 == team] for team in (1, 0)]).astype(np.int64)


def sampled_wins(
    rules: Rules, bots: Lineup, tables: Array, scores: Array, luck: Array, matches: int
) -> Array:
    """For many positions, each with matches of its own: the halves that the team in turn wins of so many.

    `scores` has that team's and the other's in this deal. Equal luck meets the same matches.
    """
    us = tables["turn"] & 1
    totals = scores + np.where(us[:, None], tables["totals"][:, ::-1], tables["totals"])
    starts = np.column_stack([tables["deals_played"] + 1, tables["dealer"] & 1 != us, totals, luck])
    wins = np.zeros(len(tables), np.int64)
    _sample(rulebook(rules), Dice.new(), _results(rules, bots), starts, matches, wins)
    return wins


@compiled
def _halves_won(rules: Rulebook, dice: Dice, results: Array, start: tuple[int, int, int, int]) -> int:
    """Play one match to its end, from (deals played, whether we deal, our total, theirs)."""
    played, we_deal, ours, theirs = start
    while not is_finished(rules, played, ours, theirs) and played < start[0] + _MOST_DEALS_LEFT:
        deal = below(dice, results.shape[1])
        ours, theirs = ours + results[we_deal, deal, 0], theirs + results[we_deal, deal, 1]
        played, we_deal = played + 1, 1 - we_deal
    return (ours > theirs) + (ours >= theirs)


@compiled
def _play_on(
    rules: Rulebook, dice: Dice, results: Array, start: tuple[int, int], totals: Array, chances: Array
) -> None:
    """Every score meets the same matches, so that a better one never gets a lower chance by luck."""
    played, we_deal = start
    for index in range(len(totals)):
        for match in range(_MATCHES):
            set_dice(dice, (match, 0, 0, 0))
            chances[index] += _halves_won(
                rules, dice, results, (played, we_deal, totals[index, 0], totals[index, 1])
            )
        chances[index] /= 2 * _MATCHES


@compiled
def _sample(rules: Rulebook, dice: Dice, results: Array, starts: Array, matches: int, wins: Array) -> None:
    for index in range(len(starts)):
        start = starts[index]
        for match in range(matches):
            set_dice(dice, (match, start[4], 0, 0))
            wins[index] += _halves_won(rules, dice, results, (start[0], start[1], start[2], start[3]))
