"""The main job, in a real browser against the real server."""

import csv
import io
import re
from urllib.parse import urlparse

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.browser import browsing, downloaded, go_to, hurry, new_page, pick, press, serving, settle, visit
from support.commands import trickbook
from support.databases import boom
from support.runs import one, run_of
from trickbook.dashboard.widgets.pages import PAGES
from trickbook.data import FOLDER
from trickbook.pipelines.simulation.simulate import simulate

pytestmark = pytest.mark.slow
SAMPLE = sorted((FOLDER / "samples").glob("*.jsonl"))[0]


def download(page, card, kind):
    return downloaded(page, kind, page.locator(f".st-key-card-{card}")).read_bytes()


def upload(page, path):
    go_to(page, "Import")
    page.locator("input[type=file]").set_input_files(path)
    page.get_by_role("button", name=re.compile(r"Import \d|Import [\d,]+ deal")).click()
    charts = page.get_by_role("link", name="See it in the charts").first
    expect(charts).to_have_attribute("href", re.compile("data=own"))
    charts.click()
    settle(page)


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
    page.get_by_role("link", name="See it in the charts").first.click()
    settle(page)


def test_first_start_a_boom_with_names_every_page_and_a_download(unmade_store):
    hosts = set()
    with browsing() as browser, serving(None) as address:
        page = new_page(browser)
        page.on("request", lambda request: hosts.add(urlparse(request.url).hostname))
        visit(page, address)
        expect(page.get_by_text("This database holds a demo")).to_be_visible()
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
        press(page, "Clear filters")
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


def test_visitors_of_a_public_server_see_only_their_own_uploads(store, tmp_path):
    simulate(store, run_of("utrecht"), 123)
    before, visitors = store.path.read_bytes(), tmp_path / "visitors"
    visitors.mkdir()
    environment = {"TMPDIR": str(visitors), "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}
    with browsing() as browser, serving(store.path, "--public", env=environment) as address:
        first, second = new_page(browser), new_page(browser)
        visit(first, address)
        upload(first, SAMPLE)
        expect(first.get_by_text(SAMPLE.name).first).to_be_visible()

        # As after a reload, this is a new session of the same visitor.
        tab = first.context.new_page()
        tab.goto(f"{address}/import")
        tab.get_by_role("link", name="Charts").click()  # the site has a source of the same number
        expect(tab.get_by_role("button", name=SAMPLE.name)).to_be_visible()
        tab.close()

        visit(second, address)
        expect(second.get_by_text("123 deals").first).to_be_visible()
        pick(second, "Show", "My own games")
        expect(second.get_by_text("There are no deals here yet")).to_be_visible()
        go_to(second, "Import")
        expect(second.get_by_text(SAMPLE.name)).to_have_count(0)
        expect(second.get_by_role("button", name="Undo")).to_have_count(0)

        assert len(list(visitors.glob("trickbook-visitor-*"))) == 2
        first.context.close()
        for _ in range(120):
            if len(list(visitors.glob("trickbook-visitor-*"))) == 1:
                break
            second.wait_for_timeout(500)
        else:
            pytest.fail("the first visitor's deals were not dropped")
    assert store.path.read_bytes() == before
