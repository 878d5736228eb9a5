import gc
import shutil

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
def spare_the_real_database(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TRICKBOOK_DB", str(tmp_path / "default.duckdb"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.getbasetemp() / "state"))


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    store = Store.at(tmp_path_factory.mktemp("empty") / "empty.duckdb")
    store.revision()
    return store.path


@pytest.fixture
def store(spare_the_real_database, empty_database):
    """An empty database: the one that commands use when they get no --db. Copying is quicker than creating."""
    return Store.at(shutil.copyfile(empty_database, Store.at().path))


@pytest.fixture
def unmade_store(spare_the_real_database):
    """The same, before its file exists."""
    return Store.at()
