"""The grids of a file that hold results."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.cells import tidy
from trickbook.pipelines.readers.grid import CellGrid, Cells
from trickbook.pipelines.readers.limits import check_rows
from trickbook.pipelines.readers.log import DEALS, RESULTS, Findings, Place, Reading, Row, RulesNeededError
from trickbook.pipelines.readers.totals.lists import is_a_list, read_list
from trickbook.pipelines.readers.totals.shapes import SHAPE_RULES, find_table
from trickbook.pipelines.readers.totals.table import Line, read_table

# Elsewhere 5.000 is five with three decimals, but among other totals in the thousands it is five thousand.
_WHOLE_THOUSANDS = re.compile(r"(?<![\d.,])(\d\d?)[.,]([0٠۰]{3})(?!\d)")
_THOUSANDS = re.compile(r"(?<![\d/.,-])(?!19|20)\d[.,]?(?![0٠۰]{3})\d{3}(?![.,/-]?\d)")


class ResultSheets:
    def __init__(self, reading: Reading, findings: Findings) -> None:
        self._reading, self._findings = reading, findings
        self._sheets: list[tuple[str, Callable[[], Iterator[Row]]]] = []

    def __bool__(self) -> bool:
        return bool(self._sheets)

    def add(self, grid: CellGrid, top: Sequence[tuple[Place, Cells]]) -> bool:
        """Take the grid if its first rows show results. Any other is left unread."""
        reading, findings = self._reading, self._findings
        if grid.from_app or reading.holds == DEALS:
            return False
        start = [cells for _, cells in self._lines(top, reading.holds == RESULTS)]
        table = find_table(start, reading)
        if table and table.is_summary and not reading.holds:
            findings.seems_foreign = later(
                "These are standings that add up several evenings, so they would count twice. Import the evenings themselves."
            )
            return False
        shape, why = SHAPE_RULES.decide(table) if table else (None, "")
        # Names have spaces in them, so a table that only spaces part is better read line by line.
        if (not table or (grid.spaced and not table.is_of_matches)) and is_a_list(start, reading):
            self._sheets.append((grid.name, partial(read_list, grid.name, self._lines(grid.rows), findings)))
        elif table and shape == RESULTS:
            if table.is_side_by_side:
                raise UnreadableError(tr("Two tables stand side by side. Put the second under the first."))
            findings.explain(grid.name, why)
            self._sheets.append(
                (grid.name, partial(read_table, grid, self._lines(grid.rows), table, findings))
            )
        else:
            return False
        return True

    def _lines(self, rows: Iterable[Line], are_results: bool = True) -> list[Line]:
        lines: list[Line] = []
        for place, written in rows:
            check_rows(place.row)
            if any(cells := list(map(tidy, self._reading.corrections.get(place, written)))):
                lines.append((place, cells))
        if are_results or any(_THOUSANDS.search(cell) for _, cells in lines for cell in cells):
            return [(place, list(map(_in_thousands, cells))) for place, cells in lines]
        return lines

    def read(self, beside_deals: bool) -> Iterator[Row]:
        """A workbook's summary tells its other worksheets again, so it is left out."""
        findings = self._findings
        if beside_deals:
            for name, _ in self._sheets:
                findings.note(
                    tr(
                        "Worksheet {name} holds totals, and is left out since the others hold deals.",
                        name=name,
                    )
                )
            return
        findings.needs_rules |= bool(self._sheets)
        if self._sheets and self._reading.rules is None:
            raise RulesNeededError(tr("the deal names no rules. Add them, or give --rules."))
        sheets = [(name, list(read())) for name, read in self._sheets]
        dated = [any("date" in row.fields or "evening" in row.fields for row in rows) for _, rows in sheets]
        for (name, rows), has_dates in zip(sheets, dated, strict=True):
            if any(dated) and not has_dates and all(row.fields.get("detail") != "match" for row in rows):
                findings.note(tr("Worksheet {name} has totals of no evening, and is left out.", name=name))
                continue
            yield from rows if has_dates or len(sheets) == 1 else (_of_evening(row, name) for row in rows)


def _in_thousands(cell: str) -> str:
    return _WHOLE_THOUSANDS.sub(r"\1\2", cell) if "." in cell or "," in cell else cell


def _of_evening(row: Row, name: str) -> Row:
    """Without dates, each worksheet is an evening."""
    return row._replace(fields={**row.fields, "evening": name}) if row.fields else row
