import time

import pytest

from support.runs import run_of
from trickbook.dashboard.runtime import cache
from trickbook.dashboard.runtime.cache import (
    Cache,
    CacheKey,
    cached,
    release_connections,
    sharing_connections,
)
from trickbook.pipelines.house_rules import house_rules
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import list_sources


@pytest.fixture
def opened(monkeypatch):
    """Each time that a database was opened."""
    times, connect = [], Store._connect
    monkeypatch.setattr(Store, "_connect", lambda store, **how: times.append(how) or connect(store, **how))
    return times


def stored_deals(store):
    return sum(source.deals for source in cached(list_sources, store))


@pytest.mark.slow
@pytest.mark.parametrize("rest", [0, 0.1], ids=["at once", "when the file has settled"])
def test_a_result_follows_every_write(store, monkeypatch, rest):
    monkeypatch.setattr(cache, "_COARSEST_CLOCK", 0.05)
    for deals in (1, 2, 3):
        simulate(store, run_of("rotterdam"), deals)
        time.sleep(rest)
        assert stored_deals(store) == stored_deals(store) == deals


def test_a_kept_result_leaves_the_database_closed_and_new_ones_share_a_connection(store, monkeypatch, opened):
    monkeypatch.setattr(cache, "_COARSEST_CLOCK", 0)
    simulate(store, run_of("rotterdam"), 1)
    for times in (1, 0):
        opened.clear()
        with sharing_connections(lambda: [store]):
            assert (stored_deals(store), cached(house_rules, store)) == (1, {})
        assert len(opened) == times


def test_letting_go_allows_a_write(store):
    with sharing_connections(lambda: [store]):
        assert stored_deals(store) == 0
        release_connections()
        simulate(store, run_of("rotterdam"), 2)
        assert stored_deals(store) == 2


def test_a_cache_keeps_what_was_used_last_within_its_room_and_nothing_outdated(tmp_path):
    kept, keys = Cache(5), [CacheKey(len, (name,), tmp_path, "old") for name in "abc"]
    kept.put(keys[0], "a", 2)
    kept.put(keys[1], "b", 2)
    kept.get(keys[0])
    kept.put(keys[2], "c", 2)
    assert [bool(kept.get(key)) for key in keys] == [True, False, True]
    kept.put(keys[1]._replace(revision="new"), "b")
    assert not any(map(kept.get, keys))
