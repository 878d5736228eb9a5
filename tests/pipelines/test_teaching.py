"""What a good teacher would say, over many seeded hands and in positions with a known answer."""

import random

import numpy as np
import pytest

from support.commands import trickbook
from support.runs import run_of
from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS, card_text, cards_in
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.match_chance import match_chances
from trickbook.engine.simulation import play_matches
from trickbook.engine.solver import positions
from trickbook.engine.trials.situation import dice_for
from trickbook.pipelines.review.calls import calls_of
from trickbook.pipelines.strategy.advice import advise
from trickbook.pipelines.strategy.hand_classes import any_hand, hand_classes
from trickbook.pipelines.strategy.question import ask, random_hand

NOTHING = "9S 8S 6S 4S 2S 7H 5H 3H 9D 5D 2D 8C 4C"
HUGE = "AS KS QS 3S AH KH 4H AD QD 5D KC 8C 4C"
WITH_A_PASS = ["rotterdam", "leiden", "tarneeb", "tarneeb-standard"]


def advised(rules, hand, *more, deals=None, **named):
    return advise(ask(Rules.of(rules), hand, *more, **named), 1, deals)


def hand_of(ranks, size, seed):
    return " ".join(random.Random(seed).sample([rank + suit for rank in ranks for suit in SUITS], size))


@pytest.mark.slow
@pytest.mark.parametrize("rules", WITH_A_PASS)
def test_no_hopeless_hand_is_told_to_bid_and_no_huge_one_to_pass(rules):
    for seed in range(12):
        if game_of(Rules.of(rules)).has_card_points:
            hopeless, huge = hand_of("78QK", 8, seed), "JH 9H AH TH AS AD " + hand_of("KQ8", 2, seed)
        else:
            hopeless, huge = hand_of("23456789", 13, seed), hand_of("AKQJ", 13, seed)
        assert advised(rules, hopeless, str(seed % 4), deals=80).recommended.call == "pass"
        assert advised(rules, huge, str(seed % 4), deals=80).recommended.call != "pass"


@pytest.mark.slow
@pytest.mark.parametrize("rules", WITH_A_PASS)
def test_a_better_card_does_not_lower_the_bid(rules):
    """The lowest trump becomes the highest that is missing. The old bid must stay among the good ones, or rise."""
    bidders = 0
    for seed in range(10):
        hand = random_hand(Rules.of(rules), seed)[0].split()
        before = advised(rules, " ".join(hand), deals=200).recommended
        if before.trump:
            trumps = [rank + before.trump for rank in reversed(game_of(Rules.of(rules)).trump_ranks)]
            hand.remove(next(card for card in trumps if card in hand))
            hand.append(next(card for card in reversed(trumps) if card not in hand))
            after = advised(rules, " ".join(hand), deals=200)
            assert after.recommended.trump
            assert max(each.bid or 0 for each in (after.recommended, *after.close)) >= (before.bid or 0)
            bidders += 1
    assert bidders >= 2


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["tarneeb", "tarneeb-standard"])
def test_the_command_passes_with_nothing_and_bids_with_a_huge_hand(rules):
    nothing, huge = (trickbook("advise", hand, "--rules", rules, "--json").json for hand in (NOTHING, HUGE))
    assert nothing["recommended"]["call"] == "pass" and nothing["recommended"] in nothing["choices"]
    assert huge["recommended"]["trump"] == "S" and huge["recommended"]["made"] > 0.8


def test_a_sacrifice_is_named_and_not_recommended():
    """Their 8 would win the match, so a hopeless 9 is the only chance."""
    outcome = trickbook("advise", NOTHING, "--calls", "pass pass 8", "--score", "20,23", "--deals", 200)
    assert "\nPass, or sacrifice with" in outcome.out and "that is a sacrifice" in outcome.out


def test_the_last_deal_of_a_boom_is_won_by_whoever_leads_after_it():
    question = ask(Rules.of("rotterdam"), hand_of("78QK", 8, 1), "second", score="1000,1050,16")
    chances = match_chances(question.state, question.bots, np.array([110, 106, 100]), np.array([52, 56, 62]))
    assert chances.tolist() == [1, 0.5, 0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "after"), [("rotterdam", 10), ("tarneeb-standard", 3), ("kruisjassen", 12)]
)
def test_chances_of_winning_come_true_in_whole_matches(rules, after):
    rules, rated, won = Rules.of(rules), [], []
    deals = play_matches(run_of(rules, "basic", 5), range(1, 601), 10**6)
    for match in np.split(deals, np.flatnonzero(deals["deal_no"] == 1)[1:]):
        if len(match) > after and match[-1]["ends_match"]:
            us, totals = (match[after - 1]["dealer"] + 1) % 2, match["score"].cumsum(axis=0)
            rated.append(totals[after - 1][[us, 1 - us]])
            won.append(totals[-1][us] > totals[-1][1 - us])
    question = ask(rules, random_hand(rules, 1)[0], score=f"0,0,{after}", bots="basic")
    chances, won = match_chances(question.state, question.bots, *np.array(rated).T), np.array(won)
    for band in (chances < 0.35, chances > 0.65):
        assert band.sum() > 50 and abs(chances[band].mean() - won[band].mean()) < 0.08


def test_the_maker_leads_the_jack_and_a_defender_does_not_lead_trump():
    assert advised("rotterdam", "JH AH 8H 7H AS TS 8C 7D", trump="H", deals=400).recommended.card == "JH"
    assert (
        advised("rotterdam", "9H 8H AS 8S KC 7C QD 8D", "", "pass H", plays="", deals=400).recommended.card[1]
        != "H"
    )


def test_played_cards_may_be_left_out_of_the_hand():
    whole, rest = (
        ask(Rules.of("rotterdam"), hand, calls="H", plays="JH 8H QH KH")
        for hand in ("JH 9H AH 7H AS TS 8C 7D", "9H AH 7H AS TS 8C 7D")
    )
    assert whole == rest and whole != ask(
        Rules.of("rotterdam"), "9H AH 7H AS TS 8C 7D", calls="H", plays="JH 8H QH TH"
    )


@pytest.mark.parametrize("rules", ["amsterdam-club", "leiden", "kruisjassen", "tarneeb-strict"])
def test_in_any_position_the_dealt_hands_fit_the_play(rules):
    rules = Rules.of(rules)
    deals = play_matches(run_of(rules, "basic", 2), range(1, 3), 6)
    for index, deal in enumerate(deals[deals["passed"] == 0]):
        played = (3 + 9 * index) % (deal.cards_played - 4)
        position = positions(rules, deal)[played]
        question = ask(
            rules,
            " ".join(map(card_text, cards_in(position.hands[position.turn]))),
            calls=" ".join(map(call_text, calls_of(rules, deal))),
            trump=SUITS[deal.trump],
            plays=" ".join(map(card_text, deal.plays[:played])),
        )
        assert {each.card for each in advise(question, 1, 30).prospects} == set(
            map(card_text, position.legal_moves)
        )
        for hands in question.situation.draw(5, dice_for(1))["hands"]:
            other = deal.copy()
            other.hands[:], other.cards_played = np.roll(hands, position.turn - question.state.turn), played
            assert positions(rules, other)[-1].held(position.turn) == position.held(position.turn)


@pytest.mark.slow
def test_with_a_second_draw_forehand_plays_more_classes_of_hand():
    choose, draw = (
        hand_classes(
            any_hand(Rules.of(f"rotterdam trump_source=drawn after_passes={how}"), "forehand"), None, 6000, 1
        )
        for how in ("choose", "draw")
    )
    assert (draw["call"] == "play").sum() > (choose["call"] == "play").sum() + 1


@pytest.mark.slow
def test_play_or_pass_takes_the_calls_and_the_score():
    def bidding(calls, score=""):
        table = hand_classes(any_hand(Rules.of("tarneeb-standard"), "", calls, score), None, 3000, 1)
        return table["deals"][table["call"].str[0].str.isdigit()].sum() / table["deals"].sum(), table[
            "gamble"
        ].sum()

    assert bidding("pass")[0] > bidding("8")[0]
    assert bidding("pass pass 8", "20,23")[1] > bidding("pass pass 8", "0,0")[1]
