"""A match's own page and its charts."""

from functools import cache
from unittest import mock

import numpy as np
import pytest

from support.club import FOUR, add_matches
from support.importing import imported
from support.outside import reference_file
from support.pages import as_visitor, figures_of, opened, press
from support.runs import one, run_of
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Request
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import play_matches
from trickbook.pipelines.stats.equal_teams import Ending, ending_of, luck_in, win_chances

SHORT_BOOM = "Nr;Wij;Roem;Zij;Roem\n1;100;20;62;\n2;N;;162;20\n3;40;;122;50"


def matches(rules, bots, count, seed=5):
    deals = play_matches(run_of(rules, bots, seed), range(1, count + 1), 10**6)
    deals = deals[deals["passed"] == 0]
    return np.split(deals, np.flatnonzero(np.diff(deals["match_no"])) + 1)


@cache
def usual(rules):
    deals = np.concatenate(matches(rules, "veteran", 400, seed=1))
    return np.where(deals["dealer"][:, None] % 2, deals["score"][:, ::-1], deals["score"]).astype(np.int32)


def share_beyond_luck(rules, bots, deals=None, times=1):
    scores, called = usual(rules), []
    for match in matches(rules, bots, 500):
        own = times * match["score"][:deals].astype(int)
        ending = ending_of(Rules.of(rules), own.cumsum(axis=0), finished=True)
        called.append(luck_in(scores, own, ending).is_beaten)
    return np.mean(called)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "bots", "more"),
    [
        ("amsterdam", "veteran", {}),
        ("amsterdam", "basic", {"deals": 7}),
        ("amsterdam", "random", {"times": 2}),  # as if every deal were doubled
        ("tarneeb-standard", "veteran:boldness=3", {}),
        ("kruisjassen", "basic", {}),
    ],
)
def test_equal_bots_are_called_beyond_luck_about_once_in_twenty(rules, bots, more):
    assert 0.025 < share_beyond_luck(rules, bots, **more) < 0.08


@pytest.mark.slow
def test_a_far_better_pair_often_is():
    assert share_beyond_luck("amsterdam", "veteran,random") > 0.4


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["amsterdam", "tarneeb-standard"])
@mock.patch("trickbook.pipelines.stats.equal_teams.MATCHES", 500)
def test_a_chance_of_winning_comes_true_that_often(rules):
    scores, chances, won = usual(rules), [], []
    for match in matches(rules, "veteran", 300):
        totals = match["score"].cumsum(axis=0)
        chances.append(
            win_chances(scores, totals[:4], ending_of(Rules.of(rules), totals[:4], finished=False))[-1]
        )
        won.append(totals[-1, 0] > totals[-1, 1])
    chances, won = np.array(chances), np.array(won)
    leaders_won = np.where(chances > 0.5, won, ~won)
    assert leaders_won.mean() == pytest.approx(np.maximum(chances, 1 - chances).mean(), abs=0.06)


@pytest.mark.parametrize(
    ("rules", "totals", "finished", "ending"),
    [
        ("amsterdam", [[100, 62]] * 12, False, Ending(deals=16)),
        ("amsterdam", [[100, 62]] * 12, True, Ending(deals=12)),
        ("amsterdam", [[100, 62]] * 20, True, Ending(deals=20)),
        ("tarneeb", [[20, 0], [31, 0]], True, Ending(31)),
        ("tarneeb", [[20, 0], [35, 0], [44, 0]], True, Ending(36)),  # they played to more than was said
        ("tarneeb", [[10, 0], [20, 0]], True, Ending(deals=2)),
        ("tarneeb", [[10, 0], [20, 0]], False, Ending(31)),
    ],
)
def test_where_a_match_ends(rules, totals, finished, ending):
    assert ending_of(Rules.of(rules), np.array(totals), finished=finished) == ending


@pytest.mark.slow
def test_an_ordinary_boom(store):
    imported(store, reference_file("sheets/boom.csv").read_bytes(), "amsterdam")
    swings, luck, events = (answer(store, Request(f"match-{name}")) for name in ("swings", "luck", "events"))
    assert swings.sentence.startswith("Deal 6 (pit, 302 against 0) took the chance of Team b from 3")
    assert "Deal 7 (Team a went nat, 182 against 0)" in swings.sentence
    assert swings.table["swing"].sum() == pytest.approx(-0.5) and swings.table["chance"].iloc[-1] == 0
    assert luck.sentence.startswith("It may well be luck. Team b won by 688.")
    counts = events.table.set_index("event")[["a", "b", "value", "of_deals"]].fillna(-1)
    assert counts.T.to_dict("list") == {
        "contracts": [8, 8, 16, 16],
        "failed": [2, 0, 2, 16],
        "pit": [0, 1, 1, 16],
        "roem": [-1, -1, 650, 16],  # a nat row hides whose it was
        "roem_when_made": [290, 340, 630, 14],
    }
    nat = answer(store, Request("contract-results")).table.set_index("result")["baseline"]["nat"]
    assert events.table.set_index("event")["baseline"]["failed"] == pytest.approx(16 * nat, rel=0.01)


@pytest.mark.slow
def test_kruisjassen_has_no_contracts_and_no_roem(store):
    deals = add_matches(store, [FOUR], "kruisjassen")
    table = answer(store, Request("match-events")).table.set_index("event")
    assert table[["a", "b"]].T.to_dict("list") == {
        "scored": (deals["score"] > 0).sum(axis=0).tolist(),
        "every_trick": (deals["score"] == 2).sum(axis=0).tolist(),
    }
    assert "nat" not in answer(store, Request("match-swings")).sentence


@pytest.mark.slow
def test_a_short_boom_can_be_counted_as_finished_and_back(store, monkeypatch):
    imported(store, SHORT_BOOM, "amsterdam")
    page = opened("matches", match="1")
    assert "Team b leads by 256" in figures_of(page) and "From here, Team a wins" in figures_of(page)
    press(page, "Count as finished")
    assert one(store, "SELECT winner FROM matches") == "b"
    assert "Team b won by 256" in figures_of(page) and "to 100%" in figures_of(page)
    press(page, "Count as not finished")
    assert one(store, "SELECT winner FROM matches") is None
    as_visitor(monkeypatch)
    page = opened("matches", match="1")
    assert "leads by 256" in figures_of(page) and not [each for each in page.button if "Count" in each.label]
