import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.stats import ttest_1samp, ttest_rel

from support.outside import ROOT
from support.runs import run_of
from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.engine.simulation import play_matches
from trickbook.pipelines.comparing import whole_matches
from trickbook.pipelines.comparing.duel import duel
from trickbook.pipelines.comparing.rule_sets import compare
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.stats.intervals import student, wilson
from trickbook.pipelines.stats.paired import Paired


def on_grid(rules, deals, bots="basic", seed=1):
    return play_matches(run_of(rules, bots, seed)._replace(on_grid=True), range(1, deals), deals)


@pytest.mark.parametrize("preset", PRESETS)
def test_rules_do_not_differ_from_themselves(preset):
    result = compare(run_of(preset), Rules.of(preset), 500)
    assert len(result.differences) >= 8
    assert (result.differences[["difference", "low", "high"]] == 0).all(axis=None)
    assert not result.differences["real"].any() and not result.changes["total"].any()


def test_a_difference_is_the_paired_t_interval_whatever_the_workers():
    run, other = run_of("amsterdam"), Rules.of("utrecht")
    result = compare(run, other, 9000, Workers(1))
    pd.testing.assert_frame_equal(
        result.differences, compare(run, other, 9000, Workers(3)).differences, check_exact=True
    )
    ours, theirs = on_grid("amsterdam", 9000), on_grid("utrecht", 9000)
    expected = stats.ttest_rel(1.0 - theirs["made"], 1.0 - ours["made"]).confidence_interval()
    failed = result.differences.set_index("measure").loc["failed"]
    assert (failed["low"], failed["high"]) == pytest.approx(tuple(expected))
    assert failed["real"] and failed["difference"] > 0
    assert (
        result.changes.set_index("change")["total"]["score"]
        == (ours["score"] != theirs["score"]).any(axis=1).sum()
    )


def test_intervals_agree_with_scipy():
    for hits, count in ((0, 5), (3, 40), (40, 40)):
        assert wilson(hits, count)[1:] == pytest.approx(
            tuple(stats.binomtest(hits, count).proportion_ci(method="wilson"))
        )
    sample = np.array([3.0, -20, 41, 7, 7])
    expected = stats.t.interval(0.95, 4, sample.mean(), stats.sem(sample))
    assert student(sample.sum(), (sample**2).sum(), 5)[1:] == pytest.approx(expected)


def test_intervals_cover_known_values_19_times_in_20():
    """By symmetry team a scores as much as team b under any rules, and hearts are trump one time in four."""
    shape = samples, size = 1000, 160
    ours, theirs = (on_grid(rules, samples * size, "random") for rules in ("rotterdam", "amsterdam"))
    leads = [(deals["score"] @ np.array([1.0, -1.0])).reshape(shape) for deals in (ours, theirs)]
    trumps = ours["trump"].reshape(shape)
    # Leaving out different deals on each side, as passed deals do, must not upset the interval either.
    gaps = [np.where(trumps == suit, np.nan, lead) for suit, lead in enumerate(leads)]
    for first, second in (leads, gaps):
        found = [Paired.of(np.column_stack(pair)).gain(1, 0) for pair in zip(first, second, strict=True)]
        assert 0.925 < np.mean([each.low <= 0 <= each.high for each in found]) < 0.975
    _, low, high = wilson((trumps == 2).sum(axis=1), size)
    assert 0.925 < np.mean((low <= 0.25) & (high >= 0.25)) < 0.975
    _, low, high = student(leads[0].sum(axis=1), (leads[0] ** 2).sum(axis=1), size)
    assert 0.925 < np.mean((low <= 0) & (high >= 0)) < 0.975


def test_the_paired_interval_is_that_of_scipy_however_the_deals_are_shared_out():
    values = np.random.default_rng(1).integers(-200, 200, (50, 3))
    sums = Paired.of(values[:20]) + Paired.of(values[20:])
    assert sums.gain(2, 1) == Paired.of(values).gain(2, 1)
    assert sums.gain(2, 1)[1:] == pytest.approx(ttest_rel(values[:, 2], values[:, 1]).confidence_interval())
    assert sums.mean(1)[1:] == pytest.approx(ttest_1samp(values[:, 1], 0).confidence_interval())
    # Three copies of a situation in one deal say no more than one does.
    assert Paired.of(3 * values, np.full(50, 3)).gain(2, 1) == pytest.approx(sums.gain(2, 1))


@pytest.mark.parametrize("column", range(2, 8))
def test_the_manuals_table_of_variants_agrees_with_other_deals(column):
    """The table rests on 100,000 deals, so a figure here may differ by twice its own margin."""
    section = (
        (ROOT / "docs" / "klaverjassen.md").read_text("utf-8").partition("## What the variants change")[2]
    )
    header, _, *rows = (line.split("|")[1:-1] for line in section.splitlines() if line.startswith("|"))
    name = header[column].strip(" `")
    other = Rules.of(f"rotterdam {name}" if "=" in name else name)
    result = compare(run_of("rotterdam", "veteran", 2), other, 1600)
    found = result.differences.set_index("measure")
    printed = [
        [float(re.search(r"[-+]?[\d.]+", cell.replace("−", "-") + " 0")[0]) for cell in row[1:]]
        for row in rows
    ]
    measures = "failed forced maker_points roem pit net_score forehand_edge spread free_choice"
    for measure, row, figures in zip(measures.split(), rows, printed[:-2], strict=False):
        scale, each = 100 if "%" in row[1] else 1, found.loc[measure]
        margin = scale * (each.high - each.low) + 0.1
        assert figures[column - 1] == pytest.approx(scale * each.difference, abs=margin), measure
        assert figures[0] == pytest.approx(scale * each["first"], rel=0.25, abs=0.3), measure
    shares = 100 * result.changes.set_index("change")["value"]
    assert [row[column - 1] for row in printed[-2:]] == pytest.approx(
        list(shares[["score", "outcome"]]), abs=4
    )
    assert len(rows) == 11


def test_a_duel_is_fair_and_finds_the_better_bot():
    even = duel(run_of("tarneeb", "basic,basic"), 500, 20)
    assert (even.difference, even.low, even.high, even.real, even.match_wins) == (0, 0, 0, False, 0.5)
    rules = "rotterdam trump_source=drawn may_pass=false"
    won, lost = (duel(run_of(rules, bots), 4000, 40) for bots in ("basic,random", "random,basic"))
    assert won.low > 45 and won.real and won.match_wins > 0.7
    assert (lost.difference, lost.deals_to_show) == (-won.difference, won.deals_to_show)


def test_a_few_matches_prove_little_even_if_all_are_won():
    found = duel(run_of("rotterdam", "basic,random"), 1, 2)
    assert found.match_wins == 1 and found.match_wins_low < 0.6


def test_match_results_from_score_sheets():
    leads = [
        (1, 1, 0, -9),
        (1, 2, 0, -18),
        (1, 3, 0, -2),
        (1, 4, 1, 14),
        (2, 1, 0, 16),
        (2, 2, 1, 32),
        (3, 1, 0, 7),
    ]
    sheets = pd.DataFrame(leads, columns=["match_no", "deal_no", "ends_match", "lead"])
    assert whole_matches.results(sheets).fillna(-1).to_numpy().tolist() == [
        [4, 1, 1],
        [2, 1, 0],
        [-1, -1, -1],
    ]
    comebacks = whole_matches.comebacks(Rules.of("tarneeb"), sheets).set_index("behind")
    assert comebacks["value"].to_dict() == {5: 0.5, 10: 0.5, 15: 0.5, 20: 0, 25: 0, 30: 0}


@pytest.mark.parametrize("rules", ["rotterdam", "tarneeb-standard", "kruisjassen"])
def test_a_larger_lead_wins_more_often(rules):
    run = run_of(rules)
    chances = whole_matches.win_chances(run.rules, whole_matches.score_sheets(run, 1500))
    by_lead = chances[chances["matches"] > 100].groupby("lead", observed=True)[["total", "matches"]].sum()
    rates = (by_lead["total"] / by_lead["matches"]).tolist()
    assert len(rates) >= 3 and rates[0] > 0.5 and rates == sorted(rates)
