import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from support.browser import downloaded, go_to, hurry, pick, press, settle, visit
from support.importing import imported
from support.outside import ROOT
from support.runs import rows
from trickbook.pipelines.store.sources import list_sources, remove_source

pytestmark = [pytest.mark.xdist_group("import-pages"), pytest.mark.slow]

MESSY = """Kaartclub;;;;;

Nr;Gaat;Noord-Zuid;Roem;Hunnie;Roem
1;Anna;100;20;62;-
2;<b>x</b>;90;;80;
3;Anna;N;;162;II
Totaal;;190;20;304;40
""".encode("cp1252")


@pytest.fixture
def opened(tab):
    """Opens the Import page in a new tab, on an empty database."""

    def open_tab(*files):
        page = tab("/import")
        drop(page, *files)
        return page

    return open_tab


def drop(page, *files):
    if files:
        page.locator("input[type=file]").set_input_files(
            [
                {"name": f"sheet{index}.csv", "mimeType": "text/csv", "buffer": each}
                for index, each in enumerate(files)
            ]
        )
        expect(page.get_by_role("heading", name=f"sheet{len(files) - 1}.csv")).to_be_visible()
        settle(page)


def answer(page, gives):
    page.get_by_test_id("stRadio").get_by_text(gives).click()
    settle(page)


def name_players(page):
    seats = ("Team a, first", "Team a, second", "Team b, first", "Team b, second")
    for seat, name in zip(seats, ("Anna", "O'Brien", "<b>x</b>", "![x](y)"), strict=True):
        page.get_by_label(f"{seat} player").fill(name)


def test_a_messy_sheet_is_mapped_corrected_imported_and_undone(store, dashboard, opened):
    page = opened()
    page.locator("input[type=file]").set_input_files(
        {"name": "avond.csv", "mimeType": "text/csv", "buffer": MESSY}
    )
    expect(page.get_by_role("alert")).to_be_visible()
    settle(page)
    pick(page, "Hunnie", "Points of team b")
    pick(page, "Rules", "Amsterdam")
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

    visit(page, f"{dashboard}/players?player=Anna")
    expect(page.get_by_text("+6.0", exact=True)).to_be_visible()  # her lead of 282 to 264, in three deals

    go_to(page, "Import")
    press(page, "Download")
    assert downloaded(page, "The file as it came").read_bytes() == MESSY
    page.keyboard.press("Escape")
    press(page, "Undo")
    press(page, "Remove the deals")
    expect(page.get_by_text("Removed 3 deals.")).to_be_visible()
    assert rows(store, "SELECT * FROM deals") == []


# Its failed contracts prove the rules, and its second row has a slip of the pen.
TARNEEB = (
    "Bidder,Bid,Tricks,Us,Them\nus,9,7,-9,6\nus,7,B,8,0\nthem,8,9,0,9\nus,7,9,9,0\nthem,9,8,5,-9\nus,7,7,7,0"
)
SOUND = TARNEEB.replace(",B,", ",8,")
MATCHES = "SELECT team_a, played_on::VARCHAR, deals FROM matches ORDER BY match_id"
DONE = "See it in the charts"


def test_all_that_was_typed_counts_at_a_hasty_double_click(store, opened):
    page = opened(TARNEEB.encode())
    page.get_by_role("textbox", name="Tricks").fill("8")
    name_players(page)
    type_date(page, "06032026")
    hurry(page, "Import 5 deals", twice=True)
    expect(page.get_by_role("link", name=DONE)).to_be_visible()
    assert rows(store, MATCHES) == [("Anna & O'Brien", "2026-03-06", 6)] and len(list_sources(store)) == 1


def type_date(page, digits):
    page.get_by_test_id("stDateInput").locator("input, [role=spinbutton]").filter(visible=True).first.click()
    page.keyboard.type(digits)


def test_a_sheet_with_names_asks_only_for_its_date(store, opened):
    page = opened(b"Al & Bo,Cy & Di\n-10,5\n-2,5")
    expect(page.get_by_label("Team a, first player")).to_have_count(0)
    type_date(page, "06032026")
    hurry(page, "Import 2 deals")
    expect(page.get_by_role("link", name=DONE)).to_be_visible()
    assert rows(store, MATCHES) == [("Al & Bo", "2026-03-06", 2)]


def test_a_correction_that_is_still_bad_stops_the_import(store, opened):
    page = opened(TARNEEB.encode())
    name_players(page)
    page.get_by_role("textbox", name="Tricks").fill("88")
    hurry(page, "Import 5 deals")
    expect(page.get_by_text("row 3 is still bad")).to_be_visible()
    expect(page.get_by_label("Team a, first player")).to_have_value("Anna")
    assert rows(store, MATCHES) == []


def test_names_typed_just_before_import_all(store, opened):
    page = opened(SOUND.encode(), b"Us,Them\n-10,5\n-2,5")
    name_players(page.locator("[class*=st-key-card-]", has_text="sheet1.csv").last)
    hurry(page, "Import all that are ready", twice=True)
    expect(page.get_by_role("link", name=DONE)).to_have_count(2)
    assert rows(store, MATCHES) == [(None, None, 6), ("Anna & O'Brien", None, 2)]


def test_the_encoding_and_a_doubtful_team_are_mended(store, opened):
    page = opened("Jan en Zoë en Piet,C & D\n-10,5\n-2,5".encode("mac-roman"))
    pick(page, "Encoding", "Western (Mac)")
    page.get_by_label("First player", exact=True).fill("Jan en Zoë")
    page.get_by_label("Second player", exact=True).fill("Pieter")
    hurry(page, "Import 2 deals")
    expect(page.get_by_role("link", name=DONE)).to_be_visible()
    assert rows(store, MATCHES) == [("Jan en Zoë & Pieter", None, 2)]


def test_a_stale_tab_replaces_and_undoes_nothing_that_it_did_not_show(store, opened):
    first = imported(store, SOUND).source_id
    stale = opened(SOUND.replace("us,7,7,7", "us,7,10,10").encode())
    answer(stale, "it corrects what is stored")
    second = imported(store, SOUND.replace("us,7,7,7", "us,7,11,11"), similar="replace").source_id
    hurry(stale, "Import and replace")
    expect(stale.get_by_text("would replace other deals than were shown")).to_be_visible()
    assert rows(store, "SELECT tricks_a FROM deals WHERE deal_no = 6") == [(11,)]

    settle(stale)
    press(stale, "Undo", stale.locator(f".st-key-card-source-{second}"))
    remove_source(store, second)
    hurry(stale, "Remove the deals", twice=True)
    expect(stale.get_by_text("was undone already")).to_be_visible()
    assert [source.source_id for source in list_sources(store)] == [first]


def paste(page, text):
    page.get_by_label("Copy them from a spreadsheet").fill(text)
    press(page, "Read the cells")


def name_competition(page, name):
    pick(page, "Competition", "New competition…")
    page.get_by_label("Its name").fill(name)
    page.keyboard.press("Enter")
    settle(page)


def printed(page):
    """The rank, name and total on each line of the printed table, and all its text."""
    [sheet] = PdfReader(downloaded(page, "One A4 to print")).pages
    text = sheet.extract_text(extraction_mode="layout")
    return re.findall(r"^ *(\d) +([A-Z]\w+(?: B\.)?) +(?:[▲▼]\d +)?([\d,]+)", text, re.MULTILINE), text


def evening(day, *totals):
    names = ("Anna", "Bram", "Cor", "Jan B.")
    return "\n".join(
        [f"Naam\t{day}", *(f"{name}\t{total}" for name, total in zip(names, totals, strict=True))]
    )


def test_on_a_phone_a_first_evening_is_not_set_beside_made_up_people_and_its_import_is_in_view(store, tab):
    imported(store, (ROOT / "data" / "samples" / "made-up-season.csv").read_bytes(), "amsterdam")
    page = tab("/import", phone=True)
    drop(page, evening("6-10-2020", 5100, 4800, 4700, 4400).encode())
    pick(page, "Rules", "Amsterdam")
    expect(page.locator(".tb-sheet tbody tr").first).to_have_text("1Anna5,100")
    expect(page.get_by_text(re.compile("No longer in the standings|and this is a Tuesday"))).to_have_count(0)
    press(page, "Import 4 results")
    expect(page.get_by_text("Imported 4 new results.")).to_be_in_viewport()


def test_a_secretary_keeps_two_competitions_and_a_player_reads_a_boom(store, opened):
    page = opened()
    page.get_by_text("Or paste cells").click()
    paste(page, evening("6-10-2020", 5100, 4800, 4700, 4400))
    name_competition(page, "Tuesday club")
    pick(page, "Rules", "Amsterdam")
    press(page, "Import 4 results · Tuesday club")
    paste(page, evening("13-10-2020", 4500, 5300, 4600, 4650))
    expect(page.locator(".tb-sheet tbody tr").first).to_have_text(re.compile(r"1Bram10,100.*\+5,300 ▲1"))
    press(page, "Import 4 results")
    paste(page, evening("20-10-2020", 4900, 4300, 5000, 4800))
    page.get_by_label("Copy them from a spreadsheet").fill(evening("20-10-2020", 4950, 4300, 5000, 4800))
    hurry(page, "Import 4 results")
    expect(page.get_by_role("heading", name="Tuesday, 20 October 2020")).to_be_visible()

    paste(page, evening("13-10-2020", 4500, 5300, "afw", 4650))
    expect(page.get_by_text("Cor 4600. This file no longer has it.").first).to_be_visible()
    answer(page, "it corrects what is stored")
    press(page, "Import and replace")

    paste(page, evening("19-12-2020", 3000, 6100, 5200, 4900))
    expect(page.get_by_text("was on a Tuesday, and this is a Saturday")).to_be_visible()
    name_competition(page, "Christmas drive")
    pick(page, "Rules", "Amsterdam")
    press(page, "Import 4 results · Christmas drive")
    expect(page.get_by_text("Pasted cells")).to_have_count(0)

    page.get_by_role("link", name="See the standings").click()
    expect(page.locator(".st-key-card-standings")).to_be_visible()
    settle(page)
    table, text = printed(page)
    assert "Christmas drive" in text
    assert table == [
        ("1", "Bram", "6,100"),
        ("2", "Cor", "5,200"),
        ("3", "Jan B.", "4,900"),
        ("4", "Anna", "3,000"),
    ]
    pick(page, "Competition", "Tuesday club")
    page.get_by_text("Correct or remove a score").click()
    pick(page, "Whose score", "Bram")
    page.get_by_role("textbox", name="Total", exact=True).fill("4500")
    press(page, "Save the score")
    table, text = printed(page)
    assert "Tuesday club" in text
    assert table == [
        ("1", "Bram", "14,600"),
        ("2", "Anna", "14,550"),
        ("3", "Jan B.", "13,850"),
        ("4", "Cor", "9,700"),
    ]

    go_to(page, "Import")
    deals = "".join(f"{number};{90 + number};;{72 - number};\n" for number in range(1, 12))
    drop(page, f"Nr;Anna & Bram;Roem;Cor & Dirk;Roem\n{deals}12;N;;162;20".encode())
    pick(page, "Competition", "Default competition")
    pick(page, "Rules", "Amsterdam")
    press(page, "Import 12 deals")
    press(page, "Count as finished")
    expect(page).to_have_url(re.compile(r"/matches\?.*match=\d"))
    settle(page)
    expect(page.get_by_text(re.compile("Anna & Bram.*1,056.*908")).first).to_be_visible()
    assert rows(store, "SELECT competition, winner FROM matches") == [(None, "a")]


def test_cells_are_pasted_in_arabic(store, opened):
    page = opened()
    page.get_by_text("Or paste cells").click()
    paste(page, "لنا\tلهم\n−١٠\t٥\n\t١٣")
    press(page, "Import 2 deals")
    assert rows(store, "SELECT rules, score_a, score_b FROM matches") == [("tarneeb-standard", -10, 13)]


def test_the_score_pad_on_a_phone(store, tab):
    page = tab("/score-pad", phone=True)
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
