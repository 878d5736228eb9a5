"""The bots' deals that people's figures stand beside. They are simulated on demand into a cache."""

import tempfile
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.compile_cache import cache_folder
from trickbook.engine.errors import TrickbookError
from trickbook.engine.rules import Rules
from trickbook.engine.simulation import Run
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.stats.groups import Group, find_groups
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.schema import migrations

BASELINE_BOTS, BASELINE_SEED, BASELINE_DEALS = "basic", 1, 20_000
_MOST_KEPT = 50  # rule sets, since visitors to a public server can think of many


def baseline_group(rules: Rules) -> Group:
    return _baseline(rules)[0]


@lru_cache(maxsize=64)
def _baseline(rules: Rules) -> tuple[Group, tempfile.TemporaryDirectory[str] | None]:
    """With the temporary folder that holds it, if the cache cannot. That goes when it is forgotten here."""
    if folder := cache_folder():
        # Named after the schema, because other installed versions share the cache.
        store = Store.at(Path(folder, f"baselines-{migrations()[-1].stem}.duckdb"))
        # A cache that is damaged or full must not stop a chart.
        with suppress(TrickbookError):
            kept = {group.rules[0]: group for group in find_groups(store, Filters())}
            if rules in kept and kept[rules].deals == BASELINE_DEALS:
                return kept[rules], None
            if len(kept) < _MOST_KEPT:
                return _simulated(store, rules), None
    scratch = tempfile.TemporaryDirectory(prefix="trickbook-")
    return _simulated(Store.at(Path(scratch.name, "baseline.duckdb")), rules), scratch


def _simulated(store: Store, rules: Rules) -> Group:
    simulate(store, Run(rules, Lineup.of(BASELINE_BOTS), BASELINE_SEED), BASELINE_DEALS)
    return find_groups(store, Filters(rules=rules.name))[0]
