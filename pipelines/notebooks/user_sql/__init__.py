"""Users' own SQL. It runs in another process, which can only read the database and is easy to stop."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import later, number, tr
from trickbook.pipelines.allowance import checkpoint
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.errors import BusyError

_GRACE = 3.0  # seconds for which a query may keep a writer waiting
_POLL = 0.1
_PROBLEMS = {
    "empty": later("The query is empty."),
    "several": later("Give one query at a time."),
    "writes": later("SQL here can only read. Start the query with SELECT, DESCRIBE or SUMMARIZE."),
    "files": later("SQL here cannot reach files or load extensions."),
    "function": later("SQL here cannot use {detail}, which reaches beyond the stored games."),
    "private": later("The table {detail} is private."),
    "memory": later("The query needs more than its {megabytes} MB of memory."),
    "time": later("The query was stopped after {seconds} seconds."),
    "sql": later("The query cannot be run. {detail}"),
}


class QueryError(TrickbookError):
    """A user's query is wrong, not allowed, or past a limit."""


class QueryLimits(NamedTuple):
    seconds: float
    megabytes: int
    rows: int
    result_megabytes: int
    threads: int = os.cpu_count() or 1
    private: tuple[str, ...] = ()  # tables that the query may not read


ON_A_PAGE = QueryLimits(15, 1024, 10_000, 16)
FOR_VISITORS = QueryLimits(5, 256, 2000, 2, 1, ("upload_parts", "documents"))


@dataclass(frozen=True)
class Rows:
    columns: list[str]
    count: int
    cut: bool  # there were more than the limits allow
    file: Path

    def as_json(self) -> Iterator[bytes]:
        """Each row as an object."""
        with self.file.open("rb") as lines:
            yield from (line.rstrip() for line in lines)

    def as_dicts(self) -> list[dict[str, Any]]:
        return [orjson.loads(line) for line in self.as_json()]


@contextmanager
def run_query(store: Store, query: str, limits: QueryLimits) -> Iterator[Rows]:
    """The rows wait in a file until the block ends, so a slow reader does not hold the database."""
    with tempfile.TemporaryDirectory(prefix="trickbook-sql-") as folder:
        out, copy = Path(folder, "rows.jsonl"), Path(folder, "copy.duckdb")
        job = limits._asdict() | {"query": query.encode(errors="replace").decode(), "out": str(out)}
        with store.read():
            report = _ask_worker(job | {"database": str(store.path)}, lambda: _writer_waits(store))
        if report is None:
            # A long query gives way to a writer, and starts again on a copy.
            with store.turn(optional=True):
                store.copy_to(copy)
            report = _ask_worker(job | {"database": str(copy)}, lambda: False)
        assert report is not None
        if "problem" in report:
            sizes = {"megabytes": number(limits.megabytes), "seconds": f"{limits.seconds:g}"}
            raise QueryError(tr(_PROBLEMS[report["problem"]], detail=report.get("detail"), **sizes))
        yield Rows(report["columns"], report["count"], report["cut"], out)


def _ask_worker(job: dict[str, Any], in_the_way: Callable[[], bool]) -> dict[str, Any] | None:
    """The worker's report, or None if it was stopped because a writer was waiting."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))]
    with (
        tempfile.TemporaryFile() as said,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=said, stderr=said) as worker,
    ):
        try:
            assert worker.stdin
            worker.stdin.write(orjson.dumps(job) + b"\n")
            worker.stdin.flush()
            started = unblocked = time.monotonic()
            while worker.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    worker.wait(_POLL)
                    break
                checkpoint(may_pause=False)  # the other process would run on
                now = time.monotonic()
                unblocked = unblocked if in_the_way() else now
                if now - started > job["seconds"]:
                    return {"problem": "time"}
                if now - unblocked > _GRACE:
                    return None
        finally:
            worker.kill()
        said.seek(0)
        return _report(said.read())


def _report(said: bytes) -> dict[str, Any]:
    try:
        return dict(orjson.loads(said))
    except orjson.JSONDecodeError:
        # It crashed, and a process that runs out of memory seldom gets to say more.
        last = said.decode(errors="replace").strip().rpartition("\n")[2]
        return {"problem": "sql", "detail": last} if last and "alloc" not in last else {"problem": "memory"}


def _writer_waits(store: Store) -> bool:
    try:
        with replace(store, patience=0).turn(optional=True):
            return False
    except BusyError:
        return True
