import pytest
from playwright.sync_api import expect

from support.browser import browsing, downloaded, go_to, new_page, pick, press, serving, settle, visit
from support.runs import rows
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import list_sources, remove_source

pytestmark = pytest.mark.xdist_group("import-pages")

MESSY = """Kaartclub;;;;;

Nr;Gaat;Noord-Zuid;Roem;Hunnie;Roem
1;Anna;100;20;62;-
2;<b>x</b>;90;;80;
3;Anna;N;;162;II
Totaal;;190;20;304;40
""".encode("cp1252")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    store = Store.at(tmp_path_factory.mktemp("site") / "games.duckdb")
    store.revision()
    with browsing() as browser, serving(store.path) as address:
        yield browser, address, store


def name_players(page):
    seats = ("Team a, first", "Team a, second", "Team b, first", "Team b, second")
    for seat, name in zip(seats, ("Anna", "O'Brien", "<b>x</b>", "![x](y)"), strict=True):
        page.get_by_label(f"{seat} player").fill(name)


def test_a_messy_sheet_is_mapped_corrected_imported_and_undone(site):
    browser, address, store = site
    page = new_page(browser)
    visit(page, f"{address}/import")
    page.locator("input[type=file]").set_input_files(
        {"name": "avond.csv", "mimeType": "text/csv", "buffer": MESSY}
    )
    expect(page.get_by_role("alert")).to_be_visible()
    settle(page)
    pick(page, "Hunnie", "Points of team b")
    pick(page, "Rules", "Amsterdam")
    page.get_by_text("Players and date").click()
    name_players(page)
    press(page, "Apply")
    expect(page.get_by_text("row 5: the points are 90 / 80")).to_be_visible()
    assert rows(store, "SELECT * FROM deals") == []

    page.get_by_role("textbox", name="Noord").fill("82")
    page.get_by_role("textbox", name="Hunnie").fill("80")
    press(page, "Correct")
    press(page, "Import 3 deals")
    expect(page.get_by_role("link", name="See it in the charts")).to_be_visible()
    assert rows(store, "SELECT score_a, score_b FROM deals ORDER BY deal_no") == [
        (120, 62),
        (162, 0),
        (0, 202),
    ]

    visit(page, f"{address}/players?player=Anna")
    expect(page.get_by_text("+6.0", exact=True)).to_be_visible()  # her lead of 282 to 264, in three deals

    go_to(page, "Import")
    press(page, "Download")
    assert downloaded(page, "The file as it came").read_bytes() == MESSY
    page.keyboard.press("Escape")
    press(page, "Undo")
    press(page, "Remove the deals")
    expect(page.get_by_text("Removed 3 deals.")).to_be_visible()
    assert rows(store, "SELECT * FROM deals") == []


def test_cells_are_pasted(site):
    browser, address, store = site
    page = new_page(browser)
    visit(page, f"{address}/import")
    page.get_by_text("Or paste cells").click()
    page.get_by_label("Copy them from a spreadsheet").fill("لنا\tلهم\n−١٠\t٥\n\t١٣")
    press(page, "Read the cells")
    press(page, "Import 2 deals")
    assert rows(store, "SELECT rules, score_a, score_b FROM matches") == [("tarneeb-standard", -10, 13)]
    remove_source(store, list_sources(store)[-1].source_id)


def test_the_score_pad_on_a_phone(site):
    browser, address, store = site
    page = new_page(browser, 390, 844)
    visit(page, f"{address}/score-pad")
    name_players(page)
    press(page, "Start")
    page.get_by_role("radio", name="<b>x</b>").click()
    settle(page)
    page.get_by_role("spinbutton", name="Points").first.fill("70")
    press(page, "Save")
    expect(page.get_by_role("heading", name="Deal 2")).to_be_visible()
    assert rows(store, "SELECT maker, score_a, score_b FROM deals") == [(1, 70, 92)]

    visit(page, page.url)
    pick(page, "Correct a deal", "1: <b>x</b>")
    page.get_by_role("radio", name="Pit", exact=True).click()
    settle(page)
    press(page, "Save")
    assert rows(store, "SELECT pit, score_a, score_b FROM deals") == [(True, 0, 262)]
    assert page.locator("[data-testid=stMain]").evaluate("main => main.scrollWidth <= main.clientWidth")
