"""Dates that stand under their results: a row of them under a season's columns, or a line under each evening."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import takewhile

from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.cells import Cells
from trickbook.pipelines.readers.log import Place, Written
from trickbook.pipelines.readers.proof.asking import slug
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.result_sheets.blocks import row_text
from trickbook.pipelines.readers.result_sheets.figures import figure_in, is_a_footer, says_average, says_sum
from trickbook.pipelines.readers.result_sheets.groups import Heading
from trickbook.pipelines.readers.result_sheets.list_lines import entry_in, is_title, large_figures
from trickbook.pipelines.readers.result_sheets.table import NAMES, ResultTable
from trickbook.pipelines.readers.tables.calendar import date_in, is_a_day, telling_words
from trickbook.pipelines.readers.tables.header import spread_evenings
from trickbook.pipelines.readers.vocabulary import PLAYED, PRINTED, RESULT_WORDS, key

_FOOT = 5  # rows at the end of a sheet


class DatesBelow:
    """Finds them on a sheet that starts without a date and ends with one. `rows` is then the rest of the sheet."""

    def __init__(
        self, rows: Sequence[Written], start: int, reading: Reading, table: ResultTable | None = None
    ) -> None:
        """`start` is the index of the first result. A list has no table."""
        self._table, self._reading = table, reading
        upwards = (cells for _, cells in reversed(rows[-_FOOT:]))
        foot = list(takewhile(lambda cells: not self._is_a_result(cells), upwards))
        is_a_season = bool(table and table.where("evening_total"))
        self._by_column = is_a_season or any(self._days(cells)[1:] for cells in foot)
        titles = rows[: max(0, start - 1)]
        dated = self._rows_of_dates(rows, titles) if any(map(self._dates_in, foot)) else []
        are_below = dated and dated[0] in rows[start + 1 :]
        self._dated = dated if are_below and self._are_days_of_play(*dated[0], titles) else []
        if table and self._dated and self._by_column:
            _find_whole_evenings(table, spread_evenings(dated[0][1], fewest=1))
        places = {place for place, _ in self._dated}
        self.rows = [row for row in rows if row[0] not in places]

    def heading_at(self, place: Place, heading: Heading) -> Heading:
        below = bisect(self._dated, place, key=lambda row: row[0])
        if below == len(self._dated):
            return heading
        _, cells = self._dated[below]
        if self._by_column:
            return heading._replace(evenings=tuple(spread_evenings(cells, fewest=1)))
        return heading._replace(day=heading.under(row_text(cells)).day)

    def _rows_of_dates(self, rows: Sequence[Written], titles: Sequence[Written]) -> list[Written]:
        """There are none where the results have dates in a column of their own."""
        dated = [(place, cells) for place, cells in rows if self._dates_in(cells)]
        results = {place: cells for place, cells in dated if self._is_a_result(cells)}
        if self._table and any(self._table.by_role(cells)["date"] for cells in results.values()):
            return []
        if self._by_column:  # a title may have a date of its own
            dated = [row for row in dated if row not in titles or self._days(row[1])[1:]]
        return [row for row in dated if row[0] not in results]

    def _is_a_result(self, cells: Cells) -> bool:
        """Its size alone does not tell: Tarneeb's totals are small, and winners have none."""
        if self._table is None:
            entry = entry_in(row_text(cells))
            shows_it = bool(entry and entry.is_placed) and not is_title(row_text(cells))
        else:
            filled = [(column, cell) for column, cell in zip(self._table, cells, strict=False) if cell]
            totals = (cell for column, cell in filled if column in self._table.result_columns)
            has_a_total = any(figure_in(cell) and cell not in self._days(cells) for cell in totals)
            shows_it = has_a_total or sum(column.role in NAMES for column, _ in filled) > 1
        return (shows_it or any(map(large_figures, cells))) and not is_a_footer(next(filter(None, cells)))

    def _days(self, cells: Cells) -> list[str]:
        """Those that stand under the columns of players' totals."""
        label = next(filter(None, cells))
        if not self._table or self._table.is_of_matches or says_sum(label) or says_average(label):
            return []
        texts = (cell for column, cell in zip(self._table, cells, strict=False) if column.role not in NAMES)
        days = [cell for cell in texts if not cell.isdecimal() and is_a_day(cell)]
        return days if PRINTED.isdisjoint(key(label).split()) else []

    def _dates_in(self, cells: Cells) -> list[str]:
        return self._days(cells) if self._by_column else list(filter(None, [date_in(row_text(cells))]))

    def _are_days_of_play(self, place: Place, cells: Cells, titles: Sequence[Written]) -> bool:
        """One date, or a row such as `Next evenings`, may be of what is to come. And `3.10` may be a figure."""
        reading, text, dates = self._reading, row_text(cells), self._dates_in(cells)
        label = text.partition(dates[0])[0]
        says_so = self._by_column and all(map(_names_the_day, telling_words(label)))
        above = (place.sheet, *(row_text(title) for _, title in titles))
        if not says_so and (reading.options.played_on or any(map(date_in, above))):
            return False
        if not (says_so and dates[1:] and all(map(date_in, dates))):
            says = later("{place}: “{text}” stands under results that have no date. Were they played then?")
            answers = {
                "yes": tr("Yes: each date is that of the results above it"),
                "no": tr("No: it is another date"),
            }
            question_id = slug("date below " + re.sub(r"\d", "", label))
            if reading.ask(question_id, tr(says, place=place, text=text[:60]), answers) != "yes":
                return False
        reading.note(tr("The dates are taken from under the results."))
        return True


def _names_the_day(word: str) -> bool:
    return word in PLAYED | {"op", "on"} or RESULT_WORDS.get(word) in ("date", "evening")


def _find_whole_evenings(table: ResultTable, days: Cells) -> None:
    """`Punten` with a date to itself is no round."""
    rounds = {each: day for each, day in zip(table, days, strict=False) if each.role == "round_total"}
    for column, day in rounds.items():
        if day and not column.numbers and [*rounds.values()].count(day) == 1:
            column.role = "evening_total"
