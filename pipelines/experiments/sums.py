"""What is kept of any number of situations: whole-number sums, so the order of adding changes nothing."""

from dataclasses import dataclass, replace

import numpy as np

from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.match_chance import PoolError, pool_error
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.rows import SituationRows
from trickbook.pipelines.stats.intervals import ENOUGH, wilson
from trickbook.pipelines.stats.paired import Estimate, Paired
from trickbook.pipelines.words.conditions import Condition, meeting

CHOICES_DIFFER = Condition("choices", "=", "differ")


@dataclass(frozen=True)
class ChoiceSums:
    """A deal may give a situation for each seat. They share their cards, so the intervals count deals."""

    experiment: Experiment
    values: Paired
    situations: int
    contracts: Array  # by choice: how often there was a contract to make, and how often it was made
    made: Array
    differ: int  # the situations in which the choices were not all the same move
    error: PoolError  # of the deals with which matches are played on. More situations do not shrink it

    @staticmethod
    def of(experiment: Experiment, rows: SituationRows) -> "ChoiceSums":
        starts = np.flatnonzero(np.diff(rows.deals, prepend=UNKNOWN))
        counts = np.diff(starts, append=len(rows.deals)) * experiment.unit
        return ChoiceSums(
            experiment,
            Paired.of(np.add.reduceat(rows.values, starts), counts),
            len(rows.deals),
            (rows.made != UNKNOWN).sum(0),
            (rows.made == 1).sum(0),
            int(meeting([CHOICES_DIFFER], rows.features).sum()),
            _pool_error(experiment),
        )

    def __add__(self, other: "ChoiceSums") -> "ChoiceSums":
        return replace(
            self,
            values=self.values + other.values,
            situations=self.situations + other.situations,
            contracts=self.contracts + other.contracts,
            made=self.made + other.made,
            differ=self.differ + other.differ,
        )

    @property
    def deals(self) -> int:
        return self.values.deals

    @property
    def ranking(self) -> list[int]:
        """The choices' places, the best first."""
        return sorted(range(len(self.made)), key=lambda place: -self.values.mean(place).value)

    def score(self, choice: int) -> Estimate:
        score = self.values.mean(choice)
        return score.widened(self.error.chance).as_chance() if self.experiment.for_match else score

    def gain(self, choice: int, other: int) -> Estimate:
        """Situation by situation."""
        gain = self.values.gain(choice, other)
        return gain.widened(self.error.gain * gain.value)

    def direction(self, choice: int, other: int, comparisons: int = 1) -> int:
        """1 if `choice` gains beyond chance, -1 if it loses beyond chance, and else 0."""
        return self.gain(choice, other).sign(comparisons) if self.situations >= ENOUGH else 0

    def chance(self, choice: int) -> Estimate | None:
        """Of making the contract, if the choice ever had one."""
        if not self.contracts[choice]:
            return None
        weight = self.deals / self.situations
        _, low, high = wilson(weight * self.made[choice], weight * self.contracts[choice])
        rate = float(self.made[choice] / self.contracts[choice])
        return Estimate(rate, min(rate, float(low)), max(rate, float(high)))


def _pool_error(experiment: Experiment) -> PoolError:
    if not experiment.for_match:
        return PoolError(0, 0)
    errors = [pool_error(experiment.rules, experiment.bots, score) for score in experiment.scores or [None]]
    return PoolError(max(each.chance for each in errors), max(each.gain for each in errors))
