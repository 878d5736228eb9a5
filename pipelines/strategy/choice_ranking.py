"""Choices played out on the same deals, and which of them a good teacher would recommend."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.calls import PASS
from trickbook.engine.core.cards import RANKS, SUIT_WIDTH, SUITS, parse_cards
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.games.rules import game_of
from trickbook.engine.match_chance import match_chances
from trickbook.engine.state import State
from trickbook.engine.trials.situation import Candidate
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.stats.intervals import is_real, standard_error
from trickbook.pipelines.strategy.prospect import (
    BLUFF,
    SACRIFICE,
    Prospect,
    fair_chance,
    mean_of,
    prospect_of,
)
from trickbook.pipelines.strategy.question import AdviceRequest

LIKELY = 0.5  # the chance of making it from which a contract is honest
_COMFORTABLE = 2 / 3  # from here on, taking the contract is plainer than a pass
_SURE = 0.9  # and from here on, passing before anyone has bid hides the hand


class Tried(NamedTuple):
    """A choice on the first so many trials."""

    values: Array
    stood: Array
    made: Array


def may_choose_later(state: State) -> bool:
    """Whether a suit is on offer, and the team in turn may name any other if all four pass."""
    options, offered = state.rules.options, state.table.offered != UNKNOWN
    openers_team = len(state.calls) in (0, 2)
    return offered and openers_team and bool(options["may_pass"]) and options["after_passes"] == "choose"


def is_trap(state: State, chance: float) -> bool:
    """Whether a pass would hide a sure contract, in the hope that the opponents take one and fail."""
    return chance >= _SURE and state.table.maker == UNKNOWN and not may_choose_later(state)


def is_plainer_than_a_pass(state: State, chance: float) -> bool:
    """Of a contract with this chance. Partner's contract is left alone."""
    return chance >= _COMFORTABLE and state.table.maker != state.turn ^ 2


def _card_plainness(state: State, card: int) -> int:
    """The lower the plainer: lead a card that none of its suit beats, and follow with a cheap one."""
    table, game = state.table, game_of(state.rules)
    suit, rank = divmod(card, SUIT_WIDTH)
    is_trump = suit == table.trump
    ranks = list(game.trump_ranks if is_trump else game.plain_ranks)
    higher = parse_cards(each + SUITS[suit] for each in ranks[: ranks.index(RANKS[rank])])
    if table.trick:
        return game.tricks * int(is_trump) - len(higher)
    master = next((each for each in higher if not int(table.gone) >> each & 1), None)
    if is_trump:  # drawing trumps is the makers' job
        return 1 if table.maker & 1 != state.turn & 1 else -3 if master is None else -1
    return -2 if master is None else state.hands[state.turn] >> master & 1  # nor lead away from an ace


def values_of(question: AdviceRequest, played: Array) -> Array:
    if question.for_match:
        return match_chances(question.state, question.bots, played["ours"], played["theirs"])
    return np.asarray(played["ours"] - played["theirs"], float)


class Weighing:
    """With several `stages`, a choice that is clearly out of the running after so many trials is played no further."""

    def __init__(
        self,
        question: AdviceRequest,
        trials: Array,
        choices: Sequence[Candidate],
        stages: Sequence[int],
        workers: Workers,
    ) -> None:
        self._question, self._trials = question, trials
        self._tried = dict.fromkeys(choices, Tried(np.zeros(0), np.zeros(0, bool), np.zeros(0, bool)))
        self._unopposed = self._if_unopposed(trials[: stages[len(stages) // 2]], workers)
        self._false_leads = _false_leads(question, trials, workers)
        self.finalists = list(choices)
        for start, end in zip([0, *stages], stages, strict=False):
            if start:
                self.finalists = self._contenders()
            self._play(trials[start:end], workers)

    @property
    def best(self) -> Candidate:
        return max(self.finalists, key=self._mean)

    @property
    def recommended(self) -> Candidate:
        """The best honest choice, or the plainest of those that cannot be told apart from it."""
        honest = self._honest(self.finalists)
        leader = max(honest, key=self._mean)
        return min((each for each in honest if not self.trails(each, leader)), key=self._plainness)

    def trails(self, choice: Candidate, other: Candidate) -> bool:
        """Whether `choice` does worse than `other` by more than chance, among so many choices."""
        gap, low, high = mean_of(self._gaps(other, choice))
        return gap > 0 and is_real(gap, standard_error(low, high), len(self._tried) - 1)

    def cost(self, choice: Candidate) -> float:
        """What a choice gives up against the recommended one, if that is clear."""
        return (
            float(self._gaps(self.recommended, choice).mean())
            if self.trails(choice, self.recommended)
            else 0.0
        )

    def close_to(self, choice: Candidate) -> list[Candidate]:
        """The other honest choices that are not clearly worse, the best first."""
        others = (
            each for each in self._honest(self.finalists) if each != choice and not self.trails(each, choice)
        )
        return sorted(others, key=self._mean, reverse=True)

    def prospects(self) -> dict[Candidate, Prospect]:
        """The best comes first."""
        best, recommended, found = self.best, self.recommended, {}
        for choice, (values, stood, made) in self._tried.items():
            # One that dropped out is measured from the best, so that the luck of its fewer deals cannot lift it.
            behind = self._gaps(best, choice)
            shift = self._mean(best) - self._tried[best].values[: len(values)].mean()
            score = [each + shift for each in mean_of(values)]
            score = np.clip(score, 0, 1).tolist() if self._question.for_match else score
            found[choice] = prospect_of(choice, score, behind, made[stood])._replace(
                made_unopposed=self._unopposed.get(choice), gamble=self._gamble(choice, recommended)
            )
        return dict(sorted(found.items(), key=lambda item: -item[1].score))

    def chance(self, choice: Candidate) -> float:
        _, stood, made = self._tried[choice]
        share = float(made[stood].mean()) if stood.any() else None
        return fair_chance(share, int(stood.sum()), len(stood), self._unopposed.get(choice))

    def _play(self, trials: Array, workers: Workers) -> None:
        situation, size = self._question.situation, len(trials)
        jobs = [(trials, choice.move, choice.trump) for choice in self.finalists]
        played = np.concatenate(list(workers.map(situation.play, jobs)))
        values = values_of(self._question, played)
        made = played["ours"] > 0 if game_of(self._question.rules).goal else played["made"] == 1
        for index, choice in enumerate(self.finalists):
            own = slice(index * size, (index + 1) * size)
            new = (values[own], situation.stands(choice, played[own]), made[own])
            self._tried[choice] = Tried(*map(np.concatenate, zip(self._tried[choice], new, strict=True)))

    def _if_unopposed(self, trials: Array, workers: Workers) -> dict[Candidate, float]:
        """Each suit is played once, at its lowest bid, and the tricks tell which bids would have been made."""
        bids = sorted((each for each in self._tried if UNKNOWN not in (each.call, each.bid)), reverse=True)
        lowest = {each.trump: (trials, each) for each in bids}
        played = dict(
            zip(lowest, workers.map(self._question.situation.play_unopposed, lowest.values()), strict=True)
        )
        return {each: float((played[each.trump]["tricks"] >= each.bid).mean()) for each in bids}

    def _contenders(self) -> list[Candidate]:
        """A pass stays, and so does whatever may yet be the best, or the best that is honest."""
        surely_honest = self._honest(self.finalists, doubt=-0.1)
        best, leader = self.best, max(surely_honest, key=self._mean)
        perhaps_honest = self._honest(self.finalists, doubt=0.1)
        return [
            each
            for each in self.finalists
            if each.call == PASS or not self.trails(each, leader if each in perhaps_honest else best)
        ]

    def _honest(self, choices: list[Candidate], doubt: float = 0) -> list[Candidate]:
        """A pass and the contracts that are likely to be made. Without a pass, anything but a false lead."""
        if all(each.call != PASS for each in choices):
            return [each for each in choices if each not in self._false_leads]
        likely = [each for each in choices if each.is_contract and self.chance(each) >= LIKELY - doubt]
        safest = max((self.chance(each) for each in self._tried if each.is_contract), default=0)
        return (
            likely
            if likely and is_trap(self._question.state, safest - doubt / 2)
            else [Candidate(PASS), *likely]
        )

    def _gamble(self, choice: Candidate, recommended: Candidate) -> str | None:
        """A sacrifice gains when it stands and fails. A bluff gains when the others act on it."""
        if not self.trails(recommended, choice) or choice in self._honest(list(self._tried)):
            return None
        gains, stood = self._gaps(choice, recommended), self._tried[choice].stood
        return SACRIFICE if choice.is_contract and gains[stood].sum() > gains[~stood].sum() else BLUFF

    def _plainness(self, choice: Candidate) -> tuple[float, ...]:
        state = self._question.state
        if choice.call == PASS:
            return (1,)
        if choice.is_contract:
            chance = min(self.chance(choice), self._unopposed.get(choice, 1))
            return 0 if is_plainer_than_a_pass(state, chance) else 2, choice.bid, -self._mean(choice)
        return _card_plainness(state, choice.card), -self._mean(choice)

    def _mean(self, choice: Candidate) -> float:
        return float(self._tried[choice].values.mean())

    def _gaps(self, choice: Candidate, other: Candidate) -> Array:
        """How far `choice` is ahead, in each deal that both were played on."""
        first, second = self._tried[choice].values, self._tried[other].values
        gaps: Array = first[: len(second)] - second[: len(first)]
        return gaps


def _false_leads(question: AdviceRequest, trials: Array, workers: Workers) -> list[Candidate]:
    """A defender's trump lead is so rare that it can gain just by being misread. Those that lose against `basic` do."""
    state, unsuspecting = question.state, replace(question, bots=Lineup.of("basic"))
    defends = state.table.maker & 1 != state.turn & 1 and game_of(state.rules).has_calls
    if not state.is_playing or state.table.trick or not defends or unsuspecting == question:
        return []
    check = Weighing(unsuspecting, trials, question.situation.choices(), [len(trials)], workers)
    trumps = [each for each in check.finalists if each.card // SUIT_WIDTH == state.table.trump]
    return [each for each in trumps if check.trails(each, check.best)]
