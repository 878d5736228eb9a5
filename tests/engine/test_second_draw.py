"""The option after_passes=draw."""

import json

import numpy as np
import pytest
from scipy.stats import chisquare

from support.commands import trickbook
from support.runs import run_of
from trickbook.engine.errors import RulesError
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import play_matches

CHOOSE = "rotterdam trump_source=drawn"
DRAW = f"{CHOOSE} after_passes=draw"


def play(rules, bots, count):
    return play_matches(run_of(rules, bots)._replace(on_grid=True), range(1, count), count)


@pytest.mark.parametrize("rules", ["rotterdam", "leiden", f"{CHOOSE} may_pass=false"])
def test_it_needs_a_drawn_suit_that_can_be_passed(rules):
    with pytest.raises(RulesError, match="cannot apply"):
        Rules.of(rules, after_passes="draw")


def test_the_second_suit_is_any_other_and_the_same_for_all_bots():
    deals, *others = (
        play(DRAW, *each) for each in (("basic", 4000), ("random", 4000), ("expert:effort=4", 60))
    )
    forced = deals[deals["forced"] == 1]
    steps = np.bincount((forced["trump"] - forced["offered"]) % 4)
    assert steps[0] == 0 and chisquare(steps[1:]).pvalue > 0.001
    assert (forced["maker"] == (forced["dealer"] + 1) % 4).all()
    for other in others:
        both = np.flatnonzero((other["forced"] == 1) & (deals["forced"][: len(other)] == 1))
        assert len(both) and (deals["trump"][both] == other["trump"][both]).all()


def test_forehand_passes_less_when_it_cannot_choose_afterwards():
    choose, draw = ((play(rules, "basic", 4000)["calls_made"] == 1).mean() for rules in (CHOOSE, DRAW))
    assert draw > choose + 0.1


def test_a_log_is_checked_and_comes_back_as_it_went(tmp_path):
    first, second, log = (tmp_path / name for name in ("first.duckdb", "second.duckdb", "log.jsonl"))
    trickbook("simulate", "--rules", DRAW, "--deals", 48, "--seed", 1, "--db", first)
    trickbook("export", "--out", log, "--db", first)
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    forced, other, *_ = (line for line in lines if line["forced"])
    forced["calls"] = "pass pass pass pass play"
    other["offered"] = other["trump"]
    log.write_text("\n".join(map(json.dumps, lines)))
    outcome = trickbook("import", log, "--db", second)
    assert "call 5" in outcome.out + outcome.err
    query = "SELECT rules, offered, trump, forced, score_a FROM deals ORDER BY match_id, deal_no"
    before, after = (trickbook("sql", query, "--db", db, "--json").json for db in (first, second))
    assert after == [row for row, line in zip(before, lines, strict=True) if line is not other]
