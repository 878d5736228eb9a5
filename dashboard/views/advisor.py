import re
import secrets
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from trickbook.dashboard.runtime import address, playbooks, session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.chart_answers import answer_to
from trickbook.dashboard.runtime.heavy_work import remembered
from trickbook.dashboard.views.advisor_moves import MOVES, card_face, follow_deal, pick_seat
from trickbook.dashboard.widgets.card import card
from trickbook.dashboard.widgets.controls import (
    button,
    choice,
    offering,
    optional_number_box,
    url_choice,
    url_switch,
)
from trickbook.dashboard.widgets.page_part import page_part
from trickbook.dashboard.widgets.prose import notice, page_top, panel, prose
from trickbook.dashboard.widgets.rules_picker import rules_picker, url_rules
from trickbook.dashboard.widgets.text_table import text_table
from trickbook.engine.bots.settings import DEFAULT_BOT, TABLES
from trickbook.engine.core.cards import (
    SUIT_NAMES,
    SUIT_WIDTH,
    SUITS,
    card_text,
    cards_in,
    mask_of,
    parse_cards,
)
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import tr
from trickbook.engine.public import check_distinct
from trickbook.engine.state import HIDDEN
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.strategy.advice import advise
from trickbook.pipelines.strategy.question import SEATS, ask_by_options, can_pass, first_seat, random_hand
from trickbook.pipelines.strategy.tables import TABLE_NAMES, USUAL
from trickbook.pipelines.strategy.words import advice_rows, headline, reasons

_AS_ABOVE = "above"
_MOST_TOTAL = 10_000
_MOST_ROWS = 10


def show() -> None:
    page_top(
        tr("Hand advisor"),
        tr("Tap your cards, and then what the others call and play. At each of your turns you get advice."),
    )
    with st.grid(2, min_column_width=430):
        with st.container(border=True, key="card-hand"):
            rules = url_rules()
            address.pin({"under": session.parameter("under", rules.name)})
            rules_picker(tr("Rules"), "advisor-rules", rules, partial(_change_rules, rules))
            hand = _pick_cards(rules)
        with st.container(border=True, key="card-advice"):
            seat = pick_seat(rules)
            verdict = st.container(gap="xsmall", key="verdict")
            moves = follow_deal(rules, seat, mask_of(hand) if len(hand) == rules.tricks else HIDDEN)
            setting = _table_and_score(rules)
    if len(hand) < rules.tricks:
        with verdict:
            prose(tr("Tap your {size} cards to get advice.", size=rules.tricks), "intro")
    elif moves:
        _advice(rules, moves | setting | {"hand": _text(hand)}, verdict)
    if can_pass(rules):
        with page_part():
            _any_hand(rules, setting, moves)


def _advice(rules: Rules, options: dict[str, str], verdict: DeltaGenerator) -> None:
    """In a sentence in the place `verdict`, and then every choice."""
    advice = None
    with verdict, page_part():
        question = ask_by_options(rules, options)
        with st.spinner(tr("Simulating")):
            advice = remembered(tr("Simulating"), advise, question, 1)
        prose(headline(question, advice), "big")
        prose(" ".join(reasons(question, advice)))
    if advice is None:
        return
    with st.grid(2, min_column_width=430):
        card(answer_to("hand-advice", Filters(rules=rules.name), options))
        with panel("choices", tr("The best choices, with 95% intervals")):
            best = advice.prospects[:_MOST_ROWS]
            shown = tuple(each for each in advice.prospects if each in best or each == advice.recommended)
            text_table(advice_rows(question, advice._replace(prospects=shown)))


def _any_hand(rules: Rules, setting: dict[str, str], moves: dict[str, str] | None) -> None:
    seats = {name: tr(name) for name in SEATS}
    if moves and not moves["plays"]:
        seats[_AS_ABOVE] = tr("my seat, after the calls above")
    with st.container(horizontal=True):
        seat = url_choice(tr("Any hand, by seat"), "class-seat", seats, SEATS[first_seat(rules)])
        counts = {"any": tr("All")} | {str(count): str(count) for count in range(4)}
        aces = url_choice(tr("Side aces"), "side-aces", counts, "any", width=120)
    place = {key: moves[key] for key in ("seat", "calls")} if moves and seat == _AS_ABOVE else {"seat": seat}
    with st.spinner(tr("Simulating")):
        card(answer_to("play-or-pass", Filters(rules=rules.name), place | setting | {"side_aces": aces}))


def _table_and_score(rules: Rules) -> dict[str, str]:
    own = playbooks.playbook_titles(rules.game)
    table = session.parameter("table") if session.parameter("table") in (*TABLES, *own) else USUAL
    parts = [*session.parameter("score").split(","), "", ""][:3]
    boxes = dict.fromkeys([tr("Our total"), tr("Their total")], range(-_MOST_TOTAL, _MOST_TOTAL))
    if not rules.options["target"]:
        boxes[tr("This deal's number")] = range(1, int(rules.options["deals"] or 0) + 1)

    def change(index: int, value: int | None) -> None:
        typed = [*session.parameter("score").split(","), "", ""][:3]
        typed[index] = "" if value is None else str(value)
        session.set_parameter("score", ",".join(typed).rstrip(","))

    with st.expander(tr("The table and the match score"), expanded=table != USUAL or any(parts)):
        if can_pass(rules) and table not in own:
            url_switch(
                tr("How the players call"), "table", {name: tr(TABLE_NAMES[name]) for name in TABLES}, USUAL
            )
        if own:
            names = {"": tr("Bots: {name}", name=DEFAULT_BOT)} | own
            change_table = partial(session.set_parameter, "table")
            choice(tr("The table"), "table-playbook", names, table if table in own else "", change_table, 300)
        with st.container(horizontal=True):
            for index, (title, allowed) in enumerate(boxes.items()):
                value = int(parts[index]) if re.fullmatch("-?[0-9]{1,5}", parts[index]) else None
                optional_number_box(
                    title, f"score-{index}", value, allowed, partial(change, index), width=130
                )
        prose(tr("Fill in every box, and the advice aims at winning the match."), "small")
    score = parts[: len(boxes)]
    return {"bots": playbooks.written_out(table), "score": ",".join(score) if all(score) else ""}


def _change_rules(old: Rules, new: Rules) -> None:
    session.set_parameters(dict.fromkeys(MOVES), under=new.name)
    if old.game != new.game:
        session.set_parameter("score", None)
    if old.tricks != new.tricks:
        session.set_parameter("hand", None)


def _text(hand: list[int]) -> str:
    return " ".join(map(card_text, cards_in(mask_of(hand))))


def _pick_cards(rules: Rules) -> list[int]:
    try:
        hand = check_distinct(rules, parse_cards(session.parameter("hand")))
    except TrickbookError as error:
        notice(str(error), "error")
        hand = []

    def keep(text: str) -> None:
        session.set_parameters(dict.fromkeys(["plays"] if text else MOVES), hand=text)

    def pick(suit: int, picked: list[int]) -> None:
        others = parse_cards(session.parameter("hand")) if hand else []
        keep(_text([each for each in others if each // SUIT_WIDTH != suit] + picked))

    with st.container(gap="xsmall", key="pack"):
        for suit in reversed(range(len(SUITS))):
            cards = [each for each in cards_in(game_of(rules).pack) if each // SUIT_WIDTH == suit]
            faces, held = {each: card_face(each) for each in cards}, [each for each in cards if each in hand]
            box = offering(f"cards-{suit}-{rules.tricks}", faces, held, partial(pick, suit))
            st.pills(
                tr(SUIT_NAMES[suit]), **box, selection_mode="multi", label_visibility="collapsed", wrap=True
            )
    with st.container(horizontal=True, vertical_alignment="center"):
        button(
            tr("Random hand"),
            action(lambda: keep(random_hand(rules, secrets.randbits(32))[0])),
            icon="casino",
        )
        button(tr("Clear"), action(keep, ""), type="tertiary", disabled=not session.parameter("hand"))
        prose(tr("{count} of {size} cards", count=len(hand), size=rules.tricks), "intro")
    return hand
