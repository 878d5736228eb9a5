"""An evening's results as a web page or a message has them: under a date, a place, a name and a total on each line."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from trickbook.engine.errors import TrickbookError, UnreadableError
from trickbook.engine.language import later, number, tr
from trickbook.pipelines.readers.cells import Cells, mostly
from trickbook.pipelines.readers.log import Place, Row, Written
from trickbook.pipelines.readers.proof.arithmetic import out_of_order, usual
from trickbook.pipelines.readers.proof.asking import ask_about_places, keeps_row
from trickbook.pipelines.readers.proof.rows import FigureRow, result_rows
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.result_sheets.blocks import row_text
from trickbook.pipelines.readers.result_sheets.dates_below import DatesBelow
from trickbook.pipelines.readers.result_sheets.figures import (
    is_a_footer,
    only_averages,
    read_total,
    says_average,
    says_standings,
    says_sum,
    who,
)
from trickbook.pipelines.readers.result_sheets.groups import Heading, Remark, Results
from trickbook.pipelines.readers.result_sheets.list_lines import (
    ListEntry,
    entry_in,
    is_title,
    large_figures,
    parts_of,
)
from trickbook.pipelines.readers.result_sheets.sizes import (
    CARRIED,
    EVENING,
    LARGEST_BOOM,
    LARGEST_STEP,
    ROUND,
    SMALLEST_SHARE,
)
from trickbook.pipelines.readers.tables.calendar import date_in
from trickbook.pipelines.readers.vocabulary import ABSENT, GUESTS, RESULT_WORDS, key

_YEARS = range(1990, 2100)
_IN_BRACKETS = re.compile(r"[(\[] ?[\d.,]+ ?[)\]]")


class _Line(NamedTuple):
    place: Place
    text: str
    heading: Heading
    entry: ListEntry
    carried: int = 0  # from earlier evenings


def is_a_list(top: Sequence[Cells], *, is_told: bool, has_header: bool) -> bool:
    """Whether most lines with figures are a name and a total that no deal reaches, or are a report with such totals.

    With `is_told`, the user has said that the sheet holds results.
    """
    texts = [
        text for cells in top for text in parts_of(cells) if re.search(r"\d", text) and not is_title(text)
    ]
    entries = list(filter(None, map(entry_in, texts)))
    is_any_size = is_told or (_is_a_ranking(entries) and any(date_in(" ".join(cells)) for cells in top))
    sized = [each for each in entries if is_any_size or each.figures[0] >= SMALLEST_SHARE]
    good = [each for each in sized if each.rounds or (each.is_placed and not has_header)]
    names = {each.name for each in good if not is_a_footer(each.name)}
    return mostly(texts, _is_a_sentence_with_totals) or (
        len(names) >= (1 if is_told else 2) and 2 * len(good) > len(texts)
    )


def _is_a_sentence_with_totals(text: str) -> bool:
    return bool(large_figures(text)) and len(re.findall(r"[^\W\d]{2,}", text)) > 7


def _is_a_ranking(entries: list[ListEntry]) -> bool:
    """Tarneeb's totals are small, but they start with different players, from high to low."""
    first = [each for each in entries if each.is_placed][:3]
    totals = [each.figures[0] for each in first]
    is_falling = totals == sorted(totals, reverse=True)
    return len({each.name for each in first}) == 3 and is_falling and totals[0] > LARGEST_STEP


def read_list(rows: Sequence[Written], reading: Reading, found: Results) -> None:
    reading = reading.for_layout("list")
    texts = (row_text(cells) for _, cells in rows)
    first = next((index for index, text in enumerate(texts) if entry_in(text) and not is_title(text)), 0)
    dates = DatesBelow(rows, first, reading)
    entries = _with_one_total(_entries(dates.rows, found), reading)
    lines = (line._replace(heading=dates.heading_at(line.place, line.heading)) for line in entries)
    for _, in_section in groupby(lines, lambda line: line.heading):
        section = list(in_section)
        size = usual(line.entry.figures[0] for line in section)
        _check_places(section, reading)
        aside = [line for line in section if _is_beside_the_point(line.entry, size)]
        found.remarks += [Remark(line.place, line.text) for line in aside]
        section = [line for line in section if line not in aside]
        figures = [
            FigureRow(
                place, entry.name, [entry.total], is_sure=entry.is_placed, is_unreadable=not entry.rounds
            )
            for place, _, _, entry, _ in section
        ]
        for line, is_result in zip(section, result_rows(figures, reading), strict=True):
            if is_result and _has_a_place(line, section, reading):
                _add(line, found)


def _entries(rows: Sequence[Written], found: Results) -> list[_Line]:
    """Tell a list's entries from its titles and remarks."""
    sheet, lines, remarks = rows[0][0].sheet, [], []
    heading, is_under_title = Heading(sheet).under(sheet), True
    like_years = _are_like_years([each for _, cells in rows[:20] if (each := entry_in(" ".join(cells)))])
    for place, cells in rows:
        parts = parts_of(cells)
        for text in parts:
            entry = entry_in(text)
            is_a_year = is_under_title and _is_a_year(entry, like_years and bool(heading.day.text))
            if is_title(text) or is_a_year or _is_a_caption(text, is_under_title):
                heading, is_under_title = heading.under(text, joined=is_under_title), True
            elif entry and (entry.rounds or len(parts) == 1):
                lines.append(_Line(place, text, heading, entry))
                is_under_title = False
            elif re.match(r"\W*\d{1,3}[.)e] ", text):
                _reject_unless_absent(place, text, found, is_run_on=len(parts) > 1)
            elif re.search(r"\d", text):
                remarks.append(Remark(place, text))
    _refuse_stray_totals(remarks, [line.entry for line in lines])
    found.remarks += remarks
    return lines


def _with_one_total(lines: list[_Line], reading: Reading) -> list[_Line]:
    """Beside the evening's total, `1. Anna 5734 (26226)` may have the season's or an average."""
    if not mostly(lines, _has_two_totals):
        return lines
    place, text, _, entry, _ = next(filter(_has_two_totals, lines))
    low, high = map(number, sorted(entry.figures))
    only = later("{name} scored {total}: leave the other figure out")
    answers = {
        CARRIED: tr(
            "{name} scored {total}, and has {so_far} with the earlier evenings",
            name=entry.name,
            total=low,
            so_far=high,
        ),
        "lower": tr(only, name=entry.name, total=low),
        "higher": tr(only, name=entry.name, total=high),
    }
    says = later("{place}: “{text}” has two totals. Which is the evening's?")
    answer = reading.ask("brackets", tr(says, place=place, text=text[:60]), answers)

    def settled(line: _Line) -> _Line:
        low, high = sorted(line.entry.figures)
        entry = line.entry._replace(figures=[high if answer == "higher" else low])
        return line._replace(entry=entry, carried=high - low if answer == CARRIED else 0)

    return [settled(line) if _has_two_totals(line) else line for line in lines]


def _has_two_totals(line: _Line) -> bool:
    figures = line.entry.figures
    return len(figures) == 2 and min(figures) >= SMALLEST_SHARE and bool(_IN_BRACKETS.search(line.text))


def _are_like_years(first: list[ListEntry]) -> bool:
    """Whether the entries are a name and one boom's total, without a place."""
    return usual(each.figures[0] for each in first) < LARGEST_BOOM and not any(
        each.is_placed for each in first
    )


def _is_a_year(entry: ListEntry | None, could_be_a_total: bool) -> bool:
    """As in `Kerstdrive 2026`."""
    return entry is not None and entry.figures[0] in _YEARS and not (entry.is_placed or could_be_a_total)


def _is_a_caption(text: str, is_under_title: bool) -> bool:
    is_over_a_list = is_under_title or text.endswith(":") or says_standings(text) or says_average(text)
    return is_over_a_list and not re.search(r"\d", text)


def _refuse_stray_totals(remarks: list[Remark], entries: list[ListEntry]) -> None:
    totals = {figure for entry in entries for figure in (*entry.figures, entry.total)}
    for remark in remarks:
        if set(large_figures(remark.text)) - totals:
            raise _prose(remark.place)


def _prose(place: Place) -> UnreadableError:
    return UnreadableError(
        tr(
            "The text has totals that are not in a list ({place}), so none of it is stored. "
            "Put the date on the first line, and each player on a line under it, such as: 1. Anna 5200",
            place=place,
        )
    )


def _reject_unless_absent(place: Place, text: str, found: Results, *, is_run_on: bool) -> None:
    if is_run_on:
        raise only_averages() if says_average(text) else _prose(place)
    try:
        if key(text).rpartition(" ")[2] not in ABSENT:
            read_total(text)
    except TrickbookError as error:
        found.rejected.append(Row(place, (tr("Line"),), (text,), {}, str(error)))


def _check_places(section: list[_Line], reading: Reading) -> None:
    """Many steps out of order show that the lines are only numbered."""
    ranked = [line for line in section if line.entry.rank and line.entry.rounds]
    ranks = [line.entry.rank for line in ranked]
    lists = list(accumulate(rank == 1 for rank in ranks))  # each table of a drive may have its own
    rows = out_of_order(ranks, [line.entry.total for line in ranked], lists)
    if 0 < len(rows) <= len(ranked) / 4:
        ask_about_places(reading, ranked[rows[0]].place, ranked[rows[0]].entry.name)


def _is_beside_the_point(entry: ListEntry, size: float) -> bool:
    """Such as `Aanwezig: 32 spelers` among totals in the thousands."""
    is_no_player = entry.figures[0] < SMALLEST_SHARE <= size or key(entry.name) in RESULT_WORDS
    return is_no_player and not entry.is_placed and not says_sum(entry.name)


def _has_a_place(line: _Line, section: list[_Line], reading: Reading) -> bool:
    """A guest has no number, and neither has a player who shares a place."""
    entry = line.entry
    placed = [] if entry.is_placed else [each.entry.figures[0] for each in section if each.entry.is_placed]
    is_a_guest = not GUESTS.isdisjoint([*key(entry.name).split(), *entry.words])
    if 2 * len(placed) <= len(section) or entry.figures[0] in placed or is_a_guest:
        return True
    says = later("{place}: “{text}” has no place in the list. Is it a player's result?")
    text = tr(says, place=line.place, text=line.text[:60])
    keeping = tr("Yes: {name} scored {total}", name=entry.name, total=number(entry.figures[0]))
    return keeps_row(f"{entry.name} {entry.figures[0]}", text, keeping, reading)


def _add(line: _Line, found: Results) -> None:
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
        group = found.group(heading, ROUND if heading.round else EVENING)
        group.is_proven |= len(entry.rounds) > 1
        group.results.append(Row(line.place, headers, (line.text,), fields))
    if line.carried:
        fields = who(entry.name) | {"score": (line.carried, None)}
        group = found.group(line.heading._replace(round=None), CARRIED)
        group.results.append(Row(line.place, headers, (line.text,), fields))
