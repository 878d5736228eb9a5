"""What a good player would do with the cards, on constructed positions. Seat 0 leads, and hearts are trump."""

import numpy as np
import pytest

from support.duels import deals_of
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.cards import ACE, HEARTS, TEN, card_text, mask_of, parse_cards
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rules import Rules
from trickbook.engine.seated_bots import SeatedBots
from trickbook.engine.state import State


def card(rules, played, hand, maker=0, bot="veteran"):
    rules = Rules.of(rules)
    state = State.start(rules, dealer=3).with_contract(maker, HEARTS, 8 if rules.has_bids else UNKNOWN)
    state = state.after(*parse_cards(played))
    return card_text(
        SeatedBots(Lineup.of(bot), rules, Dice.new()).move(
            state.with_hand(state.turn, mask_of(parse_cards(hand)))
        )
    )


def test_the_maker_draws_trumps_and_a_defender_does_not():
    assert card("rotterdam", "", "JH 9H AH 7H AS 8S 7C 8D") in ("JH", "9H")
    assert card("rotterdam", "", "9H 8H AS 8S KC 7C QD 8D", maker=1)[1] != "H"


def test_it_feeds_points_to_its_partner_and_not_to_the_opponents():
    hand = "TC 7C AS KS 9D 8D 8H 7H"
    assert card("rotterdam", "9C QH KC", hand) == "TC"
    assert card("rotterdam", "AC 9C QC", hand) == "7C"


def test_it_makes_roem_for_its_own_side_and_avoids_giving_it_away():
    assert card("rotterdam", "8C AC 9C", "7C QC AS KS 9D 8D 8H 7H") == "7C"
    assert card("rotterdam", "AC 8C 9C", "7C QC AS KS 9D 8D 8H 7H") == "QC"


def test_in_tarneeb_it_wins_as_cheaply_as_it_can_and_spares_partners_trick():
    hand = "AS QS 3S 9C 8C 4C 2C JD 6D 5D 9H 4H 3H"
    assert card("tarneeb", "TS 4S 5S", hand) == "QS"
    assert card("tarneeb", "4S KS 5S", hand) == "3S"
    hand = "9C 8C 4C 2C QD JD 6D 5D 3D 2D 9H 4H 3H"
    assert card("tarneeb", "AS 4S 5S", hand) == "3H"
    assert card("tarneeb", "4S AS 5S", hand)[1] != "H"


def test_in_kruisjassen_it_trumps_a_rich_trick_though_it_could_follow():
    assert card("kruisjassen", "AC KC TC", "7C 8H 7H 9S 8S 7S 9D 7D", maker=3)[1] == "H"


def test_a_defender_seldom_opens_with_a_trump_or_away_from_an_ace():
    deals = deals_of("rotterdam", "veteran", 8000)
    leader, lead = deals["dealer"] + 1 & 3, deals["plays"][:, 0].astype(int)
    defends = leader & 1 != deals["maker_team"]
    holds_the_ace = deals["hands"][np.arange(len(deals)), leader] >> (lead & ~15) + ACE & 1
    under_it = holds_the_ace & ~np.isin(lead & 15, (ACE, TEN)) & (lead >> 4 != deals["trump"])
    assert under_it[defends].mean() < 0.02 and np.mean((lead >> 4 == deals["trump"])[defends]) < 0.08


@pytest.mark.parametrize("signal", ["7S", "7D"])
def test_it_leads_the_suit_that_partner_signalled(signal):
    assert card("amsterdam", f"AC 7C {signal} QC", "AC KS 8S KD 8D 8C 8H 7H")[1] == signal[1]


def test_it_signals_its_ace_more_often_with_signals_than_without():
    def honesty(bot):
        """Of the low discards on partner's lead in the first trick, the share that has the ace behind it."""
        deals = deals_of("amsterdam", bot, 16_000)
        lead, third = deals["plays"][:, 0].astype(int), deals["plays"][:, 2].astype(int)
        discards = (third >> 4 != lead >> 4) & (third >> 4 != deals["trump"]) & (third & 15 <= ACE - 5)
        hands = deals["hands"][np.arange(len(deals)), deals["dealer"] + 3 & 3]
        return np.mean((hands >> (third & ~15) + ACE & 1)[discards])

    assert honesty("veteran") > honesty("veteran:signals=false") + 0.1
