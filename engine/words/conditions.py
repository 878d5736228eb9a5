"""Conditions on features, in the numbers that compiled code reads."""

from typing import NamedTuple

import numpy as np

MOST_RULES, MOST_TESTS, MOST_TERMS = 64, 512, 16  # of one bot
ABSENT = -1 << 30  # the value of a feature that does not apply, such as the trick during the calls


class FeatureTest(NamedTuple):
    """A feature has one of these bits or, if there are none, lies in this range. An absent one never passes."""

    feature: int  # its place in FEATURES
    bits: int = 0
    low: int = 0
    high: int = 0
    wanted: bool = True  # False turns it round


class CountTerm(NamedTuple):
    test: FeatureTest
    points: int
    per_unit: bool  # the points are for each unit of the test's feature, and not for passing it


TEST = np.dtype([(name, np.int64) for name in FeatureTest._fields])  # for arrays of them
