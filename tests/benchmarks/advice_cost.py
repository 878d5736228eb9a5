"""What the advice costs against the best choice: python tests/benchmarks/advice_cost.py

Each position is a random decision, a call or a card, from a deal that bots played. The reference tries it on ten times
as many other deals, and stops sooner only when one choice has clearly beaten all the rest. Sacrifices and bluffs do not
count. The reference's own luck makes its best choice look a little too good, so the cost errs on the high side.
"""

import argparse
import json
import random
import time
from pathlib import Path

import numpy as np

from trickbook.engine.bots.settings import DEFAULT_BOTS
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.simulation import Run, play_matches
from trickbook.engine.state import State
from trickbook.engine.trials.situation import dice_for
from trickbook.pipelines.review.calls import calls_of
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.strategy.advice import work_out_advice
from trickbook.pipelines.strategy.choice_ranking import ChoiceRanking, distinct_choices
from trickbook.pipelines.strategy.question import AdviceRequest

RULES = ["rotterdam", "tarneeb", "kruisjassen"]
TIMES, ROUND = 10, 2500


def position(rules, number):
    deals = play_matches(Run(rules, DEFAULT_BOTS, 77, on_grid=True), range(number, number + 1), 16)
    deal = deals[deals["passed"] == 0][0]
    state, questions = State.before_calls(rules, deal), []
    if not game_of(rules).has_calls:
        state = state.with_contract(deal.maker, deal.trump)
    moves = iter([*calls_of(rules, deal), *deal.plays[: deal.cards_played].tolist()])
    while not state.is_over:
        questions.append(AdviceRequest(state.seen_by(state.turn), DEFAULT_BOTS, for_match=False))
        state = state.after(int(deal.trump) if state.is_naming_trump else next(moves))
    return random.Random(number).choice([each for each in questions if len(distinct_choices(each)) > 1])


def name_of(prospect):
    return " ".join(filter(None, (prospect.call, prospect.trump, prospect.card)))


def reference_costs(question, deals):
    """By choice: how far it is behind the best honest one."""
    dice = dice_for(2)
    trials = question.fitting_deals(ROUND, dice)
    ranking = ChoiceRanking(question, distinct_choices(question), trials, Workers(1), stages=[500])
    while ranking.deals < TIMES * deals and len(ranking.contenders()) > 1:
        ranking.extend(question.fitting_deals(ROUND, dice))
    prospects = ranking.prospects().values()
    best = max(each.score for each in prospects if not each.gamble)
    return {name_of(each): max(0, best - each.score) for each in prospects}


def measure(name, number, references):
    question = position(Rules.of(name), number)
    start = time.process_time()
    advice = work_out_advice(question, 1, None)
    seconds = time.process_time() - start
    if (key := f"{name} {number}") not in references:
        references[key] = reference_costs(question, advice.deals)
    return references[key][name_of(advice.recommended)], seconds


def summary(name, found):
    costs, seconds = np.array(found).T
    reach = 1.96 * costs.std() / np.sqrt(len(costs))
    return (
        f"{name}, {len(costs)} positions: the advice costs {costs.mean():.4f} ± {reach:.4f}, at most {costs.max():.3f}. "
        f"CPU seconds an answer: mean {seconds.mean():.2f}, most {seconds.max():.2f}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", action="append")
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument(
        "--cache", type=Path, help="a file that keeps the reference runs, which take most of the time"
    )
    given = parser.parse_args()
    references = json.loads(given.cache.read_text()) if given.cache and given.cache.exists() else {}
    results = {name: [] for name in given.rules or RULES}
    work_out_advice(position(Rules.of(RULES[0]), 1), 1, 30)  # loads the compiled code, and is not timed
    for number in range(1, given.positions + 1):
        for name, found in results.items():
            found.append(measure(name, number, references))
            if number % 10 == 0 or number == given.positions:
                print(summary(name, found), flush=True)
        if given.cache:
            given.cache.write_text(json.dumps(references))
