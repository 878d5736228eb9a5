"""The advisor's rating of contracts that bots really took, beside how they ended."""

import numpy as np

from trickbook.engine.bots.settings import DEFAULT_BOTS
from trickbook.engine.core.calls import PASS
from trickbook.engine.simulation import Run, play_matches
from trickbook.engine.state import State
from trickbook.engine.trials.situation import dice_for
from trickbook.pipelines.review.calls import calls_of
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.strategy.choice_ranking import ChoiceRanking
from trickbook.pipelines.strategy.question import AdviceRequest


def rated_contracts(rules, count, trials, seed=11):
    """The chances that the makers were given at their last call, and whether they made it."""
    deals = play_matches(Run(rules, DEFAULT_BOTS, seed, on_grid=True), range(1, count + 1), count)
    rated = []
    for deal in deals[deals["passed"] == 0]:
        calls = calls_of(rules, deal)
        last = max(index for index, call in enumerate(calls) if call != PASS)
        state = State.before_calls(rules, deal).after(*calls[:last]).seen_by(deal.maker)
        question = AdviceRequest(state, DEFAULT_BOTS, for_match=False)
        [choice] = (
            each for each in question.situation.choices([int(deal.trump)]) if each.call == calls[last]
        )
        drawn = question.situation.draw(trials, dice_for(len(rated)))
        chance = ChoiceRanking(question, [choice], drawn, Workers(1)).prospects()[choice].made
        if chance is not None:
            rated.append((chance, deal.made))
    return np.array(rated, float).T


def bands(chances, made, count):
    """For equal bands of chance: the contracts, their mean rating, and the share that was made."""
    band = np.minimum((chances * count).astype(int), count - 1)
    return [
        ((band == each).sum(), chances[band == each].mean(), made[band == each].mean())
        for each in np.unique(band)
    ]
