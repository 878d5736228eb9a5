"""A condition on a feature: what it allows, and which situations meet it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from trickbook.engine.core.records import Array
from trickbook.engine.words import features as compiled
from trickbook.engine.words.conditions import ABSENT, FeatureTest
from trickbook.pipelines.words.vocabulary import FEATURES

FAR = 10**6  # past any number in a condition
_OPPOSITE = {"=": "!=", "!=": "=", ">=": "<", "<=": ">", ">": "<=", "<": ">="}


class Condition(NamedTuple):
    feature: str
    sign: str
    value: str  # a number, or words with commas between them of which any one will do

    def __str__(self) -> str:
        return "".join(self)

    @property
    def words(self) -> list[str]:
        return self.value.split(",")

    @property
    def bits(self) -> int:
        return sum(1 << bit for bit, word in enumerate(FEATURES[self.feature].values) if word in self.words)

    @property
    def bounds(self) -> tuple[int, int]:
        """Of a number. For `!=`, those that it must not lie in."""
        value = 0 if FEATURES[self.feature].values else int(self.value or 0)
        low = -FAR if "<" in self.sign else value + (self.sign == ">")
        return low, FAR if ">" in self.sign else value - (self.sign == "<")

    @property
    def test(self) -> FeatureTest:
        return FeatureTest(compiled.FEATURES.index(self.feature), self.bits, *self.bounds, self.sign != "!=")

    @property
    def opposite(self) -> "Condition":
        return self._replace(sign=_OPPOSITE[self.sign])

    @property
    def splits_in_two(self) -> bool:
        """As a split, where a whole feature or several of its words give a group for each value."""
        return bool(self.sign) and not (self.sign == "=" and "," in self.value)


class Bounds(NamedTuple):
    """The numbers that some conditions allow."""

    low: int = -FAR
    high: int = FAR
    excluded: tuple[int, ...] = ()

    @staticmethod
    def of(conditions: Iterable[Condition], floor: int = -FAR) -> "Bounds":
        low, high, excluded = floor, FAR, set()
        for each in conditions:
            if each.sign == "!=":
                excluded.add(int(each.value))
            else:
                low, high = max(low, each.bounds[0]), min(high, each.bounds[1])
        while low in excluded:
            low += 1
        while high in excluded:
            high -= 1
        return Bounds(low, high, tuple(sorted(each for each in excluded if low < each < high)))

    def conditions(self, feature: str) -> tuple[Condition, ...]:
        limits = [("=", self.low)] if self.low == self.high else [(">=", self.low), ("<=", self.high)]
        limits += [("!=", each) for each in self.excluded]
        return tuple(Condition(feature, sign, str(value)) for sign, value in limits if abs(value) < FAR)


def by_feature(conditions: Iterable[Condition]) -> dict[str, list[Condition]]:
    found: dict[str, list[Condition]] = {}
    for each in dict.fromkeys(conditions):
        found.setdefault(each.feature, []).append(each)
    return found


def simplified(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """The same situations in the fewest conditions: `trumps>=6 trumps<=6` is `trumps=6`."""
    found: list[Condition] = []
    for name, own in by_feature(conditions).items():
        if not FEATURES[name].values:
            found += Bounds.of(own).conditions(name)
        elif own[1:] and not FEATURES[name].overlaps and (allowed := allowed_words(name, own)):
            found.append(Condition(name, "=", ",".join(allowed)))
        else:
            found += own
    return tuple(found)


def allowed_words(feature: str, conditions: Iterable[Condition]) -> list[str]:
    """Of a feature that has one word at a time."""
    own = [each for each in conditions if each.feature == feature]
    return [
        word
        for word in FEATURES[feature].values
        if all((word in each.words) == (each.sign == "=") for each in own)
    ]


def column(features: Array, name: str) -> Array:
    """`features` has a row for each situation, as the engine describes it."""
    return features[:, compiled.FEATURES.index(name)]


def meeting(conditions: Iterable[Condition], features: Array) -> Array:
    """Which of the situations meet all the conditions. One on a feature that does not apply is never met."""
    found = np.ones(len(features), bool)
    for each in conditions:
        values, (low, high) = column(features, each.feature), each.bounds
        holds = values & each.bits != 0 if each.bits else (low <= values) & (values <= high)
        found &= (values != ABSENT) & (holds != (each.sign == "!="))
    return found
