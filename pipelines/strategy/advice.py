"""Advice on one hand: what to do, what comes close, and at which tables that changes."""

from dataclasses import replace
from typing import Any, NamedTuple

from trickbook.engine.bots.settings import TABLES
from trickbook.engine.core.calls import PASS, call_text
from trickbook.engine.core.cards import SUITS, card_text
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.games.options import bad_choice
from trickbook.engine.language import tr
from trickbook.engine.trials.situation import Candidate, dice_for
from trickbook.pipelines.recipes import by_recipe
from trickbook.pipelines.simulation.workers import ALL_CORES
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.stats.paired import Estimate, mean_of
from trickbook.pipelines.strategy.choice_ranking import ChoiceRanking, distinct_choices
from trickbook.pipelines.strategy.measure import reported_score, values_of
from trickbook.pipelines.strategy.prospect import LIKELY, Prospect, prospect_of
from trickbook.pipelines.strategy.question import AdviceRequest
from trickbook.pipelines.strategy.race import race
from trickbook.pipelines.strategy.tables import at_table

MOST_DEALS = 100_000
_DEALS_WITHOUT_A_CHOICE = 4000
_RIVALS, _DEALS_AT_OTHER_TABLES = 3, 900  # the best few calls are tried again there
_CLEARLY_UNLIKELY = LIKELY - 0.05


class Rival(NamedTuple):
    """Another choice beside the recommended one."""

    prospect: Prospect
    cost: Estimate  # negative for a sacrifice or a bluff that gains
    is_clear: bool  # whether the difference is beyond chance


class Advice(NamedTuple):
    prospects: tuple[Prospect, ...]  # the best first
    recommended: Prospect | None  # none where there is nothing to choose, as before trump is turned up
    alternatives: tuple[Rival, ...]  # the other honest choices, the best first
    gamble: Rival | None  # the best sacrifice or bluff, if it clearly gains
    other_tables: dict[str, Prospect]  # what is recommended there instead, if anything
    deals: int
    usual_calls: bool  # False if the deals only come near to fitting the calls


def advise(question: AdviceRequest, seed: int = 1, deals: int | None = None) -> Advice:
    """With `deals`, every choice is played on that many. Otherwise it deals on while the best choices are tied."""
    if deals is not None and not ENOUGH <= deals <= MOST_DEALS:
        raise bad_choice("deals", str(deals), tr("{low} to {high}", low=ENOUGH, high=MOST_DEALS))
    return by_recipe(work_out_advice)(question, seed, deals)


def work_out_advice(question: AdviceRequest, seed: int, deals: int | None) -> Advice:
    """As `advise`, without the cache."""
    choices, dice = distinct_choices(question), dice_for(seed)
    if not choices:
        trials = question.fitting_deals(deals or _DEALS_WITHOUT_A_CHOICE, dice)
        return Advice(_by_shown_suit(question, trials), None, (), None, {}, len(trials), True)
    if deals:
        ranking = ChoiceRanking(question, choices, question.fitting_deals(deals, dice), ALL_CORES)
    else:
        ranking = race(question, choices, dice, ALL_CORES)
    prospects, advised = ranking.prospects(), ranking.recommended

    def rival(choice: Candidate) -> Rival:
        is_clear = ranking.trails(choice, advised) or ranking.trails(advised, choice)
        return Rival(prospects[choice], ranking.gain(advised, choice), is_clear)

    gambles = (rival(choice) for choice, each in prospects.items() if each.gamble)
    return Advice(
        prospects=tuple(prospects.values()),
        recommended=prospects[advised],
        alternatives=tuple(map(rival, ranking.alternatives())),
        gamble=next((each for each in gambles if each.is_clear and -each.cost.value >= ranking.margin), None),
        other_tables=_at_other_tables(question, ranking, list(prospects), seed),
        deals=ranking.deals,
        usual_calls=ranking.usual_calls,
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


def _at_other_tables(
    question: AdviceRequest, ranking: ChoiceRanking, ranked: list[Candidate], seed: int
) -> dict[str, Prospect]:
    """The advice at each table at which the recommended call is clearly wrong."""
    advised, found = ranking.recommended, {}
    hopeful = [each for each in ranked if each.is_contract and ranking.chance(each) > LIKELY / 2]
    passing = [each for each in ranked if each.call == PASS]
    choices = list(dict.fromkeys([advised, *passing, *hopeful[:_RIVALS]]))
    for table in TABLES if question.state.is_calling and len(choices) > 1 else ():
        if (other := replace(question, bots=at_table(question.bots, table))) == question:
            continue
        trials = other.fitting_deals(min(_DEALS_AT_OTHER_TABLES, max(ENOUGH, ranking.deals)), dice_for(seed))
        there = ChoiceRanking(other, choices, trials, ALL_CORES, stages=[200])
        is_bid = advised.is_contract and question.rules.has_bids
        is_wrong = there.cost(advised) or (is_bid and there.chance(advised) < _CLEARLY_UNLIKELY)
        if is_wrong and there.recommended != advised:
            found[table] = there.prospects()[there.recommended]
    return found


def _by_shown_suit(question: AdviceRequest, trials: Array) -> tuple[Prospect, ...]:
    """Without calls there is no choice, and either team can reach the goal."""
    played, found = question.situation.play(trials, UNKNOWN, UNKNOWN), []
    values = values_of(question, played)
    for suit in range(len(SUITS)):
        if (shown := played["trump"] == suit).sum() > 1:
            score, made = reported_score(question, mean_of(values[shown])), played["made"][shown] == 1
            found.append(prospect_of(Candidate(trump=suit), len(made), score, Estimate(0.0, 0.0, 0.0), made))
    return tuple(sorted(found, key=lambda each: -each.score))
