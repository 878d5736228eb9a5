"""Dealing the unseen cards until the best choice is known, or a fixed amount of work is done."""

from collections.abc import Collection, Sequence

from trickbook.engine.core.dice import Dice
from trickbook.engine.trials.situation import Candidate
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.strategy.choice_ranking import ChoiceRanking
from trickbook.pipelines.strategy.question import AdviceRequest

_STAGES = (250, 750)  # of the first round
_ROUND, _MOST_ROUNDS = 2500, 8
_FEWEST = 1000  # deals behind the advice's own figures, even where the choice is obvious
# Work is counted in cards played, and not in seconds, so that a seed gives the same advice on every machine.
_MOST_WORK = 1_500_000
_WORK_OF_A_RARE_DEAL = 140  # for each deal asked for, where few fit the moves so far


def race(
    question: AdviceRequest,
    choices: Sequence[Candidate],
    dice: Dice,
    workers: Workers,
    effort: float = 1,
    keep: Collection[Candidate] = (),
) -> ChoiceRanking:
    """`effort` multiplies every number of deals, and the limit on the work."""
    size, stages = round(effort * _ROUND), [max(ENOUGH, round(effort * each)) for each in _STAGES]
    trials = question.fitting_deals(size, dice)
    ranking = ChoiceRanking(question, choices, trials, workers, stages, keep)
    cards_left = 4 * question.rules.tricks - len(question.state.plays)
    dealing = _WORK_OF_A_RARE_DEAL * size * (len(trials) < size)
    for rounds in range(1, _MOST_ROUNDS):
        work = ranking.playouts * cards_left + rounds * dealing
        if work >= effort * _MOST_WORK or (ranking.deals >= effort * _FEWEST and ranking.is_settled):
            break
        ranking.extend(question.fitting_deals(size, dice))
    return ranking
