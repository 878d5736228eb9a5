"""A row of a sheet by table: two teams, and their totals or the winners."""

from collections.abc import Sequence
from typing import TypeAlias

from trickbook.engine.errors import UnreadableError
from trickbook.engine.games.klaverjas.scoring import ALL_POINTS
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import as_number, is_as_above, is_dash, plain, whole_number
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import Findings
from trickbook.pipelines.readers.result_sheets.blocks import ResultLine
from trickbook.pipelines.readers.result_sheets.figures import NOBODY, read_count
from trickbook.pipelines.readers.result_sheets.groups import Fields, Result, Results
from trickbook.pipelines.readers.result_sheets.shapes import NAMES, ResultTable
from trickbook.pipelines.readers.result_sheets.sizes import MATCH, ROUND
from trickbook.pipelines.readers.sheets.headers import names_in
from trickbook.pipelines.readers.tables.profile import TWO_TOTALS
from trickbook.pipelines.readers.vocabulary import ABSENT, RESULT_SIDES, RESULT_WORDS, key

Team: TypeAlias = tuple[str | None, ...]  # two players, and the team's name


class MatchRows:
    def __init__(self, sheet: str, table: ResultTable, found: Results, findings: Findings) -> None:
        self._sheet, self._table, self._found, self._findings = sheet, table, found, findings
        self._cell = table.cell

    def read(self, line: ResultLine) -> None:
        cells = line.cells
        sides = [team_in(self._table, cells, side) for side in (0, 1)]
        a, b = self._totals(cells)
        for side, (own, other) in enumerate(((a, b), (b, a))):
            if own and not other and sides[side] != NOBODY and sides[1 - side] == NOBODY:
                self._add(line, ROUND, {"score": (own, None), "credited": True} | seated(sides[side], NOBODY))
                return
        fields = seated(*sides) | self._winner(cells, sides)
        if not (a or b or "winner" in fields):
            return  # not played yet
        if a is not None or b is not None:
            fields["score"] = (a, b) if a is None or b is None else self._with_extras(cells, a, b)
        if self._table.where("pit_a", "pit_b"):
            fields["pits"] = self._counts(cells, "pit")
        if table := self._cell(cells, "match"):
            header = self._table.headers[self._table.where("match")[0]]
            fields["match"] = table if as_number(table) is None else f"{header} {as_number(table)}"
        self._add(line, MATCH, fields)

    def _add(self, line: ResultLine, detail: str, fields: Fields) -> None:
        result = Result(line.place, self._table.headers, line.written, fields)
        self._found.group(self._sheet, line.heading, detail).results.append(result)

    def _totals(self, cells: Cells) -> list[int | None]:
        texts: Sequence[str] = [self._cell(cells, role) for role in ("points_a", "points_b")]
        if not is_as_above(text := self._cell(cells, "both_totals")):
            if not (both := TWO_TOTALS.fullmatch(plain(text))):
                raise UnreadableError(
                    tr("“{text}” is not two totals. Write them as 1712-1388.", text=text[:40])
                )
            texts = both.groups()
        return [None if is_as_above(text) or key(text) in ABSENT else whole_number(text) for text in texts]

    def _counts(self, cells: Cells, kind: str) -> tuple[int, int]:
        return read_count(self._cell(cells, f"{kind}_a")), read_count(self._cell(cells, f"{kind}_b"))

    def _winner(self, cells: Cells, sides: list[Team]) -> Fields:
        if self._table.where("losers"):
            if NOBODY in sides:
                raise UnreadableError(tr("a match needs the totals of both teams, or its winners."))
            return {"winner": "a"}
        written = self._cell(cells, "winners")
        if is_as_above(written):
            return {}
        words = set(key(written).split()) - {"en", "and", "team", "paar"}
        names = [set(key(" ".join(filter(None, team))).split()) for team in sides]
        fitting = [letter for letter, known in zip("ab", names, strict=True) if words and words <= known]
        by_word = {RESULT_SIDES.get(" ".join(words)), {"1": 0, "2": 1}.get(" ".join(words))} - {None}
        fitting = fitting or ["ab"[side or 0] for side in by_word]
        if len(fitting) == 1 or RESULT_WORDS.get(key(written)) == "draw":
            return {"winner": fitting[0] if len(fitting) == 1 else "draw"}
        raise UnreadableError(tr("“{text}” is neither of the two teams.", text=written[:40]))

    def _with_extras(self, cells: Cells, a: int, b: int) -> tuple[int, int]:
        """Points that add up to whole deals still lack their roem."""
        if self._table.where("roem_a", "roem_b"):
            roem = self._counts(cells, "roem")
            if (a + b) % ALL_POINTS and (a + b - sum(roem)) % ALL_POINTS == 0:
                self._findings.note(tr("Each team's figure is read as its score, with the roem in it."))
            else:
                self._findings.note(tr("Each team's roem is added to its points."))
                a, b = a + roem[0], b + roem[1]
        if self._table.where("penalty_a", "penalty_b"):
            penalties = self._counts(cells, "penalty")
            a, b = a - abs(penalties[0]), b - abs(penalties[1])
        return a, b


def team_in(table: ResultTable, cells: Cells, side: int) -> Team:
    first, second = table.cell(cells, f"player_{side}"), table.cell(cells, f"player_{side + 2}")
    team = table.cell(cells, ("team_a", "team_b")[side])
    by_result = table.where(("winners", "losers")[side]) if table.where("losers") else []
    if len(by_result) == 2:
        first, second = (cells[column] for column in by_result)
    elif by_result:
        team = cells[by_result[0]]
    elif not table.where(*NAMES) and (points := table.where(("points_a", "points_b")[side])):
        team = names_in(table.headers[points[0]]) or ""
    if "&" not in team and (number := as_number(team)) is not None:
        team = f"Team {number}"
    return _name_in(first), _name_in(second), _name_in(team)


def _name_in(cell: str) -> str | None:
    is_nobody = "&" not in cell and (not cell or is_dash(cell) or (len(cell) > 2 and key(cell) in ABSENT))
    return None if is_nobody else cell


def seated(a: Team, b: Team) -> Fields:
    return {"players": (a[0], b[0], a[1], b[1]), "teams": (a[2], b[2])}
