"""The marks and the roem of a Klaverjassen sheet."""

import pytest

from support.importing import read
from support.sheets import BOOM, lines, only_deal, scores


@pytest.mark.parametrize(
    ("cells", "facts"),
    [
        ("100;20;;", {"score": (120, 62), "maker_team": 0, "made": True, "roem": (20, 0)}),
        ("70;V;92;/", {"score": (120, 92), "maker_team": 0}),
        ("60;20+20;102;-", {"score": (100, 102), "maker_team": 1}),
        ("N;;162;IV", {"score": (0, 232), "made": False, "points": None, "roem": None, "roem_total": 70}),
        ("nat;I;;I", {"score": (0, 202), "roem": (20, 20)}),
        ("P;;162;120", {"score": (0, 282), "pit": True, "maker_team": 1, "roem": (0, 20)}),
        ("mars;20;0;", {"score": (282, 0), "pit": True, "tricks": (8, 0)}),
        ("162 P;110;;", {"score": (372, 0), "roem": (110, 0)}),  # 110 cannot be 100 and some roem
        ("262;20;0;", {"score": (282, 0), "pit": True}),
        ("TP;20;;", {"score": (182, 0), "pit": True, "made": False, "maker_team": 1}),
        ("TP;;162;", {"score": (0, 162), "maker_team": 0}),
        ("V;20;162;20", {"score": (0, 202), "revoke_team": 0}),
        ("162;20 + pit;0;", {"score": (282, 0), "pit": True}),
        ("0;N;162;20, 50", {"score": (0, 232), "made": False}),
        ("162;;0;", {"score": (162, 0), "made": True, "pit": False}),
    ],
)
def test_klaverjas_marks(cells, facts):
    deal = only_deal(f"{BOOM}1;{cells}")
    assert {name: deal.get(name) for name in facts} == facts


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
        ("N;P;162;", "do not fit together"),
        ("100;;62;;20", "more cells"),
    ],
)
def test_a_bad_klaverjas_row_names_its_cause(cells, cause):
    good, bad = scores(f"{BOOM}1;100;;62;\n2;{cells}")
    assert good == (100, 62) and cause in bad


def test_the_pit_bonus_is_assumed_in_the_roem_until_a_row_or_the_user_denies_it():
    sheet = f"{BOOM}1;P;120;0;\n"
    assert scores(sheet) == [(282, 0)] and read(sheet)[1].answers == {"pit-in-roem": "yes"}
    assert scores(sheet, pit_in_roem=False) == [(382, 0)]
    assert scores(sheet + "2;0;;P;20") == [(382, 0), (0, 282)]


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
        ("70;;92;;pas", (70, 92)),
        ("70;;92;;net niet nat", (70, 92)),
        ("162;;0;;geen pit", (162, 0)),
        ("162;;0;;pit niet gehaald", (162, 0)),
    ],
)
def test_a_mark_in_a_sentence_counts_unless_it_is_denied(cells, score):
    assert scores(f"Wij;Roem;Zij;Roem;Opmerking\n{cells}") == [score]


def test_a_tegenpits_100_is_not_taken_for_roem():
    sheet = lines("H|1;TP;120;0;|2;P;100;;")
    assert "counter_pit=true" in scores(sheet)[0]
    assert scores(sheet, "amsterdam counter_pit=true") == [(282, 0), (262, 0)]
    assert scores(sheet, pit_in_roem=False) == [(282, 0), (362, 0)]


def test_an_odd_roem_beside_a_pit_is_named_and_can_be_overruled():
    sheet = lines("H|1;P;120;0;|2;P;110;0;")
    _, findings = read(sheet)
    assert findings.answers == {"pit-in-roem": "no"} and "110" in findings.notes[0]
    assert scores(sheet, pit_in_roem=True)[0] == (282, 0)


@pytest.mark.parametrize(
    ("header", "cells", "failed"),
    [
        ("Nat?", ",N,,", [1]),
        ("Nat?", "N,J,N,N", [1]),
        ("Gehaald", "v,x,v,v", [1]),
        ("Gehaald", "✓,✗,✓,✓", [1]),
        ("Extra", "koffie,Anna ging nat,,", [1]),
        ("Verplicht", "N,N,N,N", []),
        ("Schrijver", "M,P,M,P", []),
    ],
)
def test_a_letter_is_a_mark_only_where_its_column_shows_it(header, cells, failed):
    rows, _ = read(f"Wij;Zij;{header}" + "".join(f"\n100;62;{cell}" for cell in cells.split(",")))
    assert [index for index, row in enumerate(rows) if not row.fields["made"]] == failed


def test_the_162_of_a_formula_is_no_deal():
    rows, findings = read(lines("H|1;100;;62;|2;;;162;|3;;;162;"))
    assert len(rows) == 1 and "row 3 is not a deal" in findings.notes[0]
    assert len(scores(lines("H|1;100;;;|2;;;162;|3;;;162;"))) == 3


def test_makers_whom_nobody_has_seated_are_left_out_only_if_nat_is_marked():
    rows, findings = read(lines("Gaat;Wij;Zij|Anna;100;62|Bram;N;162"))
    assert [row.fields["maker_team"] for row in rows] == [0, 0] and "Name the players" in findings.notes[0]
    assert "name the players" in scores(lines("Gaat;Wij;Zij|Anna;70;92"))[0]


@pytest.mark.parametrize("tick", ["x", "ja", "N", "nat", "1"])
@pytest.mark.parametrize(
    "header",
    ["Wij;Roem;Nat wij;Zij;Roem;Nat zij", "Wij;Roem;Nat;Zij;Roem;Nat", "Us;Roem;Us nat;Them;Roem;Them nat"],
)
def test_a_column_of_nat_ticks_for_each_team(header, tick):
    sheet = f"{header}|100;;;62;;|70;20;{tick};92;;|90;;;72;;{tick}|81;;{tick};81;;{tick}"
    *read_well, both = scores(lines(sheet))
    assert read_well == [(100, 62), (0, 182), (162, 0)] and "same mark" in both


@pytest.mark.parametrize("tick", ["x", "100"])
def test_a_column_of_pit_ticks_for_each_team(tick):
    sheet = f"Wij;Roem;Pit wij;Zij;Roem;Pit zij|162;20;{tick};0;;|0;;;162;;{tick}|100;;;62;;"
    assert scores(lines(sheet)) == [(282, 0), (0, 262), (100, 62)]
