"""CSV, TSV and pasted cells, with any separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import Cells
from trickbook.pipelines.readers.limits import LONGEST_LINE, MOST_COLUMNS, check_columns, line_too_long
from trickbook.pipelines.readers.log import CellGrid, Place, Upload, Written
from trickbook.pipelines.readers.reading import Findings
from trickbook.pipelines.readers.sheets.headers import recognised
from trickbook.pipelines.readers.text import lines, open_text

_SEPARATORS = "\t;,|،؛:~^"
_SPACES, _DASH = " ", " - "
# A deal as it is typed on a phone: `2) 40+20 - 122`.
_TWO_SIDES = re.compile(r"(?:(\d{1,3})[.):] +)?(.{1,80}?) +[-–] +(.{1,80})")
_SIDE_OF_A_DEAL = re.compile(r"\d{1,3}(?: ?[+(] ?\d{2,3}\)?)*")
_DECLARED = re.compile(r'"?sep=(.)"?[\s;,]*', re.IGNORECASE)
_LINES_SAMPLED, _ROWS_TRIED_UNFOLDED = 60, 20
_CHARACTERS_SAMPLED = 4000

csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))


def delimited_grids(upload: Upload, encoding: str, findings: Findings) -> Iterator[CellGrid]:
    with open_text(upload, encoding) as file:
        rest = lines(file)
        top = [line.lstrip("\ufeff") for line in islice(rest, _LINES_SAMPLED)]
        sample = [line[:_CHARACTERS_SAMPLED] for line in top]
        if (declared := _DECLARED.fullmatch(top[0])) and declared[1] != '"':
            separator, top = declared[1], top[1:]  # Excel hides that line, and does not count it
        else:
            separator = _find_separator(sample)
        rows = _rows(chain(top, rest), separator, _usual_width(sample, separator)[0], findings)
        yield CellGrid("", rows, upload.size, guarded=True, spaced=separator == _SPACES)


def unfolded(rows: Iterable[Written]) -> Iterator[Written]:
    """A spreadsheet that expects another separator puts each line of a CSV file in its first column."""
    rest = iter(rows)
    top = list(islice(rest, _ROWS_TRIED_UNFOLDED))
    rows = chain(top, rest)
    if not top or any(cell.strip() for _, cells in top for cell in cells[1:]):
        return rows
    sample = [" ".join("".join(cells)[:_CHARACTERS_SAMPLED].splitlines()) for _, cells in top]
    separator = _find_separator(sample)
    if separator == _SPACES or max(map(recognised, _split(sample, separator))) < 2:
        return rows
    return ((place, _unfold(cells, separator)) for place, cells in rows)


def _unfold(cells: Cells, separator: str) -> Cells:
    [parts] = _split([" ".join("".join(cells[:1]).splitlines())], separator)
    check_columns(len(parts))
    return [*parts, *cells[1:]]


def _split(text: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == _DASH:
        return (
            [*found.groups("")] if (found := _TWO_SIDES.fullmatch(line.strip())) else [line.strip()]
            for line in text
        )
    if separator == _SPACES:
        return (re.split(r" {2,}" if "  " in line.strip() else " ", line.strip()) for line in text)
    return csv.reader(text, delimiter=separator, skipinitialspace=True)


def _usual_width(sample: list[str], separator: str) -> tuple[int, int]:
    """The commonest number of cells beyond one, and how many lines have it."""
    widths = Counter(len(cells) for cells in _split(sample, separator) if len(cells) > 1)
    return max(widths.items(), key=lambda item: item[::-1], default=(1, 0))


def _find_separator(sample: list[str]) -> str:
    def header_score(separator: str) -> tuple[int, int]:
        headers = max(recognised(cells) for cells in _split(sample, separator))
        return headers if headers > 1 else 0, _usual_width(sample, separator)[1]

    best = max(_SEPARATORS, key=header_score)
    filled = sum(bool(line.strip()) for line in sample)
    sides = (cells[1:] for cells in _split(sample, _DASH) if cells[1:])
    if 2 * sum(all(map(_SIDE_OF_A_DEAL.fullmatch, each)) for each in sides) > filled:
        return _DASH
    headers, even_lines = header_score(best)
    return best if headers or 2 * even_lines >= filled else max(best, _SPACES, key=header_score)


def _rows(text: Iterable[str], separator: str, width: int, findings: Findings) -> Iterator[Written]:
    row = 0
    try:
        for row, cells in enumerate(_split(text, separator), 1):
            while len(cells) > MOST_COLUMNS and not cells[-1].strip():
                cells.pop()
            check_columns(len(cells))
            whole = "".join(cells)
            findings.position += len(whole) + len(cells)
            if "\n" in whole and any(_swallows_rows(cell, separator, width) for cell in cells):
                raise UnreadableError(tr("Row {row} opens a quotation mark that it never closes.", row=row))
            yield Place(row), cells
    except csv.Error:
        raise line_too_long(row + 1) from None


def _swallows_rows(cell: str, separator: str, width: int) -> bool:
    return any(line.count(separator) >= max(1, width - 1) for line in cell.split("\n")[1:])
