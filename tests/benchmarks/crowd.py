"""A public site on loopback: fifty visitors read pages while five ask for the heaviest work that they may.

python tests/benchmarks/crowd.py [--readers 50] [--heavy 5] [--seconds 60] [--db FILE]

A database that is named gets the demo the first time, and is kept. Linux only.
"""

import argparse
import asyncio
import itertools
import os
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict, deque
from pathlib import Path

import numpy as np
import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.browser import serving
from support.light_client import Visitor
from support.runs import run_of
from trickbook.dashboard.guide.spec import GUIDE, ChartSource, GuideChart, Pin
from trickbook.dashboard.runtime.limits import PUBLIC
from trickbook.pipelines.documents import Document
from trickbook.pipelines.export import export_deals
from trickbook.pipelines.notebooks.notebook import NOTEBOOK, Query
from trickbook.pipelines.simulation.demo import add_demo
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.database import Store

# Each names a filter. Otherwise it would take over those of the page before, and be a page that nobody has counted.
PAGES = (
    *("bids?game=tarneeb", "roem?played_by=made-up"),
    *(
        f"{page}?game=klaverjassen"
        for page in ("", "bids", "roem", "trump", "variants", "standings", "players", "explore", "lab")
    ),
)
READING = 5, 15  # seconds between a reader's pages
TABS = 3  # of a heavy visitor who needs only an address
IDLE = 0.05  # of one core
fresh = itertools.count(100)  # so that no heavy work is ever found in a cache
uploads = itertools.count()


async def comparing(tab, log):
    await tab.open(
        f"variants?view=compare&first=tarneeb target={500 - next(fresh) % 400}&deals={PUBLIC.simulated_deals}"
    )


async def experimenting(tab, log):
    seed = next(fresh)
    size = (
        f"judge=solver&situations={PUBLIC.solved_situations}"
        if seed % 2
        else f"situations={PUBLIC.situations}"
    )
    await tab.open(
        f"lab?under=tarneeb&when=decision=lead trick=1&try=highest lowest side-ace&{size}&seed={seed}"
    )


async def building_a_guide(tab, log):
    charts = PUBLIC.deals_in_a_guide // PUBLIC.deals_in_a_chart
    pins = (Pin("tarneeb", "veteran", next(fresh), PUBLIC.deals_in_a_chart) for _ in range(charts))
    guide = Document("Heavy", tuple(GuideChart(ChartSource("winning-bids", runs=(pin,))) for pin in pins))
    await tab.open("guide")
    await tab.upload("heavy.toml", GUIDE.write(guide).encode())


async def querying(tab, log):
    endless = f"SELECT sum(hash(a.deal_id * b.deal_id + {next(fresh)})) FROM deals a, deals b"
    await tab.open("notebook")
    await tab.upload("heavy.toml", NOTEBOOK.write(Document("Heavy", (Query(endless),))).encode())


async def importing(tab, log):
    await tab.open("import")
    if (
        next(uploads) >= PUBLIC.megabytes_in_a_visit // PUBLIC.upload_megabytes
    ):  # all that a visitor may upload
        await comparing(tab, log)
    else:
        await tab.upload("heavy.jsonl", log)


HEAVY = (comparing, TABS), (experimenting, TABS), (building_a_guide, 1), (querying, 1), (importing, 1)


def largest_log(folder):
    store, path = Store.at(folder / "log.duckdb"), folder / "log.jsonl"
    simulate(store, run_of("rotterdam"), 40_000)
    export_deals(store, path)
    return path.read_bytes()[: PUBLIC.upload_megabytes * 2**20].rpartition(b"\n")[0]


async def work(visitor, ask, log, outcomes):
    async with visitor.tab() as tab:
        while True:
            outcomes[ask.__name__]["asked"] += 1
            await ask(tab, log)
            is_refused = "too busy" in tab.text or "too much work" in tab.text
            assert is_refused or "tb-error" not in tab.text or ask is querying, tab.text
            outcomes[ask.__name__]["refused" if is_refused else "done"] += 1
            await asyncio.sleep(is_refused)


async def read(address, dice, waits):
    await asyncio.sleep(dice.uniform(0, sum(READING) / 2))
    async with Visitor(address).tab() as tab:
        while True:
            page, start = dice.choice(PAGES), time.monotonic()
            await tab.open(page)
            waits.append(time.monotonic() - start)
            assert "tb-error" not in tab.text and tab.all("bidi_component"), (page, tab.text)
            await asyncio.sleep(dice.uniform(*READING))


def cpu_seconds(server):
    """With those of its children that have ended."""
    return sum(sum(each.cpu_times()[:4]) for each in family(server))


def megabytes(server):
    return sum(each.memory_info().rss for each in family(server)) / 2**20


def family(server):
    """A child can end between the listing and the measuring, so each is read at once."""
    for process in (server, *server.children(recursive=True)):
        try:
            with process.oneshot():
                process.cpu_times(), process.memory_info()
                yield process
        except psutil.NoSuchProcess:
            continue


async def until_idle(server, patience=60):
    """The seconds until a whole quiet second began."""
    start, used = time.monotonic(), deque(maxlen=11)
    while time.monotonic() - start < patience:
        used.append((time.monotonic() - start, now := cpu_seconds(server)))
        since, then = used[0]
        if len(used) == used.maxlen and now - then <= IDLE:
            return since
        await asyncio.sleep(0.1)
    return float("inf")


async def count_pages(address, server):
    async with Visitor(address).tab() as tab:
        for page in PAGES:
            await tab.open(page)
        await until_idle(server, patience=600)  # on the Lab, which checks its verdicts meanwhile
        costs = {}
        for page in PAGES:
            before = cpu_seconds(server)
            for _ in range(3):
                await tab.open(page)
            costs[f"/{page.removesuffix('?game=klaverjassen')}"] = (cpu_seconds(server) - before) / 3
    print(
        "CPU ms for a counted page:", ", ".join(f"{page} {1000 * cost:.0f}" for page, cost in costs.items())
    )


async def crowd(address, server, log, how):
    await count_pages(address, server)
    before, waits, outcomes = megabytes(server), [], defaultdict(Counter)
    memory, threads, end = before, 0, time.monotonic() + how.seconds
    async with asyncio.TaskGroup() as group:
        visits = [group.create_task(read(address, random.Random(seed), waits)) for seed in range(how.readers)]
        for ask, tabs in itertools.islice(itertools.cycle(HEAVY), how.heavy):
            async with (visitor := Visitor(address)).tab():  # which gives the cookie that the others share
                visits += [group.create_task(work(visitor, ask, log, outcomes)) for _ in range(tabs)]
        while time.monotonic() < end:
            memory, threads = max(memory, megabytes(server)), max(threads, server.num_threads())
            await asyncio.sleep(0.25)
        for visit in visits:
            visit.cancel()
    on_leaving = cpu_seconds(server)
    idle = await until_idle(server)
    wasted = cpu_seconds(server) - on_leaving
    await asyncio.sleep(5)
    middle, most, worst = np.percentile(waits, [50, 95, 100])
    print(
        f"{len(waits)} counted pages: median {middle:.2f} s, 95% within {most:.2f} s, slowest {worst:.2f} s"
    )
    print("Heavy work:", "; ".join(f"{name} {dict(counts)}" for name, counts in outcomes.items()))
    print(f"Memory: {before:.0f} MB before, {memory:.0f} MB at most, {megabytes(server):.0f} MB afterwards")
    print(f"Threads at most: {threads}")
    print(f"The CPU was idle {idle:.1f} s after the last visitor left, having used {wasted:.1f} CPU seconds")
    targets = {
        "95% of pages within 1 s": most <= 1,
        "under 2 GB": memory < 2048,
        "idle within 3 s": idle <= 3,
    }
    print("Targets:", "; ".join(f"{name}: {'met' if met else 'MISSED'}" for name, met in targets.items()))
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for flag, default in (("--readers", 50), ("--heavy", 5), ("--seconds", 60)):
        parser.add_argument(flag, type=int, default=default)
    parser.add_argument("--db", type=Path)
    how = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        log = largest_log(Path(scratch))
        if not (site := Store.at(how.db or Path(scratch, "site.duckdb"))).path.exists():
            add_demo(site)
        with serving(site.path, "--public") as address:
            asyncio.run(crowd(address, psutil.Process(address.process.pid), log, how))
