"""The boxes and buttons for one deal, with as few taps as can be."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from trickbook.dashboard.views.score_pad.words import EVENTS, team_names
from trickbook.dashboard.widgets.controls import in_range
from trickbook.dashboard.widgets.prose import label
from trickbook.engine.core.cards import SUIT_SYMBOLS
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import tr
from trickbook.pipelines.club.score_pad import MOST_ROEM, Jotting, Pad, possible_events
from trickbook.pipelines.stats.dimensions import KRAKEN
from trickbook.pipelines.stats.facts import has_kraken

Value = TypeVar("Value")

_SUITS = {
    suit: f":{'red' if symbol in '♦♥' else 'gray'}[**{symbol}\ufe0e**]"
    for suit, symbol in enumerate(SUIT_SYMBOLS)
}


@dataclass
class DealForm:
    """`before` is what it starts with. What is filled in stays while the user looks at another page."""

    pad: Pad
    key: str
    before: Jotting
    cleared: set[int]  # the teams whose old points gave way to new ones for the other team

    def draw(self) -> None:
        rules, game, before = self.pad.rules, game_of(self.pad.rules), self.before
        title = tr("Who took the contract") if game.has_calls else tr("Dealer")
        if all(players := self.pad.labels.players):
            self._buttons(
                title, "seat", {seat: label(players[seat] or "") for seat in (0, 2, 1, 3)}, before.maker
            )
        else:
            self._buttons(title, "team", dict(enumerate(map(label, team_names(self.pad)))), before.maker_team)
        self._buttons(tr("Trump"), "trump", _SUITS, before.trump)
        if rules.has_bids:
            bids = range(rulebook(rules).min_bid, rules.tricks + 1)
            self._buttons(tr("Bid"), "bid", {bid: str(bid) for bid in bids}, before.bid)
            tricks = {count: str(count) for count in range(rules.tricks + 1)}
            self._buttons(tr("Tricks of the makers"), "tricks", tricks, before.tricks)
        if game.has_card_points:
            self._draw_points()
        if game.has_roem:
            with st.container(horizontal=True):
                for team in (0, 1):
                    self._box(self._roem_title(team), f"roem-{team}", before.roem[team] or None, "0", step=10)
        if has_kraken(rules):
            self._buttons(
                tr("Kraken"), "doubled", {factor: tr(name) for factor, name in KRAKEN.items()}, before.doubled
            )
        if events := possible_events(rules):
            self._buttons(tr("Or"), "event", {event: tr(EVENTS[event]) for event in events}, before.event)

    def read(self) -> Jotting:
        """What is filled in now. A number that cannot be is refused."""
        before, event = self.before, self._value("event", self.before.event)
        if all(self.pad.labels.players):
            seat = self._value("seat", before.maker)
            # A deal from before the players had names knows only the team.
            team = (before.maker_team if before.maker is None else None) if seat is None else seat % 2
        else:
            seat, team = None, self._value("team", before.maker_team)
        points = (None, None) if event else (self._team_points(0), self._team_points(1))
        roem = self._team_roem(0), self._team_roem(1)
        others = {
            name: self._value(name, getattr(before, name)) for name in ("trump", "bid", "tricks", "doubled")
        }
        return Jotting(team, seat, points=points, roem=roem, event=event, **others)

    def _team_points(self, team: int) -> int | None:
        allowed = range(game_of(self.pad.rules).total_points + 1)
        return in_range(self._points_title(team), self._points()[team], allowed)

    def _team_roem(self, team: int) -> int:
        typed = self._value(f"roem-{team}", self.before.roem[team])
        return in_range(self._roem_title(team), typed, range(MOST_ROEM + 1)) or 0

    def _points(self) -> list[int | None]:
        """When one team's points are corrected, the other's old ones go, so that they follow again."""
        old = self.before.points
        now = [self._value(*self._points_box(team)) for team in (0, 1)]
        for team in (0, 1):
            is_unchanged = now[team] is not None and now[team] == old[team]
            if is_unchanged and not self.cleared and now[1 - team] not in (None, old[1 - team]):
                self.cleared.add(team)
                now[team] = None
        return now

    def _draw_points(self) -> None:
        """Count one team's points. The other's follow, and show faintly."""
        total, points = game_of(self.pad.rules).total_points, self._points()
        with st.container(horizontal=True):
            for team, other in enumerate(reversed(points)):
                rest = str(total - other) if other is not None and 0 <= other <= total else ""
                off = self._value("event", self.before.event) is not None
                self._box(self._points_title(team), *self._points_box(team), rest, step=1, disabled=off)

    def _points_box(self, team: int) -> tuple[str, int | None]:
        if team in self.cleared:
            return f"new-points-{team}", None
        return f"points-{team}", self.before.points[team]

    def _points_title(self, team: int) -> str:
        return tr("Points: {team}", team=team_names(self.pad)[team])

    def _roem_title(self, team: int) -> str:
        return tr("Roem: {team}", team=team_names(self.pad)[team])

    def _value(self, name: str, before: Any) -> Any:
        return st.session_state.get(f"{self.key}-{name}", before)

    def _box(self, title: str, name: str, before: int | None, hint: str, **more: Any) -> None:
        # A box that is given its first value as an argument could not be emptied.
        st.session_state.setdefault(key := f"{self.key}-{name}", before)
        st.number_input(
            label(title), value=None, key=key, placeholder=hint, width=150, persist_state="session", **more
        )

    def _buttons(self, title: str, name: str, names: Mapping[Value, str], before: Value | None) -> None:
        st.pills(
            title,
            list(names),
            default=before if before in names else None,
            format_func=lambda each: names[each],
            key=f"{self.key}-{name}",
            persist_state="session",
        )
