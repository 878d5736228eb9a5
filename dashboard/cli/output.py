"""Results go to standard output; progress and messages go to standard error."""

import math
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal

import orjson
from rich import box, progress
from rich.console import Console
from rich.table import Table
from rich.text import Text

from trickbook.pipelines.progress import Progress

FAILED, WRONG_USAGE, DONE_IN_PART, INTERRUPTED = 1, 2, 3, 130

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str) -> None:
    print(_harmless(text))


def tell(text: str) -> None:
    print(_harmless(text), file=sys.stderr)


def print_json(value: object) -> None:
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS | orjson.OPT_APPEND_NEWLINE
    sys.stdout.flush()
    sys.stdout.buffer.write(orjson.dumps(value, default=_plain, option=options))
    sys.stdout.buffer.flush()


def print_rows(rows: Sequence[Mapping[str, object]], as_json: bool, columns: Sequence[str] = ()) -> None:
    """Rows as a JSON list of objects, or as a table."""
    if as_json:
        print_json(rows)
        return
    columns = columns or list(dict.fromkeys(column for row in rows for column in row))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in columns:
        numeric = any(type(row.get(column)) in (int, float, Decimal) for row in rows)
        table.add_column(Text(_harmless(column)), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_cell(row.get(column))) for column in columns))
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    console = Console(stderr=True)
    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task(_harmless(label), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)


def _harmless(text: str) -> str:
    """A name in a log must not be able to steer the terminal."""
    return _CONTROL.sub("\ufffd", text)


def _cell(value: object) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float):
        return f"{value:.4f}".rstrip("0").removesuffix(".")
    return str(value).lower() if isinstance(value, bool) else _harmless(str(value))


def _plain(value: object) -> object:
    return float(value) if isinstance(value, Decimal) else str(value)
