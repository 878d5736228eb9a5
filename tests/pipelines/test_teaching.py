"""What a good teacher would say, over many seeded hands and in positions with a known answer."""

import random
import re

import numpy as np
import pytest

from support.commands import trickbook
from support.runs import run_of
from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS, card_text, cards_in
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.simulation import play_matches
from trickbook.engine.solver import Solver, positions
from trickbook.engine.trials.situation import dice_for
from trickbook.pipelines.review.calls import calls_of
from trickbook.pipelines.strategy.advice import advise
from trickbook.pipelines.strategy.card_choices import equal_cards
from trickbook.pipelines.strategy.hand_classes import any_hand, hand_classes
from trickbook.pipelines.strategy.measure import margin_of
from trickbook.pipelines.strategy.question import ask, random_hand

NOTHING = "9S 8S 6S 4S 2S 7H 5H 3H 9D 5D 2D 8C 4C"
HUGE = "AS KS QS 3S AH KH 4H AD QD 5D KC 8C 4C"
THIRD_HAND = "KS 7S 4S QH 8H 3H 9D 6D 4D 2D JC 7C 2C"
TOP_TRUMPS = "AH KH QH 8H 3H KS 7S 4S 9D 6D 4D 7C 2C"
WITH_A_PASS = ["rotterdam", "leiden", "tarneeb", "tarneeb-standard"]


def advised(rules, hand, *more, deals=None, **named):
    return advise(ask(Rules.of(rules), hand, *more, **named), 1, deals)


def hand_of(ranks, size, seed):
    return " ".join(random.Random(seed).sample([rank + suit for rank in ranks for suit in SUITS], size))


def flat_hand(ranks, size, seed):
    """Without a long suit, which has a value even in small cards."""
    suits = [
        random.Random(f"{seed}{suit}").sample([rank + suit for rank in ranks], len(ranks)) for suit in SUITS
    ]
    return " ".join([card for cards in zip(*suits, strict=True) for card in cards][:size])


@pytest.mark.slow
@pytest.mark.parametrize("rules", WITH_A_PASS)
def test_no_hopeless_hand_is_told_to_bid_and_no_huge_one_to_pass(rules):
    # Without an auction a pass may be only a few points better, which a small run cannot show.
    deals = 150 if Rules.of(rules).has_bids else None
    for seed in range(4):
        if game_of(Rules.of(rules)).has_card_points:
            hopeless, huge = flat_hand("78Q", 8, seed), "JH 9H AH TH AS AD " + hand_of("KQ8", 2, seed)
        else:
            hopeless, huge = flat_hand("23456789", 13, seed), hand_of("AKQJ", 13, seed)
        assert advised(rules, hopeless, str(seed), deals=deals).recommended.call == "pass"
        assert advised(rules, huge, str(seed), deals=80).recommended.call != "pass"


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["rotterdam", "leiden", "tarneeb-standard"])
def test_a_better_card_does_not_lower_the_bid(rules):
    """The lowest trump becomes the highest that is missing. The old bid must stay among the good ones, or rise."""
    bidders = 0
    for seed in range(6):
        hand = random_hand(Rules.of(rules), seed)[0].split()
        before = advised(rules, " ".join(hand), deals=150).recommended
        if before.trump:
            trumps = [rank + before.trump for rank in reversed(game_of(Rules.of(rules)).trump_ranks)]
            hand.remove(next(card for card in trumps if card in hand))
            hand.append(next(card for card in reversed(trumps) if card not in hand))
            after = advised(rules, " ".join(hand), deals=150)
            assert after.recommended.trump
            close = [each.prospect for each in after.alternatives if not each.is_clear]
            assert max(each.bid or 0 for each in (after.recommended, *close)) >= (before.bid or 0)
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
    assert "\nPass, or sacrifice with" in outcome.out and "It is a sacrifice" in outcome.out


@pytest.mark.parametrize(
    ("rules", "hand", "position", "card"),
    [
        pytest.param(
            "tarneeb", THIRD_HAND, {"trump": "H", "calls": "7", "plays": "5S 2S"}, "KS", id="third-hand-high"
        ),
        pytest.param(
            "tarneeb", TOP_TRUMPS, {"trump": "H", "calls": "7", "plays": ""}, "AH", id="draw-trumps"
        ),
        pytest.param(
            "tarneeb",
            "AS QS 4S QH 8H 3H 9D 6D 4D 2D JC 7C 2C",
            {"trump": "H", "calls": "7", "plays": "5S 2S 9S"},
            "QS",
            id="win-cheaply",
        ),
        pytest.param(
            "tarneeb", THIRD_HAND, {"trump": "H", "calls": "7", "plays": "AS 2S"}, "4S", id="low-under-an-ace"
        ),
        pytest.param(
            "rotterdam",
            "TS 7S QH 8H KD 9D JC 7C",
            {"calls": "pass H", "plays": "AS 9S"},
            "TS",
            id="give-partner-the-ten",
        ),
        pytest.param(
            "rotterdam", "TS 7S QH 8H KD 9D JC 7C", {"calls": "H", "plays": "AS"}, "7S", id="keep-the-ten"
        ),
    ],
)
def test_textbook_positions(rules, hand, position, card):
    assert advised(rules, hand, **position).recommended.card == card


def test_without_an_auction_the_best_call_is_advised_with_its_risk():
    said = trickbook("advise", "JH 7H 8S 7S 9D 8D QC 7C", "--rules", "amsterdam").out
    assert re.search(
        r"Make ♥ hearts trump.\nYou go nat \d+% of the time, but a pass costs \d+ points more", said
    )
    assert "sacrifice" not in said


def test_under_the_mild_scoring_it_says_what_a_bolder_bid_gains():
    said = trickbook("advise", THIRD_HAND, "--calls", "7").out
    assert "\nPass.\n" in said and re.search(r"A bolder bid, 8., would gain [\d.]+ points", said)
    assert "a failed bid costs little" in said


@pytest.mark.parametrize("rules", ["rotterdam", "leiden", "tarneeb", "kruisjassen"])
def test_a_choice_above_the_advice_is_a_named_gamble_or_within_the_margin(rules):
    for seed in range(6):
        hand, lead = random_hand(Rules.of(rules), seed)[0], seed % 2 or rules == "kruisjassen"
        calls = {"leiden": "5H", "tarneeb": "7"}.get(rules, "") if lead else ""
        question = ask(Rules.of(rules), hand, calls=calls, trump="H" if lead else "")
        advice = advise(question, seed, 60)
        best = max(each.score for each in advice.prospects if not each.gamble)
        assert best - advice.recommended.score < margin_of(question)


def test_it_deals_on_only_while_the_leaders_are_tied():
    def deals(hand):
        return advised("rotterdam", hand).deals

    assert deals("JH 9H AH 7H AS TS 8C 7D") < deals("JH 9H 7H JS 9S 7S 8C 8D")


@pytest.mark.parametrize(
    ("rules", "hand", "plays", "equals"),
    [
        ("tarneeb", TOP_TRUMPS, "", {"AH": "KH QH"}),
        ("tarneeb", "KS QS 4S 3S 8H 3H 9D 6D 4D 2D JC 7C 2C", "", {"KS": "QS", "3S": "4S"}),
        ("tarneeb", "KS QS 7S 5S 8H 3H 9D 6D 4D 2D JC 7C 2C", "6S", {"QS": "KS"}),
        ("tarneeb", "KS QS 7S 5S 8H 3H 9D 6D 4D 2D JC 7C 2C", "6S 9S", {"QS": "KS", "5S": "7S"}),
        ("rotterdam", "JH 9H AS TS 8C 7C KD QD", "", {}),  # the eight can still make 8-9-10
        ("rotterdam", "JH 9H AS TS TC 8C 7C KD", "", {"7C": "8C"}),
        ("rotterdam four_of_a_kind=any", "JH 9H AS TS TC 8C 7C KD", "", {}),
        ("kruisjassen", "JH 9H AS TS 9C 8C 7C KD", "", {"9C": "8C 7C"}),
    ],
)
def test_cards_that_are_equal_in_effect_are_one_choice(rules, hand, plays, equals):
    advice = advised(rules, hand, calls="7" * (rules == "tarneeb"), trump="H", plays=plays, deals=30)
    assert {each.card: each.equal_cards for each in advice.prospects if each.equal_cards} == equals


@pytest.mark.parametrize("rules", ["rotterdam", "amsterdam-club", "kruisjassen", "tarneeb"])
def test_equal_cards_are_worth_the_same_to_the_solver(rules):
    rules, solver, found = Rules.of(rules), Solver(), 0
    deals = play_matches(run_of(rules, "random", 3), range(1, 20), 12 if rules.game == "tarneeb" else 150)
    for deal in deals[deals["passed"] == 0]:
        for position in positions(rules, deal)[4 * rules.tricks - 20 : 4 * rules.tricks - 4]:
            for equals in equal_cards(position.seen_by(position.turn)).values():
                if len(equals) > 1:
                    assert len({solver.value(position.after(card)) for card in equals}) == 1
                    found += 1
    assert found >= 10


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
        named = " ".join(
            f"{each.card} {each.equal_cards or ''}" for each in advise(question, 1, 30).prospects
        )
        assert sorted(named.split()) == sorted(map(card_text, position.legal_moves))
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
