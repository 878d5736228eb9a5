"""Runs one query of a user's. It is a script in a process of its own, and imports little so as to start fast.

It reads a job as a JSON line, writes each row to the job's file as a JSON line, and prints how it went.
"""

import os
import re
import sys
import threading
from datetime import date, time
from decimal import Decimal
from pathlib import Path
from typing import Any, BinaryIO

import duckdb
import orjson

_MEGABYTE = 2**20
# DuckDB's other table functions read files or change settings, even inside a SELECT.
_HARMLESS = re.compile(
    r"range|generate_series|unnest|repeat|json_each|json_tree|summary|pragma_(show|table_info|version)"
    r"|duckdb_(columns|constraints|functions|keywords|schemas|tables|types|views)"
)


class Refusal(Exception):
    """With a kind, which the parent puts into words, and a detail."""


def main() -> None:
    job = orjson.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _cap_memory(job["megabytes"])
    try:
        with _connect(job) as connection, Path(job["out"]).open("wb") as out:
            report = _write(_run(connection, job["query"], job["private"]), out, job)
    except Refusal as refusal:
        report = {"problem": refusal.args[0], "detail": refusal.args[1]}
    except (duckdb.OutOfMemoryException, MemoryError):
        report = {"problem": "memory"}
    except duckdb.PermissionException:
        report = {"problem": "files"}
    except (duckdb.Error, OSError, OverflowError, ValueError, TypeError) as error:
        report = {"problem": "sql", "detail": str(error)[:2000]}
    sys.stdout.buffer.write(orjson.dumps(report))


def _leave_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _cap_memory(megabytes: int) -> None:
    """DuckDB's own limit leaves out single large values."""
    if sys.platform == "linux":
        import resource

        most = (megabytes * 3 // 2 + 300 + 16 * (os.cpu_count() or 1)) * _MEGABYTE
        if resource.getrlimit(resource.RLIMIT_DATA)[1] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def _connect(job: dict[str, Any]) -> duckdb.DuckDBPyConnection:
    config = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "memory_limit": f"{job['megabytes']}MiB",
        "threads": job["threads"],
    }
    return duckdb.connect(f"duckdb:{job['database']}", read_only=True, config=config).execute(
        """SET enable_progress_bar = false; SET python_enable_replacements = false; SET temp_directory = '';
           SET explain_output = 'all'; SET enable_external_access = false;
           SET disabled_filesystems = 'LocalFileSystem'; SET lock_configuration = true"""
    )


def _run(connection: duckdb.DuckDBPyConnection, query: str, private: list[str]) -> duckdb.DuckDBPyConnection:
    statements = connection.extract_statements(query)
    if not statements:
        raise Refusal("empty", "")
    if len(statements) > 1:
        raise Refusal("several", "")
    # MULTI is a PIVOT. Only a SELECT has a plan that shows which tables it reads.
    if statements[0].type.name not in (("SELECT",) if private else ("SELECT", "MULTI", "EXPLAIN")):
        raise Refusal("writes", "")
    _check_functions(connection, query)
    if private:
        connection.sql(query)  # so that a mistake is reported in the user's own text
        plans = connection.execute(f"EXPLAIN (FORMAT json) {statements[0].query}").fetchall()
        for name in set(private) & set(re.findall(r'"Table": ".*\.(\w+)"', plans[0][1])):
            raise Refusal("private", name)
    return connection.execute(query)


def _check_functions(connection: duckdb.DuckDBPyConnection, query: str) -> None:
    text = query.encode()
    starts = [start for start, kind in duckdb.tokenize(query) if kind.name != "comment"]
    tokens = [re.match(rb'"?(\w*)', text[start : start + 80]) for start in starts]
    called = {
        token[1].decode().lower()
        for token, following in zip(tokens, starts[1:], strict=False)
        if token and text[following : following + 1] == b"("
    }
    listed = "SELECT DISTINCT function_name FROM duckdb_functions() WHERE function_type = 'table'"
    for (name,) in connection.execute(listed).fetchall():
        if name in called and not _HARMLESS.fullmatch(name):
            raise Refusal("function", name)


def _write(result: duckdb.DuckDBPyConnection, out: BinaryIO, job: dict[str, Any]) -> dict[str, Any]:
    columns = _distinct([column[0] for column in result.description])
    count, room = 0, job["result_megabytes"] * _MEGABYTE
    while rows := result.fetchmany(256):
        for row in rows:
            line = _line(dict(zip(columns, row, strict=True)))
            room -= len(line)
            if count == job["rows"] or room < 0:
                return {"columns": columns, "count": count, "cut": True}
            out.write(line)
            count += 1
    return {"columns": columns, "count": count, "cut": False}


def _distinct(names: list[str]) -> list[str]:
    """A row is an object, in which a second column of the same name would replace the first."""
    taken: list[str] = []
    for name in names:
        choices = (f"{name}_{number}" if number else name for number in range(2 * len(names)))
        taken.append(
            next(each for each in choices if each not in taken and (each == name or each not in names))
        )
    return taken


def _line(row: dict[str, object]) -> bytes:
    options = orjson.OPT_NON_STR_KEYS | orjson.OPT_APPEND_NEWLINE | orjson.OPT_PASSTHROUGH_DATETIME
    try:
        return orjson.dumps(row, _plain, options)
    except TypeError:
        return orjson.dumps(_spelled_out(row), _plain, options)


def _plain(value: object) -> object:
    if isinstance(value, Decimal):
        return orjson.Fragment(format(value, "f"))
    if isinstance(value, date | time):
        return value.isoformat()
    return value.hex() if isinstance(value, bytes) else str(value)


def _spelled_out(value: object) -> object:
    """For integers past 64 bits, and maps with keys that JSON lacks."""
    if isinstance(value, dict):
        return {str(key): _spelled_out(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_spelled_out(each) for each in value]
    return orjson.Fragment(str(value)) if type(value) is int else value


if __name__ == "__main__":
    main()
