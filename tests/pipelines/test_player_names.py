import json

import pytest

from support.club import AWKWARD, FOUR, add_matches
from support.commands import trickbook
from trickbook.engine.errors import UsageError
from trickbook.pipelines.players import names
from trickbook.pipelines.store.errors import StoreError


@pytest.fixture
def club(store):
    add_matches(store, [FOUR, FOUR, ("anna", "Bram", "Cor", "Daan"), ("Anna B.", "Bramm", "Eva", "Evi")])
    return store


def test_merging_leaves_no_chain_and_can_be_undone(club):
    names.merge(club, "Anna B.", "anna")
    names.merge(club, "anna", "Anna")
    assert names.merged_spellings(club) == [("Anna B.", "Anna"), ("anna", "Anna")]
    assert names.merge(club, "anna", "Anna B.") == ("anna", "Anna")
    assert names.all_players(club)[0] == "Anna" and "anna" not in names.all_players(club)
    names.unmerge(club, "anna")
    assert {"anna", "Anna"} <= set(names.all_players(club)) and "Anna B." not in names.all_players(club)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spelling", "name", "message"),
    [
        ("Anna", "anna", "Both names are Anna"),
        ("anna", "Eva", "Unmerge it first"),
        ("Cor", "Anna", "sat at one table"),
        ("Eva", "Anna", "sat at one table"),  # through a merged spelling
        ("Ana", "Cor", "no player called “Ana”. Perhaps: Anna"),
    ],
)
def test_a_senseless_merge_is_refused(club, spelling, name, message):
    before = [names.merge(club, each, "Anna") for each in ("Anna B.", "anna")]
    with pytest.raises(UsageError, match=message):
        names.merge(club, spelling, name)
    assert names.merged_spellings(club) == before


def test_likely_spellings_are_alike_and_never_met(club):
    add_matches(club, [("Speler 1", "ليلى", "X", "Y"), ("Speler 2", "ليلي", "X", "Y")])
    found = {frozenset(pair) for pair in names.likely_spellings(club)}
    assert found >= {frozenset(pair) for pair in [("anna", "Anna"), ("Bramm", "Bram"), ("ليلى", "ليلي")]}
    assert not found & {frozenset(pair) for pair in [("Eva", "Evi"), ("Speler 1", "Speler 2")]}
    assert ("anna", "Anna") in names.likely_spellings(club)


def test_a_read_only_database_keeps_its_names(club):
    with pytest.raises(StoreError):
        names.merge(type(club)(club.path, read_only=True), "anna", "Anna")


def test_later_imports_remember_a_merge_and_a_clash_is_reported(club, tmp_path):
    assert trickbook("players", "merge", "anna", "Anna", "--json").json == {
        "spelling": "anna",
        "name": "Anna",
    }
    log = tmp_path / "later.jsonl"
    tables = [["anna", "Bram", "Cor", "Daan"], ["anna", "Anna", "Cor", "Daan"]]
    log.write_text(
        "\n".join(json.dumps({"rules": "rotterdam", "players": each, "score": [100, 62]}) for each in tables)
    )
    assert trickbook("import", log).status == 0
    table = trickbook("players", "--player", "anna", "--json")
    assert [(row["player"], row["deals"]) for row in table.json] == [("Anna", 3 * 16 + 2)]
    assert "Two spellings of Anna sat at one table" in table.err
    assert trickbook("players", "unmerge", "anna").out == "anna no longer counts as Anna.\n"
    again = trickbook("players", "unmerge", "anna")
    assert again.status == 2 and "not a merged spelling" in again.err


@pytest.mark.slow
def test_the_command_prints_names_as_text_and_copes_with_no_data(store):
    assert trickbook("players", "--json").json == []
    add_matches(store, [AWKWARD[:4], AWKWARD[2:]])
    assert {row["player"] for row in trickbook("players", "--json").json} == set(AWKWARD)
    assert all(name in trickbook("players").out for name in AWKWARD[:5])
    assert [row["rank"] for row in trickbook("players", "--json").json][2:] == [None] * 4
