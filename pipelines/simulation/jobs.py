"""Sharing a run's matches out over the workers, and putting their deals back in order."""

import secrets
from collections.abc import Iterator

from trickbook.engine.core.records import Array
from trickbook.engine.errors import UsageError
from trickbook.engine.games.match import GRID_DEALS
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import number, tr
from trickbook.engine.simulation import Run, play_matches
from trickbook.pipelines.simulation.workers import Workers

MOST_DEALS = 10**9
_DEALS_IN_A_JOB = 8192  # few enough to stay in the processor's cache


def choose_seed(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(10**9)
    if not 0 <= seed < 2**63:
        raise UsageError(tr("A seed is a whole number from 0 to {highest}.", highest=2**63 - 1))
    return seed


def check_size(deals: int) -> None:
    if not 1 <= deals <= MOST_DEALS:
        raise UsageError(tr("The number of deals must be from 1 to {highest}.", highest=number(MOST_DEALS)))


def play_deals(run: Run, deals: int, workers: Workers, after: tuple[int, int] = (1, 0)) -> Iterator[Array]:
    """The next `deals` deals of a run, which has come as far as the (match, deal) `after`."""
    first_match, skip = after
    left = deals

    def jobs() -> Iterator[tuple[Run, range, int]]:
        size = matches_in_a_job(run, deals)
        start, fixed = first_match, _fixed_length(run)
        while left and (not fixed or (start - first_match) * fixed < deals + after[1]):
            yield run, range(start, start + size), left + skip
            start += size

    for played in workers.map(play_matches, jobs()):
        played, skip = played[skip : skip + left], 0
        left -= len(played)
        if len(played):
            yield played
        if not left:
            return


def matches_in_a_job(run: Run, deals: int = _DEALS_IN_A_JOB) -> int:
    return 1 if run.bots.is_slow else max(1, min(deals, _DEALS_IN_A_JOB) // usual_length(run))


def grid_jobs(run: Run, deals: int) -> Iterator[tuple[range, int]]:
    """The first `deals` deals of the grid, as (match numbers, deals) to hand out."""
    size = matches_in_a_job(run._replace(on_grid=True), deals)
    for done in range(0, deals, size * GRID_DEALS):
        first = done // GRID_DEALS + 1
        yield range(first, first + size), min(size * GRID_DEALS, deals - done)


def _fixed_length(run: Run) -> int | None:
    options = run.rules.options
    return GRID_DEALS if run.on_grid else None if options["target"] else int(options["deals"] or 0)


def usual_length(run: Run) -> int:
    """A guess at the deals in a match, for sizing work."""
    usual_score = game_of(run.rules).scale.usual_score
    return _fixed_length(run) or 1 + int(int(run.rules.options["target"] or 0) / usual_score)
