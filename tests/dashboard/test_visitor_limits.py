"""What a visitor to a public server may ask for."""

import sys
from dataclasses import replace

import pytest

from support.card_table import Person
from support.pages import figures_of, labelled, opened, press, text_of
from support.runs import one, run_of
from trickbook.dashboard.guide.spec import GUIDE, Entry, Pin, Source
from trickbook.dashboard.runtime import limits, visitors
from trickbook.pipelines.documents import Document
from trickbook.pipelines.review import background
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.documents import Documents

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def public(store, monkeypatch):
    simulate(store, run_of("rotterdam"), 50)
    monkeypatch.setattr(sys, "argv", [*sys.argv, "--public"])


def visitor_of(page):
    return visitors._visitors[page.session_state["tab"].memory["visitor"]]


def own_store(page):
    return Store.at(visitor_of(page).folder / "own.duckdb")


def test_simulations_are_small_and_quick_and_must_fit_the_visitors_room(store, monkeypatch):
    monkeypatch.setattr(limits, "PUBLIC", replace(limits.PUBLIC, stored_deals=100))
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
    assert [one(each, "SELECT count(*) FROM deals") for each in (own_store(page), store)] == [60, 50]


def test_an_address_cannot_ask_for_a_larger_comparison():
    assert "20,000 deals" in figures_of(opened("variants", view="compare", deals="500000"))


@pytest.mark.parametrize(
    "source",
    [
        Source("variant-differences", Filters(rules="rotterdam"), (("deals", "20001"),)),
        Source("comebacks", Filters(rules="rotterdam"), (("matches", "20000"),)),
        Source("roem-by-type", runs=(Pin("rotterdam", "basic", 7, 200_001),)),
        Source("roem-by-type", runs=(Pin("rotterdam", "expert", 7, 10),)),
    ],
)
def test_a_guide_cannot_make_the_server_simulate_more(source):
    page = opened("guide")
    Documents(own_store(page), GUIDE).add(Document("Large", (Entry(source),)))
    assert "more simulation than a visitor may run" in text_of(page.run())


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (Source("experiment", options=(("try", "highest lowest"),)), "up to 10,000 situations"),
        (Source("experiment-example", options=(("judge", "solver"),)), "up to 100 situations"),
        (Source("query", options=(("sql", "SELECT 1, count(*) FROM documents"),)), "is private"),
    ],
)
def test_a_guides_experiments_and_queries_keep_to_a_visitors_limits(source, says):
    page = opened("guide")
    Documents(own_store(page), GUIDE).add(Document("Large", (Entry(source),)))
    assert says in text_of(page.run())


def test_games_against_the_bots_must_fit_the_visitors_room(store, monkeypatch):
    monkeypatch.setattr(limits, "PUBLIC", replace(limits.PUBLIC, stored_deals=1))
    page = opened("play")
    assert not any("expert" in option for option in labelled(page.selectbox, "Bots").options)
    Person(own_store(page), "rotterdam").finish()
    page.query_params["match"] = "1"
    page.run()
    for button in ("Next deal", "Play it again"):
        press(page, button)
        assert "A visitor can keep up to 1 deals" in text_of(page) and "deal 1 of 16" in text_of(page)
    assert [one(each, "SELECT count(*) FROM deals") for each in (own_store(page), store)] == [1, 50]


def test_reviews_are_of_own_deals_only_and_few_at_a_time(monkeypatch):
    page = opened("review")
    assert not [button for button in page.button if button.label.startswith("Review")]
    simulate(own_store(page), run_of("rotterdam"), 150)
    page.query_params["data"] = "own"
    monkeypatch.setattr(background, "reviews_running", lambda: limits.PUBLIC.reviews_at_once)
    press(page.run(), "Review 100 deals")
    assert "reviews are running" in text_of(page) and not background.running(own_store(page))
