"""The bots' deals that people's figures stand beside. They are simulated on demand into a cache."""

import tempfile
from functools import cache, lru_cache
from pathlib import Path

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.jit import cache_folder
from trickbook.engine.rules import Rules
from trickbook.engine.simulation import Run
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulate import simulate
from trickbook.pipelines.stats.groups import Group, find_groups
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.schema import migrations

BASELINE_BOTS, BASELINE_SEED, BASELINE_DEALS = "basic", 1, 20_000


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="trickbook-")


@lru_cache(maxsize=64)
def baseline_group(rules: Rules) -> Group:
    # Named after the schema, because other installed versions share the cache.
    store = Store.at(Path(cache_folder() or _scratch().name, f"baselines-{migrations()[-1].stem}.duckdb"))
    filters = Filters(rules=rules.name)
    found = [group for group in find_groups(store, filters) if group.rules == (rules,)]
    if found and found[0].deals == BASELINE_DEALS:
        return found[0]
    simulate(store, Run(rules, Lineup.of(BASELINE_BOTS), BASELINE_SEED), BASELINE_DEALS)
    return find_groups(store, filters)[0]
