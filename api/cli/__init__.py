"""The command line: a thin layer on the pipelines, with a module for each command in `commands`."""

import atexit
import gc
import importlib
import os
import pkgutil
import sys
from contextlib import nullcontext

from trickbook.engine.errors import TrickbookError, UsageError


def main(arguments: list[str] | None = None) -> None:
    # Starting up makes many objects and hardly any garbage, so collect less often.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # and not on the way out, which would take a quarter of a second

    from trickbook.cli import commands
    from trickbook.cli.options import app
    from trickbook.cli.output import FAILED, INTERRUPTED, WRONG_USAGE, fit_any_encoding, tell
    from trickbook.pipelines.store.connections import reading_often

    fit_any_encoding()
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}")
    arguments = _with_command(sys.argv[1:] if arguments is None else arguments)
    try:
        with nullcontext() if arguments[0] == "serve" else reading_often():
            app(arguments, prog_name="trickbook")
    except TrickbookError as error:
        tell(str(error))
        sys.exit(WRONG_USAGE if isinstance(error, UsageError) else FAILED)
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        tell(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(FAILED)
    except (KeyboardInterrupt, SystemExit, RuntimeError) as error:
        # Ctrl-C arrives as itself, as Typer's exit status, or as DuckDB's error.
        if not isinstance(error, KeyboardInterrupt) and str(error) not in (
            str(INTERRUPTED),
            "Query interrupted",
        ):
            raise
        sys.stdout.flush()
        # Every transaction has been rolled back by now. A normal exit would wait for threads that are compiling.
        os._exit(INTERRUPTED)


def _with_command(arguments: list[str]) -> list[str]:
    """Let `--db` come before the command too, and open the dashboard when there is no command."""
    width = 2 if arguments[:1] == ["--db"] else int(bool(arguments) and arguments[0].startswith("--db="))
    database, rest = arguments[:width], arguments[width:]
    if not rest or (rest[0].startswith("-") and rest[0] not in ("--help", "-h", "--version")):
        rest = ["serve", *rest]
    return rest + database
