"""The groups into which an experiment's split divides its situations."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from trickbook.engine.core.records import Array
from trickbook.engine.words.conditions import ABSENT
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.words.conditions import Bounds, Condition, column
from trickbook.pipelines.words.vocabulary import FEATURES


class SplitGroup(NamedTuple):
    position: int  # among the groups
    name: str  # as a condition writes it. A step of several numbers is `20..29`
    when: tuple[Condition, ...]


def split_groups(experiment: Experiment, features: Array) -> Iterator[SplitGroup]:
    """Those that these situations may be in. A hand that holds several of a feature's words is in the group of each."""
    by = experiment.by
    if by is None:
        return
    feature = FEATURES[by.feature]
    if by.splits_in_two:
        yield from (SplitGroup(0, "yes", (by,)), SplitGroup(1, "no", (by.opposite,)))
    elif feature.values:
        for position, word in enumerate(feature.values):
            if not by.sign or word in by.words:
                yield SplitGroup(position, word, (Condition(by.feature, "=", word),))
    else:
        step = 1 if feature.of_match and experiment.scores else feature.span(experiment.rules).step
        values = column(features, by.feature)
        for low in np.unique(values[values != ABSENT] // step * step).tolist():
            name = str(low) if step == 1 else f"{low}..{low + step - 1}"
            yield SplitGroup(low // step, name, Bounds(low, low + step - 1).conditions(by.feature))


def either_of(groups: Sequence[SplitGroup]) -> tuple[Condition, ...]:
    """The conditions for being in one of these groups: any words, or a run of numbers."""
    conditions = [each for group in groups for each in group.when]
    feature = conditions[0].feature
    if len(groups) == 1:
        return groups[0].when
    if FEATURES[feature].values:
        return (Condition(feature, "=", ",".join(each.value for each in conditions)),)
    return Bounds(Bounds.of(groups[0].when).low, Bounds.of(groups[-1].when).high).conditions(feature)
