"""The rules that tell a sheet's deals from its titles, headers and totals."""

from collections.abc import Sequence
from enum import Enum

from trickbook.engine.language import later
from trickbook.pipelines.readers.cells import Cells, as_number, is_dash, is_error, is_figure, tidy
from trickbook.pipelines.readers.reading import Reading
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
from trickbook.pipelines.readers.tables.header import Header, header_score, is_wordy
from trickbook.pipelines.readers.vocabulary import PASSES, WINNER_WORDS, key

RowKind = Enum("RowKind", "DEAL ROEM TOTAL UNPLAYED RULED_LINE SAME_HEADER NEW_HEADER TEAM_NAMES CAPTION")

_FIGURES = {"points_a", "points_b", "score_a", "score_b", "tricks", "points"}
_KNOWN_SHARE_OF_A_HEADER = 0.6


class RowKinds:
    """Is shown a sheet's rows from the top down."""

    def __init__(self, top: Sequence[Cells], header: Header, reading: Reading, *, from_app: bool) -> None:
        self._reading, self._from_app, self.totals = reading, from_app, TotalFinder(reading.rules)
        above, body = top[: header.body_starts], top[header.body_starts :]
        self.headers = {signature(cells) for cells in above[-2:] if is_wordy(cells)}
        self.headed_by_names = False
        # With more than one for every four deals, they add up no block of deals.
        self._has_rows_of_roem = 5 * sum(map(_says_roem, body)) > len(body) + 1
        self._last_number = ""

    def add_deal(self, filled: list[str], cells: dict[str, str]) -> None:
        self.totals.add_deal(filled, cells)
        self._last_number = cells.get("deal", self._last_number)

    def kind_of(
        self, written: Cells, cells: dict[str, str], roles: set[str], is_first: bool
    ) -> tuple[RowKind, str]:
        """With the reason for it. `cells` are the filled ones by role, and `roles` are the whole sheet's."""
        filled = list(filter(None, map(tidy, written)))
        if all(len(text) > 2 and is_dash(text.strip(":=")) for text in filled):
            return RowKind.RULED_LINE, later("It is a ruled line.")
        if (
            is_wordy(written)
            and not self._from_app
            and (kind := self._header(written, filled, cells, is_first))
        ):
            return kind, later("It is a header for the rows below it.")
        if self._has_rows_of_roem and _says_roem(written) and not is_first:
            return RowKind.ROEM, later("It is the roem of the deal above it.")
        if self.totals.is_total(filled, cells):
            return RowKind.TOTAL, later("It is a total, and not a deal.")
        if _is_caption(filled, cells, is_wordy(written)) or (is_first and _is_second_header(written)):
            return RowKind.CAPTION, later("It has words, but no figures of a deal.")
        if self._is_a_word_for_a_number(cells.get("deal", "")):
            return RowKind.CAPTION, later("It has a word where the deals have a number.")
        # A row that is only numbered, or has only formulas' totals, says nothing.
        if cells.keys() - SAY_NOTHING or (not roles & _FIGURES and cells.keys() & {"total_a", "total_b"}):
            return RowKind.DEAL, ""
        return RowKind.UNPLAYED, later("It waits for a deal that was not played.")

    def _header(
        self, written: Cells, filled: list[str], cells: dict[str, str], is_first: bool
    ) -> RowKind | None:
        if signature(written) in self.headers and not self.headed_by_names:
            return RowKind.SAME_HEADER
        teams = set(teams_in(cells).values())
        any_names = self.headed_by_names or (is_first and len(filled) == 2)
        if len(teams) == 2 and all(names_in(team) or (any_names and could_be_a_team(team)) for team in teams):
            return RowKind.TEAM_NAMES
        enough = max(2, _KNOWN_SHARE_OF_A_HEADER * len(filled))
        is_known = header_score(written, self._reading, recognised) >= enough
        return RowKind.NEW_HEADER if is_known and not any(map(is_mark, written)) else None

    def _is_a_word_for_a_number(self, text: str) -> bool:
        """Such as `Average` or `After 4` below deal 4, but not `Deal 5`."""
        if len(text) < 2 or not text[:2].isalpha():
            return False
        if meaning_of(text.rstrip("0123456789")) == Meaning("deal") and text[-1].isdecimal():
            return False
        has_digit, had_digit = (any(map(str.isdecimal, each)) for each in (text, self._last_number))
        return as_number(self._last_number) is not None or (had_digit and not has_digit)


def _says_roem(cells: Cells) -> bool:
    return meaning_of(next(filter(str.strip, cells), "")) == Meaning("roem")


def teams_in(cells: dict[str, str]) -> dict[str, str]:
    """What stands in the columns for the teams' figures, taken as their names."""
    texts = {f"team_{team}": cells.get(f"points_{team}") or cells.get(f"score_{team}", "") for team in "ab"}
    return {role: names_in(text) or text for role, text in texts.items()}


def _is_second_header(written: Cells) -> bool:
    """Such as a row of units."""
    return (
        is_wordy(written)
        and not any(is_mark(cell) or is_error(cell) or key(cell) in PASSES for cell in written)
        and sum(any(map(str.isalpha, cell)) for cell in written) > 1
        and not any(map(str.isdecimal, "".join(written)))
    )


def _is_aside(text: str) -> bool:
    return key(text) in WINNER_WORDS or text == "🏆" or ("=" in text and any(map(str.isalpha, text)))


def _is_caption(filled: list[str], cells: dict[str, str], has_no_figures: bool) -> bool:
    """Words without a figure, such as `Boom 2`, `Winner: us` or the key `N = nat`."""
    if not cells.keys() - {"remarks"}:
        return True
    if has_no_figures and any(_is_aside(text) for text in cells.values() if text != cells.get("remarks")):
        return True
    figures = [text for role, text in cells.items() if role not in (*LABELS, "remarks")]
    if any(
        is_figure(text) or is_error(text) or is_mark(text) or is_dash(text) or key(text) in PASSES
        for text in figures
    ):
        return False
    is_a_phrase = any(" " in text or ":" in text for text in filled)
    return len(filled) <= 2 and bool(figures) and ("deal" in cells or is_a_phrase)
