"""Results without deals are known again, corrected, undone, merged and exported as deals are."""

import pytest

from support.commands import trickbook
from support.importing import imported
from support.runs import rows
from trickbook.engine.errors import UsageError
from trickbook.pipelines.export import export_deals
from trickbook.pipelines.importing import import_file
from trickbook.pipelines.players.names import merge
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import undo_source

TABLES = "Datum;Ronde;Paar A;Paar B;Wij;Zij\n3-10-2025;1;A & B;C & D;1712;1388\n3-10-2025;2;A & C;B & D;1500;1600\n"
LIST = "Datum;Naam;Punten\n3-10-2025;Anna;5100\n3-10-2025;Bram;4800\n3-10-2025;Cor;4700\n"
WINNERS = "Winners,Losers\nA & B,C & D\nA & C,B & D\nA & B,C & D\nB & C,A & D\nC & D,A & B\n"
EVERYTHING = "SELECT * EXCLUDE (match_id, source_id) FROM results ORDER BY ALL"


def add(store, text, rules="amsterdam", **options):
    report = imported(store, text, rules, **options)
    return report.imported, report.duplicates, len(report.rejected)


def totals(store):
    return dict(rows(store, "SELECT player, sum(score) FROM results GROUP BY ALL"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "more"),
    [
        (TABLES, "17-10-2025;1;A & B;C & D;1400;1650\n"),
        (LIST, "17-10-2025;Anna;5100\n"),
        (WINNERS, "A & B,C & D\n"),
    ],
)
def test_a_sheet_that_has_grown_adds_only_what_is_new(first, more, store):
    count = first.count("\n") - 1
    assert add(store, first) == (count, 0, 0)
    assert add(store, first + more) == (1, count, 0)
    grown = rows(store, EVERYTHING)
    assert undo_source(store, 1).results == 0 and rows(store, EVERYTHING) == grown
    assert undo_source(store, 2).results == count + 1
    assert rows(store, "SELECT count(*) FROM result_rows UNION SELECT count(*) FROM seatings") == [(0,)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "old", "new", "changed"),
    [
        (TABLES, "1712", "1721", 1),
        (TABLES, "A & C;", "Ab & C;", 1),
        (TABLES, "3-10", "4-10", 2),
        (LIST, "4800", "4880", 1),
        (LIST, "Bram", "Bart", 1),
        (LIST, "3-10", "4-10", 3),
        (WINNERS, "C & D,A & B", "A & B,C & D", 1),
    ],
)
def test_a_correction_waits_replaces_and_is_undone(text, old, new, changed, store, tmp_path):
    add(store, text)
    before, corrected, fresh = (
        rows(store, EVERYTHING),
        text.replace(old, new),
        Store.at(tmp_path / "fresh.duckdb"),
    )
    assert add(store, corrected)[::2] == (0, changed) and rows(store, EVERYTHING) == before
    report = imported(store, corrected, "amsterdam", similar="replace")
    add(fresh, corrected)
    assert report.imported == changed and rows(store, EVERYTHING) == rows(fresh, EVERYTHING)
    undo_source(store, report.source_id)
    assert rows(store, EVERYTHING) == before


def test_other_results_that_are_partly_alike_all_count(store):
    add(store, WINNERS)
    assert add(store, "Winners,Losers\nC & D,A & B\nB & C,A & D\nA & C,B & D\nA & D,B & C\n") == (4, 0, 0)
    add(store, LIST)
    assert add(store, "Datum;Naam;Punten\n3-10-2025;Daan;5100\n3-10-2025;Eva;4800\n") == (2, 0, 0)


def test_teams_in_another_order_and_a_date_added_are_the_same_match(store):
    add(store, "Paar A;Paar B;Wij;Zij\nd & c;b & a;1388;1712\n")
    assert add(store, TABLES) == (1, 1, 0)
    assert rows(store, "SELECT count(*), count(played_on) FROM matches") == [(2, 2)]


@pytest.mark.parametrize("step", [1, -1])
def test_a_match_given_both_ways_counts_once(step, store):
    deal = {"match": "boom", "date": "2025-10-03", "players": ["C", "A", "D", "B"], "score": [62, 100]}
    told = TABLES.replace("1712;1388", "1600;992")
    for each in ([deal] * 16, told)[::step]:
        add(store, each)
    assert rows(store, "SELECT deals FROM matches ORDER BY ALL") == [(0,), (16,)]
    assert rows(store, "SELECT round, score, won FROM results WHERE player = 'A' ORDER BY ALL") == [
        (1, 1600, True),
        (2, 1500, False),
    ]


def test_an_evening_counts_once_at_whatever_detail(store):
    add(store, "Datum;Naam;Punten\n3-10-2025;A;3212\n3-10-2025;B;5000\n")
    add(store, "Datum;Naam;Ronde 1;Ronde 2;Ronde 3\n3-10-2025;C;1388;1500;1650\n")
    add(store, TABLES)
    assert totals(store) == {"A": 3212, "B": 5000, "C": 4538, "D": 2988}
    assert rows(store, "SELECT DISTINCT detail FROM results WHERE player = 'A'") == [("match",)]
    assert [row["total"] for row in trickbook("standings", "--source", 1, "--json").json] == [5000, 3212]


def test_spellings_merge_unless_both_are_on_one_list(store):
    add(store, LIST + "17-10-2025;anna b;5000\n")
    with pytest.raises(UsageError, match="two people"):
        merge(store, "Bram", "Anna")
    merge(store, "anna b", "Anna")
    assert totals(store)["Anna"] == 10_100
    assert add(store, LIST + "17-10-2025;Anna;5000\n") == (0, 4, 0)


@pytest.mark.slow
@pytest.mark.parametrize("ending", [".jsonl", ".csv"])
def test_an_export_imports_to_the_same_results(ending, store, tmp_path):
    for text in (
        TABLES,
        WINNERS,
        "Naam;Week 1;Week 2\n=Eva;5100;afw 5000\n",
        "Naam;R1;R2;Marsen\nGijs;1500;1600;2\n",
    ):
        add(store, text)
    add(store, [{"score": [62, 100]}])
    copy, file = Store.at(tmp_path / "copy.duckdb"), tmp_path / f"all{ending}"
    assert export_deals(store, file) == (1, 11)
    assert import_file(copy, file).imported == 12
    assert rows(copy, EVERYTHING) == rows(store, EVERYTHING)
    assert import_file(store, file).imported == 0


def test_made_up_results_never_count_with_real_ones(store):
    add(store, LIST, demo=True)
    assert add(store, LIST.replace("5100", "5200")) == (3, 0, 0)
    assert (totals(store)["Anna"], totals(store)["Anna (made up)"]) == (5200, 5100)
    assert trickbook("standings", "--json").json[0]["total"] == 5200
