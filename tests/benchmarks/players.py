"""The queries behind the Players and Matches pages, with a large simulation stored beside a club.

Run it as `python tests/benchmarks/players.py [DEALS [DATABASE]]`.
"""

import random
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.club import add_matches, group_of
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.catalogue import charts_in
from trickbook.dashboard.charts.chart import Request
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run
from trickbook.pipelines.players.match_list import PAGE, count_matches, list_matches
from trickbook.pipelines.players.names import all_players
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.database import Store

MEMBERS, CLUB_MATCHES = 40, 600


def measure(name, store, work):
    """The best of three, each on a new connection."""
    times = []
    for _ in range(3):
        wall, cpu = time.perf_counter(), time.process_time()
        with store.read():
            work()
        times.append((time.process_time() - cpu, time.perf_counter() - wall))
    print(f"{name:32} {min(times)[0]:5.2f} s CPU {min(times)[1]:5.2f} s wall")


def main(store, deals):
    simulate(store, Run(Rules.of("rotterdam"), Lineup.of("random"), 1), deals)
    if not all_players(store):
        dice, members = random.Random(1), [f"Member {number}" for number in range(MEMBERS)]
        add_matches(store, [dice.sample(members, 4) for _ in range(CLUB_MATCHES)])
    bots, people = group_of(store, played_by="random"), group_of(store, played_by="people")
    last_page = (count_matches(bots) - 1) // PAGE
    match = {"match": str(list_matches(bots, last_page)[0].match_id)}
    personal = [chart.name for chart in charts_in("players") if chart.name != "club-ratings"]
    member = Filters(player="Member 0", played_by="people")
    for name, work in {
        "simulated matches, first page": lambda: (count_matches(bots), list_matches(bots)),
        "simulated matches, last page": lambda: list_matches(bots, last_page),
        "people's matches": lambda: (count_matches(people), list_matches(people)),
        "a score sheet": lambda: answer(store, Request("match-score", bots.filters, match)),
        "the club table": lambda: answer(store, Request("club-ratings")),
        "all charts of one player": lambda: [answer(store, Request(chart, member)) for chart in personal],
    }.items():
        measure(name, store, work)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = sys.argv[2] if len(sys.argv) > 2 else Path(folder, "benchmark.duckdb")
        main(Store.at(path), int(sys.argv[1]) if len(sys.argv) > 1 else 10_000_000)
