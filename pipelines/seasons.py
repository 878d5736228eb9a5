"""A season: a competition, its dates and its regulations. It can be saved under a name."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from trickbook.engine.errors import UsageError
from trickbook.engine.games.options import bad_choice
from trickbook.engine.language import later, listed, tr, whole_number
from trickbook.pipelines.competitions import DEFAULT
from trickbook.pipelines.readers.cells import tidy
from trickbook.pipelines.readers.result_sheets.sizes import LARGEST_TOTAL
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.wording import not_among

LONGEST_SEASON_NAME = 60
_MOST_SEASONS = 200
# The regulations that are numbers. As an option of a chart, 0 switches one off.
NUMBERS = {
    "best": range(1001),
    "absence": range(LARGEST_TOTAL + 1),
    "sitting_out": range(LARGEST_TOTAL + 1),
    "evenings": range(1001),
    "minimum": range(1001),
}
TOTAL, AVERAGE = "total", "average"
REGULATIONS = (*NUMBERS, "rank_by")


class Season(NamedTuple):
    name: str = ""
    since: date | None = None
    until: date | None = None
    evenings: int | None = None  # how many it will have
    best: int | None = None  # how many of a player's evenings count
    absence: int | None = None  # the total for an evening that a player missed
    sitting_out: int | None = None  # and for a round
    source_id: int | None = None  # of the demo's season, which goes when that does
    competition: str | None = None
    rank_by: str | None = None  # AVERAGE, or None for the total
    minimum: int | None = None  # the evenings that it takes to be ranked

    def within(self, filters: Filters) -> "Season":
        """Dates and a competition in the filters overrule its own."""
        competition = filters.competition or self.competition
        return self._replace(
            since=filters.since or self.since,
            until=filters.until or self.until,
            competition=None if competition == DEFAULT else competition,
        )

    def has(self, day: date | None) -> bool:
        if day is None:
            return not (self.since or self.until)
        return (self.since or day) <= day <= (self.until or day)


def saved_seasons(store: Store) -> dict[str, Season]:
    """The latest first."""
    query = f"SELECT {', '.join(Season._fields)} FROM seasons ORDER BY since DESC NULLS LAST, name"
    return {season.name: season for season in map(Season._make, store.rows(query))}


def find_season(store: Store, options: Mapping[str, str]) -> Season:
    """The saved season that the option `season` names, if any, with the other options on top."""
    season, name = Season(), tidy(options.get("season", ""))
    if name:
        saved = saved_seasons(store)
        if name not in saved:
            raise not_among(later("No season is saved as “{name}”. Choose from: {choices}."), name, saved)
        season = saved[name]
    numbers: dict[str, Any] = {
        key: _number(key, options[key]) if options.get(key) else getattr(season, key) for key in NUMBERS
    }
    rank_by = options.get("rank_by") or season.rank_by or TOTAL
    if rank_by not in (TOTAL, AVERAGE):
        raise bad_choice("rank_by", rank_by, listed((TOTAL, AVERAGE)))
    return season._replace(**numbers, rank_by=None if rank_by == TOTAL else rank_by)


def _number(key: str, text: str) -> int | None:
    value = whole_number(text, NUMBERS[key])
    if value is None:
        raise bad_choice(key, text, tr("{low} to {high}", low=0, high=NUMBERS[key][-1]))
    return value or None


def save_season(store: Store, season: Season, *, replace: bool = False) -> Season:
    """Other regulations of that name give way only to `replace`."""
    season = season._replace(name=tidy(season.name))
    if not 0 < len(season.name) <= LONGEST_SEASON_NAME:
        raise UsageError(tr("Give the season a name of up to {count} characters.", count=LONGEST_SEASON_NAME))
    with store.write() as connection:
        saved = saved_seasons(store)
        if saved.get(season.name, season) != season and not replace:
            raise UsageError(
                tr("A season is saved as “{name}” already, with other regulations.", name=season.name)
            )
        if season.name not in saved and len(saved) >= _MOST_SEASONS:
            raise UsageError(tr("There is room for {count}. Delete one first.", count=_MOST_SEASONS))
        forget_season(store, season.name)
        connection.execute(
            f"INSERT INTO seasons ({', '.join(Season._fields)}) SELECT {', '.join('?' * len(season))}",
            list(season),
        )
    return season


def forget_season(store: Store, name: str) -> None:
    with store.write() as connection:
        connection.execute("DELETE FROM seasons WHERE name = ?", [name])
