"""Commands whose output is redirected on Windows, where it then has the encoding of a code page."""

import json
import os
import subprocess
import sys

import pytest

from support.club import AWKWARD, add_matches
from support.commands import trickbook

NAMES = ("ليلى", "Chloë", "🂡 Ace", AWKWARD[0])
COMMANDS = [
    "--help",
    "compare --help",
    "rules rotterdam",
    "compare rotterdam amsterdam --deals 200 --seed 1",
    "duel random basic --deals 50 --seed 1",
    "players",
    "stats club-ratings",
    "chart --list",
]


def redirected(encoding, *arguments, typed=b""):
    command = [sys.executable, "-m", "trickbook", *arguments]
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    return subprocess.run(command, input=typed, capture_output=True, env=environment, check=True).stdout


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_text_keeps_its_meaning(store, encoding):
    add_matches(store, [NAMES])
    for command in COMMANDS:
        outcome = trickbook(*command.split(), encoding=encoding)
        assert outcome.status == 0 and outcome.out and "?" * 3 not in outcome.out, command
    assert "B - A" in trickbook(*COMMANDS[3].split(), encoding=encoding).out
    table = trickbook("players", encoding=encoding).out
    assert "\\u0644\\u064a\\u0644\\u0649" in table and len(set(map(len, table.splitlines()))) == 1
    refusal = trickbook("players", "merge", "هدى", "Chloë", encoding=encoding)
    assert refusal.status == 2 and "\\u0647\\u062f\\u0649" in refusal.err


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "utf-8"])
def test_json_loses_nothing(store, encoding):
    add_matches(store, [NAMES])
    rows = trickbook("sql", "SELECT player FROM seats ORDER BY seat", "--json", encoding=encoding).json
    assert tuple(row["player"] for row in rows) == NAMES
    assert {row["player"] for row in trickbook("players", "--json", encoding=encoding).json} == set(NAMES)


@pytest.mark.slow
def test_in_a_process_of_its_own(store):
    advice = redirected("cp1252", "advise", "--rules", "tarneeb", "AS KS QS JS TS 9S 8S AH KH AD KD AC KC")
    assert advice and b"\\" not in advice
    answer = redirected("ascii", "sql", "-", "--json", typed="\ufeffSELECT 'ليلى' AS naïef".encode())
    assert json.loads(answer.decode("ascii")) == [{"naïef": "ليلى"}]
