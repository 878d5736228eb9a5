"""Score sheets in each kind of file, and the reference sheets."""

import io
import json

import pytest
import xlsxwriter

from support.commands import trickbook
from support.importing import read
from support.outside import ROOT, reference_file
from support.runs import rows
from support.sheets import BOOM, STANDARD, ods, only_deal, scores
from trickbook.engine.language import Language, speaking, spoken
from trickbook.pipelines.export.blanks import SHEET_GAMES, score_sheet
from trickbook.pipelines.readers.limits import LimitError

REFERENCE_SHEETS = (
    *(
        "boom.csv",
        "tallies.tsv",
        "club.xlsx",
        "telraam.json",
        "faulty.csv",
        "tarneeb-arabic.csv",
        "skorat.json",
    ),
    *("paper-totals.csv", "paper-totals-slip.csv", "paper-ragged.csv"),
)


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"strings_to_numbers": True}) as book:
        for name, (top, left, text) in sheets.items():
            sheet = book.add_worksheet(name)
            for row, line in enumerate(text.splitlines(), top):
                sheet.write_row(row, left, line.split(";"))
    return file.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize("name", REFERENCE_SHEETS)
def test_reference_sheets_give_what_is_expected(store, name):
    expected = json.loads(reference_file("sheets/expected.json").read_text())[name]
    outcome = trickbook("import", reference_file(f"sheets/{name}"), *expected["args"], "--json")
    [report] = outcome.json["files"]
    assert outcome.status == (3 if expected["rejected"] else 0)
    assert [each["row"] for each in report["rejected"]] == expected["rejected"]
    assert not any("totals differ" in note for note in report["notes"])
    assert rows(
        store, "SELECT count(*), sum(score_a), sum(score_b), count(*) FILTER (NOT made) FROM deals"
    ) == [(expected["deals"], *expected["score"], expected["failed"])]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1256"]
)
def test_encodings(encoding):
    if encoding == "cp1256":
        sheet, team = "لنا,لهم,الطالب,الطلب,اللمات\r\nرامي ولينا,عمر وهدى,لينا,8,9", "رامي ولينا"
    else:
        sheet, team = "Us,Them,Bidder,Bid,Tricks\rNA & Chloë,C & D,chloe,8,9", "NA & Chloë"
    deal = only_deal(sheet.encode(encoding), "tarneeb")
    assert (deal["teams"][0], deal["maker"], deal["score"]) == (team, 2, (9, 0))


def test_skorat_is_rescored_with_a_note_if_the_bonus_is_asked_for():
    backup = json.loads(reference_file("sheets/skorat.json").read_text())
    for entry in backup["games"][0]["history"][1]["playerDetails"].values():
        entry |= {"tricksTaken": 13, "score": 13 * entry["isCallingTeamMember"]}
    rows, findings = read(json.dumps(backup), STANDARD, settings={"kaboot_bonus": "true"})
    assert rows[1].fields["score"] == (0, 16) and list(rows[1].fields["players"]) == [
        "Rami",
        "Omar",
        "Lina",
        "Huda",
    ]
    assert any("0 / 13" in note for note in findings.notes)


def test_names_in_a_backup_are_only_names():
    backup = json.loads(reference_file("sheets/skorat.json").read_text())
    expected = scores(json.dumps(backup), STANDARD)
    for player, name in zip(backup["games"][0]["players"], "BADC", strict=True):
        player["name"] = name
    assert scores(json.dumps(backup), STANDARD) == expected


def test_one_odd_pit_in_telraam_changes_no_other():
    rounds = [{"r": number, "w": "P", "rw": roem, "z": "0"} for number, roem in enumerate(("120", "20"), 1)]
    game = {"startedAt": 1775071800000, "wijTeam": "1", "zijTeam": "2", "rounds": rounds}
    (good, bad), _ = read(json.dumps([{"rounds": []}, game]))
    assert (good.fields["score"], good.fields["date"]) == (
        (282, 0),
        "2026-04-01",
    ) and "only 20" in bad.problem


def test_worksheets_keep_their_own_row_numbers():
    book = workbook(
        Stand=(0, 0, "Naam;Plaats\nAnna;1"),
        Maart=(2, 1, f"{BOOM}1;100;;62;\n2;1;;1;"),
        April=(0, 0, f"{BOOM}1;N;;;"),
    )
    rows, findings = read(book)
    assert [(*row.place, bool(row.problem)) for row in rows] == [
        (4, "Maart", False),
        (5, "Maart", True),
        (2, "April", False),
    ]
    assert any("Stand" in note for note in findings.notes)


def test_xls():
    rows, _ = read((ROOT / "tests" / "fixtures" / "made-up-boom.xls").read_bytes())
    assert [(row.place.row, row.fields.get("score")) for row in rows] == [
        (4, (120, 62)),
        (5, (0, 202)),
        (6, None),
    ]
    assert (rows[1].fields["date"], rows[1].fields["teams"]) == ("2026-03-06", ("NA & Chloë", "Bram & هدى"))


def test_a_csv_file_that_a_spreadsheet_left_in_one_column():
    assert scores(workbook(Blad=(0, 0, "Wij,Roem,Zij,Roem\n100,20,62,\nN,,162,"))) == [(120, 62), (0, 162)]
    assert scores('"Wij;Zij"\n"100;62"') == [(100, 62)]


def test_a_backup_that_was_copied_from_a_chat():
    assert scores('```json\n[{"rounds": [{"r": 1, "w": "100", "z": "62"}]}]\n```') == [(100, 62)]


def test_ods():
    assert scores(ods([["Wij", "Zij"], [100, 62]])) == [(100, 62)]


def test_an_ods_file_that_repeats_a_cell_past_the_limits():
    cell = (
        '<table:table-cell table:number-columns-repeated="16000" office:value-type="float" office:value="1"/>'
    )
    with pytest.raises(LimitError, match="too many cells"):
        read(ods([[cell]], 'table:number-rows-repeated="1000000"'))


@pytest.mark.parametrize("game", SHEET_GAMES)
@pytest.mark.parametrize("code", ["en", "nl", "ar"])
def test_the_example_sheets_are_understood(game, code):
    with speaking(Language(code, spoken().catalogue)):
        example = score_sheet(game, filled=True)
    rows, findings = read(example, "amsterdam" if game == "klaverjassen" else STANDARD)
    assert len(rows) > 3 and all(row.fields.get("maker") is not None for row in rows)
    assert findings.notes == []
