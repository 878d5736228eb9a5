"""Hands as a player sorts them, problems that give nothing away, and examples that teach their rule."""

import json
import re

import pytest

from support.databases import sample
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Request
from trickbook.engine.core.cards import card_label
from trickbook.pipelines.review.scenes import log_line, shared_deal
from trickbook.pipelines.selection import Filters

pytestmark = pytest.mark.slow
SYMBOLS = dict(zip("SHDC", "♠♥♦♣", strict=True))


def texts_of(found):
    """Each note as its lines, without markup."""
    notes = (note.text.replace("\u2009", " ").split("<br>") for note in found.figure().layout.annotations)
    return [[re.sub("<.*?>", "", line).strip() for line in lines] for lines in notes]


def hands_in(found):
    return [lines[-4:] for lines in texts_of(found) if [line[:1] for line in lines[-4:]] == list("♠♥♦♣")]


def diagram_of(store, line, **options):
    return answer(store, Request("deal-diagram", options={"log": json.dumps(line), **options}))


@pytest.mark.parametrize(
    ("rules", "ranks", "trumps", "plain"),
    [
        ("utrecht", "789TJQKA", "J 9 A 10 K Q 8 7", "A 10 K Q J 9 8 7"),
        ("kruisjassen", "789TJQKA", "J 9 A K Q 10 8 7", "A K Q J 10 9 8 7"),
        ("tarneeb", "23456789TJQKA", *["A K Q J 10 9 8 7 6 5 4 3 2"] * 2),
    ],
)
def test_a_suit_stands_on_one_line_in_the_order_of_its_ranks(store, rules, ranks, trumps, plain):
    line = {
        "rules": rules,
        "hands": [" ".join(rank + suit for rank in ranks) for suit in "SHDC"],
        "trump": "H",
    }
    line |= {"dealer": 1 if rules == "kruisjassen" else 0, "maker": 1} | (
        {"bid": 7} if rules == "tarneeb" else {}
    )
    hands = hands_in(diagram_of(store, line))
    assert [hand[seat] for seat, hand in enumerate(hands)] == [
        f"♠ {plain}",
        f"♥ {trumps}",
        f"♦ {plain}",
        f"♣ {plain}",
    ]


@pytest.mark.parametrize("cards", [0, 6, 12])
def test_a_problem_shows_all_that_the_player_has_seen_and_no_more(store, cards):
    line = sample("klaverjassen")[0]
    found = diagram_of(store, line, step=str(len(line["calls"]) + cards), problem="yes")
    plays = line["plays"].split()
    [own] = [set(hand.split()) - set(plays[:cards]) for hand in line["hands"] if plays[cards] in hand]
    [hand] = hands_in(found)
    drawn = {rank + suit[0] for suit in hand for rank in suit.split()[1:] if rank != "–"}
    drawn |= {text for lines in texts_of(found) for text in lines if re.fullmatch(r"\w+[♠♥♦♣]", text)}
    assert drawn == {card[0].replace("T", "10") + SYMBOLS[card[1]] for card in own | set(plays[:cards])}
    assert set(found.table["card"]) == own | set(plays[cards // 4 * 4 : cards])
    assert found.sentence.endswith("Which card do you play?" if cards % 4 else "What do you lead?")


LEAD = {
    "when": "decision=lead trick=1 role=maker holds=trump-jack trumps>=3",
    "try": "lowest-trump highest-trump",
}
EXPERIMENTS = [
    ("rotterdam", LEAD),
    ("rotterdam", LEAD | {"judge": "solver", "situations": "40"}),
    (
        "rotterdam trump_source=drawn",
        {"when": "decision=call trumps=3", "try": "play pass", "by": "side_aces"},
    ),
    ("tarneeb-standard", {"when": "decision=follow place=3 can_win=yes", "try": "lowest highest bot"}),
    ("amsterdam kraken=points", {"when": "holds=trump-jack", "try": "double pass"}),
]


def example_of(store, rules, options, **more):
    return answer(
        store, Request("experiment-example", Filters(rules=rules), {"situations": "300"} | options | more)
    )


@pytest.mark.parametrize(("rules", "options"), EXPERIMENTS)
def test_an_example_agrees_with_its_rule_and_shows_both_lines(store, rules, options):
    for number in "123":
        found = example_of(store, rules, options, example=number)
        example = found.statistic.details.example
        advised, other = (example.lines[place] for place in example.compared)
        us = example.state.turn % 2
        # Scored again from the cards, as anyone would who follows the table.
        leads = [
            int(score[us]) - int(score[1 - us])
            for score in (shared_deal(log_line(line.named)).deal.score for line in (advised, other))
        ]
        assert leads == [advised.score, other.score]
        assert (leads[0] > leads[1]) != ("goes wrong" in found.sentence)
        assert example.is_exception == (number == "3") and (number == "3" or not example.goes_wrong)
        assert f"{advised.ours} against {advised.theirs}".replace("-", "−") in found.sentence

        columns = [
            lines for lines in texts_of(found) if len(lines) > 7 and re.fullmatch(r"\w+[♠♥♦♣]", lines[0])
        ]
        played = [line.named.deal for line in (advised, other) if not line.named.deal.passed]
        assert columns == [
            list(map(card_label, deal.plays[place : deal.cards_played : 4]))
            for deal in played
            for place in range(4)
        ]
        underlined = [
            re.sub("<.*?>", "", each)
            for note in found.figure().layout.annotations
            for each in re.findall("<u>(.*?)</u>", note.text)
        ]
        assert underlined[2:] == [
            card_label(line.move) for line in (advised, other) if example.is_about_a_card
        ]


def test_an_example_as_a_problem_names_no_choice_and_no_other_hand(store):
    whole, problem = (example_of(store, "rotterdam", LEAD, problem=each) for each in ("no", "yes"))
    assert "Lead your highest trump." in whole.sentence and problem.sentence == "What do you lead?"
    assert hands_in(problem) == [hands_in(whole)[whole.statistic.details.example.state.turn]]
    assert len(problem.table) == 8 and "<u>" not in problem.figure().to_json().replace(
        "\\u003c", "<"
    ).replace("\\u003e", ">")
