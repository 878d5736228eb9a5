import gc
import os
import shutil
from contextlib import ExitStack
from functools import cache
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from support.runs import copied_over
from trickbook.pipelines.store.connections import reading_often
from trickbook.pipelines.store.database import Store

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# The libraries keep millions of objects alive, which the collector would go through far too often.
gc.set_threshold(50_000)


def pytest_collection_modifyitems(items):
    # These have short tests, so that no process is left alone with a long one at the end.
    items.sort(key=lambda item: item.path.parent.name == "pipelines")


def pytest_collection_finish():
    gc.freeze()  # so that no collection goes through the libraries


@pytest.fixture(scope="session", autouse=True)
def no_collection_after_every_long_job():
    with mock.patch("trickbook.dashboard.runtime.interpreter._free_memory"):
        yield


@pytest.fixture(autouse=True)
def spare_the_real_database(request, tmp_path, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.getbasetemp() / "served" if "dashboard" in request.fixturenames else tmp_path
    monkeypatch.setenv("TRICKBOOK_DB", str(folder / "default.duckdb"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.getbasetemp() / "state"))


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """One for all the processes of this run."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session", autouse=True)
def spare_the_real_results(shared_folder):
    """A test that patches the code must not leave its results on disk for later runs. One run's processes share them."""
    with pytest.MonkeyPatch.context() as patch:
        folder = shared_folder / "results"
        patch.setenv("TEST_RESULTS", str(folder))  # for `small_charts`, also in other processes
        patch.setattr("trickbook.pipelines.recipes.results_folder", lambda: folder)
        yield


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    store = Store.at(tmp_path_factory.mktemp("empty") / "empty.duckdb")
    store.revision()
    return store.path


@pytest.fixture(autouse=True)
def quick_databases(request, empty_database, monkeypatch):
    """Opening and creating files would take half of most tests. Reads share an open file, and a new one is a copy."""
    if request.node.get_closest_marker("database_files") or "dashboard" in request.fixturenames:
        yield
        return
    monkeypatch.setattr(Store, "_create", lambda store: copied_over(store, empty_database))
    with reading_often():
        yield


@pytest.fixture
def store(spare_the_real_database, empty_database):
    """An empty database: the one that commands use when they get no --db. Copying is quicker than creating."""
    return copied_over(Store.at(), empty_database)


@pytest.fixture
def small_charts():
    from support.small_charts import small_charts, small_pages

    with small_charts(), small_pages():
        yield


@pytest.fixture(scope="session")
def running_servers():
    from support.browser import serving  # which loads Playwright and Streamlit

    with ExitStack() as stack:
        yield cache(lambda database: stack.enter_context(serving(database)))


@pytest.fixture
def dashboard(store, running_servers, small_charts):
    """The address of a dashboard on `store`. Tests share it, so use `serving` for options or a restart."""
    shutil.rmtree(f"{store.path}.play", ignore_errors=True)
    return running_servers(store.path)


@pytest.fixture(scope="module")
def browser():
    """For one module only, since Playwright keeps an event loop running in the main thread."""
    from support.browser import browsing

    with browsing() as browser:
        yield browser


@pytest.fixture(scope="module")
def tabs(browser):
    from support.browser import Tabs

    return Tabs(browser)


@pytest.fixture
def tab(tabs, dashboard):
    """Opens a path of the dashboard in a tab without cookies or history."""
    yield lambda path, phone=False: tabs.open(dashboard + path, *(390, 760) if phone else ())
    tabs.put_back()


@pytest.fixture
def unmade_store(spare_the_real_database):
    """The same, before its file exists."""
    return Store.at()
