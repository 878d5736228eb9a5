"""Building a guide of 20 charts with a warm exporter, in each format.

Run it as `python tests/benchmarks/guide.py`. The times are on the clock, since Chrome does most of the work.
"""

import tempfile
import time
from pathlib import Path

from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.catalogue import catalogue
from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.charts.export import chart_file
from trickbook.dashboard.guide.formats import FORMATS, Edition, answers_of
from trickbook.dashboard.guide.pins import source_of
from trickbook.dashboard.guide.spec import GuideChart
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run
from trickbook.pipelines.documents import Document
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.database import Store

CHARTS, DEALS = 20, 20_000


def main(store):
    simulate(store, Run(Rules.of("rotterdam"), Lineup.of("basic"), 1), DEALS)
    found = [answer(store, Request(name)) for name, chart in catalogue().items() if chart.tallies]
    found = [each for each in found if not each.table.empty][:CHARTS]
    guide = Document("Benchmark", tuple(GuideChart(source_of(store, each)) for each in found))
    started = time.perf_counter()
    chart_file(found[0], "png")
    print(f"first picture, starting Chrome: {time.perf_counter() - started:5.1f} s")
    for kind in FORMATS:
        started = time.perf_counter()
        size = len(Edition(guide, answers_of(store, guide)).file(kind))
        print(f"{len(found)} charts as {kind:4}: {time.perf_counter() - started:5.1f} s, {size / 1e6:.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Store.at(Path(folder, "guide.duckdb")))
