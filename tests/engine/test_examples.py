"""The worked examples of the rules."""

from collections import Counter
from itertools import combinations

import pytest

from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.games.switch import outcome
from trickbook.engine.public import Roem, legal_cards, roem


@pytest.mark.parametrize(
    ("rules", "trump", "trick", "hand", "legal"),
    [
        ("rotterdam", "H", "AC 7C", "7H KS", "7H"),
        ("amsterdam", "H", "AC 7C", "7H KS", "7H KS"),
        ("amsterdam", "H", "AC TH", "7H KS", "7H"),
        ("amsterdam-club", "H", "AC TH", "7H KS", "KS"),
        ("amsterdam-club", "H", "AC TH 7C", "AH 8H", "AH"),
        ("amsterdam-club", "C", "7D KC", "7C QC", "7C QC"),
        ("amsterdam", "H", "JH 8H", "7H AS", "7H"),
        ("amsterdam", "H", "AH 8H", "JH 7H", "JH 7H"),
        ("amsterdam-club", "H", "AH 8H", "JH 7H", "JH"),
        ("kruisjassen", "H", "AC", "7C 7H KS", "7C 7H"),
        ("kruisjassen", "H", "AC", "7H KS", "7H KS"),
        ("tarneeb", "H", "AC", "2H KS", "2H KS"),
        ("tarneeb-strict", "H", "AC", "2H KS", "2H"),
    ],
)
def test_legal_cards(rules, trump, trick, hand, legal):
    assert legal_cards(rules, hand, trump=trump, trick=trick) == legal.split()


@pytest.mark.parametrize(
    ("fours", "trick", "expected"),
    [
        ("classic", "9S TS JS 7D", Roem(20, ("run_of_three",))),
        ("classic", "9S TS JS QS", Roem(50, ("run_of_four",))),
        ("classic", "7S KH QH 8D", Roem(20, ("stuk",))),
        ("classic", "JH QH KH AH", Roem(70, ("run_of_four", "stuk"))),
        ("classic", "KC AC 7D 8D", Roem(0, ())),
        ("classic", "JC JD JH JS", Roem(200, ("four_of_a_kind",))),
        ("classic", "TC TD TH TS", Roem(0, ())),
        ("with_tens", "TC TD TH TS", Roem(100, ("four_of_a_kind",))),
        ("any", "JC JD JH JS", Roem(100, ("four_of_a_kind",))),
        ("any", "7C 7D 7H 7S", Roem(100, ("four_of_a_kind",))),
    ],
)
def test_roem(fours, trick, expected):
    assert roem(Rules.of("rotterdam", four_of_a_kind=fours), trick, trump="H") == expected


def test_roem_of_all_possible_tricks():
    rules, pack = Rules.of("rotterdam"), [rank + suit for rank in "789TJQKA" for suit in "CDHS"]
    counts = Counter(roem(rules, trick, trump="H").points for trick in combinations(pack, 4))
    assert counts == {0: 35_960 - 1058, 20: 979, 40: 55, 50: 18, 70: 2, 100: 3, 200: 1}


@pytest.mark.parametrize(
    ("rules", "bid", "tricks", "points", "roems", "score"),
    [
        ("rotterdam", -1, 4, 81, (0, 0), (0, 162)),
        ("rotterdam", -1, 4, 70, (50, 0), (120, 92)),
        ("rotterdam", -1, 4, 60, (20, 0), (0, 182)),
        ("rotterdam", -1, 8, 162, (20, 0), (282, 0)),
        ("rotterdam", -1, 7, 162, (0, 0), (162, 0)),
        ("rotterdam", -1, 0, 0, (0, 20), (0, 182)),
        ("rotterdam counter_pit=true", -1, 0, 0, (0, 20), (0, 282)),
        ("leiden", 5, 5, 60, (0, 0), (60, 102)),
        ("leiden", 6, 5, 120, (20, 0), (0, 182)),
        ("kruisjassen", -1, 5, 100, (0, 0), (1, 0)),
        ("kruisjassen", -1, 5, 99, (0, 0), (0, 0)),
        ("kruisjassen", -1, 2, 46, (0, 0), (0, 1)),
        ("kruisjassen", -1, 8, 146, (0, 0), (2, 0)),
    ],
)
def test_dutch_scores(rules, bid, tricks, points, roems, score):
    assert outcome(rulebook(Rules.of(rules)), bid, tricks, points, roems)[1:] == score


@pytest.mark.parametrize(
    ("bid", "tricks", "difference", "standard"),
    [
        (8, 9, (9, 0), (9, 0)),
        (8, 13, (16, 0), (16, 0)),
        (13, 13, (26, 0), (26, 0)),
        (10, 8, (-2, 2), (-10, 5)),
        (13, 11, (-16, 16), (-16, 4)),
    ],
)
def test_tarneeb_scores(bid, tricks, difference, standard):
    assert outcome(rulebook(Rules.of("tarneeb")), bid, tricks, 0, (0, 0))[1:] == difference
    assert outcome(rulebook(Rules.of("tarneeb-standard")), bid, tricks, 0, (0, 0))[1:] == standard
