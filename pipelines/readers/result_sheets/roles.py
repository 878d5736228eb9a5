"""The roles that the columns of a sheet of results get from each other: whose names and figures they are."""

from typing import TypeAlias

from trickbook.pipelines.readers.cells import mostly
from trickbook.pipelines.readers.result_sheets.columns import GUESS, ResultColumn, first_role
from trickbook.pipelines.readers.result_sheets.figures import PAIR, says_standings
from trickbook.pipelines.readers.result_sheets.sizes import LARGEST_BOOM, SMALLEST_SHARE
from trickbook.pipelines.readers.sheets.headers import PLAYERS, meaning_of, names_in, parted
from trickbook.pipelines.readers.tables.columns import Columns, give_role
from trickbook.pipelines.readers.vocabulary import PLAYED, key

_Table: TypeAlias = Columns[ResultColumn]


def find_roles(table: _Table) -> None:
    for column in table:
        column.settle(*first_role(column))
    _settle_dates(table)
    if not table.where("name", "team", "player", "team_a", "player_0", "winners"):
        _find_names(table)
    _settle_carried(table)
    _settle_figures(table)
    (_name_two_teams if table.where("points_b", "both_totals", "winners") else _name_one_player_or_pair)(
        table
    )
    for column in table.where(GUESS, "player_total"):
        column.is_guess = not column.told


def _settle_dates(table: _Table) -> None:
    """A league may list the day that was planned as well as the one that was played on."""

    def fitness(column: ResultColumn) -> tuple[bool, ...]:
        words = key(parted(column.header[:80])).split()
        return bool(column.told), bool(column.cells), not PLAYED.isdisjoint(words), len(words) == 1

    give_role(sorted(table.where("date"), key=fitness, reverse=True)[1:], "")
    give_role(table.where("round")[1:], "ignore")


def _find_names(table: _Table) -> None:
    """Names may stand under any header or none, or be the headers themselves."""
    named = [each for each in table.where("") if each.has_names]
    pairs = [each for each in named if all(map(PAIR.search, each.cells))]
    unknown = table.where(GUESS) or table.where("")  # beside totals, small figures are no player's
    headed = (
        []
        if table.where("points")
        else [each for each in unknown if each.header[:1].isalpha() and each.has_figures]
    )
    if len(headed) == 2 and all(names_in(each.header) for each in headed):
        headed[0].role, headed[1].role = "points_a", "points_b"
    elif len(headed) > 2 and _has_a_row_a_day(table, named):
        give_role(headed, "player_total")
    elif len(pairs) == 2:
        give_role(pairs, "team")
    elif (
        table.where("evening_total", "round_total", "total", "points", GUESS)
        and not table.where("points")[1:]
    ):
        give_role(named[:1], "name")


def _has_a_row_a_day(table: _Table, named: list[ResultColumn]) -> bool:
    """If a day has several rows with a name each, the headers are no players."""
    for days in table.where("date", "evening")[:1]:
        return len(set(days.cells)) == days.rows or all(len(each.cells) <= 0.8 * days.rows for each in named)
    return False


def _settle_carried(table: _Table) -> None:
    """`Stand 9-1` before `16-1` is what the evening starts from."""
    evenings = table.where("evening_total")
    standings = [each for each in evenings if says_standings(each.header)]
    for column in standings if len(standings) < len(evenings) else ():
        column.role = "carried" if column is evenings[0] else "total"


def _seats_named(table: _Table) -> int:
    return 2 * len(table.where("team")) + len(table.where("name", "partner"))


def _settle_figures(table: _Table) -> None:
    is_by_table = _seats_named(table) == 4 and len(table.where(GUESS)) == 2
    if is_by_table and not table.where("points", "total", "evening_total", "round_total"):
        give_role(table.where(GUESS), "points")
    teams = table.where("team")
    is_bare = len(teams) == 2 and not table.where("points", "total", "both_totals", "winners", "points_a")
    if is_bare and all(each.has_figures for each in teams):  # `Team A` and `Team B` over their scores
        give_role(teams, "points")
    if len(table.where("name", "team")) == 1:
        give_role(_points_of_opponents(table.where("points")), "ignore")
    by_side = any(each.side in (0, 1) for each in table.where("points", "total"))
    if by_side or _seats_named(table) not in (1, 2) or table.where("team_b", "player_1", "losers"):
        for kind, role in (("points", "points"), ("roem", "roem"), ("pits", "pit"), ("total", "points")):
            if not table.where(f"{role}_a"):
                _give_to_teams(table.where(kind), role)
    else:
        _give_to_one_player(table)


def _points_of_opponents(points: list[ResultColumn]) -> list[ResultColumn]:
    against = [each for each in points if each.side == 1]
    is_one_sided = all(each.side != 0 for each in points)
    return against if is_one_sided and len(against) in (1, len(points) / 2) else []


def _give_to_teams(columns: list[ResultColumn], kind: str) -> None:
    """Two columns are the teams' as their headers say, or else the first is team a's."""
    if len(columns) == 2:
        a, b = columns[::-1] if columns[0].side == 1 or columns[1].side == 0 else columns
        a.role, b.role = f"{kind}_a", f"{kind}_b"


def _give_to_one_player(table: _Table) -> None:
    _settle_pits(table.where("pits"))
    points = table.where("points")
    if table.where("round_total", "evening_total") or (len(points) == 1 and len(table.where(GUESS)) > 1):
        give_role(points, "total")
    elif len(points) > 1:
        give_role(points, "round_total")
    # Columns headed 1, 2 and 3 are rounds where each row has a date, or where the totals are one match's.
    bare = [each for each in table.where("evening_total") if each.header.isdecimal()]
    figures = (figure for each in bare for figure in each.figures)
    are_booms = len(bare) < 5 and mostly(figures, lambda figure: SMALLEST_SHARE <= figure < LARGEST_BOOM)
    if bare and len(bare[0].header) < 3 and (are_booms or table.where("date", "evening")):
        give_role(bare, "round_total")


def _settle_pits(columns: list[ResultColumn]) -> None:
    """Those of each round are added up, unless the sheet has done so. The opponents' are left out."""
    own = [each for each in columns if each.numbers or each.side != 1]
    sums = [each for each in own if "total" in each.kinds] or [each for each in own if not each.numbers]
    give_role(set(columns) - set(sums or own), "ignore")


def _name_one_player_or_pair(table: _Table) -> None:
    names, teams = table.where("name", "partner"), table.where("team")
    own = [each for each in names if each.side != 1]
    is_pair = len(own) == 2 and (
        own[1].role == "partner" or all(each.numbers for each in own) or own[0].header == own[1].header
    )
    give_role(names + teams, "ignore")
    if is_pair:
        own[0].role, own[1].role = "player_0", "player_2"
    else:
        give_role(own[:3] or teams[:1], "player" if own else "team_a")


def _name_two_teams(table: _Table) -> None:
    names, teams = table.where("name", "partner"), table.where("team")
    if (len(names), len(teams)) in ((0, 4), (2, 0)):
        names, teams = teams, names
    give_role(names + teams, "")
    _give_to_teams(teams, "team")
    if len(teams) == 1 and teams[0].side in (0, 1):
        teams[0].role = "team_b" if teams[0].side else "team_a"
    if len(names) == 4:
        for column, seat in zip(names, _seats(names), strict=True):
            column.role = PLAYERS[seat]


def _seats(names: list[ResultColumn]) -> list[int]:
    """Partners stand side by side, unless the four are numbered or named in playing order."""
    sides = [each.side for each in names]
    if sides.count(0) == sides.count(1) == 2:
        return [(side or 0) + 2 * sides[:place].count(side) for place, side in enumerate(sides)]
    kinds = [meaning_of(each.header).kind for each in names]
    if set(kinds) == set(PLAYERS):
        return list(map(PLAYERS.index, kinds))
    return [0, 1, 2, 3] if are_in_playing_order(names) else [0, 2, 1, 3]


def are_in_playing_order(names: list[ResultColumn]) -> bool:
    return [each.numbers for each in names] == [[1], [2], [3], [4]] and names[3].index - names[0].index == 3
