"""The advisor's CPU time, and its calibration: python tests/benchmarks/advisor.py"""

import argparse
import sys
import time
from pathlib import Path

import numpy as np

from trickbook.engine.games.rules import Rules, game_of
from trickbook.pipelines.strategy.advice import work_out_advice
from trickbook.pipelines.strategy.hand_classes import any_hand, hand_classes
from trickbook.pipelines.strategy.question import ask, can_pass, random_hand

RULES = ["rotterdam", "rotterdam trump_source=drawn", "leiden", "tarneeb", "tarneeb-standard"]
HANDS = 12


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def measure_speed(rules):
    times = []
    for seed in range(HANDS + 1):
        hand, offered = random_hand(rules, seed)
        times.append(
            seconds(work_out_advice, ask(rules, hand, str(seed % 4 * can_pass(rules)), "", offered), 1, None)
        )
    print(f"  CPU seconds a hand, over all seats: mean {np.mean(times[1:]):.2f}, most {max(times[1:]):.2f}")
    calls = "7" if game_of(rules).bids_then_trump else "5H" * rules.has_bids
    leads = [
        seconds(
            work_out_advice,
            ask(rules, random_hand(rules, seed)[0], "", calls, "H" * bool(offered), trump="H"),
            1,
            None,
        )
        for seed in range(HANDS)
    ]
    print(f"  CPU seconds for an opening lead: mean {np.mean(leads):.2f}, most {max(leads):.2f}")
    if can_pass(rules):
        hand_classes.__wrapped__(any_hand(rules, "forehand"), None, 100, 1)  # compiles, and is not timed
        print(
            f"  CPU seconds for play-or-pass: {seconds(hand_classes.__wrapped__, any_hand(rules, 'forehand'), None, 20_000, 1):.2f}"
        )


def measure_calibration(rules, contracts, trials):
    sys.path.append(str(Path(__file__).parents[1]))
    from support.calibration import bands, rated_contracts

    for count, rating, made in bands(*rated_contracts(rules, contracts, trials), 10):
        print(f"  {count:6} contracts rated {rating:6.1%}, made {made:6.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", action="append")
    parser.add_argument("--contracts", type=int, default=5000)
    parser.add_argument("--trials", type=int, default=1000, help="deals behind each rating")
    given = parser.parse_args()
    for name in given.rules or RULES:
        print(name)
        measure_speed(Rules.of(name))
        measure_calibration(Rules.of(name), given.contracts, given.trials)
