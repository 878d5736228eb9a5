"""The demo is loaded whole or not at all."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from support.club import add_matches
from support.commands import trickbook
from support.runs import one, rows
from trickbook.engine.games.rules import PRESETS
from trickbook.pipelines.simulation import demo
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import is_brand_new

pytestmark = pytest.mark.database_files

STORED = "SELECT name, deals, shared_deals, status, demo FROM sources"


class LeftThePage(BaseException):
    """Streamlit stops a page with such an exception, raised from the progress bar."""


@pytest.mark.parametrize("share_done", [0, 0.5, 1])
def test_leaving_at_any_moment_leaves_nothing(store, share_done):
    def leave(done, total):
        if done >= share_done * total:
            raise LeftThePage

    with pytest.raises(LeftThePage):
        demo.add_demo(store, leave, deals=20)
    assert rows(store, STORED) == [] and is_brand_new(store)


def test_a_failure_while_storing_leaves_nothing(store, monkeypatch):
    import_file = demo.import_file

    def interrupted(store, sample, options):
        if not options.dry_run and one(store, "SELECT count(*) FROM sources WHERE kind = 'import'"):
            raise KeyboardInterrupt
        return import_file(store, sample, options)

    monkeypatch.setattr(demo, "import_file", interrupted)
    with pytest.raises(KeyboardInterrupt):
        demo.add_demo(store, deals=20)
    assert rows(store, STORED) == []


@pytest.mark.slow
def test_asking_twice_at_once_is_asking_once(store, tmp_path):
    once = Store.at(tmp_path / "once.duckdb")
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda each: demo.add_demo(each, deals=20), [once, store, store]))
    assert rows(store, STORED) == rows(once, STORED)
    assert len(rows(once, STORED)) > len(PRESETS)
    demo.remove_demo(store)
    assert one(store, "SELECT count(*) FROM deals") == 0 and not is_brand_new(store)


@pytest.mark.slow
def test_a_namesake_of_one_of_its_people_keeps_her_own_record(store):
    demo.add_demo(store, deals=20)
    assert {row["made_up"] for row in trickbook("players", "--json").json} == {True}
    add_matches(store, [("Anna", "Piet", "Kees", "Joke")] * 3, "amsterdam")
    [anna] = trickbook("players", "--player", "Anna", "--json").json
    assert (anna["deals"], anna["won"] + anna["drawn"] + anna["lost"]) == (48, 3)
