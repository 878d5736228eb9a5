"""How long results without deals take to import, and their standings to draw.

Run it as `python tests/benchmarks/results.py [MATCHES ...]`. It prints wall and CPU seconds.
"""

import random
import sys
import tempfile
import time
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.charts.standings_sheet import sheet_of
from trickbook.pipelines.importing import Options, import_file
from trickbook.pipelines.store.database import Store

PLAYERS, ROUNDS = 500, 3


def write_results(path, matches):
    """By table. Everyone plays every round, with partners drawn anew."""
    dice, names, lines = random.Random(1), [f"Speler {number}" for number in range(PLAYERS)], []
    for index in range(matches):
        round_, table = divmod(index, PLAYERS // 4)
        if not table:
            dice.shuffle(names)
        day, (a, b, c, d) = (
            date(2015, 1, 2) + timedelta(weeks=round_ // ROUNDS),
            names[4 * table : 4 * table + 4],
        )
        lead = round(dice.gauss(0, 260))
        lines.append(
            f"{day:%d-%m-%Y};{round_ % ROUNDS + 1};{table + 1};{a} & {b};{c} & {d};{1540 + lead};{1532 - lead}"
        )
    path.write_text("\n".join(["Datum;Ronde;Tafel;Paar A;Paar B;Wij;Zij", *lines]))


@contextmanager
def timed(what):
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{what:32}{time.perf_counter() - wall:7.2f} s{time.process_time() - cpu:7.2f} CPU s", flush=True)


def measure(matches):
    with tempfile.TemporaryDirectory() as folder:
        store, path = Store.at(Path(folder, "club.duckdb")), Path(folder, "results.csv")
        write_results(path, matches)
        with timed(f"{matches:,} results: import"):
            report = import_file(store, path, Options("amsterdam"))
        assert report.imported == matches, report.as_json()
        with timed("  standings, counted and laid out"):
            found = answer(store, Request("standings", options={"best": "30"}))
            assert len(sheet_of(found, with_evenings=False).rows) == PLAYERS and found.figure()
        with timed("  race, luck and chances"):
            options = {"best": "30", "evenings": str(matches // (PLAYERS // 4 * ROUNDS) + 5)}
            for name in ("standings-race", "standings-luck", "standings-chances"):
                assert answer(store, Request(name, options=options)).figure().data
        with timed("  ratings"):
            assert len(answer(store, Request("club-ratings")).table) == PLAYERS
        with timed("  the same file again"):
            assert import_file(store, path, Options("amsterdam")).duplicates == matches


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or (20_000, 200_000)):
        measure(size)
