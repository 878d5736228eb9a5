"""Giving each column of a sheet its role, from its header, its neighbours, its contents and the user's word."""

from collections import Counter
from collections.abc import Mapping, Sequence

from trickbook.engine.errors import TrickbookError, UsageError
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import listed, tr
from trickbook.pipelines.readers.cells import as_number, is_dash, is_figure, plain, tidy
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import Findings, Layout, Reading
from trickbook.pipelines.readers.sheets.column_rules import COLUMN_RULES, Column
from trickbook.pipelines.readers.sheets.headers import (
    FIGURES,
    ROLES,
    Meaning,
    could_be_a_team,
    is_id,
    meaning_of,
    meaning_of_role,
    names_in,
)
from trickbook.pipelines.readers.sheets.marks import is_mark, read_roem, split_remark
from trickbook.pipelines.readers.vocabulary import DOUBLED, OVERRULED, SIDE, YES_OR_NO, key

_MOSTLY = 0.6
# Those that several columns may have.
SHARED_ROLES = (
    *("", "ignore", "remarks", "match", DOUBLED, OVERRULED),
    *("player", "winners", "losers", "round_total", "evening_total", "player_total", "pits"),
)


def signature(headers: Cells) -> str:
    return "\t".join(plain(header[:80]) for header in headers).strip("\t")


def find_layout(headers: Cells, body: Sequence[Cells], reading: Reading, findings: Findings) -> Layout:
    """`headers` is empty for a sheet that has none. `body` is some of the rows under them."""
    width = max(
        index + 1 for cells in (headers, *body, ["x"]) for index, cell in enumerate(cells) if cell.strip()
    )
    headers = [*map(tidy, headers), *[""] * width][:width]
    contents = [_filled_cells(body, index) for index in range(width)]
    told = told_roles(headers, reading)
    meanings, roles = _meanings(headers, contents, told), []
    for index, header in enumerate(headers):
        role, why = COLUMN_RULES.decide(Column(index, meanings, contents, len(body), told.get(index)))
        roles.append(role)
        if header and role:
            findings.explain(f"{header[:40]} ({tr(ROLES[role])})", why)
        if role == "match" and not told and meaning_of(header) == Meaning("date"):
            findings.note(
                tr("Column “{name}” holds no whole dates, so it only names the matches.", name=header)
            )
    _settle_rivals(roles, meanings, contents, told)
    teams = _find_named_teams(roles, headers, contents, findings)
    games = [game_of(reading.rules)] if reading.rules else GAMES.values()
    if not told:
        _find_tricks(roles, contents, {game.tricks for game in games}, findings)
    if any(game.has_roem for game in games):
        _find_roem(roles, contents, findings)
    examples = (listed(cell[:24] for cell in cells[:3]) for cells in contents)
    return Layout(tuple(headers), tuple(roles), tuple(examples), signature(headers), bool(told), teams)


def _filled_cells(body: Sequence[Cells], index: int) -> list[str]:
    return [tidy(cells[index]) for cells in body if index < len(cells) and cells[index].strip()]


def told_roles(headers: Cells, reading: Reading) -> dict[int, str]:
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
        elif meanings[index].kind in (SIDE, *FIGURES) and is_id(header):
            meanings[index] = Meaning("ignore")
        elif not meanings[index] and (marks := split_remark(header)[0] & {DOUBLED, OVERRULED}):
            meanings[index] = Meaning(min(marks))  # such as `Kraak wij` or `Strafpunten`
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


def _find_named_teams(
    roles: list[str], headers: Cells, contents: list[list[str]], findings: Findings
) -> tuple[str, ...]:
    """Where no header says whose figures it has, two unknown ones over figures are the teams' names."""
    if any(meaning_of_role(role).kind in ("points", "score", "total") for role in roles):
        return ()
    found = [
        index
        for index, (role, cells) in enumerate(zip(roles, contents, strict=True))
        if not role and could_be_a_team(headers[index]) and _holds_figures(cells)
    ]
    if len(found) != 2 or max(len(contents[index]) for index in found) < 2:
        return ()
    a, b = (headers[index] for index in found)
    makers = {plain(cell) for cell in contents[roles.index("maker")]} if "maker" in roles else set()
    if "tricks" in roles and makers.isdisjoint((plain(a), plain(b))):
        return ()  # the deals can be scored without them, so they may be anything
    roles[found[0]], roles[found[1]] = "points_a", "points_b"
    findings.note(tr("“{a}” and “{b}” are read as the names of the teams.", a=a, b=b))
    return a, b


def _holds_figures(cells: list[str]) -> bool:
    return 2 * sum(is_figure(cell) or is_mark(cell) or is_dash(cell) for cell in cells) > len(cells) and any(
        map(is_figure, cells)
    )


def _find_tricks(roles: list[str], contents: list[list[str]], tricks: set[int], findings: Findings) -> None:
    """Whatever their headers say, two columns that keep adding up to all the tricks are tricks."""
    for kind in ("points", "score", "total"):
        if not {f"{kind}_a", f"{kind}_b"} <= set(roles) or "tricks_a" in roles:
            continue
        a, b = roles.index(f"{kind}_a"), roles.index(f"{kind}_b")
        pairs = list(zip(map(as_number, contents[a]), map(as_number, contents[b]), strict=False))
        sums = Counter(x + y for x, y in pairs if x is not None and y is not None and min(x, y) >= 0)
        if any(sums[total] > max(1, _MOSTLY * len(pairs)) for total in tricks):
            roles[a], roles[b] = "tricks_a", "tricks_b"
            findings.note(
                tr("The teams' columns add up to the tricks of a deal, so they are read as tricks.")
            )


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
