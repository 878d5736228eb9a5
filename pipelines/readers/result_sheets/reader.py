"""The grids of a file that hold results."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import partial

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import tidy
from trickbook.pipelines.readers.grid import CellGrid
from trickbook.pipelines.readers.limits import check_rows
from trickbook.pipelines.readers.log import DEALS, RESULTS, Findings, Reading, Row, RulesNeededError
from trickbook.pipelines.readers.proof.asking import LEAVE_OUT, Asker, slug
from trickbook.pipelines.readers.proof.evenings import prove_evenings
from trickbook.pipelines.readers.proof.remarks import prove_remarks
from trickbook.pipelines.readers.result_sheets.blocks import Written
from trickbook.pipelines.readers.result_sheets.groups import Fields, ResultGroup, Results, names_of, owner
from trickbook.pipelines.readers.result_sheets.lists import is_a_list, read_list
from trickbook.pipelines.readers.result_sheets.shapes import EITHER, SHAPE_RULES, table_under
from trickbook.pipelines.readers.result_sheets.sizes import EVENING, LARGEST_BOOM, ROUND
from trickbook.pipelines.readers.result_sheets.table import read_table
from trickbook.pipelines.readers.tables.calendar import Calendar, Day
from trickbook.pipelines.readers.tables.header import find_header, understood

# Elsewhere 5.000 is five with three decimals, but among other totals in the thousands it is five thousand.
_WHOLE_THOUSANDS = re.compile(r"(?<![\d.,])(\d\d?)[.,]([0٠۰]{3})(?!\d)")
_THOUSANDS = re.compile(r"(?<![\d/.,-])(?!19|20)\d[.,]?(?![0٠۰]{3})\d{3}(?![.,/-]?\d)")


class ResultSheets:
    def __init__(self, reading: Reading, findings: Findings) -> None:
        self._reading, self._findings, self._asker = reading, findings, Asker(reading, findings)
        self._sheets: list[Callable[[Results, Asker], None]] = []

    def __bool__(self) -> bool:
        return bool(self._sheets)

    def add(self, grid: CellGrid, top: Sequence[Written]) -> bool:
        """Take the grid if its first rows show results. Any other is left unread."""
        reading, findings = self._reading, self._findings
        if grid.from_app or reading.holds == DEALS:
            return False
        start = [cells for _, cells in self._lines(top, reading.holds == RESULTS)]
        table = table_under(start, find_header(start, reading), reading)
        is_table = table.is_of_matches or bool(table.own_totals)
        if table.is_summary and not (reading.holds or grid.name):
            raise UnreadableError(
                tr(
                    "These are standings that add up several evenings, so they would count twice. Import the evenings themselves."
                )
            )
        # Names have spaces in them, so a table that only spaces part is better read line by line.
        is_loose = grid.spaced or not (
            understood(table.header.cells) or table.own_totals[1:] or table.layout.mapped
        )
        has_header = not grid.spaced or 2 * understood(table.header.cells) > len(table.header.cells)
        may_be_a_list = not is_table or (is_loose and not table.is_of_matches)
        if may_be_a_list and is_a_list(start, reading, has_header=has_header):
            self._sheets.append(partial(read_list, grid.name, self._lines(grid.rows)))
            return True
        shape, why = SHAPE_RULES.decide(table) if is_table else (DEALS, "")
        if (self._ask_what_it_holds(table.kind_of_sheet) if shape == EITHER else shape) == DEALS:
            return False
        findings.explain(grid.name, why)
        self._sheets.append(partial(read_table, grid, self._lines(grid.rows), table))
        return True

    def _ask_what_it_holds(self, layout: str) -> str | None:
        text = tr(
            "The figures could be running totals after each deal, or the totals of whole matches. Say which."
        )
        return self._asker.for_layout(layout).ask(
            "holds", text, {DEALS: tr("Deals"), RESULTS: tr("Totals of matches or evenings")}
        )

    def _lines(self, rows: Iterable[Written], are_results: bool = True) -> list[Written]:
        lines: list[Written] = []
        for place, written in rows:
            check_rows(place.row)
            if any(cells := list(map(tidy, self._reading.corrections.get(place, written)))):
                lines.append((place, cells))
        if are_results or any(_THOUSANDS.search(cell) for _, cells in lines for cell in cells):
            return [(place, list(map(_in_thousands, cells))) for place, cells in lines]
        return lines

    def read(self, deals: Sequence[Row]) -> Iterator[Row]:
        """`deals` are those of the file's other worksheets."""
        self._findings.needs_rules |= bool(self._sheets)
        if self._sheets and self._reading.rules is None:
            raise RulesNeededError(tr("the deal names no rules. Add them, or give --rules."))
        found = Results()
        for read in self._sheets:
            read(found, self._asker)
        groups = [group for group in found.groups if group.results or group.has_absences]
        calendar = Calendar((group.heading.day for group in groups), self._findings)
        groups = [group for group in groups if _find_date(group, calendar, found)]
        self._findings.empty_evenings = {
            group.played_on or tidy(group.heading.day.text) for group in groups if not group.results
        } - {""}
        groups = self._beside(deals, [group for group in groups if group.results])
        groups = prove_evenings(groups, self._asker.for_layout("evenings"))
        prove_remarks(found.remarks, groups, self._asker)
        _add_corrections(groups)
        _number_repeats(groups)
        is_named = len({group.sheet for group in groups}) > 1
        for group in groups:
            shared = _when(_first_evening(group, groups), calendar, is_named) | {"detail": group.detail}
            shared |= {"round": group.heading.round} if group.heading.round else {}
            yield from (Row(*each[:3], shared | each.fields, match=0) for each in group.results)
        yield from found.rejected

    def _beside(self, deals: Sequence[Row], groups: list[ResultGroup]) -> list[ResultGroup]:
        """A workbook of deals often has a worksheet that adds them up."""
        sums, left_out = _sums_of(deals), set()
        for sheet in dict.fromkeys(group.sheet for group in groups) if deals else ():
            figures = {
                score
                for group in groups
                if group.sheet == sheet
                for each in group.results
                for score in each.fields.get("score", ())
            }
            text = tr(
                "Worksheet {name} holds totals that the deals on the others do not give. What is to be done with it?",
                name=sheet,
            )
            answers = {RESULTS: tr("Count them too: they are other matches"), LEAVE_OUT: tr("Leave it out")}
            if (figures and figures - {None} <= sums) or self._asker.for_layout("worksheets").ask(
                f"sheet-{slug(sheet)}", text, answers
            ) != RESULTS:
                self._findings.note(
                    tr(
                        "Worksheet {name} holds totals, and is left out since the others hold deals.",
                        name=sheet,
                    )
                )
                left_out.add(sheet)
        return [group for group in groups if group.sheet not in left_out]


def _in_thousands(cell: str) -> str:
    return _WHOLE_THOUSANDS.sub(r"\1\2", cell) if "." in cell or "," in cell else cell


def _sums_of(deals: Sequence[Row]) -> set[int]:
    """The totals of each team in each match, and of each player or team on each day and in all."""
    sums = Counter[object]()
    for row in deals:
        fields: Fields = dict(row.fields)
        for side, score in enumerate(fields.get("score") or ()):
            names = names_of(fields, side)
            sums.update(
                dict.fromkeys(
                    [(row.match, side), side, *names, *((name, fields.get("date")) for name in names)], score
                )
            )
    return set(sums.values())


def _find_date(group: ResultGroup, calendar: Calendar, found: Results) -> bool:
    try:
        group.played_on = calendar.date(group.heading.day)
    except UnreadableError as error:
        known = {row.place for row in found.rejected}
        found.rejected += [
            Row(*each[:3], {}, str(error)) for each in group.results if each.place not in known
        ]
        return False
    return True


def _first_evening(group: ResultGroup, groups: Sequence[ResultGroup]) -> ResultGroup:
    """What a season's sheet adds to its totals stays with its first evening, however the sheet grows."""
    if not group.is_for_season:
        return group
    evenings = (each for each in groups if each.sheet == group.sheet and each.detail in (EVENING, ROUND))
    return min(evenings, key=lambda each: each.played_on or date.max, default=group)


def _when(group: ResultGroup, calendar: Calendar, is_named: bool) -> Fields:
    """Without dates, each worksheet is an evening."""
    if group.played_on:
        return {"date": group.played_on.isoformat()}
    day = group.heading.day
    return dict(
        calendar.fields(day if day.text or not is_named else Day(group.sheet, day.title, may_be_a_name=True))
    )


def _add_corrections(groups: Sequence[ResultGroup]) -> None:
    """A small figure on a player's second row, which the user has said counts, belongs to the first."""
    for group in (each for each in groups if each.detail == EVENING and each.size >= LARGEST_BOOM):
        small = [each for each in group.results if abs(each.fields["score"][0]) < group.size / 4]
        for row in small:
            if first := next(
                (each for each in group.results if each not in small and owner(each) == owner(row)), None
            ):
                group.set_total(first, first.fields["score"][0] + row.fields["score"][0])
                group.results.remove(row)


def _number_repeats(groups: Sequence[ResultGroup]) -> None:
    """Where most players have several rows on one day, those are its rounds."""
    totals = [
        ((group.played_on, owner(each)), each)
        for group in groups
        if group.detail == EVENING and group.played_on and not group.is_proven
        for each in group.results
    ]
    keys = {key for key, _ in totals}
    if 2 * len(keys) <= len(totals) and len({(key, each.fields["score"]) for key, each in totals}) > len(
        keys
    ):
        seen = Counter[object]()
        for key, each in totals:
            seen[key] += 1
            each.fields.update(detail=ROUND, round=seen[key])
