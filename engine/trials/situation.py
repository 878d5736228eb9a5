"""A player who is to call: what they have heard, what they can choose, and how each choice turns out."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.calls import PASS, PLAY, SUIT_BID, SUIT_CALL, TRICKS_CALL
from trickbook.engine.core.dice import Dice, set_dice
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.rules import game_of
from trickbook.engine.state import State
from trickbook.engine.trials.history import MOST_MOVES, History, retrace
from trickbook.engine.trials.trials import Trial, draw_trials, play_trials

ADVISERS = Lineup.of("basic")
STYLES = ADVISERS.styles()
_MOST_ROUNDS = 60
_FEWEST_SHARE = 8  # one in so many of the wanted trials is enough, where the calls are rare
_FOR_ADVICE = 3  # after the purposes in `dealing`, so that no simulation has the same cards


class Choice(NamedTuple):
    call: int  # UNKNOWN where only trump is left to name
    trump: int = UNKNOWN
    bid: int = UNKNOWN


class Situation(NamedTuple):
    state: State

    def choices(self, trumps: Sequence[int] = range(4)) -> list[Choice]:
        """Every legal call. A bid that names no suit comes once with each of `trumps`."""
        if self.state.is_naming_trump:
            return [Choice(UNKNOWN, trump, int(self.state.table.bid)) for trump in trumps]
        return [choice for call in self.state.legal_moves for choice in self._meanings(call, trumps)]

    def draw(self, hand: int, count: int, dice: Dice) -> Array:
        """Up to `count` trials that fit the others' calls. If hardly any do, those that come nearest."""
        rules, now, kept = rulebook(self.state.rules), self.state.table, Trial.array(0)
        tables = Table.array(MOST_MOVES + 1)
        retrace(rules, now, History.new(), tables)
        for _ in range(_MOST_ROUNDS):
            drawn = Trial.array(len(kept) + count)
            _raw(drawn)[: len(kept)] = _raw(kept)
            draw_trials(rules, STYLES[0], dice, now, tables, hand, drawn[len(kept) :])
            fitting = int(np.count_nonzero(drawn["misfit"] == 0))
            nearest = np.argsort(drawn["misfit"], kind="stable")
            kept = _raw(drawn)[nearest[: min(count, max(fitting, count // _FEWEST_SHARE, 1))]].view(
                drawn.dtype
            )
            if fitting >= count:
                break
        return kept

    def play(self, trials: Array, call: int | Array, named: int | Array) -> Array:
        """A copy of the trials, played out after this call and with this trump to name."""
        played = _raw(trials).copy().view(trials.dtype)
        played["call"], played["named"] = call, named
        play_trials(rulebook(self.state.rules), STYLES, Dice.new(), self.state.table, Table.array(1), played)
        return played

    def stands(self, choice: Choice, played: Array) -> Array:
        """In which trials the choice became the contract."""
        own = (played["maker"] == self.state.turn) & (played["bid"] == choice.bid)
        return cast(Array, own & (played["trump"] == choice.trump))

    def unopposed(self, choice: Choice) -> "Situation":
        """After this bid, if nobody bids on."""
        state = self.state.after(choice.call)
        while state.is_calling:
            state = state.after(PASS)
        return Situation(state)

    def _meanings(self, call: int, trumps: Sequence[int]) -> list[Choice]:
        if call in (PASS, PLAY):
            return [Choice(call, UNKNOWN if call == PASS else int(self.state.table.offered))]
        if game_of(self.state.rules).bids_then_trump:
            return [Choice(call, trump, call - TRICKS_CALL) for trump in trumps]
        if self.state.rules.has_bids:
            return [Choice(call, call - SUIT_BID & 3, call - SUIT_BID >> 2)]
        return [Choice(call, call - SUIT_CALL)]


def dice_for(seed: int, hand: int = 0) -> Dice:
    dice = Dice.new()
    set_dice(dice, (seed, hand, 0, _FOR_ADVICE))
    return dice


def _raw(trials: Array) -> Array:
    """numpy copies records field by field, which takes longer than dealing them."""
    return trials.view(f"V{trials.itemsize}")
