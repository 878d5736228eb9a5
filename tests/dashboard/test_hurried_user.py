"""A user who types and clicks without waiting, double-clicks, has a second tab open and presses Back."""

import re
from urllib.parse import parse_qsl, urlparse

import pytest
from playwright.sync_api import expect

from support.browser import go_to, hurry, pick, press, settle, steps_back, visit
from support.runs import copied_over, one, rows, run_of
from trickbook.dashboard.guide.spec import GUIDE, ChartSource, GuideChart
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.club.score_pad import Jotting, load_pad, recent_pads, start_pad, write_deal
from trickbook.pipelines.documents import Document
from trickbook.pipelines.house_rules import house_rules
from trickbook.pipelines.notebooks.notebook import NOTEBOOK, Query
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.documents import Documents

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("hurried")]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    store = Store.at(tmp_path_factory.mktemp("hurried") / "games.duckdb")
    with store.write():
        simulate(store, run_of("tarneeb", seed=1), 200)
        simulate(store, run_of("amsterdam", seed=2), 200)
        simulate(store, run_of("rotterdam", seed=3), 300)
    return store.path


@pytest.fixture(autouse=True)
def stored(store, played):
    return copied_over(store, played)


def parameters(page):
    return dict(parse_qsl(urlparse(page.url).query))


def history(page):
    return page.evaluate("history.length")


def box(page, name):
    return page.get_by_role("spinbutton", name=name)


def test_one_action_is_one_step_of_the_history(tab):
    page = tab("/explore")
    first, steps = page.url, history(page)
    assert parameters(page) == {"game": "klaverjassen", "rules": "rotterdam", "played_by": "basic"}
    page.get_by_role("radio", name="Tarneeb").click()
    settle(page)
    pick(page, "By", "Maker's seat")
    question = page.url
    go_to(page, "Trump choice")
    assert parameters(page)["rules"] == "tarneeb" and "by" not in parameters(page)
    press(page, "Deals")
    expect(page.locator("h1")).to_have_text("Deal review")
    pick(page, "Language", "Nederlands")
    assert history(page) == steps + 5

    steps_back(page)
    expect(page.locator("h1")).to_have_text("Deal review")
    expect(page.get_by_role("link", name="Bid accuracy")).to_be_visible()
    steps_back(page, 2)
    assert page.url == question
    expect(page.get_by_role("combobox", name="By", exact=True)).to_have_value("Maker's seat")
    steps_back(page, 2)
    assert page.url == first
    expect(page.get_by_role("radio", name="Klaverjassen")).to_be_checked()
    assert history(page) == steps + 5


def test_hidden_filters_show_as_chips_and_a_wrong_date_wipes_none(tab):
    page = tab("/variants?source=3&until=2020-01-01&since=2030-01-01")
    expect(page.get_by_text("is after the last")).to_be_visible()
    hurry(page, "From 2030-01-01", twice=True)
    expect(page.get_by_role("button", name="From 2030")).to_have_count(0)
    press(page, "seed 3")
    assert "source" not in parameters(page)
    expect(page.locator(".st-key-card-variant-summary")).to_contain_text("Amsterdam")
    steps_back(page)
    expect(page.get_by_role("button", name="seed 3")).to_be_visible()


def test_house_rules_are_saved_as_typed_and_never_overwritten_unasked(tab, stored):
    page = tab("/simulate?rules=tarneeb")
    press(page, "Options")
    page.get_by_label("Save as house rules").fill("club")
    for target, saved in ((41, 41), (20000, 41), (61, 41)):
        box(page, "Match target").fill(str(target))
        hurry(page, "Save")
        told = {41: "Saved as club", 20000: "cannot be 20,000", 61: "in use for other rules"}[target]
        expect(page.get_by_text(told).first).to_be_visible()
        settle(page)
        assert house_rules(stored)["club"].options["target"] == saved
    hurry(page, "Replace them", twice=True)
    expect(page.get_by_text("Saved as club")).to_be_visible()
    assert house_rules(stored)["club"].options["target"] == 61


def test_a_simulation_uses_the_numbers_in_the_boxes_or_refuses(tab, stored):
    page = tab("/simulate?rules=leiden")
    box(page, "Deals").fill("1000000")
    hurry(page, "Simulate")
    expect(page.get_by_role("alert")).to_contain_text("cannot be 1,000,000")
    for decision in ("Discard", "Keep"):
        box(page, "Deals").fill("123")
        page.get_by_role("textbox", name="Seed").fill("77")
        hurry(page, "Simulate", twice=True)
        expect(page.get_by_text("Played 123 deals of Leiden with")).to_contain_text("seed 77")
        hurry(page, decision, twice=True)
        expect(page.get_by_text("Played 123")).to_have_count(0)
        settle(page)
    assert rows(stored, "SELECT deals FROM sources WHERE seed = 77") == [(123,)]

    pick(page, "Team a", "expert")
    box(page, "Deals").fill("5000")
    page.get_by_role("textbox", name="Seed").fill("78")
    hurry(page, "Simulate")
    page.wait_for_function("document.querySelector('[role=progressbar]')?.ariaValueNow >= 1", timeout=240_000)
    press(page, "Cancel")
    said = int(re.search(r"\d+", page.locator(".st-key-card-trial h3").inner_text())[0])
    press(page, "Keep")
    assert one(stored, "SELECT deals FROM sources WHERE seed = 78") == said


def enter(page, maker, points):
    page.get_by_role("radio", name=maker, exact=True).click()
    box(page, "Points").first.fill(str(points))


def scores(store, source):
    return [deal.score for deal in load_pad(store, source).deals]


def test_the_pad_on_two_phones(tab, stored):
    before, first = len(recent_pads(stored)), tab("/score-pad?rules=rotterdam", phone=True)
    go_to(first, "Simulate")
    expect(first.get_by_test_id("stSidebarNav")).not_to_be_in_viewport()
    go_to(first, "Score pad")
    hurry(first, "Start", twice=True)
    expect(first.get_by_role("heading", name="Deal 1")).to_be_visible()
    settle(first)
    source = int(parameters(first)["pad"])
    assert len(recent_pads(stored)) == before + 1

    second = tab(f"/score-pad?pad={source}", phone=True)
    enter(first, "Us", 100)
    box(first, "Roem").first.fill("2000")
    hurry(first, "Save")
    expect(first.get_by_role("alert")).to_contain_text("cannot be 2,000")
    box(first, "Roem").first.fill("20")
    hurry(first, "Save", twice=True)
    expect(first.get_by_role("heading", name="Deal 2")).to_be_visible()
    assert scores(stored, source) == [(120, 62)]

    enter(second, "Them", 50)
    expect(second.get_by_text("Deal 1 was just entered on another phone")).to_be_visible()
    press(second, "Save as deal 2")
    assert scores(stored, source) == [(120, 62), (50, 112)]


def test_a_correction_stays_with_its_deal(tab, stored):
    source = start_pad(stored, Rules.of("rotterdam"), [None] * 4, None)
    for number, points in enumerate(range(100, 114), 1):
        write_deal(stored, source, number, Jotting(0, points=(points, None)))
    page, other = (tab(f"/score-pad?pad={source}", phone=True) for _ in range(2))
    pick(page, "Correct a deal", "13: Us")
    expect(page.get_by_role("heading", name="Correct deal 13")).to_be_in_viewport()
    pick(other, "Correct a deal", "12: Us")
    press(other, "Delete")
    hurry(other, "Yes, delete deal 12", twice=True)
    expect(other.get_by_role("heading", name="Deal 14", exact=True)).to_be_visible()

    box(page, "Points").first.fill("172")
    hurry(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("cannot be 172")
    box(page, "Points").first.fill("150")
    hurry(page, "Save")
    expect(page.get_by_role("heading", name="Deal 14", exact=True)).to_be_visible()
    assert [a for a, _ in scores(stored, source)] == [*range(100, 111), 150, 113]

    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_text("Players and date").click()
    settle(page)  # it slides open
    page.get_by_label("Team a, first player").fill("Anna")
    hurry(page, "Change")
    expect(page.get_by_text("The names and the date are saved")).to_be_visible()
    assert rows(stored, f"SELECT DISTINCT player_0 FROM deals WHERE source_id = {source}") == [("Anna",)]


def test_a_guide_in_two_tabs_loses_nothing(tab, stored):
    guides = Documents(stored, GUIDE)
    mine = guides.add(Document("Mine", ("one", "two", "three", "four")))
    guides.add(Document("Saved later"))
    page, stale = (tab(f"/guide?guide={mine}") for _ in range(2))
    press(page, "Remove", page.locator(".st-key-card-item-0"))
    hurry(page, "Yes, remove it", twice=True)
    expect(page.get_by_label("Text, in Markdown")).to_have_count(3)
    settle(page)
    assert guides.load(mine).items == ("two", "three", "four")

    press(stale, "Remove", stale.locator(".st-key-card-item-2"))
    press(stale, "Yes, remove it")
    assert guides.load(mine).items == ("two", "four")

    page.get_by_label("Text, in Markdown").first.fill("two, from here")
    page.get_by_label("Title").fill("Ours")
    go_to(page, "Score pad")
    assert guides.load(mine) == Document("Ours", ("two, from here", "four"))
    steps_back(page)
    page.reload()
    expect(page.get_by_label("Title")).to_have_value("Ours")

    stale.get_by_label("Text, in Markdown").first.fill("two, from there")  # and a pause is enough
    expect(stale.get_by_text("Both versions are kept")).to_be_visible()
    assert guides.load(mine).items == ("two, from here", "two, from there", "four")


def test_a_notebook_keeps_what_is_typed_just_before_the_menu(tab, stored):
    notebooks = Documents(stored, NOTEBOOK)
    mine = notebooks.add(Document("Mine", (Query("SELECT 0"),)))
    page = tab(f"/notebook?notebook={mine}")
    for attempt in range(1, 4):
        page.get_by_label("SQL", exact=True).fill(f"SELECT {attempt}")
        go_to(page, "Score pad")
        assert notebooks.load(mine).items == (Query(f"SELECT {attempt}"),)
        steps_back(page)
    page.get_by_label("SQL", exact=True).fill("SELECT 123456789.25 AS large, 85.0::DOUBLE, 0.00001234, 2026")
    hurry(page, "Run query")
    expect(page.locator("td")).to_have_text(["123456789.25", "85", "0.00001234", "2026"])


def test_what_is_still_being_typed_outlasts_a_reload_back_and_a_closed_tab(tab, stored):
    notebooks, guides = Documents(stored, NOTEBOOK), Documents(stored, GUIDE)
    mine = notebooks.add(Document("Mine", (Query("SELECT 0"),)))
    page = tab(
        f"/guide?guide={(guide := guides.add(Document('Ours', (GuideChart(ChartSource('roem-by-type')),))))}"
    )
    page.get_by_text("Edit the title and caption").click()
    page.get_by_label("Caption").fill("Half a thou")
    page.reload()
    expect(page.locator("p", has_text="Half a thou")).to_be_visible()
    assert guides.load(guide).items == (GuideChart(ChartSource("roem-by-type"), caption="Half a thou"),)

    visit(page, page.url.replace(f"guide?guide={guide}", f"notebook?notebook={mine}"))
    sql = page.get_by_label("SQL", exact=True)
    for number, leave in enumerate((lambda: press(page, "New"), lambda: go_to(page, "Score pad")), 10):
        leave()
        steps_back(page)
        sql.fill(f"SELECT {number}")
        page.go_forward()  # which to the page is the same as Back
        expect(sql).to_have_count(0)
        steps_back(page)
        expect(page.locator("td")).to_have_text([str(number)])
        assert notebooks.load(mine).items == (Query(f"SELECT {number}"),)

    sql.fill("SELECT 2")
    address, other = page.url, page.context.new_page()
    page.goto("about:blank")
    notebooks.change(mine, lambda now: now.items.update({0: Query("SELECT 3")}))
    other.goto(address)
    expect(other.locator("td")).to_have_text(["3", "2"])
    settle(other)
    # A draft is used once.
    notebooks.change(mine, lambda now: now.items.update({0: Query("SELECT 4")}))
    visit(other, address)
    assert notebooks.load(mine).items == (Query("SELECT 3"), Query("SELECT 4"))


def test_a_double_click_deals_one_random_hand(tab):
    page = tab("/advisor")
    before = history(page)
    hurry(page, "Random hand", twice=True)
    settle(page)
    assert history(page) == before + 1 and len(parameters(page)["hand"].split()) == 8
    expect(page.locator('.st-key-pack [aria-pressed="true"]')).to_have_count(8)
