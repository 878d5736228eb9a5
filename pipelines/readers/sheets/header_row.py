"""Finding a sheet's header among its titles, and what those say of the teams and the date."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from trickbook.engine.errors import UnreadableError
from trickbook.pipelines.readers.cells import as_number, is_figure, tidy
from trickbook.pipelines.readers.dates import read_date
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import Reading
from trickbook.pipelines.readers.sheets.columns import mapped_columns, signature, team_columns
from trickbook.pipelines.readers.sheets.headers import (
    Meaning,
    has_figures,
    meaning_of,
    names_in,
    recognised,
)
from trickbook.pipelines.readers.vocabulary import SIDE


class Header(NamedTuple):
    cells: Cells  # none for a sheet without a header
    body_starts: int


def is_wordy(cells: Cells) -> bool:
    return not any(map(is_figure, filter(None, cells)))


def header_score(cells: Cells, reading: Reading) -> int:
    """How much a row looks like a header."""
    if not is_wordy(cells):
        return 0
    if signature(cells) and signature(cells) in reading.remembered:
        return len(cells) + 2
    by_name = {column: role for column, role in reading.mapping.items() if as_number(column) is None}
    return recognised(cells) + len(team_columns(cells)) + len(mapped_columns(cells, by_name))


def find_header(top: Sequence[Cells], reading: Reading) -> Header:
    header = _best_header(top, 0, reading)
    if header.cells and not _is_of_deals(header.cells, reading):
        # A small table of names and dates may stand above that of the deals.
        below = _best_header(top, header.body_starts, reading)
        header = below if _is_of_deals(below.cells, reading) else header
    return header if header.cells else _unknown_header(top)


def _is_of_deals(cells: Cells, reading: Reading) -> bool:
    return has_figures(cells) or header_score(cells, reading) > recognised(cells)


def _best_header(top: Sequence[Cells], start: int, reading: Reading) -> Header:
    best, best_score = Header((), 0), 1
    for index, cells in enumerate(top[start:], start):
        if best.cells and not is_wordy(cells):
            if best_score > 2 or recognised(best.cells) == len([cell for cell in best.cells if cell.strip()]):
                break
            continue
        for candidate in (cells, _stacked(top[index - 1], cells) if index else ()):
            score = header_score(candidate, reading)
            is_names = bool(best.cells) and not recognised(candidate)
            if score > best_score or (score == best_score > 1 and not is_names and candidate != best.cells):
                best, best_score = Header(candidate, index + 1), score
    return best


def _unknown_header(top: Sequence[Cells]) -> Header:
    """The last row of words before the first of figures."""
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in top]
    wide = [index for index, count in enumerate(filled) if count >= max(2, max(filled) / 2)]
    header = Header((), wide[0] if wide else 0)
    for index in wide:
        if not is_wordy(top[index]):
            if header.cells:
                break
        elif header.cells and not _names_columns(top[index]):
            continue
        elif header.cells or index == wide[0] or filled[index] == max(filled):
            header = Header(top[index], index + 1)
    return header


def _names_columns(cells: Cells) -> bool:
    """A row of units or dashes does not."""
    return len({cell.strip() for cell in cells if cell.strip()[:1].isalpha()}) > 1


def _stacked(upper: Cells, lower: Cells) -> Cells:
    """Two rows as one, where the teams stand above their points and roem."""
    teams = [index for index, cell in enumerate(upper) if meaning_of(cell).kind == SIDE]
    named = team_columns(upper)
    if (
        len(teams or named) != 2
        or not is_wordy(upper)
        or any(meaning_of(cell).side is not None for cell in lower)
    ):
        return ()
    cells, side = [], ""
    for index in range(max(len(upper), len(lower))):
        above, below = (row[index].strip() if index < len(row) else "" for row in (upper, lower))
        if above:
            side = (
                re.split(r"[:(]", above)[0]
                if index in teams
                else "ab"[named.index(index)]
                if index in named
                else ""
            )
        joined = f"{below} {side}"
        cells.append(joined if below and side and meaning_of(joined) else below or above)
    return cells


def named_teams(cells: Cells) -> dict[str, str]:
    """The teams of a header, by role."""
    teams = {f"team_{'ab'[team]}": tidy(cells[index]) for team, index in enumerate(team_columns(cells))}
    for cell, following in zip(cells, [*cells[1:], ""], strict=False):
        meaning = meaning_of(cell)
        if meaning.kind == SIDE and meaning.side is not None:
            names = names_in(cell) or names_in(following)
            teams |= {f"team_{'ab'[meaning.side]}": names} if names else {}
    return teams


def stated_date(cells: Cells) -> dict[str, str]:
    """The date of a title such as `Datum: 6-3-2026`. Any other date in a title may be the day it was printed."""
    text = " ".join(cell.strip() for cell in cells if cell.strip())
    found = re.fullmatch(r"([^\W\d]+):? ?(.{6,40})", text)
    if found and meaning_of(found[1]) == Meaning("date"):
        with suppress(UnreadableError):
            return {"date": read_date(found[2]).isoformat()}
    return {}
