"""What experiments cost: python tests/benchmarks/experiments.py"""

import sys
import time
from pathlib import Path

from trickbook.engine.games.rules import Rules
from trickbook.pipelines.experiments.claims import CLAIMS, asked_for
from trickbook.pipelines.experiments.design import read_experiment
from trickbook.pipelines.experiments.runner import run_experiment
from trickbook.pipelines.experiments.verdict import MOST_SEARCHED, judge
from trickbook.pipelines.simulation.workers import Workers

# Both arise in about one deal in ten. For the second, every deal has to be played to its end.
SITUATIONS = {
    "the first lead": "decision=lead trick=1 role=maker holds=trump-jack trumps>=4 strength>=54",
    "any trick": "decision=lead role=defender trumps>=2 side_aces>=1 strength<=40",
}
CHOICES = "highest-trump lowest-trump"


def timed(experiments):
    start, cpu = time.perf_counter(), time.process_time()
    results, shares = [], []
    for each in experiments:
        before = time.process_time()
        results.append(run_experiment(each, Workers(2), most_rows=MOST_SEARCHED))
        played = time.process_time()
        judge(results[-1], workers=Workers(2))
        shares.append((time.process_time() - played) / (played - before))
    cost = f"{time.perf_counter() - start:.1f} s, {time.process_time() - cpu:.1f} CPU s"
    return results, f"{cost}; the search for exceptions adds up to {max(shares):.0%}"


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[1]))
    from support.timing import cost_of

    rules = Rules.of("rotterdam")
    timed([read_experiment(rules, {"when": "ahead=0", "try": CHOICES, "situations": "10"})])  # compiles
    timed([read_experiment(Rules.of("tarneeb"), {"score": "0,0", "try": CHOICES, "situations": "10"})])
    for name, when in SITUATIONS.items():
        [result], cost = timed([read_experiment(rules, {"when": when, "try": CHOICES})])
        print(f"20,000 situations at {name}, in {result.share:.1%} of {result.deals:,} deals: {cost}")
    for game in dict.fromkeys(claim.game for claim in CLAIMS.values()):
        claims = [claim for claim in CLAIMS.values() if claim.game == game and claim.is_current]
        _, cost = timed([asked_for(Rules.of(claim.rules), {"name": claim.name})[0] for claim in claims])
        print(f"The {len(claims)} ready experiments of {game}, without their checks: {cost}")
    flags = "experiment", "--when", SITUATIONS["the first lead"], "--try", CHOICES, "--workers", 2
    for situations in (20_000, 200_000):
        print(
            f"The command for {situations:,}: {cost_of(*flags, '--bots', 'veteran', '--situations', situations)}"
        )
    print(f"The command for 20,000, with other tables and open cards: {cost_of(*flags)}")
