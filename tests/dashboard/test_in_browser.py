"""The main job, in a real browser against the real server."""

import csv
import io
import re
from urllib.parse import urlparse

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.browser import (
    PATIENCE,
    browsing,
    downloaded,
    go_to,
    hurry,
    new_page,
    pick,
    serving,
    settle,
    visit,
)
from support.commands import trickbook
from support.databases import boom
from support.runs import one
from trickbook.dashboard.widgets.pages import PAGES

pytestmark = pytest.mark.slow


def download(page, card, kind):
    return downloaded(page, kind, page.locator(f".st-key-card-{card}")).read_bytes()


def upload_boom(page, players):
    go_to(page, "Import")
    page.locator("input[type=file]").set_input_files(
        {"name": "boom.csv", "mimeType": "text/csv", "buffer": boom().encode()}
    )
    expect(page.get_by_role("combobox", name="Rules")).to_be_visible()
    settle(page)
    pick(page, "Rules", "Amsterdam")
    for seat, name in zip(("a, first", "a, second", "b, first", "b, second"), players, strict=True):
        page.get_by_label(f"Team {seat} player").fill(name)
    hurry(page, "Import 16 deals", twice=True)
    page.wait_for_url("**/matches?*match=*")
    settle(page)


def test_first_start_a_boom_with_names_every_page_and_a_download(unmade_store):
    hosts = set()
    with browsing() as browser, serving(None) as address:
        page = new_page(browser)
        page.on("request", lambda request: hosts.add(urlparse(request.url).hostname))
        page.goto(address)
        expect(page.get_by_role("heading", name="Getting ready")).to_be_visible()
        expect(page.get_by_text("This database holds a demo")).to_be_visible(timeout=4 * PATIENCE)
        settle(page)
        expect(page.locator(".js-plotly-plot").first).to_be_visible()

        # Filters follow from page to page, and live in the URL.
        go_to(page, "Bid accuracy")
        page.get_by_role("radio", name="Tarneeb").click()
        settle(page)
        pick(page, "Rules", "Tarneeb strict")
        go_to(page, "Trump choice")
        assert "rules=tarneeb-strict" in page.url
        visit(page, page.url)
        expect(page.locator(".st-key-card-trump-by-suit")).to_contain_text("Tarneeb strict")

        # The demo has players of these names too.
        upload_boom(page, ["Anna", "Bram", "Eva", "Floor"])
        for entry in PAGES.values():
            go_to(page, entry.title)
            expect(page.get_by_role("alert")).to_have_count(0)
            if entry.title == "Players":
                played = page.locator(".st-key-card-club-table tbody td:nth-child(4)")
                expect(played).to_have_text(["16"] * 4)
        go_to(page, "Roem")
        expect(page.locator(".st-key-card-roem-per-deal")).to_contain_text(re.compile(r"boom\.csv.*16 deals"))
        assert b"Roem" in download(page, "roem-per-deal", "SVG")

        pick(page, "Played by", "Made-up people")
        picture = Image.open(io.BytesIO(download(page, "roem-by-type", "PNG"))).convert("RGB")
        colours = dict(map(reversed, picture.getcolors(2**24)))
        assert picture.width > 1500 and 0.4 < colours[255, 255, 255] / (picture.width * picture.height) < 0.95
        assert b"Run of three" in download(page, "roem-by-type", "SVG")
        table = list(csv.DictReader(download(page, "roem-by-type", "CSV").decode("utf-8-sig").splitlines()))
        assert [row["deals"] for row in table] == ["320"] * 4

        # The command line works beside the dashboard, which notices.
        assert trickbook("simulate", "--rules", "leiden", "--deals", 777).status == 0
        visit(page, address)
        expect(page.get_by_text("777 deals").first).to_be_visible()
        page.get_by_role("button", name="Remove the demo").click()
        page.get_by_role("button", name="Yes, remove it").click()
        expect(page.get_by_text("This database holds a demo")).to_have_count(0)
        settle(page)
    assert one(unmade_store, "SELECT count(*) FROM deals") == 16 + 777
    assert hosts <= {"127.0.0.1", None}
