"""The view `plays` and the match score in `deals`, against the engine and a plain count."""

import lzma
from collections import defaultdict

import pytest

from support.databases import NAMES, sample
from support.importing import imported
from support.outside import ROOT
from support.reviews import rough_calls
from support.runs import one, rows, run_of
from trickbook.engine.core.cards import card_text
from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.engine.state import State
from trickbook.pipelines.club.score_pad import (
    Jotting,
    correct_deal,
    load_pad,
    start_pad,
    strike_deal,
    write_deal,
)
from trickbook.pipelines.review.job import review, standing
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.deals import read_deals
from trickbook.pipelines.store.sources import remove_source

DUTIES = [
    f"rotterdam partner_exempt={exempt} overtrump={over} undertrump={under}"
    for exempt in ("true", "false")
    for over in ("must", "opponents", "free")
    for under in ("must", "never")
]


def test_plays_has_every_card_with_its_seat_and_whether_there_was_a_choice(store):
    with store.write():
        for seed, rules in enumerate([*PRESETS, *DUTIES, "tarneeb must_trump=true"]):
            simulate(store, run_of(rules, "random", seed), 80)
    with store.read() as connection:
        batches = list(read_deals(connection, "passed = 0 AND match_no = 1 AND deal_no <= 2"))
    found = defaultdict(list)
    for deal_id, *play in rows(store, "SELECT * EXCLUDE (cost) FROM plays ORDER BY deal_id, trick_no, place"):
        found[deal_id].append(tuple(play))
    for batch in batches:
        for deal_id, deal in zip(batch.labels["deal_id"].to_pylist(), batch.deals, strict=True):
            state = State.before_calls(batch.cohort.rules, deal).with_contract(
                deal.maker, deal.trump, deal.bid
            )
            expected = []
            for at, card in enumerate(deal.plays[: deal.cards_played].tolist()):
                expected.append(
                    (at // 4 + 1, at % 4 + 1, state.turn, card_text(card), len(state.legal_moves) > 1)
                )
                state = state.after_any(card)
            assert found[deal_id] == expected, batch.cohort.rules.name
    counted = {deal_id: sum(free for *_, free in plays) for deal_id, plays in found.items()}
    assert counted == dict(rows(store, "SELECT deal_id, free_choices FROM deal_rows WHERE passed = 0"))
    with store.write() as connection:
        connection.execute("UPDATE deal_rows SET plays = left(plays, 6)")  # as a revoke leaves it
    cut = rows(store, "SELECT * EXCLUDE (cost) FROM plays ORDER BY deal_id, trick_no, place")
    assert cut == [(deal_id, *play) for deal_id, plays in found.items() for play in plays[:6]]


def check_totals(store):
    totals, wrong = defaultdict(lambda: (1, 0, 0)), []
    query = """SELECT match_id, deal_no, score_a, score_b, total_before_a, total_before_b FROM deals
               WHERE match_id IS NOT NULL ORDER BY match_id, deal_no"""
    for match, number, score_a, score_b, *before in rows(store, query):
        due, a, b = totals[match]
        wrong += [(match, number)] * (before != ([a, b] if number == due else [None, None]))
        totals[match] = due + 1, a + (score_a or 0), b + (score_b or 0)
    assert totals and not wrong


def test_a_run_that_goes_on_in_the_middle_of_a_match_keeps_its_score(store):
    for deals in (5, 40):
        simulate(store, run_of("tarneeb"), deals)
    check_totals(store)
    assert one(store, "SELECT count(total_before_a) FROM deals") == 40


def test_the_match_score_follows_corrections_gaps_and_undoing(store):
    log = sample("klaverjassen")[:6]
    imported(store, [*log[:2], *log[3:]])
    assert one(store, "SELECT count(total_before_a) FROM deals") == 2
    whole = imported(store, log)
    assert one(store, "SELECT count(total_before_a) FROM deals") == 6
    check_totals(store)
    remove_source(store, whole.source_id)
    assert one(store, "SELECT count(total_before_a) FROM deals") == 2
    pad = start_pad(store, Rules.of("tarneeb"), NAMES, None)
    for number in (1, 2, 3):
        write_deal(store, pad, number, Jotting(0, bid=7, tricks=6 + number))
    correct_deal(store, pad, load_pad(store, pad).deals[0], Jotting(0, bid=7, tricks=12))
    check_totals(store)
    strike_deal(store, pad, load_pad(store, pad).deals[1])
    assert rows(store, "SELECT total_before_a FROM deals WHERE game = 'tarneeb' ORDER BY deal_no") == [
        (0,),
        (12,),
    ]


@pytest.mark.slow
@rough_calls()
def test_an_earlier_database_gains_the_match_score_and_after_a_review_the_costs(store):
    store.path.write_bytes(lzma.decompress((ROOT / "tests/fixtures/0009_practice.duckdb.xz").read_bytes()))
    check_totals(store)
    filters = Filters("klaverjassen", played_by="people")
    assert standing(store, filters).waiting == 0 == one(store, "SELECT count(cost) FROM plays")
    assert review(store, filters) == 4 and review(store, filters) == 0
    costs = rows(
        store, "SELECT deal_id, seat, sum(cost) FROM plays WHERE cost NOT NULL GROUP BY ALL ORDER BY ALL"
    )
    lost = "SELECT deal_id, seat, lost_in_play FROM seat_reviews JOIN deals USING (deal_id) WHERE game = ? ORDER BY ALL"
    assert costs == rows(store, lost, "klaverjassen") and any(cost for *_, cost in costs)
    assert one(store, "SELECT max(cost) FROM plays WHERE NOT free_choice") == 0
