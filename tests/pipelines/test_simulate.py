import numpy as np
import pytest

from support.runs import contents, one, rows, run_of
from trickbook.engine.core.calls import call_text
from trickbook.engine.public import tricks_of
from trickbook.engine.simulation import play_matches
from trickbook.pipelines.batch import join_deals
from trickbook.pipelines.export import export_deals
from trickbook.pipelines.importing import import_file
from trickbook.pipelines.simulation import jobs
from trickbook.pipelines.simulation.demo import remove_demo
from trickbook.pipelines.simulation.simulate import dry_run, keep, simulate
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.deals import read_deals
from trickbook.pipelines.store.sources import list_sources, remove_source

RULES = ["leiden min_bid=1", "kruisjassen", "tarneeb-strict", "rotterdam four_of_a_kind=any target=1500"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_workers_job_size_and_extending_change_nothing(rules, store, tmp_path, monkeypatch):
    run, other = run_of(rules, "basic,random"), Store.at(tmp_path / "other.duckdb")
    simulate(store, run, 500, Workers(1))
    monkeypatch.setattr(jobs, "_DEALS_IN_A_JOB", 40)
    for size in (7, 16, 500):
        simulate(other, run, size, Workers(3))
    assert len(contents(store)) == 500
    assert contents(store) == contents(other)
    assert simulate(other, run, 300).new_deals == 0
    assert [(source.deals, source.status) for source in list_sources(other)] == [(500, "complete")]


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_the_store_and_its_views_give_back_what_was_played(rules, store):
    run = run_of(rules, "random,basic")
    simulate(store, run, 400)
    played = play_matches(run, range(1, 400), 400)
    with store.read() as connection:
        stored = join_deals([batch.deals for batch in read_deals(connection, "true")])
    for field in played.dtype.names:
        assert np.array_equal(stored[field], played[field]), field

    tricks = [trick for deal in played if not deal.passed for trick in tricks_of(run.rules, deal)]
    query = "SELECT leader, cards, winner, coalesce(points, 0), coalesce(roem, 0) FROM tricks ORDER BY deal_id, trick_no"
    assert rows(store, query) == [
        (t.leader, " ".join(t.cards), t.winner, t.points, t.roem.points) for t in tricks
    ]
    calls = [call_text(call) for deal in played for call in deal.calls[: deal.calls_made]]
    assert [call for (call,) in rows(store, "SELECT call FROM calls ORDER BY deal_id, call_no")] == calls
    last_bidders = (
        "SELECT deal_id, arg_max(seat, call_no) AS seat FROM calls WHERE call <> 'pass' GROUP BY ALL"
    )
    assert (
        one(store, f"SELECT count(*) FROM ({last_bidders}) JOIN deals USING (deal_id) WHERE seat <> maker")
        == 0
    )
    assert one(store, "SELECT sum(score_a) FROM matches") == played["score"][:, 0].sum()
    assert one(store, "SELECT count(*) FROM matches WHERE winner IS NOT NULL") == played["ends_match"].sum()


def test_what_a_game_does_not_have_is_null(store):
    simulate(store, run_of("tarneeb", "random"), 300)
    assert rows(store, "SELECT count(points_a), count(roem_total) FROM deals") == [(0, 0)]
    assert rows(store, "SELECT DISTINCT maker, trump, made, score_a FROM deals WHERE passed") == [(None,) * 4]


def test_a_dry_run_tells_what_would_be_stored(store):
    run = run_of("amsterdam")
    told = dry_run(run, 333)
    simulate(store, run, 333)
    query = "SELECT count(*), count_if(made), count_if(pit), sum(roem_total), sum(score_b) FROM deals"
    assert rows(store, query) == [(told.deals, told.made, told.pits, told.roem, told.score_b)]


@pytest.mark.database_files
def test_the_same_run_twice_at_once_stores_each_deal_once(unmade_store):
    run, others = run_of("rotterdam"), [200]

    def overtake(done, total):
        if others:
            simulate(unmade_store, run, others.pop())

    assert simulate(unmade_store, run, 500, progress=overtake).new_deals == 300
    assert rows(unmade_store, "SELECT count(DISTINCT (match_id, deal_no)), count(*) FROM deals") == [
        (500, 500)
    ]


def test_keeping_a_trial_and_removing_it(store):
    run = run_of("utrecht")
    simulate(store, run_of("rotterdam"), 10)
    simulate(store, run, 20)
    source_id = keep(store, run, play_matches(run, range(1, 9), 100))
    assert simulate(store, run, 100).new_deals == 0
    assert remove_source(store, source_id) == 100
    assert rows(store, "SELECT DISTINCT rules FROM deals") == [("rotterdam",)]
    assert simulate(store, run, 30).new_deals == 30


@pytest.mark.slow
@pytest.mark.parametrize(
    ("steps", "left"),
    [
        (["demo"], 0),
        (["demo", 21], 21),
        (["demo", 21, 5, "demo"], 21),
        (["demo", 60], 60),
        (["demo", 21, 70], 70),
        ([21, "demo"], 21),
        (["demo", "import", 21], 60),
    ],
)
def test_removing_the_demo_leaves_just_the_deals_of_its_seed_that_were_asked_for(
    store, tmp_path, steps, left
):
    run, fresh = run_of("rotterdam"), Store.at(tmp_path / "fresh.duckdb")
    for step in steps:
        if step == "demo":
            keep(store, run, play_matches(run, range(1, 9), 60), demo=True)
        elif step == "import":
            export_deals(store, tmp_path / "copy.jsonl")
            import_file(store, tmp_path / "copy.jsonl")
        else:
            simulate(store, run, step)
    remove_demo(store)
    sources = list_sources(store)
    assert one(store, "SELECT count(*) FROM deals") == sum(source.deals for source in sources) == left
    assert all(source.status == "complete" and not source.demo for source in sources)
    if steps[-1] == 21:
        simulate(store, run, 80)
        simulate(fresh, run, 80)
        assert contents(store) == contents(fresh)
