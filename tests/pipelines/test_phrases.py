"""Conditions and choices as a player would say them."""

import re

import pytest

from trickbook.dashboard.charts.text import lines_of
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import speaking
from trickbook.pipelines.experiments.phrases import rule_sentence, situation_text, where
from trickbook.pipelines.languages import LANGUAGES, language
from trickbook.pipelines.words.conditions import Condition, simplified
from trickbook.pipelines.words.reading import read_conditions
from trickbook.pipelines.words.vocabulary import CHOICES, FEATURES

LEIDEN = Rules.of("leiden")  # it has every feature


@pytest.mark.parametrize(
    ("when", "then", "said"),
    [
        ("decision=call", "pass", "Pass."),
        ("decision=lead role=maker,partner", "draw-trumps", "As one of the makers, draw trumps."),
        ("decision=call seat=forehand,third", "play", "As forehand or third, play."),
        (
            "decision=call role=partner bid=7 trumps>=6",
            "bid-8",
            "Over your partner's bid of 7, with six or more trumps, bid 8.",
        ),
        (
            "decision=call bid=0 seat!=dealer",
            "bid-7",
            "As forehand, second or third, before anyone has bid, bid 7.",
        ),
        (
            "decision=lead trick=1 trumps=2 holds=trump-jack",
            "any-side-card",
            "On the opening lead, with two trumps including the jack, lead a side card.",
        ),
        (
            "decision=lead trumps=1 holds=top-trump suit_void=partner",
            "highest-trump",
            "With just one trump, the highest left, lead your highest trump, once your partner is known to have none.",
        ),
        (
            "decision=lead role=maker trumps_out>=1",
            "highest-trump",
            "As the maker, when the others still hold a trump, lead your highest trump.",
        ),
        (
            "decision=lead side_aces>0 voids=0 holds!=stuk",
            "side-ace",
            "With a side ace and no void, without king and queen of trumps, lead a side ace.",
        ),
        (
            "decision=discard winning=partner place>2",
            "most-points",
            "In third or fourth hand, when you cannot follow suit and your partner is winning the trick, "
            "play the card with the most points.",
        ),
        (
            "suit_holds=ace-queen trick<=4",
            "finesse",
            "In the first 4 tricks, with ace and queen in that suit, take the finesse.",
        ),
        (
            "ahead<=-100 deals_left=1",
            "play",
            "In the last deal, when you are 100 or more behind in the match, play.",
        ),
    ],
)
def test_a_rule_is_one_sentence(when, then, said):
    assert rule_sentence(read_conditions(LEIDEN, when), then) == said


def test_a_rule_in_dutch():
    with speaking(language("nl")):
        said = rule_sentence(
            read_conditions(LEIDEN, "decision=lead role=maker trumps>=2 trumps_out>=1"), "side-ace"
        )
    assert (
        said
        == "Als spelmaker, met twee of meer troeven, wanneer de anderen nog troef hebben: kom uit met een bijaas."
    )


@pytest.mark.parametrize(
    ("when", "choices", "said"),
    [
        (
            "decision=lead trick=1 role=maker trumps>=2",
            "highest-trump side-ace",
            "on the opening lead, as the maker, with two or more trumps and a side ace",
        ),
        ("decision=lead trumps<=2", "any-trump singleton", "on lead, with one or two trumps and a singleton"),
        ("decision=follow", "side-ten lowest", "with a side ten that you may play, when you follow suit"),
    ],
)
def test_that_every_choice_is_legal_is_said_too(when, choices, said):
    assert situation_text(read_conditions(LEIDEN, when), choices.split()) == said


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_condition_and_choice_has_a_phrase_of_its_own(code):
    conditions = [
        Condition(name, sign, value)
        for name, feature in FEATURES.items()
        for sign in (
            ("=", "!=")
            if len(feature.values) > 2 or feature.overlaps
            else "="
            if feature.values
            else ("=", ">=", "<=")
        )
        for value in feature.values or ("2", "3")
    ]
    with speaking(language(code)):
        said = [where([each]) for each in conditions] + [rule_sentence((), name) for name in CHOICES]
    assert len(set(said)) == len(said), [each for each in said if said.count(each) > 1]
    assert not [each for each in said if not each or re.search("[{_=]" + "|[a-z]" * (code == "ar"), each)]


def test_conditions_are_simplified():
    conditions = read_conditions(
        LEIDEN, "trumps<=7 trumps>5 trumps!=7 role!=maker role=maker,partner holds=stuk holds=stuk"
    )
    assert " ".join(map(str, simplified(conditions))) == "trumps=6 role=partner holds=stuk"


def test_a_long_arabic_label_keeps_each_line_of_a_chart_to_itself():
    with speaking(language("ar")):
        lines = lines_of(where(read_conditions(LEIDEN, "place<=3 roem_cost>=10 trumps>=2")), 20)
    assert len(lines) > 3
    assert all(len(re.findall("[\u2066-\u2068]", line)) == line.count("\u2069") for line in lines)
