"""From the rows of a sheet of results to the fields of the log format."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median
from typing import Any, NamedTuple, TypeAlias

from trickbook.engine.errors import TrickbookError, UnreadableError
from trickbook.engine.language import number, tr
from trickbook.pipelines.readers.cells import as_number, is_as_above, is_dash, is_error, plain, whole_number
from trickbook.pipelines.readers.grid import CellGrid, Cells
from trickbook.pipelines.readers.log import Findings, Place, Row
from trickbook.pipelines.readers.sheets.columns import signature
from trickbook.pipelines.readers.sheets.headers import ROLES, names_in
from trickbook.pipelines.readers.sheets.lines import error_in
from trickbook.pipelines.readers.totals.columns import TWO_TOTALS, are_in_playing_order
from trickbook.pipelines.readers.totals.evenings import Calendar, date_in, numbered
from trickbook.pipelines.readers.totals.figures import NOBODY, is_a_footer, not_a_result, read_total, who
from trickbook.pipelines.readers.totals.shapes import NAMES, ResultTable, could_be_a_header, table_under
from trickbook.pipelines.readers.totals.sizes import EVENING, MATCH, ROUND, SMALLEST_SHARE
from trickbook.pipelines.readers.vocabulary import ABSENT, RESULT_SIDES, RESULT_WORDS, key

Line: TypeAlias = tuple[Place, Cells]
Fields: TypeAlias = dict[str, Any]

_ROWS_SAMPLED = 60
_DEAL_POINTS = 162
_ODD = 2.5  # times the usual total, or that much less


class _Read(NamedTuple):
    order: int  # results are stored evening by evening
    row: Row


def read_table(grid: CellGrid, lines: list[Line], table: ResultTable, findings: Findings) -> Iterator[Row]:
    """`lines` are tidy, corrected and not empty."""
    reader, found = _Reader(grid, lines, table, findings), list[_Read]()
    for index in range(table.body_starts, len(lines)):
        found += reader.read(index)
    rows = [each.row for each in sorted(found, key=lambda each: each.order)]
    _number_repeats(rows)
    note_odd_totals(rows, findings)
    reader.check_places()
    return iter(rows)


class _Reader:
    def __init__(self, grid: CellGrid, lines: list[Line], table: ResultTable, findings: Findings) -> None:
        self._grid, self._lines, self._findings = grid, lines, findings
        self._stated: dict[
            str, str
        ] = {}  # the date, evening and round that titles and the rows above have given
        self._places: list[tuple[Place, int, int]] = []
        titles = [grid.name, *(" ".join(filter(None, cells)) for _, cells in lines[: table.body_starts - 1])]
        dates = [cells[index] for _, cells in lines for index in table.where("date") if index < len(cells)]
        self._calendar = Calendar(titles, [*dates, *lines[table.body_starts - 1][1]], findings)
        self._lay_out(table)
        for title in titles:
            self._take_title(title)
        if "date" in self._stated and not table.where("date", "evening_total"):
            findings.note(tr("The date, {day}, is taken from above the table.", day=self._stated["date"]))

    def _lay_out(self, table: ResultTable) -> None:
        self._table, layout, findings = table, table.layout, self._findings
        self._headers = layout.headers
        self._width = max(index + 1 for index, role in enumerate(table.roles) if role or self._headers[index])
        self._at = {role: table.where(role) for role in table.roles}
        self._figures = table.own_totals or table.where("points_a", "points_b", "both_totals")
        if all(known.signature != layout.signature for known in findings.layouts):
            findings.layouts.append(layout)
        self._roem = table.where("roem") if table.where("total") and table.own_totals else []
        self._roem = self._roem if len(self._roem) == len(self._figures) else []
        for column, role, (kind, why) in zip(table.columns, layout.roles, table.decisions, strict=True):
            if column.header and role:
                findings.explain(f"{column.header[:40]} ({tr(ROLES[role])})", why)
            elif column.header and column.cells and not (kind == "roem" and self._roem):
                findings.note(tr("“{name}” was not understood, and is left out.", name=column.header[:40]))
        if table.where("pits") and (table.where("evening_total") or table.is_of_matches):
            findings.note(tr("The pits are left out, since the sheet does not say whose they were, or when."))
        seated = table.where(*(f"player_{seat}" for seat in range(4)))
        if len(seated) == 4 and not layout.mapped and are_in_playing_order(table.columns, seated):
            findings.note(tr("The players are read in playing order: the first and the third are partners."))

    def _take_title(self, title: str) -> bool:
        day, evening, round_ = date_in(title), numbered(title, "evening"), numbered(title, "round")
        if day or evening:
            self._stated = {"date": day} if day else {"evening": title[:60]}
        if round_:
            self._stated["round"] = str(round_)
        return bool(day or evening or round_)

    def read(self, index: int) -> list[_Read]:
        place, written = self._lines[index]
        cells = [*written, *[""] * (len(self._headers) - len(written))]
        if not any(as_number(cells[column]) is not None for column in self._figures) and self._is_heading(
            index, cells
        ):
            return []
        try:
            results = self._results(place, cells) if self._is_a_result(place, cells) else []
        except TrickbookError as error:
            return [_Read(0, Row(place, self._headers, written, {}, str(error)))]
        return [
            _Read(order, Row(place, self._headers, written, fields, match=0)) for order, fields in results
        ]

    def _is_heading(self, index: int, cells: Cells) -> bool:
        """A title between the results, or a header again, perhaps of other columns."""
        filled = list(filter(None, cells))
        if signature(cells) == signature(self._headers):
            return True
        if len(filled) <= 2 and not (self._table.has_winners and len(filled) == 2):
            return self._take_title(" ".join(filled))
        if sum(key(cell) in RESULT_WORDS for cell in filled) and could_be_a_header(cells):
            top = [cells for _, cells in self._lines[index : index + _ROWS_SAMPLED]]
            table = table_under(top, 0, self._table.reading)
            if table.is_of_matches or table.own_totals:
                self._lay_out(table)
                return True
        return False

    def _is_a_result(self, place: Place, cells: Cells) -> bool:
        labels = [cell for column, cell in enumerate(cells) if cell and column not in self._figures]
        names = [cells[column] for role in NAMES for column in self._at.get(role, ())]
        if any(names) and labels and key(labels[0]) == "final":  # a round, here
            labels = []
        if any(map(is_a_footer, labels[:1] + names)) or not any(map(str.isalnum, "".join(cells))):
            return False
        if self._table.has_winners and sum(map(bool, names)) > 1:
            return True
        if not any(cells[column] for column in self._figures):
            if not any(names) or self._table.is_of_matches or sum(map(bool, cells)) == 1:
                self._findings.note(not_a_result(place, cells))
                self._carry(cells)
                return False
        elif names and not (any(names) or self._table.is_of_matches or self._cell(cells, "date")):
            self._findings.note(not_a_result(place, cells))  # such as the sums under the columns
            return False
        return True

    def _cell(self, cells: Cells, role: str) -> str:
        if role not in self._at:
            return ""
        return " ".join([cells[column] for column in self._at[role] if cells[column]])

    def _carry(self, cells: Cells) -> None:
        """A date or a round that is written once counts for the rows under it."""
        for role in ("date", "evening", "round"):
            if role in self._at and not is_as_above(text := self._cell(cells, role)):
                self._stated[role] = text

    def _results(self, place: Place, cells: Cells) -> list[tuple[int, Fields]]:
        self._carry(cells)
        if self._grid.spaced and sum(map(bool, cells)) != sum(map(bool, self._headers)):
            raise UnreadableError(
                tr(
                    "the cells are parted by spaces, so it is unclear which is empty. Write a dash in an empty cell."
                )
            )
        if any(as_number(cell) is not None for cell in cells[self._width :][:1]):
            raise UnreadableError(tr("the row has more cells than the header. Look for a stray separator."))
        needed = (*self._figures, *(column for role in (*NAMES, "date") for column in self._at.get(role, ())))
        if problem := error_in(cells[column] for column in needed):
            raise UnreadableError(problem)
        if self._table.is_of_matches:
            return [(0, self._when() | fields) for fields in self._match(cells)]
        return self._totals(place, cells)

    def _when(self) -> Fields:
        stated = self._stated
        fields: Fields = dict(
            self._calendar.fields(stated["date"]) if "date" in stated
            else self._calendar.fields(stated.get("evening", ""), may_be_a_name=True)
        )  # fmt: skip
        if digits := re.findall(r"\d+", plain(stated.get("round", ""))):
            fields["round"] = int(digits[0][:6])
        return fields

    def _match(self, cells: Cells) -> list[Fields]:
        sides = [self._team(cells, side) for side in (0, 1)]
        texts: Sequence[str] = [self._cell(cells, role) for role in ("points_a", "points_b")]
        if both := TWO_TOTALS.fullmatch(plain(self._cell(cells, "both_totals"))):
            texts = both.groups()
        elif not is_as_above(text := self._cell(cells, "both_totals")):
            raise UnreadableError(tr("“{text}” is not two totals. Write them as 1712-1388.", text=text[:40]))
        a, b = (None if is_as_above(text) or key(text) in ABSENT else whole_number(text) for text in texts)
        for side, (own, other) in enumerate(((a, b), (b, a))):
            if own and not other and sides[side] != NOBODY and sides[1 - side] == NOBODY:
                return [
                    {"detail": ROUND, "score": (own, None), "credited": True} | _seated(sides[side], NOBODY)
                ]
        fields = {"detail": MATCH} | _seated(*sides) | self._winner(cells, sides)
        if not (a or b or "winner" in fields):
            return []  # not played yet
        if a is not None or b is not None:
            fields["score"] = self._with_roem(cells, a, b)
        if "pit_a" in self._at:
            fields["pits"] = tuple(_count(self._cell(cells, role)) for role in ("pit_a", "pit_b"))
        if table := self._cell(cells, "match"):
            fields["match"] = f"{self._headers[self._at['match'][0]]} {table}" if table.isdecimal() else table
        return [fields]

    def _team(self, cells: Cells, side: int) -> tuple[str | None, ...]:
        """Two players, and the team's name."""
        letter, by_result = (
            "ab"[side],
            self._at.get(("winners", "losers")[side], []) if "losers" in self._at else [],
        )
        players = [self._cell(cells, f"player_{seat}") for seat in (side, side + 2)]
        team = self._cell(cells, f"team_{letter}")
        if len(by_result) == 2:
            players = [cells[column] for column in by_result]
        elif by_result:
            team = cells[by_result[0]]
        elif not any(role in self._at for role in NAMES) and f"points_{letter}" in self._at:
            team = names_in(self._headers[self._at[f"points_{letter}"][0]]) or ""
        names = (*players, team if as_number(team) is None else f"Team {as_number(team)}")
        return tuple(None if not name or is_dash(name) or _is_nobody(name) else name for name in names)

    def _winner(self, cells: Cells, sides: list[tuple[str | None, ...]]) -> Fields:
        if "losers" in self._at:
            if NOBODY in sides:
                raise UnreadableError(tr("a match needs the totals of both teams, or its winners."))
            return {"winner": "a"}
        written = self._cell(cells, "winners")
        if is_as_above(written):
            return {}
        words = set(key(written).split()) - {"en", "and", "team", "paar"}
        fitting = [
            "ab"[side]
            for side, names in enumerate(sides)
            if words and words <= set(key(" ".join(filter(None, names))).split())
        ]
        by_word = {RESULT_SIDES.get(" ".join(words)), {"1": 0, "2": 1}.get(" ".join(words))} - {None}
        fitting = fitting or ["ab"[side or 0] for side in by_word]
        if len(fitting) == 1 or RESULT_WORDS.get(key(written)) == "draw":
            return {"winner": fitting[0] if len(fitting) == 1 else "draw"}
        raise UnreadableError(tr("“{text}” is neither of the two teams.", text=written[:40]))

    def _with_roem(self, cells: Cells, a: int | None, b: int | None) -> tuple[int | None, int | None]:
        """Points that add up to whole deals still lack their roem."""
        if "roem_a" not in self._at or a is None or b is None:
            return a, b
        roem = [_count(self._cell(cells, role)) for role in ("roem_a", "roem_b")]
        if (a + b) % _DEAL_POINTS and (a + b - sum(roem)) % _DEAL_POINTS == 0:
            self._findings.note(tr("Each team's figure is read as its score, with the roem in it."))
            return a, b
        self._findings.note(tr("Each team's roem is added to its points."))
        return a + roem[0], b + roem[1]

    def _totals(self, place: Place, cells: Cells) -> list[tuple[int, Fields]]:
        is_absent = any(
            len(cell) > 2 and key(cell) in ABSENT and not self._table.roles[column]
            for column, cell in enumerate(cells[: len(self._headers)])
        )
        results, roem = [], self._roem_to_add(cells)
        for turn, column in enumerate(self._figures):
            total, credited = read_total(cells[column], self._findings)
            if total or (total == 0 and not self._table.is_large):
                fields = self._of_column(cells, column, turn) | {"score": (total + roem.get(column, 0), None)}
                results.append((turn, fields | ({"credited": True} if credited or is_absent else {})))
        if "total" in self._at and self._at["total"][0] not in self._figures:
            results += self._check_total(place, cells, [fields for _, fields in results])
        if (
            any(not fields.get("credited") for _, fields in results)
            and "pits" in self._at
            and not self._table.where("evening_total")
        ):
            results[-1][1]["pits"] = (sum(_count(cells[column]) for column in self._at["pits"]), None)
        return results if self._table.where("evening_total") else [(0, fields) for _, fields in results]

    def _roem_to_add(self, cells: Cells) -> dict[int, int]:
        """For each column of points, where the row's total shows that the roem is not in them yet."""
        roem = [as_number(cells[column]) or 0 for column in self._roem]
        points = sum(as_number(cells[column]) or 0 for column in self._figures) if roem else 0
        is_apart = roem and as_number(cells[self._at["total"][0]]) == points + sum(roem)
        return dict(zip(self._figures, roem, strict=True)) if is_apart else {}

    def _of_column(self, cells: Cells, column: int, turn: int) -> Fields:
        role, header = self._table.roles[column], self._headers[column]
        fields = self._when() | (who(header) if role == "player_total" else self._whose(cells))
        above = "".join(self._table.above[column : column + 1])
        if role == "evening_total" or above:
            evening = above or date_in(header) or header
            fields = {name: fields[name] for name in fields.keys() - {"date", "evening"}}
            fields |= self._calendar.fields(evening, may_be_a_name=True)
        if role == "round_total":
            fields["round"] = next(iter(self._table.columns[column].numbers), turn + 1)
        return fields | {"detail": ROUND if "round" in fields else EVENING}

    def _whose(self, cells: Cells) -> Fields:
        fields = (
            who(self._cell(cells, "player"))
            if "player" in self._at
            else _seated(self._team(cells, 0), NOBODY)
        )
        if not any(fields.get("players", ())) and not any(fields.get("teams", ())):
            raise UnreadableError(tr("a total needs one player or pair, and one number."))
        return fields

    def _check_total(self, place: Place, cells: Cells, results: list[Fields]) -> list[tuple[int, Fields]]:
        """A total without any rounds was credited. Any other is only compared, and may count the best evenings."""
        text, average = (
            cells[self._at["total"][0]],
            as_number(re.sub(r"[.,٫]\d{1,2}$", "", self._cell(cells, "average"))),
        )
        written, scores = as_number(text), sorted((fields["score"][0] for fields in results), reverse=True)
        if not results and not self._table.where("evening_total", "player_total"):
            total, _ = read_total(text, self._findings)
            credited = any(key(cells[column]) in ABSENT or is_dash(cells[column]) for column in self._figures)
            fields = self._when() | self._whose(cells) | {"detail": EVENING, "score": (total, None)}
            return [(0, fields | {"credited": credited})] if total else []
        if written is not None and scores:
            if (rank := as_number(self._cell(cells, "place").rstrip(".e"))) is not None:
                self._places.append((place, rank, written))
            played = [fields["score"][0] for fields in results if "credited" not in fields] or scores
            means = (
                sum(played) / len(played),
                *(written / count for count in range(1, len(self._figures) + 1)),
            )
            if written not in (
                list(accumulate(scores)) if self._table.where("evening_total") else [sum(scores)]
            ):
                self._mismatch(place, written, sum(scores))
            elif average is not None and all(abs(average - mean) > 1 for mean in means):
                self._mismatch(place, average, round(means[0]))
        return []

    def _mismatch(self, place: Place, written: int, right: int) -> None:
        self._findings.note(
            tr(
                "{place}: the sheet has {written}, but the results give {right}. The results count.",
                place=place,
                written=number(written),
                right=number(right),
            )
        )

    def check_places(self) -> None:
        for (_, rank, total), (place, next_rank, next_total) in pairwise(self._places):
            if next_rank > rank and next_total > total:
                self._findings.note(
                    tr("{place}: the place does not follow the totals. The totals count.", place=place)
                )


def _is_nobody(name: str) -> bool:
    return len(name) > 2 and "&" not in name and key(name) in ABSENT


def _seated(a: tuple[str | None, ...], b: tuple[str | None, ...]) -> Fields:
    return {"players": (a[0], b[0], a[1], b[1]), "teams": (a[2], b[2])}


def _count(text: str) -> int:
    return 0 if is_as_above(text) or key(text) in ABSENT or is_error(text) else whole_number(text)


def _number_repeats(rows: list[Row]) -> None:
    """Where most players have several rows on one day, those are its rounds."""
    totals = [row.fields for row in rows if row.fields.get("detail") == EVENING and "date" in row.fields]
    keys = [(fields["date"], fields.get("players"), fields.get("teams")) for fields in totals]
    if 2 * len(set(keys)) <= len(keys) and len(
        set(zip(keys, (each["score"] for each in totals), strict=True))
    ) > len(set(keys)):
        seen: Counter[object] = Counter()
        for fields, each in zip(totals, keys, strict=True):
            seen[each] += 1
            assert isinstance(fields, dict)
            fields |= {"detail": ROUND, "round": seen[each]}


def note_odd_totals(rows: list[Row], findings: Findings) -> None:
    """A digit too many or too few."""
    for detail in (MATCH, ROUND, EVENING):
        totals = [
            (row.place, total)
            for row in rows
            if row.fields.get("detail") == detail and not row.fields.get("credited")
            for total in _scores(row)
        ]
        usual = median(total for _, total in totals) if totals else 0
        odd = [each for each in totals if not usual / _ODD / 2 < each[1] < usual * _ODD]
        for place, total in odd[:5] if usual >= SMALLEST_SHARE else ():
            findings.note(
                tr(
                    "{place}: {total} is far from the other totals. Check it.",
                    place=place,
                    total=number(total),
                )
            )


def _scores(row: Row) -> list[int]:
    score: Any = row.fields.get("score", ())
    return [total for total in score if total is not None]
