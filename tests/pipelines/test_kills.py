"""A process that is killed in the middle of a write leaves all of it or none of it."""

import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from support.commands import trickbook
from support.outside import ROOT
from support.reviews import rough_calls
from support.runs import contents, one, rows, run_of
from trickbook.data import FOLDER
from trickbook.pipelines.review.job import review
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.database import Store

pytestmark = [
    pytest.mark.slow,
    pytest.mark.database_files,
    pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals"),
]
SAMPLE = sorted((FOLDER / "samples").glob("*.jsonl"))[0]

# Dies at the given write: with everything done but the commit, or just after it with the log not yet folded in.
DYING = """
import os, sys
from contextlib import contextmanager
from support.reviews import rough_calls
from trickbook.cli import main
from trickbook.pipelines.simulation import jobs
from trickbook.pipelines.simulation import simulate
from trickbook.pipelines.review import job
from trickbook.pipelines.store import connections, database

jobs._DEALS_IN_A_JOB = simulate._DEALS_IN_A_STEP = 64
job._SECONDS_IN_A_STEP = -1
rough_calls().start()
write, left, committed = database.Store.write, int(sys.argv[1]), sys.argv[2] == "after"

@contextmanager
def dying(store, **how):
    global left
    outermost = connections.held(store.path) is None
    with write(store, **how) as connection:
        yield connection
        left -= outermost
        if not left:
            if committed:
                connection.commit()
            os.kill(os.getpid(), 9)

database.Store.write = dying
main(sys.argv[3:])
"""


def killed(write, moment, *command):
    arguments = [sys.executable, "-c", DYING, str(write), moment, *map(str, command)]
    outcome = subprocess.run(arguments, cwd=ROOT / "tests")
    assert outcome.returncode == -signal.SIGKILL


def assert_consistent(store):
    counted = rows(store, "SELECT source_id, count(*) FROM deals GROUP BY ALL ORDER BY ALL")
    assert rows(store, "SELECT source_id, deals FROM sources WHERE deals > 0") == counted


@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_simulation(store, tmp_path, moment):
    command = ("simulate", "--rules", "rotterdam", "--bots", "basic", "--deals", 300, "--seed", 1)
    killed(3, moment, *command)
    assert rows(store, "SELECT deals, status FROM sources") == [
        (64 if moment == "before" else 128, "interrupted")
    ]
    assert_consistent(store)
    assert trickbook(*command).status == 0
    whole = Store.at(tmp_path / "whole.duckdb")
    simulate(whole, run_of("rotterdam"), 300)
    assert contents(store) == contents(whole)


@pytest.mark.parametrize(("moment", "kept"), [("before", 2), ("after", 4)])
@rough_calls()
def test_a_review(store, tmp_path, moment, kept):
    whole, reviews = Store.at(tmp_path / "whole.duckdb"), "FROM review_rows ORDER BY deal_id"
    for each in (store, whole):
        simulate(each, run_of("rotterdam"), 6)
    review(whole, Filters())
    killed(2, moment, "review", "--source", 1)
    assert rows(store, reviews) == rows(whole, reviews)[:kept]
    assert trickbook("review", "--source", 1, "--json").json["new"] == 6 - kept
    assert rows(store, reviews) == rows(whole, reviews)


def test_an_import_and_its_undoing(store):
    deals = len(SAMPLE.read_text("utf-8").splitlines())
    for moment, command, left in (
        ("before", ("import", SAMPLE), 0),
        ("after", ("import", SAMPLE), deals),
        ("before", ("sources", "remove", 1), deals),
        ("after", ("sources", "remove", 1), 0),
    ):
        killed(1, moment, *command)
        assert (one(store, "SELECT count(*) FROM deals"), one(store, "SELECT count(*) FROM sources")) == (
            left,
            bool(left),
        )
        assert_consistent(store)


def test_ctrl_c_ends_a_simulation_without_a_traceback(store):
    command = [sys.executable, "-m", "trickbook", "simulate", "--rules", "rotterdam", "--deals", "100000000"]
    # A test run that was started in the background ignores Ctrl-C, and would pass that on.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=listen) as process:
        try:
            assert "Seed" in process.stderr.readline()
            while not rows(store, "SELECT 1 FROM sources"):
                assert process.poll() is None
            process.send_signal(signal.SIGINT)
            said = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode == 130
    assert one(store, "SELECT status FROM sources") == "interrupted"
    assert "Traceback" not in said and f"now has {one(store, 'SELECT count(*) FROM deals'):,} deals" in said
