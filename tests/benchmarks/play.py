"""How soon the card table answers a tap, on a phone-sized screen: python tests/benchmarks/play.py [DEALS]"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.browser import browsing, new_page, serving, visit
from support.card_table import own_moves

# Until the frame after the one that paints the card, and until the server's answer is in.
TIMED_TAP = """async (button) => {
    const table = button.closest(".tb-table"), start = performance.now();
    const frame = () => new Promise(requestAnimationFrame);
    const isCard = button.matches(".tb-card");
    button.click();
    const answered = (async () => {
        while (table.tap) await new Promise((resume) => setTimeout(resume, 2));
        return performance.now() - start;
    })();
    await frame();
    await frame();
    const shown = performance.now() - start;
    return [isCard && table.querySelector(".tb-slot.tb-bottom .tb-card") ? shown : null, await answered];
}"""


def summary(times):
    return f"median {np.median(times):.0f} ms, 95th percentile {np.percentile(times, 95):.0f}, most {max(times):.0f}"


def time_deal(page):
    taps = []
    while (moves := own_moves(page)).count():
        page.wait_for_timeout(300)
        taps.append(moves.first.evaluate(TIMED_TAP))
    start = time.monotonic()
    page.get_by_role("link", name="Full review").wait_for()
    verdict = 1000 * (time.monotonic() - start)
    page.get_by_role("button", name="Next deal").click()
    page.get_by_role("button", name="Hint").wait_for()
    return taps, verdict


if __name__ == "__main__":
    deals = int(sys.argv[1]) if sys.argv[1:] else 3
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(f"{folder}/play.duckdb") as address,
        browsing() as browser,
    ):
        for rules in ("rotterdam", "kruisjassen", "tarneeb target=61"):
            page = new_page(browser, 375, 740)
            visit(page, f"{address}/play?rules={rules}")
            page.get_by_role("button", name="Deal", exact=True).click()
            timed = [time_deal(page) for _ in range(deals)]
            print(rules)
            print("  a card shows:", summary([shown for taps, _ in timed for shown, _ in taps if shown]))
            print("  the bots' answers:", summary([answer for taps, _ in timed for _, answer in taps[:-1]]))
            print("  the last card, with storing:", summary([taps[-1][1] for taps, _ in timed]))
            print("  the verdict, after that:", summary([verdict for _, verdict in timed]))
            page.close()
