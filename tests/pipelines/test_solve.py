import json

import pytest

from support.commands import trickbook
from support.outside import reference_file, reference_lines

ENDING = {
    "dealer": 3,
    "hands": [
        "JH 9H AH TH KH QH 8H 7H",
        "AS TS KS QS JS 9S 8S 7S",
        "AD TD KD QD JD 9D 8D 7D",
        "AC TC KC QC JC 9C 8C 7C",
    ],
    "trump": "H",
    "maker": 0,
    "plays": "JH AS 7D 8C 9H TS 8D 9C AH KS 9D TC TH QS TD JC KH JS QD KC 8H 9S JD QC",
}


def solve(tmp_path, lines, *arguments):
    path = tmp_path / "positions.jsonl"
    path.write_text("\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines))
    outcome = trickbook("solve", path, *arguments)
    return outcome.status, [json.loads(line) for line in outcome.out.splitlines()]


def test_the_values_are_those_of_other_solvers(tmp_path):
    outcome = trickbook("solve", reference_file("rotterdam-solved.jsonl"), "--json")
    assert [each["value"] for each in outcome.json] == [
        each["value"] for each in reference_lines("rotterdam-solved.jsonl")
    ]
    lines = reference_lines("tarneeb-solved.jsonl")[::10]
    assert [each["value"] for each in solve(tmp_path, lines)[1]] == [each["value"] for each in lines]


def test_the_verdicts_follow_the_values(tmp_path):
    lines = reference_lines("rotterdam-solved.jsonl")[::4]
    assert [each["made"] for each in solve(tmp_path, lines, "--verdict")[1]] == [
        each["value"] > 0 for each in lines
    ]


def test_lines_without_rules_take_those_of_the_command(tmp_path):
    assert "names no rules" in solve(tmp_path, [ENDING])[1][0]["error"]
    status, [line] = solve(tmp_path, [ENDING], "--rules", "rotterdam", "--cards")
    assert status == 0 and line == {"row": 1, "value": 262, "cards": {"QH": 262, "7H": 262}}
    defended = [ENDING | {"maker": 1}]
    assert (
        solve(tmp_path, defended, "--rules", "rotterdam", "--set", "counter_pit=true")[1][0]["value"] == -262
    )


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("{", "not valid JSON"),
        (ENDING | {"plays": "JH AD"}, "does not hold A♦"),
        (ENDING | {"hands": None}, "hands are missing"),
        (ENDING | {"trump": None}, "trump is missing"),
        (ENDING | {"rules": "bridge"}, "no rules called"),
    ],
)
def test_a_bad_line_names_its_row_and_the_others_go_on(tmp_path, bad, message):
    status, lines = solve(tmp_path, [ENDING, "", bad, ENDING], "--rules", "rotterdam")
    assert status == 3 and [line.get("value") for line in lines] == [262, None, 262]
    assert lines[1]["error"].startswith("row 3") and message in lines[1]["error"]


def test_a_duty_to_trump_in_tarneeb_is_refused(tmp_path):
    status, [line] = solve(
        tmp_path, [reference_lines("tarneeb-solved.jsonl")[0] | {"rules": "tarneeb-strict"}]
    )
    assert status == 1 and "must_trump" in line["error"] and "value" not in line


def test_an_option_that_no_game_has_is_refused(tmp_path):
    assert solve(tmp_path, [ENDING | {"rules": "rotterdam"}], "--set", "counterpit=true") == (2, [])


def test_an_empty_file_fails(tmp_path):
    assert solve(tmp_path, []) == (1, [])
