"""Dates that stand under their results, or are merged over several columns."""

from datetime import date

import pytest

from support.importing import read
from support.seasons import standings_of, workbook

SEASON = "Anna;5000;5200|Bram;4000;4400|Cor;4600;4700"
ROUNDS = "Anna;1500;1520;1600;1700|Bram;1400;1440;1300;1900|Cor;1460;1470;1800;1200"
LIST = "1. Anna 5200|2. Bram 4800|3. Cor 4700"
FIRST, SECOND = "2025-10-03", "2025-10-17"


def evenings_of_anna(content, **said):
    """Her totals by day or name, and the ids of the open questions."""
    found, findings = read(content.replace("|", "\n") if isinstance(content, str) else content, **said)
    totals = {}
    for row in found:
        assert not row.problem
        if "Anna" in " ".join(row.cells):
            when = row.fields.get("date") or row.fields.get("evening")
            totals[when] = totals.get(when, 0) + row.fields["score"][0]
    return totals, [each.id for each in findings.open_questions]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Naam;Avond 1;Avond 2|{SEASON}|Datum;3-10-2025;17-10-2025", {FIRST: 5000, SECOND: 5200}),
        (
            f"Naam;Punten;Punten|{SEASON}|;3-10-2025;17-10-2025|Totaal;13600;14300",
            {FIRST: 5000, SECOND: 5200},
        ),
        (f"Seizoen 2025/26|Naam;1;2|{SEASON}|Gespeeld op;3 okt;9 jan", {FIRST: 5000, "2026-01-09": 5200}),
        (f"Naam;R1;R2;R1;R2|{ROUNDS}|;3-10-2025;;17-10-2025;", {FIRST: 3020, SECOND: 3300}),
        (f"Naam;R1;R2;R1;R2|;3-10-2025;;17-10-2025;|{ROUNDS}", {FIRST: 3020, SECOND: 3300}),
        (
            f"Naam;Avond 1;Avond 2|{SEASON}|;3-10-2025;17-10-2025|Anna;5100;4200|Bram;4900;4450|;7-11-2025;21-11-2025",
            {FIRST: 5000, SECOND: 5200, "2025-11-07": 5100, "2025-11-21": 4200},
        ),
        (
            ";3-10-2025;;17-10-2025|Naam;Avond 1;Avond 2;Avond 3|Anna;5000;4100;5200|Bram;4000;5000;4400",
            {FIRST: 5000, "Avond 2": 4100, SECOND: 5200},
        ),
        (f"Naam;3-10-2025;17-10-2025|{SEASON}|Stand per 20 oktober 2025", {FIRST: 5000, SECOND: 5200}),
        (f"3 oktober 2025|{LIST}|Volgende keer 17 oktober 2025", {FIRST: 5200}),
        (";Naam;Punten|3-10-2025;Anna;5200|;Bram;4800|Volgende keer 17 oktober 2025", {FIRST: 5200}),
        (f"{LIST}|Bijgewerkt op 5 oktober 2025", {None: 5200}),
    ],
)
def test_dates_that_leave_no_doubt_are_read(text, expected):
    assert evenings_of_anna(text) == (expected, [])


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        ("Naam;Punten|Anna;5200|Bram;4800|Cor;4700|Datum;3-10-2025", "date-below-datum", {FIRST: 5200}),
        (f"{LIST}|4. Jan B. 4600|3-10-2025", "date-below", {FIRST: 5200}),
        (f"{LIST}|Gespeeld op 3 oktober 2025", "date-below-gespeeld-op", {FIRST: 5200}),
        (
            f"{LIST}|3 oktober 2025|1. Bram 5100|2. Cor 4900|3. Anna 4500|17 oktober 2025",
            "date-below",
            {FIRST: 5200, SECOND: 4500},
        ),
        (
            f"Naam;Avond 1;Avond 2|{SEASON}|Datum;3-10-2025;",
            "date-below-datum",
            {FIRST: 5000, "Avond 2": 5200},
        ),
    ],
)
def test_one_date_under_results_is_asked_about(text, question, expected):
    assert evenings_of_anna(text)[1][0] == question
    assert evenings_of_anna(text, answers={question: "yes"}) == (expected, [])
    assert evenings_of_anna(text, answers={question: "no"})[0] != expected


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Datum;Team A;Team B;Score A;Score B|;A & B;C & D;41;20|3-10-2025;A & C;B & D;12;43", "tarneeb"),
        (
            "Gepland;Gespeeld;Team A;Team B;Score A;Score B|;;A & B;C & D;41;20|3-10-2025;4-10-2025;A & C;B & D;12;43",
            "tarneeb",
        ),
        ("Winnaars;Verliezers;Opmerking|A & B;C & D;|A & D;B & C;ingehaald op 10-10-2025", "amsterdam"),
        ("Naam;Punten;Opmerking|Anna;900;|Bram;850;|Cor;700;lid sinds 3-10-2025", "amsterdam"),
        ("Uitslag|1 Anna 990|2 Bram 950|3 Cor 900|4 Jan 850", "amsterdam"),
    ],
)
def test_a_result_with_a_date_in_it_stays_a_result_however_small_its_figures(text, rules):
    found, findings = read(text.replace("|", "\n"), rules)
    assert not findings.open_questions
    assert [row.problem for row in found] == [""] * text.count("|")


def test_a_row_of_other_dates_is_not_taken_in_silence():
    to_come = "Volgende avonden;7-11-2025;21-11-2025"
    _, findings = read(f"Naam;Avond 1;Avond 2|{SEASON}|{to_come}".replace("|", "\n"))
    assert [each.id for each in findings.open_questions] == ["date-below-volgende-avonden"]
    found, findings = read(
        f"Uitslag 3 oktober 2025|Naam;Punten|Anna;5200|Bram;4800|{to_come}".replace("|", "\n")
    )
    assert not findings.open_questions
    assert [row.fields["date"] for row in found if not row.problem] == [FIRST, FIRST]


def test_points_with_a_date_under_them_are_evenings_and_may_be_running_standings():
    text = "Naam;Punten;Punten|Anna;5000;10200|Bram;4000;8400|Cor;4600;9300|;3-10-2025;17-10-2025"
    assert evenings_of_anna(text) == ({FIRST: 5000, SECOND: 5200}, [])


@pytest.mark.parametrize(
    "text",
    [
        "Naam;Punten;Punten;Straf;Totaal|Anna;3020;3300;100;6220|Bram;2840;3200;;6040|Cor;2930;3000;;5930|;3-10-2025;17-10-2025",
        "Naam;R1;R2;R1;R2;Straf;Totaal|{rounds}|;3-10-2025;;17-10-2025",
        "Naam;R1;R2;R1;R2;Straf;Totaal|;3-10-2025;;17-10-2025|{rounds}",
        ";3-10-2025;;17-10-2025|Naam;R1;R2;R1;R2;Straf;Totaal|{rounds}",
    ],
)
def test_a_penalty_beside_several_dated_evenings_makes_no_evening_of_their_total(text):
    rounds = "Anna;1500;1520;1600;1700;100;6220|Bram;1400;1440;1300;1900;;6040|Cor;1460;1470;1800;1200;;5930"
    found, findings = read(text.format(rounds=rounds).replace("|", "\n"))
    assert (findings.open_questions, standings_of(found)["Anna"]) == ([], (6220, {FIRST, SECOND}))


def test_a_date_that_is_known_already_leaves_nothing_to_ask():
    assert evenings_of_anna(f"{LIST}|Volgende keer 17 oktober 2025", played_on=date(2025, 10, 3))[1] == []
    header, footer = ["Naam", "Punten"], ["Volgende keer 31 oktober 2025"]
    sheets = {
        "3-10-2025": [header, ["Anna", 5200], ["Bram", 4800], footer],
        "17-10-2025": [header, ["Anna", 4500], ["Bram", 4900], footer],
    }
    assert evenings_of_anna(workbook(sheets)) == ({FIRST: 5200, SECOND: 4500}, [])
