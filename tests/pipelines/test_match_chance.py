import numpy as np
import pytest

from support.commands import trickbook
from support.runs import run_of
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.table import Table
from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.engine.match_chance import pool_error, sampled_wins
from trickbook.engine.simulation import play_matches

BASIC = Lineup.of("basic")


def chances(rules, totals, deal_no, *, we_dealt=False, bots=BASIC, matches=3000):
    """After the deal with this number."""
    tables, totals = Table.array(1), np.array(totals)
    tables["dealer"], tables["deals_played"] = 0 if we_dealt else 3, deal_no - 1
    luck = np.arange(len(totals))
    return sampled_wins(Rules.of(rules), bots, tables, totals, luck, matches) / (2 * matches)


@pytest.mark.parametrize("rules", PRESETS)
def test_between_equal_bots_a_level_score_favours_neither_team(rules):
    both = [chances(rules, [(0, 0)], 1, we_dealt=dealt, matches=100_000) for dealt in (False, True)]
    assert np.mean(both) == pytest.approx(0.5, abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize("rules", PRESETS)
def test_an_experiment_finds_an_even_match_even_within_its_interval(rules):
    words = f"--rules {rules} --score 0,0 --try bot --try lowest --situations 3000 --no-checks --json"
    choices = trickbook("experiment", *words.split()).json["choices"]
    [bot] = (each for each in choices if each["choice"] == "bot")
    assert bot["score_low"] <= 0.5 <= bot["score_high"] < bot["score_low"] + 0.04


def test_the_last_deal_of_a_boom_is_won_by_whoever_leads_after_it():
    assert chances("rotterdam", [(1110, 1102), (1106, 1106), (1100, 1112)], 16).tolist() == [1, 0.5, 0]
    assert pool_error(Rules.of("rotterdam"), BASIC, (1000, 1050, 15)) == (0, 0)


def test_between_unequal_bots_the_interval_covers_the_share_of_matches_won():
    rules, bots = Rules.of("rotterdam"), "basic,basic:boldness=-5"
    totals = play_matches(run_of(rules, bots, 5), range(1, 8001), 128_000)["score"].reshape(-1, 16, 2)
    won = np.mean(np.sign(totals.sum(axis=1) @ [1, -1]) + 1) / 2
    rated = np.mean(
        [
            chances("rotterdam", [(0, 0)], 0, we_dealt=dealt, bots=Lineup.of(bots), matches=50_000)
            for dealt in (False, True)
        ]
    )
    error = pool_error(rules, Lineup.of(bots), (0, 0, 0)).chance
    assert 0.002 < error < 0.04 and abs(rated - won) < np.hypot(error, 0.012)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "after"), [("rotterdam", 10), ("tarneeb-standard", 3), ("kruisjassen", 12)]
)
def test_chances_of_winning_come_true_in_whole_matches(rules, after):
    rated, won = [], []
    deals = play_matches(run_of(Rules.of(rules), "basic", 5), range(1, 601), 10**6)
    for match in np.split(deals, np.flatnonzero(deals["deal_no"] == 1)[1:]):
        if len(match) > after and match[-1]["ends_match"]:
            us, totals = (match[after - 1]["dealer"] + 1) % 2, match["score"].cumsum(axis=0)
            rated.append(totals[after - 1][[us, 1 - us]])
            won.append(totals[-1][us] > totals[-1][1 - us])
    found, won = chances(rules, rated, after), np.array(won)
    for band in (found < 0.35, found > 0.65):
        assert band.sum() > 50 and abs(found[band].mean() - won[band].mean()) < 0.08
