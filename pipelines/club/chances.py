"""How much of the standings is luck, and who may still win.

An evening's total is a player's own level plus luck, which is the same for everyone and is measured from how
much each player's evenings differ. Levels are drawn towards the club's average, as the ratings are.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import softmax, stdtrit

from trickbook.engine.core.records import Array
from trickbook.pipelines.club.standings import Standings

_FEWEST_REPEATS = 5  # evenings beyond each player's first, to measure luck by
# The spread of levels as a share of one evening's luck, with a log-normal prior around a third.
_SPREADS = np.geomspace(0.04, 2.5, 13)
_LOG_PRIOR = -0.5 * (np.log(_SPREADS * 3) / 0.9) ** 2
_SEASONS, _FEWEST_SEASONS, _MOST_EVENINGS_DRAWN, _AT_A_TIME = 10_000, 200, 10**7, 10**6
_SEED = 1


class Form(NamedTuple):
    """The arrays have an item for each player."""

    evenings: Array
    averages: Array
    luck: float  # the standard deviation of one evening
    repeats: int  # its degrees of freedom


def form_of(standings: Standings) -> Form | None:
    """None until enough players have played more than once."""
    values = standings.own_values[:, list(map(bool, standings.evenings))]
    counts = np.isfinite(values).sum(axis=1)
    averages = np.nansum(values, axis=1) / np.maximum(counts, 1)
    repeats = int(np.maximum(counts - 1, 0).sum())
    if repeats < _FEWEST_REPEATS:
        return None
    luck = np.sqrt(np.nansum((values - averages[:, None]) ** 2) / repeats)
    return Form(counts, averages, max(float(luck), 1e-6), repeats)


def gaps(standings: Standings, form: Form, player: int) -> pd.DataFrame:
    """How far a player's average is above each other's, with the part of that which luck does not explain."""
    others = [row for row in standings.table.index if row != player and form.evenings[row]]
    gap = form.averages[player] - form.averages[others]
    margin = (
        stdtrit(form.repeats, 0.975)
        * form.luck
        * np.sqrt(1 / form.evenings[player] + 1 / form.evenings[others])
    )
    return pd.DataFrame(
        {
            "player": standings.players[player],
            "rival": [standings.players[row] for row in others],
            "evenings": form.evenings[others],
            "value": gap,
            "low": gap - margin,
            "high": gap + margin,
            "beyond_luck": np.sign(gap) * np.maximum(np.abs(gap) - margin, 0),
        }
    )


def winning_chances(standings: Standings, form: Form, evenings_left: int) -> Array:
    """Play the rest of the season many times, with everyone turning up about as often as so far."""
    season, dice = standings.season, np.random.default_rng(_SEED)
    best = season.best or len(standings.evenings) + evenings_left
    so_far = -np.sort(-np.nan_to_num(standings.values, nan=-np.inf), axis=1)[:, :best]
    # Only a player's lowest counting evenings can still make way.
    sure = max(0, best - evenings_left)
    safe, at_stake = _finite_sum(so_far[:, :sure]), so_far[:, sure:]
    size = len(safe) * (at_stake.shape[1] + evenings_left)
    seasons = int(np.clip(_MOST_EVENINGS_DRAWN // size, _FEWEST_SEASONS, _SEASONS))
    wins, step = np.zeros(len(safe)), max(1, _AT_A_TIME // size)
    for done in range(0, seasons, step):
        count = min(step, seasons - done)
        drawn = _evenings_to_come(standings, form, dice, (count, len(safe), evenings_left))
        rest = np.concatenate([np.broadcast_to(at_stake, (count, *at_stake.shape)), drawn], axis=2)
        final = safe + _finite_sum(-np.sort(-rest, axis=2)[:, :, : best - sure])
        first = final == final.max(axis=1, keepdims=True)
        wins += (first / first.sum(axis=1, keepdims=True)).sum(axis=0)
    return np.asarray(wins / seasons)


def _finite_sum(values: Array) -> Array:
    return np.asarray(np.where(np.isfinite(values), values, 0).sum(axis=-1))


def _evenings_to_come(
    standings: Standings, form: Form, dice: np.random.Generator, shape: tuple[int, int, int]
) -> Array:
    seasons, players, _ = shape
    centre = np.average(form.averages, weights=form.evenings)
    spread = dice.choice(_SPREADS, (seasons, 1), p=_weights(form, centre))
    precision = form.evenings + 1 / spread**2
    levels = dice.normal(
        centre + (form.averages - centre) * form.evenings / precision, form.luck / np.sqrt(precision)
    )
    totals = dice.normal(levels[:, :, None], form.luck, shape)
    if standings.by_wins:
        totals = np.clip(totals.round(), 0, np.nanmax(standings.values))
    # Each player's attendance starts from the club's, which weighs as two evenings.
    played = standings.played
    usual = np.clip(played.mean(), 0.02, 0.98)
    comes = dice.beta(
        played.sum(axis=1) + 2 * usual, (~played).sum(axis=1) + 2 * (1 - usual), (seasons, players)
    )
    absent = -np.inf if standings.by_wins else standings.season.absence or -np.inf
    return np.where(dice.random(shape) < comes[:, :, None], totals, absent)


def _weights(form: Form, centre: float) -> Array:
    """How well each spread of levels explains the averages."""
    seen = form.evenings > 0
    variances = _SPREADS[:, None] ** 2 + 1 / form.evenings[seen]
    misfit = ((form.averages[seen] - centre) / form.luck) ** 2 / variances + np.log(variances)
    return np.asarray(softmax(_LOG_PRIOR - 0.5 * misfit.sum(axis=1)))
