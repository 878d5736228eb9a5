"""Giving each column of a sheet its role, from its header, its neighbours, its contents and the user's word."""

from collections import Counter
from collections.abc import Sequence

from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.cells import as_number, plain
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import Findings, Layout, Reading
from trickbook.pipelines.readers.proof.asking import Asker
from trickbook.pipelines.readers.proof.deal_columns import ask_about_columns
from trickbook.pipelines.readers.sheets.column_rules import COLUMN_RULES, Column
from trickbook.pipelines.readers.sheets.headers import (
    FIGURES,
    ROLES,
    SHARED_ROLES,
    Meaning,
    could_be_a_team,
    is_id,
    meaning_of,
    meaning_of_role,
    team_columns,
)
from trickbook.pipelines.readers.sheets.marks import read_roem, split_remark
from trickbook.pipelines.readers.sheets.missing_columns import is_enough
from trickbook.pipelines.readers.tables.column_mapping import signature, told_roles
from trickbook.pipelines.readers.tables.profile import Profile
from trickbook.pipelines.readers.tables.rule_chain import Decision
from trickbook.pipelines.readers.vocabulary import DOUBLED, OVERRULED, SIDE, YES_OR_NO, key

_MOSTLY = 0.6


def find_layout(
    headers: Cells, body: Sequence[Cells], reading: Reading, findings: Findings, *, has_year: bool
) -> Layout:
    """`headers` is empty for a sheet that has none. `body` is some of the rows under them."""
    profiles = Profile.of_columns(headers, body, told_roles(headers, reading))
    headers, contents = [each.header for each in profiles], [each.cells for each in profiles]
    told = {each.index: each.told for each in profiles if each.told}
    meanings = _meanings(headers, contents, told)
    decisions = [_decide(index, meanings, profiles, has_year) for index in range(len(profiles))]
    roles = [each.answer for each in decisions]
    _settle_rivals(roles, meanings, contents, told)
    teams = _find_named_teams(roles, profiles, findings)
    games = [game_of(reading.rules)] if reading.rules else GAMES.values()
    if not told:
        _find_tricks(roles, contents, {game.tricks for game in games}, findings)
    if any(game.has_roem for game in games):
        _find_roem(roles, contents, findings)
    answers = (
        ask_about_columns(profiles, roles, Asker(reading, findings, signature(headers)))
        if is_enough(roles, reading)
        else {}
    )
    meanings = [meaning_of_role(answers.get(index, "")) or each for index, each in enumerate(meanings)]
    for index, answer in answers.items():
        roles[index] = _decide(index, meanings, profiles, has_year).answer or answer
        decisions[index] = Decision(answer, later("You said what it holds."))
    for profile, role, decision in zip(profiles, roles, decisions, strict=True):
        _explain(profile, role, decision.why, findings)
    return Layout(
        tuple(headers),
        tuple(roles),
        tuple(each.example for each in profiles),
        signature(headers),
        bool(told),
        teams,
    )


def _explain(column: Profile, role: str, why: str, findings: Findings) -> None:
    if column.header and role:
        findings.explain(f"{column.header[:40]} ({tr(ROLES[role])})", why)
    if role == "match" and not column.told and meaning_of(column.header) == Meaning("date"):
        findings.note(
            tr("Column “{name}” holds no whole dates, so it only names the matches.", name=column.header)
        )


def _decide(index: int, meanings: list[Meaning], profiles: list[Profile], has_year: bool) -> Decision[str]:
    decision = COLUMN_RULES.decide(Column(index, meanings, profiles))
    is_dated = (
        has_year
        and decision.answer == "match"
        and meanings[index].kind == "date"
        and profiles[index].has_dates
    )
    return Decision("date", later("The title gives the year of its dates.")) if is_dated else decision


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


def _find_named_teams(roles: list[str], profiles: list[Profile], findings: Findings) -> tuple[str, ...]:
    """Where no header says whose figures it has, two unknown ones over figures are the teams' names."""
    if any(meaning_of_role(role).kind in ("points", "score", "total") for role in roles):
        return ()
    found = [
        each
        for each in profiles
        if not roles[each.index] and could_be_a_team(each.header) and each.has_figures
    ]
    if len(found) != 2 or max(len(each.cells) for each in found) < 2:
        return ()
    a, b = (each.header for each in found)
    makers = {plain(cell) for cell in profiles[roles.index("maker")].cells} if "maker" in roles else set()
    if "tricks" in roles and makers.isdisjoint((plain(a), plain(b))):
        return ()  # the deals can be scored without them, so they may be anything
    roles[found[0].index], roles[found[1].index] = "points_a", "points_b"
    findings.note(tr("“{a}” and “{b}” are read as the names of the teams.", a=a, b=b))
    return a, b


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
