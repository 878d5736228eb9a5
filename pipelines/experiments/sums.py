"""What is kept of any number of situations: whole-number sums, so the order of adding changes nothing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.pipelines.experiments.jobs import Found
from trickbook.pipelines.stats.intervals import wilson


class Estimate(NamedTuple):
    """With its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class ChoiceSums:
    """A deal may give a situation for each seat. They share their cards, so the intervals count deals."""

    products: Array  # of (1, situations, each choice's values), which are first added up within a deal
    contracts: Array  # by choice: how often there was a contract to make, and how often it was made
    made: Array
    differ: int  # the situations in which the choices were not all the same move
    unit: int  # what a value is divided by

    @staticmethod
    def of(found: Found, unit: int) -> "ChoiceSums":
        starts, values = np.flatnonzero(np.diff(found.deal_numbers, prepend=UNKNOWN)), found.values
        by_deal = np.add.reduceat(np.column_stack([np.ones(len(values), np.int64), values]), starts)
        columns, stood = np.column_stack([np.ones(len(starts), np.int64), by_deal]), found.trials["stood"]
        made = stood & found.trials["made"]
        return ChoiceSums(columns.T @ columns, stood.sum(0), made.sum(0), int(found.differ.sum()), unit)

    def __add__(self, other: "ChoiceSums") -> "ChoiceSums":
        return ChoiceSums(
            self.products + other.products,
            self.contracts + other.contracts,
            self.made + other.made,
            self.differ + other.differ,
            self.unit,
        )

    @property
    def deals(self) -> int:
        return int(self.products[0, 0])

    @property
    def situations(self) -> int:
        return int(self.products[0, 1])

    @property
    def ranking(self) -> list[int]:
        """The choices' places, the best first."""
        return [int(place) for place in np.argsort(-self.products[0, 2:], kind="stable")]

    def score(self, choice: int) -> Estimate:
        return self._mean(np.eye(len(self.made))[choice])

    def gain(self, choice: int, other: int) -> Estimate:
        """Situation by situation."""
        each = np.eye(len(self.made))
        return self._mean(each[choice] - each[other])

    def chance(self, choice: int) -> Estimate | None:
        """Of making the contract, if the choice ever had one."""
        if not self.contracts[choice]:
            return None
        weight = self.deals / self.situations
        _, low, high = wilson(weight * self.made[choice], weight * self.contracts[choice])
        rate = float(self.made[choice] / self.contracts[choice])
        return Estimate(rate, min(rate, float(low)), max(rate, float(high)))

    def _mean(self, weights: Array) -> Estimate:
        """The ratio of two sums over deals. With one situation in each, this is Student's interval."""
        mean = self.products[0, 2:] @ weights / self.situations
        residual = np.array([0, -mean, *weights])
        spread = max(0, residual @ self.products @ residual) * self.deals / max(1, self.deals - 1)
        reach = stdtrit(self.deals - 1, 0.975) * np.sqrt(spread) / self.situations
        return Estimate(*(float(each / self.unit) for each in (mean, mean - reach, mean + reach)))
