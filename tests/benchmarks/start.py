"""Seconds from the command to a page and to a chart, with nothing compiled or stored; then to the Lab after a restart.

The Lab's time runs from the click in the menu, two seconds after the server has shown its first page.
It also runs when copied into the checkout of an earlier release.

python tests/benchmarks/start.py
"""

import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.browser import browsing, free_port, serving, settle

RESTARTS, LONGEST_WAIT = 3, 600_000
TIMED_CLICK = Path(__file__).with_name("timed_click.js").read_text("utf-8")
CHART = ".js-plotly-plot .main-svg"


def seconds_until(page, selector, start):
    page.wait_for_selector(selector, timeout=LONGEST_WAIT)
    return time.perf_counter() - start


def to_the_lab(page):
    """Timed in the page, since Playwright looks for an element only every half second."""
    return (
        page.get_by_test_id("stSidebarNav").get_by_role("link", name="Lab", exact=True).evaluate(TIMED_CLICK)
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, browsing(f"{folder}/profile") as browser:
        port, places = free_port(), {"TRICKBOOK_DB": f"{folder}/new.duckdb", "TRICKBOOK_CACHE": folder}
        for label in ("first start", *["restart"] * RESTARTS):
            page = browser.new_page()
            page.wait_for_timeout(2000)  # a new tab is busy for a while
            start = time.perf_counter()
            with serving(None, env=places, port=port) as address:
                page.goto(address)
                times = {"page": seconds_until(page, "h1", start), "chart": seconds_until(page, CHART, start)}
                settle(page)
                times["Lab"] = to_the_lab(page)
                print(
                    f"{label}:", ", ".join(f"{name} {each:.1f} s" for name, each in times.items()), flush=True
                )
                while any(Path(folder).glob("*/*/simulate.done")) and not any(
                    Path(folder).glob("*/*/all.done")
                ):
                    time.sleep(1)  # so that a restart finds everything compiled
            page.close()
