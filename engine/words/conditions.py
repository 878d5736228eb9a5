"""Conditions on features, in the numbers that compiled code reads."""

from typing import NamedTuple

import numpy as np

MOST_RULES, MOST_TESTS = 64, 256  # of one bot
ABSENT = -1 << 30  # the value of a feature that does not apply, such as the trick during the calls


class FeatureTest(NamedTuple):
    """A feature has one of these bits or, if there are none, lies in this range. An absent one never passes."""

    feature: int  # its place in FEATURES
    bits: int = 0
    low: int = 0
    high: int = 0
    wanted: bool = True  # False turns it round


TEST = np.dtype([(name, np.int64) for name in FeatureTest._fields])  # for arrays of them
