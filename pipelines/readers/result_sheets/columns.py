"""What one column of a sheet of results holds, by its own header and cells."""

from functools import cached_property

from trickbook.engine.language import later
from trickbook.pipelines.readers.dates import whole_date
from trickbook.pipelines.readers.proof.arithmetic import Figures, usual
from trickbook.pipelines.readers.result_sheets.figures import PAIR
from trickbook.pipelines.readers.result_sheets.sizes import LARGEST_TOTAL
from trickbook.pipelines.readers.sheets.headers import is_id, meaning_of, parted
from trickbook.pipelines.readers.sheets.marks import split_remark
from trickbook.pipelines.readers.tables.calendar import date_in, is_a_day
from trickbook.pipelines.readers.tables.columns import FOLLOWS, TOLD, Column
from trickbook.pipelines.readers.tables.header import result_words
from trickbook.pipelines.readers.vocabulary import (
    ABOUT_A_PLAYER,
    EARLIER,
    OVERRULED,
    RESULT_SIDES,
    RESULT_WORDS,
    key,
)

OF_DEALS = "of deals"  # a role that no sheet of results has
GUESS = "guess"  # figures like results, under a header that says nothing
_KINDS_OF_DEALS = ("trump", "bid", "dealer", "tricks", "maker")
_PERIODS = {"week", "avond", "seizoen", "jaar", "season", "year"}  # `Vorige week` is no total so far
_MOST_YEARS = 3  # that the dates of one sheet's first rows span


class ResultColumn(Column):
    is_half_of_a_pair = False  # under a header that is merged over both partners
    values: Figures = ()  # on each row, once its table is checked

    @cached_property
    def words(self) -> list[str]:
        return result_words(self.header)

    @cached_property
    def kinds(self) -> set[str]:
        return {RESULT_WORDS[word] for word in self.words if word in RESULT_WORDS}

    @cached_property
    def numbers(self) -> list[int]:
        return [int(word) for word in self.words if word.isdecimal()]

    @cached_property
    def side(self) -> int | None:
        named = (RESULT_SIDES[word] for word in self.words if word in RESULT_SIDES)
        return next(named, meaning_of(self.header).side if not self.words else None)

    @cached_property
    def size(self) -> float:
        return usual(self.values)

    @property
    def may_count(self) -> bool:
        """Whether its values could be part of a score."""
        return any(self.values) and (self.has_figures or self.has_ticks or not self.cells)

    @property
    def heads_a_pair(self) -> bool:
        """Whether its header is a team's, while its cells have one name each."""
        is_a_team = bool(self.kinds & {"team", "winners", "losers"}) or self.side is not None
        return (
            is_a_team and self.has_names and not (self.is_half_of_a_pair or any(map(PAIR.search, self.cells)))
        )

    @property
    def has_totals(self) -> bool:
        return self.has_figures and self.is_large and min(self.figures, default=0) <= 10 * LARGEST_TOTAL

    @property
    def has_days_of_play(self) -> bool:
        """Days of birth, or of joining the club, lie far apart."""
        years = [day.year for cell in self.cells if (day := whole_date(cell))]
        return self.has_dates and (
            not years or max(years) - min(years) < _MOST_YEARS or 2 * len(set(self.cells)) <= len(years)
        )


def first_role(column: ResultColumn) -> tuple[str, str]:
    """With the reason for it. The other columns settle whose a "name", a "team" or "points" are."""
    words, kinds = set(key(column.header).split()), column.kinds
    if column.told:
        return column.told, TOLD
    if words & EARLIER and not words & _PERIODS and column.has_totals:
        return "carried", later("Its header says that it was carried forward.")
    is_an_evening = (
        is_a_day(column.header) or date_in(column.header) or (column.numbers and "evening" in kinds)
    )
    if is_an_evening and not column.has_names:
        return "evening_total", later("Its header is an evening.")
    if role := _dates(column):
        return role, later("It holds dates.")
    if meaning_of(column.header).kind in _KINDS_OF_DEALS and column.cells and not kinds:
        return OF_DEALS, ""
    for find, why in (
        (_worked_out, FOLLOWS),
        (_winners, later("Its header names the winners or the losers.")),
        (_rounds, later("Its header is a round, a table or a match.")),
        (_names, later("It holds names.")),
        (_figures, later("It holds figures.")),
    ):
        if role := find(column):
            return role, why
    return _unknown(column), ""


def _dates(column: ResultColumn) -> str | None:
    kinds = set(map(RESULT_WORDS.get, key(parted(column.header[:80])).split()))
    if meaning_of(column.header).kind == "date" or column.kinds in ({"evening"}, {"date"}):
        if "evening" not in kinds:
            return "date"
        return None if column.has_totals else "date" if column.has_dates else "evening"
    if "date" in kinds:
        return "date" if column.has_days_of_play or not column.has_dates else None
    is_something_else = column.words or column.figures or column.has_two_totals
    return "date" if not is_something_else and column.has_days_of_play else None


def _worked_out(column: ResultColumn) -> str | None:
    if kind := next((kind for kind in ("average", "place") if kind in column.kinds), None):
        return kind
    is_a_count = column.kinds & {"count", "evening"} or (
        column.kinds in ({"winners"}, {"losers"}) and column.has_figures
    )
    return None if not is_a_count else GUESS if column.has_totals else "ignore"


def _winners(column: ResultColumn) -> str | None:
    for role, side in (("winners", "a"), ("losers", "b")):
        if role in column.kinds:
            return f"points_{side}" if column.has_figures else role
    return None


def _rounds(column: ResultColumn) -> str | None:
    if "round" in column.kinds and column.numbers:
        return "ignore" if column.kinds & {"pits", "table", "roem"} or column.has_names else "round_total"
    if column.kinds == {"round"}:
        return "ignore" if is_id(column.header) else "round"
    return "match" if column.kinds == {"table"} else None


def _names(column: ResultColumn) -> str | None:
    if column.is_half_of_a_pair:
        return "name"
    if not column.words or not column.kinds <= {"name", "team", "partner"}:
        return None
    if column.kinds == {"name"} and column.cells and all(map(PAIR.search, column.cells)):
        return "team"
    if column.kinds & {"name", "partner"}:
        return "ignore" if column.has_figures else "partner" if "partner" in column.kinds else "name"
    if column.has_names or (column.kinds and is_id(column.header)):
        return "team"
    return "team" if column.kinds and not column.is_large and column.cells else None


def _figures(column: ResultColumn) -> str | None:
    if column.has_two_totals and column.kinds <= {"points", "total"} and (column.words or not column.header):
        return "both_totals"
    if column.has_names:
        return None
    if column.numbers and column.words == [str(column.numbers[0])] and column.side is None:
        return "evening_total"
    if column.side in (0, 1) and column.kinds <= {"team"} and column.has_figures:
        return "points"
    return next((kind for kind in ("pits", "roem", "total", "points") if kind in column.kinds), None)


def _unknown(column: ResultColumn) -> str:
    if OVERRULED in split_remark(column.header)[0]:
        return "penalty"
    if key(column.header) in ("voor", "for") and column.has_figures:
        return "points"
    is_a_number = meaning_of(column.header).kind == "deal" and not column.is_large
    if is_a_number or is_id(column.header) or key(column.header) in ABOUT_A_PLAYER:
        return "ignore"
    return GUESS if column.has_totals else ""
