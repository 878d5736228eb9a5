"""A backup is whole, or it is refused. So is a restore."""

import shutil
import subprocess
import sys

import duckdb
import pytest

from support.commands import in_a_process, linux_only, trickbook
from support.runs import contents, one, run_of
from trickbook.pipelines.house_rules import save_house_rules
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.copies import log_of
from trickbook.pipelines.store.database import Store

HEADERS, BLOCK = 3 * 4096, 256 * 1024


@pytest.fixture
def filled(store):
    simulate(store, run_of("rotterdam"), 50)
    return store


@pytest.fixture
def saved(filled, tmp_path):
    path = tmp_path / "backups" / "saved.duckdb"
    path.parent.mkdir()
    assert trickbook("backup", path).status == 0
    return path


def damaged_versions(content):
    for start in (100, 4200, 8300, *range(HEADERS + 20, len(content), BLOCK)):
        yield content[:start] + b"\7" * 64 + content[start + 64 :]
    yield content[:-BLOCK]
    yield b""


def leave_in_the_log(store):
    """As a commit on a nearly full disk does."""
    with duckdb.connect(store.path) as connection:
        connection.execute("PRAGMA disable_checkpoint_on_shutdown")
        connection.execute("INSERT INTO house_rules VALUES ('ours', 'leiden')")
    assert log_of(store.path).exists()


def test_backup_and_restore(filled, saved):
    before = contents(filled)
    assert "exists already" in trickbook("backup", saved).err
    simulate(filled, run_of("tarneeb"), 9)
    previous = trickbook("restore", saved, "--json").json["previous"]
    assert contents(filled) == before
    assert len(contents(Store.at(previous))) == 59

    filled.path.write_bytes(b"ruined")
    assert trickbook("restore", saved).status == 0
    assert contents(filled) == before


@pytest.mark.slow
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_damage_anywhere_never_replaces_a_good_copy(filled, saved, tmp_path, command):
    expected, good, refused = contents(filled), filled.path.read_bytes(), 0
    source, target = (filled.path, saved) if command == "backup" else (saved, filled.path)
    for content in damaged_versions(good):
        source.write_bytes(content)
        target.write_bytes(good)
        outcome = trickbook(command, saved, *["--force"][: command == "backup"])
        if outcome.status:
            refused += 1
            assert f"{source} is damaged" in outcome.err and target.read_bytes() == good
        else:  # the damage was in a block that holds nothing
            copy = Store.at(shutil.copy(target, tmp_path / "copy.duckdb"))
            assert contents(copy) == expected and simulate(copy, run_of("leiden"), 5).deals == 5
    assert refused >= 6
    assert not list(tmp_path.rglob("*.part*"))


def test_what_is_only_in_the_log_is_in_the_one_file(filled, saved):
    leave_in_the_log(filled)
    log_of(saved).write_bytes(b"the log of an earlier backup")
    assert trickbook("backup", saved, "--force").status == 0
    assert list(saved.parent.iterdir()) == [saved]
    assert one(Store.at(saved), "SELECT name FROM house_rules") == "ours"


def test_a_backup_in_two_files_is_restored_whole(filled, saved):
    leave_in_the_log(Store.at(saved))
    assert trickbook("restore", saved).status == 0
    assert not log_of(filled.path).exists()
    assert one(filled, "SELECT name FROM house_rules") == "ours"


@linux_only
@pytest.mark.slow
@pytest.mark.parametrize("room", [-5000, 5000], ids=["for the copy", "for its log"])
def test_without_room_the_earlier_backup_stays(filled, saved, room):
    with duckdb.connect(filled.path) as connection:
        connection.execute("PRAGMA disable_checkpoint_on_shutdown")
        connection.execute(
            "INSERT INTO upload_parts SELECT 1, i, sha256(i::TEXT)::BLOB FROM range(60000) t(i)"
        )
    before, limit = saved.read_bytes(), max(filled.path.stat().st_size + room, 1)
    limit = max(limit, log_of(filled.path).stat().st_size + 1) if room > 0 else limit
    outcome = in_a_process(
        f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))",
        *("backup", saved, "--force"),
    )
    assert outcome.returncode == 1 and f"{saved} is full" in outcome.stderr
    assert list(saved.parent.iterdir()) == [saved] and saved.read_bytes() == before


def test_copying_keeps_the_lock_of_a_reader_in_this_process(filled, tmp_path):
    write = [sys.executable, "-c", "import duckdb, sys; duckdb.connect(sys.argv[1])", filled.path]
    with filled.read():
        filled.copy_to(tmp_path / "copy.duckdb")
        assert subprocess.run(write, capture_output=True).returncode == 1
    assert subprocess.run(write).returncode == 0


def test_a_backup_needs_a_file_of_its_own(filled, tmp_path):
    for target, words in (
        (filled.path, "itself"),
        (f"{filled.path}.wal", "itself"),
        (tmp_path, "is a folder"),
        (tmp_path / "absent" / "saved.duckdb", "saved.duckdb cannot be used"),
    ):
        outcome = trickbook("backup", target, "--force")
        assert outcome.status == 1 and words in outcome.err
    assert trickbook("backup", tmp_path / "one", "--out", tmp_path / "other").status == 2
    assert "is a folder" in trickbook("sources", "--db", tmp_path).err
    assert len(contents(filled)) == 50


@linux_only
def test_a_backup_whose_name_is_not_text(filled, tmp_path):
    assert trickbook("backup", tmp_path / "caf\udce9", "--json").json["backup"].endswith("caf\ufffd")


def test_a_bad_backup_replaces_nothing(filled, saved, tmp_path):
    save_house_rules(filled, "ours", run_of("leiden").rules)
    saved.write_bytes(saved.read_bytes()[:20_000])
    for path, words in ((saved, "damaged"), (tmp_path / "absent.duckdb", "no database")):
        outcome = trickbook("restore", path)
        assert outcome.status == 1 and words in outcome.err
    assert one(filled, "SELECT name FROM house_rules") == "ours"
