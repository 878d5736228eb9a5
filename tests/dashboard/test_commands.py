from itertools import islice
from unicodedata import normalize

import pytest

from support.commands import trickbook
from support.importing import imported
from support.runs import one
from trickbook.data import FOLDER
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation import jobs, simulate
from trickbook.pipelines.simulation.jobs import play_deals


def test_simulate_prints_its_random_seed_and_repeats_nothing():
    first = trickbook("simulate", "--rules", "tarneeb", "--set", "target=41", "--deals", 50, "--json")
    seed = first.json["seed"]
    assert str(seed) in first.err and first.json["new_deals"] == 50
    again = trickbook("simulate", "--rules", "tarneeb target=41", "--deals", 50, "--seed", seed, "--json")
    assert again.json["new_deals"] == 0
    assert [(row["rules"], row["deals"]) for row in trickbook("sources", "--json").json] == [
        ("tarneeb target=41", 50)
    ]
    assert "50 deals" in trickbook("sources", "remove", 1).out
    assert trickbook("sources", "remove", 1).status == 1


def test_a_dry_run_makes_no_database(unmade_store):
    assert "Nothing was stored" in trickbook("simulate", "--rules", "leiden", "--deals", 20, "--dry-run").out
    assert not unmade_store.path.exists()


@pytest.mark.database_files
def test_db_may_come_before_the_command(tmp_path, unmade_store):
    trickbook("--db", tmp_path / "new" / "mine.duckdb", "simulate", "--rules", "utrecht", "--deals", 3)
    assert (tmp_path / "new" / "mine.duckdb").exists() and not unmade_store.path.exists()


def test_house_rules_serve_wherever_a_preset_does():
    assert [row["name"] for row in trickbook("rules", "--json").json] == list(PRESETS)
    trickbook("rules", "amsterdam", "--set", "counter_pit=true", "--save", "Our Club")
    assert trickbook("rules", "our-club", "--json").json["options"]["counter_pit"] is True
    trickbook("simulate", "--rules", "our-club", "--deals", 40)
    table = trickbook("stats", "contract-results", "--rules", "our-club", "--json").json
    assert {row["rules"] for row in table} == {"amsterdam counter_pit=true"}
    assert "counter_pit=true" in trickbook("compare", "amsterdam", "our-club", "--deals", 64).out
    assert trickbook("rules", "utrecht", "--save", "leiden").status == 2
    assert trickbook("rules", "--forget", "Our Club").status == 0
    assert trickbook("rules", "our-club").status == 2


@pytest.mark.parametrize("name", ["Ons Huis", "Amsterdam Oost", "Café De Zwaan", "بيت جدي"])
def test_house_rules_are_found_under_the_name_that_was_typed(store, name):
    trickbook("rules", "leiden", "--save", name)
    for typed in (name, f" {name.upper()} ", name.replace(" ", "-"), normalize("NFD", name)):
        assert find_rules(store, f"{typed} deals=4").name == "leiden deals=4"
    assert trickbook("rules", name, "--json").json["name"] == "leiden"
    assert imported(store, [{"rules": name, "score": [100, 62]}]).rules == [Rules.of("leiden")]
    chosen = Filters.parse({"rules": name}).resolved(store)
    assert (chosen.rules, find_rules(store, "amsterdam").name) == ("leiden", "amsterdam")
    assert "no rules called “de buren”" in trickbook("rules", "De Buren").err
    assert "“oost” is not a setting" in trickbook("rules", "utrecht oost").err


def test_compare_and_duel_say_what_is_real():
    lines = trickbook("compare", "amsterdam", "utrecht", "--deals", 3000, "--seed", 1).out.splitlines()
    assert next(line for line in lines if line.startswith("Forced")).split()[-1] == "real"
    assert "is real" in trickbook("duel", "basic", "random", "--deals", 500, "--matches", 5).out
    assert "could be chance" in trickbook("duel", "basic", "basic", "--deals", 50).out


def test_stats_without_data_says_what_to_do(store):
    outcome = trickbook("stats", "roem-by-type", "--json")
    assert (outcome.status, outcome.json) == (0, []) and "Simulate" in outcome.err


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("simulate --rules rotterdam --deals 0", "from 1"),
        ("simulate --rules rotterdam --deals 5 --seed -1", "seed"),
        ("simulate --rules rotterdam --deals 5 --bots clever", "basic"),
        ("simulate --rules rotterdam --deals 5 --bots basic:boldness=9", "boldness"),
        ("simulate --rules leiden --set may_pass=false --deals 5", "may_pass"),
        ("compare rotterdam tarneeb --deals 5", "different games"),
        ("stats roem-by-typo", "roem-by-type"),
        ("stats roem-by-type --since yesterday", "not a date"),
        ("stats roem-by-type --game bridge", "tarneeb"),
        ("stats roem-by-type --game tarneeb --rules utrecht", "not a rule set"),
        ("stats explore --option by=colour", "trump_length"),
        ("stats comebacks --option colour=red", "matches"),
    ],
)
def test_wrong_usage_names_the_cause(command, words):
    outcome = trickbook(*command.split())
    assert (outcome.status, outcome.out) == (2, "") and words in outcome.err


def test_import_refuses_an_unknown_option_for_lines_that_name_their_rules():
    outcome = trickbook("import", FOLDER / "samples" / "made-up-tarneeb.jsonl", "--set", "nonsense=1")
    assert outcome.status == 2 and "nonsense" in outcome.err


def test_saving_rules_under_a_used_name_says_what_it_replaces():
    assert trickbook("rules", "leiden", "--save", "ours").err == "Saved as ours.\n"
    assert "stood for “leiden”" in trickbook("rules", "utrecht", "--save", "ours").err
    assert trickbook("rules", "ours", "--json").json["name"] == "utrecht"


def test_one_deal_is_not_called_deals():
    for command in ("simulate --rules leiden", "duel basic random", "compare leiden utrecht"):
        said = trickbook(*command.split(), "--deals", 1, "--seed", 1).out
        assert "1 deal" in said and "1 deals" not in said and " 1 matches" not in said


def test_a_stopped_simulation_says_what_it_kept(store, monkeypatch):
    def fail_near_the_end(*arguments):
        yield from islice(play_deals(*arguments), 3)
        raise TrickbookError("The cluster has gone.")

    monkeypatch.setattr(jobs, "_DEALS_IN_A_JOB", 64)
    monkeypatch.setattr(simulate, "_DEALS_IN_A_STEP", 128)
    monkeypatch.setattr(simulate, "play_deals", fail_near_the_end)
    outcome = trickbook("simulate", "--rules", "rotterdam", "--deals", 500, "--seed", 7)
    assert outcome.status == 1 and "now has 128 deals" in outcome.err and "--seed 7" in outcome.err
    assert one(store, "SELECT count(*) FROM deals") == 128
