"""Running an experiment. Its result is the first so many situations in the order of the deals, however they are shared out."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.games.match import GRID_DEALS
from trickbook.engine.simulation import Run
from trickbook.pipelines.experiments.conditions import meeting
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.jobs import Found, run_job
from trickbook.pipelines.experiments.rows import SituationRows
from trickbook.pipelines.experiments.splits import SplitGroup, split_groups
from trickbook.pipelines.experiments.sums import CHOICES_DIFFER, ChoiceSums
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.simulation.jobs import usual_length
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.intervals import ENOUGH

# It stops after FIRST_LOOK deals that gave hardly any situations, and else after so many deals for each one asked.
FIRST_LOOK, DEALS_FOR_EACH, _PATIENCE = 40_000, 50, 400_000
_DEALS_IN_A_JOB, _SITUATIONS_IN_A_JOB = 4096, {"play": 1000, "solver": 8}
_SAMPLES = 300


class KeptSituation(NamedTuple):
    """One that an example can replay. The first three are arrays of one row."""

    trials: Array
    tables: Array
    features: Array
    values: Array  # by choice, in points or as a chance


@dataclass
class ExperimentResult:
    experiment: Experiment
    deals: int = 0  # that were played
    whole: ChoiceSums | None = None
    groups: dict[SplitGroup, ChoiceSums] = field(default_factory=dict)  # in their order
    kept: list[KeptSituation] = field(default_factory=list)  # the first in which the choices differ
    rows: list[SituationRows] = field(default_factory=list)  # in pieces, as many as were asked for
    near_misses: bool = False  # the conditions held, but a choice was not legal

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

    @property
    def named_groups(self) -> dict[str, ChoiceSums]:
        return {group.name: sums for group, sums in self.groups.items()}

    @property
    def large_groups(self) -> dict[SplitGroup, ChoiceSums]:
        """Those with enough situations to judge."""
        return {group: sums for group, sums in self.groups.items() if sums.situations >= ENOUGH}


def run_experiment(
    experiment: Experiment, workers: Workers = ALL_CORES, progress: Progress = silent, *, most_rows: int = 0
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
        numbers = result.deals + found.deal_numbers
        limit = FIRST_LOOK if result.situations + np.sum(numbers < FIRST_LOOK) < ENOUGH else most_deals
        if count := min(wanted - result.situations, int(np.sum(numbers < limit))):
            _add(result, found, count, most_rows)
        matches_done += sizes.pop(0)
        result.near_misses |= found.near_misses > 0
        result.deals = min(limit, result.deals + found.deals if result.is_short else int(numbers[count - 1]) + 1)
        if result.deals == limit or not result.is_short:
            break
        progress(max(result.situations, wanted * result.deals // most_deals), wanted)
    result.groups = dict(sorted(result.groups.items(), key=lambda each: each[0].position))
    return result


def _add(result: ExperimentResult, found: Found, count: int, most_rows: int) -> None:
    experiment, made = result.experiment, np.where(found.trials["stood"], found.trials["made"], UNKNOWN)
    rows = SituationRows(result.deals + found.deal_numbers, found.features, found.values, made.astype(np.int8))
    rows = rows.where(slice(count))
    if result.situations < most_rows:
        result.rows.append(rows.where(slice(most_rows - result.situations)))
    sums = ChoiceSums.of(experiment, rows)
    result.whole = sums + result.whole if result.whole else sums
    for group in split_groups(experiment, rows.features):
        if (within := meeting(group.when, rows.features)).any():
            sums = ChoiceSums.of(experiment, rows.where(within))
            result.groups[group] = sums + result.groups[group] if group in result.groups else sums
    for index in np.flatnonzero(meeting([CHOICES_DIFFER], rows.features))[: _SAMPLES - len(result.kept)]:
        trials, tables, features = (each[[index]] for each in (found.trials, found.tables, found.features))
        result.kept.append(KeptSituation(trials, tables, features, rows.values[index] / experiment.unit))
