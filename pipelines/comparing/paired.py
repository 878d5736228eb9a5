"""The difference between two means over the same deals, from sums that can be gathered piece by piece."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from trickbook.engine.core.records import Array


class Difference(NamedTuple):
    first: float
    second: float
    difference: float  # the second less the first
    low: float
    high: float


@dataclass(frozen=True)
class Paired:
    # Products of (1, first, first is known, second - first, the same for being known).
    # Keeping the differences themselves makes equal runs differ by exactly zero.
    products: Array

    @staticmethod
    def of(first: Array, second: Array) -> "Paired":
        """NaN stands for a deal that has no value on that side, such as one that was passed out."""
        has_first, has_second = np.isfinite(first).astype(float), np.isfinite(second).astype(float)
        first, second = np.nan_to_num(first), np.nan_to_num(second)
        columns = np.stack([np.ones(len(first)), first, has_first, second - first, has_second - has_first])
        return Paired(np.einsum("in,jn->ij", columns, columns))

    def __add__(self, other: "Paired") -> "Paired":
        return Paired(self.products + other.products)

    def difference(self, *, root: bool = False) -> Difference:
        """With its 95% interval by the delta method, which is the paired t interval if no value is missing."""
        pairs, total, count, more_total, more_count = self.products[0]
        with np.errstate(all="ignore"):
            counts = np.array([count, count + more_count])
            means = np.array([total, total + more_total]) / counts
            values = np.sqrt(means) if root else means
            first, second = (0.5 / values if root else 1) / counts
            weights = np.array(
                [0, second - first, first * means[0] - second * means[1], second, -second * means[1]]
            )
            variance = np.maximum(weights @ self.products @ weights, 0) * pairs / (pairs - 1)
            reach = stdtrit(pairs - 1, 0.975) * np.sqrt(variance)
        gap = values[1] - values[0]
        return Difference(*map(float, (*values, gap, gap - reach, gap + reach)))
