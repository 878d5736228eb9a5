"""Who played, when, and what the match was called."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import pyarrow as pa

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.batch import LABELS
from trickbook.pipelines.readers.cells import LONGEST_NAME, plain, tidy
from trickbook.pipelines.readers.teams import split_team


class Labels(NamedTuple):
    """In the order of the store's LABELS, after the match's id."""

    match_name: str | None = None
    played_on: date | None = None
    player_0: str | None = None
    player_1: str | None = None
    player_2: str | None = None
    player_3: str | None = None
    team_a: str | None = None
    team_b: str | None = None

    @property
    def seating(self) -> tuple[str | None, ...]:
        return *self.players, self.team_a, self.team_b

    @property
    def players(self) -> tuple[str | None, ...]:
        return self.player_0, self.player_1, self.player_2, self.player_3

    @property
    def teams(self) -> tuple[str | None, str | None]:
        a, b = (" & ".join(filter(None, self.players[team::2])) for team in (0, 1))
        return a or self.team_a, b or self.team_b

    def filled_from(self, other: "Labels") -> "Labels":
        says_less = not any(self.seating) or (any(other.players) and not any(self.players))
        seating = other.seating if says_less else self.seating
        return Labels(self.match_name or other.match_name, self.played_on or other.played_on, *seating)


class Identity(NamedTuple):
    """Labels as they are compared: spelling, letter case and the order of partners make no difference."""

    name: str | None
    played_on: date | None
    players: tuple[frozenset[str], ...] | None
    teams: tuple[str, ...] | None

    @staticmethod
    def of(labels: Labels, aliases: Mapping[str, str]) -> "Identity":
        names = [plain(aliases.get(name, name)) if name else "" for name in labels.players]
        return Identity(
            plain(labels.match_name) if labels.match_name else None,
            labels.played_on,
            (frozenset(names[::2]), frozenset(names[1::2])) if any(names) else None,
            tuple(plain(team) for team in (labels.team_a, labels.team_b) if team is not None) or None,
        )

    def allows(self, other: "Identity") -> bool:
        """Whether the two agree wherever both say something."""
        return all(a is None or b is None or a == b for a, b in zip(self, other, strict=True))

    @property
    def is_telling(self) -> bool:
        """Whether it is enough by itself to single out a match."""
        return (self.name is not None) + (self.played_on is not None) + (self.players is not None) >= 2


def teams_of(seating: Sequence[str | None]) -> tuple[str | None, str | None]:
    return Labels(None, None, *seating).teams


def clean_name(name: str | None) -> str | None:
    if not name:
        return None
    if len(name) > LONGEST_NAME:
        raise UnreadableError(
            tr(
                "“{text}…” is too long for a name: the limit is {limit} characters.",
                text=name[:20],
                limit=LONGEST_NAME,
            )
        )
    return tidy(name) or None


@lru_cache(maxsize=4096)
def seating(players: tuple[str | None, ...], teams: tuple[str | None, ...] = ()) -> tuple[str | None, ...]:
    """Four players and two team names. A team such as `Anna & Bram` gives its players instead."""
    seats = [*map(clean_name, players)] or [None] * 4
    names = [*map(clean_name, teams)] or [None] * 2
    for team, name in enumerate(names):
        if name and not any(seats[team::2]) and (pair := split_team(name)):
            seats[team::2], names[team] = pair, None
    for name in seats:
        if name and seats.count(name) > 1:
            raise UnreadableError(
                tr("{name} has two seats. Give each player a name of their own.", name=name)
            )
    return (*seats, *names)


def label_table(labels: Sequence[Labels]) -> pa.Table:
    fields = [LABELS.field(name) for name in Labels._fields]
    columns = [pa.array([each[index] for each in labels], field.type) for index, field in enumerate(fields)]
    return pa.table(columns, schema=pa.schema(fields))
