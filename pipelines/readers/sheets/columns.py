"""Giving each column of a sheet its role, from its header, its neighbours, its contents and the user's word."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from trickbook.engine.errors import UsageError
from trickbook.engine.language import listed, tr
from trickbook.pipelines.readers.cells import as_number, is_dash, plain, tidy
from trickbook.pipelines.readers.log import Layout, Reading
from trickbook.pipelines.readers.sheets.headers import (
    DEFENDERS,
    MAKERS,
    PLAYER,
    ROLES,
    ROUND,
    SIDE,
    Meaning,
    meaning_of,
    meaning_of_role,
    names_in,
)
from trickbook.pipelines.readers.sheets.marks import is_mark, split_remark
from trickbook.pipelines.readers.table import Cells
from trickbook.pipelines.readers.vocabulary import YES_OR_NO, key

_SUFFIXES = {0: "_a", 1: "_b", MAKERS: "", DEFENDERS: "_defenders"}
_FIGURES = ("points", "roem", "tricks", "score", "total")
SHARED_ROLES = ("", "ignore", "remarks", "match")  # which several columns may have


def signature(headers: Cells) -> str:
    return "\t".join(plain(header[:80]) for header in headers).strip("\t")


def find_layout(headers: Cells, body: Sequence[Cells], reading: Reading) -> Layout:
    """`headers` is empty for a sheet that has none. `body` is some of the rows under them."""
    width = max(
        index + 1 for cells in (headers, *body, ["x"]) for index, cell in enumerate(cells) if cell.strip()
    )
    headers = [*map(tidy, headers), *[""] * width][:width]
    contents = [
        [tidy(cells[index]) for cells in body if index < len(cells) and cells[index].strip()]
        for index in range(width)
    ]
    margin = next((index for index, header in enumerate(headers) if header), 0)
    kept = reading.remembered.get(signature(headers), ())
    told = {index: role for index, role in enumerate(kept, margin) if role and index < width}
    told |= mapped_columns(headers, reading.mapping)
    roles = _roles(headers, contents, told)
    examples = (listed(cell[:24] for cell in cells[:3]) for cells in contents)
    return Layout(tuple(headers), tuple(roles), tuple(examples), signature(headers), bool(told))


def mapped_columns(headers: Cells, mapping: Mapping[str, str]) -> dict[int, str]:
    names, told = [plain(header[:200]) for header in headers], {}
    for column, role in mapping.items():
        if plain(role) not in ROLES and plain(column) in ROLES:
            column, role = role, column
        if plain(role) not in ROLES:
            raise UsageError(
                tr(
                    "A column cannot be mapped to “{role}”. Choose from: {choices}.",
                    role=role[:40],
                    choices=listed(ROLES),
                )
            )
        if plain(column) in names:
            told[names.index(plain(column))] = plain(role)
        elif (number := as_number(column)) and 0 < number <= len(names):
            told[number - 1] = plain(role)
    return told


def team_columns(headers: Cells) -> list[int]:
    """The two columns that are headed by a team's names, where none says "us" or "them"."""
    meanings = [meaning_of(header) for header in headers]
    if any(meaning and meaning.side in (0, 1) for meaning in meanings):
        return []
    unknown = [index for index, header in enumerate(headers) if header.strip() and not meanings[index]]
    before_roem = [index for index in unknown if meanings[index + 1 : index + 2] == [Meaning("roem")]]
    pairs = [index for index in unknown if names_in(headers[index])]
    return next((found for found in (pairs, before_roem) if len(found) == 2), [])


def _roles(headers: Cells, contents: list[list[str]], told: dict[int, str]) -> list[str]:
    meanings = [meaning_of(header) for header in headers]
    for team, index in enumerate(team_columns(headers)):
        meanings[index] = Meaning(SIDE, team)
    for index, role in told.items():
        meanings[index] = meaning_of_role(role)
    roles = [_role(index, meanings, contents[index]) for index in range(len(headers))]
    for index, role in enumerate(roles):
        rivals = [other for other in range(len(roles)) if other != index and roles[other] == role]
        if index in told or role in SHARED_ROLES or not rivals:
            continue
        if any(other in told for other in rivals) or role == "deal" or not contents[index]:
            roles[index] = "ignore"
        elif role.startswith("points_") and meanings[index] == Meaning(SIDE, "ab".find(role[-1])):
            # "Us" beside "Points us" is what goes on the score sheet.
            roles[index] = role if meanings[rivals[0]] == meanings[index] else f"score_{role[-1]}"
    return roles


def _role(index: int, meanings: list[Meaning | None], cells: list[str]) -> str:
    meaning = meanings[index]
    if meaning is None:
        return "remarks" if _holds_marks(cells) else ""
    kind, side, number = meaning
    if kind == SIDE:
        has_figures = any(other and other.kind in ("points", "score") for other in meanings)
        names = _is_text(cells) and (has_figures or not any(cell[0].isdecimal() for cell in cells))
        kind = "team" if names or (has_figures and not cells) else "points"
    elif kind == ROUND:
        return _round(meanings, cells)
    elif kind == PLAYER and number is not None:
        number -= Meaning(PLAYER, number=0) not in meanings
        return (
            f"player_{number}" if sum(bool(other and other.kind == PLAYER) for other in meanings) == 4 else ""
        )
    elif kind == "made" and cells and max(as_number(cell) or 0 for cell in cells) > 1:
        return "tricks"
    elif kind in _FIGURES and side is None:
        if _holds_marks(cells) and kind != "roem":
            return "remarks"
        side = _side_of(index, meanings)
        if side is None:
            return ""
    role = kind + ("" if side is None else _SUFFIXES[side])
    return role if role in ROLES else ""


def _round(meanings: list[Meaning | None], cells: list[str]) -> str:
    """A "round" or "game" is a deal, unless the deals are numbered elsewhere or it stays the same."""
    if _is_text(cells):
        return "ignore"
    repeats = sum(a == b for a, b in pairwise(cells))
    return "match" if Meaning("deal") in meanings or 2 * repeats > len(cells) else "deal"


def _side_of(index: int, meanings: list[Meaning | None]) -> int | None:
    """For a header such as `Roem`, which names no team. Two of them go to the teams in their order."""
    alike = [other for other, meaning in enumerate(meanings) if meaning == meanings[index]]
    sided = [
        (other, meaning) for other, meaning in enumerate(meanings) if meaning and meaning.side is not None
    ]
    figures = [(other, meaning) for other, meaning in sided if meaning.kind != "team"] or sided
    order = list(dict.fromkeys(meaning.side for _, meaning in figures))
    if len(alike) == 2:
        return order[alike.index(index)] if len(order) == 2 else alike.index(index) if not order else None
    kind = (meanings[index] or Meaning("")).kind
    if len(alike) > 2 or kind in ("score", "total"):
        return None
    beside_teams = any(
        meaning.kind in ("points", "score") and meaning.side in (0, 1) for _, meaning in figures
    )
    by_makers = Meaning("points") in meanings or Meaning("points", MAKERS) in meanings
    return MAKERS if kind == "tricks" or (by_makers and not beside_teams) else None


def _holds_marks(cells: list[str]) -> bool:
    """Among other texts a single letter proves nothing: N may be "no"."""
    texts = [cell for cell in cells if not is_dash(cell)]
    marks = list(filter(is_mark, texts))
    if not marks or not _is_text(cells, marks_too=True):
        return False
    if max(map(len, marks)) > 1:
        return True
    if any(YES_OR_NO.get(key(text)) or as_number(text) is not None for text in texts):
        return False
    return 2 * len(marks) >= len(texts) or len({split_remark(mark)[0] for mark in marks}) > 1


def _is_text(cells: list[str], *, marks_too: bool = False) -> bool:
    filled = [cell for cell in cells if not is_dash(cell) and (marks_too or not is_mark(cell))]
    return 2 * sum(as_number(cell) is None for cell in filled) > len(filled)
