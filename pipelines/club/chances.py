"""How much of the standings is luck, and who may still win.

An evening's total is a player's own level plus luck, which is the same for everyone and is measured from how
much each player's evenings differ. Partners share their luck, and opponents have each other's the other way round.
Levels are drawn towards the club's average, as the ratings are.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import softmax, stdtrit

from trickbook.engine.core.records import Array
from trickbook.pipelines.allowance import checkpoint
from trickbook.pipelines.club.standings import Standings
from trickbook.pipelines.stats.intervals import Z

_FEWEST_REPEATS = 5  # evenings beyond each player's first, to measure luck by
# The spread of levels as a share of one evening's luck, with a log-normal prior around a third.
_SPREADS = np.geomspace(0.04, 2.5, 13)
_LOG_PRIOR = -0.5 * (np.log(_SPREADS * 3) / 0.9) ** 2
_SEASONS, _FEWEST_SEASONS, _MOST_EVENINGS_DRAWN, _AT_A_TIME = 10_000, 200, 10**7, 10**6
_SEED = 1
_MOST_LINKED = 300  # players whose shared luck is worked out, at a cost that grows with the cube


class PlayerForm(NamedTuple):
    """The arrays have an item or a row for each player."""

    values: Array  # by evening
    evenings: Array
    averages: Array
    luck: float  # the standard deviation of one evening
    repeats: float  # its degrees of freedom
    links: Array | None  # turns independent luck into luck that goes together as the players' has


def form_of(standings: Standings) -> PlayerForm | None:
    """None until enough players have played more than once."""
    values = standings.own_values[:, list(map(bool, standings.evenings))]
    counts = np.isfinite(values).sum(axis=1)
    averages = np.nansum(values, axis=1) / np.maximum(counts, 1)
    repeats = int(np.maximum(counts - 1, 0).sum())
    if repeats < _FEWEST_REPEATS:
        return None
    swings = np.nan_to_num(values - averages[:, None])
    luck = max(float(np.sqrt((swings**2).sum() / repeats)), 1e-6)
    if len(values) > _MOST_LINKED:
        return PlayerForm(values, counts, averages, luck, repeats, None)
    together = _correlations(swings, counts)
    # Those who share their luck tell less about it than as many strangers would.
    copies = np.average((together**2).sum(axis=1), weights=np.maximum(counts - 1, 0))
    links = np.linalg.cholesky(together + 1e-9 * np.eye(len(together)))
    return PlayerForm(values, counts, averages, luck, repeats / copies, links)


def _correlations(swings: Array, counts: Array) -> Array:
    """How the luck of each two players goes together. Two evenings cannot show that."""
    lengths = np.linalg.norm(swings, axis=1, keepdims=True)
    directions = np.where(counts[:, None] > 2, swings / np.maximum(lengths, 1e-9), 0)
    # The cube keeps those of fixed partners and opponents, and shrinks those that a few evenings give by chance.
    together: Array = (directions @ directions.T) ** 3
    np.fill_diagonal(together, 1)
    return together


def gaps(standings: Standings, form: PlayerForm, player: int) -> pd.DataFrame:
    """How far a player's average is above each other's, with the part of that which luck does not explain."""
    others = [row for row in standings.table.index if row != player and form.evenings[row]]
    gap = form.averages[player] - form.averages[others]
    margin = margins(form, player, others, standings.by_wins)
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


def margins(form: PlayerForm, player: int, others: list[int], by_wins: bool) -> Array:
    """The gaps that luck gives 19 times in 20. Evenings that both played are compared as pairs."""
    differences = form.values[player] - form.values[others]
    shared, sizes = np.isfinite(differences).sum(axis=1), form.evenings[player] * form.evenings[others]
    apart = form.luck**2 * (form.evenings[player] + form.evenings[others] - 2 * shared) / sizes
    if by_wins:
        # A few wins can differ by the same amount every evening, so their spread is measured around 0, as in a sign test.
        squares = np.nansum(differences**2, axis=1)
        half_step = (squares > 0) / np.maximum(form.evenings[player], form.evenings[others])
        return np.asarray(Z * np.sqrt(apart + squares / sizes) + half_step)
    mean = np.nansum(differences, axis=1, keepdims=True) / np.maximum(shared, 1)[:, None]
    spread = np.nansum((differences - mean) ** 2, axis=1) / np.maximum(shared - 1, 1)
    # One evening does not show how two players' luck goes together, so suppose that they were opponents.
    together = shared * np.where(shared > 1, spread, 4 * form.luck**2) / sizes
    # Satterthwaite's degrees of freedom. A spread that came out small by chance must not pass for a sure one.
    weight = np.maximum(together, shared * 2 * form.luck**2 / sizes)
    doubt = apart**2 / form.repeats + weight**2 / np.where(shared > 1, shared - 1, form.repeats)
    return np.asarray(stdtrit((apart + weight) ** 2 / doubt, 0.975) * np.sqrt(apart + together))


def winning_chances(standings: Standings, form: PlayerForm, evenings_left: int) -> Array:
    """Play the rest of the season many times, with everyone turning up about as often as so far."""
    season, dice, last = standings.season, np.random.default_rng(_SEED), len(standings.evenings)
    best = season.best or last + evenings_left
    so_far = -np.sort(-np.nan_to_num(standings.ranked_values, nan=-np.inf), axis=1)[:, :best]
    # Only a player's lowest counting evenings can still make way.
    sure = max(0, best - evenings_left)
    safe, at_stake = _finite_sum(so_far[:, :sure]), so_far[:, sure:]
    if not (standings.by_wins or standings.by_average):
        safe = standings.with_extras(safe, last)
    size = len(safe) * (at_stake.shape[1] + evenings_left)
    seasons = int(np.clip(_MOST_EVENINGS_DRAWN // size, _FEWEST_SEASONS, _SEASONS))
    wins, step = np.zeros(len(safe)), max(1, _AT_A_TIME // size)
    absent = -np.inf if standings.by_wins or standings.by_average else season.absence or -np.inf
    for done in range(0, seasons, step):
        checkpoint()
        count = min(step, seasons - done)
        drawn, comes = _evenings_to_come(standings, form, dice, (count, len(safe), evenings_left))
        rest = np.concatenate(
            [np.broadcast_to(at_stake, (count, *at_stake.shape)), np.where(comes, drawn, absent)], axis=2
        )
        rest = -np.sort(-rest, axis=2)[:, :, : best - sure]
        final = safe + _finite_sum(rest)
        if standings.by_average:
            final /= np.maximum(np.isfinite(so_far[:, :sure]).sum(axis=1) + np.isfinite(rest).sum(axis=2), 1)
        ranked = standings.played.sum(axis=1) + comes.sum(axis=2) >= (season.minimum or 0)
        first = ranked & (final == np.where(ranked, final, -np.inf).max(axis=1, keepdims=True))
        wins += (first / np.maximum(first.sum(axis=1, keepdims=True), 1)).sum(axis=0)
    return np.asarray(wins / seasons)


def _finite_sum(values: Array) -> Array:
    return np.asarray(np.where(np.isfinite(values), values, 0).sum(axis=-1))


def _evenings_to_come(
    standings: Standings, form: PlayerForm, dice: np.random.Generator, shape: tuple[int, int, int]
) -> tuple[Array, Array]:
    """By season, player and evening: a total, and whether the player comes."""
    seasons, players, evenings = shape

    def linked(count: int) -> Array:
        drawn = dice.standard_normal((seasons * count, players))
        together = drawn if form.links is None else drawn @ form.links.T
        return together.reshape(seasons, count, players).swapaxes(1, 2)

    luck = form.luck * np.sqrt(form.repeats / dice.chisquare(form.repeats, (seasons, 1)))
    centre = np.average(form.averages, weights=form.evenings)
    spread = dice.choice(_SPREADS, (seasons, 1), p=_weights(form, centre))
    precision = form.evenings + 1 / spread**2
    levels = centre + (form.averages - centre) * form.evenings / precision
    levels += linked(1)[:, :, 0] * luck / np.sqrt(precision)
    totals = levels[:, :, None] + linked(evenings) * luck[:, :, None]
    if standings.by_wins:
        totals = np.clip(totals.round(), 0, np.nanmax(standings.values))
    # Each player's attendance starts from the club's, which weighs as two evenings.
    played = standings.played
    usual = np.clip(played.mean(), 0.02, 0.98)
    comes = dice.beta(
        played.sum(axis=1) + 2 * usual, (~played).sum(axis=1) + 2 * (1 - usual), (seasons, players)
    )
    return totals, dice.random(shape) < comes[:, :, None]


def _weights(form: PlayerForm, centre: float) -> Array:
    """How well each spread of levels explains the averages."""
    seen = form.evenings > 0
    variances = _SPREADS[:, None] ** 2 + 1 / form.evenings[seen]
    misfit = ((form.averages[seen] - centre) / form.luck) ** 2 / variances + np.log(variances)
    return np.asarray(softmax(_LOG_PRIOR - 0.5 * misfit.sum(axis=1)))
