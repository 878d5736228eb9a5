"""Each competition has its own standings, and its results can be moved, corrected and carried forward."""

from datetime import date
from itertools import permutations

import pytest

import trickbook as api
from support.commands import trickbook
from support.importing import imported
from support.runs import rows
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.charts.standings_sheet import caption, sheet_of
from trickbook.dashboard.guide.pins import rebuild, source_of, warning
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.batch import Cohort
from trickbook.pipelines.club.corrections import correct
from trickbook.pipelines.club.moves import move_back, move_to
from trickbook.pipelines.club.score_pad import Jotting, load_pad, move_pad, start_pad, write_deal
from trickbook.pipelines.competitions import competitions
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.results import Outcome, ResultRecord, StoredResult, add_results, read_results
from trickbook.pipelines.store.schema import next_ids
from trickbook.pipelines.store.short_matches import count_as_finished, count_as_unfinished
from trickbook.pipelines.store.sources import add_source, list_sources, undo_source

TUESDAYS = "Naam;6-1-2026;13-1-2026\nAnna;5123;4800\nBram;4377;4100\nCor;4700;4200\n"
DRIVE = "Naam;13-1-2026;20-1-2026\nAnna;3000;3100\nBram;6000;6100\nDirk;5000;5100\n"
TUESDAY, AT_THE_DRIVE = (
    {"Anna": 9923, "Cor": 8900, "Bram": 8477},
    {"Bram": 12_100, "Dirk": 10_100, "Anna": 6100},
)


def totals(**filters):
    table = api.open().standings(**filters)
    return dict(zip(table.get("player", ()), table.get("total", ()), strict=True))


def add(store, *totals):
    """Each is a detail, a date, a name and a total, and perhaps a round."""
    with store.write() as connection:
        source, results = add_source(connection, "import", "sheet"), []
        for detail, day, name, total, *number in totals:
            when = (date.fromisoformat(day), None) if day[0].isdigit() else (None, day)
            seating = (name, *[None] * 5)
            record = ResultRecord(
                Cohort(Rules.of("amsterdam")), detail, None, *when, *number or [None], seating, Outcome(total)
            )
            results.append(StoredResult(next_ids(connection, "match")[0], source, source, record))
        add_results(connection, source, results)
    return source


def result(store, condition):
    with store.read() as connection:
        return read_results(connection, condition)[0]


@pytest.mark.slow
def test_the_standings_are_of_the_default_competition_or_else_of_the_one_played_last(store):
    imported(store, DRIVE, "rotterdam", competition="Drive")
    imported(store, TUESDAYS, "amsterdam", competition="Tuesday")
    assert totals() == AT_THE_DRIVE and totals(competition="tuesday ") == TUESDAY
    assert "This is the competition “Drive”" in trickbook("standings").err
    assert "Tuesday, Drive" in trickbook("standings", "--competition", "Friday").err
    assert trickbook("standings", "--competition", "Tuesday", "--save", "Winter", "--best", 1).status == 0
    found = answer(store, Request("standings", Filters(), {"season": "Winter"}))
    assert caption(found) == "Standings · Tuesday · Winter" and found.table["total"].tolist() == [
        5123,
        4700,
        4377,
    ]
    pinned = source_of(store, answer(store, Request("standings", Filters(), {})))

    imported(store, "Naam;1-1-2020;8-1-2020\nEls;4000;4001\nFred;4100;4101\n", "rotterdam")
    assert totals() == {"Fred": 8201, "Els": 8001} == totals(competition="default")
    assert totals(options={"season": "Winter"})["Anna"] == 5123
    assert not warning(pinned, rebuild(store, pinned))
    move_to(store, "Christmas", Filters(competition="Drive"))
    assert not warning(pinned, rebuild(store, pinned))
    assert rows(store, "SELECT competition, count(*) FROM results GROUP BY 1 ORDER BY 1") == [
        ("Christmas", 6), ("Tuesday", 6), (None, 4)
    ]  # fmt: skip


def test_a_players_own_figures_span_the_competitions(store):
    imported(store, TUESDAYS, "amsterdam", competition="Tuesday")
    imported(store, DRIVE, "amsterdam", competition="Drive")
    evenings = api.open().stats("player-evenings", player="Anna")
    assert evenings["value"].tolist() == [5123, 4800, 3000, 3100]
    assert api.open().stats("player-evenings", player="Anna", competition="Drive")["value"].sum() == 6100


@pytest.mark.slow
def test_results_move_with_their_season_and_never_count_twice(store):
    imported(store, TUESDAYS, "amsterdam")
    trickbook("standings", "--save", "Winter", "--best", 1)
    assert trickbook("move", "--to", "Tuesday").status == 2
    assert trickbook("move", "--to", "Tuesday", "--competition", "default", "--json").json["results"] == 6
    assert totals(options={"season": "Winter"})["Anna"] == 5123
    imported(store, DRIVE, "amsterdam", competition="Drive")
    assert "would count twice" in trickbook("move", "--to", "tuesday", "--competition", "Drive").err
    moved = move_to(store, "Tuesday", Filters(competition="Drive"), "2026-01-20")
    assert totals(competition="Tuesday")["Dirk"] == 5100 == totals(competition="Drive")["Dirk"] + 100
    move_back(store, moved, "Drive")
    assert (totals(competition="Tuesday"), totals(competition="Drive")) == (TUESDAY, AT_THE_DRIVE)
    undo_source(store, list_sources(store)[-1].source_id)
    assert [each.name for each in competitions(store)] == ["Tuesday"]


def test_a_pads_match_has_a_competition_and_can_count_as_finished(store):
    pad = start_pad(store, Rules.of("amsterdam"), "ABCD", date(2026, 1, 6), "Drive")
    write_deal(store, pad, 1, Jotting(maker_team=0, points=(100, 62)))
    move_pad(store, pad, "Tuesday")
    write_deal(store, pad, 2, Jotting(maker_team=0, points=(100, 62)))
    match_id, winners = load_pad(store, pad).match_id, "SELECT competition, winner, deals FROM matches"
    with store.write() as connection:
        count_as_finished(connection, [match_id])
    assert rows(store, winners) == [("Tuesday", "a", 2)] and api.open().standings()["won"].tolist() == [
        1,
        1,
        0,
        0,
    ]
    with store.write() as connection:
        count_as_unfinished(connection, match_id)
        assert rows(store, winners) == [("Tuesday", None, 2)]
        count_as_finished(connection, [match_id])
    write_deal(store, pad, 3, Jotting(maker_team=0, points=(100, 62)))
    assert rows(store, winners) == [("Tuesday", None, 3)]


@pytest.mark.slow
@pytest.mark.parametrize("days", [("2026-01-16", "2026-01-23", "2026-01-30"), ("Week 2", "Week 3", "Week 4")])
def test_a_carried_total_counts_only_for_what_is_not_stored_in_any_order(days, store):
    weeks = list(zip(days, (5123, 9923, 14_623), (4800, 4700, 4000), strict=True))
    # Each player is given the weeks in another order.
    orders = {f"P{number}": order for number, order in enumerate(permutations(weeks))}
    for count in (1, 2, 3):
        lines = []
        for name, order in orders.items():
            day, before, tonight = order[count - 1]
            lines += [("carried", day, name, before), ("evening", day, name, tonight)]
        add(store, *lines)
        expected = {
            name: max(before + tonight for _, before, tonight in order[:count])
            for name, order in orders.items()
        }
        assert totals() == expected == dict(rows(store, "SELECT player, sum(score) FROM results GROUP BY 1"))
    table = api.open().standings(best=1)
    assert table[["total", "evenings", "average"]].drop_duplicates().to_numpy().tolist() == [
        [5123 + 4800, 3, 4500]
    ]


def test_carried_totals_and_penalties_are_columns_that_add_up(store):
    add(store, ("evening", "2025-03-01", "Anna", 30_000))  # of last season
    add(store, ("carried", "2026-01-16", "Anna", 5123), ("evening", "2026-01-16", "Anna", 4800))
    add(store, ("carried", "2026-01-23", "Anna", 9923), ("evening", "2026-01-23", "Anna", 4700))
    add(store, ("carried", "2026-01-23", "Bram", 9000), ("evening", "2026-01-23", "Bram", 4000))
    add(store, ("adjustment", "2026-01-23", "Bram", -300))
    found = answer(store, Request("standings", Filters(since=date(2026, 1, 1)), {"absence": "4000"}))
    sheet = sheet_of(found, with_evenings=True)
    assert sheet.headings[-4:] == ["Carried over", "Jan 16", "Jan 23", "Penalty or bonus"]
    assert [[cell.value for cell in row[-4:]] for row in sheet.rows] == [
        [5123, 4800, 4700, None],
        [5000, 4000, 4000, -300],
    ]
    assert found.table["total"].tolist() == [14_623, 12_700]
    assert totals(options={"evening": "2026-01-23"}) == {"Anna": 4700, "Bram": 4000}


@pytest.mark.slow
def test_a_score_is_corrected_or_removed_and_comes_back(store):
    sheet = imported(store, TUESDAYS, "amsterdam").source_id
    seen = result(store, "score_a = 4100")
    mended = correct(store, seen, Outcome(4400), "Bram")
    assert totals()["Bram"] == 8777
    for stale, outcome in (
        (seen, Outcome(4500)),
        (result(store, "true"), Outcome(99_999)),
        (result(store, "true"), Outcome()),
    ):
        with pytest.raises(TrickbookError):
            correct(store, stale, outcome, "refused")
    removed = correct(store, result(store, "score_a = 4400"), None, "Bram")
    assert totals()["Bram"] == 4377
    undo_source(store, removed)
    assert totals()["Bram"] == 8777
    undo_source(store, mended)
    assert totals() == TUESDAY
    correct(store, seen, Outcome(4400), "Bram")
    undo_source(store, sheet)
    assert not list_sources(store) and rows(store, "SELECT count(*) FROM seatings") == [(0,)]


def test_a_correction_reaches_the_totals_that_hold_the_score(store):
    imported(store, "Date,Round,Team A,Team B,Us,Them\n2026-01-09,1,A & B,C & D,1700,1400\n", "amsterdam")
    add(store, ("round", "2026-01-09", "A", 1700, 1), ("evening", "2026-01-09", "A", 5000))
    add(store, ("carried", "2026-01-16", "A", 5000), ("evening", "2026-01-16", "A", 4000))
    correct(store, result(store, "detail = 'match'"), Outcome(1300, 1800, "a"), "")
    assert totals() == {"A": 8600, "B": 1300, "C": 1800, "D": 1800}
    assert rows(store, "SELECT winner FROM matches") == [("b",)]
    correct(store, result(store, "detail = 'match'"), None, "")
    assert totals() == {"A": 7300}
