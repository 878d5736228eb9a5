"""Whether personal findings are true, at tables of identical players: python tests/benchmarks/findings.py"""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.club import FOUR, add_matches, group_of
from support.runs import rows
from trickbook.pipelines.players.habits import gaps
from trickbook.pipelines.players.sides import find_side
from trickbook.pipelines.review.job import review
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store

STYLES = ("veteran", "veteran:boldness=-4", "basic:boldness=4")
CORRELATIONS = """SELECT corr(result - cards, cards), corr(result - luck, luck), corr(result - luck, cards),
    stddev(result - luck) / stddev(result) FROM reviews"""


def measure(store, rules, bots, given):
    tables = [tuple(f"{name} {table}" for name in FOUR) for table in range(given.tables)]
    add_matches(store, tables * given.matches, rules, bots)
    players = [name for table in tables for name in table[:2]]  # one of each team
    with store.read():
        blamed = sum(not gaps(find_side(group_of(store, player=name))).table.empty for name in players)
    print(f"{rules}, {bots}: {blamed} of {len(players)} players are shown a gap")
    if review(store, Filters(), given.reviews):
        says = "  less `cards`, with it: {:+.2f}; less `luck`, with it: {:+.2f}, with `cards`: {:+.2f}; spread left {:.0%}"
        print(says.format(*rows(store, CORRELATIONS)[0]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", action="append")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--matches", type=int, default=25, help="at each table")
    parser.add_argument("--reviews", type=int, default=300)
    given = parser.parse_args()
    for rules in given.rules or ("amsterdam", "tarneeb"):
        for bots in STYLES:
            with tempfile.TemporaryDirectory() as folder:
                measure(Store.at(Path(folder, "club.duckdb")), rules, bots, given)
