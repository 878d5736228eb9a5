"""Judging each call by what its maker could see: the advisor's method, on fewer deals."""

from math import inf
from typing import NamedTuple

from trickbook.engine.bots.valuation import best_suit
from trickbook.engine.bots.weight_table import WEIGHTS
from trickbook.engine.core.calls import PASS, PLAY, SUIT_CALL
from trickbook.engine.core.deal import Deal
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.state import State, offers_a_suit
from trickbook.engine.trials.situation import Candidate, Situation, dice_for
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.strategy.choice_ranking import ChoiceRanking
from trickbook.pipelines.strategy.prospect import Prospect
from trickbook.pipelines.strategy.question import AdviceRequest

_DEALS, _DEALS_WITH_BIDS = 1000, 400
_HIGHEST_JUMP = 2  # the alternatives that are tried, above the lowest bid
_ONE_THREAD = Workers(1)  # a review shares out whole deals


class JudgedCall(NamedTuple):
    seat: int
    made: Prospect  # the call that was made
    best: Prospect  # the one that the advisor recommends
    choices: int
    cost: float  # in expected score; 0 unless the recommended call was clearly better


def calls_of(rules: Rules, deal: Deal) -> list[int]:
    """The calls as logged. Without an auction they follow from who took the contract."""
    if deal.calls_made or rules.has_bids or not game_of(rules).has_calls:
        return list(map(int, deal.calls[: deal.calls_made]))
    if deal.forced == 1 and rules.options["may_pass"]:
        return [PASS] * 4 + [SUIT_CALL + int(deal.trump)]
    passes = (int(deal.maker) - State.before_calls(rules, deal).turn) % 4
    return [PASS] * passes + [PLAY if offers_a_suit(rules) else SUIT_CALL + int(deal.trump)]


def judge_calls(rules: Rules, deal: Deal) -> list[JudgedCall]:
    """All the calls in order, or none if the log does not say what the players knew."""
    if offers_a_suit(rules) and deal.offered == UNKNOWN and deal.forced == 1 and rules.options["may_pass"]:
        return []
    state, judged = State.before_calls(rules, deal), []
    for call in calls_of(rules, deal):
        judged.append(judge_call(state, deal, call))
        state = state.after(call)
    return judged


def judge_call(state: State, deal: Deal, call: int) -> JudgedCall:
    question = AdviceRequest(state.seen_by(state.turn))
    dice = dice_for(len(state.calls) + 1, state.hands[state.turn])
    choices = _alternatives(question.situation, deal, dice)
    # A Tarneeb bid stands for the suit that it led to, and otherwise for the hand's best.
    made = max(
        (choice for choice in choices if choice.call == call),
        key=lambda choice: (state.turn, choice.bid, choice.trump) == (deal.maker, deal.bid, deal.trump),
    )
    lowest = min((choice.bid for choice in choices if choice.call != PASS), default=0)
    highest = -inf if state.is_drawing else lowest + _HIGHEST_JUMP
    choices = [each for each in choices if each == made or each.bid <= highest]
    trials = question.situation.draw(_DEALS_WITH_BIDS if state.rules.has_bids else _DEALS, dice)
    ranking = ChoiceRanking(question, choices, trials, _ONE_THREAD)
    prospects, advised = ranking.prospects(), ranking.recommended
    # A sacrifice or a bluff is said to pay only where that is beyond chance.
    called = prospects[made] if ranking.trails(advised, made) else prospects[made]._replace(gamble=None)
    return JudgedCall(state.turn, called, prospects[advised], len(choices), ranking.cost(made))


def _alternatives(situation: Situation, deal: Deal, dice: Dice) -> list[Candidate]:
    state = situation.state
    best, _ = best_suit(WEIGHTS, rulebook(state.rules), dice, state.table, state.hands[state.turn])
    named = [int(deal.trump)] if deal.maker == state.turn and deal.trump != best else []
    return situation.choices([best, *named])
