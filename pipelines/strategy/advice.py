"""Advice on one hand, as a good teacher gives it: what to do, what comes close, and when that changes."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from trickbook.engine.bots.settings import TABLES
from trickbook.engine.core.calls import PASS, call_text
from trickbook.engine.core.cards import SUITS, card_text
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.games.options import bad_choice
from trickbook.engine.language import tr
from trickbook.engine.trials.sample_hands import ODD_CALL
from trickbook.engine.trials.situation import Candidate, dice_for
from trickbook.pipelines.simulation.workers import ALL_CORES
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.strategy.choice_ranking import LIKELY, Weighing, values_of
from trickbook.pipelines.strategy.prospect import Prospect, mean_of, prospect_of
from trickbook.pipelines.strategy.question import AdviceRequest
from trickbook.pipelines.strategy.tables import at_table

MOST_DEALS = 100_000
_CARDS_IN_ALL_DEALS = 104_000  # which makes 3,250 deals of a small pack, and 2,000 of a full one
_RIVALS = 3  # the best choices that are tried again at the other tables
_CLEARLY_UNLIKELY = LIKELY - 0.05


class Advice(NamedTuple):
    prospects: tuple[Prospect, ...]  # the best first
    recommended: Prospect | None  # none where there is nothing to choose, as before trump is turned up
    close: tuple[Prospect, ...]  # honest choices that do about as well
    other_tables: dict[str, Prospect]  # what is recommended there instead, if anything
    deals: int
    usual_calls: bool  # False if the deals only come near to fitting the calls


@lru_cache(maxsize=256)
def advise(question: AdviceRequest, seed: int = 1, deals: int | None = None) -> Advice:
    """Unless `deals` is given, a choice is dropped as soon as it is clearly out of the running."""
    if deals is not None and not ENOUGH <= deals <= MOST_DEALS:
        raise bad_choice("deals", str(deals), tr("{low} to {high}", low=ENOUGH, high=MOST_DEALS))
    situation = question.situation
    trials = situation.draw(deals or _CARDS_IN_ALL_DEALS // (4 * question.rules.tricks), dice_for(seed))
    count, usual_calls = len(trials), bool((trials["misfit"] < ODD_CALL).all())
    if not situation.choices():
        return Advice(_by_shown_suit(question, trials), None, (), {}, count, usual_calls)
    stages = [count] if deals else sorted({min(count, size) for size in (250, 750, count)})
    weighing = Weighing(question, trials, situation.choices(), stages, ALL_CORES)
    prospects, recommended = weighing.prospects(), weighing.recommended
    rivals = _rivals(weighing, recommended, list(prospects))
    elsewhere = {table: _advice_at(table, question, recommended, rivals, seed, count) for table in TABLES}
    return Advice(
        tuple(prospects.values()),
        prospects[recommended],
        tuple(prospects[each] for each in weighing.close_to(recommended)),
        {table: prospect for table, prospect in elsewhere.items() if prospect},
        count,
        usual_calls,
    )


def as_json(question: AdviceRequest, advice: Advice, seed: int) -> dict[str, Any]:
    state = question.state
    return {
        "rules": question.rules.name,
        "seat": state.turn,
        "calls": [call_text(call) for _, call in state.calls],
        "plays": [card_text(card) for _, card in state.plays],
        "bots": question.bots.name,
        "measure": "match" if question.for_match else "score",
        "seed": seed,
        "deals": advice.deals,
        "usual_calls": advice.usual_calls,
        "recommended": advice.recommended and advice.recommended._asdict(),
        "other_tables": {table: each._asdict() for table, each in advice.other_tables.items()},
        "choices": [each._asdict() for each in advice.prospects],
    }


def _rivals(weighing: Weighing, recommended: Candidate, ranked: list[Candidate]) -> list[Candidate]:
    """A pass, and the best few contracts that have a fair chance and are not already named as about as good."""
    hopeful = [each for each in ranked if each.is_contract and weighing.chance(each) > LIKELY / 2]
    as_good = weighing.close_to(recommended) if recommended.is_contract else []
    return [each for each in ranked if each.call == PASS] + [
        each for each in hopeful[:_RIVALS] if each not in as_good
    ]


def _advice_at(
    table: str, question: AdviceRequest, usual: Candidate, rivals: list[Candidate], seed: int, deals: int
) -> Prospect | None:
    """What is recommended at another table, if the `usual` advice is clearly wrong there."""
    other, choices = (
        replace(question, bots=at_table(question.bots, table)),
        list(dict.fromkeys([usual, *rivals])),
    )
    if other == question or len(choices) == 1 or not question.state.is_calling:
        return None
    trials = other.situation.draw(max(ENOUGH, deals // 3), dice_for(seed))
    weighing = Weighing(other, trials, choices, sorted({min(len(trials), 200), len(trials)}), ALL_CORES)
    prospects, recommended = weighing.prospects(), weighing.recommended
    turned_unlikely = usual.is_contract and weighing.chance(usual) < _CLEARLY_UNLIKELY
    return (
        prospects[recommended] if recommended != usual and (weighing.cost(usual) or turned_unlikely) else None
    )


def _by_shown_suit(question: AdviceRequest, trials: Array) -> tuple[Prospect, ...]:
    """Without calls there is no choice, and either team can reach the goal."""
    played, found = question.situation.play(trials, UNKNOWN, UNKNOWN), []
    values = values_of(question, played)
    for suit in range(len(SUITS)):
        if (shown := played["trump"] == suit).sum() > 1:
            score, made = list(mean_of(values[shown])), played["ours"][shown] > 0
            found.append(prospect_of(Candidate(trump=suit), score, np.zeros(len(made)), made))
    return tuple(sorted(found, key=lambda each: -each.score))
