"""What could be misread is refused or named, and never guessed in silence."""

import io
import json

import pytest
import xlsxwriter

from support.commands import trickbook
from support.importing import imported, read
from support.outside import ROOT, reference_file
from support.runs import rows
from support.sheets import BOOM, STANDARD, lines, ods, scores
from trickbook.pipelines.readers.log import MappingNeededError
from trickbook.pipelines.readers.teams import is_doubtful_split, split_team

# Each file, and for a refusal the words that name its cause.
FIELD = dict.fromkeys(("league-games.csv", "kraak-remark.csv", "sums-in-cells.csv", "team-names.csv"), "") | {
    **dict.fromkeys(("error-cell.xlsx", "uncalculated.xlsx", "hidden-sheet.xlsx"), ""),
    "tarnib-rounds.csv": "has the tricks",
    "hands-only.csv": "hands that were dealt, but no play or result",
    "skorat-400.json": "a game of 400",
    "egyptian.csv": "Egyptian Tarneeb",
    "card-trace.txt": "another program's list of cards",
}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "cause"), FIELD.items())
def test_files_from_the_field_give_what_is_expected(store, name, cause):
    expected = json.loads(reference_file("field/expected.json").read_text())[name]
    outcome = trickbook("import", reference_file(f"field/{name}"), *expected["args"], "--json")
    [report] = outcome.json["files"]
    if cause:
        assert expected["deals"] == 0 or expected["may_refuse"]
        assert (outcome.status, report["imported"]) == (1, 0) and cause in report["error"]
    else:
        assert [each["row"] for each in report["rejected"]] == expected.get("rejected", [])
        totals = rows(store, "SELECT count(*), sum(score_a), sum(score_b) FROM deals")
        assert totals == [(expected["deals"], *expected["score"])]


PACK = " ".join(rank + suit for suit in "SHDC" for rank in "789TJQKA")


@pytest.mark.parametrize("rules", [STANDARD, None])
@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("الطالب,الطلب,الحكم,اللمات|لنا,2,كبة,9|لهم,7,سباتي,13|لنا,3,صن,7|لهم,1,كبة,8", "Egyptian"),
        ("Bidder,Bid,Tricks|us,2H,9|them,3NT,8|us,1S,7", "Egyptian"),
        ("Round,Dalia,Fadi,Hala,Karim|1,10,-2,10,3|2,3,4,-3,2|3,2,2,4,-5", "each player scores alone"),
        (f"deal,cards|1,{PACK}|2,{PACK}", "no play or result"),
        ("deal,trick,seat,card|1,1,0,AS|1,1,1,7S|1,1,2,KS|1,1,3,QS|1,2,0,JH", "a row for each card"),
        ("Foo;Bar;Baz|1;1712;1388|2;1401;1650|3;1533;1490", "totals of whole matches"),
        ("Us,Them|8,5|5,8|5,8|5,8|8,5", "has the tricks"),
    ],
)
def test_a_refusal_says_what_the_file_seems_to_be(store, sheet, rules, cause):
    report = imported(store, lines(sheet), rules, dry_run=True)
    assert cause in str(report.error) and not report.imported


def test_columns_of_tricks_are_read_as_tricks():
    assert scores(lines("Bidder,Bid,Us,Them|us,7,8,5|them,9,5,8"), STANDARD) == [(8, 0), (5, -9)]


@pytest.mark.parametrize("sheet", ["Us,Them|9,-|30,2|1,1|50,3", "Us,Them|9,-|-,8|9,8|9,8|9,8|9,8|17,8"])
def test_a_guess_that_fits_badly_stores_nothing_until_it_is_confirmed(store, sheet):
    assert isinstance(imported(store, lines(sheet), STANDARD, dry_run=True).error, MappingNeededError)
    assert imported(
        store, lines(sheet), STANDARD, mapping={"us": "total_a", "them": "total_b"}, dry_run=True
    ).imported


def with_formula(column, value):
    """A boom whose second deal has a formula, with this as its stored value."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet("Example").hide()
        sheet = book.add_worksheet()
        sheet.activate()
        book.worksheets()[0].write_row(0, 0, ["Wij", "Zij"])
        book.worksheets()[0].write_row(1, 0, [1, 161])
        for row, cells in enumerate(
            [["Nr", "Wij", "Roem", "Zij", "Roem"], [1, 100, 20, 62], [2, 70, None, 92]]
        ):
            sheet.write_row(row + 2, 27, cells)
        sheet.write_formula(4, 27 + column, "=A1", None, value)
    return file.getvalue()


@pytest.mark.parametrize(
    ("column", "value", "second"),
    [
        (2, "#DIV/0!", "#DIV/0!"),
        (4, "#N/A", "#N/A"),
        (1, "", "without its value"),
        (2, 40, (110, 92)),
        (0, "#REF!", (70, 92)),
    ],
)
def test_an_error_or_an_uncalculated_formula_rejects_its_row_if_a_score_depends_on_it(column, value, second):
    book = with_formula(column, value)
    first, found = scores(book)
    assert first == (120, 62) and (found == second or second in found)
    assert "Hidden worksheets are left out: Example" in read(book)[1].notes[0]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (
            'office:value-type="string" office:string-value="" calcext:value-type="error"><text:p>#DIV/0!</text:p>',
            "#DIV/0!",
        ),
        ('table:formula="of:=20+20">', "without its value"),
    ],
)
def test_the_same_in_ods(cell, cause):
    assert (
        cause
        in scores(
            ods([["Wij", "Roem", "Zij", "Roem"], [70, f"<table:table-cell {cell}</table:table-cell>", 92]])
        )[0]
    )


def test_the_same_in_xls():
    good, bad = scores((ROOT / "tests" / "fixtures" / "made-up-error.xls").read_bytes())
    assert good == (120, 62) and "#REF!" in bad


@pytest.mark.parametrize("error", ["#VERW!", "#N/B", "#DEEL/0!", "#NAME?", "Err:502", "####"])
def test_an_error_that_was_saved_as_text(error):
    sheet = f"Wij;Roem;Zij;Roem;Opmerking|100;;62;;|70;;92;;{error}|{error};;{error};;"
    assert [error in str(each) for each in scores(lines(sheet))] == [False, True, True]


@pytest.mark.parametrize(
    ("header", "cell", "cause"),
    [
        ("Opmerking", "Bram heeft gekraakt", "doubled"),
        ("Opmerking", "×2", "doubled"),
        ("Extra", "rekraak", "doubled"),
        ("", "x4", "doubled"),
        ("Kraak", "ja", "doubled"),
        ("Kraak", "2", "doubled"),
        ("Kraak wij;Kraak zij", "nee;x", "doubled"),
        ("Strafpunten", "50", "penalty"),
        ("Opmerking", "50 strafpunten", "penalty"),
        ("Opmerking", "telt niet", "void"),
        ("Nat", "misschien", "is not yes, no"),
        ("Nat", "?", "is not yes, no"),
    ],
)
def test_a_word_that_could_change_the_score_rejects_its_row(header, cell, cause):
    good, bad = scores(lines(f"Wij;Zij;{header}|100;62;|90;72;{cell}"))
    assert good == (100, 62) and cause in bad


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Opmerking", "niet gekraakt"),
        ("Opmerking", "2x koffie"),
        ("Kraak", "nee"),
        ("Opmerking", "N/A"),
        ("Opmerking", "N.B."),
        ("Nat", "n.v.t."),
    ],
)
def test_a_word_that_could_not_is_no_bar(header, cell):
    assert scores(lines(f"Wij;Zij;{header}|90;72;{cell}")) == [(90, 72)]


def test_a_bad_row_is_not_swallowed_as_a_total():
    assert [type(each) for each in scores(lines("Wij;Zij|100;62|x;162|100 x2;62"))] == [tuple, str, str]


def test_a_doubled_deal_of_tarneeb():
    assert "doubled" in scores(lines("الطالب,الطلب,اللمات,ملاحظات|لنا,8,9,دبل"), STANDARD)[0]


@pytest.mark.parametrize(
    "sheet",
    [
        "Wij;Zij|102+20;60+50|70 (20);92|N;162 + 20 + 20",
        "Wij;Zij|102 (20);60 (50)|70(+20);92|N (20);162 (20)|Totaal;172+40;314+90",
        "Wij;Roem;Zij;Roem|102+20;;60;50|70;20;92;|N;;162+40;-",
    ],
)
def test_points_and_roem_in_one_cell(sheet):
    assert scores(lines(sheet)) == [(122, 110), (90, 92), (0, 202)]


def test_roem_that_is_written_twice():
    assert "Write it once" in scores(f"{BOOM}1;102+20;20;60;")[0]


@pytest.mark.parametrize(
    "sheet",
    [
        "teamAId,teamBId,Points a,Points b|2,5,100,62|2,5,40,122|2,5,90,72",
        "Team 1,Team 2,Punten 1,Punten 2|2,5,100,62|2,5,40,122|2,5,90,72",
        "Paar 1,Paar 2,Punten 1,Punten 2|12,7,100,62|,,40,122|,,90,72",
    ],
)
def test_a_teams_number_is_no_score(sheet):
    assert scores(lines(sheet)) == [(100, 62), (40, 122), (90, 72)]


@pytest.mark.parametrize(
    ("sheet", "rules"),
    [
        ("Match;Wij;Zij|;20;142|;30;132|Total;50;", "amsterdam"),
        ("Wij;Roem;Zij;Roem|20;;142;20|30;;132;20|Total;;;40", "amsterdam"),
        ("Nr;Wij;Roem;Zij;Roem|1;120;;42;20|2;130;;32;20|;250;;;", "amsterdam"),
        ("Wij;Zij;Opmerking|20;142;|30;132;|50;;totaal", "amsterdam"),
        ("Match,Us,Them|,8,0|,0,9|Total,,9", STANDARD),
        ("Match,Us,Them|,8,-|,8,9|Total,8,", STANDARD),
        ("Deal,Bidder,Bid,Tricks,Us,Them|1,us,7,8,8,0|2,them,7,9,0,9|Total,,,,8,9", STANDARD),
        ("Deal,Bidder,Bid,Tricks|1,us,7,8|2,them,7,4|Total,,,12", STANDARD),
        ("Date,Bidder,Bid,Tricks|,us,7,8|,them,7,4|Total,,14,", STANDARD),
        ("Match,Bidder,Bid,Tricks|,us,7,8|,them,7,4|Total,,,12", STANDARD),
        ("Deal,Bidder,Bid,Tricks|1,us,7,8|2,them,7,4|Total,2,,12", STANDARD),
        ("Deal,Bidder,Bid,Tricks,Us,Them|1,us,7,8,8,0|2,them,7,9,0,9|Total,0,0,17,8,9", STANDARD),
        ("Deal,Bidder,Bid,Tricks,Us,Them|1,us,7,8,8,0|2,them,7,9,0,9|Total,,7,,8,9", STANDARD),
    ],
)
def test_a_total_of_only_some_columns(sheet, rules):
    assert [type(each) for each in scores(lines(sheet), rules)] == [tuple, tuple]


@pytest.mark.parametrize(
    ("sheet", "teams"),
    [
        ("أحمد,خالد|8,-|-,9", [("أحمد", "خالد")]),
        ("الجولة,النسور,الصقور|1,8,0|2,8,9", [("النسور", "الصقور")]),
        ("لنا,لهم|النسور,الصقور|8,-|-,9", [("النسور", "الصقور")]),
        ("Lions,Tigers|-,-|8,-|-,9", [("Lions", "Tigers")]),
        ("id,Lions,Tigers|1,8,-|2,-,9", [("Lions", "Tigers")]),
        ("Us (Lions),Them (Tigers)|8,-|-,9", [("Lions", "Tigers")]),
        ("Anna & Bram,Tigers|8,-|-,9", [("Anna & Bram", "Tigers")]),
        ("Bidder,Bid,Tricks,Lions,Tigers|Lions,7,8,8,0|Tigers,7,9,8,9", [("Lions", "Tigers")]),
        (
            "Lions,Tigers|8,-|-,9|Bears,Wolves|7,-|Lions,Tigers|-,7",
            [("Lions", "Tigers"), ("Bears", "Wolves"), ("Lions", "Tigers")],
        ),
    ],
)
def test_team_names_as_headers_are_kept(store, sheet, teams):
    report = imported(store, lines(sheet), STANDARD, dry_run=True)
    assert [match.teams for match in report.matches] == teams and not report.rejected


@pytest.mark.parametrize(
    ("team", "players", "doubtful"),
    [
        ("رامي ولينا", ("رامي", "لينا"), False),
        ("أحمد ووليد", ("أحمد", "وليد"), False),
        ("أبو وليد وخالد", ("أبو وليد", "خالد"), False),
        ("محمد وسيم وخالد", ("محمد وسيم", "خالد"), True),
        ("خالد ومحمد وسيم", ("خالد", "محمد وسيم"), True),
        ("محمد وسيم", None, True),
        ("Jan en Anna en Piet", ("Jan en Anna", "Piet"), True),
        ("Anne-Marie & Jan en Zn", ("Anne-Marie", "Jan en Zn"), False),
    ],
)
def test_where_a_team_is_parted(team, players, doubtful):
    assert (split_team(team), is_doubtful_split(team)) == (players, doubtful)


def test_a_doubtful_split_is_shown_and_can_be_mended(store, tmp_path):
    (path := tmp_path / "sheet.csv").write_text(
        lines("Us,Them,Bidder,Bid,Tricks|Jan en Anna en Piet,C & D,Jan,8,9"), "utf-8"
    )
    assert "“Jan en Anna” and “Piet”" in trickbook("import", path, "--rules", STANDARD, "--dry-run").err
    mended = trickbook(
        "import", path, "--rules", STANDARD, "--team", "Jan en Anna en Piet=Jan & Anna en Piet"
    )
    assert "is read as" not in mended.err
    assert rows(store, "SELECT player_0, player_2 FROM seatings") == [("Jan", "Anna en Piet")]


def test_a_ragged_sheet_with_a_bad_total_is_not_called_sure():
    found, findings = read(lines("Us,Them|11,-9|23,x|28,|39,"), STANDARD)
    assert all(row.problem or row.fields["uncertain"] for row in found)
    assert "neither the counts nor the result are sure" in findings.notes[-1]


def test_a_guessed_encoding_is_named_and_another_can_be_chosen(store, tmp_path):
    (path := tmp_path / "sheet.csv").write_text("Anna & Chloë;Bram & Daan\n100;62", "mac-roman")
    guessed = trickbook("import", path, "--rules", "amsterdam", "--dry-run").err
    assert "which gives “Chlo" in guessed and "--encoding" in guessed
    assert (
        "which gives" not in trickbook("import", path, "--rules", "amsterdam", "--encoding", "mac-roman").err
    )
    assert rows(store, "SELECT team_a FROM matches") == [("Anna & Chloë",)]
    assert [trickbook("import", path, "--encoding", name).status for name in ("klingon", "rot13")] == [2, 2]


def test_the_import_can_say_why_it_read_a_sheet_as_it_did(tmp_path):
    (path := tmp_path / "sheet.csv").write_text(lines("H|1;N;;162;|Totaal;0;;162;"))
    said = trickbook("import", path, "--rules", "amsterdam", "--dry-run", "--explain").err
    assert "Roem (Roem of team b): Its header names no team" in said
    assert "row 2: The makers went nat" in said and "row 3: It is a total" in said
