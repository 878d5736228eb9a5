"""`veteran` over many deals: its arithmetic, its strength, its settings and its use of the variants."""

import numpy as np
import pytest
from hypothesis import given, settings

from support import plain_rules as plain
from support.duels import CARD_PLAY_ALONE, deals_of, least_edge
from support.runs import run_of
from support.strategies import any_rules
from trickbook.engine.bots.seating import styles_of
from trickbook.engine.bots.settings import TABLES, Lineup
from trickbook.engine.bots.veteran.call_inputs import CALL_ROWS
from trickbook.engine.bots.veteran.card_inputs import CARD_ROWS
from trickbook.engine.bots.veteran.network import MOST_ROWS, Layers, Network, judge, take_in
from trickbook.engine.bots.veteran.vectors import WEIGHT_BITS
from trickbook.engine.bots.veteran.weights import weights_of
from trickbook.engine.core.cards import SUITS, card_text, cards_in
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import PRESETS, Rules, game_of
from trickbook.engine.simulation import play_matches


def test_the_vectors_compute_what_plain_arithmetic_does():
    random, network, layers = np.random.default_rng(1), Network.new(), Layers.new()
    for field in network.dtype.names:
        network[field] = random.integers(-300, 300, network[field].shape)
    shared, own = (random.integers(MOST_ROWS, size=count).astype(np.int16) for count in (81, 7))
    take_in(network, shared, layers)
    judge(network, layers.shared, own, layers)

    values = network.wide_bias + network.rows[[*shared, *own]].sum(axis=0, dtype=np.int64)
    for weights, bias in (network.middle, network.narrow_bias), (network.last, network.output_bias):
        values = bias + np.einsum("pi,poi->o", np.maximum(values, 0).reshape(-1, 2), weights) >> WEIGHT_BITS
    assert layers.outputs.tolist() == values.tolist() and values.std() > 100


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_weights_are_whole_numbers_and_fit_the_inputs(game):
    weights = weights_of(game.name)
    assert {values.dtype.kind for values in weights.values()} == {"i"}
    assert len(weights["cards.rows"]) == CARD_ROWS <= MOST_ROWS
    assert len(weights.get("calls.rows", ())) == CALL_ROWS * game.has_calls


@settings(max_examples=40)
@given(any_rules())
def test_it_plays_by_any_rules(rules):
    deals = deals_of(rules, "veteran", 16)
    for deal in deals[deals["passed"] == 0][:4]:
        hands = [[card_text(card) for card in cards_in(hand)] for hand in deal.hands]
        cards = [card_text(card) for card in deal.plays[: 4 * rules.tricks]]
        leader = deal.maker if game_of(rules).maker_leads else (deal.dealer + 1) % 4
        *_, choices = plain.play_through(rules, hands, SUITS[deal.trump], leader, cards)
        assert all(card in legal for card, legal in zip(cards, choices, strict=True))


def test_it_beats_basic_clearly_in_card_play_alone():
    assert least_edge(CARD_PLAY_ALONE, "veteran", "basic", 8000) > 13


# Where failing is cheap, `basic` gains a deal at a time by sacrifices that `veteran` will not make.
@pytest.mark.parametrize("rules", [name for name in PRESETS if name not in ("tarneeb", "tarneeb-strict")])
def test_it_beats_basic(rules):
    assert least_edge(rules, "veteran", "basic") > 0


@pytest.mark.parametrize(
    "rules", ["rotterdam", "rotterdam trump_source=drawn", "leiden", "tarneeb", "tarneeb-standard"]
)
def test_bolder_tables_open_more_hands_and_make_fewer_of_them(rules):
    tables = [deals_of(rules, f"veteran:boldness={boldness}", 2000) for boldness in TABLES.values()]
    assert np.all(np.diff([np.mean(deals["calls"][:, 0] != 0) for deals in tables]) > 0)
    assert np.all(np.diff([deals["made"][deals["forced"] == 0].mean() for deals in tables]) < 0)


@pytest.mark.parametrize(
    ("rules", "variant", "share"),
    [
        ("rotterdam", "amsterdam", 0.2),
        ("amsterdam", "amsterdam undertrump=never", 0.02),
        ("rotterdam", "rotterdam overtrump=free", 0.1),
        ("tarneeb", "tarneeb must_trump=true", 0.5),
    ],
)
def test_it_uses_the_freedom_that_a_variant_gives(rules, variant, share):
    """It plays cards that the stricter of the two rules forbids."""
    free, strict = (variant, rules) if rules == "rotterdam" else (rules, variant)
    deals, strict, broken = deals_of(free, "veteran", 400), run_of(strict).rules, []
    for deal in deals[deals["passed"] == 0]:
        hands = [[card_text(card) for card in cards_in(hand)] for hand in deal.hands]
        cards = [card_text(card) for card in deal.plays[: 4 * strict.tricks]]
        leader = deal.maker if game_of(strict).maker_leads else (deal.dealer + 1) % 4
        *_, choices = plain.play_through(strict, hands, SUITS[deal.trump], leader, cards)
        broken.append(any(card not in legal for card, legal in zip(cards, choices, strict=True)))
    assert np.mean(broken) > share


def test_expert_searches_with_the_model_that_it_is_given():
    assert Lineup.of("expert:model=basic").name == "expert"
    bots = ("expert:effort=16", "expert:effort=16:model=veteran")
    usual, with_veteran = (play_matches(run_of("leiden", name), range(1, 2), 2) for name in bots)
    assert np.any(usual["plays"] != with_veteran["plays"])
    expert, veteran = styles_of(Lineup.of(f"{bots[1]},veteran"), Rules.of("leiden"))
    assert (expert.entry, expert.networks) == (veteran.entry, veteran.networks)
