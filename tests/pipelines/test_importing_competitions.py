"""Competitions stay apart, a corrected sheet takes back what it no longer has, and questions are answered."""

import re
from datetime import date

import pytest

import trickbook as api
from support.commands import trickbook
from support.importing import asked, imported
from support.outside import reference_file
from support.runs import rows
from trickbook.pipelines.store.sources import undo_source

WEEK = "Naam;9-1-2026;16-1-2026\nAnna;5123;4800\nBram;4377;4100\nCor;4700;4250\nDirk;4801;4300\n"
WITHOUT_BRAM = WEEK.replace("4100", "afw")
DRIVE = "Naam;16-1-2026\nAnna;3900\nBram;5600\nCor;4444\n"
BOOM = "Nr;Wij;Zij\n" + "".join(f"{number};{90 + number};\n" for number in range(1, 17))
BOOM_AS_A_RESULT = "Datum;Paar A;Paar B;Wij;Zij\n6-3-2026;A & C;B & D;1576;1016\n"
SAID = {"players": list("ABCD"), "played_on": date(2026, 3, 6)}


def add(store, text, rules="amsterdam", **options):
    return imported(store, text, rules, **options)


def totals(store, player):
    query = f"SELECT competition, sum(score) FROM results WHERE player = '{player}' GROUP BY ALL"
    return dict(rows(store, query))


def standings(*flags):
    return {row["player"]: row for row in trickbook("standings", *flags, "--json").json}


def import_sample(name, *flags):
    return trickbook("import", reference_file(f"doubt/{name}.csv"), "--rules", "amsterdam", "--json", *flags)


def test_a_drive_on_a_club_evening_is_no_correction_and_rules_are_remembered(store):
    add(store, WEEK, "amsterdam deals=12", competition="Tuesday")
    assert asked(add(store, DRIVE, None, competition="Drive")) == ["rules"]
    assert add(store, DRIVE, "rotterdam", competition="Drive").imported == 3
    report = add(store, "Naam;23-1-2026\nAnna;4000\nBram;4001\n", None, competition=" tuesday")
    assert [rules.name for rules in report.rules] == ["amsterdam deals=12"] and "last time" in report.notes[0]
    assert totals(store, "Anna") == {"Tuesday": 13_923, "Drive": 3900}
    assert add(store, "Us,Them\n-10,5", None, competition="Tuesday").rules[0].name == "tarneeb-standard"


def test_a_boom_from_any_table_does_not_take_the_default_competitions_rules(store):
    add(store, WEEK)
    assert asked(add(store, BOOM, None)) == ["rules"]
    assert add(store, "Naam;23-1-2026\nAnna;4000\nBram;4001\n", None).imported == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second", "player", "total"),
    [
        (WEEK, WEEK + "\n", "Anna", 9923),
        (BOOM, BOOM + "\n", "A", 1576),
        (BOOM, BOOM_AS_A_RESULT, "A", 1576),
        (BOOM_AS_A_RESULT, BOOM, "A", 1576),
    ],
    ids=["totals", "deals", "deals, then their totals", "totals, then their deals"],
)
def test_what_another_competition_has_never_counts_twice(store, first, second, player, total):
    add(store, first, **SAID)
    assert asked(add(store, second, competition="Cup", similar="replace", **SAID)) == ["elsewhere"]
    left = add(store, second, competition="Cup", answers={"elsewhere": "leave"}, **SAID)
    assert totals(store, player) == {None: total}
    undo_source(store, left.source_id)
    add(store, second, competition="Cup", answers={"elsewhere": "move"}, **SAID)
    assert totals(store, player) == {"Cup": total}


def test_only_the_earlier_version_of_a_sheet_loses_results(store):
    add(store, WEEK)
    add(store, "Naam;16-1-2026\nAnna;4800\nGast;4000\n")
    assert add(store, "Naam;16-1-2026\nDirk;4310\n", similar="replace").imported == 1
    corrected = WITHOUT_BRAM.replace("4300", "4310")
    assert not asked(add(store, corrected.replace("afw", "4l00"), dry_run=True))
    add(store, corrected, answers={"similar": "update"})
    assert totals(store, "Bram") == {None: 8477}
    add(store, corrected, similar="replace")
    assert [totals(store, name)[None] for name in ("Bram", "Gast", "Dirk")] == [4377, 4000, 9111]
    assert add(store, "Naam;9-1-2026\nAnna;5123\nBram;4377\nCor;4700\nDirk;4801\n").duplicates == 4


def test_a_removed_result_returns_only_by_an_answer_or_an_undo(store):
    add(store, WEEK)
    removal = add(store, WITHOUT_BRAM, similar="replace").source_id
    assert asked(add(store, WEEK)) == ["similar"]
    later = add(store, WITHOUT_BRAM + "Els;4000;4001\n").source_id
    undo_source(store, removal)
    assert totals(store, "Bram") == {None: 4377}
    add(store, WEEK.replace("4100", "4110") + "Els;4000;4001\n")
    undo_source(store, later)
    assert totals(store, "Bram") == {None: 8487}


def test_a_corrected_week(store):
    import_sample("week")
    outcome = import_sample("week-corrected")
    [report] = outcome.json["files"]
    assert outcome.status == 1 and report["error"] and "Bram 4100" in report["questions"][0]["question"]
    assert standings()["Cor"]["total"] == 4700
    [report] = import_sample("week-corrected", "--replace").json["files"]
    assert [standings()[name]["total"] for name in ("Bram", "Cor")] == [4377, 8900]
    undo_source(store, report["source_id"])
    assert [standings()[name]["total"] for name in ("Bram", "Cor")] == [8477, 4700]


def test_amounts_count_in_the_total_and_in_no_evening(store):
    line = {"date": "2026-01-09", "teams": ["Anna", None]}
    amounts = {"carried": 40_000, "adjustment": -300}
    add(store, WEEK)
    assert (
        add(store, [line | {"detail": kind, "score": [amounts[kind], None]} for kind in amounts]).imported
        == 2
    )
    assert (standings()["Anna"]["total"], standings()["Anna"]["evenings"]) == (49_623, 2)


def test_an_answer_that_nothing_asks_for_is_refused(store, tmp_path):
    add(store, WEEK)
    (path := tmp_path / "week.csv").write_text(WITHOUT_BRAM)
    database = api.open(store.path)
    with pytest.raises(api.AmbiguousError) as raised:
        database.import_log(path)
    assert [(each["id"], each["answers"][0]) for each in raised.value.questions] == [("similar", "replace")]
    for answers, valid in ({"simlar": "replace"}, "similar"), ({"similar": "yes"}, "keep"):
        with pytest.raises(api.UsageError, match=valid):
            database.import_log(path, answers=answers)
    with pytest.raises(api.UsageError, match="leave, move"):
        database.import_log(path, rules="amsterdam", competition="Cup", answers={"elsewhere": "yes"})
    assert database.import_log(path, answers={"similar": "replace"})["duplicates"] == 7


def test_a_drive_on_a_club_evening_is_pointed_to_a_competition_of_its_own(store):
    add(store, WEEK)
    assert "competition of its own" in add(store, DRIVE).open_questions[0].text
    assert "competition" not in add(store, WEEK.replace("4100", "4110")).open_questions[0].text


def test_a_total_carried_into_the_next_week(store):
    for name in ("carried-first", "carried-second"):
        assert import_sample(name).status == 0
    anna = standings()["Anna"]
    assert (anna["total"], anna["evenings"]) == (14_623, 2)


def test_a_second_undated_season_never_corrects_or_joins_the_first(store):
    import_sample("undated-first")
    before = standings()
    for flags in ((), ("--replace",), ("--keep-both",)):
        [report] = import_sample("undated-second", *flags).json["files"]
        assert [each["id"] for each in report["questions"]] == ["season"]
    assert import_sample("undated-second", "--answer", "season=new").status == 0
    assert standings() == before


def test_a_new_season_is_asked_about_without_any_title(store):
    first = WEEK.replace("9-1-2026;16-1-2026", "Avond 1;Avond 2")
    second, third = (f"Naam;Avond 1\nAnna;{n}01\nBram;{n}52\nCor;{n}93\n" for n in (45, 52))
    add(store, first)
    assert add(store, first.replace("4100", "4110"), similar="replace").imported == 1
    assert add(store, "Naam;Avond 1\nEls;4000\nFred;4100\nGre;4300\n").imported == 3
    assert asked(add(store, second, similar="replace")) == ["season"]
    for sheet in (second, second + "Dirk;4444\n", third):
        add(store, sheet, answers={"season": "new"})
    assert totals(store, "Anna") == {None: 9923, "Season 2": 4501, "Season 3": 5201}
    add(store, second.replace("45", "46"), answers={"season": "same"}, similar="replace")
    assert totals(store, "Anna")[None] == 9401


def test_an_evening_on_which_everyone_is_now_absent_is_removed_and_a_blank_one_is_not(store):
    add(store, WEEK)
    cancelled = re.sub(r";\d{4}\n", ";afw\n", WEEK)
    assert add(store, cancelled.replace("afw", ""), similar="replace").duplicates == 4
    assert totals(store, "Anna") == {None: 9923}
    assert asked(add(store, cancelled)) == ["similar"]
    add(store, cancelled, similar="replace")
    assert totals(store, "Anna") == {None: 5123}


def test_a_boom_of_twelve_deals_says_how_to_finish_it(store):
    boom = "".join(BOOM.splitlines(keepends=True)[:13])
    assert "set deals=12" in add(store, boom).notes[-1]
    assert rows(store, "SELECT winner FROM matches") == [(None,)]
    assert "no winner" not in str(add(store, boom, "amsterdam deals=12", similar="replace").notes)
    assert rows(store, "SELECT winner FROM matches") == [("a",)]


BY_TABLE = "Datum;Ronde;Paar A;Paar B;Wij;Zij\n" + "".join(
    f"16-1-2026;{row}\n"
    for row in ("1;A & B;C & D;1700;1400", "2;A & C;B & D;1300;1800", "3;A & D;B & C;1500;1600")
)
TOTALS = "Naam;16-1-2026\nA;{}\nB;{}\nC;{}\nD;{}\n"
OTHER_TOTALS = TOTALS.format(5100, 4000, 4444, 4900)


@pytest.mark.parametrize(
    ("first", "second", "apart"),
    [
        (BY_TABLE, OTHER_TOTALS, 5100),
        (OTHER_TOTALS, BY_TABLE, 4500),
        (BY_TABLE, "Datum;Ronde;Paar A;Paar B;Wij;Zij\n16-1-2026;1;A & C;B & D;1234;1876\n", 1234),
        (BY_TABLE, TOTALS.format(4500, 5100, 4300, 4400), None),
        (BY_TABLE, TOTALS.format(6000, 6700, 5700, 6400), None),
    ],
    ids=["totals on tables", "tables on totals", "other tables", "one penalty", "a round more"],
)
def test_a_drive_in_another_shape_does_not_change_the_club_evening(store, first, second, apart):
    add(store, first)
    before = totals(store, "A")
    assert asked(add(store, second)) == (["other-games"] if apart else [])
    if apart:
        add(store, second, answers={"other-games": "apart"})
        assert totals(store, "A") == before | {"2026-01-16": apart}
