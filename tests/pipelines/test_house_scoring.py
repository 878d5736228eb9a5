"""Kraken, the nat bonus and Tarneeb without the kaboot bonus."""

import json

import pytest

import trickbook as api
from support.commands import trickbook
from support.importing import imported
from support.outside import reference_file, reference_lines
from support.runs import rows
from support.sheets import lines, scores
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.club.score_pad import Jotting, score_of
from trickbook.pipelines.export import export_deals
from trickbook.pipelines.importing import import_file
from trickbook.pipelines.store.database import Store

HEADER = "Gaat;Wij;Roem;Zij;Roem;Opmerking|"


@pytest.mark.parametrize("name", ["kraken.csv", "nat-penalty.csv"])
def test_the_reference_sheets(name, store):
    expected = json.loads(reference_file("club/expected.json").read_text("utf-8"))[name]
    assert trickbook("import", reference_file(f"club/{name}"), *expected["args"]).status == 0
    [(*found, roem)] = rows(store, "SELECT count(*), sum(score_a), sum(score_b), sum(roem_total) FROM deals")
    assert found == [expected["deals"], *expected["score"]] and roem == expected.get("roem", roem)


def test_skorat_keeps_the_result_of_the_app(store):
    assert trickbook("import", reference_file("club/skorat-kaboot.json"), "--rules", "tarneeb").status == 0
    assert rows(store, "SELECT score_a, score_b, winner FROM matches") == [(29, 32, "b")]


CASES = [
    ("Wij;100;20;62;50;gekraakt", (394, 0), (240, 224)),
    ("Wij;60;20;102;;kraak", (0, 344), (0, 364)),
    ("Wij;81;;81;;gekraakt", (324, 0), (0, 324)),
    ("Wij;81;;81;;rekraak", (0, 648), (0, 648)),
    ("Zij;0;;162;20;pit, superkraak", (0, 1416), (0, 2256)),
    ("Wij;N;;162;20;x4", (0, 668), (0, 728)),
    ("Wij;0;;324;20;gekraakt, nat", (0, 344), (0, 364)),
    ("Wij;V;;162;;gekraakt", (0, 324), (0, 324)),
]


@pytest.mark.slow
@pytest.mark.parametrize("kraken", ["points", "all"])
def test_a_doubled_deal_is_scored_and_exported(kraken, store, tmp_path):
    sheet = lines(HEADER + "|".join(row for row, *_ in CASES))
    assert not imported(store, sheet, f"amsterdam kraken={kraken}").rejected
    assert rows(store, "SELECT score_a, score_b FROM deals ORDER BY deal_id") == [
        by_points if kraken == "points" else by_all for _, by_points, by_all in CASES
    ]
    copy, everything = Store.at(tmp_path / "copy.duckdb"), "SELECT * FROM deals ORDER BY deal_id"
    export_deals(store, tmp_path / "deals.csv")
    assert not import_file(copy, tmp_path / "deals.csv").rejected
    assert rows(copy, everything) == rows(store, everything)
    paid = api.open().stats("kraak-results").set_index("doubled")["total"].to_dict()
    assert paid == {"Kraak": 2 if kraken == "points" else 3, "Rekraak": 0, "Superkraak": 0}


def test_the_level_may_stand_in_a_column():
    sheet = (
        "Gaat;Wij;Zij;Kraak;Rekraak|Wij;100;62;ja;|Wij;100;62;x;x|Wij;100;62;8;|Wij;100;62;3;|Wij;100;62;nee;"
    )
    *doubled, odd, plain = scores(lines(sheet), "amsterdam kraken=points")
    assert doubled == [(324, 0), (648, 0), (1296, 0)] and "not 3" in odd and plain == (100, 62)
    assert "kraken is off" in scores(lines(sheet))[0]


def test_a_doubled_deal_with_its_cards(store):
    deal = reference_lines("rotterdam-deals.jsonl")[0] | {"options": {"kraken": "all"}, "doubled": 4}
    right = [4 * score for score in deal["score"]]
    report = imported(store, [deal | {"score": right}, deal, deal | {"options": {}}], "rotterdam")
    assert rows(store, "SELECT [score_a, score_b], doubled FROM deals") == [(right, 4)]
    assert [place.row for place, *_ in report.rejected] == [2, 3]


@pytest.mark.parametrize(
    ("rules", "jotting", "score"),
    [
        ("amsterdam kraken=points nat_bonus=100", Jotting(0, event="nat", roem=(20, 0), doubled=2), (0, 444)),
        ("amsterdam nat_bonus=100", Jotting(1, points=(90, None)), (262, 0)),
        ("tarneeb-standard kaboot_bonus=false", Jotting(0, bid=13, tricks=13), (13, 0)),
        ("tarneeb-standard kaboot_bonus=false", Jotting(0, bid=13, tricks=11), (-13, 2)),
    ],
)
def test_on_the_score_pad(rules, jotting, score):
    deal = score_of(Rules.of(rules), jotting)
    assert (deal.score, deal.jotting.doubled) == (score, jotting.doubled)


def test_the_solver_counts_the_nat_bonus():
    positions = reference_lines("rotterdam-solved.jsonl")
    for position in (min(positions, key=lambda each: each["value"]), positions[0]):
        found = api.open().solve(position | {"rules": "rotterdam nat_bonus=100"})
        assert found["value"] == position["value"] - 100 * (position["value"] < 0)
