"""The tables behind the charts, held against plain SQL on the public views."""

import json
from collections import Counter
from itertools import combinations

import pytest

import trickbook
from support.club import group_of
from support.outside import reference_file
from support.runs import one, rows, run_of
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.catalogue import find_chart
from trickbook.dashboard.charts.chart import Request
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.stats import tally
from trickbook.pipelines.stats.roem import tricks_with_roem
from trickbook.pipelines.stats.summaries import keep_summaries


@pytest.fixture
def db(store):
    return trickbook.open()


def chart(store, name, **filters):
    return answer(store, Request(name, Filters.parse(filters)))


def test_make_rate_by_bid(db, store):
    db.simulate("tarneeb", 2000, seed=1, bots="random")
    table = db.stats("make-rate-by-bid")
    expected = rows(
        store, "SELECT bid, count(*), count_if(made) FROM deals WHERE NOT passed GROUP BY ALL ORDER BY ALL"
    )
    assert list(table[["bid", "deals", "total"]].itertuples(index=False)) == expected
    assert (table["low"] <= table["value"]).all() and (table["value"] <= table["high"]).all()
    assert chart(store, "make-rate-by-bid").statistic.left_out == {
        tally.PASSED: one(store, "SELECT count_if(passed) FROM deals")
    }


@pytest.mark.slow
def test_the_other_engines_deals_appear_in_the_charts(db, store):
    assert db.import_log(reference_file("rotterdam-deals.jsonl"))["imported"] == 1000
    assert rows(store, "SELECT sum(score_a), sum(score_b) FROM deals") == [(99_347, 101_363)]
    results = db.stats("contract-results", rules="rotterdam").set_index("result")["total"]
    assert results["nat"] + results["tegenpit"] == 500
    by_type = db.stats("roem-by-type").set_index("measure")
    for kind in by_type.index:
        assert by_type["value"][kind] == pytest.approx(
            one(store, f"SELECT count_if({kind}) / 10 FROM tricks")
        )
    assert by_type["baseline"].notna().all()
    by_trick = rows(store, "SELECT avg((roem > 0)::INTEGER) FROM tricks GROUP BY trick_no ORDER BY trick_no")
    assert db.stats("roem-by-trick")["value"].tolist() == pytest.approx([share for (share,) in by_trick])


def test_trump_holdings_seats_and_margins(db, store):
    db.simulate("rotterdam", 1500, seed=2)
    db.export(store.path.with_suffix(".jsonl"))
    holdings, forehand, close = Counter(), 0, 0
    for deal in map(json.loads, store.path.with_suffix(".jsonl").read_text().splitlines()):
        hand, trump, us = deal["hands"][deal["maker"]].split(), deal["trump"], deal["maker"] % 2
        length = sum(card[1] == trump for card in hand)
        holdings[str(length) if length < 5 else "5+"] += {"J" + trump, "9" + trump} <= set(hand)
        forehand += deal["maker"] == (deal["dealer"] + 1) % 4
        close += (
            0 < deal["points"][us] + deal["roem"][us] - deal["points"][1 - us] - deal["roem"][1 - us] <= 30
        )
    table = db.stats("outcome-by-trump-holding").query("honours == 'jack and nine' and measure == 'made'")
    assert table.set_index("trump_length")["deals"].to_dict() == +holdings
    assert db.stats("nat-rate-by-seat").set_index("seat")["deals"]["forehand"] == forehand
    assert db.stats("margin-around-nat").set_index("margin")["total"]["1–30"] == close


@pytest.mark.slow
def test_nothing_is_pooled_unless_asked_and_the_same_cards_count_once(db, store):
    for rules, bots, seed, deals in (
        ("rotterdam", "basic", 1, 100),
        ("rotterdam", "basic", 2, 200),
        ("rotterdam", "random", 3, 400),
        ("utrecht", "basic", 1, 800),
        ("tarneeb-standard all_pass=dealer_bids", "basic", 1, 50),
    ):
        db.simulate(rules, deals, seed=seed, bots=bots)
    apart = db.stats("contract-results").groupby(["rules", "played_by"])["total"].sum()
    assert sorted(apart) == [50, 300, 400, 800]
    pooled = chart(store, "contract-results", game="klaverjassen", pool=True).statistic
    assert (pooled.deals, pooled.left_out) == (1400, {tally.SAME_CARDS: 100})
    assert sorted(db.stats("contract-results", pool=True).groupby("game")["total"].sum()) == [50, 1400]


def test_a_sheet_that_loses_the_points_of_nat_deals_stays_out_of_the_margins(db, store):
    db.import_log(reference_file("sheets/boom.csv"), rules="amsterdam")
    wider = find_chart("margin-around-nat")
    margins = wider.query(group_of(store), wider.options)
    assert margins.table.empty and margins.left_out[tally.BIASED] > 10
    assert sum(margins.left_out.values()) == 16
    instead = chart(store, wider.name)
    assert (instead.chart.name, instead.statistic.deals) == ("margin-when-made", 14)  # two rows are nat
    assert (
        chart(store, "contract-results").statistic.deals
        == chart(store, "roem-per-deal").statistic.deals
        == 16
    )


def test_running_totals_stay_out_of_rates_by_bid(db, store):
    db.import_log(reference_file("sheets/paper-totals.csv"), rules="tarneeb-standard target=61")
    assert chart(store, "make-rate-by-bid").table.empty
    assert chart(store, "contract-results").statistic.deals == 7


@pytest.mark.slow
def test_player_and_date_filters(db, tmp_path):
    table = {"rules": "tarneeb", "players": ["O'Brien", "=1+1", "<b>x</b>", "Huda"], "trump": "S", "bid": 8}
    lines = [
        table | {"match": "m", "deal": seat + 1, "date": "2026-05-01", "maker": seat, "tricks": [9, 4]}
        for seat in range(3)
    ]
    lines.append(table | {"match": "n", "deal": 1, "date": "2026-06-01", "maker": 0, "tricks": [7, 6]})
    (tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert db.import_log(tmp_path / "log.jsonl")["imported"] == 4
    assert db.stats("make-rate-by-bid", player="O'Brien")[["deals", "total"]].to_numpy().tolist() == [[2, 1]]
    assert db.stats("make-rate-by-bid", since="2026-06-01")["deals"].tolist() == [1]
    assert db.stats("make-rate-by-bid", until="2026-05-01")["deals"].tolist() == [3]
    assert db.stats("make-rate-by-bid", player="nobody").empty
    assert db.stats("nat-rate-by-player").set_index("player")["total"].to_dict() == {
        "<b>x</b>": 0,
        "=1+1": 1,
        "O'Brien": 1,
    }


@pytest.mark.slow
def test_kept_summaries_give_the_same_tables_and_follow_the_data(db, store, monkeypatch):
    monkeypatch.setattr("trickbook.pipelines.stats.tally.LARGE_SHARE", 300)
    names = ["outcome-by-trump-holding", "variant-summary", "roem-by-type", "tricks-against-bid"]
    simulate(store, run_of("leiden", seed=2), 100)
    source_id = simulate(store, run_of("leiden"), 400).source_id
    live = [db.stats(name) for name in names]
    keep_summaries(store)
    with store.write() as connection:  # so that only the summaries can give the old answer
        connection.execute(
            "UPDATE deal_rows SET made = 0, trick_roem = 0, bid = 8 WHERE source_id = ?", [source_id]
        )
    for name, expected in zip(names, live, strict=True):
        assert db.stats(name).round(7).equals(expected.round(7))
    simulate(store, run_of("leiden"), 450)
    assert chart(store, "roem-by-type").statistic.deals == 550


@pytest.mark.slow
@pytest.mark.parametrize("fours", ["classic", "with_tens", "any"])
def test_chance_is_counted_right(fours):
    rules, pack = (
        Rules.of("rotterdam", four_of_a_kind=fours),
        [rank + suit for rank in "789TJQKA" for suit in "CDHS"],
    )
    kinds = Counter(
        kind for trick in combinations(pack, 4) for kind in trickbook.roem(rules, trick, trump="S").kinds
    )
    assert kinds == tricks_with_roem(rules)
