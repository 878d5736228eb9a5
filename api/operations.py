"""The steps that a command and its method of `Database` share, where they take more than one call of the pipelines."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.games.rules import Rules, parse_settings
from trickbook.engine.simulation import Run
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.jobs import choose_seed
from trickbook.pipelines.simulation.simulate import Simulation, simulate
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.summaries import keep_summaries
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import Undone, undo_source

if TYPE_CHECKING:
    from trickbook.pipelines.review.job import ReviewProgress


def run_of(
    store: Store,
    rules: Rules | str,
    bots: Lineup | str,
    seed: int | None,
    settings: Sequence[str] | None = None,
) -> Run:
    chosen = find_rules(store, rules, parse_settings(settings or []))
    return Run(chosen, Lineup.of(bots) if isinstance(bots, str) else bots, choose_seed(seed))


def add_run(
    store: Store, run: Run, deals: int, workers: Workers = ALL_CORES, progress: Progress = silent
) -> Simulation:
    result = simulate(store, run, deals, workers, progress)
    keep_summaries(store)
    return result


def undo(store: Store, source_id: int) -> Undone:
    undone = undo_source(store, source_id)
    keep_summaries(store)  # its deals may have passed to another source
    return undone


def review(
    store: Store,
    filters: Filters,
    limit: int | None,
    workers: Workers = ALL_CORES,
    progress: Progress = silent,
) -> tuple[int, "ReviewProgress"]:
    """Returns how many deals were reviewed now, and how far the review of all the chosen deals is."""
    from trickbook.pipelines.review import job  # late, since it loads pandas

    chosen = job.people_by_default(filters).resolved(store)
    return job.review(store, chosen, limit, workers, progress), job.standing(store, chosen)
