"""The role of one column on a sheet of deals, from its header, its cells and the columns beside it."""

from collections.abc import Sequence
from itertools import groupby

from trickbook.engine.language import later
from trickbook.pipelines.readers.cells import as_number
from trickbook.pipelines.readers.dates import is_partial_date
from trickbook.pipelines.readers.sheets.headers import FIGURES, ONE_OR_TWO, ROLES, Meaning
from trickbook.pipelines.readers.sheets.marks import is_mark, marks_in_prose, split_remark
from trickbook.pipelines.readers.tables.columns import TOLD, Column
from trickbook.pipelines.readers.vocabulary import (
    DEFENDERS,
    MAKERS,
    PLAYER,
    ROUND,
    SIDE,
    SOME_TEAM,
    TEAMS,
    YES_OR_NO,
    key,
)

_SUFFIXES = {0: "_a", 1: "_b", MAKERS: "", DEFENDERS: "_defenders", None: ""}
_SHORTEST_MATCH = 3  # deals
_ROUND_THE_TABLE = 4  # deals


class DealColumn(Column):
    meaning = Meaning()


def find_role(column: DealColumn, columns: Sequence[DealColumn], *, has_year: bool) -> tuple[str, str]:
    """With the reason for it. `has_year` says that the sheet's title has one."""
    (kind, side, _), meanings = column.meaning, [each.meaning for each in columns]
    is_vague = not kind or (kind in FIGURES and kind != "roem" and side is None)
    if column.told:
        return column.told, TOLD
    if is_vague and _holds_marks(column):
        return "remarks", later("Its cells are marks such as nat and pit.")
    if kind in (ROUND, "match"):
        return _of_rounds(column, columns)
    if kind == SIDE:
        return _of_a_team(column, columns)
    if kind in FIGURES and side is None:
        side = _side_by_place(column, columns)
        why = later("Its header names no team, so its place has to show whose it is.")
        return "" if side is None else _role(kind, side), why
    if kind in ONE_OR_TWO and side is None and _flanks_a_team(column.meaning, meanings):
        why = later("Its header stands twice, once for each team.")
        return _role(kind, _side_by_place(column, columns)), why
    if kind == "date" and any(map(key, column.cells)) and all(map(is_partial_date, set(column.cells))):
        return _of_partial_dates(column, meanings.count(column.meaning) > 1, has_year)
    return _by_header(column, meanings)


def _by_header(column: DealColumn, meanings: list[Meaning]) -> tuple[str, str]:
    kind, side, number = column.meaning
    if kind == SOME_TEAM and Meaning("bid") in meanings and Meaning("maker") not in meanings:
        return "maker", later("Beside a bid, a team is the one that bid.")
    if number is not None and sum(each.kind == PLAYER for each in meanings) == 4:
        first = 0 if Meaning(PLAYER, number=0) in meanings else 1
        return f"player_{number - first}", later("It is one of four numbered players.")
    if kind == "made" and max(column.figures, default=0) > 1:
        return "tricks", later("Its cells count the tricks that were made.")
    return _role(kind, side), later("There is only its header to go by.")


def _of_partial_dates(column: Column, has_rival: bool, has_year: bool) -> tuple[str, str]:
    if has_year and column.has_dates and not has_rival:
        return "date", later("The title gives the year of its dates.")
    return "ignore" if has_rival else "match", later("Its cells are not whole dates.")


def _of_rounds(column: DealColumn, columns: Sequence[DealColumn]) -> tuple[str, str]:
    is_round = column.meaning.kind == ROUND
    if column.has_text():
        names_teams = all(len(cell) > 1 and key(cell) in TEAMS for cell in column.cells)
        why = later("Its cells are words, so it numbers nothing.")
        return "ignore" if is_round else "maker" if names_teams else "match", why
    why = later("A number that changes on every row is the deal's. One that repeats is the match's.")
    runs = [len(list(run)) for _, run in groupby(column.cells)]
    counts_rows = len(runs) == len(column.cells) > max(2, column.rows / 2)
    numbering = next((each for each in columns if each.meaning == Meaning("deal")), None)
    if numbering is None:
        repeats = not is_round or 2 * len(runs) <= len(column.cells) or 3 * len(runs) <= column.rows
        return "match" if repeats and not counts_rows else "deal", why
    deals = list(filter(None, numbering.figures))
    in_fours = set(runs[:-1]) == {_ROUND_THE_TABLE} and deals == sorted(deals)
    return "ignore" if is_round and (counts_rows or in_fours) else "match", why


def _of_a_team(column: DealColumn, columns: Sequence[DealColumn]) -> tuple[str, str]:
    cells, side = column.cells, column.meaning.side
    has_figures = any(each.meaning.kind in ("points", "score") for each in columns)
    if has_figures and all(_is_steady(each) for each in columns if each.meaning.kind == SIDE):
        return _role("team", side), later("Its number stays the same from deal to deal, so it is a team's.")
    names = column.has_text() and (has_figures or not any(cell[0].isdecimal() for cell in cells))
    why = later("Its header is a team, and its cells show whether it holds names or figures.")
    return _role("team" if names or (has_figures and not cells) else "points", side), why


def _is_steady(column: Column) -> bool:
    return 0 < _SHORTEST_MATCH * len(list(groupby(column.cells))) <= column.rows and "0" not in column.cells


def _role(kind: str, side: int | None) -> str:
    return role if (role := kind + _SUFFIXES[side]) in ROLES else ""


def _flanks_a_team(meaning: Meaning, meanings: list[Meaning]) -> bool:
    """Whether the header stands twice, with a team's column between the two."""
    alike = [index for index, each in enumerate(meanings) if each == meaning]
    return len(alike) == 2 and any(each.side in (0, 1) for each in meanings[alike[0] : alike[1]])


def _side_by_place(column: DealColumn, columns: Sequence[DealColumn]) -> int | None:
    """For a header such as `Roem`, which names no team. Two of them go to the teams in their order."""
    kind, meanings = column.meaning.kind, [each.meaning for each in columns]
    alike = [each for each in columns if each.meaning == column.meaning]
    sided = [meaning for meaning in meanings if meaning.side is not None]
    figures = [meaning for meaning in sided if meaning.kind != "team"] or sided
    order = list(dict.fromkeys(meaning.side for meaning in figures)) or [0, 1]
    if len(alike) == len(order) == 2:
        return order[alike.index(column)]
    if len(alike) > 1 or kind in ("score", "total"):
        return None
    beside_teams = any(each.kind in ("points", "score") and each.side in (0, 1) for each in figures)
    by_makers = not {Meaning("points"), Meaning("points", MAKERS)}.isdisjoint(meanings)
    return MAKERS if kind == "tricks" or (by_makers and not beside_teams) else None


def _holds_marks(column: Column) -> bool:
    """Among other texts a single letter proves nothing: N may be "no". On every row it is an initial or a tick."""
    texts = column.written
    marks = [text for text in texts if is_mark(text) or marks_in_prose(text)]
    if not marks or not column.has_text(marks_too=True):
        return False
    if max(map(len, marks)) > 1:
        return True
    if len(marks) == column.rows > 3 or any(
        YES_OR_NO.get(key(text)) or as_number(text) is not None for text in texts
    ):
        return False
    return 2 * len(marks) >= len(texts) or len({split_remark(mark)[0] for mark in marks}) > 1
