"""Deals a second on one core, as `simulate --dry-run` plays them, beside OpenSpiel's random rollouts.

Needs the extra `benchmark`. The contenders take turns, and each is given its best turn, in CPU time.
"""

import random
import sys
import time

import pyspiel

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run
from trickbook.pipelines.simulation.simulate import dry_run
from trickbook.pipelines.simulation.workers import Workers

RIVALS = {"rotterdam": "oh_hell(players=4,num_tricks_fixed=8)", "tarneeb": "spades"}
TARGETS = {"random": 8, "basic": 2}  # times OpenSpiel's rate
DEALS = {"random": 400_000, "basic": 100_000}
TURNS = 7
DEALT_STATES, SEARCH_STEPS, ROLLOUTS = 20, 5, 400


def open_spiel_rate(name):
    """Python reaches the native rollouts through a search that does little else."""
    game, dealer = pyspiel.load_game(name), random.Random(1)
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, SEARCH_STEPS, 100, False, 1, False)
    rollouts = seconds = 0
    for _ in range(DEALT_STATES):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(dealer.choice(state.legal_actions()))
        start = time.process_time()
        rollouts += ROLLOUTS * bot.mcts_search(state).explore_count
        seconds += time.process_time() - start
    return rollouts / seconds


def own_rate(rules, bot):
    run = Run(Rules.of(rules), Lineup.of(bot), seed=1)
    start = time.process_time()
    played = dry_run(run, DEALS[bot], Workers(1)).new_deals
    return played / (time.process_time() - start)


def main():
    met = True
    for rules, rival in RIVALS.items():
        turns = [[open_spiel_rate(rival), *(own_rate(rules, bot) for bot in TARGETS)] for _ in range(TURNS)]
        theirs, *ours = map(max, zip(*turns, strict=True))
        print(f"OpenSpiel {rival}: {theirs:,.0f} deals a second")
        for (bot, target), rate in zip(TARGETS.items(), ours, strict=True):
            print(
                f"  {rules}, {bot}: {rate:,.0f} deals a second, {rate / theirs:.1f} times (target {target})"
            )
            met &= rate >= target * theirs
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
