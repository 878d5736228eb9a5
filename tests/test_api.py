"""The Python API gives what the commands give, and takes what a notebook has at hand."""

import datetime
import io
import json

import duckdb
import pandas as pd
import pytest

import trickbook
from support.club import FOUR, add_matches
from support.commands import trickbook as command
from trickbook.data import FOLDER
from trickbook.engine.core.cards import SUITS
from trickbook.engine.games.rules import Rules, game_of

SAMPLE = FOLDER / "samples" / "made-up-klaverjassen.jsonl"
HAND = "JH 9H AH 7H AS TS 8C 7D"
LOGGED = "SELECT * EXCLUDE (deal_id, source_id, match_id) FROM deals ORDER BY deal_id"


@pytest.fixture
def db(store):
    return trickbook.open(store.path)


def test_advice_and_duels_equal_their_commands(db):
    advice = db.advise(HAND.split(), seat=1, calls=["pass"], score=(900, 1050, 13), deals=50)
    flags = ("--calls", "pass", "--score", "900,1050,13", "--deals", 50)
    assert advice == command("advise", HAND, *flags, "--json").json
    assert db.advise(HAND, calls="H", plays=[], deals=50)["recommended"]["card"]
    duel = command("duel", "basic", "random", "--deals", 50, "--seed", 3, "--matches", 2, "--json").json
    assert db.duel("basic", "random", 50, seed=3, matches=2) == duel


def test_a_value_from_one_table_can_be_a_parameter_of_the_next(db):
    db.simulate("utrecht", 3, seed=1)
    ids = db.sql("SELECT deal_id FROM deals")["deal_id"]
    assert len(db.sql("FROM hands WHERE deal_id IN ? AND deal_id <> ?", [ids, ids[0]])) == 8


@pytest.mark.parametrize("kind", ["int32", "float64", "str"])
def test_a_source_is_removed_by_its_id_as_a_table_holds_it(db, kind):
    db.simulate("utrecht", 3, seed=1)
    assert db.remove_source(db.sql("FROM sources")["source_id"].astype(kind)[0]) == 3


@pytest.mark.database_files
def test_a_database_holds_no_connection_between_calls(db, store):
    db.simulate("utrecht", 3, seed=1)
    for call in (lambda: db.stats("contract-results"), lambda: db.chart("contract-results"), db.standings):
        call()
        duckdb.connect(store.path).close()  # it would refuse to write beside a reader


def test_a_position_is_solved_as_by_the_command(db, tmp_path):
    deal = json.loads(SAMPLE.read_text("utf-8").splitlines()[0])
    position = {key: deal[key] for key in ("rules", "dealer", "maker", "trump", "hands")}
    (tmp_path / "one.jsonl").write_text(json.dumps(position))
    [line] = command("solve", tmp_path / "one.jsonl", "--cards", "--json").json
    assert {"row": 1} | db.solve(position, cards=True) == line
    assert db.solve(json.dumps(position), verdict=True) == {"made": line["value"] > 0}
    with pytest.raises(trickbook.TrickbookError):
        db.solve(position | {"hands": deal["hands"][:1] * 4})


def test_a_review_leaves_the_bots_alone_unless_they_are_named(db, store):
    db.simulate("kruisjassen", 3, seed=1)
    db.simulate("kruisjassen", 2, seed=2)
    assert db.review()["new"] == 0
    assert db.review(source=[1, 2], limit=4) == {"new": 4, "reviewed": 4, "waiting": 1, "left_out": []}


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet"])
def test_a_dataframe_imports_as_its_file_does(db, tmp_path, ending):
    db.simulate("tarneeb-standard", 40, seed=1)
    db.simulate("amsterdam", 20, seed=1)
    db.export(path := tmp_path / f"deals.{ending}")
    table = pd.read_json(path, lines=True) if ending == "jsonl" else getattr(pd, f"read_{ending}")(path)
    other = trickbook.open(tmp_path / "other.duckdb")
    assert other.import_log(table)["imported"] == 60
    pd.testing.assert_frame_equal(other.sql(LOGGED), db.sql(LOGGED))


@pytest.mark.parametrize("date", ["2026-05-31", datetime.date(2026, 5, 31), pd.Timestamp("2026-05-31 20:00")])
def test_a_sheet_gets_its_players_and_date(db, date):
    sheet = pd.read_csv(io.StringIO("Nr,Wij,Roem,Zij,Roem\n1,100,20,62,\n2,90,,72,\n"))
    db.import_log(sheet, rules="rotterdam", players=["ليلى", "B", "C", "D"], date=date)
    found = db.sql("SELECT score_a, played_on::VARCHAR FROM deals WHERE player_0 = $name", {"name": "ليلى"})
    assert found.to_numpy().tolist() == [[120, "2026-05-31"], [90, "2026-05-31"]]


@pytest.mark.slow
def test_lists_in_filters(db, store, tmp_path):
    for seed, rules in enumerate(("rotterdam", "utrecht", "leiden", "rotterdam")):
        db.simulate(rules, 10 + seed, seed=seed)
    add_matches(store, [FOUR, ("Eva", "Fien", "Gijs", "Hein"), ("Ida", "Jan", "Kees", "Lot")], "amsterdam")

    def deals(by, **filters):
        return db.stats("contract-results", **filters).groupby(by)["deals"].max().to_dict()

    assert deals("rules", rules=["Rotterdam", "utrecht"]) == {"rotterdam": 23, "utrecht": 11}
    assert list(deals("rules", rules=["rotterdam", "utrecht"], pool=True).values()) == [34]
    assert deals("rules", source=[1, 3]) == {"rotterdam": 10, "leiden": 12}
    assert deals("player", player=["Anna", "Eva"]).keys() == {"Anna", "Eva"}
    assert set(db.stats("variant-summary", rules=["leiden", "utrecht"])["rules"]) == {"leiden", "utrecht"}
    assert db.chart("variant-summary", rules=["leiden", "utrecht"]).data
    expected = db.sql("SELECT count(*) FROM deals WHERE player_0 IN ('Anna', 'Eva')").iloc[0, 0]
    assert db.export(tmp_path / "two.csv", player=["Anna", "Bram", "Eva"]) == expected
    assert db.export(tmp_path / "two.csv", rules=("leiden", "utrecht"), played_by=["veteran", "people"]) == 23


@pytest.mark.slow
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda db: db.stats("roem-by-type", rules=[]), "is empty"),
        (lambda db: db.stats("roem-by-type", rules=["utrecht", "gouda"]), "gouda"),
        (lambda db: db.stats("roem-by-type", source=[1, 9]), "no source 9"),
        (lambda db: db.chart("roem-by-type", rules=["utrecht", "rotterdam"]), "several charts"),
        (lambda db: db.sql("SELECT ?, ?", [1]), "parameter"),
        (lambda db: db.import_log(pd.DataFrame(), rules="utrecht"), "empty"),
        (lambda db: db.import_log(SAMPLE, players=["Anna"]), "four players"),
        (lambda db: db.import_log(SAMPLE, date="soon"), "soon"),
        (lambda db: db.advise("JH 9H"), "has 8 cards"),
        (lambda db: db.duel("basic", "clever"), "no bot or playbook called"),
        (lambda db: db.review(limit=-1), "from 1 to"),
    ],
)
def test_a_bad_request_gets_a_clear_error(db, call, message):
    for rules in ("utrecht", "rotterdam"):
        db.simulate(rules, 5, seed=1)
    with pytest.raises(trickbook.TrickbookError, match=message):
        call(db)


@pytest.mark.parametrize("rules", ["leiden", "kruisjassen", "tarneeb-standard"])
def test_the_view_of_hands_agrees_with_an_export(db, tmp_path, rules):
    db.simulate(rules, 60, seed=2, bots="basic:boldness=-5")
    db.export(tmp_path / "deals.jsonl")
    deals = [json.loads(line) for line in (tmp_path / "deals.jsonl").read_text("utf-8").splitlines()]
    found = db.sql("FROM hands ORDER BY deal_id, seat").to_dict("records")
    assert len(found) == 4 * len(deals)
    for row in found:
        deal = deals[row["deal_id"] - 1]
        cards, trump = deal["hands"][row["seat"]], deal.get("trump")
        assert row["cards"] == cards
        assert [row[name] for name in ("clubs", "diamonds", "hearts", "spades")] == list(
            map(cards.count, SUITS)
        )
        assert [row[name] for name in ("aces", "kings", "queens", "jacks", "tens")] == list(
            map(cards.count, "AKQJT")
        )
        told = [row[name] for name in ("role", "trump_length", "side_aces", "trump_honours")]
        if trump is None:
            assert pd.isna(told).all()
        else:
            assert told == [
                ("maker", "defender", "partner", "defender")[row["seat"] - deal["maker"]],
                cards.count(trump),
                cards.count("A") - cards.count("A" + trump),
                "".join(rank for rank in game_of(Rules.of(rules)).honours if rank + trump in cards),
            ]
