"""The bots' deals that people's figures are compared with. They are simulated on demand into a cache."""

import tempfile
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from trickbook.engine.bots.settings import DEFAULT_BOT, SETTINGS, Lineup
from trickbook.engine.core.compile_cache import cache_folder
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run
from trickbook.pipelines.batch import join_deals
from trickbook.pipelines.cache import by_revision
from trickbook.pipelines.recipes import by_recipe
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.jobs import play_deals
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.simulation.workers import ALL_CORES
from trickbook.pipelines.stats.groups import Group, find_groups
from trickbook.pipelines.stats.measures import MEASURES
from trickbook.pipelines.stats.tally import Tally, add_up
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.schema import migrations

BASELINE_SEED, BASELINE_DEALS = 1, 20_000
ENOUGH_TO_FIT = 60  # contracts
_SIGNS_OF_BOLDNESS = ("made", "bid", "forced", "passed")  # each is a measure, and a field of `Deal`
_DEALS_TO_FIT = 3000
_MOST_KEPT = 50  # runs, since visitors to a public server can think of many rule sets


class _Moments(NamedTuple):
    mean: float
    variance: float


def baseline_bots(people: Group) -> str:
    """The bots to compare these people with. Given enough deals, their boldness is fitted to the people's."""
    if people.filters.baseline != DEFAULT_BOT:
        return people.filters.baseline
    return _with_boldness(_fitted_boldness(people)).name


def baseline_group(rules: Rules, bots: str = DEFAULT_BOT) -> Group:
    return _baseline(Run(rules, Lineup.of(bots), BASELINE_SEED))[0]


def _with_boldness(boldness: int) -> Lineup:
    return Lineup.of(f"{DEFAULT_BOT}:boldness={boldness}")


@by_revision(256)
def _fitted_boldness(people: Group) -> int:
    """Step away from the usual boldness while that brings the bots' figures nearer to the people's."""
    rules, counts, means = people.rules[0], {}, {}
    for key in _SIGNS_OF_BOLDNESS:
        tally = Tally((), (MEASURES[key],), own_contracts=False)
        if tally.applies(rules) and (sums := add_up(people, tally).cells.get(())) is not None:
            counts[key], total, _ = sums
            means[key] = total / counts[key]
    if counts.get("made", 0) < ENOUGH_TO_FIT:
        return 0

    def misfit(boldness: int) -> float:
        """The sum of the squared gaps, each in standard errors."""
        bots, usual = _figures(rules, boldness), _figures(rules, 0)
        varying = [key for key in means if usual[key].variance]
        return float(
            sum(counts[key] * (means[key] - bots[key].mean) ** 2 / usual[key].variance for key in varying)
        )

    best, allowed = 0, SETTINGS[DEFAULT_BOT]["boldness"].choices
    for step in (1, -1):
        while best + step in allowed and misfit(best + step) < misfit(best):
            best += step
    return best


@by_recipe
def _figures(rules: Rules, boldness: int) -> dict[str, _Moments]:
    """Each sign's mean and variance. Every boldness gets the same cards, so that luck hardly moves the fit."""
    run = Run(rules, _with_boldness(boldness), BASELINE_SEED)
    deals = join_deals(list(play_deals(run, _DEALS_TO_FIT, ALL_CORES)))
    contracts = deals[deals["passed"] == 0]
    columns = {key: (deals if MEASURES[key].counts_passed else contracts)[key] for key in _SIGNS_OF_BOLDNESS}
    return {key: _Moments(float(column.mean()), float(column.var())) for key, column in columns.items()}


@lru_cache(maxsize=64)
def _baseline(run: Run) -> tuple[Group, tempfile.TemporaryDirectory[str] | None]:
    """Without room in the cache folder it uses a temporary one, which is returned so that it lives as long as the result."""
    if folder := cache_folder():
        # Named after the schema, because other installed versions share the cache.
        store = Store.at(Path(folder, f"baselines-{migrations()[-1].stem}.duckdb"))
        # A cache that is damaged or full must not stop a chart.
        with suppress(TrickbookError):
            kept = {(group.rules[0], *group.played_by): group for group in find_groups(store, Filters())}
            group = kept.get((run.rules, run.bots.name))
            if group and group.deals == BASELINE_DEALS:
                return group, None
            if len(kept) < _MOST_KEPT:
                return _simulated(store, run), None
    scratch = tempfile.TemporaryDirectory(prefix="trickbook-")
    return _simulated(Store.at(Path(scratch.name, "baseline.duckdb")), run), scratch


def _simulated(store: Store, run: Run) -> Group:
    simulate(store, run, BASELINE_DEALS)
    return find_groups(store, Filters(rules=run.rules.name, played_by=run.bots.name))[0]
