"""Telling a sheet's deals from its titles, headers and totals."""

from dataclasses import dataclass, field

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.readers.cells import (
    STRAY_CELL,
    UNCLEAR_GAP,
    Cells,
    as_number,
    error_in,
    is_as_above,
    is_dash,
    is_error,
    is_figure,
    points_and_roem,
    tidy,
)
from trickbook.pipelines.readers.dates import whole_date
from trickbook.pipelines.readers.log import CellGrid, MappingNeededError, Place, Written
from trickbook.pipelines.readers.proof.asking import keeps_row
from trickbook.pipelines.readers.reading import Layout, Reading
from trickbook.pipelines.readers.result_sheets.figures import is_a_footer
from trickbook.pipelines.readers.sheets.columns import find_layout
from trickbook.pipelines.readers.sheets.headers import LABELS, meaning_of, named_teams, names_a_match
from trickbook.pipelines.readers.sheets.marks import read_roem
from trickbook.pipelines.readers.sheets.missing_columns import with_implied
from trickbook.pipelines.readers.sheets.row_rules import RowKind, RowKinds, teams_in
from trickbook.pipelines.readers.tables.calendar import date_in, season_in, title_with_year
from trickbook.pipelines.readers.tables.column_mapping import signature
from trickbook.pipelines.readers.tables.header import Header, find_header, is_wordy
from trickbook.pipelines.readers.vocabulary import PASSES, key

# What parts a line from the one before. A header counts as a caption, and a title names a new match.
NO_BREAK, BLANK, CAPTION, TITLE = range(4)

_ROWS_SAMPLED = 200
_ROEM_OF = {"points": "roem", "points_defenders": "roem_defenders"} | {
    f"{kind}_{team}": f"roem_{team}" for kind in ("points", "score") for team in "ab"
}


@dataclass(slots=True)
class Line:
    place: Place
    headers: Cells
    written: Cells
    cells: dict[str, str]  # by role, and only those that are filled
    problem: str = ""
    after: int = NO_BREAK
    year: str = ""  # the title above it that has one
    is_total: bool = False

    def get(self, role: str) -> str:
        return self.cells.get(role, "")

    def filled(self, role: str) -> str:
        """The cell, unless it holds only a dash."""
        return "" if is_dash(self.get(role)) else self.get(role)


@dataclass
class Sheet:
    grid: CellGrid
    roles: set[str] = field(default_factory=set)
    lines: list[Line] = field(default_factory=list)
    mapped: bool = False  # the user has had a say in the roles
    # Rows whose figures fit no deal, under headers that were only guessed to be teams' names.
    misfits: int = 0
    questions: set[str] = field(default_factory=set)  # the ids of those that it raised
    notes: list[str] = field(default_factory=list)

    @property
    def deals(self) -> list[Line]:
        return [line for line in self.lines if not line.is_total]

    @property
    def sides(self) -> tuple[str, str] | None:
        """The pair of columns with each team's figures."""
        pairs = ((f"{kind}_a", f"{kind}_b") for kind in ("points", "score", "total"))
        return next((pair for pair in pairs if self.roles.intersection(pair)), None)


def not_a_deal(place: Place, written: Cells) -> str:
    text = listed(filter(None, map(tidy, written)))[:60]
    return tr("{place} is not a deal, and is left out: “{text}”.", place=place, text=text)


def find_sheets(grids: list[CellGrid], reading: Reading, *, has_others: bool) -> list[Sheet]:
    """A worksheet that is no score sheet is passed over, unless nothing else in the file can be read."""
    findings, sheets, unread = reading.findings, list[Sheet](), list[tuple[str, str]]()
    for grid in (each for each in grids if each.rows):
        asked, noted = set(findings.questions), len(findings.notes)
        try:
            sheet = _RowSorter(grid, reading).sheet
        except MappingNeededError as error:
            unread.append((grid.name, str(error)))
        else:
            sheet.questions, sheet.notes = findings.questions.keys() - asked, findings.notes[noted:]
            sheets.append(sheet)
    if unread and not sheets and not has_others:
        raise MappingNeededError(unread[0][1])
    misfits = [each for each in sheets if 4 * each.misfits > 3 * len(each.lines)]  # such as a list of members
    for sheet in misfits if has_others or len(misfits) < len(sheets) else ():
        sheets.remove(sheet)
        unread.append((sheet.grid.name, tr("Its figures are no deals.")))
        findings.notes[:] = [each for each in findings.notes if each not in sheet.notes]
        for name in sheet.questions:
            findings.withdraw(name)
    for name, reason in unread:
        reading.note(tr("Worksheet {name} is left out. {reason}", name=name, reason=reason))
    return sheets


class _RowSorter:
    def __init__(self, grid: CellGrid, reading: Reading) -> None:
        rows = list(grid.rows)
        self.sheet, self._rows, self._reading = Sheet(grid), rows, reading
        self._stated: dict[str, str] = {}  # labels from titles and headers, for the next deal
        self._after, self._title, self._year = NO_BREAK, "", ""
        self._has_roem = any(game.has_roem for game in reading.games)
        top = [cells for _, cells in rows[:_ROWS_SAMPLED]]
        header = Header(top[0], 1) if grid.from_app else find_header(top, reading)
        self._kinds = RowKinds(top, header, reading, from_app=grid.from_app)
        self._take_date(grid.name)
        for cells in top[: header.body_starts]:
            self._take_labels(cells)
        self._lay_out(header.cells, rows[header.body_starts :])
        for index in range(header.body_starts, len(rows)):
            if index and rows[index][0].row > rows[index - 1][0].row + 1:
                self._after = max(self._after, BLANK)
            self._sort(index)

    def _lay_out(self, headers: Cells, rows: list[Written]) -> None:
        if self.sheet.grid.from_app:
            layout = Layout(tuple(headers), tuple(headers), ("",) * len(headers), "", mapped=True)
        else:
            body = [cells for _, cells in rows if not is_wordy(cells)]
            layout = find_layout(headers, body, self._reading, has_year=bool(self._year))
        self.sheet.roles |= with_implied(layout.roles)
        self.sheet.mapped |= layout.mapped
        self._stated |= dict(zip(("team_a", "team_b"), layout.teams, strict=False))
        self._layout, self._header_width = layout, len(headers)
        self._kinds.headed_by_names = bool(layout.teams)

    def _take_labels(self, cells: Cells) -> None:
        self._stated |= named_teams(cells)
        title = " ".join(filter(None, map(tidy, cells)))
        self._take_date(title)
        if names_a_match(title) and title != self._title:
            self._after, self._title = TITLE, title

    def _take_date(self, title: str) -> None:
        """The user's own date overrules one in a title, unless that is labelled as the date."""
        self._year, day = title_with_year(title, self._year), date_in(title)
        is_labelled = meaning_of(title.replace(day, "").strip(": ")).kind == "date"
        is_whole = whole_date(day) or whole_date(day, True) or season_in(self._year)
        if day and is_whole and (is_labelled or not self._reading.options.played_on):
            self._stated["date"] = day
            self._reading.note(tr("The date, {day}, is taken from above the table.", day=day))

    def _is_a_deal_after_all(self, place: Place, filled: list[str], cells: dict[str, str]) -> bool:
        """A row with a word for its number may still have the figures of a deal."""
        word = cells.get("deal")
        if not word or is_a_footer(word) or not self._kinds.totals.has_figures_of_a_deal(cells):
            return False
        says = later("{place}: “{text}” has no number, but its figures could be a deal. Is it one?")
        text = tr(says, place=place, text=listed(filled)[:60])
        return keeps_row(
            word, text, tr("Yes, it is a deal"), self._reading.for_layout(self._layout.signature)
        )

    def _sort(self, index: int) -> None:
        place, written = self._rows[index]
        filled, cells = [text for text in map(tidy, written) if text], self._by_role(written)
        kind, why = self._kinds.kind_of(written, cells, self.sheet.roles, is_first=not self.sheet.lines)
        if kind is RowKind.DEAL or (
            kind is RowKind.CAPTION and self._is_a_deal_after_all(place, filled, cells)
        ):
            self._add_deal(place, written, filled, cells)
            return
        self._reading.explain(place, why)
        if kind is RowKind.ROEM:
            deal = self.sheet.lines[-1]
            deal.cells |= {f"bonus_{team}": cells.get(f"points_{team}", "") for team in "ab"}
            deal.problem = deal.problem or self._take_out_roem(deal.cells)
        elif kind is RowKind.TOTAL:
            self._kinds.totals.add_total()
            self._take_out_roem(cells)
            self.sheet.lines.append(Line(place, self._layout.headers, written, cells, is_total=True))
            self._after = max(self._after, BLANK)
        elif kind is RowKind.UNPLAYED:
            self._stated |= {role: cells[role] for role in LABELS if role in cells}
        elif kind is RowKind.TEAM_NAMES:
            self._after, self._stated = max(self._after, CAPTION), self._stated | teams_in(cells)
        elif kind is not RowKind.RULED_LINE:
            self._after = max(self._after, CAPTION)
            self._take_labels(written)
        if kind is RowKind.CAPTION:
            self._reading.note(not_a_deal(place, written))
        elif kind is RowKind.NEW_HEADER:
            self._lay_out(written, self._rows[index + 1 : index + _ROWS_SAMPLED])
            self._kinds.headers = {signature(written)}

    def _add_deal(self, place: Place, written: Cells, filled: list[str], cells: dict[str, str]) -> None:
        problem, cells = error_in(cells.values()) or self._misfit(written, filled), self._stated | cells
        problem = problem or self._take_out_roem(cells)
        for role in cells.keys() & ("team_a", "team_b"):
            cells[role] = self._reading.options.teams.get(cells[role], cells[role])
        line = Line(place, self._layout.headers, written, cells, problem, self._after, self._year)
        self.sheet.lines.append(line)
        if self._kinds.headed_by_names and self._reading.rules:
            self.sheet.misfits += not self._kinds.totals.has_figures_of_a_deal(cells)
        self._stated, self._after = {}, NO_BREAK
        self._kinds.add_deal(filled, cells)

    def _misfit(self, written: Cells, filled: list[str]) -> str:
        """Cells that have slid sideways would be misread."""
        width = self._header_width
        if self.sheet.grid.spaced and (
            len(filled) < width or (width and any(map(is_figure, filled[width:])))
        ):
            return tr(UNCLEAR_GAP)
        beyond = next((cell for cell in written[width:] if cell.strip()), "")  # a word starts a side note
        if width and as_number(beyond) is not None and not any(self._layout.roles[width:]):
            return tr(STRAY_CELL)
        return ""

    def _by_role(self, written: Cells) -> dict[str, str]:
        cells: dict[str, str] = {}
        for role, text in zip(self._layout.roles, map(tidy, written), strict=False):
            if not text or role in ("", "ignore"):
                continue
            if is_error(text) and not self._is_needed(role):
                self._reading.note(
                    tr(
                        "Some cells show an error or have no value. No score depends on them, so they are left out."
                    )
                )
            else:
                cells[role] = f"{cells[role]}, {text}" if role in cells and not is_error(text) else text
        bid, _ = winning_bid(cells)
        return {"bid": bid} | cells if bid else cells

    def _is_needed(self, role: str) -> bool:
        """Beside points or tricks, a score is only a check."""
        if role.startswith(("score", "total")):
            return not any(other.startswith(("points", "tricks")) for other in self.sheet.roles)
        return role not in ("deal", "dealer")

    def _take_out_roem(self, cells: dict[str, str]) -> str:
        """Part a cell such as `102+20` into points and roem. Returns what is wrong, if anything."""
        for team in "ab":
            if more := cells.pop(f"bonus_{team}", ""):
                try:
                    cells[f"roem_{team}"] = str(read_roem(cells.get(f"roem_{team}", "")) + read_roem(more))
                except TrickbookError as error:
                    return str(error)
                self.sheet.roles.add(f"roem_{team}")
        for role, roem_role in _ROEM_OF.items():
            parts = points_and_roem(cells[role]) if role in cells else None
            if parts and self._has_roem and self._is_needed(role):
                if not is_as_above(cells.get(roem_role, "")) and as_number(cells[roem_role]) != 0:
                    return tr(
                        "“{text}” has roem in it, and so has the column for roem. Write it once.",
                        text=cells[role][:40],
                    )
                cells[role], cells[roem_role] = parts
                self.sheet.roles.add(roem_role)
                self._reading.note(tr("A cell such as 102+20 or 102 (20) is read as points and roem."))
        return ""


def winning_bid(cells: dict[str, str]) -> tuple[str, int | None]:
    """From a column for each team: the bid, and whose it is. Where both have bid, the higher has the contract."""
    written = {team: cells[role] for team, role in enumerate(("bid_a", "bid_b")) if role in cells}
    bids = {
        team: text
        for team, text in written.items()
        if not (is_dash(text) or key(text) in PASSES or as_number(text) == 0)
    }
    if not bids:
        passes = [text for text in written.values() if as_number(text) is None]
        return max(passes, key=len, default=""), None
    heights = {team: as_number(text) or 0 for team, text in bids.items()}
    if len(bids) == 2 and (0 in heights.values() or heights[0] == heights[1]):
        return " / ".join(bids.values()), None  # which is refused as no bid
    team = max(heights, key=heights.__getitem__)
    return bids[team], team
