"""The layout of a sheet of deals: each column's role, mended where the columns together show better."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import Cells, as_number, plain
from trickbook.pipelines.readers.proof.deal_columns import ask_about_columns
from trickbook.pipelines.readers.reading import Layout, Reading
from trickbook.pipelines.readers.sheets.column_rules import DealColumn, find_role
from trickbook.pipelines.readers.sheets.headers import (
    FIGURES,
    SHARED_ROLES,
    Meaning,
    could_be_a_team,
    is_id,
    meaning_of,
    meaning_of_role,
    team_columns,
)
from trickbook.pipelines.readers.sheets.marks import read_roem, split_remark
from trickbook.pipelines.readers.sheets.missing_columns import check_columns_suffice, is_enough
from trickbook.pipelines.readers.tables.column_mapping import signature, told_roles
from trickbook.pipelines.readers.tables.columns import TOLD, Columns
from trickbook.pipelines.readers.vocabulary import DOUBLED, OVERRULED, SIDE, YES_OR_NO, key

_MOSTLY = 0.6


def find_layout(headers: Cells, body: Sequence[Cells], reading: Reading, *, has_year: bool) -> Layout:
    """`headers` is empty for a sheet that has none. `body` is some of the rows under them."""
    columns = Columns(DealColumn.all_under(headers, body, told_roles(headers, reading)))
    reading = reading.for_layout(signature(columns.headers))
    _read_headers(columns)
    for column in columns:
        column.settle(*find_role(column, columns, has_year=has_year))
    _settle_rivals(columns)
    teams = _find_named_teams(columns, reading)
    if not columns.is_mapped:
        _find_tricks(columns, reading)
    if any(game.has_roem for game in reading.games):
        _find_roem(columns, reading)
    answers = ask_about_columns(columns, reading) if is_enough(columns.roles, reading) else {}
    for column, answer in answers.items():
        column.meaning = meaning_of_role(answer)
    for column, answer in answers.items():
        column.settle(find_role(column, columns, has_year=has_year)[0] or answer, TOLD)
    for name in (column.header for column in columns.where("match") if column.meaning.kind == "date"):
        reading.note(tr("Column “{name}” holds no whole dates, so it only names the matches.", name=name))
    layout = columns.describe(reading.layout, reading, teams)
    check_columns_suffice(columns, reading)
    return layout


def _read_headers(columns: Columns[DealColumn]) -> None:
    headers = columns.headers
    teams = team_columns(headers)
    for index, (column, header) in enumerate(zip(columns, headers, strict=True)):
        meaning = Meaning(SIDE, teams.index(index)) if index in teams else meaning_of(header)
        # Programs tell equal headers apart by numbering the second: `Roem` and `Roem.1`.
        if header[-1:].isdecimal() and (stem := header.rstrip("0123456789._ ")) in headers[:index]:
            meaning = columns[headers.index(stem)].meaning
        elif meaning.kind in (SIDE, *FIGURES) and is_id(header):
            meaning = Meaning("ignore")
        elif not meaning and (marks := split_remark(header)[0] & {DOUBLED, OVERRULED}):
            meaning = Meaning(min(marks))  # such as `Kraak wij` or `Strafpunten`
        elif meaning == Meaning("tricks") and _is_answers(column.cells):
            meaning = Meaning("made")
        column.meaning = meaning
    for column in columns:
        column.meaning = meaning_of_role(column.told) if column.told else column.meaning


def _settle_rivals(columns: Columns[DealColumn]) -> None:
    """Of two columns with one role, one may give way."""
    for column in columns:
        rivals = [other for other in columns.where(column.role) if other is not column]
        if column.told or column.role in SHARED_ROLES or not rivals:
            continue
        if any(other.told for other in rivals) or column.role == "deal" or not column.cells:
            column.role = "ignore"
        elif column.role.startswith("points_") and column.meaning.kind == SIDE != rivals[0].meaning.kind:
            # "Us" beside "Points us" is what goes on the score sheet.
            column.role = column.role.replace("points", "score")


def _find_named_teams(columns: Columns[DealColumn], reading: Reading) -> tuple[str, ...]:
    """Where no header says whose figures it has, two unknown ones over figures are the teams' names."""
    if any(meaning_of_role(column.role).kind in ("points", "score", "total") for column in columns):
        return ()
    found = [each for each in columns.where("") if could_be_a_team(each.header) and each.has_figures]
    if len(found) != 2 or max(len(each.cells) for each in found) < 2:
        return ()
    a, b = found
    makers = {plain(cell) for column in columns.where("maker")[:1] for cell in column.cells}
    if columns.where("tricks") and makers.isdisjoint((plain(a.header), plain(b.header))):
        return ()  # the deals can be scored without them, so they may be anything
    a.role, b.role = "points_a", "points_b"
    reading.note(tr("“{a}” and “{b}” are read as the names of the teams.", a=a.header, b=b.header))
    return a.header, b.header


def _find_tricks(columns: Columns[DealColumn], reading: Reading) -> None:
    """Whatever their headers say, two columns that keep adding up to all the tricks are tricks."""
    for kind in ("points", "score", "total"):
        a, b = (next(iter(columns.where(f"{kind}_{team}")), None) for team in "ab")
        if not (a and b) or columns.where("tricks_a"):
            continue
        pairs = list(zip(map(as_number, a.cells), map(as_number, b.cells), strict=False))
        sums = Counter(x + y for x, y in pairs if x is not None and y is not None and min(x, y) >= 0)
        if any(sums[game.tricks] > max(1, _MOSTLY * len(pairs)) for game in reading.games):
            a.role, b.role = "tricks_a", "tricks_b"
            reading.note(tr("The teams' columns add up to the tricks of a deal, so they are read as tricks."))


def _find_roem(columns: Columns[DealColumn], reading: Reading) -> None:
    """Under any header, roem is known by its place after each team's points, and by its figures."""
    after = {left.role: column for left, column in pairwise(columns) if not column.role}
    a, b = after.get("points_a"), after.get("points_b")
    if not (a and b) or any("roem" in role for role in columns.roles):
        return
    with suppress(TrickbookError):
        if sum(map(read_roem, a.cells + b.cells)):
            a.role, b.role = "roem_a", "roem_b"
            reading.note(tr("The column after each team's points is read as its roem."))


def _is_answers(cells: list[str]) -> bool:
    return bool(cells) and all(cell.isalpha() and key(cell) in YES_OR_NO for cell in cells)
