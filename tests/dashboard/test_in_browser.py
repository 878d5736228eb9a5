"""The main job, in a real browser against the real server."""

import csv
import io
import re
from urllib.parse import urlparse

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.browser import browsing, downloaded, go_to, new_page, pick, serving, settle, visit
from support.commands import trickbook
from support.outside import reference_file
from support.runs import one, run_of
from trickbook.dashboard.widgets.pages import PAGES
from trickbook.data import FOLDER
from trickbook.pipelines.simulation.simulate import simulate

SAMPLE = sorted((FOLDER / "samples").glob("*.jsonl"))[0]


def download(page, card, kind):
    return downloaded(page, kind, page.locator(f".st-key-card-{card}")).read_bytes()


def upload(page, path):
    go_to(page, "Import")
    page.locator("input[type=file]").set_input_files(path)
    page.get_by_role("button", name=re.compile(r"Import \d|Import [\d,]+ deal")).click()
    page.get_by_role("link", name="See it in the charts").first.click()
    settle(page)


def test_first_start_every_page_an_upload_and_a_download(store):
    log, hosts = reference_file("rotterdam-deals.jsonl"), set()
    with browsing() as browser, serving(None) as address:
        page = new_page(browser)
        page.on("request", lambda request: hosts.add(urlparse(request.url).hostname))
        visit(page, address)
        expect(page.get_by_text("This database holds a demo")).to_be_visible()
        expect(page.locator(".js-plotly-plot").first).to_be_visible()
        for entry in PAGES.values():
            go_to(page, entry.title)
            expect(page.get_by_role("alert")).to_have_count(0)

        # Filters follow from page to page, and live in the URL.
        go_to(page, "Bid accuracy")
        page.get_by_role("radio", name="Tarneeb").click()
        settle(page)
        pick(page, "Rules", "Tarneeb strict")
        go_to(page, "Trump choice")
        assert "rules=tarneeb-strict" in page.url
        visit(page, page.url)
        expect(page.locator(".st-key-card-trump-by-suit")).to_contain_text("Tarneeb strict")

        upload(page, log)
        go_to(page, "Roem")
        expect(page.locator(".st-key-card-roem-by-type")).to_contain_text(
            re.compile(r"rotterdam-deals\.jsonl.*1,000 deals")
        )
        picture = Image.open(io.BytesIO(download(page, "roem-by-type", "PNG"))).convert("RGB")
        colours = dict(map(reversed, picture.getcolors(2**24)))
        assert picture.width > 1500 and 0.4 < colours[255, 255, 255] / (picture.width * picture.height) < 0.95
        assert b"Run of three" in download(page, "roem-by-type", "SVG")
        table = list(csv.DictReader(download(page, "roem-by-type", "CSV").decode("utf-8-sig").splitlines()))
        assert [row["deals"] for row in table] == ["1000"] * 4

        # The command line works beside the dashboard, which notices.
        page.get_by_role("button", name="Clear filters").click()
        assert trickbook("simulate", "--rules", "leiden", "--deals", 777).status == 0
        go_to(page, "Overview")
        expect(page.get_by_text("777 deals").first).to_be_visible()
        page.get_by_role("button", name="Remove the demo").click()
        page.get_by_role("button", name="Yes, remove it").click()
        expect(page.get_by_text("This database holds a demo")).to_have_count(0)
        settle(page)
    assert one(store, "SELECT count(*) FROM deals") == 1777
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
        expect(tab.get_by_text(SAMPLE.name).first).to_be_visible()
        tab.close()

        visit(second, first.url)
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
