"""Deals that are entered tap by tap."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.runs import rows, run_of
from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS, card_text, cards_in
from trickbook.engine.errors import IllegalError, TrickbookError
from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.engine.simulation import play_matches
from trickbook.pipelines.club.moves import move_to
from trickbook.pipelines.club.score_pad import Jotting, load_pad, start_pad, swap_seats, write_deal
from trickbook.pipelines.play.deal_record import recorded
from trickbook.pipelines.play.entered_deal import Entering
from trickbook.pipelines.play.store_deal import keep_alone, keep_on_pad, stored_alone
from trickbook.pipelines.review.positions import NamedDeal
from trickbook.pipelines.review.scenes import is_complete, log_line, shared_deal
from trickbook.pipelines.selection import Filters

RULES = [*PRESETS, "amsterdam trump_source=drawn after_passes=draw", "rotterdam trump_source=rotating"]
NAMES = ("Anna", "Bram", "Chloë", "Daan")


def entered(rules, deal, with_hands=False):
    entering = Entering.start(Rules.of(rules), with_hands=with_hands)
    dealers_trumps = (card for card in cards_in(deal.hands[deal.dealer]) if card // 16 == deal.trump)
    taps = {
        "hands": (card_text(card) for hand in deal.hands for card in cards_in(hand)),
        "dealer": iter([str(deal.dealer)]),
        "opener": iter([str(deal.opener)]),
        "offered": iter([SUITS[deal.offered]]),
        "shown": map(card_text, dealers_trumps),
        "call": map(call_text, deal.calls[: deal.calls_made]),
        "trump": iter([SUITS[deal.trump]]),
        "card": map(card_text, deal.plays[: deal.cards_played]),
    }
    while entering.stage != "over":
        entering = entering.after(next(taps[entering.stage]))
    return entering.state


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_a_deal_that_bots_played_can_be_tapped_in_and_gives_their_hands_and_score(rules):
    for index, deal in enumerate(play_matches(run_of(rules), range(1, 2), 4)):
        found = recorded(entered(rules, deal, with_hands=bool(index % 2 or deal.passed)))[0]
        shared = shared_deal(log_line(NamedDeal(Rules.of(rules), found))).deal
        for field in ("hands", "score", "maker", "trump", "forced", "roem", "plays"):
            assert found[field].tolist() == shared[field].tolist() == deal[field].tolist(), field


@pytest.mark.slow
@settings(max_examples=25)
@given(st.sampled_from(RULES), st.booleans(), st.randoms(use_true_random=False))
def test_whatever_is_offered_leads_to_a_legal_deal(rules, with_hands, dice):
    entering = Entering.start(Rules.of(rules), with_hands=with_hands)
    while entering.stage != "over":
        if entering.stage == "card" and with_hands and len(entering.state.plays) in (0, 5):
            position = shared_deal(log_line(NamedDeal(entering.state.rules, recorded(entering.state)[0])))
            assert not is_complete(position) and position.deal.cards_played == len(entering.state.plays)
        entering = entering.after(dice.choice(list(entering.offers)))
    deal = recorded(entering.state)[0]
    assert tuple(deal.score) == entering.state.scores
    with pytest.raises(IllegalError, match="not possible"):
        entering.after("AS")


def test_a_deal_by_itself_is_peoples_and_is_stored_once(store):
    first, second = (entered("amsterdam", deal) for deal in play_matches(run_of("amsterdam"), range(1, 2), 2))
    ids = [keep_alone(store, end, NAMES, date(2026, 5, 1)) for end in (first, second, first)]
    assert ids[0] == ids[2] != ids[1]
    stored = rows(store, "SELECT origin, detail, player_2, score_a, score_b FROM deals ORDER BY deal_id")
    assert stored == [("imported", "cards", "Chloë", *end.scores) for end in (first, second)]
    move_to(store, "Tuesday", Filters(competition="default"))
    for names, day in ((("Anne", *NAMES[1:]), 1), (("Anne", *NAMES[1:]), 2), (("ANNE", *NAMES[1:]), 2)):
        again = keep_alone(store, first, names, date(2026, 5, day))
        assert rows(
            store, f"SELECT player_0, day(played_on), competition FROM deals WHERE deal_id = {again}"
        ) == [(names[0], day, "Tuesday")]
    assert rows(store, "SELECT count(*) FROM deals") == [(2,)]
    assert stored_alone(store, tuple(recorded(first)[0].hands.tolist())).players == ("ANNE", *NAMES[1:])


def test_a_deal_joins_a_score_pad_or_takes_the_place_of_a_jotted_one(store):
    first, second = (entered("amsterdam", deal) for deal in play_matches(run_of("amsterdam"), range(1, 2), 2))
    source_id = start_pad(store, Rules.of("amsterdam deals=3"), NAMES, None)
    for number in (1, 2):
        write_deal(store, source_id, number, Jotting(maker_team=1, maker=1, points=(62, 100)))
    swap_seats(store, source_id)
    pad = load_pad(store, source_id)
    assert pad.labels.players == ("Anna", "Daan", "Chloë", "Bram")
    assert rows(store, "SELECT DISTINCT player FROM players WHERE is_maker") == [("Bram",)]

    assert keep_on_pad(store, pad, pad.deals[0], first) == pad.deals[0].deal_id
    with pytest.raises(TrickbookError, match="very hands"):
        keep_on_pad(store, pad, None, first)
    keep_on_pad(store, pad, None, second)
    pad = load_pad(store, source_id)
    assert [(deal.score, deal.has_cards) for deal in pad.deals] == [
        (first.scores, True),
        ((62, 100), False),
        (second.scores, True),
    ]
    assert pad.is_finished
    with pytest.raises(TrickbookError):
        swap_seats(store, source_id)
