"""Running the command line in this process, which spares each test the start-up."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest

from trickbook.cli import main

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits, rights and signals")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def trickbook(*arguments, encoding="utf-8"):
    """Without --db it uses the test's own database, which conftest puts in TRICKBOOK_DB."""
    out, err, status = io.TextIOWrapper(io.BytesIO(), encoding), io.TextIOWrapper(io.BytesIO(), encoding), 0
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as leaving:
            status = leaving.code or 0
    out.seek(0)
    err.seek(0)
    return Outcome(status, out.read(), err.read())


def in_a_process(preparation, *arguments):
    """For a test that limits or kills the process. `preparation` is Python that runs first."""
    script = f"import sys; from trickbook.cli import main\n{preparation}\nmain(sys.argv[1:])"
    return subprocess.run(
        [sys.executable, "-c", script, *map(str, arguments)], capture_output=True, text=True
    )
