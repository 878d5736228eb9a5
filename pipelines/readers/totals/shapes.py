"""Whether a grid holds results or deals, and under which header."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, zip_longest

from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.readers.cells import as_number, is_figure, plain
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import DEALS, RESULTS, KindNeededError, Layout, Reading
from trickbook.pipelines.readers.sheets.columns import signature, told_roles
from trickbook.pipelines.readers.sheets.deciding import Decider
from trickbook.pipelines.readers.totals.columns import OF_DEALS, TWO_TOTALS, Column, columns_of, find_roles
from trickbook.pipelines.readers.totals.evenings import is_a_day, whole_date
from trickbook.pipelines.readers.totals.sizes import SHORTEST_BOOM, SMALLEST_SHARE, ends_a_match, is_one_deal
from trickbook.pipelines.readers.vocabulary import EVENING_COUNTS, RESULT_WORDS, key

NAMES = ("player", "team_a", "team_b", "winners", "losers", *(f"player_{seat}" for seat in range(4)))
PARTS = ("round_total", "evening_total", "player_total")
_ROWS_ABOVE_A_HEADER = 20
_MOST, _HARDLY_ANY = 0.65, 0.3


@dataclass
class ResultTable:
    """The start of a grid, read as results under one of its rows."""

    columns: list[Column]
    body: Sequence[Cells]
    body_starts: int
    reading: Reading
    above: Cells = ()  # the evenings that stand over the headers

    def __post_init__(self) -> None:
        self.decisions = find_roles(self.columns)
        self.roles = [role for role, _ in self.decisions]

    def where(self, *roles: str) -> list[int]:
        return [index for index, role in enumerate(self.roles) if role in roles]

    @property
    def layout(self) -> Layout:
        headers = tuple(column.header for column in self.columns)
        roles = tuple(role if role not in (OF_DEALS, "roem") else "" for role in self.roles)
        examples = tuple(listed(cell[:24] for cell in column.cells[:3]) for column in self.columns)
        return Layout(headers, roles, examples, signature(headers), any(each.told for each in self.columns))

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

    @cached_property
    def own_totals(self) -> list[int]:
        """The columns with one player's results. A total is one only where there is nothing that it adds up."""
        if self.is_of_matches or not self.where("player", "player_0", "team_a", "player_total"):
            return []
        rounds = sorted(self.where("round_total"), key=lambda index: self.columns[index].numbers)
        return (
            rounds + self.where("evening_total", "player_total")
            or self.where("points", "points_a")[:1]
            or self.where("total")[:1]
        )

    @cached_property
    def is_large(self) -> bool:
        """Whether its players' totals are so large that a 0 is an absence."""
        figures = [figure for index in self.own_totals for figure in self.columns[index].figures if figure]
        return 2 * sum(abs(figure) >= SMALLEST_SHARE for figure in figures) > len(figures)

    @property
    def is_side_by_side(self) -> bool:
        """Whether the same headers stand twice, over players who have nothing to do with each other."""
        headers = [column.header for column in self.columns if column.header]
        is_twice = headers[: len(headers) // 2] * 2 == headers
        return is_twice and bool(self.own_totals or self.where("place"))

    @property
    def is_summary(self) -> bool:
        """Whether its totals are of several evenings, which it only counts."""
        counts = any(key(column.header) in EVENING_COUNTS for column in self.columns)
        return counts and bool(self.own_totals) and not self.where(*PARTS, "date", "evening")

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


def find_table(top: Sequence[Cells], reading: Reading) -> ResultTable | None:
    """Under the first row that can head results. `top` is tidy, and has no empty rows."""
    for index, cells in enumerate(top[:_ROWS_ABOVE_A_HEADER]):
        if could_be_a_header(cells):
            table = table_under(top, index, reading)
            if table.is_of_matches or table.own_totals:
                return table
    return None


def could_be_a_header(cells: Cells) -> bool:
    """Its only figures may be dates, or the numbers of rounds or evenings."""
    figures = [as_number(cell) for cell in cells if cell and is_figure(cell) and not whole_date(cell)]
    return sum(map(bool, cells)) > 1 and figures == list(range(1, len(figures) + 1)) and len(figures) != 1


def table_under(top: Sequence[Cells], index: int, reading: Reading) -> ResultTable:
    headers, above = top[index], _evenings_over(top[index - 1]) if index else ()
    if above:  # `Naam` and `Totaal` may stand beside the dates, in cells merged with those under them
        headers = [
            own or ("" if is_a_day(over) else over)
            for own, over in zip_longest(headers, top[index - 1], fillvalue="")
        ]
    below = top[index + 1] if index + 1 < len(top) else ()
    if (
        _evenings_over(headers)
        and could_be_a_header(below)
        and any(key(cell) in RESULT_WORDS for cell in below)
    ):
        headers = ()  # the real ones stand under these dates
    body = [cells for cells in top[index + 1 :] if sum(map(bool, cells)) > 1 and cells != headers]
    columns = columns_of(headers, body, told_roles(headers, reading))
    for column, evening in zip(columns, above, strict=False):
        if evening and not column.told and column.kinds == {"points"} and not column.numbers:
            column.header, column.told = evening, None
            del column.words, column.kinds, column.numbers
    return ResultTable(columns, body, index + 1, reading, above)


def _evenings_over(cells: Cells) -> Cells:
    """A row of dates in merged cells, with each spread over its columns."""
    if sum(is_a_day(cell) for cell in cells) < 2:
        return ()
    spread: list[str] = []
    for cell in [*cells, *[""] * 8]:
        spread.append(cell if is_a_day(cell) else "" if cell or not spread else spread[-1])
    return spread


SHAPE_RULES = Decider[[ResultTable], str]()


@SHAPE_RULES.rule(later("You said what it holds."))
def _told(table: ResultTable) -> str | None:
    return table.reading.holds


@SHAPE_RULES.rule(later("It names winners and losers, and has no points."))
def _winners_and_losers(table: ResultTable) -> str | None:
    figures = [index for index in table.where("", "points", "roem") if table.columns[index].has_figures]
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
    if runs_on > _HARDLY_ANY and not table.reading.on_trial:
        raise KindNeededError(
            tr(
                "The figures could be running totals after each deal, or the totals of whole matches. Say which."
            )
        )
    return RESULTS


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
