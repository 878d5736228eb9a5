"""The Export dialog and the Guide and Notebook pages, in a real browser on a public server."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.browser import browsing, downloaded, go_to, new_page, pick, press, serving, visit
from support.runs import run_of
from trickbook.dashboard.guide.spec import GUIDE
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.database import Store

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("publishing")]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    store = Store.at(tmp_path_factory.mktemp("publishing") / "site.duckdb")
    simulate(store, run_of("rotterdam"), 500)
    with browsing() as browser, serving(store.path, "--public") as address:
        yield browser, address


def test_an_author_exports_a_chart_and_builds_a_guide_of_two(site, tmp_path):
    browser, address = site
    page = new_page(browser)
    visit(page, f"{address}/roem")
    cards = [page.locator(f".st-key-card-{name}") for name in ("roem-by-type", "roem-by-trick")]
    for card in cards:
        press(page, "Add to guide", card)
    press(page, "Export", cards[0])
    dialog = page.get_by_role("dialog")
    pick(page, "Size", "Social post (square)")
    dialog.get_by_label("Title").fill("Roem <b>in</b> print")
    assert "Roem &lt;b&gt;in&lt;/b&gt; print" in downloaded(page, "SVG", dialog).read_text("utf-8")
    expect(dialog.get_by_alt_text("Roem <b>in</b> print")).to_be_visible()
    image = Image.open(downloaded(page, "PNG", dialog))
    assert image.size == (2250, 2250) and len(image.getcolors(10**6)) > 50
    assert "<h3>Roem &lt;b&gt;in" in downloaded(page, "HTML", dialog).read_text("utf-8")

    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    go_to(page, "Guide")
    press(page, "Up", page.locator(".st-key-card-item-1"))
    press(page, "Text above", page.locator(".st-key-card-item-1"))
    page.get_by_label("Text, in Markdown").fill("**Between** <i>them</i>")  # and straight on to the button
    first, text, last = GUIDE.read(downloaded(page, "Save as file").read_bytes(), "saved").items
    assert (first.source.chart, last.source.runs[0].deals) == ("roem-by-trick", 500)
    assert text == "**Between** <i>them</i>"

    (tmp_path / "guide.html").write_bytes(downloaded(page, "Web page").read_bytes())
    page.context.set_offline(True)
    page.goto((tmp_path / "guide.html").as_uri())
    expect(page.locator(".plot .barlayer .point")).to_have_count(8 + 4)
    expect(page.locator("figure + .text")).to_have_text("Between <i>them</i>")
    page.close()


def test_figures_are_drawn_as_they_come_into_view_and_follow_the_window(site):
    browser, address = site
    page = new_page(browser)
    visit(page, f"{address}/trump")
    card = page.locator(".st-key-card-outcome-by-suit")
    card.scroll_into_view_if_needed()
    expect(card.locator(".barlayer .point")).to_have_count(4)
    page.set_viewport_size({"width": 390, "height": 800})
    expect(card.locator(".main-svg").first).to_have_attribute("width", re.compile(r"^3[0-6]\d$"))
    press(page, "Deals", card)
    expect(page.locator("h1")).to_have_text("Deal review")
    assert "rules=rotterdam" in page.url
    page.close()


def test_a_notebook_runs_a_query_and_keeps_it(site):
    browser, address = site
    page = new_page(browser)
    visit(page, f"{address}/notebook")
    page.get_by_label("SQL", exact=True).fill("SELECT trumps FROM deals")
    press(page, "Run query")
    expect(page.get_by_role("alert")).to_contain_text("trumps")
    page.get_by_label("SQL", exact=True).fill("SELECT game, count(*) AS deals FROM deals GROUP BY ALL")
    press(page, "Run query")
    go_to(page, "Guide")
    expect(page.get_by_text("This guide is empty")).to_be_visible()
    go_to(page, "Notebook")
    assert downloaded(page, "CSV").read_text("utf-8-sig").split() == ["game,deals", "klaverjassen,500"]
    page.get_by_text("Bars", exact=True).click()
    press(page, "Add to guide")
    go_to(page, "Guide")
    expect(page.get_by_text("1 row of a query")).to_be_visible()
    expect(page.locator(".tb-warning")).to_have_count(0)
    page.close()
