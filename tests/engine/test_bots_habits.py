"""What a club player would do, on constructed positions. Seat 0 leads the first trick, or calls first."""

import pytest

from trickbook.engine.bots.basic import basic_move
from trickbook.engine.bots.seating import styles_of
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.calls import call_text, parse_call
from trickbook.engine.core.cards import SUITS, card_text, mask_of, parse_cards
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.table import NAMING_TRUMP, PLAYING, Table, clear_table
from trickbook.engine.games.play import legal_cards, make_call, play_card
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.games.switch import legal_calls


def sit_down(rules, hand, bot):
    table = Table.new()
    clear_table(table, 3)
    return (
        rulebook(Rules.of(rules)),
        styles_of(Lineup.of(bot), Rules.of(rules))[0],
        table,
        mask_of(parse_cards(hand)),
    )


def card(rules, played, hand, maker=0, bot="basic", points=(0, 0)):
    """Hearts are trump."""
    book, style, table, held = sit_down(rules, hand, bot)
    table.phase, table.maker, table.trump = PLAYING, maker, SUITS.index("H")
    table.points[:] = points
    for earlier in parse_cards(played):
        play_card(book, table, earlier)
    return card_text(basic_move(book, style, Dice.new(), table, held, legal_cards(book, table, held)))


def call(rules, calls, hand, bot="basic", offered=None, totals=(0, 0)):
    book, style, table, held = sit_down(rules, hand, bot)
    table.offered, table.totals[:] = SUITS.index(offered) if offered else -1, totals
    for earlier in calls.split():
        make_call(book, table, parse_call(earlier))
    return call_text(basic_move(book, style, Dice.new(), table, held, legal_calls(book, table)))


def test_the_maker_draws_trumps_and_a_defender_does_not():
    assert card("rotterdam", "", "JH 9H AH 7H AS 8S 7C 8D") == "JH"
    assert card("rotterdam", "", "9H 8H AS 8S KC 7C QD 8D", maker=1)[1] != "H"
    assert card("tarneeb", "", "AH KH QH 8H 4H 2H AS 7S 3S 9C 4C 8D 5D") == "AH"


def test_it_stops_drawing_once_the_opponents_have_no_trumps():
    hand = "9H AH TH AS 8S 7C 8D"
    assert card("rotterdam", "JH 7H 8H QH", hand)[1] == "H"
    assert card("rotterdam", "JH 7D 8H 8C", hand)[1] != "H"


def test_it_remembers_that_which_cards_have_become_the_highest():
    assert card("rotterdam", "JH QH 8H KH  9H AH TH 8D  AS 9S 8S QS", "TS 7S 8C 7C 7D") == "TS"
    assert card("rotterdam", "JH QH 8H KH  9H AH TH 8D  AD 9D JD QD", "TS 7S 8C 7C 7D") != "TS"
    assert card("tarneeb", "AS 2S 3S 4S", "KS 9S 8C 7C 3C 9D 7D 2D 4D 7H 3H 2H", maker=1) == "KS"


def test_it_feeds_points_to_its_partner_and_not_to_the_opponents():
    hand = "TC 7C AS KS 9D 8D 8H 7H"
    assert card("rotterdam", "9C QH KC", hand) == "TC"
    assert card("rotterdam", "AC 9C QC", hand) == "7C"
    assert card("rotterdam", "9C AC QC", "TS 8S 7S KD 9D 8D 7D JS") == "TS"


def test_it_makes_roem_for_its_own_side_and_avoids_giving_it_away():
    assert card("rotterdam", "8C AC 9C", "7C QC AS KS 9D 8D 8H 7H") == "7C"
    assert card("rotterdam", "AC 8C 9C", "7C QC AS KS 9D 8D 8H 7H") == "QC"


def test_it_does_not_leave_a_run_open_for_the_opponents():
    hand = "8C JC AS KS 9D 8D 8H 7H"
    assert card("rotterdam", "7C AC", hand) == "JC"
    assert card("rotterdam", "KC AC", hand) == "8C"


def test_amsterdam_lets_it_keep_its_trump_on_partners_trick():
    hand = "QH 7H TS 8S 7S KD 9D 8D"
    assert card("rotterdam", "7C AC 9C", hand)[1] == "H"
    assert card("amsterdam", "7C AC 9C", hand)[1] != "H"
    assert card("amsterdam", "AC 7C 9C", hand)[1] == "H"


def test_it_signals_the_suit_of_its_ace_and_no_other():
    for hand, suit in [("AS 8S 7S KD 8D 7D 9H 7H", "S"), ("KS 8S 7S AD 8D 7D 9H 7H", "D")]:
        assert card("amsterdam", "AC 7C", hand)[1] == suit


def test_it_gives_up_a_little_to_signal():
    hand = "AS 8S 7S JD 8D 7D 9H 7H"
    assert card("amsterdam", "AC 7C", hand)[1] == "S"
    assert card("amsterdam", "AC 7C", hand, bot="basic:signals=false")[1] == "D"


@pytest.mark.parametrize("signal", ["7S", "7D"])
def test_it_leads_the_suit_that_partner_signalled_if_it_reads_signals(signal):
    played, hand = f"AC 7C {signal} QC", "KS 8S KD 8D 8C 8H 7H"
    assert card("amsterdam", played, hand)[1] == signal[1]
    assert card("amsterdam", played, hand, bot="basic:signals=false")[1] == "C"


def test_in_tarneeb_it_wins_as_cheaply_as_it_can_and_spares_partners_trick():
    hand = "AS QS 3S 9C 8C 4C 2C JD 6D 5D 9H 4H 3H"
    assert card("tarneeb", "TS 4S 5S", hand) == "QS"
    assert card("tarneeb", "4S KS 5S", hand) == "3S"


def test_in_tarneeb_it_trumps_only_the_opponents_trick_unless_it_must():
    hand = "9C 8C 4C 2C QD JD 6D 5D 3D 2D 9H 4H 3H"
    assert card("tarneeb", "AS 4S 5S", hand) == "3H"
    assert card("tarneeb", "4S AS 5S", hand)[1] != "H"
    assert card("tarneeb-strict", "4S AS 5S", hand) == "3H"


def test_in_kruisjassen_it_trumps_a_rich_trick_though_it_could_follow():
    hand = "7C 8H 7H 9S 8S 7S 9D 7D"
    assert card("kruisjassen", "AC KC TC", hand, maker=3)[1] == "H"


def test_in_kruisjassen_it_spends_a_trump_to_keep_100_within_reach():
    hand = "7C 8H 8S 7S"
    assert card("kruisjassen", "JC 8C 9C", hand, maker=3, points=(20, 60)) == "7C"
    assert card("kruisjassen", "JC 8C 9C", hand, maker=3, points=(46, 60)) == "8H"


STRONG, WEAK = "JH 9H AH 7H AS TS 7C 8D", "8H 7H KS 8S QC 7C QD 8D"


def test_it_takes_the_contract_in_its_best_suit_or_passes():
    assert call("rotterdam", "", STRONG) == "H"
    assert call("rotterdam", "", WEAK) == "pass"
    assert call("utrecht", "", "JC 9C 7C AS TS KS 8S 8D") == "C"


def test_it_judges_an_offered_suit():
    assert call("rotterdam trump_source=drawn", "pass", STRONG, offered="H") == "play"
    assert call("rotterdam trump_source=drawn", "pass", STRONG, offered="C") == "pass"
    assert call("rotterdam trump_source=drawn", "pass pass pass pass", STRONG, offered="C") == "H"


def test_it_bids_in_leiden_as_far_as_its_hand_goes():
    assert call("leiden", "5S", STRONG) == "6H"
    assert call("leiden", "7S", STRONG) == "pass"
    assert call("leiden", "", WEAK) == "pass"
    assert call("leiden min_bid=8", "pass pass pass pass", STRONG) == "8H"


GOOD_HAND, FAIR_HAND = "AH KH QH 8H 4H 2H AS KS 3S AC 4C 8D 5D", "AH QH 8H 4H KS 7S 3S QC 9C 4C 8D 5D 2D"


def test_in_tarneeb_it_outbids_the_opponents_and_names_its_best_suit():
    assert call("tarneeb-standard", "7", GOOD_HAND) in ("8", "9")
    assert call("tarneeb-standard", "8", FAIR_HAND) == "pass"
    book, style, table, hand = sit_down("tarneeb", GOOD_HAND, "basic")
    table.phase = NAMING_TRUMP
    assert SUITS[basic_move(book, style, Dice.new(), table, hand, 0b1111)] == "H"


def test_it_bids_on_where_failing_is_cheap():
    assert call("tarneeb", "7", FAIR_HAND) != "pass"
    assert call("tarneeb-standard", "7", FAIR_HAND) == "pass"


def test_it_does_not_let_the_opponents_buy_the_match():
    hand = "AH KH QH 4H 2H AS 7S 3S QC 9C 4C 8D 5D"
    assert call("tarneeb-standard", "8", hand) == "pass"
    assert call("tarneeb-standard", "8", hand, totals=(25, 20)) == "9"


@pytest.mark.parametrize(
    ("rules", "hand"),
    [
        ("rotterdam", "9H KH 7H AS 8S QC 7C 8D"),
        ("leiden", "JH 9H 7H AS 8S AC 7C 8D"),
        ("tarneeb-standard", FAIR_HAND),
    ],
)
def test_boldness_decides_a_doubtful_hand(rules, hand):
    assert call(rules, "pass", hand, "basic:boldness=-5") == "pass"
    assert call(rules, "pass", hand, "basic:boldness=5") != "pass"
