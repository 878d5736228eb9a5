"""What advice is measured in: the deal's score less the other team's, or the chance of winning the match."""

import numpy as np

from trickbook.engine.core.records import Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.rules import game_of
from trickbook.engine.match_chance import PoolError, pool_error, sampled_wins
from trickbook.pipelines.stats.paired import Estimate
from trickbook.pipelines.strategy.question import AdviceRequest

_MATCHES = 64  # played on from each trial
_MATCH_MARGIN = 0.001


def values_of(question: AdviceRequest, played: Array) -> Array:
    if not question.for_match:
        return np.asarray(played["ours"] - played["theirs"], float)
    tables, scores = Table.array(1), np.column_stack([played["ours"], played["theirs"]])
    tables[0] = question.state.table
    wins = sampled_wins(question.rules, question.bots, tables, scores, played["luck"], _MATCHES)
    return wins / (2 * _MATCHES)


def margin_of(question: AdviceRequest) -> float:
    """A difference too small to care about: one in the last digit that a score is shown with."""
    return _MATCH_MARGIN if question.for_match else 10.0 ** -game_of(question.rules).scale.decimals


def is_negligible(question: AdviceRequest, cost: Estimate) -> bool:
    """Whether a cost measures under the margin, and is shown to be under twice that."""
    margin = margin_of(question)
    return cost.value < margin and cost.high < 2 * margin


def reported_score(question: AdviceRequest, score: Estimate) -> Estimate:
    """A chance of winning also has the error of the pool from which the rest of the match is drawn."""
    return score.widened(_pool_error(question).chance).as_chance() if question.for_match else score


def reported_gain(question: AdviceRequest, gain: Estimate) -> Estimate:
    """Likewise for a difference between two choices."""
    return gain.widened(gain.value * _pool_error(question).gain) if question.for_match else gain


def _pool_error(question: AdviceRequest) -> PoolError:
    table, us = question.state.table, question.state.turn & 1
    score = int(table.totals[us]), int(table.totals[1 - us]), int(table.deals_played)
    return pool_error(question.rules, question.bots, score)
