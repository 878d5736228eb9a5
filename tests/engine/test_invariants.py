"""One suite for every preset and for random combinations of options."""

from itertools import groupby

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import plain_rules
from support.strategies import any_rules
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.checking.replay import check_deals
from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS, card_text, cards_in
from trickbook.engine.core.deal import blank_deals
from trickbook.engine.games.rules import PRESETS, Rules, game_of
from trickbook.engine.public import legal_cards
from trickbook.engine.simulation import Run, play_matches


def play(rules, bots="basic,random", seed=1, deals=120, on_grid=False):
    return play_matches(Run(Rules.of(rules), Lineup.of(bots), seed, on_grid), range(1, deals + 1), deals)


def assert_plain_rules_agree(rules, deal):
    hands = [[card_text(card) for card in cards_in(hand)] for hand in deal.hands]
    assert [len(hand) for hand in hands] == [rules.tricks] * 4
    assert len({card for hand in hands for card in hand}) == 4 * rules.tricks
    calls = [call_text(call) for call in deal.calls[: deal.calls_made]]
    maker, named, bid, forced = plain_rules.contract(
        rules, deal.dealer, deal.opener, SUITS[deal.offered], calls
    )
    if maker is None:
        assert deal.passed and deal.maker == -1 and not deal.score.any()
        return
    trump = SUITS[deal.trump]
    assert (deal.maker, trump, deal.bid, deal.forced) == (maker, named or trump, bid or -1, forced)

    plays = [card_text(card) for card in deal.plays[: deal.cards_played]]
    leader = maker if rules.game == "tarneeb" else (deal.dealer + 1) % 4
    *taken, choices = plain_rules.play_through(rules, hands, trump, leader, plays)
    assert all(card in legal for card, legal in zip(plays, choices, strict=True))
    assert deal.free_choices == sum(len(legal) > 1 for legal in choices)
    assert [pair.clip(0).tolist() for pair in (deal.tricks, deal.points, deal.roem)] == taken
    us = maker % 2
    expected = plain_rules.score(rules, bid, *((pair[us], pair[1 - us]) for pair in taken))
    assert (deal.made, deal.score[us], deal.score[1 - us]) == expected
    assert deal.pit == (rules.tricks in taken[0])
    assert deal.trump_length == sum(card[1] == trump for card in hands[maker])


def assert_match_is_in_order(rules, match, is_last):
    options, totals, winners = rules.options, np.zeros(2, int), None
    for index, deal in enumerate(match):
        assert (deal.deal_no, deal.dealer) == (index + 1, (match[0].dealer + index) % 4)
        totals += deal.score
        over = totals.max() >= options["target"] if options["target"] else index + 1 == options["deals"]
        assert deal.ends_match == over
        assert not over or index + 1 == len(match)
        if options.get("trump_source") == "rotating":
            assert deal.offered == index % 4
        if options.get("trump_source") == "drawn" and options["first_clubs"] and index == 0:
            assert SUITS[deal.offered] == "C"
        if options.get("opener") == "last_winner" and winners is not None:
            assert deal.opener % 2 == winners and (deal.opener - deal.dealer) % 4 in (1, 2)
        elif deal.calls_made:
            assert deal.opener == plain_rules.usual_opener(rules, deal.dealer)
        if not deal.passed:
            winners = deal.maker_team if deal.made else 1 - deal.maker_team
    assert is_last or match[-1].ends_match or (rules.game == "tarneeb" and len(match) == 200)


def assert_replay_agrees(rules, deals):
    logged = blank_deals(len(deals))
    told = "match_no deal_no ends_match dealer offered maker trump calls calls_made plays cards_played"
    for field in told.split():
        logged[field] = deals[field]
    # The hands follow from the plays, and the opener from the maker.
    passed = deals["passed"] == 1
    for field in ("hands", "opener"):
        logged[field][passed] = deals[field][passed]
    assert not check_deals(rules, logged)["wrong"].any()
    for field in deals.dtype.names:
        assert np.array_equal(logged[field], deals[field]), field


def assert_invariants(rules, deals):
    for deal in deals:
        assert_plain_rules_agree(rules, deal)
    matches = [list(match) for _, match in groupby(deals, lambda deal: deal.match_no)]
    for match in matches:
        assert_match_is_in_order(rules, match, match is matches[-1])
    if rules.options.get("all_pass") != "dealer_bids" or rules.options["opener"] == "forehand":
        assert_replay_agrees(rules, deals)


@pytest.mark.parametrize("bots", ["random", "basic"])
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset(preset, bots):
    assert_invariants(Rules.of(preset), play(preset, bots, deals=200))


@settings(max_examples=80)
@given(any_rules(), st.integers(0, 2**63 - 1))
def test_random_combinations(rules, seed):
    assert_invariants(rules, play(rules, seed=seed, deals=40))


@settings(max_examples=100)
@given(any_rules(), st.randoms(use_true_random=True))
def test_legal_cards_in_any_position(rules, random):
    ranks = plain_rules.PLAIN_ORDER[rules.game]
    for _ in range(15):
        cards = random.sample([rank + suit for rank in ranks for suit in "CHS"], random.randint(4, 9))
        played = random.randint(1, 3)
        trick, hand = cards[:played], cards[played:]
        assert legal_cards(rules, hand, trump="H", trick=trick) == plain_rules.legal(rules, "H", trick, hand)


@pytest.mark.parametrize("game", ["klaverjassen", "tarneeb"])
def test_a_seed_gives_the_same_cards_under_any_rules_and_bots(game):
    first, *others = game_of(game).presets
    expected = play(first, "random", seed=9, on_grid=True)
    for preset in others:
        deals = play(preset, "basic", seed=9, on_grid=True)
        assert np.array_equal(deals["hands"], expected["hands"])
        assert np.array_equal(deals["dealer"], expected["dealer"])
    assert not np.array_equal(play(first, seed=10, on_grid=True)["hands"], expected["hands"])


def test_every_card_goes_to_every_seat_equally_often():
    hands = play("tarneeb", "random", deals=20_000)["hands"]
    shares = np.array([(hands >> card & 1).mean(axis=0) for card in cards_in(-1)])
    assert abs(shares - 0.25).max() < 4 * (0.25 * 0.75 / 20_000) ** 0.5
