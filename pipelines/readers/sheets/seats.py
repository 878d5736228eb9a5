"""Whom a maker or dealer cell means: a team, a seat or a name."""

import re
from functools import lru_cache
from typing import NamedTuple

from trickbook.engine.errors import UnreadableError
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import as_number, plain
from trickbook.pipelines.readers.deal_scoring import all_points, both_sides
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.sheets.headers import PLAYERS, Meaning, meaning_of
from trickbook.pipelines.readers.sheets.lines import Line, Sheet
from trickbook.pipelines.readers.sheets.marks import split_remark
from trickbook.pipelines.readers.teams import split_team
from trickbook.pipelines.readers.vocabulary import COMPASS, NAT, ORDINALS, PLAYER, TEAM_WORDS, TEAMS, key

_EVERY_SEAT_SHOWS = 8  # deals, after which makers who are only ever 1 and 2 must be teams
_TEAM_PREFIX = re.compile(f"^(?:{'|'.join(TEAM_WORDS)}) ")
_TEAMS = TEAMS | {"w": 0, "z": 1}


class Who(NamedTuple):
    team: int | None = None
    seat: int | None = None


class Seats:
    """For one sheet, whose way of writing them shows only in the whole."""

    def __init__(self, sheet: Sheet, rules: Rules, reading: Reading) -> None:
        self._reading, self._from_app, lines = reading, sheet.grid.from_app, sheet.deals
        texts = {line.filled(role) for line in lines for role in ("maker", "dealer")} - {""}
        written, numbers = set(map(key, texts)), set(map(_seat_number, texts)) - {None}
        self._first_seat = int(bool(numbers) and _counts_from_one(numbers, lines, rules))
        headers = " ".join(lines[0].headers if lines else ()).lower()
        self._numbers_are_teams = numbers <= {1, 2} and (
            len(sheet.lines) >= _EVERY_SEAT_SHOWS or "team 1" in headers
        )
        self._by_compass = bool(written & {"n", "e", "o", "s"})
        letters = {word for word in written if len(word) == 1} - _TEAMS.keys() - COMPASS.keys()
        self._by_initial = any(
            not letters.isdisjoint(self._names(line, initials=True)) for line in lines if letters
        )
        # Where nat is marked, the figures show which team went, so makers whom nobody has seated do no harm.
        self._unseated = (
            game_of(rules).has_roem
            and all(len(word) > 1 and self._unnamed(word) is None for word in written)
            and not any(map(self._names, lines))
            and any(map(_marks_nat, lines))
        )

    def maker(self, line: Line) -> Who:
        text = line.filled("maker")
        if text and self._unseated:
            self._reading.note(tr("The makers' names are left out. Name the players to keep them."))
            return Who()
        who = self._who(line, text) if text else Who()
        if who is None:
            raise UnreadableError(
                tr(
                    "“{text}” is not a team, a seat or one of the players. Correct it, or name the players.",
                    text=text[:40],
                )
            )
        return who

    def dealer(self, line: Line) -> int | None:
        """With only the teams known, the order of play is not, so a dealer's name gives no seat."""
        text = line.filled("dealer")
        seated = any(map(line.get, PLAYERS)) or not (line.get("team_a") or line.get("team_b"))
        if not text or (not seated and self.named(line, text)):
            return None
        who = self._who(line, text)
        if who is None:
            self._reading.note(tr("“{name}” was not understood, and is left out.", name=text[:40]))
        return None if who is None else who.seat

    def named(self, line: Line, text: str) -> Who | None:
        if self._from_app:  # whose makers are the teams a and b, even if a player is called B
            return None
        names = self._names(line, initials=self._by_initial)
        return names.get(plain(text)) or names.get(plain(" & ".join(split_team(text) or ())))

    def _names(self, line: Line, *, initials: bool = False) -> dict[str, Who]:
        teams = line.get("team_a"), line.get("team_b")
        return _names(tuple(map(line.get, PLAYERS)), teams, tuple(self._reading.options.players), initials)

    def _who(self, line: Line, text: str) -> Who | None:
        return self.named(line, text) or self._unnamed(text)

    def _unnamed(self, text: str) -> Who | None:
        word, number = _TEAM_PREFIX.sub("", key(text)), _seat_number(text)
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
        if word != key(text) and ORDINALS.get(word, word) in ("1", "2"):
            return Who(int(ORDINALS.get(word, word)) - 1)
        return Who(_TEAMS[word]) if word in _TEAMS else None


def _seat_number(text: str) -> int | None:
    """Of `3` or `Player 3`."""
    meaning = meaning_of(text)
    return meaning.number if meaning.kind == PLAYER else as_number(text)


def _marks_nat(line: Line) -> bool:
    return any(NAT in split_remark(line.get(role))[0] for role in ("points_a", "points_b", "remarks"))


def _counts_from_one(numbers: set[int | None], lines: list[Line], rules: Rules) -> bool:
    """For seats that are only ever 1 to 3: as the players' headers count, or else as clearly fits the figures."""
    if 0 in numbers or 4 in numbers:
        return 0 not in numbers
    for header in lines[0].headers:
        for last, digit in ((True, 4), (False, 0)):
            if meaning_of(header) == Meaning(PLAYER, number=digit) and str(digit) in plain(header):
                return last
    fits = [
        (seat - 1) % 2 == team
        for line in lines
        if (seat := _seat_number(line.get("maker"))) is not None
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
        if kind == "points" and game_of(rules).has_card_points:
            a, b = both_sides((a, b), all_points(rules)) or (a, b)
        if a is not None and b is not None and a != b:
            return int((b > a) != (NAT in split_remark(line.get("remarks"))[0]))
    return None


@lru_cache(maxsize=256)
def _names(
    players: tuple[str, ...], teams: tuple[str, str], given: tuple[str | None, ...], initials: bool
) -> dict[str, Who]:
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
    for short in ([name[:1] for name in first_names if initials], first_names):
        names |= {name: Who(seat % 2, seat) for seat, name in enumerate(short) if short.count(name) == 1}
    names |= {plain(name): Who(seat % 2, seat) for seat, name in enumerate(seats)}
    return {name: who for name, who in names.items() if name not in ("", "&")}
