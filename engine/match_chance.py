"""The chance of winning a match from a score. The rest of it is played many times, from a pool of simulated results."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.dice import Dice, below, set_dice
from trickbook.engine.core.jit import compiled
from trickbook.engine.core.records import Array
from trickbook.engine.games.match import is_finished
from trickbook.engine.games.rulebook import Rulebook, rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run, play_matches

_DEALS = 6400
_MOST_DEALS_LEFT = 400  # whoever leads by then is taken to win
# The pool's error is measured on so many parts of it, from so many scores, with so many matches for each.
_PARTS, _SCORES, _MATCHES = 8, 24, 4000
_T = 2.365  # Student's 95% bound for eight parts


class PoolError(NamedTuple):
    """What the limited pool adds to a 95% interval, on either side."""

    chance: float = 0.0  # to a chance of winning
    gain: float = 0.0  # to a difference between two choices, as a share of that difference


def sampled_wins(
    rules: Rules, bots: Lineup, tables: Array, scores: Array, luck: Array, matches: int
) -> Array:
    """For each table, the half points that the team in turn takes from so many matches: two for a win, one for a draw.

    `scores` has that team's and the other's in this deal, and `bots` names that team first. One table may serve for
    all the scores. Equal luck meets the same matches.
    """
    us = tables["turn"] & 1
    totals = scores + np.where(us[:, None], tables["totals"][:, ::-1], tables["totals"])
    starts = _starts(tables["deals_played"] + 1, tables["dealer"] & 1 != us, totals, luck)
    return _wins(rules, _pool(rules, bots), starts, matches)


@lru_cache(maxsize=64)
def pool_error(rules: Rules, bots: Lineup, score: tuple[int, int, int] | None) -> PoolError:
    """For a deal at this score (ours, theirs, deals played), or at any score, from how far parts of the pool disagree."""
    pool, dice = _pool(rules, bots), np.random.default_rng(0)
    before = np.tile(score, (_SCORES, 1)) if score else dice.choice(_usual_scores(rules, bots), _SCORES)
    we_dealt = np.arange(_SCORES) % 2
    # Two ways for the deal to end, the worse first, stand for two choices.
    endings = pool[we_dealt, dice.integers(pool.shape[1], size=(2, _SCORES))]
    endings = np.take_along_axis(endings, np.argsort(endings @ [1, -1], axis=0)[:, :, None], axis=0)
    chances = np.zeros((_PARTS, 2, _SCORES))
    for index, part in enumerate(np.split(pool, _PARTS, axis=1)):
        luck = index * _SCORES + np.arange(_SCORES)
        for side, ending in enumerate(endings):
            starts = _starts(before[:, 2] + 1, 1 - we_dealt, before[:, :2] + ending, luck)
            chances[index, side] = _wins(rules, part, starts, _MATCHES) / (2 * _MATCHES)
    luck_of_matches = (chances * (1 - chances)).mean() / _MATCHES
    variance = max(0, chances.var(axis=0, ddof=1).mean() - luck_of_matches)
    gains = np.diff(chances, axis=1).mean(axis=(1, 2))
    spread = gains.std(ddof=1) / gains.mean() if gains.mean() > 0 else 0
    return PoolError(float(_T * np.sqrt(variance / _PARTS)), float(_T * spread / np.sqrt(_PARTS)))


@lru_cache(maxsize=32)
def _pool(rules: Rules, bots: Lineup) -> Array:
    """Our score and theirs, by whether we dealt and by deal.

    Each deal is also played with the teams swapped. Otherwise the luck of the pool's cards would favour one team, and
    that adds up over a match. Between equal bots the pool is thus its own mirror image.
    """
    results = _results(rules, bots)
    swapped = results if bots.a == bots.b else _results(rules, bots.swapped)
    return np.stack([results, swapped[::-1, :, ::-1]], axis=2).reshape(2, -1, 2)


def _results(rules: Rules, bots: Lineup) -> Array:
    """Both teams' scores: first in the deals that team b dealt, and then in team a's."""
    deals = play_matches(Run(rules, bots, 0, on_grid=True), range(1, _DEALS), _DEALS)
    return np.stack([deals["score"][deals["dealer"] & 1 == team] for team in (1, 0)]).astype(np.int64)


def _usual_scores(rules: Rules, bots: Lineup) -> Array:
    """Both totals and the deals played, before each deal of a few matches."""
    deals = play_matches(Run(rules, bots, 0), range(1, _SCORES), _DEALS // 8)
    played, totals = deals["deal_no"].astype(np.int64) - 1, deals["score"].cumsum(axis=0) - deals["score"]
    return np.column_stack([totals - totals[np.arange(len(deals)) - played], played])


def _starts(played: Array, we_deal: Array, totals: Array, luck: Array) -> Array:
    return np.column_stack(np.broadcast_arrays(played, we_deal, *totals.T, luck)).astype(np.int64)


def _wins(rules: Rules, pool: Array, starts: Array, matches: int) -> Array:
    wins = np.zeros(len(starts), np.int64)
    _sample(rulebook(rules), Dice.new(), np.ascontiguousarray(pool), starts, matches, wins)
    return wins


@compiled
def _sample(rules: Rulebook, dice: Dice, pool: Array, starts: Array, matches: int, wins: Array) -> None:
    for index in range(len(starts)):
        for match in range(matches):
            start = starts[index]
            played, we_deal, ours, theirs, luck = start[0], start[1], start[2], start[3], start[4]
            set_dice(dice, (match, luck, 0, 0))
            last = played + _MOST_DEALS_LEFT
            while not is_finished(rules, played, ours, theirs) and played < last:
                deal = below(dice, pool.shape[1])
                ours, theirs = ours + pool[we_deal, deal, 0], theirs + pool[we_deal, deal, 1]
                played, we_deal = played + 1, 1 - we_deal
            wins[index] += (ours > theirs) + (ours >= theirs)
