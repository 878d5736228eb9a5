"""95% intervals, and tests that allow for having looked at many things."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri, stdtrit

from trickbook.engine.core.records import Array

ENOUGH = 30  # a group with fewer deals is drawn faint, and is never ranked
Z = float(ndtri(0.975))


def wilson(hits: ArrayLike, count: ArrayLike) -> tuple[Array, Array, Array]:
    """A rate with its low and high bound."""
    hits, count = np.asarray(hits, float), np.asarray(count, float)
    with np.errstate(all="ignore"):
        rate, centre = hits / count, (hits + Z**2 / 2) / (count + Z**2)
        reach = Z * np.sqrt(hits * (1 - rate) + Z**2 / 4) / (count + Z**2)
    return rate, np.clip(centre - reach, 0, rate), np.clip(centre + reach, rate, 1)


def student(total: ArrayLike, squares: ArrayLike, count: ArrayLike) -> tuple[Array, Array, Array]:
    """A mean with its low and high bound, which one observation does not have."""
    total, squares, count = (np.asarray(each, float) for each in (total, squares, count))
    with np.errstate(all="ignore"):
        mean = total / count
        variance = np.maximum(squares - total * mean, 0) / (count - 1)
        reach = stdtrit(count - 1, 0.975) * np.sqrt(variance / count)
    return mean, mean - reach, mean + reach


def standard_error(low: float, high: float) -> float:
    return (high - low) / (2 * Z)


def is_real(difference: float, error: float, comparisons: int = 1) -> bool:
    """Whether a difference is beyond chance at 5%, being one of so many that were looked at (Bonferroni)."""
    return bool(abs(difference) > ndtri(1 - 0.025 / max(1, comparisons)) * error)
