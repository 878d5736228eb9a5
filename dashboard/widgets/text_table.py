"""A small table of literal text, which wraps on a phone and runs in the reader's direction."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

import streamlit as st

_CELL = "padding: .3rem .4rem; text-align: start; vertical-align: top; border-bottom: 1px solid #e4e7e5"


def text_table(rows: Sequence[Mapping[str, str]]) -> None:
    """The keys of the first row are the headings."""
    lines = [_line("th", rows[0]), *(_line("td", row.values()) for row in rows)]
    style = "width: 100%; border-collapse: collapse; font-size: .9rem"
    st.html(f'<div style="overflow-x: auto"><table style="{style}">{"".join(lines)}</table></div>')


def _line(tag: str, texts: Iterable[str]) -> str:
    return "<tr>" + "".join(f'<{tag} style="{_CELL}">{escape(text)}</{tag}>' for text in texts) + "</tr>"
