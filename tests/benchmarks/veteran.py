"""How quick and how strong `veteran` is, and how it calls, on one core: python tests/benchmarks/veteran.py"""

import argparse
import time

import numpy as np

from trickbook.engine.bots.settings import TABLES, Lineup
from trickbook.engine.games.klaverjas.scoring import PIT_BONUS
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.engine.simulation import Run, play_matches
from trickbook.pipelines.comparing.duel import duel
from trickbook.pipelines.simulation.workers import Workers

CARD_PLAY = "rotterdam trump_source=drawn may_pass=false"
TURNS = 5


def run_of(rules, bots):
    return Run(Rules.of(rules), Lineup.of(bots), seed=1)


def from_nil(rules, bots, deals):
    return play_matches(run_of(rules, bots)._replace(on_grid=True), range(1, deals // 16 + 2), deals)


def speed(_):
    for game in GAMES.values():
        seconds = []
        for _ in range(TURNS):
            start = time.process_time()
            from_nil(game.default_preset, "veteran", 10_000)
            seconds.append(time.process_time() - start)
        print(f"{game.default_preset}: {10_000 / min(seconds):,.0f} deals a CPU second")


def contest(rules, bots, deals, matches=0):
    result = duel(run_of(rules, bots), deals, matches, Workers(1))
    wins = (
        f", wins {result.match_wins:.1%} ± {result.match_wins_high - result.match_wins:.1%}"
        if matches
        else ""
    )
    print(f"{rules}, {bots}: {result.difference:+.2f} ± {result.high - result.difference:.2f} a deal{wins}")


def strength(given):
    contest(CARD_PLAY, "veteran,basic", 5 * given.deals)
    for preset in PRESETS:
        contest(preset, "veteran,basic", given.deals, given.matches)
    contest("amsterdam", "veteran,veteran:signals=false", 5 * given.deals)


def habits(given):
    for preset in PRESETS:
        for table, boldness in TABLES.items():
            deals = from_nil(preset, f"veteran:boldness={boldness}", given.deals)
            played = deals[deals["passed"] == 0]
            words = [f"{deals['passed'].mean():.0%} passed out", f"{played['made'].mean():.0%} made"]
            bids, counts = np.unique(played["bid"][played["bid"] > 0], return_counts=True)
            words += [f"{bid}: {count / len(played):.0%}" for bid, count in zip(bids, counts, strict=True)]
            if played["roem_total"].max() > 0:
                extras = played["roem_total"] + PIT_BONUS * played["pit"] * played["made"].astype(int)
                words.append(f"{extras.mean():.1f} roem and bonuses")
            print(f"{preset}, {table}: {', '.join(words)}")


def experts(given):
    contest(CARD_PLAY, "veteran,expert", given.expert_deals)
    contest(CARD_PLAY, "expert:model=veteran,veteran", given.expert_deals)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, strength, habits, experts)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=parts)
    parser.add_argument("--deals", type=int, default=20_000, help="in a duel each is played twice")
    parser.add_argument("--matches", type=int, default=1000, help="likewise")
    parser.add_argument("--expert-deals", type=int, default=1000, help="likewise")
    given = parser.parse_args()
    for name in given.only or parts:
        parts[name](given)
