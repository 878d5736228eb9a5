"""The grids of a file that hold results."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from typing import TypeAlias

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.cells import tidy
from trickbook.pipelines.readers.log import CellGrid, Fields, Row, Written
from trickbook.pipelines.readers.proof.asking import LEAVE_OUT, slug
from trickbook.pipelines.readers.proof.evenings import prove_evenings
from trickbook.pipelines.readers.proof.remarks import prove_remarks
from trickbook.pipelines.readers.reading import (
    DEALS,
    HOLDS,
    RESULTS,
    Question,
    Reading,
    what_a_sheet_may_hold,
)
from trickbook.pipelines.readers.result_sheets.groups import ResultGroup, Results, names_of, owner
from trickbook.pipelines.readers.result_sheets.lists import is_a_list, read_list
from trickbook.pipelines.readers.result_sheets.shapes import what_it_holds
from trickbook.pipelines.readers.result_sheets.sizes import EVENING, LARGEST_BOOM, ROUND
from trickbook.pipelines.readers.result_sheets.table import ResultTable
from trickbook.pipelines.readers.result_sheets.table_reader import read_table
from trickbook.pipelines.readers.tables.calendar import Calendar, Day
from trickbook.pipelines.readers.tables.header import find_header, understood

# Elsewhere 5.000 is five with three decimals, but among other totals in the thousands it is five thousand.
_WHOLE_THOUSANDS = re.compile(r"(?<![\d.,])(\d\d?)[.,]([0٠۰]{3})(?!\d)")
_THOUSANDS = re.compile(r"(?<![\d/.,-])(?!19|20)\d[.,]?(?![0٠۰]{3})\d{3}(?![.,/-]?\d)")
_STANDINGS = later(
    "These are standings that add up several evenings, so they would count twice. Import the evenings themselves."
)


SheetReader: TypeAlias = Callable[[Results], None]


def reader_of_results(grid: CellGrid, top: Iterable[Written], reading: Reading) -> SheetReader | None:
    """For a grid whose first rows show results."""
    told = reading.options.holds
    if grid.from_app or told == DEALS:
        return None
    start = [cells for _, cells in _tidied(top, are_results=told == RESULTS)]
    table = ResultTable(start, find_header(start, reading), reading)
    if table.is_summary and not (told or grid.name):
        raise UnreadableError(tr(_STANDINGS))
    has_header = not grid.spaced or 2 * understood(table.header.cells) > len(table.header.cells)
    if _may_be_a_list(table, grid) and is_a_list(start, is_told=bool(told), has_header=has_header):
        return partial(read_list, _tidied(grid.rows), reading)
    holds, why = what_it_holds(table) if table.is_of_matches or table.own_totals else (DEALS, "")
    text = tr(
        "The figures could be running totals after each deal, or the totals of whole matches. Say which."
    )
    if (holds or table.reading.ask(HOLDS, text, what_a_sheet_may_hold())) == DEALS:
        return None
    reading.explain(grid.name, why)
    return partial(read_table, _tidied(grid.rows), table, is_spaced=grid.spaced)


def read_results_sheets(
    sheets: Sequence[SheetReader], deals: Sequence[Row], reading: Reading
) -> Iterator[Row]:
    """`deals` are those of the file's other worksheets."""
    found, findings = Results(), reading.findings
    findings.is_handwritten = True
    reading.given_rules()
    for read in sheets:
        read(found)
    groups = [group for group in found.groups.values() if group.results or group.has_absences]
    calendar = Calendar((group.heading.day for group in groups), reading)
    groups = [group for group in groups if _find_date(group, calendar, found)]
    empty = (group.played_on or tidy(group.heading.day.text) for group in groups if not group.results)
    findings.empty_evenings = set(empty) - {""}
    groups = _beside_deals([group for group in groups if group.results], deals, reading)
    groups = prove_evenings(groups, reading.for_layout("evenings"))
    prove_remarks(found.remarks, groups, reading)
    _add_corrections(groups)
    _number_repeats(groups)
    is_named = len({group.heading.sheet for group in groups}) > 1
    for group in groups:
        shared = _when(_first_evening(group, groups), calendar, is_named) | {"detail": group.detail}
        shared |= {"round": group.heading.round} if group.heading.round else {}
        yield from (each._replace(fields=shared | each.fields, match=0) for each in group.results)
    yield from found.rejected


def _may_be_a_list(table: ResultTable, grid: CellGrid) -> bool:
    """Names have spaces in them, so a table that only spaces part is better read line by line."""
    is_clear = (
        understood(table.header.cells) or table.own_totals[1:] or table.is_mapped or table.where("date")
    )
    return not table.is_of_matches and (grid.spaced or not (table.own_totals and is_clear))


def _tidied(rows: Iterable[Written], *, are_results: bool = True) -> list[Written]:
    lines = [(place, list(map(tidy, cells))) for place, cells in rows]
    in_thousands = are_results or any(_THOUSANDS.search(cell) for _, cells in lines for cell in cells)
    return [(place, list(map(_in_thousands, cells)) if in_thousands else cells) for place, cells in lines]


def _beside_deals(groups: list[ResultGroup], deals: Sequence[Row], reading: Reading) -> list[ResultGroup]:
    """A workbook of deals often has a worksheet that adds them up."""
    sums = {None, *_sums_of(deals)}
    says = later(
        "Worksheet {name} holds totals that the deals on the others do not give. What is to be done with it?"
    )
    answers = {RESULTS: tr("Count them too: they are other matches"), LEAVE_OUT: tr("Leave it out")}
    for name in dict.fromkeys(group.heading.sheet for group in groups) if deals else ():
        results = (each for group in groups if group.heading.sheet == name for each in group.results)
        figures = {score for each in results for score in each.fields.get("score", ())}
        question = Question(f"sheet-{slug(name)}", tr(says, name=name), answers, layout="worksheets")
        if (figures and figures <= sums) or reading.answer_to(question) != RESULTS:
            reading.note(
                tr("Worksheet {name} holds totals, and is left out since the others hold deals.", name=name)
            )
            groups = [group for group in groups if group.heading.sheet != name]
    return groups


def _in_thousands(cell: str) -> str:
    return _WHOLE_THOUSANDS.sub(r"\1\2", cell) if "." in cell or "," in cell else cell


def _sums_of(deals: Sequence[Row]) -> set[int]:
    """The totals of each team in each match, and of each player or team on each day and in all."""
    sums = Counter[object]()
    for row in deals:
        for side, score in enumerate(row.fields.get("score") or ()):
            names, day = names_of(row.fields, side), row.fields.get("date")
            for whose in {(row.match, side), side, *names, *((name, day) for name in names)}:
                sums[whose] += score
    return set(sums.values())


def _find_date(group: ResultGroup, calendar: Calendar, found: Results) -> bool:
    try:
        group.played_on = calendar.date(group.heading.day)
    except UnreadableError as error:
        known = {row.place for row in found.rejected}
        found.rejected += [
            each._replace(fields={}, problem=str(error)) for each in group.results if each.place not in known
        ]
        return False
    return True


def _first_evening(group: ResultGroup, groups: Sequence[ResultGroup]) -> ResultGroup:
    """What a season's sheet adds to its totals stays with its first evening, however the sheet grows."""
    if not group.is_for_season:
        return group
    evenings = (
        each
        for each in groups
        if each.heading.sheet == group.heading.sheet and each.detail in (EVENING, ROUND)
    )
    return min(evenings, key=lambda each: each.played_on or date.max, default=group)


def _when(group: ResultGroup, calendar: Calendar, is_named: bool) -> Fields:
    """Without dates, each worksheet is an evening."""
    if group.played_on:
        return {"date": group.played_on.isoformat()}
    sheet, day = group.evening
    return calendar.fields(Day(sheet, day.title, may_be_a_name=True) if is_named and not day.text else day)


def _add_corrections(groups: Sequence[ResultGroup]) -> None:
    """A small figure on a player's second row, which the user has said counts, belongs to the first."""
    for group in (each for each in groups if each.detail == EVENING and each.size >= LARGEST_BOOM):
        small = [each for each in group.results if abs(each.fields["score"][0]) < group.size / 4]
        for row in small:
            others = (each for each in group.results if each not in small and owner(each) == owner(row))
            if first := next(others, None):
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
    players = len({key for key, _ in totals})
    are_copies = len({(key, each.fields["score"]) for key, each in totals}) == players
    if 2 * players <= len(totals) and not are_copies:
        seen = Counter[object]()
        for key, each in totals:
            seen[key] += 1
            each.fields.update(detail=ROUND, round=seen[key])
