import pytest

from support.club import add_matches
from trickbook.engine.bots.settings import Bot
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats import baseline
from trickbook.pipelines.stats.groups import find_groups
from trickbook.pipelines.store.schema import migrations

pytestmark = pytest.mark.database_files


@pytest.mark.slow
def test_a_damaged_cache_does_not_stop_a_baseline(tmp_path, monkeypatch):
    (tmp_path / f"baselines-{migrations()[-1].stem}.duckdb").write_bytes(b"not a database" * 1000)
    monkeypatch.setattr(baseline, "cache_folder", lambda: tmp_path)
    group = baseline.baseline_group(Rules.of("rotterdam target=1234"))
    assert group.deals == baseline.BASELINE_DEALS and group.store.path.parent != tmp_path


def people_like(store, rules, bots, matches):
    add_matches(store, [("Anna", "Bram", "Cor", "Dirk")] * matches, rules, bots)
    return find_groups(store, Filters())[0]


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["amsterdam", "tarneeb-standard"])
@pytest.mark.parametrize("boldness", [-3, 3])
def test_the_bots_are_as_bold_as_the_people(store, rules, boldness):
    people = people_like(store, rules, f"veteran:boldness={boldness}", 100)
    assert abs(Bot.of(baseline.baseline_bots(people)).settings["boldness"] - boldness) <= 1


def test_a_few_deals_leave_the_boldness_alone(store):
    assert baseline.baseline_bots(people_like(store, "amsterdam", "veteran:boldness=5", 3)) == "veteran"
