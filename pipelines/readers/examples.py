"""Telling the rows of Trickbook's own made-up sheets, in whichever language and format they come back.

A mark on the sheet would not do: people type their own games over an example, and those are real.
"""

import csv
from collections.abc import Iterable, Iterator
from functools import cache

from trickbook.data import FOLDER
from trickbook.pipelines.readers.log import Row

# After its date, a row of each starts with four cells that hold its names, and its figures or its place in the evening.
_TELLING = slice(1, 5)


def marking_examples(rows: Iterable[Row]) -> Iterator[Row]:
    days = _days_by_telling_cells()
    for row in rows:
        day = days.get(tuple(row.cells[_TELLING]))
        if day and str(row.fields.get("date") or day) == day:
            yield row._replace(fields={**row.fields, "origin": "made-up"})
        else:
            yield row


@cache
def _days_by_telling_cells() -> dict[tuple[str, ...], str]:
    sheets = (path.read_text("utf-8").splitlines()[1:] for path in FOLDER.glob("*/*.csv"))
    return {tuple(row[_TELLING]): row[0] for sheet in sheets for row in csv.reader(sheet)}
