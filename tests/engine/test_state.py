import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import plain_rules
from support.runs import run_of
from support.strategies import any_rules
from trickbook.engine.core.calls import parse_call
from trickbook.engine.core.cards import HEARTS, SUITS, card_text, cards_in, mask_of, parse_card, parse_cards
from trickbook.engine.errors import IllegalError
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.simulation import play_matches
from trickbook.engine.state import HIDDEN, State


def texts(cards):
    return sorted(map(card_text, cards))


def first_lead(rules, deal):
    state = State.before_calls(rules, deal).after(*deal.calls[: deal.calls_made])
    if not game_of(rules).has_calls:
        return state.with_contract(deal.maker, deal.trump)
    return state.after(deal.trump) if state.is_naming_trump else state


@settings(max_examples=30, deadline=None)
@given(any_rules(), st.integers(0, 10**6))
def test_stepping_through_a_deal_gives_its_legal_cards_and_its_score(rules, seed):
    deal = play_matches(run_of(rules, "random", seed), range(1, 2), 1)[0]
    state = first_lead(rules, deal)
    for card in deal.plays[: deal.cards_played]:
        trick = [card_text(each) for _, each in state.last_trick if len(state.last_trick) < 4]
        held = texts(cards_in(state.held(state.turn)))
        assert texts(state.legal_moves) == plain_rules.legal(rules, SUITS[deal.trump], trick, held)
        assert state.seen_by(state.turn).legal_moves == state.legal_moves
        assert state.seen_by(state.turn ^ 1).why_illegal(card) == ""
        state = state.after(card)
    assert state.is_over and not state.legal_moves and state.scores == tuple(deal.score)


@settings(max_examples=15, deadline=None)
@given(any_rules(), st.integers(0, 10**6))
def test_hidden_hands_never_get_stuck_and_add_up_to_a_legal_deal(rules, seed):
    choose = random.Random(seed).choice
    state = start = State.start(rules, dealer=3).with_contract(0, HEARTS, 7)
    while not state.is_over:
        state = state.after(choose(state.legal_moves))
    hands = tuple(state.table.gone_from.tolist())
    assert State(rules, start.table, hands).after(*(card for _, card in state.plays)).scores == state.scores


def test_a_seat_sees_its_own_hand_only_and_a_move_leaves_the_old_state():
    rules = Rules.of("tarneeb")
    deal = play_matches(run_of(rules), range(1, 2), 1)[0]
    state = State.before_calls(rules, deal)
    assert state.seen_by(2).hands == (HIDDEN, HIDDEN, deal.hands[2], HIDDEN)
    assert state.after(parse_call("8")).calls == [(state.turn, parse_call("8"))] and state.calls == []


@pytest.mark.parametrize(
    ("played", "card", "reason"),
    [
        ("AS", "7H", "Ada played 7♥ but had to follow spades"),
        ("AC", "7S", "had to trump"),
        ("QH", "7H", "had to overtrump"),
        ("AS", "KS", "does not hold K♠"),
        ("AS", "AS", "played twice"),
        ("", "JH", "cannot have played J♥"),
        ("AS 7S 7C 9S", "", ""),
    ],
)
def test_it_says_why_a_card_is_illegal(played, card, reason):
    hand = mask_of(parse_cards("JH 7H 8H 7S 8S 7D 8D 9D"))
    state = State.start(Rules.of("rotterdam"), dealer=3).with_hand(1, hand).with_contract(0, HEARTS)
    state = state.after(*parse_cards(played))
    if card:
        assert reason in state.why_illegal(parse_card(card), ["Bo", "Ada", "Cy", "Di"])
    else:
        with pytest.raises(IllegalError, match="cannot have played K♠"):
            state.after(*parse_cards("TS 8S KS"))
