"""Asking about a column or a remark on a sheet of deals that was not understood, and could change a score."""

import re
from collections.abc import Sequence
from contextlib import suppress

from trickbook.engine.errors import UnreadableError
from trickbook.engine.games.klaverjas.scoring import PIT_BONUS
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import Cells, as_number, plain
from trickbook.pipelines.readers.log import Place
from trickbook.pipelines.readers.proof.asking import KEEP, LEAVE_OUT, ask_about_column, slug
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.result_sheets.figures import amount_in
from trickbook.pipelines.readers.sheets.marks import marks_in_prose
from trickbook.pipelines.readers.tables.columns import AnyColumn, Column, Columns
from trickbook.pipelines.readers.vocabulary import PIT, read_suit

REMARK = "remark-"  # how the ids of those questions start
_MARKS = ("pit", "nat", "made", "revoke", "doubled", "overruled")
_AMOUNT = re.compile(r"(?<!\S)(?:[-+]\d{2,3}|\d{1,2}0(?!\S))")


def ask_about_columns(columns: Columns[AnyColumn], reading: Reading) -> dict[AnyColumn, str]:
    """The roles that the user has chosen. The deals may yet show that a question is needless."""
    roles, answers = columns.roles, dict[AnyColumn, str]()
    for column in columns.where(""):
        is_twice = bool(column.header) and columns.headers.count(column.header) == 2
        taken = roles if is_twice else [*roles, *answers.values()]
        choices = _what_it_could_be(column, taken, is_twice, any(game.has_roem for game in reading.games))
        if choices and (answer := ask_about_column(column, ("ignore", *choices), reading)):
            answers[column] = answer
    return answers


def _what_it_could_be(column: Column, roles: Sequence[str], is_twice: bool, has_roem: bool) -> list[str]:
    choices = ["maker"] if has_roem and "maker" not in roles and _could_name_makers(column) else []
    if (column.has_figures or column.has_ticks) and any(map(amount_in, column.written)):
        marks = _MARKS if has_roem else ("doubled", "overruled")
        bonuses = (["bonus"] if is_twice else ["bonus_a", "bonus_b"]) * has_roem
        choices += [each for each in (*marks, *bonuses) if not any(role.startswith(each) for role in roles)]
    return choices


def _could_name_makers(column: Column) -> bool:
    """Makers with the lower figure went nat, which nothing else on the sheet may show."""
    with suppress(UnreadableError):
        if all(read_suit(cell) >= 0 and len(cell) > 1 for cell in column.written):
            return False
    names = set(map(plain, column.written))
    return 2 <= len(names) <= 4 < len(column.written) >= 0.7 * column.rows and not column.has_dates


def ask_about_remark(place: Place, remark: str, row: Cells, reading: Reading) -> bool:
    """Whether the deal stands as written, though its remark may have a figure that the row lacks."""
    known = {*map(as_number, row), PIT_BONUS * (PIT in marks_in_prose(remark))}
    if all(abs(int(amount)) in known for amount in _AMOUNT.findall(plain(remark))):
        return True
    text = tr(
        "{place}: the remark “{text}” has a figure that is not in the deal's score. Does the deal count as written?",
        place=place,
        text=remark[:40],
    )
    answers = {KEEP: tr("Yes: the remark changes no score"), LEAVE_OUT: tr("No: leave the deal out")}
    return reading.ask(REMARK + slug(remark), text, answers) != LEAVE_OUT
