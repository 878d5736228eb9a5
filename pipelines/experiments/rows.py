"""An experiment's situations, one to a row: what the player saw, and what each choice came to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.words.conditions import ABSENT
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.words.conditions import Condition, column, meeting
from trickbook.pipelines.words.vocabulary import Feature, features_for


class SituationRows(NamedTuple):
    deals: Array  # the number of each one's deal, from 0 and rising
    features: Array
    values: Array  # by situation and choice, in whole numbers: see `Experiment.unit`
    made: Array  # likewise. UNKNOWN after a pass, or a call that was outbid

    @staticmethod
    def joined(parts: Sequence["SituationRows"]) -> "SituationRows":
        return SituationRows(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, picked: Array | slice) -> "SituationRows":
        return SituationRows(*(each[picked] for each in self))

    def in_any(self, groups: Iterable[Sequence[Condition]]) -> Array:
        """A mask of those that meet all the conditions of at least one group."""
        found = np.zeros(len(self.deals), bool)
        for when in groups:
            found |= meeting(when, self.features)
        return found

    def gains_over(self, choices: Array) -> Array:
        """What each choice scores more than the one that is given for each situation."""
        return np.asarray(self.values - self.values[np.arange(len(choices)), choices, None])


def as_frame(experiment: Experiment, rows: SituationRows) -> pd.DataFrame:
    """A feature that does not apply is missing. A feature whose words overlap has a column for each word."""
    columns: dict[str, object] = {"deal": rows.deals + 1}
    for feature in features_for(experiment.rules).values():
        columns |= _feature_columns(feature, column(rows.features, feature.name))
    for place, choice in enumerate(experiment.choices):
        values, made = rows.values[:, place], rows.made[:, place]
        columns[choice] = values / experiment.unit if experiment.for_match else values
        columns[f"{choice}_made"] = pd.arrays.BooleanArray(made == 1, made == UNKNOWN)
    return pd.DataFrame(columns)


def _feature_columns(feature: Feature, values: Array) -> dict[str, object]:
    absent = values == ABSENT
    if feature.overlaps:
        return {
            f"{feature.name}={word}": pd.arrays.BooleanArray(values >> bit & 1 == 1, absent.copy())
            for bit, word in enumerate(feature.values)
        }
    if feature.values:
        codes = np.where(absent, -1, np.log2(np.maximum(values, 1))).astype(int)
        return {feature.name: pd.Categorical.from_codes(codes, pd.Index(list(feature.values)))}
    return {feature.name: pd.arrays.IntegerArray(values.astype(np.int64), absent)}
