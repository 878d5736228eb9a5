import json

import numpy as np
import plotly.graph_objects as go
import pytest

from support.commands import trickbook
from support.databases import sample
from support.reviews import rough_calls
from support.runs import rows
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.catalogue import charts_in
from trickbook.dashboard.charts.chart import Request
from trickbook.engine.bots.settings import DEFAULT_BOTS
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run, play_matches
from trickbook.pipelines.review.calls import judge_calls
from trickbook.pipelines.review.deal_list import PAGE_SIZE, list_deals
from trickbook.pipelines.review.deal_review import review_deal, usual_result
from trickbook.pipelines.review.job import review, standing
from trickbook.pipelines.review.scenes import last_step, log_line, stored_deal
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.store.database import Store

pytestmark = pytest.mark.slow


def import_sample(tmp_path, count, *arguments, more=()):
    path = tmp_path / "log.jsonl"
    path.write_text("\n".join(map(json.dumps, [*sample("klaverjassen")[:count], *more])))
    assert trickbook("import", path, *arguments).status == 0


def bots_deals(name, count):
    rules = Rules.of(name)
    return rules, play_matches(Run(rules, DEFAULT_BOTS, 4, on_grid=True), range(1, 2), count)


@pytest.mark.parametrize(
    "name", ["rotterdam trump_source=drawn", "leiden", "kruisjassen", "tarneeb-standard"]
)
@rough_calls()
def test_the_parts_add_up_and_the_play_is_what_the_cards_cost(name):
    rules, deals = bots_deals(name, 2)
    for deal in deals:
        found = review_deal(rules, deal)
        assert found.cards + found.contract + found.play == deal.score[0] - deal.score[1]
        assert found.play == sum(play.cost if play.seat % 2 else -play.cost for play in found.plays)
        assert all((play.card in play.best) == (play.cost == 0) for play in found.plays)


def test_a_call_is_judged_without_the_other_hands():
    rules, deals = bots_deals("rotterdam", 1)
    deal = deals[0]
    seen = judge_calls(rules, deal)[0]
    others = [seat for seat in range(4) if seat != seen.seat]
    deal.hands[others] = deal.hands[others[1:] + others[:1]]
    assert judge_calls(rules, deal)[0] == seen


def test_a_foolish_trump_is_a_wrong_call():
    rules, deals = bots_deals("utrecht", 1)
    deal = deals[0]
    assert judge_calls(rules, deal)[0].cost == 0
    shortest = min(range(4), key=lambda suit: (int(deal.hands[deal.maker]) >> 16 * suit & 0xFFFF).bit_count())
    deal.trump, deal.calls_made = shortest, 0
    assert judge_calls(rules, deal)[0].cost > 20


@rough_calls()
def test_a_review_that_is_stopped_and_resumed_on_other_workers_gives_the_same(store, tmp_path):
    other = Store.at(tmp_path / "other.duckdb")
    import_sample(tmp_path, 6)
    import_sample(tmp_path, 6, "--db", other.path)

    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        review(store, Filters(), workers=Workers(1), progress=interrupt)
    assert trickbook("review", "--limit", 1, "--json").json == {
        "new": 1,
        "reviewed": 3,
        "waiting": 3,
        "left_out": [],
    }
    assert trickbook("review", "--workers", 3, "--json").json["new"] == 3
    assert review(other, Filters(), workers=Workers(1)) == 6
    everything = "FROM review_rows ORDER BY deal_id"
    assert rows(store, everything) == rows(other, everything)
    assert rows(
        store,
        "SELECT count(*) FROM seat_reviews JOIN players USING (deal_id, player) WHERE result = score - score_against",
    ) == [(24,)]
    trickbook("sources", "remove", 1)
    assert rows(store, everything) == []


@rough_calls()
def test_deals_that_cannot_be_solved_are_counted_and_explained(store, tmp_path):
    import_sample(tmp_path, 1, more=[{"rules": "rotterdam", "score": [100, 62]}])
    trickbook("simulate", "--rules", "tarneeb-strict", "--deals", 5, "--seed", 1)
    people, bots = trickbook("review"), trickbook("review", "--source", 2)
    assert (
        people.status == 3 and "now: 1" in people.out and "1 (the log does not have every card)" in people.out
    )
    assert bots.status == 1 and "5 (the solver cannot play Tarneeb with must_trump)" in bots.out
    assert "no source 9" in trickbook("review", "--source", 9).err


@rough_calls()
def test_the_charts_count_only_reviewed_deals(store, tmp_path):
    import_sample(tmp_path, 5)
    charts = [chart.name for chart in charts_in("luck") if chart.applies(Rules.of("amsterdam"))]
    assert all(answer(store, Request(name)).table.empty for name in charts)
    review(store, Filters(), limit=3)
    assert standing(store, Filters()).waiting == 2
    for found in (answer(store, Request(name)) for name in charts):
        assert go.Figure(found.figure().to_dict()).data and "nan" not in found.sentence
        assert "2 (not reviewed)" in found.footer
    [(player, total)] = rows(
        store, "SELECT player, sum(result) FROM seat_reviews WHERE seat = 1 GROUP BY ALL"
    )
    own = Filters(player=player)
    assert answer(store, Request("luck-or-skill", own)).table["value"].sum() == pytest.approx(total / 3)
    assert answer(store, Request("luck-adjusted-score", own)).table["score"].iloc[-1] == total


@rough_calls()
def test_without_its_luck_a_result_does_not_follow_the_cards(store):
    trickbook("simulate", "--rules", "utrecht", "--deals", 120, "--seed", 1, "--bots", "veteran:boldness=-3")
    review(store, Filters())
    left = "corr(result - luck, luck), corr(result - luck, cards), stddev(result - luck) / stddev(result)"
    [(with_luck, with_cards, spread)] = rows(store, f"SELECT {left} FROM reviews")
    assert abs(with_luck) < 0.1 and abs(with_cards) < 0.1 and spread < 0.8
    assert rows(
        store, "SELECT max(abs(total)) FROM (SELECT sum(luck) AS total FROM seat_reviews GROUP BY deal_id)"
    ) == [(0,)]
    with store.write() as connection:  # as the first release stored them
        connection.execute("UPDATE review_rows SET usual = NULL")
    assert abs(rows(store, f"SELECT {left} FROM reviews")[0][1]) < 0.1


@pytest.mark.parametrize("name", ["rotterdam", "kruisjassen", "tarneeb"])
def test_the_usual_result_follows_the_cards_and_not_what_was_done_with_them(name):
    rules, deals = bots_deals(name, 16)
    usual = [usual_result(rules, deal) for deal in deals]
    assert np.corrcoef(usual, deals["score"][:, 0] - deals["score"][:, 1])[0, 1] > 0.4
    deals["score"], deals["cards_played"], deals["calls_made"] = 0, 0, 0
    assert usual == [usual_result(rules, deal) for deal in deals]


@rough_calls()
def test_bids_stand_beside_the_tricks_that_the_cards_held(store):
    trickbook("simulate", "--rules", "leiden", "--deals", 2, "--seed", 1)
    review(store, Filters())
    found = answer(store, Request("bids-against-cards"))
    certain = found.table[found.table["measure"] == "open_cards"]
    assert [((certain["value"] * certain["deals"]).sum(),)] == rows(
        store, "SELECT sum(open_tricks) FROM reviews"
    )
    assert go.Figure(found.figure().to_dict()).data
    assert "seat 0" in answer(store, Request("luck-adjusted-score")).sentence


def test_the_list_has_every_deal_once(store):
    trickbook("simulate", "--rules", "rotterdam", "--deals", PAGE_SIZE + 4, "--seed", 1)
    (first, more), (second, beyond) = (list_deals(store, Filters(), "all", page) for page in (0, 1))
    assert more and not beyond and [deal.deal_id for deal in first + second] == list(range(1, PAGE_SIZE + 5))
    assert list_deals(store, Filters(), "failed", 0)[0] == [deal for deal in first + second if not deal.made]


@pytest.mark.parametrize("name", ["rotterdam trump_source=drawn", "leiden", "kruisjassen", "tarneeb-strict"])
@rough_calls()
def test_a_diagram_is_the_same_without_its_database(store, tmp_path, name):
    trickbook("simulate", "--rules", name, "--deals", 1, "--seed", 2)
    named, elsewhere = stored_deal(store, 1), Store.at(tmp_path / "empty.duckdb")
    for step in (0, 1, last_step(named) - 6, last_step(named)):
        stored = answer(store, Request("deal-diagram", options={"deal": "1", "step": str(step)}))
        carried = answer(
            elsewhere, Request("deal-diagram", options={"log": log_line(named), "step": str(step)})
        )
        assert stored.sentence == carried.sentence and stored.figure() == carried.figure()
    assert list(stored.table["place"]) == ["trick"] * 4 and "takes the trick" in stored.sentence
