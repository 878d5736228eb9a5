"""Judging each call by what its maker could see: the advisor's method, on fewer deals."""

from typing import NamedTuple

from trickbook.engine.bots.basic import basic_trump
from trickbook.engine.core.calls import PASS, PLAY, SUIT_CALL
from trickbook.engine.core.deal import Deal
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.rules import Rules, game_of
from trickbook.engine.state import State, offers_a_suit
from trickbook.engine.trials.situation import STYLES, Choice, Situation, dice_for
from trickbook.pipelines.strategy.advice import Prospect, is_worse, weigh

_DEALS, _DEALS_WITH_BIDS = 1000, 400
_HIGHEST_JUMP = 3  # the alternatives that are tried, above the lowest bid


class JudgedCall(NamedTuple):
    seat: int
    made: Prospect  # the call that was made
    best: Prospect
    choices: int

    @property
    def cost(self) -> float:
        """In expected score. It is 0 unless another call was clearly better."""
        return self.made.behind if is_worse(self.made, self.choices) else 0.0


def calls_of(rules: Rules, deal: Deal) -> list[int]:
    """The calls as logged. Without an auction they follow from who took the contract."""
    if deal.calls_made or rules.has_bids or not game_of(rules).has_calls:
        return list(map(int, deal.calls[: deal.calls_made]))
    if deal.forced == 1 and rules.options["may_pass"]:
        return [PASS] * 4 + [SUIT_CALL + int(deal.trump)]
    passes = int(deal.maker - deal.dealer - 1) % 4
    return [PASS] * passes + [PLAY if offers_a_suit(rules) else SUIT_CALL + int(deal.trump)]


def judge_calls(rules: Rules, deal: Deal) -> list[JudgedCall]:
    """All the calls in order, or none if the log does not say what the players knew."""
    if offers_a_suit(rules) and deal.offered == UNKNOWN and deal.forced == 1 and rules.options["may_pass"]:
        return []
    state, judged = State.before_calls(rules, deal), []
    for call in calls_of(rules, deal):
        judged.append(_judge(Situation(state), deal, call))
        state = state.after(call)
    return judged


def _judge(situation: Situation, deal: Deal, call: int) -> JudgedCall:
    rules, seat = situation.state.rules, situation.state.turn
    hand = int(deal.hands[seat])
    dice = dice_for(len(situation.state.calls) + 1, hand)
    choices = _alternatives(
        situation, deal, basic_trump(rulebook(rules), STYLES[0], dice, situation.state.table, hand)
    )
    # A Tarneeb bid stands for the suit that it led to, and otherwise for the hand's best.
    made = max(
        (choice for choice in choices if choice.call == call),
        key=lambda choice: (seat, choice.bid, choice.trump) == (deal.maker, deal.bid, deal.trump),
    )
    if situation.state.is_drawing:
        choices = [made]
    lowest = min((choice.bid for choice in choices if choice.call != PASS), default=0)
    choices = [choice for choice in choices if choice == made or choice.bid <= lowest + _HIGHEST_JUMP]
    trials = situation.draw(hand, _DEALS_WITH_BIDS if rules.has_bids else _DEALS, dice)
    prospects = weigh(situation, trials, choices)
    return JudgedCall(seat, prospects[made], next(iter(prospects.values())), len(choices))


def _alternatives(situation: Situation, deal: Deal, best_suit: int) -> list[Choice]:
    named = [int(deal.trump)] if deal.maker == situation.state.turn and deal.trump != best_suit else []
    return situation.choices([best_suit, *named])
