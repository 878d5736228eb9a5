"""A backup is whole, or it is refused. So is a restore."""

import lzma
import shutil
import subprocess
import sys

import duckdb
import pytest

from support.commands import in_a_process, linux_only, trickbook
from support.importing import imported
from support.outside import ROOT
from support.runs import contents, one, rows, run_of
from trickbook.pipelines.house_rules import save_house_rules
from trickbook.pipelines.importing import Options, Upload, import_file
from trickbook.pipelines.players.names import merge
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.backups import backup
from trickbook.pipelines.store.copies import log_of
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import remove_source

pytestmark = pytest.mark.database_files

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


SECRET = "Zqxwvutk"
BOOM = "Wij;Roem;Zij;Roem\n100;20;62;\n90;;72;\n50;;112;40\n30;;132;\n"
EVENING = "Datum;Naam;Totaal\n6-10-2026;Anna;4800\n6-10-2026;Bram;5100\n6-10-2026;Cor;4400\n"


def holds_the_secret(path):
    """In its bytes, or in any value, since DuckDB may have compressed it."""
    with duckdb.connect(path, read_only=True) as connection:
        tables = connection.execute("SELECT table_name FROM duckdb_tables()").fetchall()
        values = str([connection.table(table).fetchall() for (table,) in tables])
    return SECRET[1:].encode() in path.read_bytes() or SECRET[1:] in values


def bring_the_secret(store):
    """In every way that a name comes into a database. Returns the sources."""
    players = [SECRET, "Bram", "Cor", "Dirk"]
    reports = [
        imported(store, BOOM, "amsterdam", players=players, similar="replace"),
        imported(store, BOOM.replace("30;;132", "40;;122"), "amsterdam", players=players, similar="replace"),
        imported(
            store, EVENING.replace("Cor", f"{SECRET} B").replace("6-", "13-").replace("00", "20"), "amsterdam"
        ),
        import_file(store, Upload(f"{SECRET}.csv", f"{EVENING}\n".encode()), Options("amsterdam")),
    ]
    assert [report.error for report in reports] == [None] * len(reports)
    merge(store, SECRET, "Anna")
    return [report.source_id for report in reports]


@pytest.mark.slow
@pytest.mark.parametrize("order", [1, -1], ids=["oldest first", "newest first"])
def test_a_name_from_an_undone_import_is_in_no_later_backup(store, tmp_path, order):
    imported(store, BOOM, "amsterdam", players=["anna", "Bram", "Cor", "Dirk"])
    imported(store, EVENING, "amsterdam")
    merge(store, "anna", "Anna")
    sources = bring_the_secret(store)
    assert holds_the_secret(backup(store, tmp_path / "before.duckdb"))
    for source_id in sources[::order]:
        remove_source(store, source_id)
    saved = Store.at(backup(store, tmp_path / "it's after.duckdb"))
    assert not holds_the_secret(saved.path)
    for view in ("deals", "results", "matches", "sources"):
        assert rows(saved, f"FROM {view} ORDER BY ALL") == rows(store, f"FROM {view} ORDER BY ALL")
    assert rows(saved, "FROM aliases") == [("anna", "Anna")]
    assert remove_source(saved, 1) == 4 and one(saved, "SELECT count(*) FROM uploads") == 1


def test_a_backup_of_an_earlier_format_keeps_it(store, tmp_path):
    store.path.write_bytes(lzma.decompress((ROOT / "tests/fixtures/release-0.1.0/database.xz").read_bytes()))
    found = []
    for path in (backup(store, tmp_path / "saved.duckdb"), store.path):
        with duckdb.connect(path, read_only=True) as connection:
            queries = ("FROM trickbook_migrations", "FROM deals", "SELECT tags FROM duckdb_databases()")
            found.append([connection.execute(f"{query} ORDER BY ALL").fetchall() for query in queries])
    assert found[0] == found[1]


def test_a_restore_leaves_a_sheet_alone(saved, tmp_path):
    (tmp_path / "mine.csv").write_text(EVENING)
    assert trickbook("restore", saved, "--db", tmp_path / "mine.csv").status == 1
    assert (tmp_path / "mine.csv").read_text() == EVENING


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
