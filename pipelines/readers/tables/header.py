"""Finding a sheet's header among its titles, whether deals or results stand under it."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise, starmap, zip_longest
from typing import NamedTuple

from trickbook.pipelines.readers.cells import Cells, as_number, is_figure, tidy
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.result_sheets.sizes import SMALLEST_SHARE
from trickbook.pipelines.readers.sheets.headers import has_figures, meaning_of, parted, team_columns
from trickbook.pipelines.readers.tables.calendar import is_a_day, is_a_month, numbered, telling_words
from trickbook.pipelines.readers.tables.column_mapping import mapped_columns, signature
from trickbook.pipelines.readers.vocabulary import ABSENT, RESULT_SIDES, RESULT_WORDS, SIDE, key

_RECENT_SERIAL_DAYS = range(40_000, 55_000)  # as a spreadsheet numbers the days of 2009 to 2050
_LONGEST_BREAK = 150  # days between two evenings


class Header(NamedTuple):
    cells: Cells  # none for a sheet without a header
    body_starts: int
    evenings: Cells = ()  # for each column, where a row of dates stands over the header


def is_wordy(cells: Cells) -> bool:
    return not any(map(is_figure, filter(None, cells)))


def could_be_a_header(cells: Cells) -> bool:
    """Its only figures may stand after its first cell, and be the numbers or the dates of rounds or evenings."""
    figures = [as_number(cell) or 0 for cell in cells if cell and is_figure(cell)]
    if len(figures) < 2 or is_figure(cells[0]):
        return not figures
    is_weekly = all(0 < after - before <= _LONGEST_BREAK for before, after in pairwise(figures))
    return figures == list(range(1, len(figures) + 1)) or (is_weekly and figures[0] in _RECENT_SERIAL_DAYS)


def result_words(header: str) -> list[str]:
    """Those of a header on a sheet of results. With any other word in it, it has none."""
    words = telling_words(parted(header[:80]))
    is_known = all(word in RESULT_WORDS or word in RESULT_SIDES or word.isdecimal() for word in words)
    return words if is_known and "&" not in header else []


def header_score(cells: Cells, reading: Reading, count_known: Callable[[Cells], int] | None = None) -> int:
    """How much a row looks like a header."""
    if not could_be_a_header(cells):
        return 0
    if signature(cells) and signature(cells) in reading.options.roles:
        return len(cells) + 2
    by_name = {column: role for column, role in reading.options.mapping.items() if as_number(column) is None}
    return (count_known or understood)(cells) + len(team_columns(cells)) + len(mapped_columns(cells, by_name))


def understood(cells: Cells) -> int:
    """One date is a row's own, and several are the headers of evenings."""
    filled = [cell for cell in cells[:200] if cell]
    days = sum(map(is_a_day, filled))
    words = sum(bool(meaning_of(cell) or _is_a_result_header(cell) or is_figure(cell)) for cell in filled)
    return days * (days > 1) + words


def _is_a_result_header(cell: str) -> bool:
    return len(cell) > 1 and not all(map(str.isdecimal, result_words(cell)))


def find_header(top: Sequence[Cells], reading: Reading) -> Header:
    top = [*top[:1], *starmap(_under_months, pairwise(top))]
    header = _best_header(top, 0, reading)
    if header.cells and not _has_scores(header.cells, reading):
        # A small table of names and dates may stand above that of the scores.
        below = _best_header(top, header.body_starts, reading)
        if _has_scores(below.cells, reading) and not _has_results(
            header, top[header.body_starts : below.body_starts]
        ):
            header = below
    unknown = _unknown_header(top)
    # A title such as `Datum;9-1-2026` has known words too.
    is_wider = unknown.body_starts > header.body_starts and _width(unknown.cells) > _width(header.cells) == 2
    header = unknown if not header.cells or (is_wider and not has_figures(header.cells)) else header
    return _over_numbered_rows(top, _with_row_of_dates(top, header))


def _under_months(upper: Cells, lower: Cells) -> Cells:
    """Days of the month, each with the month that is merged over it."""
    if not any(upper) or not all(map(is_a_month, filter(None, upper))):
        return lower
    months = [next(filter(None, reversed(upper[: index + 1])), "") for index in range(len(lower))]
    days = (f"{cell} {month}" for cell, month in zip(lower, months, strict=False))
    return [
        day if cell.isdecimal() and is_a_day(day) else cell for cell, day in zip(lower, days, strict=True)
    ]


def _over_numbered_rows(top: Sequence[Cells], header: Header) -> Header:
    """Typed text has no empty cell over the rows' numbers."""
    first = top[header.body_starts : header.body_starts + 3]
    is_numbered = [cells[0].strip(".) ") for cells in first] == ["1", "2", "3"]
    is_short = all(len(cells) == len(header.cells) + 1 and is_figure(cells[-1]) for cells in first[:1])
    is_over_a_side = bool(header.cells) and meaning_of(header.cells[0]).kind == SIDE
    return (
        header._replace(cells=["#", *header.cells]) if is_numbered and is_short and is_over_a_side else header
    )


def _width(cells: Cells) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _has_scores(cells: Cells, reading: Reading) -> bool:
    return has_figures(cells) or header_score(cells, reading) > understood(cells)


def _has_results(header: Header, body: Sequence[Cells]) -> bool:
    has_winners = any(
        RESULT_WORDS.get(word) == "winners" for cell in header.cells for word in result_words(cell)
    )
    return has_winners or any((as_number(cell) or 0) >= SMALLEST_SHARE for cells in body for cell in cells)


def _best_header(top: Sequence[Cells], start: int, reading: Reading) -> Header:
    best, best_score = Header((), 0), 1
    for index, cells in enumerate(top[start:], start):
        if not could_be_a_header(cells):
            is_whole = best.cells and (best_score > 2 or understood(best.cells) == _width(best.cells))
            if is_whole or (
                _width(cells) > 1 and _has_results(best, [cells]) and index and _width(top[index - 1]) > 1
            ):
                break
            continue
        for candidate in (cells, _under_teams(top[index - 1], cells) if index else ()):
            score = header_score(candidate, reading)
            is_names = bool(best.cells) and understood(candidate) < min(2, understood(best.cells))
            is_under_dates = index == best.body_starts and score > 1 and spread_evenings(best.cells)
            if not is_names and (
                is_under_dates or score > best_score or (score == best_score > 1 and candidate != best.cells)
            ):
                best, best_score = Header(candidate, index + 1), score
    return best


def _unknown_header(top: Sequence[Cells]) -> Header:
    """The last row of words before the first of figures."""
    filled = list(map(_width, top))
    wide = [index for index, count in enumerate(filled) if count >= max(2, max(filled) / 2)]
    header = Header((), wide[0] if wide else 0)
    for index in wide:
        if not could_be_a_header(top[index]):
            if header.cells:
                break
        elif header.cells and not _names_columns(top[index]):
            continue
        elif header.cells or index == wide[0] or filled[index] == max(filled):
            header = Header(top[index], index + 1)
    return header


def _names_columns(cells: Cells) -> bool:
    """A row of units, dashes or absences does not."""
    return len({cell.strip() for cell in cells if cell.strip()[:1].isalpha()}) > 1 + any(
        key(cell) in ABSENT for cell in cells
    )


def _under_teams(upper: Cells, lower: Cells) -> Cells:
    """Two rows as one, where the teams stand above their points and roem."""
    teams = [index for index, cell in enumerate(upper) if meaning_of(cell).kind == SIDE]
    named = team_columns(upper)
    if (
        len(teams or named) != 2
        or not is_wordy(upper)
        or any(meaning_of(cell).side is not None for cell in lower)
    ):
        return ()
    sides = dict(zip(named, "ab", strict=False)) | {
        index: re.split(r"[:(]", upper[index].strip())[0] for index in teams
    }
    cells, side = [], ""
    for index, (above, below) in enumerate(zip_longest(map(tidy, upper), map(tidy, lower), fillvalue="")):
        side = sides.get(index, "") if above else side
        joined = f"{below} {side}"
        cells.append(joined if below and side and meaning_of(joined) else below or above)
    return cells


def _with_row_of_dates(top: Sequence[Cells], header: Header) -> Header:
    """It may stand above or under the words, and `Naam` and `Totaal` may be merged over both rows."""
    start = header.body_starts
    upper, lower = top[start - 2] if header.cells and start > 1 else (), header.cells
    if header.cells and top[start:] and spread_evenings(top[start]) and _is_only_dates(top[start]):
        upper, lower, start = top[start - 1], top[start], start + 1
    elif not (spread_evenings(upper) or (_is_only_dates(lower) and understood(upper) > 1)):
        return header
    if _is_merged_over_rounds(lower, upper):
        upper, lower = lower, upper
    cells = [own or ("" if is_a_day(over) else over) for own, over in zip_longest(lower, upper, fillvalue="")]
    return Header(cells, start, spread_evenings(upper))


def _is_merged_over_rounds(dates: Cells, words: Cells) -> bool:
    """Whether a round such as `R2` shares its date with the column before it."""
    columns = zip(spread_evenings(dates), [*dates, *[""] * len(words)], words, strict=False)
    return any(
        day and not own and (word.isdecimal() or numbered(word, "round")) for day, own, word in columns
    )


def _is_only_dates(cells: Cells) -> bool:
    return any(cells) and all(map(is_a_day, filter(None, cells)))


def spread_evenings(cells: Cells, fewest: int = 2) -> Cells:
    """A row of dates in merged cells, with each spread over its columns."""
    if sum(map(is_a_day, cells)) < fewest:
        return ()
    spread: list[str] = []
    for cell in [*cells, *[""] * 8]:
        spread.append(cell if is_a_day(cell) else "" if cell or not spread else spread[-1])
    return spread
