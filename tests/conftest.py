import gc

import pytest
from hypothesis import HealthCheck, settings

from trickbook.pipelines.store.database import Store

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# The libraries keep millions of objects alive, which the collector would go through far too often.
gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def spare_the_real_database(tmp_path, monkeypatch):
    monkeypatch.setenv("TRICKBOOK_DB", str(tmp_path / "default.duckdb"))


@pytest.fixture
def store(spare_the_real_database):
    """An empty database: the one that commands use when they get no --db."""
    return Store.at()
