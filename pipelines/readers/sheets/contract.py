"""Who went, in which suit and for how many: the cells that every game's sheet may have."""

import re
from functools import lru_cache
from typing import NamedTuple

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr
from trickbook.engine.rules import Rules
from trickbook.pipelines.readers.cells import as_number, is_dash, plain, split_team, whole_number
from trickbook.pipelines.readers.log import Reading
from trickbook.pipelines.readers.results import Pair, all_points, both_sides, by_team
from trickbook.pipelines.readers.sheets.headers import PLAYER, Meaning, meaning_of
from trickbook.pipelines.readers.sheets.lines import PLAYERS, Line, Sheet
from trickbook.pipelines.readers.sheets.marks import MADE, MARKS, NAT, PIT, marks_in_prose, split_remark
from trickbook.pipelines.readers.vocabulary import COMPASS, PASSES, TEAMS, YES_OR_NO, key, read_suit

_EVERY_SEAT_SHOWS = 8  # deals, after which makers who are only ever 1 and 2 must be teams
_TICKS = ("x", "✓", "✔", "*")
_TEAM_PREFIX = re.compile(r"^(?:team|ploeg|فريق) ")


class Who(NamedTuple):
    team: int | None = None
    seat: int | None = None


class Contract(NamedTuple):
    maker: Who = Who()
    dealer: int | None = None
    trump: int | None = None
    bid: int | None = None
    tricks: Pair | None = None
    marks: tuple[tuple[str, int | None], ...] = ()  # from the remarks, each with the team that it names
    passed: bool = False


class Contracts:
    """Reads the lines of one sheet, whose way of writing seats shows only in the whole."""

    def __init__(self, sheet: Sheet, rules: Rules, reading: Reading) -> None:
        self._rules, self._reading = rules, reading
        written = {
            key(line.get(role)) for line in sheet.lines for role in ("maker", "dealer") if not line.is_sum
        }
        numbers = {as_number(line.get(role)) for line in sheet.lines for role in ("maker", "dealer")} - {None}
        self._first_seat = int(
            bool(numbers) and 0 not in numbers and (4 in numbers or _counts_from_one(sheet, rules))
        )
        headers = " ".join(sheet.lines[0].headers if sheet.lines else ()).lower()
        self._numbers_are_teams = numbers <= {1, 2} and (
            len(sheet.lines) >= _EVERY_SEAT_SHOWS or "team 1" in headers
        )
        self._by_compass = bool(written & {"n", "e", "o", "s"})

    def read(self, line: Line) -> Contract:
        if any(
            key(line.get(role)) in PASSES for role in ("maker", "bid", "trump", "remarks")
        ) and not self._named(line, line.get("maker")):
            return Contract(dealer=self._dealer(line), passed=True)
        maker = self._who(line, _filled(line, "maker"))
        bid, trump = _bid(_filled(line, "bid"), self._rules)
        if text := _filled(line, "trump"):
            trump = read_suit(text)
        return Contract(maker, self._dealer(line), trump, bid, self._tricks(line, maker), self._marks(line))

    def _dealer(self, line: Line) -> int | None:
        """Where only the teams are known, so is not the order of play that the dealer would be checked by."""
        text = _filled(line, "dealer")
        seated = any(map(line.get, PLAYERS)) or not (line.get("team_a") or line.get("team_b"))
        if not text or (not seated and self._named(line, text)):
            return None
        try:
            return self._who(line, text).seat
        except UnreadableError:
            self._reading.note(tr("“{name}” was not understood, and is left out.", name=text[:40]))
            return None

    def _named(self, line: Line, text: str) -> Who | None:
        teams = line.get("team_a"), line.get("team_b")
        return _names(tuple(map(line.get, PLAYERS)), teams, tuple(self._reading.players)).get(plain(text))

    def _who(self, line: Line, text: str) -> Who:
        if not text:
            return Who()
        if named := self._named(line, text):
            return named
        word, number = _TEAM_PREFIX.sub("", key(text)), as_number(text)
        seat = COMPASS.get(word) if self._by_compass or len(word) > 1 else None
        if number is not None and self._numbers_are_teams:
            self._reading.note(tr("Makers 1 and 2 are read as the first and the second team."))
            return Who(number - 1)
        if number is not None and 0 <= number - self._first_seat < 4:
            first = self._first_seat
            self._reading.note(
                tr("Seats are read as {low} to {high}, in playing order.", low=first, high=first + 3)
            )
            seat = number - first
        if seat is not None:
            return Who(seat % 2, seat)
        team = (TEAMS | {"w": 0, "z": 1}).get(word)
        if team is None and word != key(text) and word in ("1", "2"):
            team = int(word) - 1
        if team is None:
            raise UnreadableError(
                tr(
                    "“{text}” is not a team, a seat or one of the players. Correct it, or name the players.",
                    text=text[:40],
                )
            )
        return Who(team)

    def _tricks(self, line: Line, maker: Who) -> Pair | None:
        last = self._rules.tricks
        a, b, own = (_count(_filled(line, role), last) for role in ("tricks_a", "tricks_b", "tricks"))
        if own is None or a is not None or b is not None:
            return both_sides((a, b), last)
        if not 0 <= own <= last:
            raise UnreadableError(
                tr("“{text}” is not a whole number from {low} to {high}.", text=own, low=0, high=last)
            )
        return None if maker.team is None else by_team(maker.team, own, last - own)

    def _marks(self, line: Line) -> tuple[tuple[str, int | None], ...]:
        remarks = [line.get("remarks")]
        for role, yes, no in (("made", MADE, NAT), ("nat", NAT, ""), ("pit", PIT, "")):
            if text := _filled(line, role):
                answer = True if plain(text) in _TICKS else YES_OR_NO.get(key(text))
                remarks.append(
                    (text if key(text) in MARKS else f"{yes} {text}")
                    if answer is None
                    else yes
                    if answer
                    else no
                )
        found: list[tuple[str, int | None]] = []
        for part in (part for remark in remarks if remark for part in re.split(r"[,;(]", remark)):
            marks, rest = split_remark(part)
            who = Who(TEAMS[rest]) if rest in TEAMS else self._named(line, rest)
            if marks and rest and not who:
                marks = marks_in_prose(part) if part in line.get("remarks") else frozenset()
                if not marks and any(len(word) > 2 and word in MARKS for word in key(part).split()):
                    self._reading.note(
                        tr(
                            "{place}: the remark “{text}” is not taken as a mark.",
                            place=line.place,
                            text=part[:40],
                        )
                    )
            found += [(mark, who.team if who else None) for mark in sorted(marks)]
        return tuple(found)


def _counts_from_one(sheet: Sheet, rules: Rules) -> bool:
    """For seats that are only ever 1 to 3: as the players' headers count, or else as clearly fits the figures."""
    for header in sheet.lines[0].headers:
        for last, digit in ((True, 4), (False, 0)):
            if meaning_of(header) == Meaning(PLAYER, number=digit) and str(digit) in plain(header):
                return last
    fits = [
        (seat - 1) % 2 == team
        for line in sheet.lines
        if not line.is_sum
        and (seat := as_number(line.get("maker"))) is not None
        and (team := _likely_makers(line, rules)) is not None
    ]
    return sum(fits) > 1 and 3 * sum(fits) >= 2 * len(fits)


def _likely_makers(line: Line, rules: Rules) -> int | None:
    """The team that is marked nat, or else the one with more."""
    for kind in ("tricks", "points", "score"):
        texts = [line.get(f"{kind}_{team}") for team in "ab"]
        for team, text in enumerate(texts):
            if NAT in split_remark(text)[0]:
                return team
        a, b = map(as_number, texts)
        if kind == "points" and rules.game != "tarneeb":
            a, b = both_sides((a, b), all_points(rules)) or (a, b)
        if a is not None and b is not None and a != b:
            return int((b > a) != (NAT in split_remark(line.get("remarks"))[0]))
    return None


def _filled(line: Line, role: str) -> str:
    return "" if is_dash(line.get(role)) else line.get(role)


def _count(text: str, last: int) -> int | None:
    return None if not text else last if MARKS.get(key(text)) == PIT else whole_number(text)


def _bid(text: str, rules: Rules) -> tuple[int | None, int | None]:
    """The bid, and the suit of one such as `8♥`."""
    if as_number(text) is None and (found := re.fullmatch(r"(\d{1,2}) ?([^\d.,]+)", plain(text))):
        return int(found[1]), read_suit(found[2])
    return _count(text, rules.tricks), None


@lru_cache(maxsize=256)
def _names(players: tuple[str, ...], teams: tuple[str, str], given: tuple[str | None, ...]) -> dict[str, Who]:
    seats, names = list(players), {}
    for team, text in enumerate(teams):
        names[plain(text)] = Who(team)
        if not any(seats[team::2]) and (pair := split_team(text)):
            seats[team::2] = pair
    seats = seats if any(seats) or not given else [name or "" for name in given]
    for team in (0, 1):
        for order in (1, -1):
            names[plain(" & ".join(seats[team::2][::order]))] = Who(team)
    first_names = [plain(name).partition(" ")[0] for name in seats]
    names |= {
        name: Who(seat % 2, seat) for seat, name in enumerate(first_names) if first_names.count(name) == 1
    }
    names |= {plain(name): Who(seat % 2, seat) for seat, name in enumerate(seats)}
    return {name: who for name, who in names.items() if name not in ("", "&")}
