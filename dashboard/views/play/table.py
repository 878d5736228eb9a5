"""A match at the table. Until a deal is over, all that is drawn comes from what the person's seat can see."""

from collections.abc import Callable, Collection
from functools import partial

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.heavy_work import remembered
from trickbook.dashboard.runtime.scripts import reveal
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.views.play.debrief import outcome, show_debrief
from trickbook.dashboard.widgets.card_table import Offer, Taps, card_table
from trickbook.dashboard.widgets.controls import button
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.prose import notice, prose
from trickbook.dashboard.widgets.table_frames import Drawn, Names, call_name, face, frame, in_order, last_move
from trickbook.engine.core.calls import parse_call
from trickbook.engine.core.cards import SUITS, parse_card
from trickbook.engine.language import later, number, tr, whole_number
from trickbook.engine.state import State
from trickbook.pipelines.batch import against
from trickbook.pipelines.play.matches import PERSON, PracticeMatch, load_match
from trickbook.pipelines.play.open_deal import OpenDeal, change_deal, open_deal, question_at
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.strategy.advice import advise
from trickbook.pipelines.strategy.words import headline, reasons

_AFTER_CARD, _AFTER_CALL, _AFTER_TRICK, _AFTER_GATHERING = 500, 750, 1200, 250  # milliseconds


def at_table(match: PracticeMatch, leave: Callable[[], None]) -> None:
    deal = open_deal(session.own_store(), match)
    seats = Names.of(match.rules, (match.player or tr("You"), None, None, None)).seats
    names = Names(seats, (tr("We"), tr("They")))
    hint, advised = _hint(deal.state) if deal.hinted else ("", [])
    with st.grid(2, min_column_width=430):
        with st.container(key="at-table", gap="xsmall"):
            prose(score_line(match, deal.number))
            card_table(
                _key(deal), _frames(deal, names, advised), _offer(deal, advised), fresh=not deal.own_moves
            )
        with st.container(gap="xsmall"):
            if not deal.state.is_over:
                _help(deal, hint)
            verdict = st.container(key="after-deal", gap="xsmall") if deal.state.is_over else None
            _about_match(match, leave)
    if verdict:
        with verdict:
            _after_deal(deal, names)


def score_line(match: PracticeMatch, deal: int) -> str:
    ours, theirs = map(number, match.totals)
    says = later("We {ours}, they {theirs} · deal {deal} of {end}")
    if target := match.rules.options["target"]:
        says = later("We {ours}, they {theirs} · deal {deal}, to {end} points")
    end = int(target or match.rules.options["deals"] or 0)
    return tr(says, ours=ours, theirs=theirs, deal=number(deal), end=number(end))


def _key(deal: OpenDeal) -> str:
    return f"{deal.match.source_id}-{deal.number}-{deal.attempt}"


def _change(deal: OpenDeal, change: Callable[[OpenDeal], OpenDeal]) -> None:
    """Unless another tab, or the first half of a double tap, has moved on from `deal`."""
    store = session.own_store()
    load = partial(cached, load_match, store, deal.match.source_id)
    change_deal(
        store, load, lambda now: change(now) if (_key(now), now.moves) == (_key(deal), deal.moves) else now
    )


def _offer(deal: OpenDeal, advised: Collection[int]) -> Offer:
    def take(taps: Taps) -> None:
        move = whole_number("".join(taps.moves), range(64))
        if (taps.deal, taps.at) == (_key(deal), len(deal.moves)) and move in deal.state.legal_moves:
            _change(deal, lambda now: now.after(move))

    state = deal.state
    calls = [
        {"move": move, "name": call_name(state, move), "marked": move in advised}
        for move in (() if state.is_playing else state.legal_moves)
    ]
    return Offer(len(deal.moves), take, state.rules.tricks, calls)


def _frames(deal: OpenDeal, names: Names, advised: Collection[int]) -> list[Drawn]:
    """From the person's last move on. The last frame is the one to choose from."""
    frames: list[Drawn] = []
    for step in range(deal.own_moves[-1] + 1 if deal.own_moves else 0, len(deal.states)):
        seen = deal.states[step].seen_by(PERSON)
        rows = [[face(card) for card in in_order(seen, seen.held(PERSON))]]
        is_full = len(seen.last_trick) == 4
        pause = _AFTER_TRICK if is_full else _AFTER_CARD if seen.plays else _AFTER_CALL
        frames.append(frame(seen, names, own=PERSON) | {"step": 2 * step, "pause": pause, "rows": rows})
        if is_full:
            gathered = frame(seen, names, own=PERSON, gathered=True)
            frames.append(gathered | {"step": 2 * step + 1, "pause": _AFTER_GATHERING, "rows": rows})
    if deal.state.is_over:
        ending = frame(deal.state, names, says=outcome(deal.state, names), gathered=True, as_dealt=True)
        return [*frames, ending | {"step": 2 * len(deal.states)}]
    hand = [
        face(card, seen.is_playing and card in advised)
        | {"move": card, "why": seen.rule_against(card), "legal": not seen.rule_against(card)}
        for card in in_order(seen, seen.held(PERSON))
    ]
    frames[-1] |= {"rows": [hand], "says": f"{last_move(seen, names, PERSON)} {_prompt(seen)}".strip()}
    return frames


def _prompt(state: State) -> str:
    if state.is_playing:
        return tr("Your card.") if state.table.trick else tr("Your lead.")
    return tr("Your call.") if state.is_calling else tr("Name trump.")


def _hint(state: State) -> tuple[str, list[int]]:
    question = question_at(state)
    advice = remembered(tr("Hint"), advise, question, 1)
    best = advice.recommended
    assert best is not None
    if best.card:
        move = parse_card(best.card)
    else:
        move = parse_call(best.call) if best.call else SUITS.index(best.trump or "")
    return " ".join([headline(question, advice), *reasons(question, advice)]), [move]


def _help(deal: OpenDeal, hint: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        no_hint = deal.hinted or len(deal.state.legal_moves) == 1
        button(tr("Hint"), action(_change, deal, OpenDeal.with_hint), icon="lightbulb", disabled=no_hint)
        take_back = action(_change, deal, OpenDeal.taken_back)
        button(tr("Take back"), take_back, icon="undo", disabled=not deal.own_moves)
        if deal.is_repeat and not deal.match.is_finished:
            button(tr("Next deal"), action(_deal_on, deal, OpenDeal.next_deal))
    with st.container(key="hint"):
        if hint:
            notice(hint)
        # Only once, or it would pull the page down again after every click.
        shown, this_tab().memory["hint"] = this_tab().memory.get("hint"), hint
        reveal("hint" if hint and hint != shown else None)
    if deal.is_repeat:
        prose(tr("You are playing these cards again. In the match the first result stands."), "small")
    elif deal.helped:
        prose(tr("After a hint or a take-back, this deal stays out of your score against the bots."), "small")


def _deal_on(deal: OpenDeal, change: Callable[[OpenDeal], OpenDeal]) -> None:
    session.check_room(1)
    _change(deal, change)


def _after_deal(deal: OpenDeal, names: Names) -> None:
    ours, theirs = deal.match.totals
    if deal.match.is_finished:
        says = later("The match is a draw.")
        if ours > theirs:
            says = later("You win the match, {ours} to {theirs}.")
        elif ours < theirs:
            says = later("You lose the match, {ours} to {theirs}.")
        notice(tr(says, ours=number(ours), theirs=number(theirs)), "success" if ours > theirs else "info")
    with st.container(horizontal=True, gap="xsmall"):
        if not deal.match.is_finished:
            button(tr("Next deal"), action(_deal_on, deal, OpenDeal.next_deal), type="primary")
        button(tr("Play it again"), action(_deal_on, deal, OpenDeal.again), icon="replay")
    show_debrief(deal, names)


def _about_match(match: PracticeMatch, leave: Callable[[], None]) -> None:
    prose(
        tr("{rules}, with three {bot} bots.", rules=session.rules_title(match.rules), bot=match.bot), "small"
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        button(tr("Another match"), leave, type="primary" if match.is_finished else "secondary")
        if match.deals:
            filters = Filters(rules=match.rules.name, played_by=against(match.bot))
            link("matches", tr("Score sheet"), filters, own=True, match=str(match.match_id))
            link("players", tr("Your score against the bots"), filters, own=True)
