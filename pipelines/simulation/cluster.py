"""Running jobs on a Dask cluster, which must hold the very same Trickbook to give the same results."""

import logging
import pickle
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeAlias

from trickbook import engine, pipelines
from trickbook.engine.core.digest import folder_digest
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr

# Starts a job, and returns the function that waits for its result.
Submit: TypeAlias = Callable[[Callable[..., Any], tuple[Any, ...]], Callable[[], Any]]

_SECONDS_TO_CONNECT = 5
_SECONDS_WITHOUT_WORKERS = 30


@cache
def release() -> str:
    """The version, and a digest of the code and the bots' weights that jobs use."""
    digests = (folder_digest(Path(layer.__path__[0]))[:8] for layer in (engine, pipelines))
    return f"{version('trickbook')}+{'.'.join(digests)}"


def run_job(wanted_release: str, job: bytes) -> tuple[str, bytes]:
    """Runs on a worker. Its signature never changes, so that any release can say which it is."""
    if release() != wanted_release:
        return release(), b""
    function, arguments = pickle.loads(job)
    return wanted_release, pickle.dumps(function(*arguments))


@contextmanager
def cluster(address: str) -> Iterator[tuple[Submit, int]]:
    client = _connect(address)

    def submit(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Callable[[], Any]:
        future = client.submit(run_job, release(), pickle.dumps((function, arguments)), pure=False)
        return lambda: _result(client, future, address)

    try:
        _wait_for_workers(client, address)
        _check_workers(client)
        yield submit, max(2, sum(client.nthreads().values()))
    finally:
        client.close(timeout=_SECONDS_TO_CONNECT)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise TrickbookError(
            tr('A cluster needs Dask. In your clone, run: pip install ".[cluster]"')
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError):
        raise _unreachable(address) from None


def _unreachable(address: str) -> TrickbookError:
    return TrickbookError(
        tr(
            "The scheduler at {address} cannot be reached. Check the address, and that `dask scheduler` runs.",
            address=address,
        )
    )


def _wait_for_workers(client: Any, address: str) -> None:
    deadline = time.monotonic() + _SECONDS_WITHOUT_WORKERS
    while not client.nthreads():
        if time.monotonic() > deadline:
            raise TrickbookError(
                tr("The scheduler has no workers. Start some with `dask worker {address}`.", address=address)
            )
        time.sleep(0.2)


def _check_workers(client: Any) -> None:
    for reply in client.run(run_job, "", b"", on_error="return").values():
        if isinstance(reply, OSError):
            continue  # a worker that has just died is the scheduler's concern
        theirs = "?" if isinstance(reply, Exception) else reply[0]
        if theirs != release():
            raise _other_release(theirs)


def _other_release(theirs: str) -> TrickbookError:
    return TrickbookError(
        tr(
            "A worker runs Trickbook version {theirs}, and this is {ours}. Install the same version on every machine.",
            theirs=theirs,
            ours=release(),
        )
    )


def _result(client: Any, future: Any, address: str) -> Any:
    from concurrent.futures import CancelledError

    from distributed import KilledWorker

    try:
        while True:
            try:
                theirs, result = future.result(timeout=2)
                break
            except TimeoutError:
                _wait_for_workers(client, address)
    except KilledWorker:
        raise TrickbookError(tr("Several workers died on the same job. Look at their logs.")) from None
    except (OSError, CancelledError, RuntimeError):
        if client.status == "running" and future.status == "error":
            raise
        raise _unreachable(address) from None
    if theirs != release():
        raise _other_release(theirs)
    return pickle.loads(result)
