"""Running an experiment. Its result is the first so many situations in the order of the deals, however they are shared out."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from trickbook.engine.core.records import Array
from trickbook.engine.games.match import GRID_DEALS
from trickbook.engine.simulation import Run
from trickbook.engine.words import features
from trickbook.engine.words.conditions import ABSENT
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.jobs import MATCHES, Found, run_job
from trickbook.pipelines.experiments.sums import ChoiceSums
from trickbook.pipelines.experiments.vocabulary import FEATURES
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.simulation.jobs import usual_length
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.intervals import ENOUGH

# It stops after FIRST_LOOK deals that gave hardly any situations, and else after so many deals for each one asked.
FIRST_LOOK, DEALS_FOR_EACH, _PATIENCE = 40_000, 50, 400_000
_DEALS_IN_A_JOB, _SITUATIONS_IN_A_JOB = 4096, {"play": 1000, "solver": 8}
_KEPT = 300  # situations to choose examples from


@dataclass
class ExperimentResult:
    experiment: Experiment
    deals: int = 0  # that were played
    whole: ChoiceSums | None = None
    groups: dict[int, ChoiceSums] = field(
        default_factory=dict
    )  # by a bit's place, or by a step's lowest number
    kept: list[Found] = field(default_factory=list)  # each of one situation
    near_misses: bool = False

    @property
    def situations(self) -> int:
        return self.whole.situations if self.whole else 0

    @property
    def share(self) -> float:
        """Of the deals, those in which it arose."""
        return self.whole.deals / self.deals if self.whole else 0.0

    @property
    def is_short(self) -> bool:
        return self.situations < self.experiment.situations

    def group_name(self, group: int) -> str:
        """As a condition writes it; a step of several numbers is `20..29`."""
        by = self.experiment.by
        assert by is not None
        feature = FEATURES[by.feature]
        if by.splits_in_two or feature.values:
            return list(("yes", "no") if by.splits_in_two else feature.values)[group]
        step = feature.span(self.experiment.rules).step
        return str(group) if step == 1 else f"{group}..{group + step - 1}"

    def groups_of(self, found: Found) -> list[str]:
        return [self.group_name(group) for group, within in _groups(self.experiment, found) if within.any()]

    @property
    def named_groups(self) -> dict[str, ChoiceSums]:
        return {self.group_name(group): self.groups[group] for group in sorted(self.groups)}


def run_experiment(
    experiment: Experiment, workers: Workers = ALL_CORES, progress: Progress = silent
) -> ExperimentResult:
    result, wanted, matches_done = ExperimentResult(experiment), experiment.situations, 0
    usual = usual_length(Run(experiment.rules, experiment.bots, 0)) if experiment.for_match else GRID_DEALS
    most_deals, sizes = max(_PATIENCE, DEALS_FOR_EACH * wanted), []

    def jobs() -> Iterator[tuple[Experiment, range, int]]:
        """They grow, until one holds enough deals or enough situations."""
        start, size = 1, 1
        enough = min(_SITUATIONS_IN_A_JOB[experiment.judge], 1 + wanted // 8)
        while True:
            sizes.append(size)
            yield experiment, range(start, start + size), wanted - result.situations
            fitting = enough * (matches_done + 1) // (result.situations + 1)
            start, size = start + size, max(1, min(2 * size, _DEALS_IN_A_JOB // usual, fitting))

    for found in workers.map(run_job, jobs()):
        early = np.count_nonzero(found.deal_numbers < FIRST_LOOK - result.deals)
        limit = FIRST_LOOK if result.situations + early < ENOUGH else most_deals
        count = min(
            wanted - result.situations, int(np.count_nonzero(found.deal_numbers < limit - result.deals))
        )
        _add(result, found, count)
        matches_done += sizes.pop(0)
        result.near_misses |= found.near_misses > 0
        played = found.deals if result.is_short else int(found.deal_numbers[count - 1]) + 1
        result.deals = min(limit, result.deals + played)
        if result.deals == limit or not result.is_short:
            break
        progress(max(result.situations, wanted * result.deals // most_deals), wanted)
    return result


def _add(result: ExperimentResult, found: Found, count: int) -> None:
    if not count:
        return
    found = found.rows(slice(count))
    unit = 2 * MATCHES if result.experiment.for_match else 1
    sums = ChoiceSums.of(found, unit)
    result.whole = sums + result.whole if result.whole else sums
    for group, within in _groups(result.experiment, found):
        if within.any():
            sums = ChoiceSums.of(found.rows(within), unit)
            result.groups[group] = sums + result.groups[group] if group in result.groups else sums
    for index in np.flatnonzero(found.differ)[: _KEPT - len(result.kept)]:
        result.kept.append(found.rows([index]))


def _groups(experiment: Experiment, found: Found) -> Iterator[tuple[int, Array]]:
    """A hand that holds several of a feature's values is in the group of each."""
    if (by := experiment.by) is None:
        return
    split = found.features[:, features.FEATURES.index(by.feature)].astype(np.int64)
    feature, known = FEATURES[by.feature], split != ABSENT
    if by.splits_in_two:
        low, high = by.bounds
        holds = (split & by.bits != 0 if by.bits else (low <= split) & (split <= high)) != (by.sign == "!=")
        yield from enumerate((known & holds, known & ~holds))
    elif feature.values:
        asked = split & (by.bits or -1)
        yield from ((bit, known & (asked >> bit & 1 == 1)) for bit in range(len(feature.values)))
    else:
        step = feature.span(experiment.rules).step
        steps = split // step * step
        yield from ((int(lowest), steps == lowest) for lowest in np.unique(steps[known]))
