"""Giving each column of a sheet its role, from its header, its neighbours, its contents and the user's word."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from trickbook.engine.errors import TrickbookError, UsageError
from trickbook.engine.language import listed, tr
from trickbook.pipelines.readers.cells import as_number, is_dash, plain, tidy
from trickbook.pipelines.readers.dates import is_partial_date
from trickbook.pipelines.readers.log import Layout, Reading
from trickbook.pipelines.readers.sheets.headers import (
    DEFENDERS,
    FIGURES,
    MAKERS,
    ONE_OR_TWO,
    PLAYER,
    ROLES,
    ROUND,
    SIDE,
    SOME_TEAM,
    Meaning,
    meaning_of,
    meaning_of_role,
    names_in,
)
from trickbook.pipelines.readers.sheets.marks import is_mark, marks_in_prose, read_roem, split_remark
from trickbook.pipelines.readers.table import Cells
from trickbook.pipelines.readers.vocabulary import TEAMS, YES_OR_NO, key

_SUFFIXES = {0: "_a", 1: "_b", MAKERS: "", DEFENDERS: "_defenders"}
_ROUND_THE_TABLE = 4  # deals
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
    roles = _roles(headers, contents, told, len(body))
    _find_roem(roles, contents, reading)
    for header, role in zip(headers, roles, strict=True):
        if role == "match" and not told and meaning_of(header) == Meaning("date"):
            reading.note(
                tr("Column “{name}” holds no whole dates, so it only names the matches.", name=header)
            )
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


def _roles(headers: Cells, contents: list[list[str]], told: dict[int, str], rows: int) -> list[str]:
    meanings = [meaning_of(header) for header in headers]
    for team, index in enumerate(team_columns(headers)):
        meanings[index] = Meaning(SIDE, team)
    for index, header in enumerate(headers):
        # Programs tell equal headers apart by numbering the second: `Roem` and `Roem.1`.
        if header[-1:].isdecimal() and (stem := header.rstrip("0123456789._ ")) in headers[:index]:
            meanings[index] = meanings[headers.index(stem)]
        elif meanings[index] == Meaning("tricks") and _is_answers(contents[index]):
            meanings[index] = Meaning("made")
    for index, role in told.items():
        meanings[index] = meaning_of_role(role)
    roles = [told.get(index) or _role(index, meanings, contents, rows) for index in range(len(headers))]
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


def _find_roem(roles: list[str], contents: list[list[str]], reading: Reading) -> None:
    """Under any header, roem is known by its place after each team's points, and by its figures."""
    after = [roles.index(role) + 1 for role in ("points_a", "points_b") if role in roles[:-1]]
    if len(after) < 2 or any(roles[index] for index in after) or any("roem" in role for role in roles):
        return
    try:
        total = sum(read_roem(cell) for index in after for cell in contents[index])
    except TrickbookError:
        return
    if total and not (reading.rules and reading.rules.game != "klaverjassen"):
        roles[after[0]], roles[after[1]] = "roem_a", "roem_b"
        reading.note(tr("The column after each team's points is read as its roem."))


def _role(index: int, meanings: list[Meaning | None], contents: list[list[str]], rows: int) -> str:
    """`rows` is how many there are under the header."""
    meaning, cells = meanings[index], contents[index]
    if meaning is None:
        return "remarks" if _holds_marks(cells, rows) else ""
    kind, side, number = meaning
    if kind in (ROUND, "match", "date", SOME_TEAM):
        return _label(kind, meanings, contents, cells, rows)
    if kind in ONE_OR_TWO and side is None and _one_for_each_team(meaning, meanings):
        side = _side_of(index, meanings)
    if kind == "nat" and side is None and 0 < len(cells) < rows and all(key(cell) == "n" for cell in cells):
        return "remarks"  # among blanks, N is nat and not "no"
    if kind == SIDE:
        has_figures = any(other and other.kind in ("points", "score") for other in meanings)
        names = _is_text(cells) and (has_figures or not any(cell[0].isdecimal() for cell in cells))
        kind = "team" if names or (has_figures and not cells) else "points"
    elif kind == PLAYER and number is not None:
        number -= Meaning(PLAYER, number=0) not in meanings
        return (
            f"player_{number}" if sum(bool(other and other.kind == PLAYER) for other in meanings) == 4 else ""
        )
    elif kind == "made" and cells and max(as_number(cell) or 0 for cell in cells) > 1:
        return "tricks"
    elif kind in FIGURES and side is None:
        if _holds_marks(cells, rows) and kind != "roem":
            return "remarks"
        side = _side_of(index, meanings)
        if side is None:
            return ""
    role = kind + ("" if side is None else _SUFFIXES[side])
    return role if role in ROLES else ""


def _label(
    kind: str, meanings: list[Meaning | None], contents: list[list[str]], cells: list[str], rows: int
) -> str:
    """Headers such as "round", "game", "day" and "team" mean one thing to one club and another to the next."""
    if kind == "date":
        is_vague = any(map(key, cells)) and all(map(is_partial_date, set(cells)))
        return "date" if not is_vague else "ignore" if meanings.count(Meaning("date")) > 1 else "match"
    if kind == SOME_TEAM:
        return "maker" if Meaning("bid") in meanings and Meaning("maker") not in meanings else ""
    if _is_text(cells):
        names_teams = all(len(cell) > 1 and key(cell) in TEAMS for cell in cells)
        return "ignore" if kind == ROUND else "maker" if names_teams else "match"
    runs = [len(list(run)) for _, run in groupby(cells)]
    numbered = Meaning("deal") in meanings
    counts_rows = len(runs) == len(cells) > max(2, rows / 2)
    if counts_rows and not numbered:
        return "deal"
    if kind == "match":
        return "match"
    if numbered:
        deals = [number for cell in contents[meanings.index(Meaning("deal"))] if (number := as_number(cell))]
        in_fours = set(runs[:-1]) == {_ROUND_THE_TABLE} and deals == sorted(deals)
        return "ignore" if counts_rows or in_fours else "match"
    return "match" if 2 * len(runs) <= len(cells) or 3 * len(runs) <= rows else "deal"


def _one_for_each_team(meaning: Meaning, meanings: list[Meaning | None]) -> bool:
    """Whether a header stands twice, with a team's column between the two."""
    places = [index for index, other in enumerate(meanings) if other == meaning]
    return len(places) == 2 and any(other and other.side in (0, 1) for other in meanings[slice(*places)])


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


def _holds_marks(cells: list[str], rows: int) -> bool:
    """Among other texts a single letter proves nothing: N may be "no". On every row it is an initial or a tick."""
    texts = [cell for cell in cells if not is_dash(cell)]
    marks = [text for text in texts if is_mark(text) or marks_in_prose(text)]
    if not marks or not _is_text(cells, marks_too=True):
        return False
    if max(map(len, marks)) > 1:
        return True
    if len(marks) == rows > 3 or any(
        YES_OR_NO.get(key(text)) or as_number(text) is not None for text in texts
    ):
        return False
    return 2 * len(marks) >= len(texts) or len({split_remark(mark)[0] for mark in marks}) > 1


def _is_answers(cells: list[str]) -> bool:
    return bool(cells) and all(cell.isalpha() and key(cell) in YES_OR_NO for cell in cells)


def _is_text(cells: list[str], *, marks_too: bool = False) -> bool:
    filled = [cell for cell in cells if not is_dash(cell) and (marks_too or not is_mark(cell))]
    return 2 * sum(as_number(cell) is None for cell in filled) > len(filled)
