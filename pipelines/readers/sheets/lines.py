"""Telling a sheet's deals from its titles, headers and totals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from trickbook.engine.language import listed, tr
from trickbook.pipelines.readers.cells import as_number, is_dash, tidy
from trickbook.pipelines.readers.limits import check_rows
from trickbook.pipelines.readers.log import Layout, MappingNeededError, Place, Reading
from trickbook.pipelines.readers.sheets.columns import find_layout, signature
from trickbook.pipelines.readers.sheets.header_row import (
    Header,
    find_header,
    is_wordy,
    merit,
    named_teams,
    stated_date,
)
from trickbook.pipelines.readers.sheets.headers import Meaning, meaning_of, names_a_match, names_in
from trickbook.pipelines.readers.sheets.marks import is_mark
from trickbook.pipelines.readers.sheets.needs import check_layout, with_implied
from trickbook.pipelines.readers.sheets.sum_rows import SumRows
from trickbook.pipelines.readers.table import Cells, Table
from trickbook.pipelines.readers.vocabulary import PASSES, key, lexicon

# What parts a line from the one before. A header counts as a caption, and a title names a new match.
NO_BREAK, BLANK, CAPTION, TITLE = range(4)
PLAYERS = tuple(f"player_{seat}" for seat in range(4))
LABELS = ("match", "date", "team_a", "team_b", *PLAYERS)
SAY_NOTHING = {*LABELS, "deal", "dealer", "total_a", "total_b"}  # of whether a deal was played

_ROWS_SAMPLED = 200
_FIGURES = {"points_a", "points_b", "score_a", "score_b", "tricks", "points"}
_WINNERS = lexicon({True: "winner, winners, won, winnaar, winnaars, gewonnen, فائز, فوز"})


@dataclass(slots=True)
class Line:
    place: Place
    headers: Cells
    written: Cells
    cells: dict[str, str]  # by role, and only those that are filled
    is_sum: bool = False
    after: int = NO_BREAK
    problem: str = ""

    def get(self, role: str) -> str:
        return self.cells.get(role, "")

    def filled(self, role: str) -> str:
        """The cell, unless it holds only a dash."""
        return "" if is_dash(self.get(role)) else self.get(role)


@dataclass
class Sheet:
    table: Table
    roles: set[str] = field(default_factory=set)
    lines: list[Line] = field(default_factory=list)
    mapped: bool = False  # the user has had a say in the roles


def not_a_deal(place: Place, written: Cells) -> str:
    text = listed(filter(None, map(tidy, written)))[:60]
    return tr("{place} is not a deal, and is left out: “{text}”.", place=place, text=text)


class Sheets:
    """Collects a file's worksheets. One that is no score sheet is passed over, unless none is."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._sheets: list[Sheet] = []
        self._unread: list[tuple[str, MappingNeededError]] = []
        self.any_read = False

    def add(self, table: Table) -> None:
        rows = []
        for place, written in table.rows:
            cells = self._reading.corrections.get(place, written)
            check_rows(place.row)
            if any(map(tidy, cells)):
                rows.append((place, cells))
        if rows:
            try:
                self._sheets.append(_Sorter(table, rows, self._reading).sheet)
            except MappingNeededError as error:
                self._unread.append((table.name, error))

    def finish(self) -> list[Sheet]:
        if self._unread and not self._sheets and not self.any_read:
            raise self._unread[0][1]
        for name, error in self._unread:
            self._reading.note(tr("Worksheet {name} is left out. {reason}", name=name, reason=error))
        return self._sheets


class _Sorter:
    def __init__(self, table: Table, rows: list[tuple[Place, Cells]], reading: Reading) -> None:
        self.sheet, self._rows, self._reading = Sheet(table), rows, reading
        self._stated: dict[str, str] = {}  # labels from titles and headers, for the next deal
        self._after, self._title = NO_BREAK, ""
        self._sums, self._last_number = SumRows(reading.rules), ""
        top = [cells for _, cells in rows[:_ROWS_SAMPLED]]
        header = Header(top[0], 1) if table.from_app else find_header(top, reading)
        self._header_rows = {signature(cells) for cells in top[: header.body_starts][-2:] if is_wordy(cells)}
        for cells in top[: header.body_starts]:
            self._take_labels(cells)
        self._layout = self._lay_out(header.cells, rows[header.body_starts :])
        self._header_width = len(header.cells)
        for index in range(header.body_starts, len(rows)):
            if index and rows[index][0].row > rows[index - 1][0].row + 1:
                self._after = max(self._after, BLANK)
            self._sort(index)

    def _lay_out(self, headers: Cells, rows: list[tuple[Place, Cells]]) -> Layout:
        body = [cells for _, cells in rows if not is_wordy(cells)]
        reading, from_app = self._reading, self.sheet.table.from_app
        layout = find_layout(
            headers, body, Reading(mapping={role: role for role in headers}) if from_app else reading
        )
        if not from_app and all(known.signature != layout.signature for known in reading.layouts):
            reading.layouts.append(layout)
        check_layout(layout, reading)
        self.sheet.roles |= with_implied(layout.roles)
        self.sheet.mapped |= layout.mapped
        return layout

    def _take_labels(self, cells: Cells) -> None:
        self._stated |= named_teams(cells) | stated_date(cells)
        title = " ".join(filter(None, map(tidy, cells)))
        if names_a_match(title) and title != self._title:
            self._after, self._title = TITLE, title

    def _sort(self, index: int) -> None:
        place, written = self._rows[index]
        filled = [text for text in map(tidy, written) if text]
        cells, is_first = _by_role(self._layout.roles, written), not self.sheet.lines
        if all(is_dash(text.strip(":=")) and len(text) > 2 for text in filled):
            return  # a ruled line
        if is_wordy(written) and not self.sheet.table.from_app and self._is_heading(index, cells):
            self._after = max(self._after, CAPTION)
        elif self._sums.is_sum(filled, cells):
            self._sums.add_sum()
            self.sheet.lines.append(Line(place, self._layout.headers, written, cells, is_sum=True))
            self._after = max(self._after, BLANK)
        elif (
            _is_caption(filled, cells)
            or self._has_word_for_number(cells)
            or (is_first and _is_second_header(written))
        ):
            self._take_labels(written)
            self._reading.note(not_a_deal(place, written))
            self._after = max(self._after, CAPTION)
        elif self._says_something(cells):
            line = Line(place, self._layout.headers, written, self._stated | cells, after=self._after)
            line.problem = self._misfit(written, filled)
            self.sheet.lines.append(line)
            self._stated, self._after = {}, NO_BREAK
            self._sums.add_deal(filled, cells)
            self._last_number = cells.get("deal", self._last_number)
        else:
            self._stated |= {role: cells[role] for role in LABELS if role in cells}

    def _has_word_for_number(self, cells: dict[str, str]) -> bool:
        """Such as `Average` or `After 4` below deal 4, but not `Deal 5`."""
        text, last = cells.get("deal", ""), self._last_number
        if len(text) < 2 or not text[:2].isalpha():
            return False
        if meaning_of(text.rstrip("0123456789")) == Meaning("deal") and text[-1].isdecimal():
            return False
        has_digit, had_digit = (any(map(str.isdecimal, each)) for each in (text, last))
        return as_number(last) is not None or (had_digit and not has_digit)

    def _says_something(self, cells: dict[str, str]) -> bool:
        """A row that is only numbered, or has only formulas' totals, waits for a deal that was not played."""
        only_totals = not self.sheet.roles & _FIGURES
        return bool(cells.keys() - SAY_NOTHING or (only_totals and cells.keys() & {"total_a", "total_b"}))

    def _is_heading(self, index: int, cells: dict[str, str]) -> bool:
        written = self._rows[index][1]
        names = [names_in(cells.get(f"points_{team}") or cells.get(f"score_{team}", "")) for team in "ab"]
        if signature(written) in self._header_rows:
            self._take_labels(written)
        elif names[0] and names[1]:
            self._stated |= {"team_a": names[0], "team_b": names[1]}
        elif merit(written, self._reading) >= max(
            2, 0.6 * sum(bool(cell.strip()) for cell in written)
        ) and not any(map(is_mark, written)):
            self._take_labels(written)
            self._layout, self._header_width = (
                self._lay_out(written, self._rows[index + 1 : index + _ROWS_SAMPLED]),
                len(written),
            )
            self._header_rows = {signature(written)}
        else:
            return False
        return True

    def _misfit(self, written: Cells, filled: list[str]) -> str:
        """Cells that have slid sideways would be misread."""
        width = self._header_width
        if self.sheet.table.spaced and width and len(filled) != width:
            return tr(
                "the cells are parted by spaces, so it is unclear which is empty. Write a dash in an empty cell."
            )
        beyond = next((cell for cell in written[width:] if cell.strip()), "")  # a word starts a side note
        if width and as_number(beyond) is not None and not any(self._layout.roles[width:]):
            return tr("the row has more cells than the header. Look for a stray separator.")
        return ""


def _by_role(roles: Sequence[str], written: Iterable[str]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for role, text in zip(roles, map(tidy, written), strict=False):
        if text and role not in ("", "ignore"):
            cells[role] = f"{cells[role]}, {text}" if role in cells else text
    return _winning_bid(cells) | cells


def _winning_bid(cells: dict[str, str]) -> dict[str, str]:
    """From a column for each team: the bid, and its `bidders`. Where both have bid, the higher has the contract."""
    written = {team: cells[role] for team, role in (("a", "bid_a"), ("b", "bid_b")) if role in cells}
    bids = {
        team: text
        for team, text in written.items()
        if not (is_dash(text) or key(text) in PASSES or as_number(text) == 0)
    }
    if not bids:
        passes = [text for text in written.values() if as_number(text) is None]
        return {"bid": max(passes, key=len)} if passes else {}
    heights = {team: as_number(text) or 0 for team, text in bids.items()}
    if len(bids) == 2 and (0 in heights.values() or heights["a"] == heights["b"]):
        return {"bid": " / ".join(bids.values())}  # which is refused as no bid
    team = max(heights, key=heights.__getitem__)
    return {"bid": bids[team], "bidders": team}


def _is_second_header(written: Cells) -> bool:
    """Such as a row of units."""
    return (
        is_wordy(written)
        and not any(is_mark(cell) or key(cell) in PASSES for cell in written)
        and sum(any(map(str.isalpha, cell)) for cell in written) > 1
        and not any(map(str.isdecimal, "".join(written)))
    )


def _is_aside(text: str) -> bool:
    return key(text) in _WINNERS or text == "🏆" or ("=" in text and any(map(str.isalpha, text)))


def _is_caption(filled: list[str], cells: dict[str, str]) -> bool:
    """Words without a figure, such as `Boom 2`, `Winner: us` or the key `N = nat`."""
    if not cells.keys() - {"remarks"}:
        return True
    if is_wordy(filled) and any(_is_aside(text) for text in cells.values() if text != cells.get("remarks")):
        return True
    figures = [text for role, text in cells.items() if role not in (*LABELS, "remarks")]
    if any(
        as_number(text) is not None or is_mark(text) or is_dash(text) or key(text) in PASSES
        for text in figures
    ):
        return False
    return (
        len(filled) <= 2
        and bool(figures)
        and ("deal" in cells or any(" " in text or ":" in text for text in filled))
    )
