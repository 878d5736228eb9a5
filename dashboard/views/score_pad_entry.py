"""Entering or correcting one deal, with as few taps as can be."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.widgets.prose import heading, label, notice
from trickbook.engine.core.cards import SUIT_SYMBOLS
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.language import isolated, later, left_to_right, number, tr
from trickbook.engine.rules import Rules
from trickbook.pipelines.club.score_pad import Event, Jotting, Pad, PadDeal, score_of, strike_deal, write_deal
from trickbook.pipelines.readers.results import all_points

Value = TypeVar("Value")

_EVENTS: dict[Event, str] = {
    "nat": later("Nat"),
    "pit": later("Pit"),
    "tegenpit": later("Tegenpit"),
    "makers revoke": later("Makers revoked"),
    "defenders revoke": later("Defenders revoked"),
    "passed": later("All passed"),
}
_SUITS = {
    suit: f":{'red' if symbol in '♦♥' else 'gray'}[**{symbol}\ufe0e**]"
    for suit, symbol in enumerate(SUIT_SYMBOLS)
}


def team_names(pad: Pad) -> tuple[str, str]:
    a, b = pad.labels.teams
    return isolated(a or tr("Us")), isolated(b or tr("Them"))


def in_words(pad: Pad, deal: PadDeal) -> str:
    jotting, words = deal.jotting, []
    if jotting.maker_team is not None:
        player = None if jotting.maker is None else pad.labels.players[jotting.maker]
        words.append(isolated(player) if player else team_names(pad)[jotting.maker_team])
    if call := f"{jotting.bid or ''}{'' if jotting.trump is None else SUIT_SYMBOLS[jotting.trump]}":
        words.append(left_to_right(call))
    if jotting.event:
        words.append(tr(_EVENTS[jotting.event]))
    elif deal.made is False:
        words.append(tr("Nat") if pad.rules.game == "klaverjassen" else tr("Failed"))
    return " · ".join(words)


def enter_deal(pad: Pad, correcting: PadDeal | None) -> None:
    deal_no = correcting.number if correcting else pad.next_number
    heading(
        tr("Correct deal {number}", number=deal_no) if correcting else tr("Deal {number}", number=deal_no)
    )
    key = f"pad-{pad.source_id}-{deal_no}-{hash(correcting)}"
    jotting = _Form(pad, key, correcting.jotting if correcting else Jotting()).ask()
    with st.container(horizontal=True):
        saved = st.button(tr("Save"), f"{key}-save", type="primary", icon=":material/check:", width="stretch")
        struck = correcting is not None and st.button(tr("Delete"), f"{key}-delete", icon=":material/delete:")
        cancelled = correcting is not None and st.button(tr("Cancel"), f"{key}-cancel")
    # Under the buttons, or they would move just as they are tapped.
    with suppress(TrickbookError):
        deal = score_of(pad.rules, jotting)
        scores = (f"{name} {number(score)}" for name, score in zip(team_names(pad), deal.score, strict=True))
        notice(f"{in_words(pad, deal)}\n{' · '.join(scores)}")
    if saved:
        write_deal(session.own_store(), pad.source_id, deal_no, jotting, correcting=correcting is not None)
    elif struck:
        strike_deal(session.own_store(), pad.source_id, deal_no)
    if saved or struck or cancelled:
        st.session_state["correcting"] = None
        st.rerun()


class _Form:
    def __init__(self, pad: Pad, key: str, before: Jotting) -> None:
        self._pad, self._key, self._before = pad, key, before

    def ask(self) -> Jotting:
        rules, before = self._pad.rules, self._before
        jotting = self._maker()._replace(trump=self._buttons(tr("Trump"), "trump", _SUITS, before.trump))
        if rules.has_bids:
            bids = {bid: str(bid) for bid in range(rulebook(rules).min_bid, rules.tricks + 1)}
            tricks = {count: str(count) for count in range(rules.tricks + 1)}
            jotting = jotting._replace(
                bid=self._buttons(tr("Bid"), "bid", bids, before.bid),
                tricks=self._buttons(tr("Tricks of the makers"), "tricks", tricks, before.tricks),
            )
        figures = st.container()
        if events := _events(rules):
            jotting = jotting._replace(event=self._buttons(tr("Or"), "event", events, before.event))
        with figures:
            if rules.game != "tarneeb":
                jotting = jotting._replace(points=self._points(disabled=jotting.event is not None))
            if rules.game == "klaverjassen":
                jotting = jotting._replace(roem=self._roem())
        return jotting

    def _buttons(
        self, title: str, name: str, names: Mapping[Value, str], before: Value | None
    ) -> Value | None:
        default = before if before in names else None
        return st.pills(
            title,
            list(names),
            default=default,
            format_func=lambda each: names[each],
            key=f"{self._key}-{name}",
        )

    def _maker(self) -> Jotting:
        players, before = self._pad.labels.players, self._before
        title = tr("Dealer") if self._pad.rules.game == "kruisjassen" else tr("Who took the contract")
        if all(players):
            seat = self._buttons(
                title, "maker", {seat: label(players[seat] or "") for seat in (0, 2, 1, 3)}, before.maker
            )
            return Jotting(None if seat is None else seat % 2, seat)
        return Jotting(
            self._buttons(
                title, "maker", dict(enumerate(map(label, team_names(self._pad)))), before.maker_team
            )
        )

    def _points(self, *, disabled: bool) -> tuple[int | None, int | None]:
        """Count one team's points, and the other's follow."""
        total, keys = all_points(self._pad.rules), [f"{self._key}-points-{team}" for team in (0, 1)]

        def follow(team: int) -> None:
            counted = st.session_state[keys[team]]
            st.session_state[keys[1 - team]] = None if counted is None else total - counted

        points = []
        with st.container(horizontal=True):
            for team, name in enumerate(team_names(self._pad)):
                st.session_state.setdefault(keys[team], self._before.points[team])
                title = label(tr("Points: {team}", team=name))
                points.append(
                    st.number_input(
                        title,
                        0,
                        total,
                        None,
                        key=keys[team],
                        on_change=follow,
                        args=(team,),
                        disabled=disabled,
                        width=150,
                    )
                )
        return points[0], points[1]

    def _roem(self) -> tuple[int, int]:
        with st.container(horizontal=True):
            a, b = (
                st.number_input(
                    label(tr("Roem: {team}", team=name)),
                    0,
                    1000,
                    self._before.roem[team],
                    10,
                    key=f"{self._key}-roem-{team}",
                    width=150,
                )
                for team, name in enumerate(team_names(self._pad))
            )
        return a, b


def _events(rules: Rules) -> dict[Event, str]:
    possible: set[str] = {
        "klaverjassen": {str(event) for event in _EVENTS} - {"passed"},
        "kruisjassen": {"pit", "tegenpit"},
        "tarneeb": {"passed"} if rules.options.get("all_pass") == "redeal" else set(),
    }[rules.game]
    return {event: tr(text) for event, text in _EVENTS.items() if event in possible}
