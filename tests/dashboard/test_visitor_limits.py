"""What a visitor to a public server may ask for."""

import pytest

from support.card_table import Person
from support.pages import as_visitor, figures_of, labelled, opened, press, text_of
from support.runs import one, run_of
from trickbook.dashboard.guide.spec import GUIDE, ChartSource, GuideChart, Pin
from trickbook.dashboard.runtime import background
from trickbook.dashboard.runtime.work_queue import QUEUE
from trickbook.pipelines.documents import Document
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation import jobs
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.documents import Documents

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def visitor(store, monkeypatch):
    simulate(store, run_of("rotterdam"), 50)
    return as_visitor(monkeypatch)


def own_store(visitor):
    return Store.at(visitor.folder / "own.duckdb")


def guide_page(visitor, *sources):
    Documents(own_store(visitor), GUIDE).add(Document("Large", tuple(map(GuideChart, sources))))
    return opened("guide")


def test_simulations_are_small_and_quick_and_must_fit_the_visitors_room(store, monkeypatch):
    visitor = as_visitor(monkeypatch, stored_deals=100)
    page = opened("simulate")
    labelled(page.number_input, "Deals").set_value(20_001)
    press(page, "Simulate")
    assert "from 1 to 20,000" in text_of(page) and "Played" not in text_of(page)
    assert "expert" not in labelled(page.selectbox, "Team a").options
    for _ in range(2):
        labelled(page.number_input, "Deals").set_value(60)
        press(page, "Simulate")
        press(page, "Keep")
    assert "A visitor can keep up to 100 deals" in text_of(page)
    assert [one(each, "SELECT count(*) FROM deals") for each in (own_store(visitor), store)] == [60, 50]


def test_an_address_cannot_ask_for_a_larger_comparison():
    assert "20,000 deals" in figures_of(opened("variants", view="compare", deals="500000"))


@pytest.mark.parametrize(
    "source",
    [
        ChartSource("variant-differences", Filters(rules="rotterdam"), (("deals", "20001"),)),
        ChartSource("comebacks", Filters(rules="rotterdam"), (("matches", "20000"),)),
        ChartSource("roem-by-type", runs=(Pin("rotterdam", "basic", 7, 200_001),)),
        ChartSource("roem-by-type", runs=(Pin("rotterdam", "expert", 7, 10),)),
    ],
)
def test_a_guide_cannot_make_the_server_simulate_more(visitor, source):
    assert "more simulation than a visitor may run" in text_of(guide_page(visitor, source))


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (ChartSource("experiment", options=(("try", "highest lowest"),)), "up to 10,000 situations"),
        (ChartSource("experiment-example", options=(("judge", "solver"),)), "up to 100 situations"),
        (ChartSource("query", options=(("sql", "SELECT 1, count(*) FROM documents"),)), "is private"),
    ],
)
def test_a_guides_experiments_and_queries_keep_to_a_visitors_limits(visitor, source, says):
    assert says in text_of(guide_page(visitor, source))


@pytest.mark.parametrize(
    ("charts", "deals", "says"),
    [(200, 200_000, "60 charts, not 200"), (6, 200_000, "1,000,000 deals, not 1,200,000")],
)
def test_a_guide_that_is_too_large_is_refused_before_any_chart_is_played(
    visitor, monkeypatch, charts, deals, says
):
    monkeypatch.setattr(jobs, "play_matches", None)
    pins = (Pin("rotterdam", "basic", seed, deals) for seed in range(charts))
    sources = [ChartSource("roem-by-type", runs=(pin,)) for pin in pins]
    page = opened("guide")
    content = GUIDE.write(Document("Large", tuple(map(GuideChart, sources)))).encode()
    page.file_uploader[0].set_value(("large.toml", content, "text/plain")).run()
    assert says in text_of(page) and not Documents(own_store(visitor), GUIDE).titles()
    page = guide_page(visitor, *sources)
    assert says in text_of(page) and "could not" not in text_of(page)


def test_games_against_the_bots_must_fit_the_visitors_room(store, monkeypatch):
    visitor = as_visitor(monkeypatch, stored_deals=1)
    page = opened("play")
    assert not any("expert" in option for option in labelled(page.selectbox, "Bots").options)
    Person(own_store(visitor), "rotterdam").finish()
    page.query_params["match"] = "1"
    page.run()
    for button in ("Next deal", "Play it again"):
        press(page, button)
        assert "A visitor can keep up to 1 deals" in text_of(page) and "deal 1 of 16" in text_of(page)
    assert [one(each, "SELECT count(*) FROM deals") for each in (own_store(visitor), store)] == [1, 50]


def test_reviews_are_of_own_deals_only_and_stop_when_their_visitor_leaves(visitor, monkeypatch):
    page = opened("review")
    assert not [button for button in page.button if button.label.startswith("Review")]
    simulate(own_store(visitor), run_of("rotterdam"), 150)
    page.query_params["data"] = "own"
    press(page.run(), "Review 100 deals")
    task = page.session_state["tab"].memory["review"]
    monkeypatch.setattr(background, "_RELOAD", 0)
    visitor.tabs = 0
    assert task.finished.wait(240) and not task.error and not QUEUE.jobs
    assert one(own_store(visitor), "SELECT count(*) FROM review_rows") < 100
