"""How long the solver takes over random whole deals, on one core: python tests/benchmarks/solver.py"""

import argparse
import time

import numpy as np

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run, play_matches
from trickbook.engine.solver import Solver, positions

RULES = ["rotterdam trump_source=drawn may_pass=false", "amsterdam", "leiden", "kruisjassen", "tarneeb"]


def random_deals(rules, count, seed):
    deals = play_matches(Run(rules, Lineup.of("random"), seed, on_grid=True), range(1, count + 1), 4 * count)
    return deals[deals["passed"] == 0][:count]


def milliseconds(work, items):
    work(items[-1])  # compiles, and is not timed
    times = []
    for item in items[:-1]:
        start = time.process_time()
        work(item)
        times.append(1000 * (time.process_time() - start))
    return f"mean {np.mean(times):7.2f}  median {np.median(times):7.2f}  most {np.max(times):7.1f}"


def measure(rules, count, seed):
    deals = random_deals(rules, count + 1, seed)
    starts, solver = [positions(rules, deal)[0] for deal in deals], Solver()
    print(f"{rules}: CPU milliseconds a deal, over {count} deals (a tenth of them for every play)")
    print("  verdict     ", milliseconds(solver.made, starts))
    print("  exact value ", milliseconds(solver.value, starts))
    plays = [positions(rules, deal)[:-1] for deal in deals[::10]]
    print("  every play  ", milliseconds(lambda before: list(map(solver.card_values, before)), plays))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", action="append")
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    for name in given.rules or RULES:
        measure(Rules.of(name), given.deals, given.seed)
