"""Hands as a player sorts them, problems that give nothing away, and examples that teach their rule."""

import json
import re

import pytest

from support.databases import sample
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Request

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
    line |= {"dealer": 0, "maker": 0 if rules == "kruisjassen" else 1} | (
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
