"""Simulating, storing, exporting and drawing pages at scale. Linux only; it needs about 3 GB of disk.

python tests/benchmarks/scale.py [DEALS] [FOLDER]
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.browser import browsing, new_page, serving, settle, visit
from trickbook.dashboard.parts.pages import PAGES
from trickbook.data import FOLDER

TRICKBOOK = [sys.executable, "-m", "trickbook"]
# The time from a click until the script has run, and the browser has drawn all that is in view.
TIMED_CLICK = """async element => {
  const pause = milliseconds => new Promise(resume => setTimeout(resume, milliseconds));
  const frame = () => new Promise(resume => requestAnimationFrame(() => setTimeout(resume)));
  const undrawn = () => [...document.querySelectorAll('.tb-plot [role="img"]:not([aria-busy="false"])')];
  // A reader looks at the page before.
  do await pause(2000); while (undrawn().length);
  const app = document.querySelector('[data-testid="stApp"]'), start = performance.now();
  await new Promise(done => {
    const watch = new MutationObserver(() => app.dataset.testScriptState === "notRunning" && done(watch.disconnect()));
    watch.observe(app, { attributeFilter: ["data-test-script-state"] });
    element.click();
  });
  do await frame(); while (undrawn().some(figure => figure.getBoundingClientRect().top < innerHeight));
  return (performance.now() - start) / 1000;
}"""


def measured(label, *arguments):
    start = time.perf_counter()
    _, status, usage = os.wait4(
        subprocess.Popen([*TRICKBOOK, *map(str, arguments)], stdout=subprocess.DEVNULL).pid, 0
    )
    assert status == 0, arguments
    cpu = usage.ru_utime + usage.ru_stime
    print(
        f"{label}: {time.perf_counter() - start:.1f} s, {cpu:.1f} CPU s, {usage.ru_maxrss / 1024:.0f} MB",
        flush=True,
    )


def storing(folder, deals):
    measured("warming up", "simulate", "--rules", "rotterdam", "--deals", 100, "--dry-run")
    measured("compare, 100,000 deals", "compare", "rotterdam", "amsterdam", "--deals", 100_000, "--seed", 1)
    for size in (deals // 100, deals // 10, deals):
        database = folder / f"{size}.duckdb"
        measured(
            f"simulate {size:,}",
            "simulate",
            "--rules",
            "rotterdam",
            "--deals",
            size,
            "--seed",
            1,
            "--db",
            database,
        )
        print(f"  {database.stat().st_size / size:.0f} bytes a deal")
    for size in (deals // 100, deals // 10):
        measured(
            f"export {size:,} to Parquet",
            "export",
            "--out",
            folder / "deals.parquet",
            "--db",
            folder / f"{size}.duckdb",
        )
    command = [
        *TRICKBOOK,
        "simulate",
        "--rules",
        "rotterdam",
        "--deals",
        "100000000",
        "--db",
        folder / "stopped.duckdb",
    ]
    waits = []
    for delay in (3, 4, 5, 6):
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            time.sleep(delay)
            process.send_signal(signal.SIGINT)
            start = time.perf_counter()
        waits.append(time.perf_counter() - start)
    print(f"Ctrl-C stops a simulation in at most {max(waits):.1f} s")


def drawing(database):
    subprocess.run(
        [*TRICKBOOK, "import", *(FOLDER / "samples").glob("*.jsonl"), "--db", database], capture_output=True
    )
    with browsing() as browser, serving(database) as address:
        page = new_page(browser)
        visit(page, f"{address}/?rules=rotterdam&played_by=basic")
        for lap in ("first visit", "second visit"):
            seconds = {}
            for entry in [*PAGES.values()][1:] + [*PAGES.values()][:1]:
                seconds[entry.title] = (
                    page.get_by_test_id("stSidebarNav")
                    .get_by_role("link", name=entry.title)
                    .evaluate(TIMED_CLICK)
                )
                settle(page)
            print(f"{lap}: " + ", ".join(f"{title} {taken:.2f}" for title, taken in seconds.items()))
        for name in ("bids", "roem", "trump"):
            visit(page, f"{address}/{name}?rules=rotterdam&played_by=basic")
            seconds = []
            for game in ("Tarneeb", "Klaverjassen"):
                seconds.append(page.get_by_role("radio", name=game).evaluate(TIMED_CLICK))
                settle(page)
            print(f"changing the game on {name}: " + ", ".join(f"{taken:.2f}" for taken in seconds))


def crowding(database):
    """Ten sessions that must each see the whole of a run, while the command line writes."""

    def write():
        for seed in range(5):
            command = [
                "simulate",
                "--rules",
                "tarneeb",
                "--deals",
                "50000",
                "--seed",
                str(seed),
                "--db",
                database,
            ]
            subprocess.run([*TRICKBOOK, *command], check=True, capture_output=True)

    with browsing() as browser, serving(database) as address, ThreadPoolExecutor() as pool:
        pages, writing, footers = [new_page(browser) for _ in range(10)], pool.submit(write), []
        while not footers or not writing.done():
            for page in pages:
                page.goto(f"{address}/roem?source=1", wait_until="commit")
            for page in pages:
                settle(page)
                assert not page.get_by_role("alert").count()
                footers.append(page.locator(".st-key-card-roem-by-type .tb-small").last.inner_text())
        writing.result()
    assert len(set(footers)) == 1
    print(f"{len(footers)} page loads in ten sessions beside a writer: no error, and all say “{footers[0]}”")


if __name__ == "__main__":
    deals = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000_000
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[2] if len(sys.argv) > 2 else scratch)
        if not (folder / f"{deals}.duckdb").exists():
            storing(folder, deals)
        drawing(folder / f"{deals}.duckdb")
        crowding(folder / f"{deals // 10}.duckdb")
