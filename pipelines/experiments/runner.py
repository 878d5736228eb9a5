"""Running an experiment. Its result is the first so many situations in the order of the deals, however they are shared out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.match import GRID_DEALS
from trickbook.engine.simulation import Run
from trickbook.pipelines.experiments.design import MOST_SITUATIONS, Experiment
from trickbook.pipelines.experiments.jobs import Found, run_job
from trickbook.pipelines.experiments.rows import SituationRows
from trickbook.pipelines.experiments.splits import SplitGroup, split_groups
from trickbook.pipelines.experiments.sums import CHOICES_DIFFER, ChoiceSums
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.simulation.jobs import usual_length
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.words.conditions import Condition, meeting

# It stops after FIRST_LOOK deals that gave hardly any situations, and else after so many deals for each one asked.
FIRST_LOOK, DEALS_FOR_EACH, _PATIENCE = 40_000, 50, 400_000
_DEALS_IN_A_JOB, _SITUATIONS_IN_A_JOB = 4096, {"play": 1000, "solver": 8}
_SAMPLES = 300


@dataclass
class ExperimentResult:
    experiment: Experiment
    deals: int = 0  # that were played
    whole: ChoiceSums | None = None
    groups: dict[SplitGroup, ChoiceSums] = field(default_factory=dict)  # in their order
    kept: list[Found] = field(default_factory=list)  # for examples: the first in which the choices differ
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
    usual = _match_length(experiment)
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
        result.deals = min(
            limit, result.deals + found.deals if result.is_short else int(numbers[count - 1]) + 1
        )
        if result.deals == limit or not result.is_short:
            break
        progress(max(result.situations, wanted * result.deals // most_deals), wanted)
    result.groups = dict(sorted(result.groups.items(), key=lambda each: each[0].position))
    return result


def situations_in(
    experiment: Experiment, deals: int, groups: Sequence[Sequence[Condition]], workers: Workers = ALL_CORES
) -> SituationRows:
    """All that arise in about so many deals and lie in one of these groups. The others are not played out."""
    length = _match_length(experiment)
    matches = range(1, 1 + max(1, round(deals / length)))
    size = max(1, min(_DEALS_IN_A_JOB // length, len(matches) // 4))
    jobs = (
        (experiment, matches[start : start + size], MOST_SITUATIONS, groups)
        for start in range(0, len(matches), size)
    )
    parts, played = [], 0
    for found in workers.map(run_job, jobs):
        parts.append(_rows_of(found, played))
        played += found.deals
    return SituationRows.joined(parts)


def _match_length(experiment: Experiment) -> int:
    return usual_length(Run(experiment.rules, experiment.bots, 0)) if experiment.plays_matches else GRID_DEALS


def _rows_of(found: Found, deals_before: int) -> SituationRows:
    made = np.where(found.trials["stood"], found.trials["made"], UNKNOWN).astype(np.int8)
    return SituationRows(deals_before + found.deal_numbers, found.features, found.values, made)


def _add(result: ExperimentResult, found: Found, count: int, most_rows: int) -> None:
    experiment, rows = result.experiment, _rows_of(found, result.deals).where(slice(count))
    if result.situations < most_rows:
        result.rows.append(rows.where(slice(most_rows - result.situations)))
    sums = ChoiceSums.of(experiment, rows)
    result.whole = sums + result.whole if result.whole else sums
    for group in split_groups(experiment, rows.features):
        if (within := meeting(group.when, rows.features)).any():
            sums = ChoiceSums.of(experiment, rows.where(within))
            result.groups[group] = sums + result.groups[group] if group in result.groups else sums
    for index in np.flatnonzero(meeting([CHOICES_DIFFER], rows.features))[: _SAMPLES - len(result.kept)]:
        result.kept.append(found.rows([index]))
