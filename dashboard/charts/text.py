"""Text for Plotly, which reads tags in it, wraps nothing and assumes left to right."""

import html
import re
import textwrap
from collections.abc import Iterable

from trickbook.engine.language import spoken

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_MARKS = re.compile("[\u200b-\u200f\u202a-\u202e\u2066-\u2069]")


def lines_of(text: str, width: int) -> list[str]:
    parts = _CONTROL.sub(" ", text).split("\n")
    wrapped = (
        [part] if len(part) <= width else textwrap.wrap(part, width, break_on_hyphens=False) for part in parts
    )
    return [_without_open_isolates(line) for lines in wrapped for line in lines if line]


def _without_open_isolates(line: str) -> str:
    """One that a line break has cut in two would run on into the next line, and scramble both."""
    opened, unmatched = [], []
    for place, letter in enumerate(line):
        if letter in "\u2066\u2067\u2068":
            opened.append(place)
        elif letter == "\u2069" and opened:
            opened.pop()
        elif letter == "\u2069":
            unmatched.append(place)
    return "".join(letter for place, letter in enumerate(line) if place not in opened + unmatched)


def literal(text: str, width: int = 1000) -> str:
    """`text` as it stands, in lines of up to `width` characters."""
    lines = [html.escape(line, quote=False) for line in lines_of(text, width)]
    return "<br>".join(f"\u202b{line}\u202c" if spoken().right_to_left else line for line in lines)


def longest_line(texts: Iterable[str], width: int = 1000) -> int:
    """In characters that take room, which direction marks do not."""
    lines = (line for text in texts for line in lines_of(text, width))
    return max((len(_MARKS.sub("", line)) for line in lines), default=0)
