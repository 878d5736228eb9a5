"""Importing and exporting people's deals with every card, through the command line.

Run it as `python tests/benchmarks/importing.py [DEALS ...]`. Each figure is a whole process, start-up included.
"""

import sys
import tempfile
from pathlib import Path

import orjson

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.timing import cost_of


def as_peoples(simulated, log):
    """People's deals cost more than bots', since they are recognised by their contents."""
    with simulated.open("rb") as lines, log.open("wb") as out:
        for deal in map(orjson.loads, lines):
            match = int(deal["match"])
            deal |= {
                "match": f"match {match}",
                "players": [f"player {(match + 7 * seat) % 40}" for seat in range(4)],
            }
            for field in ("origin", "bots", "bots_version", "seed"):
                del deal[field]
            out.write(orjson.dumps(deal, option=orjson.OPT_APPEND_NEWLINE))


def run(deals, folder):
    bots, people, log = folder / "bots.duckdb", folder / "people.duckdb", folder / "log.jsonl"
    cost_of("simulate", "--rules", "amsterdam", "--deals", deals, "--seed", 1, "--db", bots)
    cost_of("export", "--out", folder / "bots.jsonl", "--db", bots)
    as_peoples(folder / "bots.jsonl", log)
    print(f"{deals:,} deals, {log.stat().st_size / 2**20:.0f} MB of JSON Lines")
    print("  import           ", cost_of("import", log, "--db", people), flush=True)
    print("  import it again  ", cost_of("import", log, "--db", people), flush=True)
    for ending in ("jsonl", "csv", "parquet"):
        out = folder / f"export.{ending}"
        print(f"  export {ending:10}", cost_of("export", "--out", out, "--db", people), flush=True)
        if ending != "jsonl":
            print(
                f"  import {ending:10}",
                cost_of("import", out, "--db", folder / f"{ending}.duckdb"),
                flush=True,
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        # So that nothing below has to compile.
        sample = Path(__file__).parents[2] / "data" / "samples" / "made-up-klaverjassen.jsonl"
        cost_of("import", sample, "--db", Path(scratch, "warm.duckdb"))
    for size in list(map(int, sys.argv[1:])) or [100_000, 1_000_000]:
        with tempfile.TemporaryDirectory() as scratch:
            run(size, Path(scratch))
