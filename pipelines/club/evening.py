"""An evening's totals as they were typed."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import date

from trickbook.pipelines.readers.cells import tidy
from trickbook.pipelines.readers.vocabulary import ABSENT, key

# A total has three digits or more, so that a name may end in a number.
_LINE = re.compile(r"(?:\d{1,3}[.)] )?(.+?)[ :;,]+(\S*\d\S*\d\S*\d\S*|-?\d+$)(?:[ ;,]+(\d\d?))?")
_LONGEST_LINE = 300


def evening_sheet(day: date, text: str, known: Sequence[str]) -> str:
    """As a sheet by player, in CSV. Each line has a name, and perhaps a total and the pits."""
    rows = []
    for line in filter(None, (tidy(line[:_LONGEST_LINE]) for line in text.splitlines())):
        found = None if line in known else _LINE.fullmatch(line)
        name, total, pits = found.groups("") if found else (line, "", "")
        start, _, mark = name.rpartition(" ")
        if start and name not in known and key(mark) in ABSENT:
            name, total = start, f"{mark} {total}"
        elif not found and line not in known and re.search(r"\d", line):
            total = line  # which is then refused, and can be corrected
        rows.append([day.isoformat(), name, total, pits])
    width = 4 if any(row[-1] for row in rows) else 3
    file = io.StringIO()
    csv.writer(file).writerows(row[:width] for row in [["Date", "Name", "Total", "Pits"], *rows])
    return file.getvalue()
