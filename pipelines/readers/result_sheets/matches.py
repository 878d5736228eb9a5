"""A row of a sheet by table: two teams, and their totals or the winners."""

from collections.abc import Mapping
from typing import TypeAlias

from trickbook.engine.errors import UnreadableError
from trickbook.engine.games.klaverjas.scoring import ALL_POINTS
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import Cells, as_number, is_as_above, is_dash, plain, whole_number
from trickbook.pipelines.readers.deal_scoring import Pair
from trickbook.pipelines.readers.log import Fields
from trickbook.pipelines.readers.result_sheets.figures import NOBODY, read_count
from trickbook.pipelines.readers.result_sheets.sizes import MATCH, ROUND
from trickbook.pipelines.readers.result_sheets.table import NAMES, ResultTable, two_totals
from trickbook.pipelines.readers.sheets.headers import PLAYERS, names_in
from trickbook.pipelines.readers.tables.columns import TWO_TOTALS, cells_under
from trickbook.pipelines.readers.vocabulary import ABSENT, RESULT_SIDES, RESULT_WORDS, key

_SIDES = RESULT_SIDES | {"1": 0, "2": 1}

Team: TypeAlias = tuple[str | None, ...]  # two players, and the team's name


def read_match(table: ResultTable, cells: Cells) -> tuple[str, Fields] | None:
    """Its detail and its fields, or None for a match that was not played yet."""
    row = table.by_role(cells)
    sides = [team_in(table, cells, row, side) for side in (0, 1)]
    a, b = _totals(row)
    for side, (own, other) in enumerate(((a, b), (b, a))):
        if own and not other and sides[side] != NOBODY and sides[1 - side] == NOBODY:
            return ROUND, {"score": (own, None), "credited": True} | seated(sides[side], NOBODY)
    fields = seated(*sides) | _winner(table, row["winners"], sides)
    if not (a or b or "winner" in fields):
        return None
    if a is not None or b is not None:
        fields["score"] = (a, b) if a is None or b is None else _with_extras(table, row, a, b)
    if table.where("pit_a", "pit_b"):
        fields["pits"] = _counts(row, "pit")
    if name := row["match"]:
        number = as_number(name)
        fields["match"] = name if number is None else f"{table.where('match')[0].header} {number}"
    return MATCH, fields


def _totals(row: Mapping[str, str]) -> list[int | None]:
    if not (is_as_above(text := row["both_totals"]) or TWO_TOTALS.fullmatch(plain(text))):
        raise UnreadableError(tr("“{text}” is not two totals. Write them as 1712-1388.", text=text[:40]))
    return [
        None if is_as_above(text) or key(text) in ABSENT else whole_number(text) for text in two_totals(row)
    ]


def _counts(row: Mapping[str, str], kind: str) -> Pair:
    return read_count(row[f"{kind}_a"]), read_count(row[f"{kind}_b"])


def _winner(table: ResultTable, written: str, sides: list[Team]) -> Fields:
    if table.where("losers"):
        if NOBODY in sides:
            raise UnreadableError(tr("a match needs the totals of both teams, or its winners."))
        return {"winner": "a"}
    if is_as_above(written):
        return {}
    words = set(key(written).split()) - {"en", "and", "team", "paar"}
    names = [set(key(" ".join(filter(None, team))).split()) for team in sides]
    fitting = [side for side in (0, 1) if words and words <= names[side]]
    if not fitting and " ".join(words) in _SIDES:
        fitting = [_SIDES[" ".join(words)]]
    if len(fitting) == 1 or RESULT_WORDS.get(key(written)) == "draw":
        return {"winner": "ab"[fitting[0]] if len(fitting) == 1 else "draw"}
    raise UnreadableError(tr("“{text}” is neither of the two teams.", text=written[:40]))


def _with_extras(table: ResultTable, row: Mapping[str, str], a: int, b: int) -> Pair:
    """Points that add up to whole deals still lack their roem."""
    if table.where("roem_a", "roem_b"):
        roem = _counts(row, "roem")
        if (a + b) % ALL_POINTS and (a + b - sum(roem)) % ALL_POINTS == 0:
            table.reading.note(tr("Each team's figure is read as its score, with the roem in it."))
        else:
            table.reading.note(tr("Each team's roem is added to its points."))
            a, b = a + roem[0], b + roem[1]
    penalty_a, penalty_b = _counts(row, "penalty")
    return a - abs(penalty_a), b - abs(penalty_b)


def team_in(table: ResultTable, cells: Cells, row: Mapping[str, str], side: int) -> Team:
    """`row` has the same cells by role."""
    first, second, team = row[PLAYERS[side]], row[PLAYERS[side + 2]], row[("team_a", "team_b")[side]]
    by_result = table.where(("winners", "losers")[side]) if table.where("losers") else []
    if len(by_result) == 2:
        first, second = cells_under(by_result, cells)
    elif by_result:
        team = cells[by_result[0].index]
    elif not table.where(*NAMES) and (points := table.where(("points_a", "points_b")[side])):
        team = names_in(points[0].header) or ""
    if "&" not in team and (number := as_number(team)) is not None:
        team = f"Team {number}"
    return _name_in(first), _name_in(second), _name_in(team)


def _name_in(cell: str) -> str | None:
    is_nobody = "&" not in cell and (not cell or is_dash(cell) or (len(cell) > 2 and key(cell) in ABSENT))
    return None if is_nobody else cell


def seated(a: Team, b: Team) -> Fields:
    return {"players": (a[0], b[0], a[1], b[1]), "teams": (a[2], b[2])}
