import secrets
from functools import partial

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.counting import answer_to
from trickbook.dashboard.widgets.card import card
from trickbook.dashboard.widgets.controls import bound, choice, switch, url_choice, url_switch
from trickbook.dashboard.widgets.prose import heading, notice, page_top, prose
from trickbook.dashboard.widgets.rules_picker import rules_picker
from trickbook.dashboard.widgets.text_table import text_table
from trickbook.engine.core.calls import PASS, call_label, call_text, parse_call
from trickbook.engine.core.cards import (
    DIAMONDS,
    HEARTS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    SUIT_WIDTH,
    SUITS,
    card_label,
    card_text,
    cards_in,
    mask_of,
    parse_cards,
)
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.errors import TrickbookError
from trickbook.engine.friendly import check_distinct
from trickbook.engine.games.registry import DEFAULT_GAME
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.language import tr
from trickbook.engine.rules import Rules, game_of
from trickbook.engine.state import offers_a_suit
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.strategy.advice import (
    SEATS,
    Question,
    advise,
    ask,
    can_pass,
    random_hand,
)
from trickbook.pipelines.strategy.words import advice_rows

_FORCED = "pass pass pass pass"


def show() -> None:
    page_top(
        tr("Hand advisor"),
        tr("Tap your cards. The other hands are dealt thousands of times, and every choice is played out."),
    )
    with st.container(border=True, key="card-hand"):
        rules = _rules()
        rules_picker(tr("Rules"), "advisor-rules", rules, partial(_change_rules, rules))
        hand = _pick_cards(rules)
        options = _seat_and_calls(rules)
        if offers_a_suit(rules):
            suits = {
                letter: f"{SUIT_SYMBOLS[suit]} {tr(SUIT_NAMES[suit])}" for suit, letter in enumerate(SUITS)
            }
            options["offered"] = url_switch(tr("Offered"), "offered", suits)
    filters = Filters(rules=rules.name)
    if len(hand) >= rules.tricks:
        with session.attending():
            _advice(rules, filters, options | {"hand": _text(hand)})
    if can_pass(rules):
        with st.container(horizontal=True):
            seat = url_choice(
                tr("Any hand, by seat"), "class-seat", {name: tr(name) for name in SEATS}, SEATS[0]
            )
            counts = {"any": tr("All")} | {str(count): str(count) for count in range(4)}
            aces = url_choice(tr("Side aces"), "side-aces", counts, "any", width=120)
        with st.spinner(tr("Simulating")):
            card(answer_to("play-or-pass", filters, {"seat": seat, "side_aces": aces}))


def _advice(rules: Rules, filters: Filters, options: dict[str, str]) -> None:
    with st.spinner(tr("Simulating")):
        found, advice = answer_to("hand-advice", filters, options), advise(ask(rules, **options), 1)
    with st.grid(2, min_column_width=430):
        card(found)
        with st.container(border=True, key="card-choices", gap="xsmall"):
            heading(tr("The best choices, with 95% intervals"))
            text_table(advice_rows(rules, advice.prospects[:10]))


def _rules() -> Rules:
    """The URL's own, else the filters'. A filter would leave the other pages without deals."""
    chosen = session.filters()
    usual = chosen.rules or game_of(chosen.game or DEFAULT_GAME.name).default_preset
    try:
        return find_rules(session.store(), session.parameter("under", usual))
    except TrickbookError as error:
        notice(str(error), "warning")
        return Rules.of(usual)


def _change_rules(old: Rules, new: Rules) -> None:
    session.set_parameter("under", new.name)
    for key in ("seat", "calls", *(["hand"] if old.tricks != new.tricks else [])):
        session.set_parameter(key, None)


def _text(hand: list[int]) -> str:
    return " ".join(map(card_text, cards_in(mask_of(hand))))


def _pick_cards(rules: Rules) -> list[int]:
    try:
        hand = check_distinct(rules, parse_cards(session.parameter("hand")))
    except TrickbookError as error:
        notice(str(error), "error")
        hand = []

    def keep(text: str) -> None:
        session.set_parameter("under", rules.name)
        session.set_parameter("hand", text)

    def pick(suit: int, picked: list[int]) -> None:
        others = parse_cards(session.parameter("hand")) if hand else []
        keep(_text([each for each in others if each // SUIT_WIDTH != suit] + picked))

    with st.container(gap="xsmall", key="pack"):
        for suit in reversed(range(len(SUITS))):
            cards = [each for each in cards_in(rulebook(rules).pack) if each // SUIT_WIDTH == suit]
            key, changed = bound(
                f"cards-{suit}-{rules.tricks}", [each for each in cards if each in hand], partial(pick, suit)
            )
            st.pills(
                tr(SUIT_NAMES[suit]),
                cards,
                selection_mode="multi",
                format_func=_face,
                key=key,
                on_change=changed,
                label_visibility="collapsed",
                wrap=True,
            )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            tr("Random hand"),
            icon=":material/casino:",
            on_click=lambda: keep(random_hand(rules, secrets.randbits(32))[0]),
        )
        st.button(
            tr("Clear"), type="tertiary", disabled=not session.parameter("hand"), on_click=keep, args=("",)
        )
        prose(tr("{count} of {size} cards", count=len(hand), size=rules.tricks), "intro")
    return hand


def _face(each: int) -> str:
    return f":red[{card_label(each)}]" if each // SUIT_WIDTH in (HEARTS, DIAMONDS) else card_label(each)


def _seat_and_calls(rules: Rules) -> dict[str, str]:
    seats = {name: tr(name) for name in SEATS}
    if rules.has_bids:
        return {"calls": _auction(rules)}
    if not can_pass(rules):
        return {"seat": url_switch(tr("Seat"), "seat", seats)} if not game_of(rules).has_calls else {}
    seat = url_switch(tr("Seat"), "seat", seats | {"forced": tr("forced")})
    return {"calls": _FORCED} if seat == "forced" else {"seat": seat}


def _auction(rules: Rules) -> str:
    """A box for each call so far, and one to add another. Calls that are no longer legal become passes."""

    def keep(calls: list[int]) -> None:
        session.set_parameter("calls", " ".join(map(call_text, calls)))

    def change(index: int, call: int) -> None:
        keep(heard[:index] if call == UNKNOWN else [*heard[:index], call, *heard[index + 1 :]])

    situations, heard = [Question(rules, 0, 0, (), UNKNOWN).situation.state], list[int]()
    for call in map(parse_call, session.parameter("calls").split()):
        if legal := situations[-1].is_calling and situations[-1].legal_moves:
            heard.append(call if call in legal else legal[0])
            situations.append(situations[-1].after(heard[-1]))
    seats = {seat: tr(name) for seat, name in enumerate(SEATS)}
    switch(
        tr("Seat"),
        "bidding-seat",
        seats,
        int(situations[-1].turn),
        lambda seat: keep((heard + [PASS] * 3)[:seat]),
    )
    with st.container(horizontal=True):
        for index, (situation, call) in enumerate(zip(situations, [*heard, UNKNOWN], strict=True)):
            if situation.is_calling:
                names = {UNKNOWN: tr("my turn")} | {each: call_label(each) for each in situation.legal_moves}
                title = tr("Call of: {seat}", seat=seats[int(situation.turn)])
                choice(title, f"call-{index}", names, call, partial(change, index), width=150)
    return " ".join(map(call_text, heard))
