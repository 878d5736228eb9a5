"""The rules that give a column its role. The role "" is for one that is not understood."""

from itertools import groupby

from trickbook.engine.language import later
from trickbook.pipelines.readers.cells import as_number
from trickbook.pipelines.readers.dates import is_partial_date
from trickbook.pipelines.readers.sheets.headers import FIGURES, ONE_OR_TWO, ROLES, Meaning
from trickbook.pipelines.readers.sheets.marks import is_mark, marks_in_prose, split_remark
from trickbook.pipelines.readers.tables.profile import Profile
from trickbook.pipelines.readers.tables.rule_chain import RuleChain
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


class Column:
    """One column among the others."""

    def __init__(self, index: int, meanings: list[Meaning], profiles: list[Profile]) -> None:
        self.index, self.meanings, self.profiles, self.profile = index, meanings, profiles, profiles[index]
        self.kind, self.side, self.number = meanings[index]
        self.cells, self.rows, self.told = self.profile.cells, self.profile.rows, self.profile.told
        self.alike = [other for other, meaning in enumerate(meanings) if meaning == meanings[index]]

    def stands_beside(self, kind: str) -> bool:
        return Meaning(kind) in self.meanings


COLUMN_RULES = RuleChain[[Column], str]()


@COLUMN_RULES.rule(later("You said what it holds."))
def _mapped(column: Column) -> str | None:
    return column.told


@COLUMN_RULES.rule(later("Its cells are marks such as nat and pit."))
def _marks(column: Column) -> str | None:
    is_vague = not column.kind or (column.kind in FIGURES and column.kind != "roem" and column.side is None)
    return "remarks" if is_vague and _holds_marks(column.profile) else None


@COLUMN_RULES.rule(later("Its cells are not whole dates."))
def _partial_dates(column: Column) -> str | None:
    if column.kind == "date" and any(map(key, column.cells)) and all(map(is_partial_date, set(column.cells))):
        return "ignore" if len(column.alike) > 1 else "match"
    return None


@COLUMN_RULES.rule(later("Beside a bid, a team is the one that bid."))
def _bidding_team(column: Column) -> str | None:
    beside_a_bid = column.stands_beside("bid") and not column.stands_beside("maker")
    return "maker" if column.kind == SOME_TEAM and beside_a_bid else None


@COLUMN_RULES.rule(later("Its cells are words, so it numbers nothing."))
def _named_rounds(column: Column) -> str | None:
    if column.kind not in (ROUND, "match") or not column.profile.has_text():
        return None
    names_teams = all(len(cell) > 1 and key(cell) in TEAMS for cell in column.cells)
    return "ignore" if column.kind == ROUND else "maker" if names_teams else "match"


@COLUMN_RULES.rule(
    later("A number that changes on every row is the deal's. One that repeats is the match's.")
)
def _numbered_rounds(column: Column) -> str | None:
    if column.kind not in (ROUND, "match"):
        return None
    runs = [len(list(run)) for _, run in groupby(column.cells)]
    counts_rows = len(runs) == len(column.cells) > max(2, column.rows / 2)
    if not column.stands_beside("deal"):
        repeats = column.kind == "match" or 2 * len(runs) <= len(column.cells) or 3 * len(runs) <= column.rows
        return "match" if repeats and not counts_rows else "deal"
    deals = list(filter(None, column.profiles[column.meanings.index(Meaning("deal"))].figures))
    in_fours = set(runs[:-1]) == {_ROUND_THE_TABLE} and deals == sorted(deals)
    return "ignore" if column.kind == ROUND and (counts_rows or in_fours) else "match"


@COLUMN_RULES.rule(later("Its header stands twice, once for each team."))
def _one_for_each_team(column: Column) -> str | None:
    if column.kind not in ONE_OR_TWO or column.side is not None or len(column.alike) != 2:
        return None
    team_between = any(other.side in (0, 1) for other in column.meanings[slice(*column.alike)])
    return _role(column.kind, _side_by_place(column)) if team_between else None


@COLUMN_RULES.rule(later("Its number stays the same from deal to deal, so it is a team's."))
def _team_number(column: Column) -> str | None:
    if column.kind != SIDE or not any(other.kind in ("points", "score") for other in column.meanings):
        return None
    teams = (
        each.cells
        for meaning, each in zip(column.meanings, column.profiles, strict=True)
        if meaning.kind == SIDE
    )
    is_steady = all(
        0 < _SHORTEST_MATCH * len(list(groupby(cells))) <= column.rows and "0" not in cells for cells in teams
    )
    return _role("team", column.side) if is_steady else None


@COLUMN_RULES.rule(later("Its header is a team, and its cells show whether it holds names or figures."))
def _team(column: Column) -> str | None:
    if column.kind != SIDE:
        return None
    cells, has_figures = column.cells, any(other.kind in ("points", "score") for other in column.meanings)
    names = column.profile.has_text() and (has_figures or not any(cell[0].isdecimal() for cell in cells))
    return _role("team" if names or (has_figures and not cells) else "points", column.side)


@COLUMN_RULES.rule(later("It is one of four numbered players."))
def _player(column: Column) -> str | None:
    if column.number is None or sum(other.kind == PLAYER for other in column.meanings) != 4:
        return None
    return f"player_{column.number - (Meaning(PLAYER, number=0) not in column.meanings)}"


@COLUMN_RULES.rule(later("Its cells count the tricks that were made."))
def _tricks_made(column: Column) -> str | None:
    return (
        "tricks"
        if column.kind == "made" and any((as_number(cell) or 0) > 1 for cell in column.cells)
        else None
    )


@COLUMN_RULES.rule(later("Its header names no team, so its place has to show whose it is."))
def _figures_of_no_side(column: Column) -> str | None:
    if column.kind not in FIGURES or column.side is not None:
        return None
    side = _side_by_place(column)
    return "" if side is None else _role(column.kind, side)


@COLUMN_RULES.rule(later("There is only its header to go by."))
def _header_alone(column: Column) -> str:
    return _role(column.kind, column.side)


def _role(kind: str, side: int | None) -> str:
    return role if (role := kind + _SUFFIXES[side]) in ROLES else ""


def _side_by_place(column: Column) -> int | None:
    """For a header such as `Roem`, which names no team. Two of them go to the teams in their order."""
    sided = [meaning for meaning in column.meanings if meaning.side is not None]
    figures = [meaning for meaning in sided if meaning.kind != "team"] or sided
    order = list(dict.fromkeys(meaning.side for meaning in figures)) or [0, 1]
    if len(column.alike) == len(order) == 2:
        return order[column.alike.index(column.index)]
    if len(column.alike) > 1 or column.kind in ("score", "total"):
        return None
    beside_teams = any(each.kind in ("points", "score") and each.side in (0, 1) for each in figures)
    by_makers = column.stands_beside("points") or Meaning("points", MAKERS) in column.meanings
    return MAKERS if column.kind == "tricks" or (by_makers and not beside_teams) else None


def _holds_marks(column: Profile) -> bool:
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
