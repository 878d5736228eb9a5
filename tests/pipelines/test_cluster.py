"""A real scheduler and two worker processes on loopback."""

import pickle
import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from support.browser import free_port
from support.commands import trickbook
from support.outside import ROOT, missing
from support.runs import contents, rows, run_of
from trickbook import engine
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.experiments.design import read_experiment
from trickbook.pipelines.experiments.result_table import result_rows
from trickbook.pipelines.experiments.verdict import reach_verdict
from trickbook.pipelines.playbooks.count_fit import fit_count
from trickbook.pipelines.playbooks.testing import deal_scores
from trickbook.pipelines.playbooks.watching import Sample
from trickbook.pipelines.progress import silent
from trickbook.pipelines.simulation import cluster, jobs
from trickbook.pipelines.simulation.simulate import dry_run, simulate
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.store.database import Store

pytestmark = pytest.mark.slow


@pytest.fixture
def client_class():
    try:
        from distributed import Client
    except ImportError:
        missing("the extra `cluster` is not installed")
    return Client


@pytest.fixture
def certificate(tmp_path, monkeypatch, client_class):
    """Made and announced by the manual's own lines."""
    import dask

    lines = re.findall(
        r"^(?:openssl|export DASK).*", (ROOT / "docs/hosting.md").read_text("utf-8"), re.MULTILINE
    )
    script = "\n".join([*lines, "env"])
    printed = subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    settings = dict(re.findall(r"^(DASK_\w+)=(.*)", printed.stdout, re.MULTILINE))
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    with dask.config.set(
        distributed=dask.config.merge(dask.config.config, dask.config.collect_env())["distributed"]
    ):
        yield


@pytest.fixture
def dask_cluster(tmp_path, client_class, certificate):
    port = free_port()
    address = f"tls://127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", address, *local, "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path]
    with ExitStack() as stack:
        processes = []
        for arguments in (["scheduler", *local, "--port", str(port)], worker, worker):
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments], stderr=subprocess.DEVNULL, cwd=tmp_path
            )
            processes.append(stack.enter_context(process))
            stack.callback(process.kill)
        with client_class(address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        # A stranger on the network, who has no certificate, is turned away.
        stranger = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        stranger.check_hostname, stranger.verify_mode = False, ssl.CERT_NONE
        with (
            pytest.raises(OSError),
            stranger.wrap_socket(socket.create_connection(("127.0.0.1", port))) as line,
        ):
            if not line.recv(1):  # or the scheduler would greet it
                raise ConnectionResetError
        yield address, processes[1:]


def test_a_cluster_gives_the_local_result_though_a_worker_dies(dask_cluster, store, tmp_path, monkeypatch):
    address, workers = dask_cluster
    monkeypatch.setattr(jobs, "_DEALS_IN_A_JOB", 100)
    run, local = run_of("tarneeb-strict"), Store.at(tmp_path / "local.duckdb")
    simulate(local, run, 3000)

    def kill_one(done, total):
        if done > 1000:
            workers[0].kill()

    simulate(store, run, 3000, Workers(scheduler=address), kill_one)
    assert workers[0].wait() < 0
    assert contents(store) == contents(local)

    for command in (("compare", "rotterdam", "leiden"), ("duel", "amsterdam", "random", "--matches", 10)):
        here = trickbook(*command, "--deals", 400, "--seed", 3, "--json")
        assert (
            trickbook(*command, "--deals", 400, "--seed", 3, "--json", "--scheduler", address).json
            == here.json
        )

    # Run directly, since a verdict remembers its result wherever that was worked out.
    words = {"when": "ahead<0", "try": "pass cheapest-bid", "by": "seat", "situations": "500"}
    experiment = read_experiment(run.rules, words)
    here, there = (
        reach_verdict(experiment, checked=False, workers=Workers(scheduler=each)) for each in (None, address)
    )
    assert there.result.situations == 500 and result_rows(here) == result_rows(there)

    sample, pools = Sample(1, 1, 2000), (Workers(), Workers(scheduler=address))
    here, there = (fit_count(Rules.of("rotterdam"), sample, pool, silent) for pool in pools)
    assert here == there
    here, there = (deal_scores(here, Rules.of("rotterdam"), sample, pool, [0]).tolist() for pool in pools)
    assert here == there

    for database, where in ((local, ()), (store, ("--scheduler", address))):
        simulate(database, run_of("utrecht"), 5)
        assert trickbook("review", "--source", 2, "--db", database.path, "--json", *where).json["new"] == 5
    reviews = "FROM review_rows ORDER BY deal_id"
    assert rows(store, reviews) == rows(local, reviews)

    monkeypatch.setattr(cluster, "release", lambda: "0.0.1+other")
    with pytest.raises(TrickbookError, match=r"A worker runs Trickbook version .* this is 0\.0\.1"):
        dry_run(run, 10, Workers(scheduler=address))


def test_a_worker_with_other_weights_does_no_job(tmp_path, monkeypatch):
    ours = cluster.release()
    copy = shutil.copytree(
        engine.__path__[0], tmp_path / "engine", ignore=shutil.ignore_patterns("__pycache__")
    )
    monkeypatch.setattr(cluster, "engine", SimpleNamespace(__path__=[copy]))
    monkeypatch.setattr(cluster, "release", cluster.release.__wrapped__)
    job = pickle.dumps((abs, (-1,)))
    assert cluster.run_job(ours, job) == (ours, pickle.dumps(1))
    weights = next(copy.rglob("*.npz"))
    weights.write_bytes(weights.read_bytes()[::-1])
    theirs, result = cluster.run_job(ours, job)
    assert theirs != ours and result == b""


def test_an_unreachable_scheduler(monkeypatch, client_class):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.3)
    # A port that this test holds, and on which nothing listens.
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        outcome = trickbook("duel", "basic", "random", "--scheduler", address)
    assert outcome.status == 1 and address in outcome.err and "cannot be reached" in outcome.err
