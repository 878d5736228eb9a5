"""The rules that tell a sheet's deals from its titles, headers and totals."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from trickbook.engine.language import later
from trickbook.pipelines.readers.cells import as_number, is_dash, is_error, is_figure
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import Reading
from trickbook.pipelines.readers.sheets.headers import (
    LABELS,
    SAY_NOTHING,
    Meaning,
    could_be_a_team,
    meaning_of,
    names_in,
    recognised,
)
from trickbook.pipelines.readers.sheets.marks import is_mark
from trickbook.pipelines.readers.sheets.total_rows import TotalFinder
from trickbook.pipelines.readers.tables.column_mapping import signature
from trickbook.pipelines.readers.tables.header import header_score
from trickbook.pipelines.readers.tables.rule_chain import RuleChain
from trickbook.pipelines.readers.vocabulary import PASSES, WINNER_WORDS, key

RowKind = Enum("RowKind", "DEAL ROEM TOTAL UNPLAYED RULED_LINE SAME_HEADER NEW_HEADER TEAM_NAMES CAPTION")

_FIGURES = {"points_a", "points_b", "score_a", "score_b", "tricks", "points"}
_KNOWN_SHARE_OF_A_HEADER = 0.6


class SheetRow(NamedTuple):
    written: Cells
    filled: list[str]
    cells: dict[str, str]  # by role
    is_wordy: bool
    is_first: bool


@dataclass
class Above:
    """What the rows above have shown."""

    reading: Reading
    from_app: bool
    roles: set[str]
    totals: TotalFinder
    headers: set[str] = field(default_factory=set)  # their signatures
    last_number: str = ""
    headed_by_names: bool = False
    has_rows_of_roem: bool = False

    def add_deal(self, filled: list[str], cells: dict[str, str]) -> None:
        self.totals.add_deal(filled, cells)
        self.last_number = cells.get("deal", self.last_number)


ROW_RULES = RuleChain[[SheetRow, Above], RowKind]()


@ROW_RULES.rule(later("It is a ruled line."))
def _ruled_line(row: SheetRow, above: Above) -> RowKind | None:
    return (
        RowKind.RULED_LINE
        if all(len(text) > 2 and is_dash(text.strip(":=")) for text in row.filled)
        else None
    )


@ROW_RULES.rule(later("It is a header for the rows below it."))
def _header(row: SheetRow, above: Above) -> RowKind | None:
    if not row.is_wordy or above.from_app:
        return None
    if signature(row.written) in above.headers and not above.headed_by_names:
        return RowKind.SAME_HEADER
    teams = teams_in(row.cells).values()
    any_names = above.headed_by_names or (row.is_first and len(row.filled) == 2)
    if len(set(teams)) == 2 and all(
        names_in(team) or (any_names and could_be_a_team(team)) for team in teams
    ):
        return RowKind.TEAM_NAMES
    is_known = header_score(row.written, above.reading, recognised) >= max(
        2, _KNOWN_SHARE_OF_A_HEADER * len(row.filled)
    )
    return RowKind.NEW_HEADER if is_known and not any(map(is_mark, row.written)) else None


@ROW_RULES.rule(later("It is the roem of the deal above it."))
def _roem(row: SheetRow, above: Above) -> RowKind | None:
    return RowKind.ROEM if above.has_rows_of_roem and says_roem(row.written) and not row.is_first else None


def says_roem(cells: Cells) -> bool:
    return meaning_of(next(filter(str.strip, cells), "")) == Meaning("roem")


@ROW_RULES.rule(later("It is a total, and not a deal."))
def _total(row: SheetRow, above: Above) -> RowKind | None:
    return RowKind.TOTAL if above.totals.is_total(row.filled, row.cells) else None


@ROW_RULES.rule(later("It has words, but no figures of a deal."))
def _caption(row: SheetRow, above: Above) -> RowKind | None:
    return RowKind.CAPTION if _is_caption(row) or (row.is_first and _is_second_header(row)) else None


@ROW_RULES.rule(later("It has a word where the deals have a number."))
def _word_for_a_number(row: SheetRow, above: Above) -> RowKind | None:
    """Such as `Average` or `After 4` below deal 4, but not `Deal 5`."""
    text, last = row.cells.get("deal", ""), above.last_number
    if len(text) < 2 or not text[:2].isalpha():
        return None
    if meaning_of(text.rstrip("0123456789")) == Meaning("deal") and text[-1].isdecimal():
        return None
    has_digit, had_digit = (any(map(str.isdecimal, each)) for each in (text, last))
    return RowKind.CAPTION if as_number(last) is not None or (had_digit and not has_digit) else None


@ROW_RULES.rule(later("It waits for a deal that was not played."))
def _deal_if_it_says_something(row: SheetRow, above: Above) -> RowKind:
    """A row that is only numbered, or has only formulas' totals, says nothing."""
    by_totals = not above.roles & _FIGURES and row.cells.keys() & {"total_a", "total_b"}
    return RowKind.DEAL if row.cells.keys() - SAY_NOTHING or by_totals else RowKind.UNPLAYED


def teams_in(cells: dict[str, str]) -> dict[str, str]:
    """What stands in the columns for the teams' figures, taken as their names."""
    texts = {f"team_{team}": cells.get(f"points_{team}") or cells.get(f"score_{team}", "") for team in "ab"}
    return {role: names_in(text) or text for role, text in texts.items()}


def _is_second_header(row: SheetRow) -> bool:
    """Such as a row of units."""
    return (
        row.is_wordy
        and not any(is_mark(cell) or is_error(cell) or key(cell) in PASSES for cell in row.written)
        and sum(any(map(str.isalpha, cell)) for cell in row.written) > 1
        and not any(map(str.isdecimal, "".join(row.written)))
    )


def _is_aside(text: str) -> bool:
    return key(text) in WINNER_WORDS or text == "🏆" or ("=" in text and any(map(str.isalpha, text)))


def _is_caption(row: SheetRow) -> bool:
    """Words without a figure, such as `Boom 2`, `Winner: us` or the key `N = nat`."""
    filled, cells = row.filled, row.cells
    if not cells.keys() - {"remarks"}:
        return True
    if row.is_wordy and any(_is_aside(text) for text in cells.values() if text != cells.get("remarks")):
        return True
    figures = [text for role, text in cells.items() if role not in (*LABELS, "remarks")]
    if any(
        is_figure(text) or is_error(text) or is_mark(text) or is_dash(text) or key(text) in PASSES
        for text in figures
    ):
        return False
    return (
        len(filled) <= 2
        and bool(figures)
        and ("deal" in cells or any(" " in text or ":" in text for text in filled))
    )
