"""A sheet's own arithmetic settles how it is read, or the import asks."""

import json
import random

import pytest

from support.commands import trickbook
from support.importing import read
from support.outside import reference_file
from support.runs import rows
from support.seasons import (
    LAYOUTS,
    ODD_WORDS,
    PLAIN_TWISTS,
    TWISTS,
    make_season,
    standings_of,
    text_of,
    workbook,
)
from trickbook.engine.errors import UnreadableError

# Each file, with the answers that it needs or the words of its refusal.
DOUBTS = dict.fromkeys(
    (
        *(
            "marsen-tally.csv",
            "revoke-flag.csv",
            "run-on-list.txt",
            "podium-prizes.txt",
            "personal-penalty.csv",
            "by-average.csv",
        ),
        *("revoke-own-roem.csv", "standings-tab.xlsx", "running-standings.csv", "subtotal-columns.csv"),
        *("subtotal-rows.csv", "new-year.csv", "new-year-list.txt", "penalty-column.csv", "guest-line.txt"),
    ),
    (),
) | {
    "podium-semicolon.txt": ("totals-het-podium=evening",),
    "in-tens.csv": ("own-scoring=sum",),
    "bids-from-one.csv": ("bids=plus-six",),
    "season-averages.txt": "a season's averages",
    "point-bids.csv": "bids in points",
}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "needs"), DOUBTS.items())
def test_the_doubtful_reference_files(store, name, needs):
    expected = json.loads(reference_file("doubt/expected.json").read_text("utf-8"))[name]
    command = ["import", reference_file(f"doubt/{name}"), *expected["args"], "--json"]
    outcome = trickbook(*command)
    [report] = outcome.json["files"]
    if isinstance(needs, str):
        assert (outcome.status, expected["deals"]) == (1, 0) and needs in report["error"]
        return
    if needs:
        assert outcome.status == 1 and expected["may_refuse"] and rows(store, "FROM sources") == []
        assert [each["id"] for each in report["questions"]] == [each.partition("=")[0] for each in needs]
        outcome = trickbook(*command, *(f"--answer={each}" for each in needs))
    assert outcome.status == 0, outcome
    for view in expected.keys() & {"deals", "matches"}:
        found = rows(store, f"SELECT count(*), sum(score_a), sum(score_b) FROM {view}")
        assert found == [(expected[view], *expected["score"])]
    if "roem" in expected:
        assert rows(store, "SELECT sum(roem_total) FROM deals") == [(expected["roem"],)]
    if wanted := expected.get("standings"):
        table = trickbook("standings", "--json", *expected.get("standings_args", ())).json
        assert {row["player"]: {key: row[key] for key in wanted[row["player"]]} for row in table} == wanted


def readings(content, rules="amsterdam", answers=None):
    """The rows that each way of answering gives."""
    found, findings = read(content, rules, answers=answers or {})
    if not findings.open_questions:
        yield found
    for question in findings.open_questions[:1]:
        for answer in question.answers:
            yield from readings(content, rules, (answers or {}) | {question.id: answer})


def totals_by_answer(text):
    """The one question that a sheet raises, and what each answer gives Bram."""
    content = text.replace("|", "\n")
    [question] = read(content)[1].open_questions
    found = (standings_of(read(content, answers={question.id: each})[0]) for each in question.answers)
    return question.id, {
        answer: table.get("Bram", [None])[0] for answer, table in zip(question.answers, found, strict=True)
    }


@pytest.mark.parametrize(
    ("text", "question", "totals"),
    [
        (
            "Naam;Punten;Blik|Anna;5200;|Bram;4800;100|Cor;4700;",
            "column-blik",
            {"ignore": 4800, "penalty": 4700, "bonus": 4900},
        ),
        (
            "Naam;Punten;Opmerking|Anna;5200;jarig!|Bram;4800;100 straf|Cor;4700;",
            "remark-bram-3",
            {"keep": 4800, "penalty": 4700, "bonus": 4900},
        ),
        (
            "Naam;Punten;Opmerking|Anna;5200;jarig!|Bram;4800;moet 4850 zijn|Cor;4700;",
            "remark-bram-3",
            {"keep": 4800, "total": 4850},
        ),
        (
            "1. Anna 5200|2. Bram 4800|3. Cor 4700|Bij Bram gaan er nog 100 punten af.|Cor wint 25 euro.",
            "remark-bram-4",
            {"keep": 4800, "penalty": 4700, "bonus": 4900},
        ),
        (
            "Naam;Punten|Anna;5200|Bram;4800|Cor;4700|Bram;-150",
            "row-bram",
            {"keep": 4650, "leave-out": 4800},
        ),
        (
            "Naam;R1;R2;R3;Totaal|Anna;1700;1600;1500;4800|Bram;1500;1400;1300;4300|Cor;1200;1300;1400;3900",
            "check-totaal",
            {"results": 4200, "total": 4300},
        ),
        (
            "Naam;3-10-2025;17-10-2025;Gem.|Anna;5000;5200;5100|Bram;4000;4400;4600|Cor;4500;4700;4600",
            "check-gem",
            {"results": 8400},
        ),
        (
            "Plaats;Naam;Punten|1;Anna;5200|2;Bram;5800|3;Cor;4700|4;Dirk;4600|5;Els;4500",
            "places",
            {"results": 5800},
        ),
        (
            "Naam;Punten|Anna;5200|Bram;24800|Cor;4700|Dirk;4600",
            "row-bram-24800",
            {"keep": 24800, "leave-out": None},
        ),
    ],
)
def test_what_the_arithmetic_does_not_settle_is_asked(text, question, totals):
    assert totals_by_answer(text) == (question, totals)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Uitslag 14-10-2025|Naam;Blik;Vanavond;Totaal|Anna;9800;4823;14623|Bram;9000;4500;13500|Cor;;4700;4700",
            {"Anna": (14623, {"2025-10-14"}), "Cor": (4700, {"2025-10-14"})},
        ),
        (
            "Achternaam;Voornaam;Avond 1;Avond 2|;;3-10-2025;17-10-2025|Bos;Jan;5200;5100|Bos;Els;4400;4600",
            {"Bos Jan": (10300, {"2025-10-03", "2025-10-17"})},
        ),
        (
            "Datum;Naam;Score;Blik|3-10-2025;Anna;5200;5200|;Bram;4400;4400|17-10-2025;anna;5100;10300|;Bram;4600;9000",
            {"Bram": (9000, {"2025-10-03", "2025-10-17"})},
        ),
        (
            "Naam;3-10-2025;17-10-2025;31-10-2025;Blik;Zeg|Anna;5000;4000;5200;4000;10200|Bram;4100;4400;4500;4100;8900",
            {"Anna": (14200, {"2025-10-03", "2025-10-17", "2025-10-31"})},
        ),
        (
            "Seizoen 2024/25|;november;;januari|Naam;5;19;14|Anna;5000;4000;5200|Bram;4100;4400;4500",
            {"Anna": (14200, {"2024-11-05", "2024-11-19", "2025-01-14"})},
        ),
        (
            "Datum;Anna;Bram;Cor;Blik|8-1-2025;4997;4641;5265;20|15-1-2025;5552;4689;4621;17.5",
            {"Anna": (10549, {"2025-01-08", "2025-01-15"})},
        ),
        (
            "27-12-2024|Naam;voor;tegen;voor;tegen|Anna;1383;1269;1257;1672|Bram;1269;1383;1310;1568",
            {"Anna": (2640, {"2024-12-27"})},
        ),
        (
            "Competitie 2025|Naam;19 dec;9 jan|Anna;5200;5100|Bram;4400;4600",
            {"Anna": (10300, {"2025-12-19", "2026-01-09"})},
        ),
        (
            "6 oktober 2026|1. Jan B. 5200|2. Jan K. 5100|3. Piet. 5000",
            {"Jan B.": (5200, {"2026-10-06"}), "Piet": (5000, {"2026-10-06"})},
        ),
    ],
)
def test_what_the_sheet_bears_out_is_not_asked(text, expected):
    found, findings = read(text.replace("|", "\n"))
    assert not findings.questions
    assert {name: standings_of(found)[name] for name in expected} == expected


def players_in(text, **said):
    found, findings = read(text.replace("|", "\n"), **said)
    return found[0].fields["players"], [each.id for each in findings.open_questions]


def test_no_name_is_dropped_in_silence():
    merged = "Tafel;Wij;;Punten;Zij;;Punten|1;Anna;Bram;1430;Cor;Dirk;1862|2;Els;Fien;1354;Gé;Hein;1818"
    assert players_in(merged) == (("Anna", "Cor", "Bram", "Dirk"), [])
    unknown = "Naam;Blik;Punten|Anna;Bram;5200|Cor;Dirk;4800|Els;Fien;4000"
    assert players_in(unknown)[1] == ["column-blik"]
    assert players_in(unknown, answers={"column-blik": "player_2"}) == (("Anna", None, "Bram", None), [])
    assert players_in(unknown, answers={"column-blik": "player"}) == (("Anna Bram", None, None, None), [])
    assert players_in("Naam;Punten;Blik|Jan;5200;Bos|Jan;4800;Dam|Els;4000;Bos")[1] == ["column-blik"]
    assert players_in(unknown.replace("Blik", "Woonplaats"))[1] == []


def test_every_remark_gets_a_question_of_its_own():
    rows = [
        [f"Speler{chr(97 + at % 26)}{chr(97 + at // 26)}", 4500 + at, "50 straf" * (at % 2)]
        for at in range(100)
    ]
    header = ["Naam", "Punten", "Opmerking"]
    other = [[name, 5300 - 3 * at, remark] for at, (name, _, remark) in enumerate(rows)]
    _, findings = read(workbook({"16-2-2025": [header, *rows], "23-2-2025": [header, *other]}))
    assert sum(each.id.startswith("remark-") for each in findings.open_questions) == 100


def test_stray_cells_change_no_result():
    [row, _], _ = read("Naam;Pasje;Punten\nAnna;n/a;5200\nBram;;4800")
    assert not row.fields.get("credited")
    [row], _ = read("Tafel;Paar B;Wij;Zij\n1.0;Cor & Dirk;1350;1772")
    assert (row.fields["match"], row.fields["teams"]) == ("Tafel 1", (None, "Cor & Dirk"))


def test_a_list_of_members_in_the_workbook_is_no_match():
    evening = [["Naam", "Punten"], ["Anna", 5200], ["Bram", 4800]]
    members = [["Naam", "Pasje", "Contributie"], ["Anna", 104, 25], ["Bram", 87, 25], ["Cor", 31, 15]]
    found, findings = read(workbook({"16-2-2025": evening, "Leden": members}))
    assert (len(found), findings.questions) == (2, {})
    assert findings.notes == ["Worksheet Leden is left out. Its figures are no deals."]


@pytest.mark.parametrize(
    "text",
    [
        "Kees/Annie - Wim/Corrie|1) 66 - 96+20|2) 40+20 - 122+40|3) nat - 162+70|4) 90 - 72",
        "    Wij  Zij|1    66  116|2    60  162|3     0  232  nat|4    90   72",
        "Spel;Wij;Zij|1;66;96|roem;;20|2;40;122|roem;20;40|3;nat;162|roem;;70|4;90;72",
    ],
)
def test_a_boom_as_people_type_it(text):
    found, _ = read(text.replace("|", "\n"))
    assert [row.fields["score"] for row in found] == [(66, 116), (60, 162), (0, 232), (90, 72)]


def test_a_boom_takes_the_date_in_its_title():
    found, _ = read("Boom van 6 maart 2026\nNr;Wij;Roem;Zij;Roem\n1;100;20;62;\n2;N;;162;50")
    assert [row.fields["date"] for row in found] == ["2026-03-06"] * 2


def test_a_report_in_prose_is_never_stored_in_part():
    report = "Anna won met 5200 punten, voor Bram die er 5100 had.\n3. Cor 4900\n4. Dirk 4800\n5. Els 4700"
    with pytest.raises(UnreadableError, match=r"none of it is stored.* 1\. Anna 5200"):
        read(report)


@pytest.mark.parametrize("line", ["{}. {} {} ({})", "{0}. {1} {3} ({2})"])
def test_a_list_with_a_second_total_in_brackets_is_asked_about(line):
    entries = [(1, "Anna", 5734, 11226), (2, "Bram", 5100, 10400), (3, "Cor", 4900, 10100)]
    text = "|".join(["3 oktober 2025", *(line.format(*each) for each in entries), "4. Els 3900"])
    assert totals_by_answer(text) == ("brackets", {"carried": 10400, "lower": 5100, "higher": 10400})
    found, _ = read(text.replace("|", "\n"), answers={"brackets": "carried"})
    bram = [(row.fields["detail"], row.fields["score"][0]) for row in found if "Bram" in row.cells[0]]
    assert bram == [("evening", 5100), ("carried", 5300)]


def test_a_table_with_each_date_once_is_no_list_under_any_headers():
    found, _ = read(
        "Wiek;Lorre;Tjak\n3-10-2025;Anna;5015\n;Bram;4702\n;Cor;4643\n17-10-2025;Bram;5189\n;Cor;4430\n;Anna;4423"
    )
    assert standings_of(found)["Bram"] == (9891, {"2025-10-03", "2025-10-17"})


def season_sheet(seed, twists, odd_headers):
    dice = random.Random(seed)
    season = make_season(dice, odd_headers)
    content = LAYOUTS[seed % len(LAYOUTS)](season, {each for each in twists if dice.random() < 0.4})
    return content, season.truth


@pytest.mark.parametrize("first", range(0, 96, 24))
def test_a_season_under_known_headers_is_read_right_and_never_asked_about(first):
    for seed in range(first, first + 24):
        content, truth = season_sheet(
            seed, TWISTS if seed // len(LAYOUTS) % 2 else PLAIN_TWISTS, odd_headers=False
        )
        found, findings = read(content)
        assert (findings.open_questions, standings_of(found)) == ([], truth), seed


@pytest.mark.parametrize("first", range(0, 96, 24))
def test_a_season_under_any_headers_is_read_right_or_has_a_right_answer(first):
    for seed in range(first, first + 24):
        content, truth = season_sheet(seed, TWISTS, odd_headers=True)
        assert any(
            standings_of(found) == truth
            for found in readings(content)
            if not any(row.problem for row in found)
        ), seed


def boom_sheet(seed, twists):
    """With its scores. A nat or a pit is marked in its points cell, or else in a column that no vocabulary knows."""
    dice = random.Random(seed)
    twists = {each for each in twists if dice.random() < 0.4}
    odd = dict(
        zip(
            ("nat column", "pit column", "running", "dealer", "sum", "subtotals"),
            dice.sample(ODD_WORDS, 6),
            strict=True,
        )
    )
    names = [each for each in ("nat column", "pit column", "dealer", "running") if each in twists]
    sheet, scores = [["Nr", "Wij", "Roem", "Zij", "Roem", *(odd[each] for each in names)]], []
    for number in range(1, dice.choice([12, 16]) + 1):
        kind, side = dice.choices(["made", "nat", "pit"], [7, 2, 1])[0], dice.choice([1, -1])
        points, roem = (
            {"made": dice.randint(85, 150), "nat": dice.randint(30, 55), "pit": 162}[kind],
            dice.choice([0, 0, 20, 50]),
        )
        scores += [
            {"made": (points + roem, 162 - points), "nat": (0, 162 + roem), "pit": (262 + roem, 0)}[kind][
                ::side
            ]
        ]
        is_marked = kind != "made" and f"{kind} column" not in twists
        makers = [kind if is_marked else points, roem]
        others = ["" if is_marked else str(162 - points), ""]
        more = {
            "nat column": "x" * (kind == "nat"),
            "pit column": "I" * (kind == "pit"),
            "dealer": number % 4 + 1,
        }
        more["running"] = str(sum(a for a, _ in scores))
        sheet += [
            [
                number,
                *(cell for team in (makers, others)[::side] for cell in team),
                *(more[each] for each in names),
            ]
        ]
        if number % 4 == 0 and "subtotals" in twists:
            a, b = map(sum, zip(*scores[-4:], strict=True))
            sheet += [[odd["subtotals"], a, "", b]]
    return text_of(sheet), scores


@pytest.mark.parametrize("seed", range(10))
def test_a_plain_boom_is_never_asked_about(seed):
    text, scores = boom_sheet(seed, ())
    assert [[row.fields["score"] for row in found] for found in readings(text)] == [scores]


@pytest.mark.parametrize("first", range(0, 30, 15))
def test_a_boom_with_columns_of_its_own_is_read_right_or_has_a_right_answer(first):
    for seed in range(first, first + 15):
        text, scores = boom_sheet(seed, ("nat column", "pit column", "running", "dealer", "subtotals"))
        assert any([row.fields.get("score") for row in found] == scores for found in readings(text)), seed
