"""Matches without deals as the ratings count them: as so many deals, with one lead over all of them."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from trickbook.engine.core.records import Array
from trickbook.engine.games.rules import Rules, game_of
from trickbook.pipelines.players.sides import chosen_results
from trickbook.pipelines.stats.groups import Group

# The efficiency of the sign test: a bare win says as much as the points of this share of its deals.
_WORTH_OF_A_WIN = 2 / np.pi
_NEAR = 0.2
_WEIGHT_OF_THE_USUAL_SPREAD = 2  # in matches


class ResultSums(NamedTuple):
    """Of the matches at one seating, for team a."""

    deals: float
    lead: float
    squares: float  # of the lead
    won: float
    drawn: float
    lost: float


def result_sums(group: Group) -> dict[int, ResultSums]:
    """By seating."""
    if not group.results:
        return {}
    chosen, values = chosen_results(group)
    query = f"""SELECT seating_id, cohort_id, score_a, score_b, winner, own_scoring
            FROM results_without_deals WHERE {chosen}"""
    with group.store.read() as connection:
        matches = connection.execute(query, values).df()
    # Totals in a scoring of their own tell only who won.
    scores = matches[["score_a", "score_b"]].to_numpy(float, na_value=np.nan)
    scores = np.where(matches[["own_scoring"]].to_numpy(bool), np.nan, scores)
    deals, leads = np.ones(len(matches)), scores[:, 0] - scores[:, 1]
    for cohort, rules in {share.cohort_id: share.rules for share in group.shares}.items():
        own = (matches["cohort_id"] == cohort).to_numpy()
        deals[own] = _lengths(rules, np.abs(scores[own]).sum(axis=1))
    usual, known = game_of(group.game).scale.lead_step, np.isfinite(leads)
    variance = (np.nansum(leads**2 / deals) + _WEIGHT_OF_THE_USUAL_SPREAD * usual**2) / (
        known.sum() + _WEIGHT_OF_THE_USUAL_SPREAD
    )
    won, drawn, lost = ((matches["winner"] == each).to_numpy(int) for each in ("a", "draw", "b"))
    deals = np.where(known, deals, np.ceil(deals * _WORTH_OF_A_WIN))
    leads = np.where(known, leads, (won - lost) * np.sqrt(variance * deals))
    # The deals within a match are taken to swing as much as the matches show that deals do.
    squares = leads**2 / deals + (deals - 1) * variance
    sums = pd.DataFrame(np.column_stack([deals, leads, squares, won, drawn, lost]))
    sums = sums.groupby(matches["seating_id"].to_numpy()).sum()
    return dict(zip(sums.index.tolist(), map(ResultSums._make, sums.to_numpy().tolist()), strict=True))


def _lengths(rules: Rules, points: Array) -> Array:
    """In deals: as the rules say, unless the points show another length or the match runs to a target."""
    usual, target = game_of(rules).scale.usual_score, int(rules.options["target"] or 0)
    planned = max(1, round(0.75 * target / usual)) if target else int(rules.options["deals"] or 1)
    shown = np.maximum(np.round(points / (2 * usual)), 1)
    return np.where(np.isnan(shown) | (np.abs(shown - planned) < _NEAR * planned), planned, shown)
