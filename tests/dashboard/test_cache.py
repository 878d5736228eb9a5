import time
from contextlib import suppress

import duckdb
import pytest

from support.runs import run_of
from trickbook.dashboard.runtime.cache import cached
from trickbook.pipelines import cache, recipes
from trickbook.pipelines.cache import Cache, CacheKey
from trickbook.pipelines.house_rules import house_rules
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store import connections
from trickbook.pipelines.store.connections import reading_often
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import list_sources

pytestmark = pytest.mark.database_files


@pytest.fixture
def opened(monkeypatch):
    """Each time that a database was opened."""
    times, connect = [], Store._connect
    monkeypatch.setattr(Store, "_connect", lambda store, **how: times.append(how) or connect(store, **how))
    return times


def test_a_write_opens_the_file_once(store, opened):
    with store.write():
        assert opened == [{"read_only": False}]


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


def test_a_kept_result_leaves_the_database_closed(store, monkeypatch, opened):
    monkeypatch.setattr(cache, "_COARSEST_CLOCK", 0)
    simulate(store, run_of("rotterdam"), 1)
    for is_new in (True, False):
        opened.clear()
        assert (stored_deals(store), cached(house_rules, store)) == (1, {})
        assert bool(opened) == is_new


def test_what_a_write_reads_is_not_kept_since_it_may_be_rolled_back(store):
    assert stored_deals(store) == 0
    with suppress(KeyError), store.write():
        simulate(store, run_of("rotterdam"), 2)
        assert stored_deals(store) == 2
        raise KeyError
    assert stored_deals(store) == 0


def is_open(store):
    try:
        duckdb.connect(store.path).close()
    except duckdb.Error:
        return True
    return False


def test_reads_share_the_open_file_until_a_write_a_pause_or_the_end(store, monkeypatch):
    monkeypatch.setattr(connections, "IDLE_SECONDS", 600)
    with reading_often():
        assert stored_deals(store) == 0
        assert is_open(store)
        simulate(store, run_of("rotterdam"), 2)
        assert stored_deals(store) == 2
    assert not is_open(store)
    monkeypatch.setattr(connections, "IDLE_SECONDS", 0.01)
    with reading_often():
        store.revision()
        deadline = time.monotonic() + 30
        while is_open(store):
            assert time.monotonic() < deadline


PLAYED = []


@recipes.by_recipe
def squares(count, progress=None):
    PLAYED.append(count)
    return [each * each for each in range(count)]


def test_a_recipe_outlives_a_restart_but_not_damage_other_code_or_lack_of_room(tmp_path, monkeypatch):
    def is_played_after_a_restart(count):
        PLAYED.clear()
        recipes._in_memory.drop(lambda key: key.function is squares.__wrapped__)
        assert squares(count, progress=object()) == [each * each for each in range(count)]
        return bool(PLAYED)

    monkeypatch.setattr(recipes, "results_folder", lambda: tmp_path)
    assert squares.kept(3) is None
    assert [is_played_after_a_restart(count) for count in (3, 3, 4, 3)] == [True, False, True, False]
    for file in tmp_path.glob("*.pickle"):
        file.write_bytes(file.read_bytes()[:-1])
    assert [is_played_after_a_restart(3) for _ in range(2)] == [True, False]
    monkeypatch.setattr(recipes, "_code_version", lambda: "edited")
    assert [is_played_after_a_restart(3) for _ in range(2)] == [True, False]
    monkeypatch.setattr(recipes, "MOST_BYTES", 0)
    assert [is_played_after_a_restart(count) for count in (5, 5, 3)] == [True, True, True]


def test_a_cache_keeps_what_was_used_last_within_its_room_and_nothing_outdated(tmp_path):
    kept, keys = Cache(5), [CacheKey(len, (name,), tmp_path, "old") for name in "abc"]
    kept.put(keys[0], "a", 2)
    kept.put(keys[1], "b", 2)
    kept.get(keys[0])
    kept.put(keys[2], "c", 2)
    assert [bool(kept.get(key)) for key in keys] == [True, False, True]
    kept.put(keys[1]._replace(revision="new"), "b")
    assert not any(map(kept.get, keys))
