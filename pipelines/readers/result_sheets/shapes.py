"""Whether a grid holds results or deals, and what its columns are taken for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile, zip_longest

from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later
from trickbook.pipelines.readers.cells import as_number, plain
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import DEALS, RESULTS, Layout, Reading
from trickbook.pipelines.readers.result_sheets.columns import GUESS, OF_DEALS, ResultColumn, find_roles
from trickbook.pipelines.readers.result_sheets.sizes import (
    SHORTEST_BOOM,
    SMALLEST_SHARE,
    ends_a_match,
    is_one_deal,
)
from trickbook.pipelines.readers.tables.calendar import is_a_day
from trickbook.pipelines.readers.tables.column_mapping import signature, told_roles
from trickbook.pipelines.readers.tables.header import Header, could_be_a_header, result_words, understood
from trickbook.pipelines.readers.tables.profile import TWO_TOTALS
from trickbook.pipelines.readers.tables.rule_chain import RuleChain
from trickbook.pipelines.readers.vocabulary import EVENING_COUNTS, RESULT_WORDS, key

NAMES = ("player", "team_a", "team_b", "winners", "losers", *(f"player_{seat}" for seat in range(4)))
PARTS = ("round_total", "evening_total", "player_total")
EITHER = "either"  # deals or results
_MOST, _HARDLY_ANY = 0.65, 0.3


@dataclass
class ResultTable:
    """The start of a grid, read as results. The proof settles the roles that the headers leave open."""

    header: Header
    columns: list[ResultColumn]
    body: Sequence[Cells]
    reading: Reading

    def __post_init__(self) -> None:
        decisions = find_roles(self.columns)
        self.roles, self.reasons = [each.answer for each in decisions], [each.why for each in decisions]
        self.headers = tuple(column.header for column in self.columns)
        self.width = max(
            (index + 1 for index, role in enumerate(self.roles) if role or self.headers[index]), default=0
        )
        self._guesses = {
            index
            for index in range(len(self.roles))
            if self.roles[index] in (GUESS, "player_total") and not self.columns[index].told
        }
        self._where: dict[tuple[str, ...], list[int]] = {}
        # Answers are remembered by this, which stays the same as a season gains evenings and players.
        self.kind_of_sheet = signature(
            [
                "results",
                *(header for header, role in zip(self.headers, self.roles, strict=True) if role not in PARTS),
            ]
        )

    def where(self, *roles: str) -> list[int]:
        if roles not in self._where:
            self._where[roles] = [index for index, role in enumerate(self.roles) if role in roles]
        return self._where[roles]

    def cell(self, cells: Cells, role: str) -> str:
        columns = self.where(role)
        return " ".join(filter(None, map(cells.__getitem__, columns))) if columns else ""

    def is_guess(self, index: int) -> bool:
        return index in self._guesses

    def settle(self, index: int, role: str, why: str) -> None:
        self.roles[index], self.reasons[index] = role, why
        self._guesses.discard(index)
        self._where.clear()

    @property
    def layout(self) -> Layout:
        roles = tuple(role if role not in (OF_DEALS, GUESS, "roem") else "" for role in self.roles)
        examples = tuple(column.example for column in self.columns)
        return Layout(
            self.headers,
            roles,
            examples,
            signature(self.header.cells),
            any(each.told for each in self.columns),
        )

    @cached_property
    def has_two_totals(self) -> bool:
        return bool(self.where("both_totals") or (self.where("points_a") and self.where("points_b")))

    @cached_property
    def has_winners(self) -> bool:
        teams = self.where("team_a", "player_0") and self.where("team_b", "player_1")
        return bool(self.where("winners") and (teams or self.where("losers")))

    @cached_property
    def is_of_matches(self) -> bool:
        return self.has_two_totals or self.has_winners

    @property
    def own_totals(self) -> list[int]:
        """The columns with one player's results. A total is one only where there is nothing that it adds up."""
        if self.is_of_matches or not self.where("player", "player_0", "team_a", "player_total"):
            return []
        rounds = sorted(
            self.where("round_total"), key=lambda index: self.columns[index].numbers or [len(self.roles)]
        )
        return (
            rounds + self.where("evening_total", "player_total")
            or self.where("points", "points_a")[:1]
            or self.where(GUESS)
            or self.where("total")[:1]
        )

    @property
    def pits_by_evening(self) -> dict[int, int]:
        """For each evening's column that of its pits, if all have one beside them."""
        evenings = self.where("evening_total")
        return (
            {each: each + 1 for each in evenings}
            if {each + 1 for each in evenings} <= {*self.where("pits")}
            else {}
        )

    @cached_property
    def is_large(self) -> bool:
        """Whether its players' totals are so large that a 0 is an absence."""
        figures = [figure for index in self.own_totals for figure in self.columns[index].figures if figure]
        return 2 * sum(abs(figure) >= SMALLEST_SHARE for figure in figures) > len(figures)

    @property
    def is_side_by_side(self) -> bool:
        """Whether a second column of names has totals of its own, or a second ranking starts."""
        names = [
            each.index
            for each in self.columns
            if each.kinds in ({"name"}, {"team"}) and each.side != 1 and each.has_names
        ]
        totals = [each.index for each in self.columns if each.is_large]
        is_twice = (
            len(names) > 1
            and any(names[0] < index < names[-1] for index in totals)
            and totals[-1] > names[-1]
        )
        return is_twice and (not self.is_of_matches or len(self.where("place")) > 1)

    @property
    def is_summary(self) -> bool:
        """Whether its totals are of several evenings, which it only counts."""
        counts = any(key(column.header) in EVENING_COUNTS for column in self.columns)
        return counts and len(self.own_totals) == 1 and not self.where(*PARTS, "date", "evening", "carried")

    @cached_property
    def pairs(self) -> list[tuple[tuple[int, int], list[str]]]:
        """Each row's two figures, with its names and its date."""
        found = []
        for cells in self.body:
            row = [*cells, *[""] * len(self.roles)]
            both = TWO_TOTALS.fullmatch(plain("".join(row[index] for index in self.where("both_totals"))))
            texts = both.groups() if both else [row[index] for index in self.where("points_a", "points_b")]
            a, b = [*map(as_number, texts), None, None][:2]
            if a is not None and b is not None and (a or b):
                found.append(((a, b), [row[index] for index in self.where(*NAMES, "date")]))
        return found


def table_under(top: Sequence[Cells], header: Header, reading: Reading) -> ResultTable:
    """`top` is tidy, and has no empty rows."""
    rows = takewhile(
        lambda cells: cells == header.cells or not _is_a_whole_header(cells), top[header.body_starts :]
    )
    body = [cells for cells in rows if sum(map(bool, cells)) > 1 and cells != header.cells]
    headers = [
        evening if evening and [RESULT_WORDS.get(word) for word in result_words(own)] == ["points"] else own
        for own, evening in zip_longest(header.cells, header.evenings[: len(header.cells)], fillvalue="")
    ]
    # A second column of points under one date is something else, such as points for the place.
    headers = (
        [
            "" if is_a_day(own) and own == left else own
            for left, own in zip(["", *headers], headers, strict=False)
        ]
        if header.evenings
        else headers
    )
    columns = ResultColumn.of_columns(headers, body, told_roles(header.cells, reading))
    for left, right in pairwise(columns):
        if not right.header and right.has_names and left.heads_a_pair:
            right.header, left.is_half_of_a_pair, right.is_half_of_a_pair = left.header, True, True
    return ResultTable(header, columns, body, reading)


def _is_a_whole_header(cells: Cells) -> bool:
    return could_be_a_header(cells) and understood(cells) >= max(3, len(cells))


SHAPE_RULES = RuleChain[[ResultTable], str]()


@SHAPE_RULES.rule(later("You said what it holds."))
def _told(table: ResultTable) -> str | None:
    return table.reading.holds


@SHAPE_RULES.rule(later("It names winners and losers, and has no points."))
def _winners_and_losers(table: ResultTable) -> str | None:
    figures = [
        index for index in table.where("", GUESS, "points", "roem") if table.columns[index].has_figures
    ]
    return (
        RESULTS if table.has_winners and not (table.pairs or table.where(OF_DEALS) or figures[1:]) else None
    )


@SHAPE_RULES.rule(later("Its figures are the totals of whole matches: no deal scores that much."))
def _match_totals(table: ResultTable) -> str | None:
    if not table.is_of_matches:
        return None
    rules, pairs = table.reading.rules, table.pairs
    whole = [ends_a_match(rules, *pair) for pair, _ in pairs]
    runs_on = _runs_on(table)
    filled = max(
        1, len(pairs), *(len(table.columns[index].figures) for index in table.where("points_a", "points_b"))
    )
    if any(sum(pair) >= SHORTEST_BOOM for pair, _ in pairs):
        enough = _MOST * len(pairs)
    else:  # small running totals leave cells empty, and without names nothing else shows what they are
        enough = (_MOST if table.where(*NAMES) else 1) * filled
    if sum(whole) < enough:
        return DEALS
    if not whole[0] and (runs_on or is_one_deal((0, 0), pairs[0][0])):  # running totals start small
        return DEALS
    if table.where(OF_DEALS) and (runs_on or any(sum(pair) < SHORTEST_BOOM for pair, _ in pairs)):
        return DEALS
    if runs_on >= _MOST:
        return DEALS
    return EITHER if runs_on > _HARDLY_ANY and not table.reading.on_trial else RESULTS


def _runs_on(table: ResultTable) -> float:
    """The share of rows that could be the row above and one more deal."""
    steps = [
        is_one_deal(before, after) and (labels == others or not any(others))
        for (before, labels), (after, others) in pairwise(table.pairs)
    ]
    return sum(steps) / max(1, len(steps))


@SHAPE_RULES.rule(later("Its figures are players' totals for a round or an evening."))
def _players_totals(table: ResultTable) -> str | None:
    if table.where(OF_DEALS):
        return None
    columns = [table.columns[index].figures for index in table.own_totals]
    if table.is_large:
        is_running = all(each and each == sorted(each) and each[0] < SMALLEST_SHARE for each in columns)
        return None if is_running else RESULTS
    # Small figures may be a game in which each player scores alone, unless they are by evening.
    rules = table.reading.rules
    is_dated = table.where("evening_total") and not table.columns[table.own_totals[0]].header.isdecimal()
    is_dated = is_dated or (table.where("round_total") and table.where("date"))
    return (
        RESULTS if any(map(any, columns)) and is_dated and not (rules and game_of(rules).has_roem) else None
    )


@SHAPE_RULES.rule("")
def _deals(table: ResultTable) -> str:
    return DEALS
