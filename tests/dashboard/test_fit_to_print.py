"""What an author or a phone gets: the reader's language, the right direction, and things in view."""

import json

import pytest
from playwright.sync_api import expect

from support.browser import browsing, new_page, press, settle, visit
from support.databases import sample
from support.importing import imported
from support.pages import labelled, opened
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.charts.export import as_svg
from trickbook.dashboard.charts.picture import Finish, picture
from trickbook.dashboard.guide.spec import GUIDE, ChartSource, GuideChart
from trickbook.engine.language import isolated, speaking
from trickbook.pipelines.documents import Document
from trickbook.pipelines.languages import language
from trickbook.pipelines.store.documents import Documents

pytestmark = pytest.mark.slow
PHONE = 360, 640
ARABIC = ["هدى", "رامي", "سمير", "نور"]


def diagram_of(store, line, **options):
    return answer(store, Request("deal-diagram", options={"log": json.dumps(line), **options}))


def words_in(found):
    return " ".join([found.sentence, *(note.text for note in found.figure().layout.annotations)])


@pytest.mark.parametrize(
    "players", [None, ["South", "West", "North", "East"], ["جنوب", "غرب", "شمال", "شرق"]]
)
def test_a_diagram_names_the_compass_in_its_readers_language(store, players):
    found = diagram_of(store, sample("klaverjassen")[0] | {"players": players})
    with speaking(language("nl")):
        assert all(point in words_in(found) for point in ("Zuid", "Noord", "Oost"))
        assert not any(point in words_in(found) for point in ("South", "North", "جنوب"))


def test_a_guides_style_outlives_a_change_of_language(store):
    Documents(store, GUIDE).add(Document("Mine", ("A note", GuideChart(ChartSource("roem-by-type")))))
    page = opened("guide")
    labelled(page.selectbox, "Style").set_value("print").run()
    labelled(page.selectbox, "Language").set_value("nl").run()
    assert labelled(page.selectbox, "Stijl").value == "print"


def test_a_caption_that_starts_with_an_arabic_name_keeps_its_direction(store):
    found = diagram_of(store, sample("tarneeb")[0])
    for caption, is_reversed in ((f"{isolated('هدى')} leads.", False), ("هدى تفتتح.", True)):
        assert ("\u202b" in as_svg(picture(found, Finish(caption=caption))).text) == is_reversed


def left_edges(cell, *parts):
    return cell.evaluate(
        """(cell, parts) => parts.map((part) => {
          const text = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT).nextNode(), range = new Range();
          const at = text.data.indexOf(part);
          range.setStart(text, at), range.setEnd(text, at + part.length);
          return range.getBoundingClientRect().left;
        })""",
        parts,
    )


def test_on_a_phone_what_is_asked_for_is_in_view(store, dashboard):
    log = [line | {"players": ARABIC} for line in sample("tarneeb")[:20]]
    imported(store, log)
    with browsing() as browser:
        page = new_page(browser, *PHONE)
        visit(page, f"{dashboard}/matches?match=1")
        contract = page.locator(".st-key-card-score-sheet td.tb-words").first
        edges = left_edges(contract, ARABIC[log[0]["maker"]], str(log[0]["bid"]), "took")
        assert edges == sorted(edges)

        visit(page, f"{dashboard}/review")
        grid = page.get_by_test_id("stDataFrame")
        grid.evaluate("grid => grid.scrollIntoView(false)")
        page.mouse.click(grid.bounding_box()["x"] + 50, grid.bounding_box()["y"] + 52, delay=100)
        expect(page.locator(".tb-felt")).to_be_attached()
        settle(page)
        expect(page.get_by_role("heading", name="Deal 1 ")).to_be_in_viewport()

        press(page, "Share")
        page.evaluate("""() => {
          Object.defineProperty(navigator, "clipboard", { value: undefined });  // as over plain HTTP
          addEventListener("copy", () => (window.copied = String(getSelection())));
        }""")
        expect(copy := page.get_by_role("button", name="Copy link")).to_be_in_viewport()
        copy.click()
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        assert page.evaluate("copied").startswith(f"{dashboard}/review?log=")

        visit(page, f"{dashboard}/play?rules=tarneeb")
        press(page, "Deal", page.locator('[data-testid="stMain"]'))
        press(page, "Hint")
        expect(page.locator(".st-key-hint .tb-notice")).to_be_in_viewport(ratio=0.99)
