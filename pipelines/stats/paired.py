"""Means and their differences when several sides meet the same deals: choices, bots or rule sets."""

from dataclasses import dataclass
from math import hypot
from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from trickbook.engine.core.records import Array
from trickbook.pipelines.stats.intervals import is_real, standard_error


class Estimate(NamedTuple):
    """With its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def reach(self) -> float:
        """Half the interval."""
        return (self.high - self.low) / 2

    def widened(self, error: float) -> "Estimate":
        """By an independent error, which is half a 95% interval too."""
        reach = hypot(self.reach, error)
        return Estimate(self.value, self.value - reach, self.value + reach)

    def as_chance(self) -> "Estimate":
        return Estimate(*np.clip(self, 0, 1).tolist())

    def moved_to(self, value: float) -> "Estimate":
        return Estimate(value, value - self.reach, value + self.reach)

    def sign(self, comparisons: int = 1) -> int:
        """1 or -1 if it differs from 0 beyond chance, being one of so many that were looked at. Otherwise 0."""
        is_clear = is_real(self.value, standard_error(self.low, self.high), comparisons)
        return int(np.sign(self.value)) if is_clear else 0


def as_fields(key: str, estimate: Estimate | None) -> dict[str, Any]:
    """As JSON has it: `key`, `key_low` and `key_high`."""
    return dict(zip((key, f"{key}_low", f"{key}_high"), estimate or [None] * 3, strict=True))


@dataclass(frozen=True)
class Paired:
    """Sums that can be gathered piece by piece. Of whole numbers they are exact, so the order does not matter.

    Intervals count deals and use the delta method. With one value a deal, that is the paired t interval.
    """

    # Products of (1, each side's total, each side's count), summed over the deals. Later sides are stored as
    # their difference from the first, so that equal sides differ by exactly zero.
    products: Array

    @staticmethod
    def of(values: Array, counts: Array | None = None) -> "Paired":
        """`values` is by deal and side, with NaN for none. `counts` says how many were added up in each deal."""
        weights = np.isfinite(values) * (1.0 if counts is None else counts[:, None])
        totals = np.nan_to_num(values.astype(float))
        for part in (totals, weights):
            part[:, 1:] -= part[:, :1]
        columns = np.vstack([np.ones(len(values)), totals.T, weights.T])
        return Paired(np.einsum("in,jn->ij", columns, columns))

    def __add__(self, other: "Paired") -> "Paired":
        return Paired(self.products + other.products)

    @property
    def deals(self) -> int:
        return int(self.products[0, 0])

    def mean(self, side: int = 0, *, root: bool = False) -> Estimate:
        """With `root`, the square root of the mean."""
        return self._interval(*self._with_gradient(side, root))

    def gain(self, side: int, other: int, *, root: bool = False) -> Estimate:
        """The mean of `side` less that of `other`."""
        value, gradient = self._with_gradient(side, root)
        other_value, other_gradient = self._with_gradient(other, root)
        return self._interval(value - other_value, gradient - other_gradient)

    def _with_gradient(self, side: int, root: bool) -> tuple[float, Array]:
        sums = self.products[0, 1:].reshape(2, -1)
        parts = np.zeros(sums.shape[1])
        parts[[0, side]] = 1
        total, count = sums @ parts
        with np.errstate(all="ignore"):
            mean = total / count
            value = np.sqrt(mean) if root else mean
            slope = (0.5 / value if root else 1) / count
            return value, slope * np.concatenate([[0], parts, -mean * parts])

    def _interval(self, value: float, gradient: Array) -> Estimate:
        with np.errstate(all="ignore"):
            variance = np.maximum(gradient @ self.products @ gradient, 0) * self.deals / (self.deals - 1)
            reach = stdtrit(self.deals - 1, 0.975) * np.sqrt(variance)
        return Estimate(float(value), float(value - reach), float(value + reach))


def mean_of(values: Array) -> Estimate:
    """Of one value a deal, such as the difference between two choices."""
    return Paired.of(values[:, None]).mean()
