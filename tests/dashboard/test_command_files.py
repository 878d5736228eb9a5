"""No command writes over a person's file, or makes a database that nobody asked for."""

import pytest

from support.commands import trickbook
from support.importing import imported
from trickbook.engine.errors import TrickbookError
from trickbook.pipelines.export import FORMATS
from trickbook.pipelines.out_file import OutFile
from trickbook.pipelines.store import database

GUIDE = 'format = "trickbook-guide"\nversion = 1\n[[item]]\n'
WRITERS = [
    *(f"export --out out{ending}" for ending in FORMATS),
    "chart standings --out out.csv",
    "standings --out out.xlsx",
    "guide text.toml --out out.html",
]
READERS = [
    "export --out out.csv",
    "sql FROM/**/deals",
    "stats roem-by-type",
    "chart roem-by-type --out out.csv",
    "guide games.toml --out out.html",
    "review",
    "standings",
    "players",
    "players merge anna Anna",
    "sources",
    "sources remove 1",
    "move --source 1 --to Tuesday",
    "backup",
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "work"
    folder.mkdir()
    monkeypatch.chdir(folder)
    (folder / "text.toml").write_text(GUIDE + 'text = "Lead trumps."')
    (folder / "games.toml").write_text(GUIDE + 'chart = "roem-by-type"')
    (folder / "boom.csv").write_text("Wij;Zij\n100;62\n")
    return folder


def add_evening(store, day):
    rows = [("Anna", 4800), ("Bram", 5100), ("Cor", 4400)]
    common = {"rules": "amsterdam", "detail": "evening", "date": f"2026-10-{day:02}"}
    lines = [common | {"teams": [name, None], "score": [total + day, None]} for name, total in rows]
    assert imported(store, lines).imported == 3


@pytest.mark.parametrize("line", WRITERS)
def test_only_a_file_that_is_as_trickbook_wrote_it_is_replaced(store, folder, line):
    add_evening(store, 6)
    command, file = line.split(), folder / line.split()[-1]

    def is_refused():
        before, outcome = file.read_bytes(), trickbook(*command)
        return outcome.status == 1 and "--force" in outcome.err and file.read_bytes() == before

    file.write_text("Naam;Totaal\nAnna;4800\n")
    assert is_refused()
    assert trickbook(*command, "--force").status == 0
    first = file.read_bytes()
    add_evening(store, 13)
    (folder / "text.toml").write_text(GUIDE + 'text = "Lead aces."')
    assert trickbook(*command).status == 0 and file.read_bytes() != first
    file.write_bytes(file.read_bytes()[:-1] + b"!")
    assert is_refused()


def test_an_empty_file_and_one_that_was_moved_may_be_replaced(store, folder):
    (folder / "a.csv").touch()
    OutFile("a.csv", store).write(b"first week")
    OutFile((folder / "a.csv").rename("b.csv"), store).write(b"second week")
    assert (folder / "b.csv").read_bytes() == b"second week"


def test_a_file_that_is_saved_during_the_work_stays(store, folder):
    with pytest.raises(TrickbookError, match="--force"), OutFile("a.csv", store).draft() as draft:
        draft.write_text("ours")
        (folder / "a.csv").write_text("theirs")
    assert (folder / "a.csv").read_text() == "theirs"


def test_not_even_force_writes_over_the_database(store, folder):
    add_evening(store, 6)
    assert "itself" in trickbook("backup", store.path, "--force").err
    content = store.path.rename("games.csv").read_bytes()
    for command in (["export"], ["chart", "standings"]):
        assert "itself" in trickbook(*command, "--db", "games.csv", "--out", "games.csv", "--force").err
    assert (folder / "games.csv").read_bytes() == content


@pytest.mark.parametrize("line", READERS)
def test_a_mistyped_database_is_an_error(folder, tmp_path, unmade_store, line):
    before, typo = set(tmp_path.rglob("*")), folder / "clbu" / "games.duckdb"
    for path, flags in ((typo, ["--db", typo]), (unmade_store.path, [])):
        outcome = trickbook(*line.split(), *flags, "--json")
        assert (outcome.status, outcome.out) == (1, "") and f"no database at {path}" in outcome.err
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    "line",
    [
        "rules",
        "rules leiden",
        "chart --list",
        "duel basic random --deals 10",
        "compare leiden utrecht --deals 10",
        "import boom.csv --rules amsterdam --dry-run",
        "stats comebacks --option matches=20",
        "guide text.toml --out out.html",
        pytest.param("advise JH,9H,AH,7H,AS,TS,8C,7D --deals 40", marks=pytest.mark.slow),
        pytest.param("experiment trumps-before-aces --situations 40 --no-checks", marks=pytest.mark.slow),
    ],
)
def test_a_command_that_needs_no_games_needs_no_database(folder, line):
    outcome = trickbook(*line.split(), "--db", "absent/games.duckdb")
    assert outcome.status == 0 and "database" not in outcome.err
    assert not (folder / "absent").exists()


def test_house_rules_that_are_not_found_point_to_the_database(unmade_store):
    assert f"none at {unmade_store.path}" in trickbook("stats", "roem-by-type", "--rules", "ours").err
    assert trickbook("rules", "--forget", "ours").status == 2 and not unmade_store.path.exists()


def test_a_newcomer_is_told_how_to_start(tmp_path, monkeypatch):
    monkeypatch.delenv("TRICKBOOK_DB")
    monkeypatch.setattr(database, "default_path", lambda: tmp_path / "data" / "trickbook.duckdb")
    outcome = trickbook("sql", "SELECT count(*) AS deals FROM deals", "--json")
    assert outcome.json == [{"deals": 0}] and "trickbook import FILE" in outcome.err
    assert not (tmp_path / "data").exists()
