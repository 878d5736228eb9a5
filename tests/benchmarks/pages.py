"""How soon pages are drawn with ten million deals stored, and ten sessions beside a writer.

python tests/benchmarks/pages.py [DATABASE]

A database that is named is filled the first time, and kept.
"""

import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.browser import browsing, new_page, serving, settle, visit
from support.timing import TRICKBOOK
from trickbook.dashboard.widgets.pages import PAGES
from trickbook.data import FOLDER

DEALS = 10_000_000
BOTS = "rules=rotterdam&played_by=basic"
TIMED_CLICK = Path(__file__).with_name("timed_click.js").read_text("utf-8")


def run(*arguments):
    subprocess.run([*TRICKBOOK, *map(str, arguments)], check=True, capture_output=True)


def timed(page, label, element):
    seconds = element.evaluate(TIMED_CLICK)
    settle(page)
    print(f"  {label:40} {seconds:5.2f}", flush=True)


def option(page, box, name):
    page.get_by_role("combobox", name=box, exact=True).first.click()
    return page.get_by_role("option", name=name, exact=True)


def visiting(page, address):
    visit(page, f"{address}/?{BOTS}")
    menu, tabs = page.get_by_test_id("stSidebarNav"), page.locator(".st-key-siblings")
    for lap in ("First visit", "Second visit"):
        print(lap)
        for entry in [*PAGES.values()][1:] + [*PAGES.values()][:1]:
            timed(
                page,
                entry.title,
                (tabs if entry.behind else menu).get_by_role("link", name=entry.title, exact=True),
            )


def filtering(page, address):
    for name in ("", "bids", "roem", "trump"):
        print(f"Filters on /{name}")
        visit(page, f"{address}/{name}?{BOTS}")
        timed(page, "to people", option(page, "Played by", "Made-up people"))
        timed(page, "to Tarneeb", page.get_by_role("radio", name="Tarneeb"))
        timed(page, "back to Klaverjassen", page.get_by_role("radio", name="Klaverjassen"))
        timed(page, "back to the ten million", option(page, "Played by", "Bots: basic"))
        # The server has counted the choices above ahead, and cannot have counted this one.
        visit(page, f"{address}/{name}?played_by=made-up&game=klaverjassen")
        page.get_by_role("button", name="More filters").click()
        timed(page, "to one player", option(page, "Player", "Anna"))
    print("Explore, which reads every deal")
    visit(page, f"{address}/explore?{BOTS}")
    timed(page, "another dimension", option(page, "By", "Maker's seat"))
    timed(page, "split by a second", option(page, "Split by", "Top trumps held"))


def crowding(browser, address, database):
    """Ten sessions that must each see the whole of a run, while the command line writes."""

    def write():
        runs = 0
        while not finished.is_set():
            run(
                "simulate",
                "--bots",
                "basic",
                "--rules",
                "tarneeb",
                "--deals",
                20_000,
                "--seed",
                runs,
                "--db",
                database,
            )
            runs += 1
        return runs

    pages, footers, finished = [new_page(browser) for _ in range(10)], [], threading.Event()
    with ThreadPoolExecutor() as pool:
        writing = pool.submit(write)
        try:
            for page in pages:
                page.goto(f"{address}/roem?source=1", wait_until="commit")
            for title in ("Bid accuracy", "Trump choice", "Overview", "Roem"):
                for page in pages:
                    settle(page)
                    assert not page.get_by_role("alert").count()
                    # Tried charts play deals of their own, with veterans.
                    stored = page.locator(".tb-plot .tb-small", has_text="basic bots")
                    footers.append(stored.first.inner_text())
                for page in pages:
                    page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
        finally:
            finished.set()
    assert all("Rotterdam" in footer and "200,000 deals" in footer for footer in footers), set(footers)
    print(
        f"{len(footers)} pages in ten sessions beside {writing.result()} simulations: no error or wrong count"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, browsing() as browser:
        large = Path(sys.argv[1] if len(sys.argv) > 1 else f"{scratch}/large.duckdb")
        if not large.exists():
            run(
                "simulate",
                "--bots",
                "basic",
                "--rules",
                "rotterdam",
                "--deals",
                DEALS,
                "--seed",
                1,
                "--db",
                large,
            )
            run("import", *(FOLDER / "samples").glob("*.jsonl"), "--db", large)
        print("Seconds from a click until the whole page has arrived, and what is in view is drawn")
        with serving(large) as address:
            page = new_page(browser)
            visiting(page, address)
            filtering(page, address)
            page.close()
        shared = Path(scratch, "shared.duckdb")
        run(
            "simulate",
            "--bots",
            "basic",
            "--rules",
            "rotterdam",
            "--deals",
            200_000,
            "--seed",
            1,
            "--db",
            shared,
        )
        with serving(shared) as address:
            crowding(browser, address, shared)
