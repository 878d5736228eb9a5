"""Every fault in a logged deal is found, and put into words."""

import pytest

from trickbook.engine.checking.explain import explain
from trickbook.engine.checking.faults import Wrong
from trickbook.engine.checking.replay import check_deals
from trickbook.engine.core.calls import parse_call
from trickbook.engine.core.cards import SUITS, mask_of, parse_cards
from trickbook.engine.core.deal import blank_deals
from trickbook.engine.games.rules import Rules

# Every seat holds one suit: hearts, spades, diamonds and clubs.
HANDS = [" ".join(rank + suit for rank in "J9ATKQ87") for suit in "HSDC"]
PLAYS = " ".join(rank + suit for rank in "J9ATKQ87" for suit in "HSDC")
GOOD = {"hands": HANDS, "plays": PLAYS, "dealer": 3, "maker": 0, "trump": "H"}
MIXED = [
    "AC 9H AH TH KH QH 8H JH",
    "7C 9S AS TS JS QS 8S 7S",
    "7H KS AD TD KD QD 8D 7D",
    "JC 9C TC KC QC 8C JD 9D",
]


def checked(rules, **changes):
    deals, rules = blank_deals(1), Rules.of(rules)
    deal = deals[0]
    for field, value in (GOOD | changes).items():
        if field == "hands":
            deal.hands[: len(value)] = [mask_of(parse_cards(hand)) for hand in value]
        elif field in ("plays", "calls"):
            items = parse_cards(value) if field == "plays" else [parse_call(call) for call in value.split()]
            deal[field][: len(items)] = items
            deal["cards_played" if field == "plays" else "calls_made"] = len(items)
        elif value is not None:
            deal[field] = SUITS.index(value) if isinstance(value, str) else value
    fault = check_deals(rules, deals)[0]
    return (
        deal,
        Wrong(fault.wrong),
        fault.wrong and explain(rules, deal, fault, ["Anna", "Bram", "Cor", None]),
    )


FAULTS = [
    (
        Wrong.NOT_IN_PACK,
        "rotterdam",
        {"hands": [HANDS[0].replace("7H", "2H"), *HANDS[1:]]},
        "2♥ is not in the pack",
    ),
    (
        Wrong.DEALT_TWICE,
        "rotterdam",
        {"hands": [HANDS[0].replace("7H", "7S"), *HANDS[1:]]},
        "7♠ was dealt twice",
    ),
    (Wrong.HAND_SIZE, "rotterdam", {"hands": [*HANDS[:3], "AC"]}, "seat 3 was dealt 1 cards"),
    (Wrong.PLAYED_TWICE, "rotterdam", {"plays": PLAYS.replace("9D", "JD")}, "trick 2, J♦"),
    (Wrong.NO_HANDS, "rotterdam", {"hands": [], "plays": "JH"}, "hands are missing"),
    (Wrong.NO_DEALER, "rotterdam", {"hands": [], "dealer": None}, "dealer is missing"),
    (Wrong.NO_MAKER, "rotterdam", {"maker": None}, "maker is missing"),
    (Wrong.NO_TRUMP, "rotterdam", {"trump": None}, "trump is missing"),
    (Wrong.NO_BID, "leiden", {}, "bid is missing"),
    (Wrong.CANNOT_PASS_OUT, "rotterdam", {"passed": 1}, "someone must take"),
    (Wrong.WRONG_OPENER, "rotterdam", {"calls": "H", "opener": 2, "maker": 2}, "Cor cannot call first"),
    (Wrong.ILLEGAL_CALL, "leiden", {"calls": "8H 7S"}, "call 2, Bram said “7♠” but could only say: pass, 8♠"),
    (Wrong.CALLS_RUN_ON, "rotterdam", {"calls": "H pass"}, "call 2"),
    (Wrong.CALLS_STOP_SHORT, "rotterdam", {"calls": "pass"}, "calls stop"),
    (Wrong.CALLS_DISAGREE, "rotterdam", {"calls": "pass H"}, "do not lead to"),
    (Wrong.BID_NOT_ALLOWED, "leiden", {"bid": 4}, "from 5 to 8"),
    (Wrong.BID_NOT_ALLOWED, "rotterdam", {"bid": 5}, "no auction"),
    (Wrong.NO_OFFERS, "rotterdam", {"offered": "H"}, "trump_source"),
    (Wrong.CLUBS_NOT_FIRST, "rotterdam trump_source=drawn", {"offered": "H", "deal_no": 1}, "first_clubs"),
    (
        Wrong.OFFER_IGNORED,
        "rotterdam trump_source=drawn",
        {"offered": "S", "maker": 2},
        "not the offered suit",
    ),
    (Wrong.WRONG_MAKER, "utrecht", {"maker": 1}, "Anna had to take"),
    (Wrong.WRONG_TEAM, "rotterdam", {"maker_team": 1}, "makers' team"),
    (Wrong.WRONG_FORCED, "rotterdam", {"maker": 2, "forced": 1}, "forced"),
    (Wrong.TRUMP_NOT_SHOWN, "kruisjassen", {"maker": 3}, "holds no trump"),
    (Wrong.NO_REVOKES, "kruisjassen", {"revoke": 1}, "no score for a revoke"),
    (Wrong.NOT_HELD, "rotterdam", {"plays": "JH JD"}, "Bram, who does not hold J♦"),
    (
        Wrong.ILLEGAL_CARD,
        "rotterdam",
        {"hands": MIXED, "plays": "AC 9S"},
        "Bram played 9♠ but had to follow clubs. The legal cards were: 7♣",
    ),
    (
        Wrong.ILLEGAL_CARD,
        "rotterdam",
        {"hands": MIXED, "plays": "AC 7C KS", "revoke": 3},
        "had to trump. The deal is legal under `amsterdam`",
    ),
    (Wrong.PLAYS_STOP_SHORT, "rotterdam", {"plays": "JH JS"}, "2 of 32"),
    (
        Wrong.ROEM_NOT_SHOWN,
        "rotterdam",
        {"roem": (500, 20)},
        "team b claims 20 roem, but its tricks hold only 0",
    ),
]


@pytest.mark.parametrize(("wrong", "rules", "changes", "words"), FAULTS)
def test_a_fault(wrong, rules, changes, words):
    _, found, message = checked(rules, **changes)
    assert found == wrong and words in message


def test_no_fault_goes_untried():
    assert {case[0] for case in FAULTS} == set(Wrong) - {Wrong.NOTHING}


def test_roem_that_was_not_claimed_is_missed():
    deal, wrong, _ = checked("rotterdam", roem=(300, 0))
    assert not wrong
    assert (deal.score.tolist(), deal.missed_roem.tolist(), deal.roem_total) == ([562, 0], [200, 0], 300)


@pytest.mark.parametrize(
    ("options", "score", "made"),
    [("", [0, 362], 0), ("revoke_bonus=100", [0, 462], 0), ("revoke=redeal", [0, 0], -1)],
)
def test_a_revoke(options, score, made):
    deal, wrong, _ = checked(f"rotterdam {options}", plays="JH JS JD JC 9H", revoke=0)
    assert not wrong
    assert (deal.score.tolist(), deal.made, deal.points.tolist()) == (score, made, [-1, -1])
