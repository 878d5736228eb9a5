"""Entering a deal tap by tap. The address holds the taps, so Back undoes one and a link shows the same table."""

from collections.abc import Sequence
from datetime import date

import streamlit as st

from trickbook.dashboard.runtime import address, session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.widgets.card_table import Offer, Taps, card_table
from trickbook.dashboard.widgets.controls import button, choice, switch, url_choice
from trickbook.dashboard.widgets.pages import go_to, link, share
from trickbook.dashboard.widgets.players_and_date import players_and_date
from trickbook.dashboard.widgets.prose import notice, page_top, prose
from trickbook.dashboard.widgets.rules_picker import rules_picker, url_rules
from trickbook.dashboard.widgets.table_frames import (
    SUIT_ORDER,
    Drawn,
    Names,
    call_name,
    face,
    frame,
    last_move,
)
from trickbook.engine.core.cards import SUIT_WIDTH, card_text, cards_in
from trickbook.engine.errors import IllegalError, TrickbookError
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, number, tr, whole_number
from trickbook.pipelines.club.score_pad import Pad, PadDeal, load_pad, recent_pads, swap_seats
from trickbook.pipelines.play.deal_record import recorded
from trickbook.pipelines.play.entered_deal import CARD_STAGES, SEAT_STAGES, SUIT_STAGES, Entering
from trickbook.pipelines.play.store_deal import Earlier, keep_alone, keep_on_pad, stored_alone
from trickbook.pipelines.review.positions import NamedDeal
from trickbook.pipelines.review.scenes import last_step, log_line
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.strategy.words import contract_label

_PROMPTS = {
    "hands": later("Tap the hand of {name}. The fourth hand gets what is left."),
    "dealer": later("Who dealt?"),
    "opener": later("Who called first?"),
    "offered": later("Which suit was offered?"),
    "shown": later("Which card did the dealer turn up?"),
    "drawn": later("The second suit that is drawn:"),
    "call": later("What did {name} call?"),
    "trump": later("Which suit did {name} make trump?"),
    "card": later("What did {name} play?"),
}


def show() -> None:
    page_top(
        tr("Enter a deal"), tr("Tap the cards in the order they were played. The hands follow from the play.")
    )
    pad = _chosen_pad()
    rules = pad.rules if pad else url_rules()
    address.pin({"under": rules.name})
    jotted = pad and pad.deal(whole_number(session.parameter("replace")) or 0)
    is_first = bool(pad and (jotted.number if jotted else pad.next_number) == 1)
    start = Entering.start(rules, with_hands=session.parameter("start") == "hands", is_first_deal=is_first)
    entering, names = _so_far(start), Names.of(rules, pad.labels.players if pad else (None,) * 4)
    with st.grid(2, min_column_width=430):
        with st.container(key="again-entering", gap="xsmall"):
            prose(pad.name if pad else session.rules_title(rules), "small")
            _table(start, entering, names)
        with st.container():
            if entering.stage == "over":
                _keeping(entering, pad, jotted)
            if entering.stage == "over" or (entering.stage == "card" and all(entering.state.hands)):
                _ways_out(entering, pad)
            with st.container(border=True, key="card-setting"):
                _setting(entering, pad, jotted)


def _chosen_pad() -> Pad | None:
    """In a link from someone else's database, the id may name no match here, or one under other rules."""
    try:
        source_id = whole_number(session.parameter("pad"), range(1, 10**9))
        pad = cached(load_pad, session.own_store(), source_id) if source_id else None
    except TrickbookError as error:
        notice(str(error), "warning")
        return None
    return pad if pad and session.parameter("under", pad.rules.name) == pad.rules.name else None


def _so_far(entering: Entering) -> Entering:
    try:
        for tap in session.parameter("taps").split():
            entering = entering.after(tap)
    except IllegalError as error:
        notice(str(error), "warning")
        address.pin({"taps": " ".join(entering.taps)})
    return entering


def _keep(taps: Sequence[str], **parameters: object) -> None:
    session.set_parameters(parameters, taps=" ".join(taps))


def _table(start: Entering, entering: Entering, names: Names) -> None:
    def take(taps: Taps) -> None:
        kept = session.parameter("taps").split()
        wanted, now = [*kept[: taps.at], *taps.moves], start
        if taps.at <= len(kept) and wanted[: len(kept)] == kept:
            try:
                for tap in wanted:
                    now = now.after(tap)
            finally:
                _keep(now.taps)

    state, stage = entering.state, entering.stage
    if stage == "over":
        (a, b), (team_a, team_b) = map(number, state.scores), names.teams
        says = tr("Score: {a} for {team_a}, {b} for {team_b}.", a=a, b=b, team_a=team_a, team_b=team_b)
        says = says if state.plays else tr("Everyone passed.")
        whole = state.with_hands(recorded(state)[0].hands.tolist())
        shown = frame(whole, names, says=says, gathered=True, as_dealt=True)
    else:
        prompt = tr(_PROMPTS["drawn" if state.is_drawing else stage], name=names.seats[state.turn])
        told = last_move(state, names) if len(state.last_trick) == 4 else ""
        shown = frame(state, names, says=f"{told} {prompt}".strip()) | {"rows": _pack(entering, names)}
    offer = Offer(len(entering.taps), take, state.rules.tricks, _calls(entering, names), quick=True)
    card_table(state.rules.name, [shown], offer)
    with st.container(horizontal=True, gap="xsmall"):
        untouched = not entering.taps
        button(tr("Undo"), action(_undo), icon="undo", disabled=untouched)
        button(tr("Start the deal again"), action(_keep, ()), type="tertiary", disabled=untouched)


def _undo() -> None:
    _keep(session.parameter("taps").split()[:-1])


def _pack(entering: Entering, names: Names) -> list[list[Drawn]]:
    """The whole pack in a fixed order, so that a card is always in the same place."""
    state, pack = entering.state, cards_in(game_of(entering.state.rules).pack)

    def offered(card: int) -> Drawn:
        legal = card_text(card) in entering.offers
        why = "" if legal or entering.stage != "card" else state.why_illegal(card, names.seats)
        return face(card) | {"move": card_text(card), "legal": legal, "why": why[:1].upper() + why[1:]}

    suits = SUIT_ORDER if entering.stage in CARD_STAGES else ()
    return [[offered(card) for card in pack if card // SUIT_WIDTH == suit] for suit in suits]


def _calls(entering: Entering, names: Names) -> list[Drawn]:
    def name(move: int) -> str:
        if entering.stage in SEAT_STAGES:
            return names.seats[move]
        return contract_label(move) if entering.stage in SUIT_STAGES else call_name(entering.state, move)

    offers = {} if entering.stage in CARD_STAGES else entering.offers
    return [{"move": word, "name": name(move)} for word, move in offers.items()]


def _setting(entering: Entering, pad: Pad | None, jotted: PadDeal | None) -> None:
    rules, store = entering.state.rules, session.own_store()
    pads = {each.source_id: each for each in [*cached(recent_pads, store), *filter(None, [pad])]}

    def change_rules(new: Rules, **more: str | None) -> None:
        _keep(entering.taps if new.game == rules.game else (), under=new.name, **more)

    def change_pad(source_id: int) -> None:
        change_rules(pads[source_id].rules if source_id else rules, pad=str(source_id or ""), replace=None)

    if pads:
        names = {0: tr("None: a deal by itself")} | {key: f"{key}. {each.name}" for key, each in pads.items()}
        choice(tr("Match on the score pad"), "enter-pad", names, pad.source_id if pad else 0, change_pad)
    if pad:
        deals = {"": tr("As the next deal")}
        for each in reversed(pad.deals):
            deals[str(each.deal_id)] = tr("In place of deal {number}", number=each.number)
        url_choice(tr("Deal"), "replace", deals, "", "stretch")
        _, left, _, right = pad.labels.players
        if left and right and not any(each.has_cards for each in pad.deals):
            swap = tr("{first} and {second} sit the other way round", first=left, second=right)
            button(swap, action(swap_seats, store, pad.source_id), icon="swap_horiz", wrap=True)
    else:
        rules_picker(tr("Rules"), "enter-rules", rules, change_rules)
    starts = {"play": tr("The play"), "hands": tr("Four hands")}
    start = "hands" if session.parameter("start") == "hands" else "play"
    switch(tr("Start from"), "enter-start", starts, start, lambda key: _keep((), start=key))
    prose(tr("Start from four hands to set up a position, for a diagram or the solver."), "small")


def _keeping(entering: Entering, pad: Pad | None, jotted: PadDeal | None) -> None:
    store, state, memory = session.own_store(), entering.state, this_tab().memory

    def keep() -> None:
        session.check_room(1)
        deal_id = keep_on_pad(store, pad, jotted, state) if pad else keep_alone(store, state, *labels())
        memory["entered"] = deal_id

    if deal_id := memory.pop("entered", None):
        go_to("review", Filters(), own=True, deal=str(deal_id))
    with (
        st.container(border=True, key="card-keep"),
        st.form("keep-deal", border=False, enter_to_submit=False),
    ):
        if pad is None:
            earlier = cached(stored_alone, store, tuple(recorded(state)[0].hands.tolist()))
            if earlier:
                notice(
                    tr("This deal is stored already. Storing it again corrects it, with its names and date.")
                )
            players, day, _ = earlier or Earlier(played_on=date.today())
            labels = players_and_date(
                f"enter-{hash(earlier)}" if earlier else "enter", players, day, Names.of(state.rules).seats
            )
        elif jotted and jotted.score != state.scores:
            a, b = map(number, jotted.score)
            says = later(
                "The score pad has {a} to {b} for this deal. The score of these cards will replace that."
            )
            notice(tr(says, a=a, b=b), "warning")
        st.form_submit_button(tr("Store and review"), type="primary", on_click=action(keep))


def _ways_out(entering: Entering, pad: Pad | None) -> None:
    named = NamedDeal(
        entering.state.rules, recorded(entering.state)[0], pad.labels.players if pad else (None,) * 4
    )
    if all(named.deal.hands):
        is_over = entering.stage == "over"
        parameters = {"log": log_line(named), "step": "" if is_over else str(last_step(named))}
        with st.container(horizontal=True, vertical_alignment="center"):
            title = tr("Review without storing") if is_over else tr("Diagram and solver")
            link("review", title, log=parameters["log"], step=parameters["step"])
            share("review", **parameters)
