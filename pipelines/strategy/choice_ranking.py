"""Choices played out on the same deals, and which of them to recommend.

A choice is *honest* unless it is a sacrifice or a bluff. The advice is the honest choice with the best score.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.calls import PASS
from trickbook.engine.core.cards import SUIT_WIDTH, card_text
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.games.rules import game_of
from trickbook.engine.state import State
from trickbook.engine.trials.situation import Candidate
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.stats.paired import Estimate, mean_of
from trickbook.pipelines.strategy.card_choices import equal_cards, plainness
from trickbook.pipelines.strategy.measure import (
    is_negligible,
    margin_of,
    reported_gain,
    reported_score,
    values_of,
)
from trickbook.pipelines.strategy.prospect import BLUFF, LIKELY, SACRIFICE, Prospect, fair_chance, prospect_of
from trickbook.pipelines.strategy.question import AdviceRequest, fit_the_calls

COMFORTABLE = 2 / 3  # from this chance on, taking the contract is more natural than a pass
_SURE = 0.9  # and from this one on, passing before anyone has bid is a bluff
_DOUBT = 2.5  # standard errors by which a measured chance may be off


class Outcomes(NamedTuple):
    """Of one choice, in each of the first so many trials."""

    values: Array
    stood: Array  # whether it became the contract
    made: Array


def distinct_choices(question: AdviceRequest) -> list[Candidate]:
    """Every legal move, with cards that are equal in effect as one."""
    if question.state.is_playing:
        return [Candidate(card=card) for card in equal_cards(question.state)]
    return question.situation.choices()


def is_trap(state: State, chance: float) -> bool:
    """Whether a pass would hide a sure bid, in the hope that the opponents bid and fail."""
    return state.rules.has_bids and chance >= _SURE and state.table.maker == UNKNOWN


class ChoiceRanking:
    """After each of the `stages`, a number of trials, only the choices that may still be the best are played on.

    Those in `keep` are played on every trial.
    """

    def __init__(
        self,
        question: AdviceRequest,
        choices: Sequence[Candidate],
        trials: Array,
        workers: Workers,
        stages: Sequence[int] = (),
        keep: Collection[Candidate] = (),
    ) -> None:
        self._question, self._trials, self._workers, self._keep = question, trials, workers, keep
        self._outcomes = dict.fromkeys(choices, Outcomes(np.zeros(0), np.zeros(0, bool), np.zeros(0, bool)))
        self._tricks: dict[int, Array] = {}  # by trump: the team's tricks if nobody bids on
        self._false_leads = _false_leads(question, choices, trials, workers)
        self.margin, self.playouts = margin_of(question), 0
        self.usual_calls = fit_the_calls(trials)
        first, *later = [*(size for size in stages if size < len(trials)), len(trials)]
        self._play(choices, first)
        for size in later:
            self._play([*self.contenders(), *keep, *self._near_the_top()], size)

    @property
    def deals(self) -> int:
        return len(self._trials)

    def extend(self, trials: Array) -> None:
        """Play further trials, with the choices that may still become the advice."""
        self._trials = np.concatenate([self._trials, trials], dtype=trials.dtype)
        self._play([*self.contenders(), *self._keep], self.deals)

    @property
    def recommended(self) -> Candidate:
        """The best honest choice. A more natural one takes its place only if shown to cost next to nothing."""
        leader = self._leader()
        as_good = (each for each in self._honest() if self._is_as_good(each, leader))
        return min((leader, *filter(self._is_fully_played, as_good)), key=self._plainness)

    @property
    def is_settled(self) -> bool:
        """Whether every rival is clearly worse than the advice, or shown to be about as good."""
        advised = self.recommended
        return advised in self._honest(-_DOUBT) and all(
            self._is_as_good(each, advised) and self._is_as_good(advised, each) for each in self.contenders()
        )

    def contenders(self) -> list[Candidate]:
        """The choices that may still become the advice: as the best honest one, or as a more natural one."""
        leader = self._leader(-_DOUBT)

        def may_replace(choice: Candidate) -> bool:
            is_plainer = self._plainness(choice) < self._plainness(leader)
            return not self.trails(choice, leader) or (
                is_plainer and self.gain(leader, choice).value < self.margin
            )

        return list(dict.fromkeys([leader, *filter(may_replace, self._honest(_DOUBT))]))

    def gain(self, choice: Candidate, other: Candidate) -> Estimate:
        """Of `choice` over `other`, on the trials that both were played on."""
        return mean_of(self._gaps(choice, other))

    def trails(self, choice: Candidate, other: Candidate) -> bool:
        """Whether `choice` does worse than `other` by more than chance, among so many choices."""
        return self.gain(other, choice).sign(len(self._outcomes) - 1) > 0

    def cost(self, choice: Candidate) -> float:
        """What a choice gives up against the recommended one. It is 0 unless that is clear, and above the margin."""
        advised = self.recommended
        cost = self.gain(advised, choice).value
        return cost if cost >= self.margin and self.trails(choice, advised) else 0.0

    def alternatives(self) -> list[Candidate]:
        """The honest choices other than the recommended one, the best first."""
        advised = self.recommended
        others = (each for each in self._honest() if each != advised)
        return sorted(others, key=lambda each: self._gaps(advised, each).mean())

    def prospects(self) -> dict[Candidate, Prospect]:
        """The best comes first."""
        question, advised, honest = self._question, self.recommended, self._honest()
        equals = equal_cards(question.state) if question.state.is_playing else {}
        scores = {each: self._score(each, advised) for each in self._outcomes}
        ranked, found = sorted(scores, key=lambda each: (-scores[each].value, each != advised)), {}
        for choice in ranked:
            outcomes, tricks = self._outcomes[choice], self._tricks.get(choice.trump)
            gap = scores[ranked[0]].value - scores[choice].value
            behind = reported_gain(question, self.gain(ranked[0], choice).moved_to(gap))
            score, made = reported_score(question, scores[choice]), outcomes.made[outcomes.stood]
            gambles = choice not in honest and scores[choice].value > scores[advised].value
            others = [card_text(card) for card in equals.get(choice.card, ()) if card != choice.card]
            found[choice] = prospect_of(choice, len(outcomes.values), score, behind, made)._replace(
                made_unopposed=self._made_unopposed(choice),
                tricks=None if tricks is None else float(tricks.mean()),
                gamble=self._gamble(choice, advised) if gambles else None,
                equal_cards=" ".join(others) or None,
            )
        return found

    def chance(self, choice: Candidate, doubt: float = 0) -> float:
        """Of making a contract, raised by `doubt` standard errors."""
        outcomes, unopposed = self._outcomes[choice], self._made_unopposed(choice)
        made = outcomes.made[outcomes.stood]
        share = _raised(float(made.mean()), len(made), doubt) if len(made) else None
        if unopposed is not None:
            unopposed = _raised(unopposed, len(self._tricks[choice.trump]), doubt)
        return fair_chance(share, len(made), len(outcomes.stood), unopposed)

    def _play(self, choices: Sequence[Candidate], size: int) -> None:
        """Bring these choices up to `size` trials. One that had dropped out catches up."""
        situation = self._question.situation
        waiting = {each: self._trials[len(self._outcomes[each].values) : size] for each in choices}
        jobs = [(trials, choice.move, choice.trump) for choice, trials in waiting.items()]
        for choice, played in zip(waiting, self._workers.map(situation.play, jobs), strict=True):
            new = Outcomes(values_of(self._question, played), played["stood"] == 1, played["made"] == 1)
            self._outcomes[choice] = Outcomes(
                *map(np.concatenate, zip(self._outcomes[choice], new, strict=True))
            )
            self.playouts += len(played)
        self._play_unopposed({each.trump for each in choices}, size)

    def _play_unopposed(self, trumps: set[int], size: int) -> None:
        """Each suit is played at its lowest bid only. The tricks tell which higher bids would have been made."""
        bids = [each for each in self._outcomes if UNKNOWN not in (each.call, each.bid)]
        lowest = {each.trump: each for each in sorted(bids, reverse=True) if each.trump in trumps}
        jobs = [(self._trials[len(self._tricks.get(suit, ())) : size], bid) for suit, bid in lowest.items()]
        found = self._workers.map(self._question.situation.play_unopposed, jobs)
        for suit, played in zip(lowest, found, strict=True):
            self._tricks[suit] = np.concatenate([self._tricks.get(suit, ()), played["tricks"]])
            self.playouts += len(played)

    def _made_unopposed(self, choice: Candidate) -> float | None:
        tricks = self._tricks.get(choice.trump)
        return None if tricks is None else float((tricks >= choice.bid).mean())

    def _near_the_top(self) -> list[Candidate]:
        """A pass, and any sacrifice or bluff that may score most. The advice quotes their figures."""
        best = max(filter(self._is_fully_played, self._outcomes), key=self._mean)
        return [each for each in self._outcomes if each.call == PASS or not self.trails(each, best)]

    def _leader(self, doubt: float = 0) -> Candidate:
        return max(self._honest(doubt), key=lambda each: (len(self._outcomes[each].values), self._mean(each)))

    def _honest(self, doubt: float = 0) -> list[Candidate]:
        """A positive `doubt` adds the choices that may be honest. A negative one leaves only those that surely are."""
        state, choices = self._question.state, list(self._outcomes)
        if not state.rules.has_bids or Candidate(PASS) not in choices:
            return [each for each in choices if each not in self._false_leads]
        bids = [each for each in choices if each.is_contract]
        likely = [each for each in bids if self.chance(each, doubt) >= LIKELY]
        if likely and is_trap(state, max(self.chance(each, -doubt) for each in likely)):
            return likely
        return [Candidate(PASS), *likely]

    def _gamble(self, choice: Candidate, advised: Candidate) -> str:
        """A sacrifice gains when it stands and fails. A bluff gains when the others act on it."""
        gains = self._gaps(choice, advised)
        stood = self._outcomes[choice].stood[: len(gains)]
        return SACRIFICE if choice.is_contract and gains[stood].sum() > gains[~stood].sum() else BLUFF

    def _score(self, choice: Candidate, advised: Candidate) -> Estimate:
        """Where a choice had fewer trials it is measured from the advice, so that the luck of those cannot lift it."""
        values, base = self._outcomes[choice].values, self._outcomes[advised].values
        if len(values) == len(base):
            return mean_of(values)
        score, gain = mean_of(base), self.gain(choice, advised)
        return score.moved_to(score.value + gain.value).widened(gain.reach)

    def _plainness(self, choice: Candidate) -> tuple[float, ...]:
        """Lower is more natural: the lowest comfortable contract, unless partner has one, and then a pass."""
        state = self._question.state
        if choice.call == PASS:
            return (1,)
        if choice.is_contract:
            natural = self.chance(choice) >= COMFORTABLE and state.table.maker != state.turn ^ 2
            return 0 if natural else 2, choice.bid, -self._mean(choice)
        return plainness(state, choice.card), -self._mean(choice)

    def _is_as_good(self, choice: Candidate, other: Candidate) -> bool:
        return is_negligible(self._question, self.gain(other, choice))

    def _is_fully_played(self, choice: Candidate) -> bool:
        return len(self._outcomes[choice].values) == max(len(each.values) for each in self._outcomes.values())

    def _mean(self, choice: Candidate) -> float:
        return float(self._outcomes[choice].values.mean())

    def _gaps(self, choice: Candidate, other: Candidate) -> Array:
        first, second = self._outcomes[choice].values, self._outcomes[other].values
        return np.asarray(first[: len(second)] - second[: len(first)])


def _raised(share: float, count: int, doubt: float) -> float:
    return float(share + doubt * np.sqrt(share * (1 - share) / count))


def _false_leads(
    question: AdviceRequest, choices: Sequence[Candidate], trials: Array, workers: Workers
) -> list[Candidate]:
    """A defender's trump leads that are bluffs.

    Such a lead is so rare that it can gain just by being misread. `basic` reads nothing into it, so it is the test.
    """
    state, unsuspecting = question.state, replace(question, bots=Lineup.of("basic"))
    defends = state.table.maker & 1 != state.turn & 1 and game_of(state.rules).has_calls
    trumps = [each for each in choices if each.card // SUIT_WIDTH == state.table.trump]
    if not state.is_playing or state.table.trick or not defends or not trumps or unsuspecting == question:
        return []
    check = ChoiceRanking(unsuspecting, choices, trials, workers)
    return [each for each in trumps if check.cost(each)]
