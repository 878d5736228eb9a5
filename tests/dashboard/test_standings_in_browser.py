"""A secretary's evening, and a member's look at the table."""

import pytest
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from support.browser import browsing, downloaded, go_to, new_page, pick, press, settle, visit
from support.pages import as_visitor, opened, text_of
from trickbook.pipelines.importing import Options, Upload, import_file
from trickbook.pipelines.seasons import Season, save_season, saved_seasons

TWO_EVENINGS = """9 januari 2026
1. Fenna 5715
2. Milan 5529
3. Sjoerd 4458

6 februari 2026
1. Milan 5804
2. Sjoerd 5363
3. Fena 4850
"""


@pytest.mark.slow
def test_two_evenings_are_pasted_a_name_is_corrected_and_the_best_are_downloaded(store, dashboard):
    with browsing() as browser:
        page = new_page(browser)
        visit(page, f"{dashboard}/import")
        page.get_by_text("Or paste cells").click()
        page.get_by_role("textbox").first.fill(TWO_EVENINGS)
        press(page, "Read the cells")
        pick(page, "Rules", "Amsterdam")
        press(page, "Import 6 results")
        go_to(page, "Standings")
        pick(page, "Spelling", "Fena")
        pick(page, "Count it as", "Fenna")
        page.locator(".st-key-merge-chosen button").click()
        expect(page.locator(".st-key-card-standings")).to_contain_text("10,565")

        page.get_by_text("Type an evening's totals").click()
        page.get_by_label("A name, a total and any pits").fill("Fenna 5000\nMilan\nSjoerd 4000")
        press(page, "Check the totals")
        # A figure and the date are mended, and Import is the very next click.
        page.get_by_label("A name, a total and any pits").fill("Fenna 6000\nMilan\nSjoerd 4000")
        page.locator(".st-key-typing").get_by_role("spinbutton").first.click()
        page.keyboard.type("06032026")
        press(page, "Import 2 results")
        expect(page.locator(".st-key-card-standings")).to_contain_text("Mar 6")

        press(page, "Regulations")
        page.get_by_label("Best evenings that count").fill("2")
        page.get_by_label("Name of a new season").fill("Winter")
        page.locator(".st-key-season-save button").click()
        expect(page.get_by_text("The season is saved")).to_be_visible()
        page.keyboard.press("Escape")
        settle(page)
        pick(page, "Evening", "Mar 6, 2026")
        pick(page, "Evening", "All")
        press(page, "Regulations")
        expect(page.get_by_label("Best evenings that count")).to_have_value("2")
        # What a closed popover last showed must not come back.
        page.get_by_role("radio", name="Average").click()
        expect(page.locator(".st-key-card-standings")).to_contain_text("Ranked by average")
        page.keyboard.press("Escape")
        pick(page, "Season", "All results")
        pick(page, "Season", "Winter")

        page.get_by_text("Correct or remove a score").click()
        pick(page, "Whose score", "Fenna")
        press(page, "Remove the score")
        expect(page.locator(".st-key-card-standings")).not_to_contain_text("6,000")
        press(page, "Undo")
        pick(page, "Whose score", "Milan")
        pick(page, "On which evening", "Jan 9, 2026")
        page.get_by_role("textbox", name="Total", exact=True).fill("5.530")
        press(page, "Save the score")

        page.get_by_text("Move to another competition").click()
        pick(page, "Move to", "New competition…")
        page.get_by_label("Its name").fill("Tuesday")
        press(page, "Move the results")
        expect(page.locator(".st-key-card-standings")).to_contain_text("Tuesday · Winter")
        expect(page.locator(".st-key-card-standings")).to_contain_text("(4,850)")
        with downloaded(page, "Spreadsheet").open("rb") as file:
            lines = CalamineWorkbook.from_filelike(file).get_sheet_by_index(0).to_python()
    assert [(line[1], line[3]) for line in lines[4:7]] == [
        ("Fenna", 11715),
        ("Milan", 11334),
        ("Sjoerd", 9821),
    ]
    assert saved_seasons(store) == {"Winter": Season("Winter", best=2, competition="Tuesday")}


def test_a_visitor_sees_the_saved_season_and_cannot_change_it(store, monkeypatch):
    import_file(store, Upload("list.txt", TWO_EVENINGS.encode()), Options("amsterdam"))
    save_season(store, Season("Winter", best=1))
    as_visitor(monkeypatch)
    page = opened("standings")
    assert "Winter" in text_of(page) and "(5,529)" in text_of(page)
    assert "Save" not in [button.label for button in page.button]
