"""Two bots on the same cards, each deal played twice with the seats swapped."""

from dataclasses import dataclass

import numpy as np

from trickbook.engine.simulation import Run, play_matches
from trickbook.pipelines.comparing.whole_matches import deals_to_show, results, score_sheets
from trickbook.pipelines.progress import Progress, part_of, silent
from trickbook.pipelines.simulation.jobs import check_size, grid_jobs
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.intervals import ENOUGH, wilson
from trickbook.pipelines.stats.paired import Estimate, Paired

_LEAD, _SQUARED_LEAD = range(2)  # what is summed, each as the mean of a deal's two tables


@dataclass(frozen=True)
class Duel:
    """Everything is from the first bot's side."""

    first: str
    second: str
    rules: str
    seed: int
    deals: int
    difference: float  # its score less the other's, per deal
    low: float
    high: float
    real: bool
    deals_to_show: int | None  # at one table, until the better bot leads 19 times in 20
    matches: int = 0
    match_wins: float | None = None  # a draw is half a win
    match_wins_low: float | None = None
    match_wins_high: float | None = None


def duel(
    run: Run, deals: int, matches: int = 0, workers: Workers = ALL_CORES, progress: Progress = silent
) -> Duel:
    """Set team a's bot against team b's for `deals` deals, and for `matches` whole matches, each played twice."""
    check_size(deals)
    if matches:
        check_size(matches)
    swapped = run._replace(bots=run.bots.swapped)
    on_grid, sums = 0.5 if matches else 1, Paired.of(np.zeros((0, 2)))
    for more in workers.map(_play_twice, ((run, swapped, *job) for job in grid_jobs(run, deals))):
        sums += more
        part_of(progress, 0, on_grid)(sums.deals, deals)
    lead, low, high = sums.mean(_LEAD)
    real = deals >= ENOUGH and (low > 0 or high < 0)
    needed = deals_to_show(lead, max(0, sums.mean(_SQUARED_LEAD).value - lead**2) ** 0.5) if real else None
    matches, wins = match_wins(run, matches, workers, part_of(progress, on_grid, 1))
    names = run.bots.a.name, run.bots.b.name, run.rules.name
    return Duel(*names, run.seed, deals, lead, low, high, real, needed, matches, *(wins or ()))


def _play_twice(run: Run, swapped: Run, numbers: range, deals: int) -> Paired:
    here, there = (
        play_matches(each._replace(on_grid=True), numbers, deals)["score"].astype(float) @ sides
        for each, sides in ((run, [1, -1]), (swapped, [-1, 1]))
    )
    return Paired.of(np.column_stack([here + there, here**2 + there**2]) / 2)


def match_wins(run: Run, matches: int, workers: Workers, progress: Progress) -> tuple[int, Estimate | None]:
    """How many pairs of matches came to an end, and the share that team a's bot won."""
    if not matches:
        return 0, None
    swapped = run._replace(bots=run.bots.swapped)
    here = results(score_sheets(run, matches, workers, part_of(progress, 0, 0.5)))["won"]
    there = results(score_sheets(swapped, matches, workers, part_of(progress, 0.5, 1)))["won"]
    wins = (here + 1 - there).dropna()
    # As single matches, since a t interval over the pairs has no width when one bot wins them all.
    return len(wins), Estimate(*map(float, wilson(wins.sum(), 2 * len(wins)))) if len(wins) else None
