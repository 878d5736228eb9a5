import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import duckdb
import pytest

from support.commands import trickbook
from support.runs import contents, one, rows, run_of
from trickbook.pipelines.house_rules import save_house_rules
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store import schema
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.errors import StoreError

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits, rights and signals")
COMMANDS = [("sources",), ("simulate", "--rules", "tarneeb", "--deals", 5), ("backup",)]


@pytest.fixture
def filled(store):
    simulate(store, run_of("rotterdam"), 50)
    return store


def assert_refused_untouched(store, words):
    before = store.path.read_bytes()
    for command in COMMANDS:
        outcome = trickbook(*command)
        assert outcome.status == 1 and words in outcome.err and store.path.name in outcome.err
    assert store.path.read_bytes() == before


@pytest.mark.parametrize(
    "spoil",
    [lambda data: b"a,b\n1,2\n", lambda data: data[:9000], lambda data: data[:12288] + b"\7" * len(data)],
)
def test_a_damaged_file(filled, spoil):
    filled.path.write_bytes(spoil(filled.path.read_bytes()))
    assert_refused_untouched(filled, "damaged")


def test_somebody_elses_database(store):
    with duckdb.connect(store.path) as connection:
        connection.execute("CREATE TABLE recipes AS SELECT 1 AS eggs")
    assert_refused_untouched(store, "not a Trickbook database")


def test_a_database_from_a_newer_version(filled):
    with filled.write() as connection:
        connection.execute("INSERT INTO trickbook_migrations VALUES ('9999_future')")
    assert_refused_untouched(filled, "newer")


def test_a_file_that_another_program_holds(filled):
    hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen(
        [sys.executable, "-c", hold, filled.path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        with pytest.raises(StoreError, match="locked by another program"):
            replace(filled, patience=0.2).revision()
    assert one(filled, "SELECT count(*) FROM deals") == 50


def in_a_process(preparation, *arguments):
    script = f"import sys; from trickbook.dashboard.cli import main\n{preparation}\nmain(sys.argv[1:])"
    return subprocess.run(
        [sys.executable, "-c", script, *map(str, arguments)], capture_output=True, text=True
    )


@linux_only
def test_a_full_disk(filled):
    before, limit = contents(filled), filled.path.stat().st_size + 300_000
    outcome = in_a_process(
        f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))",
        *("simulate", "--rules", "tarneeb", "--bots", "random", "--deals", 130_000),
    )
    assert outcome.returncode == 1 and "is full" in outcome.stderr and "Traceback" not in outcome.stderr
    assert contents(filled) == before


@linux_only
def test_a_read_only_folder(filled):
    folder = filled.path.parent
    filled.path.with_name(f"{filled.path.name}.lock").unlink(missing_ok=True)
    filled.path.chmod(0o444)
    folder.chmod(0o555)
    # Without its capabilities, root is held to a file's rights like anyone else.
    drop = (
        "import ctypes; ctypes.CDLL(None).capset((ctypes.c_uint * 2)(0x20080522, 0), (ctypes.c_uint * 6)())"
    )
    try:
        reading, writing = in_a_process(drop, "sources"), in_a_process(drop, "sources", "remove", 1)
    finally:
        folder.chmod(0o755)
    assert reading.returncode == 0 and "rotterdam" in reading.stdout
    assert writing.returncode == 1 and "cannot be written" in writing.stderr


def test_a_failed_transaction_leaves_nothing(filled):
    revision = filled.revision()
    with pytest.raises(ZeroDivisionError), filled.write() as connection:
        connection.execute("DELETE FROM deal_rows")
        raise ZeroDivisionError
    assert (one(filled, "SELECT count(*) FROM deals"), filled.revision()) == (50, revision)


def test_readers_see_whole_transactions_while_a_writer_works(filled):
    def read(_):
        return rows(filled, "SELECT (SELECT count(*) FROM deals), (SELECT sum(deals) FROM sources)")[0]

    with ThreadPoolExecutor(6) as pool:
        writing = pool.submit(
            lambda: [simulate(filled, run_of("rotterdam"), size) for size in (100, 150, 200)]
        )
        seen = set(pool.map(read, range(40)))
        writing.result()
    assert seen <= {(size, size) for size in (50, 100, 150, 200)}
    assert read(0) == (200, 200)


def test_a_migration_comes_after_a_backup(filled, tmp_path, monkeypatch):
    before, steps = contents(filled), [*schema.migrations(), tmp_path / "9000_next.sql"]
    steps[-1].write_text("CREATE TABLE later AS SELECT count(*) AS deals FROM deal_rows")
    with monkeypatch.context() as patch:
        patch.setattr(schema, "migrations", lambda: steps)
        assert one(filled, "SELECT deals FROM later") == 50
    [saved] = tmp_path.glob("*before-9000_next*")
    assert contents(Store.at(saved)) == before


@linux_only
def test_a_migration_that_is_killed_leaves_the_old_database(filled, tmp_path):
    before = contents(filled)
    (tmp_path / "9000_next.sql").write_text("DELETE FROM deal_rows")
    dying = f"""
import os, pathlib
from trickbook.pipelines.store import schema
class Fatal(pathlib.PosixPath):
    def read_text(self, *_):
        os.kill(os.getpid(), 9)
steps = [*schema.migrations(), pathlib.Path({str(tmp_path / "9000_next.sql")!r}), Fatal("9001_fatal.sql")]
schema.migrations = lambda: steps"""
    assert in_a_process(dying, "sources").returncode == -signal.SIGKILL
    assert contents(filled) == before


def test_backup_and_restore(filled, tmp_path):
    before, saved = contents(filled), tmp_path / "saved.duckdb"
    assert trickbook("backup", saved).status == 0
    assert "exists already" in trickbook("backup", saved).err
    simulate(filled, run_of("tarneeb"), 9)
    previous = trickbook("restore", saved, "--json").json["previous"]
    assert contents(filled) == before
    assert len(contents(Store.at(previous))) == 59

    filled.path.write_bytes(b"ruined")
    assert trickbook("restore", saved).status == 0
    assert contents(filled) == before


def test_a_backup_needs_a_file_of_its_own(filled, tmp_path):
    for target, words in (
        (filled.path, "itself"),
        (f"{filled.path}.wal", "itself"),
        (tmp_path, "is a folder"),
    ):
        outcome = trickbook("backup", target, "--force")
        assert outcome.status == 1 and words in outcome.err
    assert trickbook("backup", tmp_path / "one", "--out", tmp_path / "other").status == 2
    assert "is a folder" in trickbook("sources", "--db", tmp_path).err
    assert len(contents(filled)) == 50


@linux_only
def test_a_backup_whose_name_is_not_text(filled, tmp_path):
    assert trickbook("backup", tmp_path / "caf\udce9", "--json").json["backup"].endswith("caf\ufffd")


def test_a_bad_backup_replaces_nothing(filled, tmp_path):
    saved = tmp_path / "saved.duckdb"
    trickbook("backup", saved)
    save_house_rules(filled, "ours", run_of("leiden").rules)
    saved.write_bytes(saved.read_bytes()[:20_000])
    for path, words in ((saved, "damaged"), (tmp_path / "absent.duckdb", "no database")):
        outcome = trickbook("restore", path)
        assert outcome.status == 1 and words in outcome.err
    assert one(filled, "SELECT name FROM house_rules") == "ours"
