"""How quick playbooks are, and how good the fitted ones: python tests/benchmarks/playbooks.py [--only NAME]"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace

from trickbook.engine.bots.settings import DEFAULT_BOTS, Lineup
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run, play_matches
from trickbook.pipelines.comparing.duel import duel
from trickbook.pipelines.playbooks.card_fit import fit_cards
from trickbook.pipelines.playbooks.count_fit import fit_count
from trickbook.pipelines.playbooks.report import shipped_card
from trickbook.pipelines.playbooks.watching import Sample
from trickbook.pipelines.progress import silent
from trickbook.pipelines.simulation.workers import ALL_CORES
from trickbook.pipelines.words.playbook_file import read_rule

COUNTS = "rotterdam", "rotterdam trump_source=drawn", "tarneeb-standard", "tarneeb"
CARDS = "rotterdam trump_source=drawn may_pass=false", "rotterdam", "tarneeb-standard"
SAMPLE, TURNS = Sample(1, 10**8, 200_000), 5


def speed():
    """The preset's card, filled up to 20 rules with some that are tried at every card and never apply."""
    for rules in map(Rules.of, ("rotterdam", "tarneeb")):
        card = shipped_card(rules).playbook
        idle = (read_rule(rules.game, "trumps>=1 trumps_out>=13", "lowest"),) * (20 - len(card.rules))
        rates = []
        for bot in (replace(card, rules=idle + card.rules).bot, DEFAULT_BOTS.a):
            seconds = []
            for _ in range(TURNS):
                start = time.process_time()
                play_matches(Run(rules, Lineup(bot, bot), 1, on_grid=True), range(1, 257), 4096)
                seconds.append(time.process_time() - start)
            rates.append(4096 / min(seconds))
        print(
            f"{rules}: {max(20, len(card.rules))} rules {rates[0]:,.0f} deals a second, veteran {rates[1]:,.0f}"
        )


def commands():
    """The seed is new each time, so that no result comes from the cache."""
    with tempfile.TemporaryDirectory() as folder:
        for words in ("test rotterdam", "test tarneeb", "fit --rules rotterdam", "fit --rules tarneeb"):
            before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
            flags = "--seed", str(time.time_ns()), "--db", os.fspath(folder) + "/none.duckdb"
            subprocess.run(
                [sys.executable, "-m", "trickbook", "playbook", *words.split(), *flags],
                capture_output=True,
                check=True,
            )
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
            print(
                f"playbook {words}: {time.monotonic() - start:.0f} s, {cpu:.0f} CPU s, at most {after.ru_maxrss // 1024} MB"
            )


def quality():
    for name, cards in (*((each, False) for each in COUNTS), *((each, True) for each in CARDS)):
        rules = Rules.of(name)
        playbook = (
            fit_cards(rules, 15, SAMPLE, ALL_CORES, silent)
            if cards
            else fit_count(rules, SAMPLE, ALL_CORES, silent)
        )
        found = duel(Run(rules, Lineup(playbook.bot, DEFAULT_BOTS.a), 2), 50_000, 0 if cards else 1000)
        wins = f", wins {found.match_wins:.1%}" if found.matches else ""
        what = "15 card rules" if cards else f"a count of {len(playbook.count)} terms"
        print(
            f"{name}, {what}: {found.difference:+.2f} ± {found.high - found.difference:.2f}{wins}", flush=True
        )


if __name__ == "__main__":
    parts = {each.__name__: each for each in (speed, commands, quality)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for part in [parts[only]] if only else parts.values():
        part()
