"""Giving each column of a sheet its role, from its header, its neighbours, its contents and the user's word."""

from collections.abc import Mapping, Sequence

from trickbook.engine.errors import TrickbookError, UsageError
from trickbook.engine.language import listed, tr
from trickbook.engine.rules import game_of
from trickbook.pipelines.readers.cells import as_number, plain, tidy
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import Findings, Layout, Reading
from trickbook.pipelines.readers.sheets.column_rules import COLUMN_RULES, Column
from trickbook.pipelines.readers.sheets.headers import ROLES, Meaning, meaning_of, meaning_of_role, names_in
from trickbook.pipelines.readers.sheets.marks import read_roem
from trickbook.pipelines.readers.vocabulary import SIDE, YES_OR_NO, key

SHARED_ROLES = ("", "ignore", "remarks", "match")  # which several columns may have


def signature(headers: Cells) -> str:
    return "\t".join(plain(header[:80]) for header in headers).strip("\t")


def find_layout(headers: Cells, body: Sequence[Cells], reading: Reading, findings: Findings) -> Layout:
    """`headers` is empty for a sheet that has none. `body` is some of the rows under them."""
    width = max(
        index + 1 for cells in (headers, *body, ["x"]) for index, cell in enumerate(cells) if cell.strip()
    )
    headers = [*map(tidy, headers), *[""] * width][:width]
    contents = [
        [tidy(cells[index]) for cells in body if index < len(cells) and cells[index].strip()]
        for index in range(width)
    ]
    told = _told_roles(headers, reading)
    meanings, roles = _meanings(headers, contents, told), []
    for index, header in enumerate(headers):
        role, why = COLUMN_RULES.decide(Column(index, meanings, contents, len(body), told.get(index)))
        roles.append(role)
        if header:
            findings.explain(header[:40], why)
        if role == "match" and not told and meaning_of(header) == Meaning("date"):
            findings.note(
                tr("Column “{name}” holds no whole dates, so it only names the matches.", name=header)
            )
    _settle_rivals(roles, meanings, contents, told)
    if not reading.rules or game_of(reading.rules).has_roem:
        _find_roem(roles, contents, findings)
    examples = (listed(cell[:24] for cell in cells[:3]) for cells in contents)
    return Layout(tuple(headers), tuple(roles), tuple(examples), signature(headers), bool(told))


def _told_roles(headers: Cells, reading: Reading) -> dict[int, str]:
    margin = next((index for index, header in enumerate(headers) if header), 0)
    kept = reading.remembered.get(signature(headers), ())
    told = {index: role for index, role in enumerate(kept, margin) if role and index < len(headers)}
    return told | mapped_columns(headers, reading.mapping)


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
    if any(meaning.side in (0, 1) for meaning in meanings):
        return []
    unknown = [index for index, header in enumerate(headers) if header.strip() and not meanings[index]]
    before_roem = [index for index in unknown if meanings[index + 1 : index + 2] == [Meaning("roem")]]
    pairs = [index for index in unknown if names_in(headers[index])]
    return next((found for found in (pairs, before_roem) if len(found) == 2), [])


def _meanings(headers: Cells, contents: list[list[str]], told: dict[int, str]) -> list[Meaning]:
    meanings = [meaning_of(header) for header in headers]
    for team, index in enumerate(team_columns(headers)):
        meanings[index] = Meaning(SIDE, team)
    for index, header in enumerate(headers):
        # Programs tell equal headers apart by numbering the second: `Roem` and `Roem.1`.
        if header[-1:].isdecimal() and (stem := header.rstrip("0123456789._ ")) in headers[:index]:
            meanings[index] = meanings[headers.index(stem)]
        elif meanings[index] == Meaning("tricks") and _is_answers(contents[index]):
            meanings[index] = Meaning("made")
    return [meaning_of_role(told[index]) if index in told else each for index, each in enumerate(meanings)]


def _settle_rivals(
    roles: list[str], meanings: list[Meaning], contents: list[list[str]], told: dict[int, str]
) -> None:
    """Of two columns with one role, one may give way."""
    for index, role in enumerate(roles):
        rivals = [other for other in range(len(roles)) if other != index and roles[other] == role]
        if index in told or role in SHARED_ROLES or not rivals:
            continue
        if any(other in told for other in rivals) or role == "deal" or not contents[index]:
            roles[index] = "ignore"
        elif role.startswith("points_") and meanings[index].kind == SIDE:
            # "Us" beside "Points us" is what goes on the score sheet.
            roles[index] = role if meanings[rivals[0]] == meanings[index] else f"score_{role[-1]}"


def _find_roem(roles: list[str], contents: list[list[str]], findings: Findings) -> None:
    """Under any header, roem is known by its place after each team's points, and by its figures."""
    after = [roles.index(role) + 1 for role in ("points_a", "points_b") if role in roles[:-1]]
    if len(after) < 2 or any(roles[index] for index in after) or any("roem" in role for role in roles):
        return
    try:
        total = sum(read_roem(cell) for index in after for cell in contents[index])
    except TrickbookError:
        return
    if total:
        roles[after[0]], roles[after[1]] = "roem_a", "roem_b"
        findings.note(tr("The column after each team's points is read as its roem."))


def _is_answers(cells: list[str]) -> bool:
    return bool(cells) and all(cell.isalpha() and key(cell) in YES_OR_NO for cell in cells)
