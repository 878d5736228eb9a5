"""The advisor's account of a deal so far. The player taps each move as it is made, and the URL keeps them."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import groupby

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.widgets.controls import button, switch, url_switch
from trickbook.dashboard.widgets.prose import notice, prose
from trickbook.dashboard.widgets.table_frames import contract_of
from trickbook.engine.core.calls import PASS, call_label, call_text
from trickbook.engine.core.cards import DIAMONDS, HEARTS, SUIT_WIDTH, SUITS, card_label, card_text
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, left_to_right, tr
from trickbook.engine.state import HIDDEN, State, offers_a_suit
from trickbook.pipelines.review.words import cards_text
from trickbook.pipelines.strategy.question import (
    NO_PLAYS,
    SEATS,
    after_calls,
    can_pass,
    first_lead,
    first_seat,
    passes_before,
    read_plays,
)
from trickbook.pipelines.strategy.words import contract_label

MOVES = ("calls", "trump", "plays")  # in the URL
_NO_CALLS = "none"  # in the URL, where an empty value means that the earlier seats have passed
_ONE_ROW = 8  # more cards than this get a row for each suit


def card_face(card: int) -> str:
    face = left_to_right(card_label(card))
    return f":red[{face}]" if card // SUIT_WIDTH in (HEARTS, DIAMONDS) else face


def pick_seat(rules: Rules) -> int:
    """A URL that has calls but no seat is about whoever is in turn."""
    given, seat = session.parameter("seat"), first_seat(rules)
    with suppress(TrickbookError):
        seat = SEATS.index(given) if given in SEATS else after_calls(rules, _calls(rules, seat), UNKNOWN).turn
    switch(tr("Your seat"), "seat", dict(enumerate(map(tr, SEATS))), seat, partial(_keep, moves={}))
    return seat


def follow_deal(rules: Rules, seat: int, hand: int) -> dict[str, str] | None:
    """Show the moves so far and offer the next. If it is the player's turn, returns them as a chart's options."""
    suits = {letter: contract_label(suit) for suit, letter in enumerate(SUITS)}
    offered = url_switch(tr("Offered"), "offered", suits) if offers_a_suit(rules) else ""
    moves = {key: session.parameter(key) for key in MOVES} | {"calls": _calls(rules, seat)}
    try:
        state = after_calls(rules, moves["calls"], SUITS.index(offered) if offered else UNKNOWN)
        state = first_lead(state, moves["trump"]) if moves["trump"] or moves["plays"] else state
        state = state.with_hand(seat, hand).after(
            *read_plays(rules, moves["plays"]), players=list(map(tr, SEATS))
        )
    except TrickbookError as error:
        notice(str(error), "error")
        button(tr("Start the deal again"), action(_keep, seat, {}))
        return None
    _moves_so_far(state, seat, moves)
    _next_move(state, seat, moves)
    waits_for_trump = state.is_calling and not game_of(rules).has_calls
    if not waits_for_trump and (state.turn != seat or state.is_over or state.is_drawing):
        return None
    plays = moves["plays"] or NO_PLAYS * state.is_playing
    return moves | {"seat": SEATS[seat], "offered": offered, "plays": plays}


def _calls(rules: Rules, seat: int) -> str:
    given = session.parameter("calls")
    if given or not can_pass(rules):
        return "" if given == _NO_CALLS else given
    return " ".join([call_text(PASS)] * passes_before(rules, seat))


def _keep(seat: int, moves: Mapping[str, str]) -> None:
    session.set_parameter("seat", SEATS[seat])
    for key in MOVES:
        session.set_parameter(key, moves.get(key) or (_NO_CALLS if key == "calls" and moves else None))


def _name(other: int, seat: int) -> str:
    if other == seat:
        return tr("you")
    return tr("partner") if other == seat ^ 2 else tr(SEATS[other])


def _moves_so_far(state: State, seat: int, moves: dict[str, str]) -> None:
    calls = [call_text(call) for _, call in state.calls]
    if calls and not moves["plays"]:
        prose(tr("The calls so far. Tap one to change it."), "small")
        with st.container(horizontal=True, gap="xxsmall"):
            for index, (caller, call) in enumerate(state.calls):
                rewind = action(_keep, seat, {"calls": " ".join(calls[:index])})
                button(f"{_name(caller, seat)}: {left_to_right(call_label(call))}", rewind, f"called-{index}")
    if state.table.trump == UNKNOWN or state.is_calling:
        return
    table = state.table
    parts = [
        tr("Contract: {contract}, by {name}.", contract=contract_of(state), name=_name(table.maker, seat))
    ]
    if trick := cards_text(card for _, card in state.last_trick):
        says = later("On the table: {cards}.") if table.trick else later("Last trick: {cards}.")
        parts.append(tr(says, cards=trick))
    with st.container(horizontal=True, vertical_alignment="center", key="again-undo"):
        prose(" ".join(parts))
        last = next(key for key in reversed(MOVES) if moves[key])
        earlier = moves | {last: " ".join(moves[last].replace(",", " ").split()[:-1])}
        button(tr("Undo"), action(_keep, seat, earlier), icon="undo", type="tertiary")


def _next_move(state: State, seat: int, moves: dict[str, str]) -> None:
    if state.is_over:
        prose(tr("The deal is over."))
        return
    if state.is_playing and state.hands[seat] == HIDDEN:
        return
    name = _name(state.turn, seat)
    if state.is_playing:
        title, key = tr("Next card, by {name}:", name=name), "plays"
        offers = {card_text(card): card_face(card) for card in reversed(state.legal_moves)}
    elif state.is_calling and state.legal_moves:
        says = later("The second suit that is drawn:") if state.is_drawing else later("Next call, by {name}:")
        title, key = tr(says, name=name), "calls"
        offers = {call_text(call): left_to_right(call_label(call)) for call in state.legal_moves}
    else:
        title, key = tr("Trump is:"), "trump"
        offers = {letter: contract_label(suit) for suit, letter in enumerate(SUITS)}
    prose(title, "small")
    in_suits = state.is_playing and len(offers) > _ONE_ROW
    with st.container(gap="xxsmall", key="again-moves"):
        for _, row in groupby(offers, lambda text: in_suits and text[-1]):
            with st.container(horizontal=True, gap="xxsmall"):
                for text in row:
                    then = moves | {key: f"{moves[key]} {text}".strip()}
                    st.button(offers[text], f"move-{key}-{text}", on_click=action(_keep, seat, then))
