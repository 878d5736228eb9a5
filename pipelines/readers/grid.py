"""Rows of cells, whichever kind of file they came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import TypeAlias

from trickbook.pipelines.readers.log import Place

Cells: TypeAlias = Sequence[str]


@dataclass(frozen=True)
class CellGrid:
    name: str  # "" if it is the file's only one
    rows: Iterable[tuple[Place, Cells]]
    size: int = 0  # of a text file, whose limit depends on what it turns out to hold
    guarded: bool = False  # names that look like formulas may have an apostrophe before them
    spaced: bool = False  # only spaces part the cells, so an empty one leaves no trace
    from_app: bool = (
        False  # its headers are roles, its ways are known, and its scores may differ from the rules'
    )
    target: int | None = None  # that the match was played to
    lacks_kaboot_bonus: bool = False  # and its scores show it


def cell_text(value: object) -> str:
    if isinstance(value, float):
        return "" if value != value else str(int(value)) if value.is_integer() else str(value)
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    return "" if value is None else str(value)
