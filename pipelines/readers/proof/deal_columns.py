"""Asking about a column or a remark on a sheet of deals that was not understood, and could change a score."""

import re
from collections.abc import Sequence
from contextlib import suppress

from trickbook.engine.errors import UnreadableError
from trickbook.engine.games.klaverjas.scoring import PIT_BONUS
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import as_number, plain
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import Place
from trickbook.pipelines.readers.proof.asking import KEEP, LEAVE_OUT, Asker, slug
from trickbook.pipelines.readers.result_sheets.figures import amount_in
from trickbook.pipelines.readers.sheets.marks import marks_in_prose
from trickbook.pipelines.readers.tables.profile import Profile
from trickbook.pipelines.readers.vocabulary import PIT, read_suit

REMARK = "remark-"  # how the ids of those questions start
_MARKS = ("pit", "nat", "made", "revoke", "doubled", "overruled")
_AMOUNT = re.compile(r"(?<!\S)(?:[-+]\d{2,3}|\d{1,2}0(?!\S))")


def ask_about_columns(profiles: Sequence[Profile], roles: Sequence[str], asker: Asker) -> dict[int, str]:
    """The roles that the user has chosen. The deals may yet show that a question is needless."""
    answers: dict[int, str] = {}
    for column in (each for each in profiles if not roles[each.index]):
        is_twice = bool(column.header) and sum(each.header == column.header for each in profiles) == 2
        choices = _what_it_could_be(
            column, roles if is_twice else [*roles, *answers.values()], is_twice, asker
        )
        if choices and (answer := asker.about_column(column, ("ignore", *choices))):
            answers[column.index] = answer
    return answers


def _what_it_could_be(column: Profile, roles: Sequence[str], is_twice: bool, asker: Asker) -> list[str]:
    has_roem = asker.reading.rules is None or game_of(asker.reading.rules).has_roem
    choices = ["maker"] if has_roem and "maker" not in roles and _could_name_makers(column) else []
    if (column.has_figures or column.has_ticks) and any(map(amount_in, column.written)):
        marks = _MARKS if has_roem else ("doubled", "overruled")
        bonuses = (["bonus"] if is_twice else ["bonus_a", "bonus_b"]) * has_roem
        choices += [each for each in (*marks, *bonuses) if not any(role.startswith(each) for role in roles)]
    return choices


def _could_name_makers(column: Profile) -> bool:
    """Makers with the lower figure went nat, which nothing else on the sheet may show."""
    with suppress(UnreadableError):
        if all(read_suit(cell) >= 0 and len(cell) > 1 for cell in column.written):
            return False
    names = set(map(plain, column.written))
    return 2 <= len(names) <= 4 < len(column.written) >= 0.7 * column.rows and not column.has_dates


def ask_about_remark(place: Place, remark: str, row: Cells, asker: Asker) -> bool:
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
    return asker.ask(REMARK + slug(remark), text, answers) != LEAVE_OUT
