"""A table of literal text, which wraps on a phone and runs in the reader's direction."""

from collections.abc import Collection, Mapping, Sequence
from html import escape
from typing import Literal, NamedTuple

import streamlit as st

_ISOLATE = "\u2068"


class TableRow(NamedTuple):
    cells: Sequence[str]
    kind: Literal["plain", "faint", "sum"] = "plain"


def figure_table(headings: Sequence[str], rows: Sequence[TableRow], words: Collection[int]) -> None:
    """`words` are the columns that hold no figures."""

    def line(cells: Sequence[str], tag: str) -> str:
        return "".join(
            f'<{tag} class="tb-{"words" if index in words else "figure"}">{_in_its_direction(cell)}</{tag}>'
            for index, cell in enumerate(cells)
        )

    body = "".join(f'<tr class="tb-{row.kind}">{line(row.cells, "td")}</tr>' for row in rows)
    table = (
        f'<table class="tb-sheet"><thead><tr>{line(headings, "th")}</tr></thead><tbody>{body}</tbody></table>'
    )
    st.html(f'<div class="tb-scroll" tabindex="0">{table}</div>')


def _in_its_direction(cell: str) -> str:
    """A bare name has its own. Words around an isolated name keep the page's, which a browser would take from that name."""
    return escape(cell) if _ISOLATE in cell else f"<bdi>{escape(cell)}</bdi>"


def text_table(rows: Sequence[Mapping[str, str]]) -> None:
    """The keys of the first row are the headings."""
    figure_table(list(rows[0]), [TableRow(list(row.values())) for row in rows], range(len(rows[0])))
