"""A club's figures are the same after its export is imported into an empty database."""

import pytest

from support.commands import trickbook
from support.databases import sample
from support.importing import imported
from support.runs import one, rows
from trickbook.pipelines.club.corrections import correct
from trickbook.pipelines.export import FORMATS, export_deals
from trickbook.pipelines.importing import Options, import_file
from trickbook.pipelines.players.names import merge
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.results import read_results
from trickbook.pipelines.store.short_matches import count_as_finished

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("export")]

DRIVE = "=Kerst, “2026”"
VIEWS = (
    "SELECT * EXCLUDE (source_id, match_id) FROM results ORDER BY ALL",
    "SELECT * EXCLUDE (source_id, match_id) FROM matches ORDER BY ALL",
)


def totals(detail, when, **scores):
    return [
        {"detail": detail, "players": [name, None, None, None], "score": [score, None], **when}
        for name, score in scores.items()
    ]


def match(players, score, **more):
    return {"detail": "match", "players": players.split(), "score": score, **more}


def boom(players, deals, day):
    return [deal | {"players": players.split(), "date": day} for deal in sample("klaverjassen")[deals]]


def stored_result(store, score):
    with store.read() as connection:
        [result] = read_results(connection, "score_a = ?", [score])
    return result


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    store = Store.at(tmp_path_factory.mktemp("club") / "club.duckdb")

    def add(lines, **options):
        report = imported(store, lines, "amsterdam", **options)
        assert (report.error, report.rejected, report.imported) == (None, [], len(lines))

    first, second, third = ({"date": f"2026-10-{day:02}"} for day in (6, 13, 20))
    add(
        totals("carried", first, Anna=41_200, Bram=39_950)
        + totals("adjustment", first, Bram=-250)
        + totals("evening", first, Anna=4810, Bram=5120, Cor=4400, Dirk=4670)
        + totals("evening", second, Annie=5010, Bram=4720, Cor=4930)
        + totals("evening", second | {"credited": True}, Dirk=4000)
        + [match("Annie Bram Cor Dirk", [1712, 1388], round=1, **third)]
        + [match("Anna Cor Bram Dirk", [171, 139], round=2, own_scoring=True, **third)]
        + boom("Annie Bram Cor Dirk", slice(16), "2026-10-27")
        + boom("Anna Dirk Bram Cor", slice(16, 28), "2026-11-03")
        + boom("Anna Cor Dirk Bram", slice(32, 37), "2026-11-10")
        + totals("evening", first | {"origin": "made-up"}, Annie=3900)
    )
    add(
        totals("evening", first, Annie=4010, Cor=5200)
        + boom("Cor Dirk Anna Eva", slice(48, 64), first["date"]),
        competition=DRIVE,
    )
    # What a secretary has chosen to keep twice.
    add(
        totals("evening", second, Bram=4111)
        + [match("Annie Bram Cor Dirk", [1650, 1450], round=3, **third)] * 2,
        similar="keep both",
    )
    add(totals("evening", {"evening": "Slotavond"}, Anna=4555, Cor=4888) + totals("evening", {}, Bram=4321))
    add(totals("evening", {}, Bram=5432, Dirk=4123))
    merge(store, "Annie", "Anna")
    short = one(store, "SELECT match_id FROM matches WHERE deals = 12")
    with store.write() as connection:
        count_as_finished(connection, [short])
    wrong = stored_result(store, 4400)
    correct(store, wrong, wrong.record.outcome._replace(score_a=4450), "Cor")
    correct(store, stored_result(store, 4670), None, "Dirk")
    return store


def figures(store):
    lines = [["standings"], ["standings", "--best", 2, "--pairs"], ["standings", "--competition", DRIVE]]
    tables = [trickbook(*line, "--db", store.path, "--json").json for line in lines]
    assert all(tables)
    return tables, [rows(store, view) for view in VIEWS]


@pytest.fixture(scope="module")
def before(club):
    return figures(club)


@pytest.mark.parametrize("ending", FORMATS)
def test_the_standings_survive_an_export(club, before, store, tmp_path, ending):
    written = export_deals(club, tmp_path / f"club{ending}")
    report = import_file(store, tmp_path / f"club{ending}")
    assert (report.error, report.rejected, report.imported) == (None, [], sum(written))
    assert figures(store) == before
    assert {row["player"] for row in before[0][0]} == {"Anna", "Bram", "Cor", "Dirk"}


def test_an_export_adds_nothing_where_it_came_from(club, tmp_path):
    written = export_deals(club, tmp_path / "club.jsonl")
    report = import_file(club, tmp_path / "club.jsonl", Options(dry_run=True))
    assert (report.error, report.rejected, report.duplicates) == (None, [], sum(written))


def test_two_spellings_at_one_table_stay_two(store, tmp_path):
    imported(
        store, totals("evening", {}, Anna=4800) + totals("evening", {"evening": "2"}, Annie=4900), "utrecht"
    )
    merge(store, "Annie", "Anna")
    imported(store, [match("Anna Annie Bram Cor", [1712, 1388])], "utrecht")
    export_deals(store, tmp_path / "club.csv")
    assert import_file(Store.at(tmp_path / "other.duckdb"), tmp_path / "club.csv").imported == 3
