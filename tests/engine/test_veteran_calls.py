"""How `veteran` calls: on constructed hands, and over many deals. Seat 0 calls first."""

import numpy as np
import pytest

from support.duels import deals_of
from trickbook.engine.bots.seating import styles_of
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.bots.veteran.call_choice import ContractPlan, make_plan
from trickbook.engine.bots.veteran.prospects import CERTAIN, chance_to_make
from trickbook.engine.core.calls import PASS, call_text, parse_call
from trickbook.engine.core.cards import EVERY_SUIT, QUEEN, SUITS, mask_of, parse_cards
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.klaverjas.scoring import PIT_BONUS
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.seated_bots import SeatedBots
from trickbook.engine.state import State

SCORINGS = ["tarneeb", "tarneeb-standard"]
HOPELESS, HUGE = "9S 8S 6S 4S 2S 7H 5H 3H 9D 5D 2D 8C 4C", "AS KS QS 3S AH KH 4H AD QD 5D KC 8C 4C"
GOOD, FAIR = "AH KH QH 8H 4H 2H AS KS 3S AC 4C 8D 5D", "AH QH 8H 4H KS 7S 3S QC 9C 4C 8D 5D 2D"
STRONG, WEAK = "JH 9H AH 7H AS TS 7C 8D", "8H 7H KS 8S QC 7C QD 8D"
DRAWN = "rotterdam trump_source=drawn"
HIGH_CARDS = EVERY_SUIT * (7 << QUEEN)


def position(rules, calls, **table):
    return State.start(Rules.of(rules), dealer=3).with_table(**table).after(*map(parse_call, calls.split()))


def move(state, hand, bot="veteran"):
    return SeatedBots(Lineup.of(bot), state.rules, Dice.new()).move(state.with_hand(state.turn, hand))


def call(rules, calls, hand, bot="veteran", **table):
    return call_text(move(position(rules, calls, **table), mask_of(parse_cards(hand)), bot))


def share_taken(rules, calls, **table):
    """Of 300 hands."""
    state, bots = (
        position(rules, calls, **table),
        SeatedBots(Lineup.of("veteran"), Rules.of(rules), Dice.new()),
    )
    hands = deals_of(rules, "random", 304)["hands"][:300, 0].tolist()
    return np.mean([bots.move(state.with_hand(state.turn, hand)) != PASS for hand in hands])


@pytest.mark.parametrize("rules", SCORINGS)
def test_it_passes_with_nothing_and_bids_a_huge_hand(rules):
    for calls in "", "pass", "7", "7 pass", "pass pass pass":
        assert call(rules, calls, HOPELESS) == "pass"
    assert call(rules, "", HUGE) in ("7", "8", "9")
    assert call(rules, "7", HUGE) in ("8", "9")


@pytest.mark.parametrize("rules", SCORINGS)
def test_its_auctions_look_like_those_of_people(rules):
    deals = deals_of(rules, "veteran", 4000)
    played = deals[deals["passed"] == 0]
    assert 0.6 < played["made"].mean() < 0.85
    assert all(np.mean(played["bid"] == bid) > 0.12 for bid in (7, 8, 9))
    assert 0.35 < np.mean(deals["calls"][:, 0] != PASS) < 0.7


@pytest.mark.parametrize("rules", SCORINGS)
def test_hands_with_nothing_above_a_jack_almost_never_bid(rules):
    deals = deals_of(rules, "veteran", 8000)
    bids = []
    for deal in deals[(deals["hands"] & HIGH_CARDS == 0).any(axis=1)]:
        state = State.before_calls(Rules.of(rules), deal).after(*deal.calls[deal.calls != UNKNOWN])
        bids += [made != PASS for seat, made in state.calls if not state.hands[seat] & HIGH_CARDS]
    assert len(bids) > 400 and np.mean(bids) < 0.04


def test_it_names_its_best_suit():
    state = position("tarneeb", "8 pass pass pass")
    assert SUITS[move(state, mask_of(parse_cards(GOOD)))] == "H"
    assert call("utrecht", "", "JC 9C 7C AS TS KS 8S 8D") == "C"
    assert call("leiden", "5S", STRONG) == "6H"


def test_it_reads_who_has_bid():
    assert share_taken("tarneeb", "pass 7 pass") < share_taken("tarneeb", "7") / 1.5
    assert share_taken("tarneeb", "7 8") > share_taken("tarneeb", "pass 8")


def test_it_supports_the_suit_that_partner_bid():
    hand = "AH 9H 8H AS TS 7S AD 8C"
    assert call("leiden", "5H 5S", hand).endswith("H")
    assert call("leiden", "5C 5S", hand) not in ("7H", "8H")


@pytest.mark.parametrize("rules", SCORINGS)
def test_it_outbids_its_partner_only_with_a_reason(rules):
    assert call(rules, "7 pass", "AH 8H 4H AS KS 3S AC 9C 4C 2C 8D 5D 2D") == "pass"
    assert call(rules, "7 pass", "AH KH QH JH 9H 8H 4H 2H AS 3S 4C 8D 5D") != "pass"


def test_it_sacrifices_only_when_the_opponents_would_win_the_match():
    assert call("tarneeb", "7", FAIR) == "pass"
    assert call("tarneeb", "7", FAIR, totals=(20, 20)) == "pass"
    assert call("tarneeb", "7", FAIR, totals=(25, 20)) == "8"


def test_it_plays_a_strong_suit_and_passes_a_weak_one():
    assert call("rotterdam", "", STRONG) == "H"
    assert call("rotterdam", "", WEAK) == "pass"
    assert call(DRAWN, "", STRONG, offered=SUITS.index("H")) == "play"
    assert call(DRAWN, "", STRONG, offered=SUITS.index("C")) == "pass"


def test_forehand_plays_more_hands_if_a_second_suit_would_be_drawn():
    assert share_taken(f"{DRAWN} after_passes=draw", "", offered=0) > 1.5 * share_taken(DRAWN, "", offered=0)


def test_the_last_deal_of_a_boom_is_called_by_the_score():
    level, ahead = (
        share_taken(DRAWN, "pass", offered=0, deals_played=15, totals=(1500, ours)) for ours in (1500, 1620)
    )
    assert level > ahead + 0.2


@pytest.mark.parametrize("rules", ["rotterdam", "amsterdam"])
def test_roem_and_bonuses_are_near_those_of_a_club(rules):
    deals = deals_of(rules, "veteran", 8000)
    assert 25 < np.mean(deals["roem_total"] + PIT_BONUS * (deals["pit"] & deals["made"]).astype(int)) < 31


def test_hands_that_it_rates_at_70_percent_make_about_that():
    rules = Rules.of("utrecht")
    style, plan = styles_of(Lineup.of("veteran"), rules)[0], ContractPlan.new()
    deals, chances = deals_of(rules, "veteran", 4000), []
    for deal in deals:
        state = State.before_calls(rules, deal)
        make_plan(rulebook(rules), style, Dice.new(), state.table, state.hands[state.turn], plan)
        chances.append(chance_to_make(rulebook(rules), plan.if_taken, plan.bid) / CERTAIN)
    for rating in 0.5, 0.7, 0.9:
        assert deals["made"][abs(np.array(chances) - rating) < 0.07].mean() == pytest.approx(rating, abs=0.06)
