"""From bytes to lines of text, in whichever encoding the file was saved."""

import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, filterfalse

import chardet

from trickbook.engine.errors import UsageError
from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.readers.limits import LONGEST_LINE, MEGABYTE, line_too_long
from trickbook.pipelines.readers.log import Upload

# Those that a user is offered. A short sheet has too few letters to tell more of them apart.
ENCODINGS = {
    "cp1252": later("Western (Windows)"),
    "cp1256": later("Arabic (Windows)"),
    "mac-roman": later("Western (Mac)"),
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
}
_SELF_EVIDENT = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")
FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around text that was copied from a chat


def find_encoding(upload: Upload) -> str:
    with upload.open() as file:
        # A long log may have its first accent far down.
        pieces = iter(partial(file.read, MEGABYTE), b"")
        first = next(pieces, b"")
        sample = next(filterfalse(bytes.isascii, chain([first], pieces)), first)
    found = chardet.detect(
        sample, max_bytes=MEGABYTE, include_encodings=[*ENCODINGS, *_SELF_EVIDENT], compat_names=False
    )
    return found["encoding"] or "utf-8"  # none for what is no text, which is refused once it is read


def check_encoding(name: str) -> None:
    try:
        b"text".decode(name, "replace")
    except (LookupError, ValueError):
        raise UsageError(
            tr("“{text}” is not one of: {choices}.", text=name[:40], choices=listed(ENCODINGS))
        ) from None


def encoding_note(encoding: str, start: str) -> str:
    """For an encoding that was guessed, with a word by which the user can judge it. Else nothing."""
    if encoding in _SELF_EVIDENT and "\ufffd" not in start:
        return ""
    found = re.search(r"\w{0,20}[^\x00-\x7f][^\s,;]{0,20}", start) or re.search(r"\S{1,20}", start)
    return tr(
        "The file is read as {title} text ({encoding}), which gives “{word}”. If that is wrong, choose another encoding.",
        title=tr(ENCODINGS.get(encoding, "Unicode")),
        encoding=encoding,
        word=found[0] if found else "",
    )


def open_text(upload: Upload, encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(upload.open(), encoding, errors="replace")


def lines(file: io.TextIOWrapper) -> Iterator[str]:
    for row, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 2), ""), 1):
        if len(line) > LONGEST_LINE // 4 and len(line.rstrip("\n").encode()) > LONGEST_LINE:
            raise line_too_long(row)
        yield "\n" if FENCE.match(line) else line
