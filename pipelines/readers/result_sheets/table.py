"""The start of a grid, read as a table of results. The proof settles the roles that the headers leave open."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise, takewhile

from trickbook.pipelines.readers.cells import Cells, as_number, plain
from trickbook.pipelines.readers.deal_scoring import Pair
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.result_sheets.columns import GUESS, ResultColumn
from trickbook.pipelines.readers.result_sheets.roles import find_roles
from trickbook.pipelines.readers.result_sheets.sizes import are_large
from trickbook.pipelines.readers.sheets.headers import PLAYERS
from trickbook.pipelines.readers.tables.calendar import is_a_day
from trickbook.pipelines.readers.tables.column_mapping import signature, told_roles
from trickbook.pipelines.readers.tables.columns import TWO_TOTALS, Columns
from trickbook.pipelines.readers.tables.header import Header, could_be_a_header, result_words, understood
from trickbook.pipelines.readers.vocabulary import EVENING_COUNTS, RESULT_WORDS, key

NAMES = ("player", "team_a", "team_b", "winners", "losers", *PLAYERS)
PARTS = ("round_total", "evening_total", "player_total")


class ResultTable(Columns[ResultColumn]):
    def __init__(self, top: Sequence[Cells], header: Header, reading: Reading) -> None:
        """`top` is tidy, and has no empty rows."""
        rows = (cells for cells in top[header.body_starts :] if cells != header.cells)
        rows_above_next_header = takewhile(lambda cells: not _is_a_whole_header(cells), rows)
        body = [cells for cells in rows_above_next_header if sum(map(bool, cells)) > 1]
        super().__init__(ResultColumn.all_under(_headers(header), body, told_roles(header.cells, reading)))
        self.header, self._body = header, body
        for left, right in pairwise(self):
            if not right.header and right.has_names and left.heads_a_pair:
                right.header, left.is_half_of_a_pair, right.is_half_of_a_pair = left.header, True, True
        find_roles(self)
        self.width = max((each.index + 1 for each in self if each.role or each.header), default=0)
        self.has_two_totals = bool(
            self.where("both_totals") or (self.where("points_a") and self.where("points_b"))
        )
        teams = self.where("team_a", "player_0") and self.where("team_b", "player_1")
        self.has_winners = bool(self.where("winners") and (teams or self.where("losers")))
        self.is_of_matches = self.has_two_totals or self.has_winners
        # Answers are remembered by a signature that stays the same as a season gains evenings and players.
        lasting = (each.header for each in self if each.role not in PARTS)
        self.reading = reading.for_layout(signature(["results", *lasting]))

    def by_role(self, cells: Cells) -> defaultdict[str, str]:
        """A row's cells. Those that share a role, as a first name and a surname do, are joined."""
        found = defaultdict[str, str](str)
        for column, cell in zip(self, cells, strict=False):
            if cell:
                found[column.role] = f"{found[column.role]} {cell}" if column.role in found else cell
        return found

    @property
    def own_totals(self) -> list[ResultColumn]:
        """The columns with one player's results. A total is one only where there is nothing that it adds up."""
        if self.is_of_matches or not self.where("player", "player_0", "team_a", "player_total"):
            return []
        rounds = sorted(self.where("round_total"), key=lambda each: each.numbers or [len(self)])
        parts = rounds + self.where("evening_total", "player_total")
        return parts or self.where("points", "points_a")[:1] or self.where(GUESS) or self.where("total")[:1]

    @property
    def result_columns(self) -> list[ResultColumn]:
        return self.own_totals or self.where("points_a", "points_b", "both_totals")

    @property
    def has_pits_by_evening(self) -> bool:
        """Whether each evening's column has one of pits beside it."""
        beside = {each.index + 1 for each in self.where("evening_total")}
        return bool(beside) and beside <= {each.index for each in self.where("pits")}

    @cached_property
    def is_large(self) -> bool:
        """Whether its players' totals are so large that a 0 is an absence."""
        return are_large(figure for column in self.own_totals for figure in column.figures)

    @property
    def is_side_by_side(self) -> bool:
        """Whether a second column of names has totals of its own, or a second ranking starts."""
        names = [
            each.index
            for each in self
            if each.kinds in ({"name"}, {"team"}) and each.side != 1 and each.has_names
        ]
        totals = [each.index for each in self if each.is_large]
        is_twice = bool(names) and any(names[0] < index < names[-1] < totals[-1] for index in totals)
        return is_twice and (not self.is_of_matches or len(self.where("place")) > 1)

    @property
    def is_summary(self) -> bool:
        """Whether its totals are of several evenings, which it only counts."""
        counts = any(key(header) in EVENING_COUNTS for header in self.headers)
        return counts and len(self.own_totals) == 1 and not self.where(*PARTS, "date", "evening", "carried")

    @cached_property
    def pairs(self) -> list[tuple[Pair, list[str]]]:
        """Each row's two figures, with its names and its date."""
        found = []
        for row in map(self.by_role, self._body):
            a, b = map(as_number, two_totals(row))
            if a is not None and b is not None and (a or b):
                found.append(((a, b), [row[role] for role in (*NAMES, "date")]))
        return found


def two_totals(row: Mapping[str, str]) -> Sequence[str]:
    """The teams' totals in a row's cells by role, also where one cell holds both."""
    both = row["both_totals"] and TWO_TOTALS.fullmatch(plain(row["both_totals"]))
    return both.groups() if both else (row["points_a"], row["points_b"])


def _headers(header: Header) -> list[str]:
    """Under a row of dates, the points go by their date. More points under one date are something else."""
    headers = list(header.cells)
    for index, (own, evening) in enumerate(zip(header.cells, header.evenings, strict=False)):
        if evening and [RESULT_WORDS.get(word) for word in result_words(own)] == ["points"]:
            headers[index] = evening
    return [
        "" if header.evenings and own == left and is_a_day(own) else own
        for left, own in pairwise(["", *headers])
    ]


def _is_a_whole_header(cells: Cells) -> bool:
    return could_be_a_header(cells) and understood(cells) >= max(3, len(cells))
