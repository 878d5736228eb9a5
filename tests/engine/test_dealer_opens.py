"""The option opener=dealer, from the bots to the advisor. test_invariants holds it against the plain rules."""

import pytest

from support.commands import trickbook
from support.duels import deals_of, least_edge
from support.outside import reference_file
from support.runs import rows, run_of
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Request
from trickbook.engine.core.calls import PASS
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.play.entered_deal import Entering
from trickbook.pipelines.play.matches import PracticeMatch
from trickbook.pipelines.review.calls import calls_of
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.strategy.question import DEALER, ask

OPENS = "rotterdam opener=dealer"
HAND = "JH 9H 7H AS TS 8C 7D QD"


@pytest.mark.parametrize("bots", ["random", "basic", "veteran", "expert:effort=1"])
def test_the_dealer_calls_first_and_is_forced_but_forehand_leads(bots):
    deals = deals_of(f"{OPENS} trump_source=drawn", bots, 32 if "expert" in bots else 320)
    forced = deals[deals["forced"] == 1]
    assert (deals["opener"] == deals["dealer"]).all()
    assert len(forced) and (forced["maker"] == forced["dealer"]).all()
    assert all(deal["hands"][(deal["dealer"] + 1) % 4] >> int(deal["plays"][0]) & 1 for deal in deals)


@pytest.mark.parametrize("rules", [OPENS, f"{OPENS} trump_source=drawn", "utrecht opener=dealer"])
def test_veteran_still_beats_basic(rules):
    assert least_edge(rules, "veteran", "basic", 2000) > 0


def test_a_log_in_which_the_dealer_calls_first(store):
    log = reference_file("doubt/dealer-first.jsonl")
    refused = trickbook("import", log, "--rules", "rotterdam")
    assert "cannot call first" in refused.out + refused.err and OPENS in refused.out + refused.err
    assert trickbook("import", log, "--rules", "rotterdam", "--set", "opener=dealer").status == 0
    assert rows(store, "SELECT count(*), sum(score_a), sum(score_b), sum(forced::INT) FROM deals") == [
        (6, 704, 468, 1)
    ]


def test_a_seat_is_still_named_by_its_place_after_the_dealer(store):
    simulate(store, run_of("utrecht opener=dealer"), 40)
    assert answer(store, Request("nat-rate-by-seat")).table["seat"].tolist() == ["dealer"]


@pytest.mark.parametrize(("seat", "passes"), [("", 0), ("dealer", 0), ("forehand", 1), ("third", 3)])
def test_the_advisor_counts_the_passes_from_the_dealer(seat, passes):
    state = ask(Rules.of(OPENS), HAND, seat).state
    assert state.calls == [((DEALER + step) % 4, PASS) for step in range(passes)]


def test_without_passing_only_the_dealer_is_advised():
    rules = Rules.of("utrecht opener=dealer")
    assert ask(rules, HAND, "dealer").state.turn == DEALER
    with pytest.raises(UsageError, match="choice to make: dealer"):
        ask(rules, HAND, "forehand")


def test_an_experiment_finds_the_dealer_calling_first(store):
    options = {"when": "decision=call calls=0", "try": "play pass", "by": "seat", "situations": "40"}
    table = answer(store, Request("experiment", Filters(rules=OPENS), options | {"checks": "no"})).table
    assert set(table["group"]) == {"all", "dealer"}


def test_at_the_card_table():
    dealt = PracticeMatch(1, 1, Rules.of(OPENS), "basic", None, 7, (), "basic").dealt(1)
    assert dealt.turn == dealt.table.dealer
    assert Entering.start(Rules.of(OPENS)).after("2").state.turn == 2


def test_a_review_works_out_the_calls_that_a_log_leaves_out():
    for deal in deals_of(OPENS, count=32):
        calls, deal["calls_made"] = deal["calls"][: deal["calls_made"]].tolist(), 0
        assert calls_of(Rules.of(OPENS), deal) == calls
