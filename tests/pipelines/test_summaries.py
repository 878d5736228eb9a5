"""The database keeps the sums behind the charts by itself, whoever adds or removes the deals."""

from dataclasses import replace

import pytest

import trickbook
from support.runs import one, rows, run_of
from trickbook.pipelines.simulation import jobs, simulate
from trickbook.pipelines.store import summaries


@pytest.fixture(autouse=True)
def small_is_large(monkeypatch):
    monkeypatch.setattr(summaries, "LARGE_SHARE", 100)


@pytest.fixture
def asked(monkeypatch):
    sources = []
    monkeypatch.setattr(summaries, "summarisers", [lambda store, source_id: sources.append(source_id)])
    return sources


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
    store.catch_up()
    assert one(store, "SELECT count(*) FROM summaries") == whole


def test_once_for_a_run_of_many_steps_and_not_for_other_writes(store, asked, monkeypatch):
    monkeypatch.setattr(jobs, "_DEALS_IN_A_JOB", 64)
    monkeypatch.setattr(simulate, "_DEALS_IN_A_STEP", 64)
    simulate.simulate(store, run_of("rotterdam"), 300)
    simulate.simulate(store, run_of("leiden"), 10)
    assert asked == [1]


def test_a_scratch_database_can_do_without(store, asked):
    simulate.simulate(replace(store, keeps_summaries=False), run_of("rotterdam"), 300)
    assert asked == []
