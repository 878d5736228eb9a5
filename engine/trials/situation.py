"""A player who is to move: what they can choose, how the other cards may lie, and how each choice turns out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from trickbook.engine.bots.seating import styles_of
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.calls import PASS, PLAY, SUIT_BID, SUIT_CALL, TRICKS_CALL
from trickbook.engine.core.dice import Dice, set_dice
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import game_of
from trickbook.engine.state import State
from trickbook.engine.trials.history import MOST_MOVES, History, retrace
from trickbook.engine.trials.sample_hands import Clues, draw_trials
from trickbook.engine.trials.trials import Trial, play_trials
from trickbook.engine.trials.unseen import Unseen, survey

_MOST_ROUNDS = 40
_FEWEST_SHARE = 5  # one in so many of the wanted trials is enough, where the moves so far are rare
_FOR_ADVICE = 3  # after the purposes in `dealing`, so that no simulation has the same cards


class Candidate(NamedTuple):
    """A call with the contract that it aims at, a trump to name, or a card."""

    call: int = UNKNOWN
    trump: int = UNKNOWN
    bid: int = UNKNOWN
    card: int = UNKNOWN

    @property
    def move(self) -> int:
        return max(self.call, self.card)

    @property
    def is_contract(self) -> bool:
        return self.trump != UNKNOWN


class Situation(NamedTuple):
    """Only the hand of the player in turn is used. If it is hidden, each trial deals another."""

    state: State
    bots: Lineup  # quick ones: the chooser's team, and the opponents

    def choices(self, trumps: Sequence[int] = range(4)) -> list[Candidate]:
        """Every legal move. A bid that names no suit comes once with each of `trumps`."""
        if self.state.is_playing:
            return [Candidate(card=card) for card in self.state.legal_moves]
        if self.state.is_naming_trump:
            return [Candidate(UNKNOWN, trump, int(self.state.table.bid)) for trump in trumps]
        return [choice for call in self.state.legal_moves for choice in self._meanings(call, trumps)]

    def draw(self, count: int, dice: Dice) -> Array:
        """Up to `count` trials that fit the others' moves. If hardly any do, those that come nearest."""
        rules, state, styles = rulebook(self.state.rules), self.state, self._styles()
        clues = Clues(
            state.table, state.hands[state.turn], Unseen.new(), History.new(), Table.array(MOST_MOVES + 1)
        )
        retrace(rules, state.table, clues.history, clues.tables)
        if state.is_playing:
            survey(rules, state.table, state.turn, clues.hand, clues.unseen)
        kept, limit = Trial.array(0), np.inf
        for _ in range(_MOST_ROUNDS):
            drawn = Trial.array(len(kept) + count)
            _raw(drawn)[: len(kept)] = _raw(kept)
            draw_trials(rules, styles, dice, clues, limit, drawn[len(kept) :])
            fitting = int(np.count_nonzero(drawn["misfit"] == 0))
            nearest = np.argsort(drawn["misfit"], kind="stable")[
                : min(count, max(fitting, count // _FEWEST_SHARE, 2))
            ]
            # They stay in the order of drawing, so that the first few are a fair sample of them all.
            kept, limit = _raw(drawn)[np.sort(nearest)].view(drawn.dtype), float(drawn["misfit"][nearest[-1]])
            if fitting >= count:
                break
        return kept

    def play(self, trials: Array, move: int | Array, named: int | Array) -> Array:
        """A copy of the trials, played out after this move and with this trump to name."""
        played = _raw(trials).copy().view(trials.dtype)
        played["move"], played["named"] = move, named
        tables = Table.array(1)
        tables[0] = self.state.table
        play_trials(
            rulebook(self.state.rules), self._styles(), Dice.new(), tables, played[None], Table.array(1)
        )
        return played

    def play_unopposed(self, trials: Array, choice: Candidate) -> Array:
        """As `play`, for a bid over which nobody may bid."""
        state = self.state.after(choice.call)
        while state.is_calling:
            state = state.after(PASS)
        same_team = state.turn & 1 == self.state.turn & 1
        bots = self.bots if same_team else self.bots.swapped
        return Situation(state, bots).play(trials, UNKNOWN, choice.trump)

    def _styles(self) -> Array:
        return styles_of(self.bots.swapped if self.state.turn & 1 else self.bots, self.state.rules)

    def _meanings(self, call: int, trumps: Sequence[int]) -> list[Candidate]:
        if call in (PASS, PLAY):
            return [Candidate(call, UNKNOWN if call == PASS else int(self.state.table.offered))]
        if game_of(self.state.rules).bids_then_trump:
            return [Candidate(call, trump, call - TRICKS_CALL) for trump in trumps]
        if self.state.rules.has_bids:
            return [Candidate(call, call - SUIT_BID & 3, call - SUIT_BID >> 2)]
        return [Candidate(call, call - SUIT_CALL)]


def dice_for(seed: int, hand: int = 0) -> Dice:
    dice = Dice.new()
    set_dice(dice, (seed, hand, 0, _FOR_ADVICE))
    return dice


def _raw(trials: Array) -> Array:
    """numpy copies records field by field, which takes longer than dealing them."""
    return trials.view(f"V{trials.itemsize}")
