"""A deal that is entered tap by tap. The taps are words, so that an address can hold them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import CLUBS, SUIT_WIDTH, SUITS, card_text, cards_in
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.errors import IllegalError
from trickbook.engine.games.match import opening_seat
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import tr
from trickbook.engine.state import State, offers_a_suit

Stage: TypeAlias = Literal["hands", "dealer", "opener", "offered", "shown", "call", "trump", "card", "over"]
SEAT_STAGES, SUIT_STAGES, CARD_STAGES = ("dealer", "opener"), ("offered", "trump"), ("hands", "shown", "card")
_SPELLINGS: dict[str, Callable[[int], str]] = {
    **dict.fromkeys(SEAT_STAGES, str),
    **dict.fromkeys(SUIT_STAGES, SUITS.__getitem__),
    **dict.fromkeys(CARD_STAGES, card_text),
}


@dataclass(frozen=True)
class Entering:
    """Like a `State`, but it begins before the deal: with the hands if they are wanted, the dealer, and what is turned up."""

    state: State
    opening: tuple[Stage, ...]  # what is still to be asked before the first call
    is_first_deal: bool = False
    taps: tuple[str, ...] = ()

    @staticmethod
    def start(rules: Rules, *, with_hands: bool = False, is_first_deal: bool = False) -> "Entering":
        asked: dict[Stage, bool] = {
            "hands": with_hands,
            "dealer": True,
            "opener": len(_openers(rules, 0)) > 1,
            "offered": offers_a_suit(rules),
            "shown": not game_of(rules).has_calls,
        }
        state = State.start(rules, dealer=3).with_table(dealer=UNKNOWN, turn=0 if with_hands else UNKNOWN)
        return Entering(state, tuple(stage for stage in asked if asked[stage]), is_first_deal)

    @property
    def stage(self) -> Stage:
        state = self.state
        if self.opening:
            return self.opening[0]
        if state.is_over:
            return "over"
        return "card" if state.is_playing else "call" if state.is_calling else "trump"

    @cached_property
    def offers(self) -> dict[str, int]:
        """What can be tapped next: a seat, a suit, a card or a call, by its word."""
        spell = _SPELLINGS.get(self.stage, call_text)
        return {spell(each): each for each in self._possible()}

    def after(self, tap: str) -> "Entering":
        if tap not in self.offers:
            raise IllegalError(
                tr("“{text}” is not possible at this point, so it is left out.", text=tap[:20])
            )
        state = self._moved(self.offers[tap])
        is_dealing = self.stage == "hands" and not state.hands[3]
        return Entering(state, self.opening[not is_dealing :], self.is_first_deal, (*self.taps, tap))

    def _possible(self) -> Iterable[int]:
        state, rules = self.state, self.state.rules
        match self.stage:
            case "hands":
                return cards_in(game_of(rules).pack & ~sum(state.hands))
            case "dealer":
                return range(4)
            case "opener":
                return _openers(rules, int(state.table.dealer))
            case "offered":
                starts_in_clubs = rules.options["trump_source"] == "drawn" and rules.options["first_clubs"]
                return [CLUBS] if self.is_first_deal and starts_in_clubs else range(len(SUITS))
            case "shown":
                return cards_in(state.hands[state.table.dealer] or game_of(rules).pack)
        return state.legal_moves

    def _moved(self, move: int) -> State:
        state = self.state
        match self.stage:
            case "hands":
                return _dealt(state, move)
            case "dealer":
                return state.with_table(dealer=move, turn=State.start(state.rules, dealer=move).turn)
            case "opener":
                return state.with_table(turn=move)
            case "offered":
                return state.with_table(offered=move)
            case "shown":
                return state.with_table(shown=move, forced=True).with_contract(
                    state.table.dealer, move // SUIT_WIDTH
                )
        return state.after_any(move)


def _openers(rules: Rules, dealer: int) -> list[int]:
    return sorted({opening_seat(rulebook(rules), dealer, winners) for winners in (0, 1)})


def _dealt(state: State, card: int) -> State:
    """The seats are filled in turn, and the last gets what is left."""
    hands = list(state.hands)
    hands[state.turn] |= 1 << card
    turn = sum(hands).bit_count() // state.rules.tricks
    if turn == 3:
        hands[3], turn = game_of(state.rules).pack & ~sum(hands), UNKNOWN
    return state.with_hands(hands).with_table(turn=turn)
