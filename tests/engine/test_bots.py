"""The bots over many deals: their strength, their settings and their use of the variants."""

import numpy as np
import pytest
from scipy.stats import chisquare

from support.duels import CARD_PLAY_ALONE, deals_of, least_edge
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.bots.weight_table import FORMS, SITUATIONS
from trickbook.engine.bots.weights import FITTED
from trickbook.engine.core.cards import cards_in
from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.engine.simulation import Run, play_matches


def test_basic_beats_random_by_45_points_in_card_play_alone():
    assert least_edge(CARD_PLAY_ALONE, "basic", "random") >= 45


@pytest.mark.parametrize("rules", PRESETS)
def test_basic_beats_random_in_every_preset(rules):
    assert least_edge(rules, "basic", "random") > 0


def test_signals_pay_where_there_is_room_for_them():
    assert least_edge("leiden", "basic", "basic:signals=false", 64_000) > 0


@pytest.mark.parametrize(
    "rules", ["rotterdam", "rotterdam trump_source=rotating", "leiden", "tarneeb-standard"]
)
def test_bolder_bots_take_more_contracts_and_make_fewer(rules):
    games = [deals_of(rules, f"basic:boldness={boldness},basic") for boldness in (-5, -2, 0, 2, 5)]
    taken = [deals[deals["maker_team"] == 0] for deals in games]
    assert np.all(np.diff([np.sum(deals["forced"] == 0) for deals in taken]) > 0)
    assert taken[2]["made"].mean() > taken[-1]["made"].mean()


@pytest.mark.parametrize("rules", ["rotterdam trump_source=drawn", "leiden", "tarneeb-standard"])
@pytest.mark.parametrize("boldness", [-5, 5])
def test_the_fitted_boldness_beats_the_extremes(rules, boldness):
    assert least_edge(rules, "basic", f"basic:boldness={boldness}", 16_000) > 0


@pytest.mark.parametrize(
    "bots",
    [
        "random",
        "basic",
        "basic:boldness=-5",
        "basic:boldness=5",
        "basic,random",
        "veteran:boldness=-5",
        "veteran:boldness=5",
    ],
)
@pytest.mark.parametrize(
    "rules", ["tarneeb", "tarneeb-standard target=61", "tarneeb-strict all_pass=dealer_bids"]
)
def test_matches_end(rules, bots):
    deals = play_matches(Run(Rules.of(rules), Lineup.of(bots), 1), range(1, 101), 10**6)
    assert deals["ends_match"].sum() == 100


@pytest.mark.parametrize(("bots", "count"), [("random", 40_000), ("basic", 40_000), ("veteran", 8000)])
@pytest.mark.parametrize("rules", ["rotterdam", "tarneeb"])
def test_no_suit_is_favoured(rules, bots, count):
    deals = deals_of(rules, bots, count)
    deals = deals[deals["passed"] == 0]
    for suits in deals["trump"], deals["plays"][:, 0] >> 4, deals["plays"][:, 21] >> 4:
        assert chisquare(np.bincount(suits)).pvalue > 0.001


def test_random_plays_each_legal_card_as_often():
    deals = deals_of("tarneeb", "random", 16_000)
    deals = deals[deals["passed"] == 0]
    leads, answers = [], []
    for hands, maker, plays in zip(deals["hands"], deals["maker"], deals["plays"], strict=True):
        leads.append(cards_in(hands[maker]).index(plays[0]))
        following = [card for card in cards_in(hands[maker - 1]) if card >> 4 == plays[0] >> 4]
        if len(following) == 3:
            answers.append(following.index(plays[3]))
    assert chisquare(np.bincount(leads, minlength=13)).pvalue > 0.001
    assert chisquare(np.bincount(answers, minlength=3)).pvalue > 0.001


@pytest.mark.parametrize(
    ("rules", "variant", "field", "share"),
    [
        ("rotterdam", "amsterdam", "plays", 0.2),
        ("amsterdam", "amsterdam undertrump=never", "plays", 0.02),
        ("rotterdam", "rotterdam overtrump=free", "plays", 0.1),
        ("tarneeb", "tarneeb must_trump=true", "plays", 0.5),
        ("tarneeb", "tarneeb-standard", "calls", 0.5),
        ("tarneeb-standard", "tarneeb-standard target=7", "calls", 0.1),
    ],
)
def test_a_variant_changes_how_basic_plays(rules, variant, field, share):
    assert np.any(deals_of(rules)[field] != deals_of(variant)[field], axis=1).mean() > share


def test_the_weights_name_just_the_traits_that_there_are():
    assert tuple(FITTED) == FORMS
    for kind, situations in SITUATIONS.items():
        fitted = [form.get(kind.__name__, {}) for form in FITTED.values()]
        assert set().union(*fitted) == set(kind._fields)
        assert {len(row) for traits in fitted for row in traits.values()} == {len(situations)}
