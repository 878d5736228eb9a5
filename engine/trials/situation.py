"""A player who is to call: what they have heard, what they can choose, and how each choice turns out."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.calls import CALLS, PASS, PLAY, SUIT_BID, SUIT_CALL, TRICKS_CALL, call_label
from trickbook.engine.core.dice import Dice, set_dice
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import CALLING, Table, clear_table
from trickbook.engine.errors import IllegalError
from trickbook.engine.games.play import legal_calls, make_call
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.language import listed, tr
from trickbook.engine.rules import Rules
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
    rules: Rules
    tables: Array  # before each call so far, and then as it is

    @staticmethod
    def after(rules: Rules, calls: Sequence[int], *, dealer: int, opener: int, offered: int) -> "Situation":
        tables = Table.array(1)
        clear_table(tables[0], dealer)
        tables[0].turn, tables[0].offered = opener, offered
        situation = Situation(rules, tables)
        for call in calls:
            situation = situation.then(int(call))
        return situation

    @property
    def now(self) -> Table:
        return cast(Table, self.tables[-1])

    @property
    def legal_calls(self) -> list[int]:
        if self.now.phase != CALLING or self.rules.game == "kruisjassen":
            return []
        legal = legal_calls(rulebook(self.rules), self.now)
        return [call for call in CALLS.values() if legal >> call & 1]

    def choices(self, trumps: Sequence[int] = range(4)) -> list[Choice]:
        """Every legal call. A Tarneeb bid names no suit, so it comes once with each of `trumps`."""
        if self.rules.game == "kruisjassen":
            return [Choice(UNKNOWN)]
        if self.now.phase != CALLING:
            return [Choice(UNKNOWN, trump, int(self.now.bid)) for trump in trumps]
        return [choice for call in self.legal_calls for choice in self._meanings(call, trumps)]

    def draw(self, hand: int, count: int, dice: Dice) -> Array:
        """Up to `count` trials that fit the others' calls. If hardly any do, those that come nearest."""
        kept = Trial.array(0)
        for _ in range(_MOST_ROUNDS):
            drawn = Trial.array(len(kept) + count)
            _raw(drawn)[: len(kept)] = _raw(kept)
            draw_trials(rulebook(self.rules), STYLES[0], dice, self.tables, hand, drawn[len(kept) :])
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
        play_trials(rulebook(self.rules), STYLES, Dice.new(), self.now, Table.array(1), played)
        return played

    def stands(self, choice: Choice, played: Array) -> Array:
        """In which trials the choice became the contract."""
        own = (played["maker"] == self.now.turn) & (played["bid"] == choice.bid)
        return cast(Array, own & (played["trump"] == choice.trump))

    def unopposed(self, choice: Choice) -> "Situation":
        """After this bid, if nobody bids on."""
        situation = self.then(choice.call)
        while situation.legal_calls:
            situation = situation.then(PASS)
        return situation

    def _meanings(self, call: int, trumps: Sequence[int]) -> list[Choice]:
        if call in (PASS, PLAY):
            return [Choice(call, UNKNOWN if call == PASS else int(self.now.offered))]
        if self.rules.game == "tarneeb":
            return [Choice(call, trump, call - TRICKS_CALL) for trump in trumps]
        if self.rules.has_bids:
            return [Choice(call, call - SUIT_BID & 3, call - SUIT_BID >> 2)]
        return [Choice(call, call - SUIT_CALL)]

    def then(self, call: int) -> "Situation":
        legal, position = self.legal_calls, len(self.tables)
        if not legal:
            raise IllegalError(
                tr("Call {position} comes when there is nothing left to call for.", position=position)
            )
        if call not in legal:
            raise IllegalError(
                tr(
                    "Call {position} cannot be “{call}”. Choose from: {choices}.",
                    position=position,
                    call=call_label(call),
                    choices=listed(map(call_label, legal)),
                )
            )
        tables = self.tables[[*range(position), position - 1]]
        make_call(rulebook(self.rules), tables[-1], call)
        return Situation(self.rules, tables)


def dice_for(seed: int, hand: int = 0) -> Dice:
    dice = Dice.new()
    set_dice(dice, (seed, hand, 0, _FOR_ADVICE))
    return dice


def _raw(trials: Array) -> Array:
    """numpy copies records field by field, which takes longer than dealing them."""
    return trials.view(f"V{trials.itemsize}")
