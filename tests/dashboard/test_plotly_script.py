import pytest
from playwright.sync_api import expect
from plotly.offline import get_plotlyjs_version

from support.browser import browsing, downloaded, settle, visit
from support.runs import run_of
from trickbook.pipelines.simulation.simulate import simulate

TRANSFERRED = """performance.getEntriesByType("resource")
  .filter((each) => each.name.includes("plotly.min.js")).map((each) => each.transferSize)"""


@pytest.mark.slow
def test_pages_draw_with_plotlys_own_script_and_the_browser_keeps_it(store, dashboard, tmp_path):
    simulate(store, run_of("rotterdam"), 100)
    with browsing(tmp_path / "profile") as browser:
        page = browser.new_page()
        page.add_init_script("performance.setResourceTimingBufferSize(5000)")
        sizes = []
        for _ in range(2):
            visit(page, f"{dashboard}/roem")
            expect(page.locator(".js-plotly-plot").first).to_be_visible()
            assert page.evaluate("Plotly.version") == get_plotlyjs_version()
            sizes += page.evaluate(TRANSFERRED)
        assert len(sizes) == 2 and sizes[0] > 500_000 and sizes[1] == 0

        # The element that saves a file takes no room in the card.
        card = page.locator(".st-key-card-roem-by-type")
        parts = card.get_by_test_id("stElementContainer").filter(visible=True)
        assert b"Run of three" in downloaded(page, "SVG", card).read_bytes()
        settle(page)
        assert (card.locator(".tb-unseen").count(), parts.count()) == (1, 1)
