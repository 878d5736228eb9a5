"""A sheet's own arithmetic settles how it is read, or the import asks."""

import json
import random

import pytest

from support.commands import trickbook
from support.importing import read
from support.outside import reference_file
from support.runs import rows
from support.seasons import LAYOUTS, ODD_WORDS, PLAIN_TWISTS, TWISTS, make_season, standings_of, text_of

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


@pytest.mark.parametrize("first", range(0, 60, 20))
def test_a_boom_with_columns_of_its_own_is_read_right_or_has_a_right_answer(first):
    for seed in range(first, first + 20):
        text, scores = boom_sheet(seed, ("nat column", "pit column", "running", "dealer", "subtotals"))
        assert any([row.fields.get("score") for row in found] == scores for found in readings(text)), seed
