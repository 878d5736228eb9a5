"""Dates that stand under their results: a row of them under a season's columns, or a line under each evening."""

import re
from collections.abc import Sequence
from itertools import takewhile

from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.cells import Cells
from trickbook.pipelines.readers.log import Place, Written
from trickbook.pipelines.readers.proof.asking import slug
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.result_sheets.blocks import row_text
from trickbook.pipelines.readers.result_sheets.figures import is_a_footer, says_average, says_sum
from trickbook.pipelines.readers.result_sheets.groups import Heading
from trickbook.pipelines.readers.result_sheets.list_lines import large_figures
from trickbook.pipelines.readers.tables.calendar import date_in, is_a_day
from trickbook.pipelines.readers.tables.header import spread_evenings
from trickbook.pipelines.readers.vocabulary import PRINTED, key

_FOOT = 5  # rows at the end of a sheet


class DatesBelow:
    """Finds them on a sheet that starts without a date and ends with one. `rows` is then the rest of the sheet."""

    def __init__(
        self, rows: Sequence[Written], start: int, reading: Reading, *, is_a_season: bool = False
    ) -> None:
        """`start` is the index of the first result."""
        foot = [cells for _, cells in takewhile(lambda row: not _has_totals(row), reversed(rows[-_FOOT:]))]
        self._by_column = is_a_season or any(_days(cells)[1:] for cells in foot)
        dated = [row for row in rows if self._dates_in(row[1])] if any(map(self._dates_in, foot)) else []
        if self._by_column:  # a title may have a date of its own
            dated = [row for row in dated if row not in rows[: max(0, start - 1)] or _days(row[1])[1:]]
        are_below = dated and dated[0] in rows[start + 1 :] and not any(map(_has_totals, dated))
        self._dated = dated if are_below and self._are_days_of_play(*dated[0], reading) else []
        self.rows = [row for row in rows if row not in self._dated]

    def _dates_in(self, cells: Cells) -> list[str]:
        return _days(cells) if self._by_column else list(filter(None, [date_in(row_text(cells))]))

    def _are_days_of_play(self, place: Place, cells: Cells, reading: Reading) -> bool:
        """One date may be that of the next evening, and `3.10` may be a figure."""
        text, dates = row_text(cells), self._dates_in(cells)
        if not self._by_column and (date_in(place.sheet) or reading.options.played_on):
            return False
        if len(dates) == 1 or not all(map(date_in, dates)):
            says = later("{place}: “{text}” stands under results that have no date. Were they played then?")
            answers = {
                "yes": tr("Yes: each date is that of the results above it"),
                "no": tr("No: it is another date"),
            }
            wording = slug("date below " + re.sub(r"\d", "", text.partition(dates[0])[0]))
            if reading.ask(wording, tr(says, place=place, text=text[:60]), answers) != "yes":
                return False
        reading.note(tr("The dates are taken from under the results."))
        return True

    def heading_at(self, place: Place, heading: Heading) -> Heading:
        cells = next((cells for below, cells in self._dated if below > place), None)
        if cells and self._by_column:
            return heading._replace(evenings=tuple(spread_evenings(cells, fewest=1)))
        return heading._replace(day=heading.under(row_text(cells)).day) if cells else heading


def _days(cells: Cells) -> list[str]:
    label = next(filter(None, cells))
    days = [cell for cell in cells if not cell.isdecimal() and is_a_day(cell)]
    is_about_the_sheet = days and (says_sum(label) or says_average(label) or PRINTED & {*key(label).split()})
    return [] if is_about_the_sheet else days


def _has_totals(row: Written) -> bool:
    _, cells = row
    return any(map(large_figures, cells)) and not is_a_footer(next(filter(None, cells)))
