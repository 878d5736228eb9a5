"""What any sheet may have: headers, dates, totals and several matches."""

from datetime import date

import pytest

from support.importing import imported, read
from support.sheets import BOOM, STANDARD, lines, match_lengths, scores
from trickbook.engine.errors import TrickbookError
from trickbook.pipelines.readers.dates import read_date
from trickbook.pipelines.readers.log import MappingNeededError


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
        "Punten (zij);Roem (zij);Wij: punten;roemwij\n62;;100;20\n162;50;N;",
        "Wij;Roem;Zij;Roem.1\n;-;-;\n100;20;62;;;Stand;120\nN;;162;50\nN = nat;;P = pit;",
        "Wij;R;Zij;\n100;20;62;\nN;;162;50\nWinnaar;;;",
        "Naam;Datum;Tafel;Boom\nAnna;6-3-2026;3;1\nWij;Roem;Zij;Roem\n100;20;62;\nN;;162;50",
        "Dag;Datum;Partij;Wij;Roem;Zij;Roem\nvrijdag;6-3-2026;wij;100;20;62;\nvrijdag;;wij;60;;102;50",
        "Nr;Us / لنا;Roem/stuk;Them / لهم;Roem/stuk\n1;100;20;62;\nSpel 2;N;;162;50",
        "لنا،روم،لهم،روم\n\u200f١٠٠،۲۰،٦٢،\nN،،١٦٢،٥٠",
    ],
)
def test_one_boom_in_many_layouts(sheet):
    rows, findings = read(sheet)
    assert [row.problem or row.fields["score"] for row in rows] == [(120, 62), (0, 212)]
    assert [row.fields["made"] for row in rows] == [True, False]
    assert not any("totals differ" in note for note in findings.notes)


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-06",
        "6-3-2026",
        "06/03/26",
        "6.3.2026 20:15",
        "6-3-2026 20.15",
        "20:15 6/3/2026 م",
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
    rows, findings = read("Date,Us,Them\n3/6/2026,100,62\n3/13/2026,100,62")
    assert [row.fields["date"] for row in rows] == ["2026-03-06", "2026-03-13"]
    assert "month first" in findings.notes[0]


def test_suits_are_never_matched_nearly():
    rows, _ = read(
        "bidder,bid,tricks,trump\nus,7,7,سبيت\nus,7,7,السباتي\nus,7,7,k\nus,7,7,♥️\nus,7,7,سبات", "tarneeb"
    )
    assert [row.fields.get("trump") for row in rows] == [3, 0, 0, 2, None]


def test_where_matches_end():
    deals = "".join(f"{number};100;;62;\n" for number in (1, 2, 3, 1, 2, 2))
    assert match_lengths(BOOM + deals) == [3, 3]
    plain = "100;;62;\n" * 8
    header = BOOM.removeprefix("Nr;")
    assert match_lengths(f"{header}{plain}Subtotaal;;;\n{header}{plain}\n{plain}") == [16, 8]
    assert match_lengths("Datum;Wij;Zij\n6-3-2026;100;62\n;100;62\n13-3-2026;100;62") == [2, 1]
    assert match_lengths("Us,Them\n16,-\n32,-\n\n-,8\n-7,15", STANDARD) == [2, 2]


@pytest.mark.parametrize(
    ("sheet", "lengths"),
    [
        ("Boom 1|Wij;Zij|100;|90;|Boom 2|Wij;Zij|100;", [2, 1]),
        ("Tafel 3|Wij;Zij|100;|90;|Tafel 3|Wij;Zij|100;", [3]),
        ("Partij;Wij;Zij|1;100;|2;90;|3;100;", [3]),
        ("Game;Wij;Zij|1;100;|1;90;|2;100;|2;90;", [2, 2]),
        ("Game;Wij;Zij|1;100;|;90;|;90;|2;100;|;90;|;90;", [3, 3]),
        ("Ronde;Spel;Wij;Zij|1;1;100;|1;2;90;|1;3;90;|1;4;90;|2;5;90;", [5]),
        ("Datum;Wij;Zij|6 maart;100;|;90;|13 maart;100;", [2, 1]),
    ],
)
def test_what_a_title_or_a_label_says_of_matches(sheet, lengths):
    assert match_lengths(lines(sheet)) == lengths


@pytest.mark.parametrize(
    ("makers", "expected"),
    [
        ("A,B,C", [(0, 0), (0, 2), (1, 1)]),
        ("a,b", [(0, None), (1, None)]),
        ("Bram en Anna,أم وليد", [(0, None), (1, 3)]),
        ("speler 1,player 4,الفريق الثاني", [(0, 0), (1, 3), (1, None)]),
    ],
)
def test_ways_to_name_the_maker(makers, expected):
    body = "".join(f"\nAnna & Bram;Chloë وأم وليد;{maker};7;7" for maker in makers.split(","))
    rows, _ = read(f"Us;Them;Team;Bid;Tricks{body}", STANDARD)
    assert [(row.fields["maker_team"], row.fields.get("maker")) for row in rows] == expected


def test_a_wrong_total_is_only_a_note():
    rows, findings = read(f"{BOOM}1;100;;62;\nTotaal;110;;62;")
    assert [row.problem for row in rows] == [""]
    assert "row 3" in findings.notes[0] and "100 and 62" in findings.notes[0]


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
        ("Gaat;Wij;Zij|wij;100;62|Subtotaal;120;62", "amsterdam", [(100, 62)]),
        ("us,them|8,=|=,9|16,=|Won,Lost", STANDARD, [(8, 0), (0, 9), (8, 0)]),
        ("#,bidder,bid,tricks,notes|1,us,7,8,pass|2,,,,pass", STANDARD, [(8, 0), None]),
        ("H|1;100;20;;|2;0;;;|3;-;;-;|4;50;;;|5;0;;;", "amsterdam", [(120, 62), (0, 162), (50, 112)]),
    ],
)
def test_no_deal_is_lost_and_no_total_is_counted(sheet, rules, expected):
    assert scores(lines(sheet), rules) == expected


@pytest.mark.parametrize("row", ["Verschil;96;;;", "Gemiddeld;88;;74;", "Na 4;350;20;298;"])
def test_a_word_in_place_of_a_number_is_no_deal(row):
    rows, findings = read(lines(f"H|1;100;20;62;|2;100;;62;|Totaal;220;;124;|{row}"))
    assert len(rows) == 2 and "row 5 is not a deal" in findings.notes[0]
    assert len(scores(lines("H|Spel 1;100;;;|Spel 2;90;;;"))) == 2


@pytest.mark.parametrize(
    ("sheet", "seats", "note"),
    [
        ("maker,points_a,points_b|1,100,62|2,62,100|3,100,62", [0, 1, 2], "1 to 4"),
        ("maker,points_a,points_b|1,62,100|2,100,62|3,62,100", [1, 2, 3], "0 to 3"),
        ("player 1,player 2,player 3,player 4,maker,us,them|Al,Bo,Cy,Di,3,62,100", [2], "1 to 4"),
    ],
)
def test_seats_count_from_where_the_sheet_shows(sheet, seats, note):
    rows, findings = read(lines(sheet))
    assert [row.fields.get("maker") for row in rows] == seats and note in " ".join(findings.notes)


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
