import numpy as np
import pytest

from support.calibration import bands, rated_contracts
from support.commands import trickbook
from trickbook.engine.core.cards import parse_card
from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.engine.trials.situation import dice_for
from trickbook.pipelines.strategy.advice import advise
from trickbook.pipelines.strategy.hand_classes import any_hand, hand_classes
from trickbook.pipelines.strategy.question import ask, random_hand

STRONG = "JH 9H AH 7H AS TS 8C 7D"
WEAK = "7H 8H 7S 8S QD 7D 8C KC"
TARNEEB = "AS KS QS 7S 4S AH KH 3H 9D 4D QC 7C 2C"
DRAW = ("--set", "trump_source=drawn", "--set", "after_passes=draw", "--offered", "H")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rotterdam trump_source=drawn", "tarneeb-standard"])
def test_contracts_are_made_as_often_as_they_are_rated(name):
    found = [band for band in bands(*rated_contracts(Rules.of(name), 500, 60), 5) if band[0] >= 50]
    assert len(found) >= 2
    for count, rating, made in found:
        assert abs(made - rating) < 3.3 * np.sqrt(rating * (1 - rating) / count)


@pytest.mark.slow
@pytest.mark.parametrize("name", PRESETS)
def test_any_hand_gets_advice_with_the_best_choice_first(name):
    rules = Rules.of(name)
    prospects = advise(ask(rules, random_hand(rules, 3)[0]), deals=200).prospects
    choices = {"leiden": 17, "utrecht": 4, "kruisjassen": 4}.get(name, 29 if rules.game == "tarneeb" else 5)
    assert len(prospects) == choices
    assert prospects[0].score == max(each.score for each in prospects)
    assert all(each.score_low <= each.score <= each.score_high for each in prospects)


def test_a_strong_hand_plays_and_a_weak_one_passes():
    strong, weak = (
        trickbook("advise", hand, "--deals", 1000, "--json").json["choices"] for hand in (STRONG, WEAK)
    )
    assert strong[0]["trump"] == "H" and strong[0]["made"] > 0.95
    assert weak[0]["call"] == "pass" and weak[0]["made"] is None


def test_a_higher_bid_is_never_easier_on_the_same_deals():
    choices = trickbook("advise", TARNEEB, "--deals", 300, "--json").json["choices"]
    chances = [
        each["made_unopposed"]
        for each in sorted(choices, key=lambda each: each["bid"] or 0)
        if each["trump"] == "S"
    ]
    assert chances == sorted(chances, reverse=True) and chances[0] > 0.9 > 0.1 > chances[-1]


def test_the_seed_decides_the_answer():
    first, again, other = (
        trickbook("advise", STRONG, "--deals", 100, "--seed", seed).out for seed in (5, 5, 6)
    )
    assert first == again != other


def test_the_other_hands_are_whole_and_fit_their_calls():
    rules = Rules.of("rotterdam trump_source=drawn")
    question = ask(rules, WEAK, "dealer", offered="H")
    hands = question.situation.draw(3000, dice_for(1))["hands"]
    assert (hands[:, 3] == question.state.hands[3]).all()
    assert (np.bitwise_count(hands) == 8).all() and (
        np.bitwise_count(np.bitwise_or.reduce(hands, axis=1)) == 32
    ).all()
    # By chance one hand in ten has both top trumps. Only forehand, who gets another turn, passes with them.
    both = 1 << parse_card("JH") | 1 << parse_card("9H")
    assert (hands[:, 1:3] & both == both).mean() < 0.05


def test_a_call_that_the_bots_never_make_is_taken_as_a_strong_hand():
    rules = Rules.of("tarneeb-standard")
    high, low = (advise(ask(rules, TARNEEB, calls=calls), deals=400) for calls in ("12", "7"))
    assert low.usual_calls and not high.usual_calls
    question = ask(rules, TARNEEB, calls="12")
    aces = sum(1 << parse_card(ace) for ace in ("AC", "AD"))
    assert np.bitwise_count(question.situation.draw(400, dice_for(1))["hands"][:, 0] & aces).mean() > 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["JH JH AH 7H AS TS 8C 7D"], "J♥ is given twice"),
        (["JH 9H AH"], "has 8 cards, but this one has 3"),
        ([STRONG, "--rules", "tarneeb"], "has 13 cards, but this one has 8"),
        (["JH 9H AH 2H AS TS 8C 7D"], "2♥ is not in the pack"),
        (["JH 9H AH XX AS TS 8C 7D"], "“XX” is not a card"),
        ([STRONG, "--seat", "north"], "Choose from: forehand"),
        ([STRONG, "--seat", "dealer", "--calls", "pass"], "another seat: second"),
        ([STRONG, "--calls", "H"], "nothing left to choose"),
        ([TARNEEB, "--calls", "9 8"], "Call 2 cannot be “8”"),
        ([STRONG, "--set", "trump_source=drawn"], "Say which was offered"),
        ([STRONG, "--offered", "H"], "offer no suit"),
        ([STRONG, "--rules", "utrecht", "--seat", "1"], "choice to make: forehand"),
        ([STRONG, "--bots", "expert"], "too slow"),
        ([STRONG, "--bots", "reckless"], "no bot or playbook called"),
        ([STRONG, "--score", "900,800"], "Add this deal's number"),
        ([STRONG, "--score", "900,800,17"], "from 1 to 16"),
        ([STRONG, "--score", "-5,800,7"], "cannot be below 0"),
        ([TARNEEB, "--score", "ahead"], "such as 25,18"),
        ([TARNEEB, "--score", "31,4"], "the match is over"),
        ([STRONG, "--plays", ""], "trump is missing"),
        ([TARNEEB, "--trump", "S"], "Nobody has bid"),
        ([STRONG, "--calls", "H", "--trump", "S"], "The calls make hearts trump"),
        ([STRONG, "--calls", "H", "--plays", "JH"], "cannot have played J♥"),
        ([STRONG, "--calls", "H", "--plays", "KS KS"], "K♠ is given twice"),
        ([STRONG, "--calls", "H", "--plays", "KS", "--seat", "third"], "another seat: second"),
        ([STRONG, "--calls", "H", "--plays", "KS 8C 7S 8S QS"], "played 8♣ but had to follow spades"),
        ([STRONG, "--rules", "kruisjassen", "--trump", "JH"], "must be the dealer's"),
        ([STRONG, *DRAW, "--calls", "pass pass pass pass"], "a second suit is drawn"),
        ([STRONG, "--deals", "0"], "deals cannot be “0”"),
    ],
)
def test_a_bad_question_gets_a_clear_message(arguments, message):
    outcome = trickbook("advise", *arguments)
    assert outcome.status == 2 and message in outcome.err and not outcome.out


def test_few_deals_still_give_a_chance():
    outcome = trickbook(
        "advise", STRONG, "--rules", "leiden", "--calls", "pass pass pass pass", "--deals", 60
    )
    assert "♥ hearts as trump" in outcome.out and "The chance of making it" in outcome.out


@pytest.mark.slow
def test_a_longer_suit_bids_higher():
    table = hand_classes(any_hand(Rules.of("tarneeb-standard"), "forehand"), None, 8000, 1)
    calls = table.set_index(["trump_length", "strength"])["call"]
    assert calls["4", "≤7"] == calls["5", "≤7"] == "pass" and calls["7", "12–15"][-1] in "789"


def test_good_trumps_play_and_poor_ones_pass():
    table = hand_classes(any_hand(Rules.of("rotterdam trump_source=drawn"), "third"), None, 8000, 1)
    calls = table.set_index(["trump_length", "honours"])["call"]
    assert calls["3", "jack and nine"] == "play" and calls["1", "no jack or nine"] == "pass"
    assert table["deals"].sum() == 8000
