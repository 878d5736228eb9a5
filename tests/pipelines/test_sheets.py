import io
import json
import zipfile
from datetime import date

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from support.commands import trickbook
from support.importing import imported, read, rows_of, upload
from support.outside import reference_file
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import Language, speaking, spoken
from trickbook.engine.rules import PRESETS
from trickbook.pipelines.export.blanks import SHEET_GAMES, score_sheet
from trickbook.pipelines.importing import Options, import_file
from trickbook.pipelines.readers.dates import read_date
from trickbook.pipelines.readers.log import MappingNeededError
from trickbook.pipelines.store.database import Store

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
BOOM = "Nr;Wij;Roem;Zij;Roem\n"
STANDARD = "tarneeb-standard"


def scores(content, rules="amsterdam", **said):
    return [row.problem or row.fields["score"] for row in read(content, rules, **said)[0]]


def only_deal(content, rules="amsterdam"):
    [row], _ = read(content, rules)
    assert not row.problem
    return row.fields


def match_lengths(content, rules="amsterdam"):
    matches = [row.match for row in read(content, rules)[0] if not row.problem]
    return [matches.count(match) for match in dict.fromkeys(matches)]


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"strings_to_numbers": True}) as book:
        for name, (top, left, text) in sheets.items():
            sheet = book.add_worksheet(name)
            for row, line in enumerate(text.splitlines(), top):
                sheet.write_row(row, left, line.split(";"))
    return file.getvalue()


@pytest.mark.parametrize("name", REFERENCE_SHEETS)
def test_reference_sheets_give_what_is_expected(store, name):
    expected = json.loads(reference_file("sheets/expected.json").read_text())[name]
    outcome = trickbook("import", reference_file(f"sheets/{name}"), *expected["args"], "--json")
    [report] = outcome.json["files"]
    assert outcome.status == (3 if expected["rejected"] else 0)
    assert [each["row"] for each in report["rejected"]] == expected["rejected"]
    assert not any("totals differ" in note for note in report["notes"])
    assert rows_of(
        store, "SELECT count(*), sum(score_a), sum(score_b), count(*) FILTER (NOT made) FROM deals"
    ) == [(expected["deals"], *expected["score"], expected["failed"])]


@pytest.mark.parametrize(
    ("cells", "facts"),
    [
        ("100;20;;", {"score": (120, 62), "maker_team": "a", "made": True, "roem": (20, 0)}),
        ("70;V;92;/", {"score": (120, 92), "maker_team": "a"}),
        ("60;20+20;102;-", {"score": (100, 102), "maker_team": "b"}),
        ("N;;162;IV", {"score": (0, 232), "made": False, "points": None, "roem": None, "roem_total": 70}),
        ("nat;I;;I", {"score": (0, 202), "roem": (20, 20)}),
        ("P;;162;120", {"score": (0, 282), "pit": True, "maker_team": "b", "roem": (0, 20)}),
        ("mars;20;0;", {"score": (282, 0), "pit": True, "tricks": (8, 0)}),
        ("162 P;110;;", {"score": (372, 0), "roem": (110, 0)}),  # 110 cannot be 100 and some roem
        ("262;20;0;", {"score": (282, 0), "pit": True}),
        ("TP;20;;", {"score": (182, 0), "pit": True, "made": False, "maker_team": "b"}),
        ("TP;;162;", {"score": (0, 162), "maker_team": "a"}),
        ("V;20;162;20", {"score": (0, 202), "revoke_team": "a"}),
        ("162;;0;", {"score": (162, 0), "made": True, "pit": False}),
    ],
)
def test_klaverjas_marks(cells, facts):
    assert facts.items() <= only_deal(f"{BOOM}1;{cells}").items()


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("81;;81;", "level"),
        ("100;30;62;", "30 is not possible"),
        ("100;;72;", "share 162"),
        ("N;;N;", "same mark"),
        ("P;;100;", "pit is marked"),
        ("P;20;162;", "pit is marked"),
        ("veel;;62;", "not a number"),
        ("100,5;;61,5;", "not a number"),
        ("100;x;62;", "not roem"),
        ("100;;62;;20", "more cells"),
    ],
)
def test_a_bad_klaverjas_row_names_its_cause(cells, cause):
    good, bad = scores(f"{BOOM}1;100;;62;\n2;{cells}")
    assert good == (100, 62) and cause in bad


def test_the_pit_bonus_is_assumed_in_the_roem_until_a_row_or_the_user_denies_it():
    sheet = f"{BOOM}1;P;120;0;\n"
    assert scores(sheet) == [(282, 0)] and read(sheet)[1].pit_is_open
    assert scores(sheet, pit_in_roem=False) == [(382, 0)]
    assert scores(sheet + "2;0;;P;20") == [(382, 0), (0, 282)]


@pytest.mark.parametrize(
    "sheet",
    [
        "Wij,Roem,Zij,Roem\n100,20,62,\nN,,162,50",
        "sep=|\nKaartavond, vrijdag\n\n WIJ | roem | ZIJ |ROEM\n\n100|20|62|\nn||162|50\n100|20|224|50",
        "Roem\tZij\tRoem\tWij\n\t62\t20\t100\n50\t162\t\tNat",
        "Wij;Zij;Roem;Roem\n100,0;62;20;\nN;162;;50",
        "Nr;Wij;;Zij;\n;Punten;Roem;Punten;Roem\n1;100;20;62;\n2;N;;162;50\n3;;;;\n;100;20;224;50",
        "Anna & Bram;Roem;Chloë & Daan;Roem\n100;20;62;\nN;;162;50\nWinnaar: Chloë & Daan",
        "Wij;Roem;Zij;Roem;\n100;20;62;;\n80;;82;50;nat",
        "Wij;Roem;Zij;Roem;Opmerking\n100;20;62;;bijna nat\n;;162;50;wij nat",
        "Wij;Roem;Zij;Roem;Betaald\n100;20;62;;N\nN;;162;50;J",
        "Wij;Zij\n120;62\n0;212",
        "Wij;Zij\n120;62\n120;274",
        "Wij;Roem;Zij;Roem\n120;20;62;\n0;;212;50",
        "Gaat;Punten;Roem;Roem tegen\nwij;100;20;\nwij;60;;50",
        "Team 1 points,Team 1 roem,Team 2 points,Team 2 roem,Maker\n100,20,62,0,Team 1\n40,0,122,50,team 1",
        "Wij;Roem;Totaal;Zij;Roem;Totaal\n100;20;120;62;;62\nN;;120;162;50;274\n;;120;;;274",
        "| Wij | Roem | Zij | Roem |\n|---|---|---|---|\n| 100 | 20 | 62 | |\n| N | | 162 | 50 |",
        "Wij Roem Zij Roem\n100 20 62 -\nN - 162 50",
        "Wij;Roem;Zij;Roem\n100;20;62;\nZij;Roem;Wij;Roem\n162;50;N;",
        "لنا،روم،لهم،روم\n\u200f١٠٠،۲۰،٦٢،\nN،،١٦٢،٥٠",
    ],
)
def test_one_boom_in_many_layouts(sheet):
    rows, reading = read(sheet)
    assert [row.problem or row.fields["score"] for row in rows] == [(120, 62), (0, 212)]
    assert [row.fields["made"] for row in rows] == [True, False]
    assert not any("totals differ" in note for note in reading.notes)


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


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-06",
        "6-3-2026",
        "06/03/26",
        "6.3.2026 20:15",
        "vr 6 maart 2026",
        "March 6th, 2026",
        "6-mrt-26",
        "46087",
        "20260306",
        "٦/٣/٢٠٢٦",
        "6 آذار 2026",
    ],
)
def test_dates(text):
    assert read_date(text) == date(2026, 3, 6)


def test_the_order_of_day_and_month_follows_the_sheet():
    rows, reading = read("Date,Us,Them\n3/6/2026,100,62\n3/13/2026,100,62")
    assert [row.fields["date"] for row in rows] == ["2026-03-06", "2026-03-13"]
    assert "month first" in reading.notes[0]


def test_suits_are_never_matched_nearly():
    rows, _ = read(
        "bidder,bid,tricks,trump\nus,7,7,سبيت\nus,7,7,السباتي\nus,7,7,k\nus,7,7,♥️\nus,7,7,سبات", "tarneeb"
    )
    assert [row.fields.get("trump") for row in rows] == ["S", "C", "C", "H", None]


def test_where_matches_end():
    deals = "".join(f"{number};100;;62;\n" for number in (1, 2, 3, 1, 2, 2))
    assert match_lengths(BOOM + deals) == [3, 3]
    plain = "100;;62;\n" * 8
    header = BOOM.removeprefix("Nr;")
    assert match_lengths(f"{header}{plain}Subtotaal;;;\n{header}{plain}\n{plain}") == [16, 8]
    assert match_lengths("Datum;Wij;Zij\n6-3-2026;100;62\n;100;62\n13-3-2026;100;62") == [2, 1]
    assert match_lengths("Us,Them\n16,-\n32,-\n\n-,8\n-7,15", STANDARD) == [2, 2]


def test_a_wrong_total_is_only_a_note():
    rows, reading = read(f"{BOOM}1;100;;62;\nTotaal;110;;62;")
    assert [row.problem for row in rows] == [""]
    assert "row 3" in reading.notes[0] and "100 and 62" in reading.notes[0]


def lines(text):
    return text.replace("H|", BOOM).replace("|", "\n")


@pytest.mark.parametrize(
    ("sheet", "rules", "expected"),
    [
        ("match,us,them|Final,8,-|Final,16,-|Final,24,-|,-,9", STANDARD, [(8, 0)] * 3 + [(0, 9)]),
        ("us,them,weather|8,-,|16,-,|24,-,tot morgen", STANDARD, [(8, 0)] * 3),
        ("match,us,them|,8,0|,9,0|Total,17,0", STANDARD, [(8, 0), (9, 0)]),
        ("match,us,them|,8,0|,7,0|,0,9|Total,15,9", STANDARD, [(8, 0), (7, 0), (0, 9)]),
        ("match,us,them|,8,-|,17,-|,-,9|Final,17,9", STANDARD, [(8, 0), (9, 0), (0, 9)]),
        ("place,bidder,bid,tricks|cup final,us,7,8", STANDARD, [(8, 0)]),
        ("bidder,bid,tricks|us,7,8|us,8,8|Total,15,16", STANDARD, [(8, 0)] * 2),
        ("match,Wij,Zij|Semi final,100,62|,N,162|Totaal,100,225", "amsterdam", [(100, 62), (0, 162)]),
        ("H|1;100;20;;|2;0;;;|3;-;;-;|4;50;;;|5;0;;;", "amsterdam", [(120, 62), (0, 162), (50, 112)]),
    ],
)
def test_no_deal_is_lost_and_no_total_is_counted(sheet, rules, expected):
    assert scores(lines(sheet), rules) == expected


@pytest.mark.parametrize("row", ["Verschil;96;;;", "Gemiddeld;88;;74;", "Na 4;350;20;298;"])
def test_a_word_in_place_of_a_number_is_no_deal(row):
    rows, reading = read(lines(f"H|1;100;20;62;|2;100;;62;|Totaal;220;;124;|{row}"))
    assert len(rows) == 2 and "row 5 is not a deal" in reading.notes[0]
    assert len(scores(lines("H|Spel 1;100;;;|Spel 2;90;;;"))) == 2


def test_marks_among_other_words_in_an_unknown_column():
    sheet = "Wij;Roem;Zij;Roem;Extra|100;20;62;;ok|70;;92;;N|162;;0;;P"
    assert scores(lines(sheet)) == [(120, 62), (0, 162), (262, 0)]
    assert scores(lines(sheet.replace("ok", "ja")))[1] == (70, 92)


@pytest.mark.parametrize(
    ("cells", "score"),
    [
        ("70;;92;;helaas nat", (0, 162)),
        ("70;;92;;nat - Bram zag het niet", (0, 162)),
        ("162;;0;;pit! mooi", (262, 0)),
        ("70;;92;;net niet nat", (70, 92)),
        ("162;;0;;geen pit", (162, 0)),
        ("162;;0;;pit niet gehaald", (162, 0)),
    ],
)
def test_a_mark_in_a_sentence_counts_unless_it_is_denied(cells, score):
    assert scores(f"Wij;Roem;Zij;Roem;Opmerking\n{cells}") == [score]


@pytest.mark.parametrize(
    ("sheet", "seats", "note"),
    [
        ("maker,points_a,points_b|1,100,62|2,62,100|3,100,62", [0, 1, 2], "1 to 4"),
        ("maker,points_a,points_b|1,62,100|2,100,62|3,62,100", [1, 2, 3], "0 to 3"),
        ("player 1,player 2,player 3,player 4,maker,us,them|Al,Bo,Cy,Di,3,62,100", [2], "1 to 4"),
    ],
)
def test_seats_count_from_where_the_sheet_shows(sheet, seats, note):
    rows, reading = read(lines(sheet))
    assert [row.fields["maker"] for row in rows] == seats and note in " ".join(reading.notes)


def test_a_tegenpits_100_is_not_taken_for_roem():
    sheet = lines("H|1;TP;120;0;|2;P;100;;")
    assert "counter_pit=true" in scores(sheet)[0]
    assert scores(sheet, "amsterdam counter_pit=true") == [(282, 0), (262, 0)]
    assert scores(sheet, pit_in_roem=False) == [(282, 0), (362, 0)]


def test_an_odd_roem_beside_a_pit_is_named_and_can_be_overruled():
    sheet = lines("H|1;P;120;0;|2;P;110;0;")
    _, reading = read(sheet)
    assert reading.pit_is_open and reading.pit_in_roem is False and "110" in reading.notes[0]
    assert scores(sheet, pit_in_roem=True)[0] == (282, 0)


def test_the_tail_of_a_ragged_column_is_not_another_match():
    rows, _ = read(lines("Us,Them|7,10|23,14|13,22|22,27|29,33|19,|11,"), STANDARD)
    assert len({row.match for row in rows}) == 1
    assert [sum(row.fields["score"][team] for row in rows) for team in (0, 1)] == [11, 33]


def test_running_totals_show_only_what_they_can():
    rows, _ = read("لنا,لهم\n0,0\n−10,5\n-,12\n-,-\n١٦,12\n16,40\n8-,47", STANDARD)
    facts = [row.problem or (row.fields["bid"], row.fields["tricks"], row.fields["passed"]) for row in rows]
    assert facts[:4] == [(10, (8, 5), False), (None, (6, 7), False), (None, None, True), (13, (13, 0), False)]
    assert [bool(row.problem) for row in rows[4:]] == [True, True]
    failed = only_deal("Us,Them\n-2,2", "tarneeb")
    assert (failed["maker_team"], failed["made"], failed["bid"], failed["tricks"]) == ("a", False, None, None)


def test_scores_by_deal_are_told_from_running_totals():
    assert scores("Us,Them\n8,0\n9,0\n5,-9\n0,7", STANDARD) == [(8, 0), (9, 0), (5, -9), (0, 7)]


def test_a_ragged_sheet_is_uncertain_only_if_it_has_several_readings():
    sure, _ = read("Us,Them\n8,-9\n13,", STANDARD)
    assert [(row.fields["score"], row.fields["uncertain"]) for row in sure] == [
        ((8, 0), False),
        ((5, -9), False),
    ]
    doubtful, _ = read("Us,Them\n8,9\n17,x", STANDARD)
    assert [row.problem != "" or row.fields["uncertain"] for row in doubtful] == [True] * 4
    assert [row.place.row for row in doubtful if row.problem] == [3]


def test_a_score_beside_the_tricks_is_checked():
    sheet = "Bidder,Bid,Tricks,Us,Them\nus,8,9,9,0\nthem,9,7,15,-9\npass,,,,"
    assert scores(sheet, STANDARD) == [(9, 0), (6, -9), None]
    assert "legal under `tarneeb-standard`" in scores(sheet, "tarneeb")[1]


def test_skorat_is_rescored_with_a_note():
    backup = json.loads(reference_file("sheets/skorat.json").read_text())
    for entry in backup["games"][0]["history"][1]["playerDetails"].values():
        entry |= {"tricksTaken": 13, "score": 13 * entry["isCallingTeamMember"]}
    rows, reading = read(json.dumps(backup), STANDARD)
    assert rows[1].fields["score"] == (0, 16) and rows[1].fields["players"] == [
        "Rami",
        "Omar",
        "Lina",
        "Huda",
    ]
    assert any("0 / 13" in note for note in reading.notes)


def test_worksheets_keep_their_own_row_numbers():
    book = workbook(
        Stand=(0, 0, "Naam;Plaats\nAnna;1"),
        Maart=(2, 1, f"{BOOM}1;100;;62;\n2;1;;1;"),
        April=(0, 0, f"{BOOM}1;N;;;"),
    )
    rows, reading = read(book)
    assert [(*row.place, bool(row.problem)) for row in rows] == [
        (4, "Maart", False),
        (5, "Maart", True),
        (2, "April", False),
    ]
    assert any("Stand" in note for note in reading.notes)


def test_ods():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, cells))}</table:table-row>"
        for cells in (("Wij", "Zij"), (100, 62))
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:spreadsheet><table:table table:name="A">{rows}</table:table></office:spreadsheet>',
        )
    assert scores(file.getvalue()) == [(100, 62)]


def test_a_mapping_is_asked_for_only_when_needed_and_is_remembered(store):
    assert "Weer" in read("Wij;Zij;Weer\n100;62;zon")[1].notes[0]
    assert isinstance(imported(store, "Thuis;Uit\n100;62", "amsterdam").error, MappingNeededError)
    assert (
        imported(
            store, "Thuis;Uit\n100;62", "amsterdam", mapping={"thuis": "points_a", "2": "points_b"}
        ).imported
        == 1
    )
    assert imported(store, "Titel\nTHUIS,uit\n50,112", "amsterdam").matches[0].score == (50, 112)
    assert scores("100;62\n50;112", mapping={"1": "points_b", "2": "points_a"}) == [(62, 100), (112, 50)]


@pytest.mark.parametrize(
    "sheet", ["Wij;Zij;Roem\n100;62;20", "Wij;Zij;Wij;Zij\n100;62;50;112", 'Wij;Zij\n"100;62\n50;112\n']
)
def test_what_cannot_be_read_for_sure_is_refused(sheet):
    with pytest.raises(TrickbookError):
        read(sheet)


@pytest.mark.parametrize("game", SHEET_GAMES)
@pytest.mark.parametrize("code", ["en", "nl", "ar"])
def test_the_example_sheets_are_understood(game, code):
    with speaking(Language(code, spoken().catalogue)):
        example = score_sheet(game, filled=True)
    rows, reading = read(example, "amsterdam" if game == "klaverjassen" else STANDARD)
    assert len(rows) > 3 and all(row.fields["maker"] is not None for row in rows)
    assert reading.notes == []


_HEADERS = [
    "Nr",
    "Datum",
    "Boom",
    "Wij",
    "Zij",
    "Roem",
    "Gaat",
    "Troef",
    "Bod",
    "Slagen",
    "Opmerking",
    "Score a",
    "Score b",
    "Totaal",
    "Deler",
    "Nat",
    "Ronde",
    "A & B",
    "plays",
    "rules",
    "",
]
_CELLS = st.sampled_from(
    [
        *[
            "0",
            "1",
            "2",
            "7",
            "8",
            "13",
            "-9",
            "16",
            "20",
            "62",
            "81",
            "100",
            "162",
            "262",
            "N",
            "P",
            "TP",
            "V",
            "II",
            "-",
            "wij",
            "zij",
            "pas",
            "h",
            "8h",
            "6-3-2026",
            "7-3-2026",
            "Totaal",
        ],
        "",
        "",
        "A & B",
    ]
) | st.text(max_size=4)


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(_HEADERS), max_size=5).flatmap(
        lambda extra: st.permutations([*extra, "Wij", "Zij"])
    ),
    st.lists(st.lists(_CELLS, min_size=2, max_size=7), max_size=6),
    st.sampled_from(list(PRESETS)),
)
def test_any_sheet_ends_in_a_report(tmp_path_factory, headers, rows, rules):
    nowhere = Store.at(tmp_path_factory.getbasetemp() / "never-made.duckdb")
    text = "\n".join(";".join(cells) for cells in (headers, *rows))
    report = import_file(nowhere, upload(text), Options(rules, dry_run=True))
    assert report.error or report.imported
    assert all(rejection.reason for rejection in report.rejected)


@settings(max_examples=100)
@given(
    st.sampled_from([b"", b"{", b"[", b"PAR1", b"PK\x03\x04", b"\xff\xfe", b"sep=", b"Wij;Zij\n"]),
    st.binary(max_size=60),
)
def test_any_bytes_end_in_rows_or_a_clear_error(start, rest):
    try:
        rows, _ = read(start + rest)
    except TrickbookError as error:
        assert str(error)
    else:
        assert all(row.problem or isinstance(row.fields, dict) for row in rows)
