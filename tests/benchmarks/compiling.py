"""The CPU time of compiling, and the speed of what was compiled, beside another release.

    python tests/benchmarks/compiling.py OTHER_PYTHON [--speed-only]

OTHER_PYTHON is the interpreter of an environment that has the other release installed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

SAMPLE = Path(__file__).parents[2] / "data/samples/made-up-klaverjassen.jsonl"
# Each runs in a process of its own. Together they compile everything.
COMMANDS = [
    ["simulate", "--rules", "rotterdam", "--bots", "veteran", "--deals", "1", "--dry-run"],
    ["simulate", "--rules", "rotterdam", "--bots", "basic,random", "--deals", "1", "--dry-run"],
    ["import", str(SAMPLE)],
    ["advise", "JH 9H 7H AS TS 8C 7D QD", "--deals", "40"],
    ["experiment", "trumps-before-aces", "--situations", "40", "--no-checks"],
    ["review", "--limit", "1"],
    ["simulate", "--rules", "rotterdam", "--bots", "expert:effort=1", "--deals", "1", "--dry-run"],
]
DEALS = {"random": 32_000, "basic": 12_000, "veteran": 1200, "expert:effort=32": 8}
SOLVED = {"rotterdam": 12, "leiden": 12, "kruisjassen": 40}
TURNS, MOST_COMPILING, MOST_SLOWER = 15, 0.6, 1.05


def commands_seconds(python, cache):
    before = os.times()
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"TRICKBOOK_CACHE": cache, "TRICKBOOK_DB": str(Path(folder, "bench.duckdb"))}
        for command in COMMANDS:
            subprocess.run([python, "-m", "trickbook", *command], env=env, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def compiling_seconds(python):
    """What the commands take with an empty cache, less what they take the second time."""
    with tempfile.TemporaryDirectory() as cache:
        return commands_seconds(python, cache) - commands_seconds(python, cache)


def serve():
    """Names its tasks, and then times the one that each line of input names."""
    from trickbook.engine.bots.settings import Lineup
    from trickbook.engine.games.rules import Rules
    from trickbook.engine.simulation import Run, play_matches
    from trickbook.engine.solver import Solver, positions

    def play(rules, bot, deals):
        return play_matches(Run(Rules.of(rules), Lineup.of(bot), 1, on_grid=True), range(1, deals), deals)

    def solve(starts):
        return list(map(Solver().value, starts))

    tasks = {
        f"{bot}, {rules}": partial(play, rules, bot, deals)
        for bot, deals in DEALS.items()
        for rules in ("rotterdam", "kruisjassen", "tarneeb")
    }
    for rules, count in SOLVED.items():
        starts = [positions(Rules.of(rules), deal)[0] for deal in play(rules, "random", count)]
        tasks[f"solver, {rules}"] = partial(solve, starts)
    print(*tasks, sep=";", flush=True)
    for line in sys.stdin:
        start = time.thread_time()
        tasks[line.strip()]()
        print(time.thread_time() - start, flush=True)


def speed_ratios(other):
    """The two take turns, and each is given its best turn."""
    start = partial(subprocess.Popen, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def seconds(child, task):
        print(task, file=child.stdin, flush=True)
        return float(child.stdout.readline())

    with start([sys.executable, __file__, "--serve"]) as ours, start([other, __file__, "--serve"]) as theirs:
        tasks, _ = (child.stdout.readline().strip().split(";") for child in (ours, theirs))
        for task in tasks:
            turns = [(seconds(ours, task), seconds(theirs, task)) for _ in range(TURNS)]
            yield task, *map(min, zip(*turns, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other_python")
    parser.add_argument("--speed-only", action="store_true")
    given, met = parser.parse_args(), True
    if not given.speed_only:
        ours, theirs = map(compiling_seconds, (sys.executable, given.other_python))
        print(f"compiling: {ours:.0f} CPU seconds beside {theirs:.0f}, {ours / theirs:.0%}", flush=True)
        met = ours <= MOST_COMPILING * theirs
    for task, ours, theirs in speed_ratios(given.other_python):
        print(f"{task:32} {1000 * ours:6.1f} ms beside {1000 * theirs:6.1f}, {ours / theirs:.0%}", flush=True)
        met &= ours <= MOST_SLOWER * theirs
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(serve() if sys.argv[1:] == ["--serve"] else main())
