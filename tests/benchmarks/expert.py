"""How strong and how quick `expert` is, on one core: python tests/benchmarks/expert.py"""

import argparse
import time

import numpy as np
from scipy.stats import binomtest

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run, play_matches

CARD_PLAY = "rotterdam trump_source=drawn may_pass=false"
EVERY_DEAL = 10**9


def both_seatings(rules, bots, seed, matches, deals=None):
    """The deals with the first bot as team a, those with it as team b, and the deals a CPU second."""
    runs = [Run(Rules.of(rules), Lineup.of(",".join(pair)), seed, bool(deals)) for pair in (bots, bots[::-1])]
    play_matches(runs[0], range(1, 2), 1)  # compiles, and is not timed
    start = time.process_time()
    played = [play_matches(run, range(1, matches + 1), deals or EVERY_DEAL) for run in runs]
    return *played, sum(map(len, played)) / (time.process_time() - start)


def duel(rules, bots, seed, deals):
    first, second, rate = both_seatings(rules, bots, seed, deals, deals)
    gains = (np.diff(second["score"]) - np.diff(first["score"])) / 2
    margin = 1.96 * gains.std(ddof=1) / np.sqrt(deals)
    print(f"{rules}, {' against '.join(bots)}: {gains.mean():+.2f} ± {margin:.2f} a deal, {rate:.1f} deals/s")


def contest(rules, bots, seed, matches):
    *seatings, rate = both_seatings(rules, bots, seed, matches)
    won = sum(
        np.diff(deals["score"][deals["match_no"] == number].sum(axis=0))[0] * sign > 0
        for deals, sign in zip(seatings, (-1, 1), strict=True)
        for number in range(1, matches + 1)
    )
    low, high = binomtest(int(won), 2 * matches).proportion_ci(method="wilson")
    print(
        f"{rules}, {' against '.join(bots)}: won {won} of {2 * matches} matches,"
        f" {won / (2 * matches):.0%} ({low:.0%} to {high:.0%}), {rate:.1f} deals/s"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="expert")
    parser.add_argument("--deals", type=int, default=2000, help="each is played twice, seats swapped")
    parser.add_argument("--matches", type=int, default=100, help="likewise")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    for opponent in ("random", "basic") if given.deals else ():
        duel(CARD_PLAY, (given.bot, opponent), given.seed, given.deals)
    if given.matches:
        contest("tarneeb", (given.bot, "basic"), given.seed, given.matches)
