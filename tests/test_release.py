"""What users made with earlier releases works unchanged. The files in each fixture folder were made with that release.

The first's database holds a small demo, one of whose matches a later import corrected, and three made-up booms
imported as a user's own, in which a namesake of the demo's Anna wins twice and loses once.
"""

import lzma
import signal
import subprocess
import sys

import pytest

from support.commands import in_a_process, linux_only, trickbook
from support.databases import own_log
from support.outside import ROOT
from support.runs import one, rows
from support.small_charts import PREAMBLE
from trickbook.dashboard.guide.pins import rebuild, warning
from trickbook.dashboard.guide.spec import GUIDE
from trickbook.pipelines.notebooks.notebook import NOTEBOOK
from trickbook.pipelines.simulation.demo import add_demo, remove_demo
from trickbook.pipelines.store.documents import Documents

RELEASE = ROOT / "tests" / "fixtures" / "release-0.1.0"
SECOND = RELEASE.with_name("release-576adfc")
PEOPLE = "SELECT made_up, count(*) FROM deals WHERE bots IS NULL GROUP BY ALL ORDER BY ALL"
ALL_THERE = [(False, 48), (True, 620)]


@pytest.fixture
def released(store):
    store.path.write_bytes(lzma.decompress((RELEASE / "database.xz").read_bytes()))
    return store


def missed_by(program, logs, folder, *records):
    """The lines that a program printed with its release, and prints no longer."""
    (folder / "client.py").write_text(PREAMBLE + program, "utf-8")
    outcome = subprocess.run(
        [sys.executable, "client.py", logs], cwd=folder, capture_output=True, encoding="utf-8"
    )
    assert outcome.returncode == 0, outcome.stderr
    found = set(outcome.stdout.splitlines())
    return [
        line for record in records for line in record.read_text("utf-8").splitlines() if line not in found
    ]


@pytest.mark.slow
def test_a_program_finds_all_that_it_relies_on_but_the_default_bot(tmp_path):
    (logs := tmp_path / "logs").mkdir()
    for game in ("klaverjassen", "tarneeb"):
        own_log(game, logs)  # the program takes the samples for its user's games
    # The changelog's upgrade step.
    program = (RELEASE / "client.py").read_text("utf-8").replace("300, seed=1)", "300, seed=1, bots='basic')")
    assert missed_by(program, logs, tmp_path, RELEASE / "client.txt", SECOND / "first-client.txt") == [
        f"Database.{method} takes bots by name, default 'basic'" for method in ("compare", "simulate")
    ]


@pytest.mark.slow
def test_a_program_for_the_second_release_finds_all_that_it_relies_on(tmp_path):
    program = (SECOND / "client.py").read_text("utf-8")
    assert missed_by(program, ROOT / "data" / "samples", tmp_path, SECOND / "client.txt") == []


@pytest.mark.slow
def test_a_guide_of_the_second_release_gives_the_same_figures(store):
    store.path.write_bytes(lzma.decompress((SECOND / "database.xz").read_bytes()))
    [key] = Documents(store, GUIDE).titles()
    guide = Documents(store, GUIDE).load(key)
    assert guide == GUIDE.read((SECOND / "guide.toml").read_bytes(), "guide.toml")
    sources = [item.source for item in guide.items if not isinstance(item, str)]
    assert len(sources) == 12 and all(source.fingerprint for source in sources)
    changed = {each.chart for each in sources if warning(each, rebuild(store, each))}
    assert not changed


@pytest.mark.slow
def test_the_demo_is_set_apart_from_the_users_own_games(released):
    assert rows(released, PEOPLE) == ALL_THERE
    [anna] = trickbook("players", "--player", "Anna", "--json").json
    assert (anna["won"], anna["lost"]) == (2, 1)
    assert one(released, "SELECT sum(deals) FROM sources") == one(released, "SELECT count(*) FROM deals")

    assert trickbook("sources", "remove", 15, "--json").json["restored"] == 1
    assert rows(released, PEOPLE) == ALL_THERE
    assert one(released, "SELECT count(*) FROM players WHERE player = 'Anna'") == 48
    add_demo(released, deals=40)
    assert rows(released, PEOPLE) == ALL_THERE
    remove_demo(released)
    assert rows(released, PEOPLE) == ALL_THERE[:1]
    assert one(released, "SELECT count(*) FROM seatings") == 1


@linux_only
@pytest.mark.slow
@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_kill_during_the_upgrade_loses_nothing(released, moment):
    dying = f"""
import os
from trickbook.pipelines.store import schema
class Dying:
    def __init__(self, connection):
        self.begin, self.execute, self.really_commit = connection.begin, connection.execute, connection.commit
    def commit(self):
        if {moment == "after"}:
            self.really_commit()
        os.kill(os.getpid(), 9)
migrate = schema.migrate
schema.migrate = lambda connection, steps: migrate(Dying(connection), steps)"""
    before = released.path.read_bytes()
    assert in_a_process(dying, "sources").returncode == -signal.SIGKILL
    assert rows(released, PEOPLE) == ALL_THERE
    [saved] = released.path.parent.glob("*.before-*")
    assert saved.read_bytes() == before


@pytest.mark.slow
def test_a_guide_gives_the_same_figures(released, tmp_path):
    # The guide was saved before one of the demo's deals was corrected, so put that back first.
    trickbook("sources", "remove", 15)
    outcome = trickbook("guide", RELEASE / "guide.toml", "--out", tmp_path / "guide.html", "--json")
    assert (outcome.status, outcome.json["charts"], outcome.json["warnings"]) == (0, 5, [])


@pytest.mark.parametrize(("kind", "file"), [(GUIDE, "guide.toml"), (NOTEBOOK, "notebook.toml")])
def test_a_saved_document_equals_its_file(released, kind, file):
    [key] = Documents(released, kind).titles()
    assert kind.write(Documents(released, kind).load(key)) == kind.write(
        kind.read((RELEASE / file).read_bytes(), file)
    )


def test_a_notebooks_queries_run(released):
    _, by_player, by_rules = NOTEBOOK.read((RELEASE / "notebook.toml").read_bytes(), "notebook.toml").items
    assert {"player": "Anna", "deals": 48} in trickbook("sql", by_player.sql, "--json").json
    assert [row["deals"] for row in trickbook("sql", by_rules.sql, "--json").json] == [368, 300]
