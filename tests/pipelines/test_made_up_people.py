"""Made-up people never count with real ones, even where they share a name, a table and the rules."""

import shutil
from itertools import cycle

import pytest
from pandas.testing import assert_frame_equal

import trickbook
from support.club import FOUR, add_matches, group_of
from support.commands import trickbook as command
from support.importing import imported
from support.reviews import rough_calls
from support.runs import one, rows, run_of
from trickbook.dashboard.charts.catalogue import catalogue
from trickbook.data import FOLDER
from trickbook.engine.errors import UsageError
from trickbook.pipelines.export.blanks import RESULT_SHEETS, SHEET_GAMES, score_sheet
from trickbook.pipelines.players import names
from trickbook.pipelines.players.match_list import list_matches, match_sheet
from trickbook.pipelines.review.deal_list import list_deals
from trickbook.pipelines.review.job import review, standing
from trickbook.pipelines.selection import MADE_UP, PEOPLE, Filters
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.stats.groups import find_choices
from trickbook.pipelines.store.database import Store

REAL, INVENTED = [FOUR, FOUR], [FOUR, ("Anna", "Annna", "Eva", "Daan"), ("Eva", "Brams", "Cor", "Daan")]


@pytest.fixture
def both(store):
    add_matches(store, REAL)
    add_matches(store, INVENTED, seed=8, made_up=True)
    return store


@pytest.mark.slow
@rough_calls()
def test_no_chart_of_real_people_changes_when_made_up_ones_arrive(store, tmp_path):
    add_matches(store, REAL)
    simulate(store, run_of("rotterdam"), 30)
    review(store, Filters(played_by=PEOPLE), 3)
    alone = trickbook.open(shutil.copy(store.path, tmp_path / "alone.duckdb"))
    add_matches(store, INVENTED, seed=8, made_up=True)
    review(store, Filters(played_by=MADE_UP), 3)
    mixed, compared = trickbook.open(), 0
    for chart, filters in zip(catalogue().values(), cycle(({}, {"pool": True, "player": "Anna"}))):
        if chart.scope == "rules" or "klaverjassen" not in chart.games:
            continue
        with store.read(), Store.at(tmp_path / "alone.duckdb").read():  # one connection each is quicker
            expected = alone.stats(chart.name, **filters)
            assert_frame_equal(mixed.stats(chart.name, **filters), expected, obj=f"{chart.name} {filters}")
        compared += not expected.empty
    assert compared >= 20


@pytest.mark.slow
@pytest.mark.parametrize(
    ("filters", "deals", "made_up"),
    [
        ({}, 32, False),
        ({"pool": True}, 32, False),
        ({"played_by": PEOPLE, "player": "Anna"}, 32, False),
        ({"played_by": MADE_UP}, 48, True),
        ({"played_by": MADE_UP, "player": "Anna", "pool": True}, 32, True),
        ({"played_by": PEOPLE, "source": 2}, 48, True),
        ({"played_by": PEOPLE, "player": "Eva"}, 32, True),
    ],
)
def test_which_people_the_filters_mean(both, filters, deals, made_up):
    group = group_of(both, **filters)
    assert (group.deals, group.made_up, group.is_people) == (deals, made_up, True)
    assert group_of(both, **vars(group.own_filters)).shares == group.shares
    assert standing(both, group.own_filters).waiting in (deals, 80 * (filters == {"pool": True}))
    listed = [deal.deal_id for deal in list_deals(both, group.filters, "all", 0)[0]]
    assert rows(both, "SELECT DISTINCT made_up FROM deals WHERE deal_id IN ?", listed) == [(made_up,)]
    assert {match.played_by for match in list_matches(group)} == {MADE_UP if made_up else PEOPLE}
    assert match_sheet(group).deals == 16


def test_made_up_people_stand_in_only_where_there_are_no_real_ones(store):
    add_matches(store, INVENTED, made_up=True)
    assert group_of(store, played_by=PEOPLE).made_up and command("players", "--json").json
    add_matches(store, REAL, "leiden")
    assert group_of(store, played_by=PEOPLE, rules="rotterdam").made_up
    assert {row["player"] for row in command("players", "--json").json} == set(FOUR)
    assert command("players", "--until", "2026-01-24", "--json").json == []
    assert [group.made_up for group in find_choices(store, Filters())] == [False, True]


def test_they_do_not_hide_a_clubs_variation_of_their_preset(store):
    add_matches(store, INVENTED, made_up=True)
    add_matches(store, REAL, "rotterdam deals=12")
    found = command("players", "--rules", "rotterdam", "--json").json
    assert {row["rules"] for row in found} == {"rotterdam deals=12"}


@pytest.mark.slow
def test_only_real_names_are_merged(both):
    add_matches(both, [("Anna B.", "Piet", "Kees", "Joke")])
    assert names.likely_spellings(both) == [("Anna B.", "Anna")]
    assert "Eva" not in names.all_players(both) and "Eva" in names.all_players(both, made_up=True)
    with pytest.raises(UsageError, match="made-up"):
        names.merge(both, "Eva", "Piet")
    names.merge(both, "Anna", "Anna B.")
    for who, name, deals in ((PEOPLE, "Anna B.", 48), (MADE_UP, "Anna", 32)):
        [row] = command("players", "--player", "Anna", "--played-by", who, "--json").json
        assert (row["player"], row["deals"]) == (name, deals)
        assert set(trickbook.open().stats("player-scores", player="Anna", played_by=who)["player"]) == {name}


def test_sql_tells_them_apart(both):
    query = "SELECT player, count(*) FROM players WHERE seat = 0 GROUP BY ALL ORDER BY ALL"
    assert rows(both, query) == [("Anna", 32), ("Anna (made up)", 32), ("Eva", 16)]
    assert one(both, "SELECT count(*) FROM players WHERE partner = 'Anna'") == 32
    for view, made_up in (("deals", 48), ("matches", 3), ("players", 4 * 48)):
        assert one(both, f"SELECT count(*) FROM {view} WHERE made_up") == made_up


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["jsonl", "csv", "xlsx", "parquet"])
def test_an_export_brings_them_back_as_made_up(both, tmp_path, kind):
    db, other = trickbook.open(), Store.at(tmp_path / "other.duckdb")
    assert db.export(tmp_path / f"real.{kind}", played_by=PEOPLE) == 32
    assert db.export(tmp_path / f"all.{kind}") == 80
    trickbook.open(other.path).import_log(tmp_path / f"all.{kind}")
    assert rows(other, "SELECT made_up, count(*) FROM deals GROUP BY ALL ORDER BY ALL") == [
        (False, 32),
        (True, 48),
    ]
    assert db.import_log(tmp_path / f"all.{kind}")["duplicates"] == 80


@pytest.mark.slow
def test_no_sample_or_example_brings_a_real_person(store):
    add_matches(store, REAL)
    real = "SELECT player, count(*) FROM results WHERE NOT made_up GROUP BY ALL ORDER BY ALL"
    before = rows(store, real), command("standings", "--pool", "--json").json
    files = {path.name: path.read_bytes() for path in (FOLDER / "samples").iterdir()}
    files |= {name: score_sheet(name, filled=True) for name in (*SHEET_GAMES, *RESULT_SHEETS)}
    for name, content in files.items():
        report = imported(store, content, "tarneeb-standard" if "tarneeb" in name else "amsterdam")
        assert report.imported + report.duplicates and not report.rejected, name
    assert one(store, "SELECT count(*) FROM players WHERE player = 'Anna (made up)'")
    assert one(store, "SELECT count(*) FROM deals WHERE NOT made_up") == 32
    assert (rows(store, real), command("standings", "--pool", "--json").json) == before
