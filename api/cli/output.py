"""Results go to standard output; progress and messages go to standard error."""

import codecs
import io
import json
import math
import re
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from decimal import Decimal
from typing import Any

import orjson
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from trickbook.pipelines.progress import Progress

FAILED, WRONG_USAGE, DONE_IN_PART, INTERRUPTED = 1, 2, 3, 130

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_BROKEN = re.compile(r"[\ud800-\udfff]")
_SECONDS_TO_FIRST_LINE, _SECONDS_BETWEEN_LINES = 5.0, 15.0
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_STAND_INS = str.maketrans(
    dict(zip("♣♦♥♠−–—·“”‘’×\u00a0", "CDHS----\"\"''x ", strict=True))
    | dict.fromkeys("\u200f\u2066\u2068\u2069", "")
    | {"…": "..."}
)


def fit_any_encoding() -> None:
    """Redirected output on Windows has a code page without suits or Arabic, which must not end a command."""
    codecs.register_error("trickbook", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="trickbook")


def say(*lines: str) -> None:
    print(_harmless("\n".join(lines)))


def tell(text: str) -> None:
    print(_harmless(text) + "\n", end="", file=sys.stderr)  # in one piece, as two threads may be telling


def print_json(value: object) -> None:
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS | orjson.OPT_APPEND_NEWLINE
    write_json([orjson.dumps(value, default=_plain, option=options)])


def write_json(pieces: Iterable[bytes]) -> None:
    """As UTF-8. Where the reader expects something else, in escapes, which mean the same in any encoding."""
    if codecs.lookup(sys.stdout.encoding).name != "utf-8":
        pieces = (_NOT_ASCII.sub(_escaped, piece.decode()).encode() for piece in pieces)
    sys.stdout.flush()
    sys.stdout.buffer.writelines(pieces)
    sys.stdout.buffer.flush()


def print_result(as_json: bool, value: object, *lines: str) -> None:
    """The value as JSON, or else the same in words."""
    if as_json:
        print_json(value)
    else:
        say(*lines)


def print_rows(rows: Sequence[Mapping[Any, object]], as_json: bool, columns: Sequence[str] = ()) -> None:
    """As a JSON list of objects, or else as a table if there are any."""
    if as_json:
        print_json(rows)
    elif rows:
        print_table(rows, columns)


def print_table(rows: Sequence[Mapping[Any, object]], columns: Sequence[str] = ()) -> None:
    columns = columns or list(dict.fromkeys(column for row in rows for column in row))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in columns:
        numeric = any(type(row.get(column)) in (int, float, Decimal) for row in rows)
        table.add_column(_cell(column), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(_cell(row.get(column)) for column in columns))
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)


def progress_bar(label: str) -> AbstractContextManager[Progress]:
    """A bar on a terminal. Elsewhere, as in a log file, long work prints a line now and then."""
    console = Console(stderr=True)
    return _bar(console, label) if console.is_interactive else _lines(label)


@contextmanager
def _bar(console: Console, label: str) -> Iterator[Progress]:
    from rich import progress

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(_harmless(label), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)


@contextmanager
def _lines(label: str) -> Iterator[Progress]:
    """From a thread of its own, since work reports nothing while it compiles or waits for the database."""
    line, finished = f"{label}…", threading.Event()

    def note(done: int, total: int) -> None:
        nonlocal line
        if total:
            line = f"{label}: {100 * done // total}%"

    def print_lines() -> None:
        pause = _SECONDS_TO_FIRST_LINE
        with suppress(OSError):  # nobody is reading any more, which need not stop the work
            while not finished.wait(pause):
                tell(line)
                pause = _SECONDS_BETWEEN_LINES

    printer = threading.Thread(target=print_lines, daemon=True)
    printer.start()
    try:
        yield note
    finally:
        finished.set()
        printer.join()


def _harmless(text: str) -> str:
    """A name in a log must not be able to steer the terminal, and a file's name may not be valid text."""
    return _CONTROL.sub("\ufffd", text)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """A plain sign for one of ours, and for any other character its code, so that no two names look alike."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_STAND_INS)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def _escaped(text: re.Match[str]) -> str:
    return json.dumps(text[0])[1:-1]


def _cell(value: object) -> Text:
    """With its stand-ins, so that the table can measure it."""
    text, encoding = _harmless(_in_words(value)), sys.stdout.encoding
    return Text(text.encode(encoding, sys.stdout.errors or "strict").decode(encoding))


def _in_words(value: object) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float):
        return f"{value:.4f}".rstrip("0").removesuffix(".")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _plain(value: object) -> object:
    return float(value) if isinstance(value, Decimal) else _BROKEN.sub("\ufffd", str(value))
