"""How much a file may hold. Each check comes before the work that it guards."""

import re

import numpy as np

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import number, tr

MEGABYTE = 2**20
LARGEST_FILE = 200 * MEGABYTE
LARGEST_UNPACKED = 1024 * MEGABYTE
LONGEST_LINE = MEGABYTE
MOST_COLUMNS = 200
MOST_SHEET_ROWS = 2**20
DEEPEST_NESTING = 32

_ESCAPE = re.compile(rb"\\.", re.DOTALL)


class LimitError(UnreadableError):
    """A file goes past a limit, which the message names."""


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise LimitError(
            tr(
                "The file is over the limit of 200 MB. Split it, or import it as JSON Lines at the command line."
            )
        )


def too_much_unpacked(limit: int) -> LimitError:
    return LimitError(
        tr(
            "The file unpacks to more than the limit of {size}. Split it into smaller files.",
            size=_size(limit),
        )
    )


def too_many_cells(limit: int) -> LimitError:
    return LimitError(
        tr(
            "A worksheet spans too many cells: the limits are {columns} columns and {size} unpacked. Clear its far corner.",
            columns=MOST_COLUMNS,
            size=_size(limit),
        )
    )


def _size(limit: int) -> str:
    return "1 GB" if limit == LARGEST_UNPACKED else f"{limit // MEGABYTE} MB"


def line_too_long(row: int) -> LimitError:
    return LimitError(tr("Row {row} is longer than the limit of 1 MB for a line.", row=row))


def check_columns(count: int) -> None:
    if count > MOST_COLUMNS:
        raise too_wide()


def too_wide() -> LimitError:
    return LimitError(tr("The table is wider than the limit of {limit} columns.", limit=MOST_COLUMNS))


def damaged() -> UnreadableError:
    return UnreadableError(
        tr("The file is damaged, has a password, or is not a spreadsheet. Save it again as xlsx or CSV.")
    )


def check_rows(count: int) -> None:
    if count > MOST_SHEET_ROWS:
        raise LimitError(
            tr("The sheet is longer than the limit of {limit} rows.", limit=number(MOST_SHEET_ROWS))
        )


class Nesting:
    """Follows the depth of JSON text, a piece at a time, without building any of it."""

    def __init__(self) -> None:
        self._depth = self._quotes = 0
        self._escape = b""

    def check(self, piece: bytes) -> None:
        plain = _ESCAPE.sub(b"", self._escape + piece)
        self._escape = b"\\" if plain.endswith(b"\\") else b""
        codes = np.frombuffer(plain, np.uint8)
        outside = (np.cumsum(codes == ord('"')) + self._quotes) % 2 == 0
        opening, closing = np.isin(codes, list(b"[{")), np.isin(codes, list(b"]}"))
        steps = (opening.astype(np.int8) - closing) * outside
        if self._depth + np.cumsum(steps).max(initial=0) > DEEPEST_NESTING:
            raise LimitError(
                tr("The JSON is nested deeper than the limit of {limit} levels.", limit=DEEPEST_NESTING)
            )
        self._depth += int(steps.sum())
        self._quotes += plain.count(b'"')
