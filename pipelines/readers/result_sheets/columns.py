"""What each column of a sheet of results holds, from its header, its contents and the user's word."""

from functools import cached_property

from trickbook.engine.language import later
from trickbook.pipelines.readers.result_sheets.figures import PAIR, says_standings
from trickbook.pipelines.readers.result_sheets.sizes import LARGEST_BOOM, LARGEST_TOTAL, SMALLEST_SHARE
from trickbook.pipelines.readers.sheets.headers import is_id, meaning_of, names_in, parted
from trickbook.pipelines.readers.sheets.marks import split_remark
from trickbook.pipelines.readers.tables.calendar import date_in, is_a_day, whole_date
from trickbook.pipelines.readers.tables.header import result_words
from trickbook.pipelines.readers.tables.profile import Profile
from trickbook.pipelines.readers.tables.rule_chain import Decision, RuleChain
from trickbook.pipelines.readers.vocabulary import (
    ABOUT_A_PLAYER,
    EARLIER,
    OVERRULED,
    PLAYED,
    RESULT_SIDES,
    RESULT_WORDS,
    key,
)

OF_DEALS = "of deals"  # a role that no sheet of results has
GUESS = "guess"  # figures like results, under a header that says nothing
_KINDS_OF_DEALS = ("trump", "bid", "dealer", "tricks", "maker")
_MOST_YEARS = 3  # that the dates of one sheet's first rows span


class ResultColumn(Profile):
    is_half_of_a_pair = False  # under a header that is merged over both partners

    @cached_property
    def words(self) -> list[str]:
        return result_words(self.header)

    @cached_property
    def kinds(self) -> set[str]:
        return {RESULT_WORDS[word] for word in self.words if word in RESULT_WORDS}

    @cached_property
    def numbers(self) -> list[int]:
        return [int(word) for word in self.words if word.isdecimal()]

    @cached_property
    def side(self) -> int | None:
        named = (RESULT_SIDES[word] for word in self.words if word in RESULT_SIDES)
        return next(named, meaning_of(self.header).side if not self.words else None)

    @property
    def heads_a_pair(self) -> bool:
        """Whether its header is a team's, while its cells have one name each."""
        is_a_team = bool(self.kinds & {"team", "winners", "losers"}) or self.side is not None
        return (
            is_a_team and self.has_names and not (self.is_half_of_a_pair or any(map(PAIR.search, self.cells)))
        )

    @property
    def has_totals(self) -> bool:
        return self.has_figures and self.is_large and min(self.figures, default=0) <= 10 * LARGEST_TOTAL

    @property
    def has_days_of_play(self) -> bool:
        """Days of birth, or of joining the club, lie far apart."""
        years = [day.year for cell in self.cells if (day := whole_date(cell))]
        return self.has_dates and (
            not years or max(years) - min(years) < _MOST_YEARS or 2 * len(set(self.cells)) <= len(years)
        )


# These give a role, or a kind that `_settle` gives a side: "name", "team" or "points".
ROLE_RULES = RuleChain[[ResultColumn], str]()


@ROLE_RULES.rule(later("You said what it holds."))
def _told(column: ResultColumn) -> str | None:
    return column.told


@ROLE_RULES.rule(later("Its header says that it was carried forward."))
def _carried(column: ResultColumn) -> str | None:
    is_earlier = not EARLIER.isdisjoint(key(column.header).split())
    return (
        "carried"
        if is_earlier
        and column.has_totals
        and not {"week", "avond", "seizoen", "jaar", "season", "year"} & set(key(column.header).split())
        else None
    )


@ROLE_RULES.rule(later("Its header is an evening."))
def _an_evening(column: ResultColumn) -> str | None:
    is_dated = is_a_day(column.header) or date_in(column.header)
    is_numbered = column.numbers and "evening" in column.kinds
    return "evening_total" if (is_dated or is_numbered) and not column.has_names else None


@ROLE_RULES.rule(later("It holds dates."))
def _dates(column: ResultColumn) -> str | None:
    words = set(map(RESULT_WORDS.get, key(parted(column.header[:80])).split()))
    if meaning_of(column.header).kind == "date" or column.kinds in ({"evening"}, {"date"}):
        return (
            None
            if column.has_totals and "evening" in words
            else "date"
            if column.has_dates or "evening" not in words
            else "evening"
        )
    if "date" in words and not (column.has_dates and not column.has_days_of_play):
        return "date"
    return (
        "date"
        if not (column.words or column.figures or column.has_two_totals) and column.has_days_of_play
        else None
    )


@ROLE_RULES.rule("")
def _of_deals(column: ResultColumn) -> str | None:
    meaning = meaning_of(column.header)
    return OF_DEALS if meaning.kind in _KINDS_OF_DEALS and not column.kinds and column.cells else None


@ROLE_RULES.rule(later("It follows from the results, and is only checked."))
def _worked_out(column: ResultColumn) -> str | None:
    if kind := next((kind for kind in ("average", "place") if kind in column.kinds), None):
        return kind
    is_a_count = column.kinds & {"count", "evening"} or (
        column.kinds in ({"winners"}, {"losers"}) and column.has_figures
    )
    return None if not is_a_count else GUESS if column.has_totals else "ignore"


@ROLE_RULES.rule(later("Its header names the winners or the losers."))
def _winners(column: ResultColumn) -> str | None:
    for role, side in (("winners", "a"), ("losers", "b")):
        if role in column.kinds:
            return f"points_{side}" if column.has_figures else role
    return None


@ROLE_RULES.rule(later("Its header is a round, a table or a match."))
def _rounds(column: ResultColumn) -> str | None:
    if "round" in column.kinds and column.numbers:
        return "ignore" if column.kinds & {"pits", "table", "roem"} or column.has_names else "round_total"
    if column.kinds == {"round"}:
        return "ignore" if is_id(column.header) else "round"
    return "match" if column.kinds == {"table"} else None


@ROLE_RULES.rule(later("It holds names."))
def _names(column: ResultColumn) -> str | None:
    if column.is_half_of_a_pair:
        return "name"
    if not column.words or not column.kinds <= {"name", "team", "partner"}:
        return None
    if column.kinds == {"name"} and column.cells and all(map(PAIR.search, column.cells)):
        return "team"
    if column.kinds & {"name", "partner"}:
        return "ignore" if column.has_figures else "partner" if "partner" in column.kinds else "name"
    if column.has_names or (column.kinds and is_id(column.header)):
        return "team"
    return "team" if column.kinds and not column.is_large and column.cells else None


@ROLE_RULES.rule(later("It holds figures."))
def _figures(column: ResultColumn) -> str | None:
    if column.has_two_totals and column.kinds <= {"points", "total"} and (column.words or not column.header):
        return "both_totals"
    if column.has_names:
        return None
    if column.numbers and column.words == [str(column.numbers[0])] and column.side is None:
        return "evening_total"
    kind = next((kind for kind in ("pits", "roem", "total", "points") if kind in column.kinds), None)
    return kind or (
        "points" if column.side in (0, 1) and column.kinds <= {"team"} and column.has_figures else None
    )


@ROLE_RULES.rule("")
def _unknown(column: ResultColumn) -> str:
    if OVERRULED in split_remark(column.header)[0]:
        return "penalty"
    if key(column.header) in ("voor", "for") and column.has_figures:
        return "points"
    if (
        is_id(column.header)
        or key(column.header) in ABOUT_A_PLAYER
        or (meaning_of(column.header).kind == "deal" and not column.is_large)
    ):
        return "ignore"
    return GUESS if column.has_totals else ""


def find_roles(columns: list[ResultColumn]) -> list[Decision[str]]:
    decisions = [ROLE_RULES.decide(column) for column in columns]
    roles = [role for role, _ in decisions]
    _settle_dates(columns, roles)
    _settle_unnamed(columns, roles)
    _settle_carried(columns, roles)
    _settle_figures(columns, roles)
    is_match = _where(roles, "points_b", "both_totals", "winners")
    (_name_two_teams if is_match else _name_one_player_or_pair)(columns, roles)
    return [Decision(role, why) for role, (_, why) in zip(roles, decisions, strict=True)]


def _where(roles: list[str], *wanted: str) -> list[int]:
    return [index for index, role in enumerate(roles) if role in wanted]


def _settle_dates(columns: list[ResultColumn], roles: list[str]) -> None:
    """A league may list the day that was planned as well as the one that was played on."""

    def fitness(index: int) -> tuple[bool, ...]:
        words = key(parted(columns[index].header[:80])).split()
        return (
            bool(columns[index].told),
            bool(columns[index].cells),
            not PLAYED.isdisjoint(words),
            len(words) == 1,
        )

    dated = _where(roles, "date")
    used = max(dated, key=fitness, default=0)
    for index in dated:
        roles[index] = "date" if index == used else ""
    for index in _where(roles, "round")[1:]:
        roles[index] = "ignore"


def _settle_unnamed(columns: list[ResultColumn], roles: list[str]) -> None:
    """Names may stand under any header or none, or be the headers themselves."""
    named = [index for index in _where(roles, "") if columns[index].has_names]
    pairs = [index for index in named if all(map(PAIR.search, columns[index].cells))]
    if not _where(roles, "name", "team", "player", "team_a", "player_0", "winners"):
        _find_names(columns, roles, pairs if len(pairs) == 2 else named[:1])
    is_by_table = 2 * len(_where(roles, "team")) + len(_where(roles, "name", "partner")) == 4
    if (
        is_by_table
        and len(_where(roles, GUESS)) == 2
        and not _where(roles, "points", "total", "evening_total", "round_total")
    ):
        for index in _where(roles, GUESS):
            roles[index] = "points"


def _find_names(columns: list[ResultColumn], roles: list[str], named: list[int]) -> None:
    unknown = _where(roles, GUESS) or _where(roles, "")  # beside totals, small figures are no player's
    headed = [
        index for index in unknown if columns[index].header[:1].isalpha() and columns[index].has_figures
    ]
    points = _where(roles, "points")
    if len(headed) == 2 and not points and all(names_in(columns[index].header) for index in headed):
        roles[headed[0]], roles[headed[1]] = "points_a", "points_b"
    elif (
        len(headed) > 2
        and _where(roles, "date", "evening")
        and not points
        and not _repeats_by_day(columns, roles)
    ):
        for index in headed:
            roles[index] = "player_total"
    elif len(named) == 2 or (
        _where(roles, "evening_total", "round_total", "total", "points", GUESS) and not points[1:]
    ):
        for index in named:
            roles[index] = "team" if len(named) == 2 else "name"


def _repeats_by_day(columns: list[ResultColumn], roles: list[str]) -> bool:
    """Whether a day has several rows with a name each, so that the headers are no players."""
    days = columns[_where(roles, "date", "evening")[0]]
    has_names = any(
        columns[index].has_names and len(columns[index].cells) > 0.8 * days.rows
        for index in _where(roles, "")
    )
    return has_names and len(set(days.cells)) < days.rows


def _settle_carried(columns: list[ResultColumn], roles: list[str]) -> None:
    """`Stand 9-1` before `16-1` is what the evening starts from."""
    evenings = _where(roles, "evening_total")
    standings = [index for index in evenings if says_standings(columns[index].header)]
    for index in standings if len(standings) < len(evenings) else ():
        roles[index] = "carried" if index == evenings[0] else "total"


def _sides(columns: list[ResultColumn], found: list[int]) -> list[int] | None:
    """Which team each of two columns is for: as their headers say, or else the first is team a's."""
    if len(found) != 2:
        return None
    first, second = (columns[index].side for index in found)
    return [1, 0] if first == 1 or second == 0 else [0, 1]


def _settle_figures(columns: list[ResultColumn], roles: list[str]) -> None:
    teams, points = _where(roles, "team"), _where(roles, "points")
    is_bare = len(teams) == 2 and not _where(roles, "points", "total", "both_totals", "winners", "points_a")
    # `Team A` and `Team B` over their scores.
    if is_bare and all(columns[index].has_figures for index in teams):
        roles[teams[0]] = roles[teams[1]] = "points"
        points, teams = teams, []
    names = len(teams) * 2 + len(_where(roles, "name", "partner"))
    against = [index for index in points if columns[index].side == 1]
    if (
        len(_where(roles, "name", "team")) == 1
        and (len(against) == 1 or 2 * len(against) == len(points))
        and all(columns[index].side != 0 for index in points)
    ):
        for index in against:  # what the opponents of one player or pair scored
            roles[index] = "ignore"
    by_side = any(columns[index].side in (0, 1) for index in _where(roles, "points", "total"))
    if by_side or names not in (1, 2) or _where(roles, "team_b", "player_1", "losers"):
        _give_figures_to_teams(columns, roles)
    else:
        _give_figures_to_one_player(columns, roles)


def _give_figures_to_teams(columns: list[ResultColumn], roles: list[str]) -> None:
    for kind, role in (("points", "points"), ("roem", "roem"), ("pits", "pit"), ("total", "points")):
        found = _where(roles, kind)
        if not _where(roles, f"{role}_a") and (sides := _sides(columns, found)):
            for index, side in zip(found, sides, strict=True):
                roles[index] = f"{role}_{'ab'[side]}"


def _give_figures_to_one_player(columns: list[ResultColumn], roles: list[str]) -> None:
    _settle_pits(columns, roles)
    points = _where(roles, "points")
    has_parts = bool(_where(roles, "round_total", "evening_total"))
    for index in points:
        may_add_up = has_parts or (len(points) == 1 and len(_where(roles, GUESS)) > 1)
        roles[index] = "total" if may_add_up else "round_total" if len(points) > 1 else "points"
    # Columns headed 1, 2 and 3 are rounds where each row has a date, or where the totals are one match's.
    bare = [index for index in _where(roles, "evening_total") if columns[index].header.isdecimal()]
    if (
        bare
        and len(columns[bare[0]].header) < 3
        and (_where(roles, "date", "evening") or _are_booms(columns, bare))
    ):
        for index in bare:
            roles[index] = "round_total"


def _settle_pits(columns: list[ResultColumn], roles: list[str]) -> None:
    """Those of each round are added up, unless the sheet has done so. The opponents' are left out."""
    found = _where(roles, "pits")
    own = [index for index in found if columns[index].numbers or columns[index].side != 1]
    sums = [index for index in own if "total" in columns[index].kinds]
    for index in set(found) - set(sums or [index for index in own if not columns[index].numbers] or own):
        roles[index] = "ignore"


def _are_booms(columns: list[ResultColumn], found: list[int]) -> bool:
    figures = [figure for index in found for figure in columns[index].figures]
    return len(found) < 5 and 2 * sum(SMALLEST_SHARE <= figure < LARGEST_BOOM for figure in figures) > len(
        figures
    )


def _name_one_player_or_pair(columns: list[ResultColumn], roles: list[str]) -> None:
    names, teams = _where(roles, "name", "partner"), _where(roles, "team")
    own = [index for index in names if columns[index].side != 1]
    is_pair = len(own) == 2 and (
        roles[own[1]] == "partner"
        or all(columns[index].numbers for index in own)
        or columns[own[0]].header == columns[own[1]].header
    )
    for index in names + teams:
        roles[index] = "ignore"
    for index, role in zip(own, ("player_0", "player_2") if is_pair else ["player"] * 3, strict=False):
        roles[index] = role
    if teams and not own:
        roles[teams[0]] = "team_a"


def _name_two_teams(columns: list[ResultColumn], roles: list[str]) -> None:
    names, teams = _where(roles, "name", "partner"), _where(roles, "team")
    if len(teams) == 4 and not names:
        teams, names = [], teams
    if len(names) == 2 and not teams:
        teams, names = names, []
    for index in names + teams:
        roles[index] = ""
    alone = [columns[index].side for index in teams if len(teams) == 1 and columns[index].side in (0, 1)]
    for index, side in zip(teams, _sides(columns, teams) or alone, strict=False):
        roles[index] = "team_b" if side else "team_a"
    if len(names) == 4:
        for index, seat in zip(names, _seats(columns, names), strict=True):
            roles[index] = f"player_{seat}"


def _seats(columns: list[ResultColumn], names: list[int]) -> list[int]:
    """Partners stand side by side, unless the four are numbered or named in playing order."""
    sides = [columns[index].side for index in names]
    if sorted(map(str, sides)) == ["0", "0", "1", "1"]:
        return [int(side or 0) + 2 * sides[:place].count(side) for place, side in enumerate(sides)]
    kinds = [meaning_of(columns[index].header).kind for index in names]
    if sorted(kinds) == [f"player_{seat}" for seat in range(4)]:
        return [int(kind[-1]) for kind in kinds]
    return [0, 1, 2, 3] if are_in_playing_order(columns, names) else [0, 2, 1, 3]


def are_in_playing_order(columns: list[ResultColumn], names: list[int]) -> bool:
    numbers = [columns[index].numbers for index in names]
    return numbers == [[1], [2], [3], [4]] and names[3] - names[0] == 3
