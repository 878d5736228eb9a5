import json
import re

import pytest
from playwright.sync_api import expect

from support.browser import browsing, new_page, settle, visit
from support.commands import trickbook
from trickbook.data import FOLDER

pytestmark = pytest.mark.slow

NAMES = ["<b>x</b>", "![x](y)", "=1+1", "O'Brien"]


def test_reviewing_deals_stepping_through_one_and_asking_for_advice(store, dashboard, tmp_path):
    lines = (FOLDER / "samples/made-up-klaverjassen.jsonl").read_text("utf-8").splitlines()[:3]
    (tmp_path / "log.jsonl").write_text(
        "\n".join(json.dumps(json.loads(line) | {"players": NAMES}) for line in lines)
    )
    trickbook("import", tmp_path / "log.jsonl")
    with browsing() as browser:
        page = new_page(browser)
        visit(page, f"{dashboard}/review")
        page.get_by_role("button", name="Review 3 deals").click()
        expect(page.get_by_text("Reviewed: 3. Waiting: 0.")).to_be_visible()
        expect(page.get_by_role("heading", name="Was the call right?")).to_be_visible()
        settle(page)

        grid = page.locator('[data-testid="stDataFrame"]').bounding_box()
        page.mouse.click(grid["x"] + 50, grid["y"] + 52, delay=100)
        expect(page.get_by_role("heading", name=re.compile("^Deal 1 "))).to_be_visible()
        page.get_by_role("button", name="Next trick").click()
        expect(page.get_by_text(re.compile("^Trick 1: .* takes the trick"))).to_be_visible()
        settle(page)
        page.get_by_text("As a diagram").click()
        for name in NAMES:
            expect(page.locator(".tb-felt")).to_contain_text(name)
            expect(page.locator(".js-plotly-plot")).to_contain_text(name)
        assert not page.locator('img[src="y"]').count()

        visit(page, f"{dashboard}/advisor?hand=JH 9H AH 7H AS TS 8C")
        page.get_by_role("button", name="7♦").click()
        expect(page.get_by_text(re.compile("Make ♥ hearts trump")).first).to_be_visible()
        assert "7D" in page.url
        settle(page)
        page.get_by_role("button", name="8♦").click()
        expect(page.get_by_role("alert")).to_contain_text("has 8 cards, but this one has 9")
