"""Results in the form in which they are compared."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from datetime import date
from functools import cache, cached_property
from typing import NamedTuple, TypeAlias

from trickbook.pipelines.importing.fields import AMOUNTS
from trickbook.pipelines.readers.cells import plain
from trickbook.pipelines.readers.result_sheets.sizes import MATCH, SHORTEST_BOOM
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.results import ResultRecord, StoredResult, read_results

MOST_OF_AN_EVENING = 0.6


class Pool(NamedTuple):
    """Results can be the same under other rules, but not if they differ in one of these."""

    game: str
    made_up: bool
    competition: str | None


class Evening(NamedTuple):
    pool: Pool
    key: Hashable  # as `Compared.evening`


class Compared(NamedTuple):
    """A result with its teams in a fixed order, and without regard to spelling."""

    pool: Pool
    evening: Hashable  # its date, its name, or else the number of its sheet
    detail: str
    round: int | None
    teams: tuple[tuple[str, ...], ...]
    scores: tuple[int | None, ...]
    winners: tuple[bool, ...]
    pits: tuple[int | None, ...]
    credited: bool

    @property
    def content(self) -> Hashable:
        return self.detail, self.teams, self.scores, self.winners

    @property
    def meeting(self) -> Hashable:
        """Who played which game, in any competition."""
        return self.pool.game, self.pool.made_up, self.teams

    @property
    def slot(self) -> Hashable:
        """What two results of one sheet cannot share. Teams may meet twice, but not with the same outcome."""
        outcome = (self.scores, self.winners) if self.detail == MATCH else None
        return self.pool, self.evening, self.detail, self.round, self.teams, outcome

    @property
    def is_played(self) -> bool:
        """Credits, penalties and carried totals can repeat every week, so they do not identify an evening."""
        return not self.credited and self.detail not in AMOUNTS


_Matches: TypeAlias = dict[Hashable, list[tuple[StoredResult, Compared]]]  # by `Compared.meeting`


class StoredResults:
    """Includes the removed ones. Without a connection, it is empty."""

    def __init__(self, connection: Connection | None) -> None:
        self._connection = connection
        aliases = dict(
            connection.execute("SELECT spelling, name FROM aliases").fetchall() if connection else ()
        )
        self._spelt = cache(lambda name: plain(aliases.get(name, name)))
        self._pool = cache(lambda cohort: Pool(cohort.rules.game, cohort.made_up, cohort.competition))
        self.rows = read_results(connection, with_removed=True) if connection else []
        self.compared = [self.compare(each.record, each.sheet) for each in self.rows]
        self.present = [position for position, each in enumerate(self.rows) if not each.removed]

    def compare(self, record: ResultRecord, sheet: int = 0) -> Compared:
        seats, outcome = record.seating, record.outcome
        teams = a, b = tuple(tuple(sorted(map(self._spelt, filter(None, seats[side::2])))) for side in (0, 1))
        step = 1 if a <= b else -1
        return Compared(
            self._pool(record.cohort),
            record.played_on or (record.evening and plain(record.evening)) or sheet,
            record.detail,
            record.round,
            teams[::step],
            outcome.scores[::step],
            (outcome.winner == "a", outcome.winner == "b")[::step],
            outcome.pits[::step],
            outcome.credited,
        )

    def on(self, evenings: Iterable[date | str], pools: Collection[Pool]) -> list[StoredResult]:
        keys = {plain(each) if isinstance(each, str) else each for each in evenings}
        pairs = zip(self.rows, self.compared, strict=True)
        return [row for row, each in pairs if each.evening in keys and each.pool in pools]

    @cached_property
    def dealt(self) -> _Matches:
        """The matches that are stored deal by deal, as results."""
        rows = read_results(self._connection, dealt=True) if self._connection else []
        return _by_meeting((each, self.compare(each.record)) for each in rows)

    @cached_property
    def told(self) -> _Matches:
        """The matches that are stored without their deals."""
        return _by_meeting((self.rows[each], self.compared[each]) for each in self.present)


def _by_meeting(results: Iterable[tuple[StoredResult, Compared]]) -> _Matches:
    matches = defaultdict(list)
    for row, each in results:
        if each.detail == MATCH:
            matches[each.meeting].append((row, each))
    return dict(matches)


def is_unique(result: Compared) -> bool:
    """Whether its totals are too large for these teams to repeat by chance."""
    return result.detail == MATCH and any(result.teams) and sum(filter(None, result.scores)) >= SHORTEST_BOOM


def by_evening(results: list[Compared], positions: Iterable[int]) -> dict[Evening, list[int]]:
    evenings = defaultdict(list)
    for position in positions:
        evenings[results[position].pool, results[position].evening].append(position)
    return {Evening(*key): found for key, found in evenings.items()}


def retells(result: Compared, match: Compared) -> bool:
    """Whether a result gives the outcome of a match of the same teams that is stored deal by deal."""
    if None in result.scores:
        return bool(result.evening) and (result.evening, result.winners) == (match.evening, match.winners)
    return result.scores == match.scores and (
        result.evening == match.evening or not (result.evening and match.evening)
    )
