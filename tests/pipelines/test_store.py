import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import duckdb
import pytest

from support.commands import in_a_process, linux_only, trickbook
from support.runs import contents, one, rows, run_of
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store import schema
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.errors import StoreError

pytestmark = pytest.mark.database_files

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


def test_somebody_elses_database(unmade_store):
    with duckdb.connect(unmade_store.path) as connection:
        connection.execute("CREATE TABLE recipes AS SELECT 1 AS eggs")
    assert_refused_untouched(unmade_store, "not a Trickbook database")


def test_somebody_elses_database_keeps_its_log(unmade_store):
    with duckdb.connect(unmade_store.path) as connection:
        connection.execute("PRAGMA disable_checkpoint_on_shutdown; CREATE TABLE recipes AS SELECT 1 AS eggs")
    before = unmade_store.path.read_bytes()
    with pytest.raises(StoreError, match="not a Trickbook database"), unmade_store.write():
        pass
    assert unmade_store.path.read_bytes() == before
    assert unmade_store.path.with_suffix(".duckdb.wal").exists()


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


@pytest.mark.slow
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


@pytest.mark.parametrize(
    "system_says",
    [
        "Het proces heeft geen toegang tot het bestand omdat het door een ander proces wordt gebruikt.",
        "يتعذر على العملية الوصول إلى الملف لأنه قيد الاستخدام من قبل عملية أخرى.",
    ],
)
def test_a_busy_file_is_waited_for_in_any_language(filled, monkeypatch, system_says):
    connect, refusals = duckdb.connect, [f'IO Error: Cannot open file "{filled.path}": {system_says}'] * 3

    def as_on_windows(*arguments, **options):
        if refusals:
            raise duckdb.IOException(refusals.pop())
        return connect(*arguments, **options)

    monkeypatch.setattr(duckdb, "connect", as_on_windows)
    assert one(filled, "SELECT count(*) FROM deals") == 50 and not refusals
