"""Text for Plotly, which reads tags in it, wraps nothing and assumes left to right."""

import html
import textwrap
import unicodedata

from trickbook.engine.language import spoken


def lines_of(text: str, width: int) -> list[str]:
    text = "".join(each if each == "\n" or unicodedata.category(each) != "Cc" else " " for each in text)
    return [line for part in text.split("\n") for line in textwrap.wrap(part, width, break_on_hyphens=False)]


def literal(text: str, width: int = 1000) -> str:
    """`text` as it stands, in lines of up to `width` characters."""
    lines = [html.escape(line, quote=False) for line in lines_of(text, width)]
    return "<br>".join(f"\u202b{line}\u202c" if spoken().right_to_left else line for line in lines)
