"""The club table. A deal's score difference is one team's two ratings less the other's, plus the cards' luck.

Ratings are drawn towards the club's average by a normal prior. How far players differ is not known either, so
the estimates are averaged over a range of spreads, each by how well it explains the results.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import softmax

from trickbook.engine.core.records import Array
from trickbook.engine.language import later
from trickbook.pipelines.players.results import (
    BY_SEATING,
    RECORD,
    ranked,
    record_at,
    table_sums,
    with_results,
)
from trickbook.pipelines.players.sides import Seating, people_of, seatings_of
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH, Z
from trickbook.pipelines.stats.measures import Measure
from trickbook.pipelines.stats.statistic import Basis, Statistic
from trickbook.pipelines.stats.tally import Tally

UNNAMED = later("no players are named")
NOBODY = -1
MOST_RATED = 500  # the work grows with the cube; any others count as unnamed players
# The spread of skill as a share of one deal's spread, with a log-normal prior around a tenth.
_SPREADS = np.geomspace(0.025, 0.8, 11)
_LOG_PRIOR = -0.5 * (np.log(_SPREADS / 0.1) / 0.8) ** 2
_LEAD_OF_TEAM_A = Measure("lead", "mean", "", "score_a - score_b")
_SIGNS = np.array([1, -1, 1, -1])


class Ratings(NamedTuple):
    """In points a deal, above the average of all who are rated."""

    values: Array
    errors: Array


def fit_ratings(seats: Array, sums: Array) -> Ratings:
    """`seats` has four players' numbers, or NOBODY, for each table; `sums` its deals, team a's lead and squares."""
    deals, totals, _ = sums.T
    tables, places = np.nonzero(seats != NOBODY)
    design = sparse.csr_array(
        (_SIGNS[places], (tables, seats[tables, places])), (len(seats), seats.max() + 1)
    )
    luck, strangers = _luck(sums), (seats == NOBODY).sum(axis=1)
    # An unnamed player's skill does not average out over the deals of a table.
    fits = [
        _fit(design, totals / deals, luck / deals + strangers * skill, skill) for skill in luck * _SPREADS**2
    ]
    evidence, means, variances = map(np.array, zip(*fits, strict=True))
    weights = softmax(evidence + _LOG_PRIOR)
    values = weights @ means
    return Ratings(values, np.sqrt(np.maximum(weights @ (variances + (means - values) ** 2), 0)))


def _luck(sums: Array) -> float:
    """The variance of one deal, within tables where there are deals enough to tell."""
    deals, totals, squares = sums.T
    spare = deals.sum() - len(deals)
    variance = (squares - totals**2 / deals).sum() / spare if spare >= ENOUGH else squares.sum() / deals.sum()
    return max(float(variance), 1e-6)


def _fit(design: sparse.csr_array, leads: Array, noise: Array, skill: float) -> tuple[float, Array, Array]:
    """For one variance of skill: its log evidence, and the centred ratings with their variances."""
    players, weighted = design.shape[1], design.T @ sparse.diags_array(1 / noise)
    precision = (weighted @ design).toarray() + np.eye(players) / skill
    covariance, pull = np.linalg.inv(precision), weighted @ leads
    mean = covariance @ pull
    misfit = leads**2 @ (1 / noise) - pull @ mean
    volume = np.linalg.slogdet(precision)[1] + players * np.log(skill) + np.log(noise).sum()
    variances = covariance.diagonal() - 2 * covariance.mean(axis=1) + covariance.mean()
    return -0.5 * (misfit + volume), mean - mean.mean(), variances


def club_table(group: Group) -> Statistic:
    """Everyone under the filters, whichever player is chosen. Those with few deals come last and have no rank."""
    club = people_of(group, None)
    with club.store.read():
        tables = seatings_of(club)
        if not tables:
            return Statistic(pd.DataFrame(), Basis.of_group(club), 0, {UNNAMED: club.deals})
        signs = {table.seating_id: 1 for table in tables}
        sums, records, results = table_sums(club, Tally((BY_SEATING,), (_LEAD_OF_TEAM_A,)), signs)
    played = {table: sums.cells[table.seating_id,] for table in tables if (table.seating_id,) in sums.cells}
    rows: defaultdict[str, Array] = defaultdict(lambda: np.zeros(2 + len(RECORD)))
    for table in tables:
        deals, total, _ = played.get(table, np.zeros(3))
        for player in dict.fromkeys(filter(None, table.players)):
            seat = table.players.index(player)
            rows[player] += [deals, total * _SIGNS[seat], *record_at(records, table, seat)]
    counts = pd.DataFrame.from_dict(dict(sorted(rows.items())), "index", columns=["deals", "lead", *RECORD])
    counts = counts.astype(int).assign(lead=counts["lead"] / counts["deals"])
    rated = counts["deals"][counts["deals"] > 0].nlargest(MOST_RATED).index.tolist()
    found = _ratings(played, rated).join(counts, how="right").assign(only_with=_fixed_pairs(list(played)))
    found = ranked(found.rename_axis("player").reset_index())
    rank = found["value"].round(9).where(found["deals"] >= ENOUGH).rank(method="min", ascending=False)
    found.insert(0, "rank", rank.astype("Int64"))
    counted = sum(int(figures[0]) for figures in played.values())
    unnamed = sum(int(figures[0]) for figures in sums.cells.values()) - counted
    left_out = dict(sums.left_out + Counter({UNNAMED: unnamed}))
    return with_results(Statistic(found, Basis.of_group(club), counted, left_out), results.values())


def _ratings(played: dict[Seating, Array], players: list[str]) -> pd.DataFrame:
    values = errors = np.zeros(0)
    if players:
        numbers = {player: number for number, player in enumerate(players)}
        seats = [[numbers.get(player or "", NOBODY) for player in table.players] for table in played]
        values, errors = fit_ratings(np.array(seats), np.array([*played.values()]))
    return pd.DataFrame({"value": values, "low": values - Z * errors, "high": values + Z * errors}, players)


def _fixed_pairs(tables: list[Seating]) -> "pd.Series[str]":
    """For those whom no result can tell from their partner, that partner."""
    partners = defaultdict(set)
    for table in tables:
        for seat, player in enumerate(table.players):
            partners[player].add(table.players[seat ^ 2])
    only = {player: others.pop() for player, others in partners.items() if player and len(others) == 1}
    return pd.Series(
        {player: other for player, other in only.items() if only.get(other or "") == player}, dtype=str
    )
