"""The sums behind the charts are stored, whoever adds or removes the deals."""

import pytest

import trickbook
from support.runs import one, rows, run_of
from trickbook.cli import main
from trickbook.dashboard import precompute
from trickbook.dashboard.charts.catalogue import catalogue
from trickbook.dashboard.runtime import background, users
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.stats import tally
from trickbook.pipelines.stats.summaries import STORED_TALLIES, keep_summaries, missing_summaries


@pytest.fixture(autouse=True)
def small_is_large(monkeypatch):
    monkeypatch.setattr(tally, "LARGE_SHARE", 100)


def summarised(store):
    return [source for (source,) in rows(store, "SELECT DISTINCT source_id FROM summaries ORDER BY ALL")]


@pytest.mark.slow
def test_after_a_simulation_an_undo_and_an_import(store, tmp_path):
    db, log = trickbook.open(), tmp_path / "deals.parquet"
    db.simulate("kruisjassen", 120, seed=1)
    db.simulate("kruisjassen", 20, seed=2)
    assert summarised(store) == [1]
    db.export(log, source=1)
    db.import_log(log)
    db.remove_source(1)  # its deals pass to the import
    assert summarised(store) == [3]
    db.remove_source(3)
    db.import_log(log)
    assert summarised(store) == [4]

    whole = one(store, "SELECT count(*) FROM summaries")
    with store.write() as connection:  # as after an upgrade that changes a chart
        connection.execute("DELETE FROM summaries WHERE query = (SELECT min(query) FROM summaries)")
    keep_summaries(store)
    assert one(store, "SELECT count(*) FROM summaries") == whole


def test_the_commands_keep_them_too(store, tmp_path):
    log = tmp_path / "deals.parquet"
    for command, source in [
        (["simulate", "--rules", "kruisjassen", "--deals", "120", "--seed", "1"], [1]),
        (["export", "--out", log], [1]),
        (["sources", "remove", "1"], []),
        (["import", log], [2]),
    ]:
        with pytest.raises(SystemExit, match="0"):
            main(list(map(str, command)))
        assert summarised(store) == source


def test_the_dashboard_keeps_them_after_a_page_and_tries_once(store, monkeypatch):
    simulate(store, run_of("kruisjassen"), 120)
    started = []
    monkeypatch.setattr(background, "start", lambda key, user, work: started.append(work))
    monkeypatch.setattr(precompute, "_precomputed", {store})
    monkeypatch.setattr(users, "recognise", lambda: users.OWNER)
    precompute.after_a_page()
    precompute.after_a_page()
    [work] = started
    work()
    precompute.after_a_page()
    assert summarised(store) == [1] and started == [work]


def test_a_run_gets_none_until_it_ends(store):
    simulate(store, run_of("rotterdam"), 300)
    assert [share.deals for share in missing_summaries(store)] == [300]
    with store.write() as connection:
        connection.execute("UPDATE runs SET wanted = 400")
    assert not missing_summaries(store)


def test_the_stored_tallies_are_those_of_the_charts_that_bots_can_answer():
    wanted = {each for chart in catalogue().values() if not chart.people_only for each in chart.tallies}
    assert set(STORED_TALLIES) == wanted
