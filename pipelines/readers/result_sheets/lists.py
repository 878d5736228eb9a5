"""An evening's results as a web page or a message has them: under a date, a place, a name and a total on each line."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from trickbook.engine.errors import TrickbookError, UnreadableError
from trickbook.engine.language import number, tr
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import RESULTS, Place, Reading, Row
from trickbook.pipelines.readers.proof.arithmetic import out_of_order, usual
from trickbook.pipelines.readers.proof.asking import Asker
from trickbook.pipelines.readers.proof.rows import FigureRow, result_rows
from trickbook.pipelines.readers.proof.totals import ask_about_places
from trickbook.pipelines.readers.result_sheets.figures import (
    is_a_footer,
    only_averages,
    read_total,
    says_average,
    says_standings,
    says_sum,
    who,
)
from trickbook.pipelines.readers.result_sheets.groups import Heading, Remark, Result, Results
from trickbook.pipelines.readers.result_sheets.list_lines import (
    ListEntry,
    entry_in,
    is_title,
    large_figures,
    parts_of,
)
from trickbook.pipelines.readers.result_sheets.sizes import (
    EVENING,
    LARGEST_BOOM,
    LARGEST_STEP,
    ROUND,
    SMALLEST_SHARE,
)
from trickbook.pipelines.readers.tables.calendar import date_in
from trickbook.pipelines.readers.vocabulary import ABSENT, GUESTS, RESULT_WORDS, key

_YEARS = range(1990, 2100)


class _Line(NamedTuple):
    place: Place
    text: str
    heading: Heading
    entry: ListEntry


def is_a_list(top: Sequence[Cells], reading: Reading, *, has_header: bool) -> bool:
    """Whether most lines with figures are a name and a total that no deal reaches, or are a report with such totals."""
    texts = [
        text for cells in top for text in parts_of(cells) if re.search(r"\d", text) and not is_title(text)
    ]
    entries = list(map(entry_in, texts))
    is_any_size = reading.holds == RESULTS or (
        _is_a_ranking(entries) and any(date_in(" ".join(cells)) for cells in top)
    )
    good = [
        each
        for each in entries
        if each
        and (each.rounds or (each.is_placed and not has_header))
        and (is_any_size or each.figures[0] >= SMALLEST_SHARE)
    ]
    names = {each.name for each in good if not is_a_footer(each.name)}
    is_prose = 2 * sum(map(_is_a_sentence_with_totals, texts)) > len(texts)
    return is_prose or (len(names) >= (1 if reading.holds == RESULTS else 2) and 2 * len(good) > len(entries))


def _is_a_sentence_with_totals(text: str) -> bool:
    return bool(large_figures(text)) and len(re.findall(r"[^\W\d]{2,}", text)) > 7


def _is_a_ranking(entries: list[ListEntry | None]) -> bool:
    """Tarneeb's totals are small, but they start with different players, from high to low."""
    first = [each for each in entries if each and each.is_placed][:3]
    totals = [each.figures[0] for each in first]
    return (
        len({each.name for each in first}) == 3
        and totals == sorted(totals, reverse=True)
        and totals[0] > LARGEST_STEP
    )


def read_list(sheet: str, rows: Sequence[tuple[Place, Cells]], found: Results, asker: Asker) -> None:
    asker = asker.for_layout("list")
    lines = _entries(sheet, rows, found)
    for _, in_section in groupby(lines, lambda line: line.heading):
        section = list(in_section)
        size = usual(line.entry.figures[0] for line in section)
        _check_places(section, asker)
        aside = [line for line in section if _is_beside_the_point(line.entry, size)]
        found.remarks += [Remark(sheet, line.place, line.text) for line in aside]
        section = [line for line in section if line not in aside]
        figures = [
            FigureRow(
                line.place,
                line.entry.name,
                [sum(line.entry.rounds or ())],
                is_sure=line.entry.is_placed,
                is_unreadable=not line.entry.rounds,
            )
            for line in section
        ]
        for line, is_result in zip(section, result_rows(figures, asker), strict=True):
            if is_result and _has_a_place(line, section, asker):
                _add(sheet, line, found)


def _entries(sheet: str, rows: Sequence[tuple[Place, Cells]], found: Results) -> list[_Line]:
    sorter = _LineSorter(sheet, [cells for _, cells in rows[:20]], found)
    for place, cells in rows:
        parts = parts_of(cells)
        for text in parts:
            sorter.take(place, text, is_run_on=len(parts) > 1)
    entries = [line.entry for line in sorter.lines]
    totals = {figure for entry in entries for figure in (*entry.figures, sum(entry.rounds or ()))}
    for place, text in sorter.remarks:
        if set(large_figures(text)) - totals:
            raise _prose(place)
        found.remarks.append(Remark(sheet, place, text))
    return sorter.lines


class _LineSorter:
    """Tells a list's entries from its titles and remarks."""

    def __init__(self, sheet: str, top: Sequence[Cells], found: Results) -> None:
        self.lines: list[_Line] = []
        self.remarks: list[tuple[Place, str]] = []
        self._heading, self._is_under_title, self._found = Heading().under(sheet), True, found
        first = [each for cells in top if (each := entry_in(" ".join(cells)))]
        are_booms = usual(each.figures[0] for each in first) < LARGEST_BOOM
        self._totals_are_like_years = are_booms and not any(each.is_placed for each in first)

    def take(self, place: Place, text: str, *, is_run_on: bool) -> None:
        entry = None if is_title(text) else entry_in(text)
        if is_title(text) or (entry and self._is_a_year(entry)):
            self._add_title(text)
        elif entry and (entry.rounds or not is_run_on):
            self.lines.append(_Line(place, text, self._heading, entry))
            self._is_under_title = False
        elif re.match(r"\W*\d{1,3}[.)e] ", text):
            if is_run_on:
                raise only_averages() if says_average(text) else _prose(place)
            _reject_unless_absent(place, text, self._found)
        elif re.search(r"\d", text):
            self.remarks.append((place, text))
        elif self._is_under_title or text.endswith(":") or says_standings(text) or says_average(text):
            self._add_title(text)

    def _is_a_year(self, entry: ListEntry) -> bool:
        """As in `Kerstdrive 2026`."""
        could_be_a_total = entry.is_placed or (self._heading.day.text and self._totals_are_like_years)
        return self._is_under_title and entry.figures[0] in _YEARS and not could_be_a_total

    def _add_title(self, text: str) -> None:
        self._heading, self._is_under_title = self._heading.under(text, joined=self._is_under_title), True


def _prose(place: Place) -> UnreadableError:
    return UnreadableError(
        tr(
            "The text has totals that are not in a list ({place}), so none of it is stored. "
            "Put the date on the first line, and each player on a line under it, such as: 1. Anna 5200",
            place=place,
        )
    )


def _reject_unless_absent(place: Place, text: str, found: Results) -> None:
    try:
        if key(text).rpartition(" ")[2] not in ABSENT:
            read_total(text)
    except TrickbookError as error:
        found.rejected.append(Row(place, (tr("Line"),), (text,), {}, str(error)))


def _check_places(section: list[_Line], asker: Asker) -> None:
    """Many steps out of order show that the lines are only numbered."""
    ranked = [line for line in section if line.entry.rank and line.entry.rounds]
    ranks = [line.entry.rank for line in ranked]
    lists = list(accumulate(rank == 1 for rank in ranks))  # each table of a drive may have its own
    rows = out_of_order(ranks, [sum(line.entry.rounds or ()) for line in ranked], lists)
    if 0 < len(rows) <= len(ranked) / 4:
        ask_about_places(asker, ranked[rows[0]].place, ranked[rows[0]].entry.name)


def _is_beside_the_point(entry: ListEntry, size: float) -> bool:
    """Such as `Aanwezig: 32 spelers` among totals in the thousands."""
    is_no_player = entry.figures[0] < SMALLEST_SHARE <= size or key(entry.name) in RESULT_WORDS
    return is_no_player and not entry.is_placed and not says_sum(entry.name)


def _has_a_place(line: _Line, section: list[_Line], asker: Asker) -> bool:
    """A guest has no number, and neither has a player who shares a place."""
    entry = line.entry
    placed = [] if entry.is_placed else [each.entry.figures[0] for each in section if each.entry.is_placed]
    if (
        2 * len(placed) <= len(section)
        or entry.figures[0] in placed
        or not GUESTS.isdisjoint([*key(entry.name).split(), *entry.words])
    ):
        return True
    total = number(entry.figures[0])
    text = tr(
        "{place}: “{text}” has no place in the list. Is it a player's result?",
        place=line.place,
        text=line.text[:60],
    )
    return asker.keeps_row(
        f"{entry.name} {entry.figures[0]}",
        text,
        tr("Yes: {name} scored {total}", name=entry.name, total=total),
    )


def _add(sheet: str, line: _Line, found: Results) -> None:
    entry, headers = line.entry, (tr("Line"),)
    if entry.rounds is None:
        problem = tr("“{text}” is not a name and one total. Write it as: 1. Anna 5200", text=line.text[:60])
        found.rejected.append(Row(line.place, headers, (line.text,), {}, problem))
        return
    for turn, total in enumerate(entry.rounds, 1):
        heading = line.heading._replace(round=turn) if len(entry.rounds) > 1 else line.heading
        fields = who(entry.name) | {"credited": not ABSENT.isdisjoint(entry.words), "score": (total, None)}
        if entry.pits is not None and turn == len(entry.rounds):
            fields["pits"] = (entry.pits, None)
        group = found.group(sheet, heading, ROUND if heading.round else EVENING)
        group.is_proven |= len(entry.rounds) > 1
        group.results.append(Result(line.place, headers, (line.text,), fields))
