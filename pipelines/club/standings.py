"""The standings of a season or an evening: everybody's evenings, added up under the regulations."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from trickbook.engine.core.records import Array
from trickbook.engine.errors import UsageError
from trickbook.engine.games.options import bad_choice
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import listed, tr
from trickbook.pipelines.players.sides import in_cohorts, people_of
from trickbook.pipelines.seasons import NUMBERS, Season, find_season
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.statistic import Basis, Statistic

PLAYERS, PAIRS = "player", "pair"
OPTIONS = {"season": "", **dict.fromkeys(NUMBERS, ""), "by": PLAYERS, "evening": ""}
_MOST_CELLS = 2_000_000  # players times evenings
_FIGURES = ("points", "credit", "won", "lost", "pits", "rounds", "played", "results")


@dataclass(frozen=True, eq=False)
class Standings:
    """The arrays have a row for each player and a column for each evening, with NaN for what is unknown."""

    group: Group
    season: Season
    by: str
    players: list[str]
    evenings: list[str]  # dates or names, in order; "" for results that have neither
    figures: Mapping[str, Array]  # by the names in _FIGURES
    unnumbered: Array  # for each player, whether they have matches of no known evening

    @cached_property
    def played(self) -> Array:
        return np.asarray(self.figures["played"] > 0)

    @cached_property
    def by_wins(self) -> bool:
        has_points, has_wins = (bool(np.isfinite(self.figures[name]).any()) for name in ("points", "won"))
        return has_wins and not (has_points and game_of(self.group.game).has_card_points)

    @cached_property
    def credit(self) -> Array:
        """What the sheets credit to those who did not play, or else the regulations."""
        written, rounds, season = self.figures["credit"], self.figures["rounds"], self.season
        missed = np.nan_to_num(np.nan_to_num(rounds).max(axis=0, initial=0) - rounds)
        absent = ~self.played & np.isnan(written) & np.array(list(map(bool, self.evenings)), bool)
        return np.asarray(
            np.nan_to_num(written) + missed * (season.sitting_out or 0) + absent * (season.absence or 0)
        )

    @cached_property
    def totals(self) -> Array:
        points = self.figures["points"]
        return np.where(np.isnan(points) & (self.credit == 0), np.nan, np.nan_to_num(points) + self.credit)

    @property
    def values(self) -> Array:
        """What an evening adds to the standings."""
        return self.figures["won"] if self.by_wins else self.totals

    @property
    def own_values(self) -> Array:
        """As `values`, of the evenings that were played and without credits."""
        return np.where(self.played, self.figures["won" if self.by_wins else "points"], np.nan)

    @cached_property
    def counted(self) -> Array:
        """Which evenings are among a player's best. Of two equal ones the later is dropped."""
        order = np.argsort(-np.nan_to_num(self.values, nan=-np.inf), axis=1, kind="stable").argsort(axis=1)
        return np.asarray(order < (self.season.best or len(self.evenings)))

    @property
    def dropped(self) -> Array:
        return np.asarray(~self.counted & np.isfinite(self.values))

    def after(self, evenings: int) -> Array:
        """What each player stood on after so many evenings, or NaN if they had not played yet."""
        return _sum(-np.sort(-self.values[:, :evenings], axis=1)[:, : self.season.best])

    def ranks(self, evenings: int) -> Array:
        standing = self.after(evenings)
        return np.where(np.isnan(standing), np.nan, rankdata(-np.nan_to_num(standing, nan=-np.inf), "min"))

    @cached_property
    def table(self) -> pd.DataFrame:
        """In order of rank. Its index is each player's row in the arrays."""
        figures, last = self.figures, len(self.evenings)
        with_points = np.isfinite(figures["points"]).sum(axis=1)
        record = {
            name: np.where(self.counted | (not self.by_wins), figures[name], np.nan)
            for name in ("won", "lost")
        }
        numbers = {
            "total": _sum(np.where(self.counted, self.totals, np.nan)),
            "evenings": np.where(self.unnumbered, np.nan, self.played.sum(axis=1)),
            "average": np.where(
                self.unnumbered, np.nan, _sum(figures["points"]) / np.maximum(with_points, 1)
            ),
            "won": _sum(record["won"]),
            "lost": _sum(record["lost"]),
            "pits": _sum(figures["pits"]),
            "movement": self.ranks(last - 1) - self.ranks(last),
        }
        table = pd.DataFrame({"rank": self.ranks(last), "player": self.players} | numbers)
        table = table.astype({name: "Int64" for name in ("rank", *numbers) if name != "average"})
        names = np.array(self.evenings, object)
        table["dropped"] = [", ".join(names[row]) for row in self.dropped]
        ties = ["lost", "total"] if self.by_wins else ["evenings", "won"]
        return table.sort_values(["rank", *ties, "player"], ascending=[True, True, False, True])

    def statistic(self, table: pd.DataFrame, cause: str = "") -> "SeasonStatistic":
        results = int(np.nansum(self.figures["results"]).round())
        return SeasonStatistic(
            table, Basis.of_group(self.group), 0, {}, cause, results=results, standings=self
        )


@dataclass(frozen=True, kw_only=True)
class SeasonStatistic(Statistic):
    standings: Standings


def _sum(values: Array) -> Array:
    return np.where(np.isfinite(values).any(axis=1), np.nansum(values, axis=1), np.nan)


def find_standings(group: Group, options: Mapping[str, str]) -> Standings:
    """Of everyone under the filters, whichever player is chosen."""
    by = options.get("by") or PLAYERS
    if by not in (PLAYERS, PAIRS):
        raise bad_choice("by", by, listed((PLAYERS, PAIRS)))
    with group.store.read():
        season, club = find_season(group.store, options).within(group.filters), people_of(group, None)
        club = replace(club, filters=replace(club.filters, since=season.since, until=season.until))
        evening = options.get("evening", "")
        if evening:  # on which nobody is credited with an absence
            season = season._replace(best=None, absence=None, evenings=None)
        return Standings(club, season, by, *_evenings(club, by, evening, group.store.revision()))


def last_day(group: Group) -> date | None:
    query = f"""SELECT max(played_on) FROM (
        SELECT cohort_id, played_on FROM deal_rows UNION ALL SELECT cohort_id, played_on FROM latest_results
    ) WHERE {in_cohorts(group)}"""
    with group.store.read() as connection:
        day: date | None = connection.execute(query).fetchall()[0][0]
    return day


def _chosen(filters: Filters) -> tuple[str, list[object]]:
    """The filters as SQL on result_lines."""
    days, values = Filters(since=filters.since, until=filters.until).deal_condition()
    sources = Filters(
        source=filters.source, lists=tuple(each for each in filters.lists if each[0] == "source")
    )
    if sources == Filters():
        return days, values
    (deals, more), (results, most) = sources.deal_condition(), sources.result_condition()
    held = f"SELECT result_id FROM result_rows WHERE {results}"
    return (
        f"""{days} AND result_id IN ({held} UNION SELECT match_id FROM deal_rows WHERE {deals}
            UNION SELECT match_id FROM retold_matches WHERE result_id IN ({held}))""",
        values + most + more + most,
    )


@lru_cache(maxsize=8)
def _evenings(
    club: Group, by: str, only: str, revision: str
) -> tuple[list[str], list[str], dict[str, Array], Array]:
    chosen, values = _chosen(club.filters)
    name, one_of_two = (
        ("pair_name(player, partner)", "player < partner OR is_team") if by == PAIRS else ("player", "true")
    )
    query = f"""WITH chosen AS (FROM result_lines WHERE {in_cohorts(club)} AND {chosen} AND ? IN ('', evening))
        SELECT {name} AS name, evening_key, min(evening) AS evening, min(played_on) AS day, min(result_id) AS first,
            sum(score) FILTER (NOT credited) AS points, sum(score) FILTER (credited) AS credit,
            sum(won::INTEGER) AS won, sum(lost::INTEGER) AS lost, sum(pits) AS pits,
            if(bool_or(detail = 'evening'), NULL, count(*)) AS rounds, count(*) FILTER (NOT credited) AS played,
            sum(1 / (1 + ({by != PAIRS} AND partner IS NOT NULL)::INTEGER) / (1 + (detail = 'match')::INTEGER)) AS results,
            bool_or(evening IS NULL AND detail = 'match') AS unnumbered
        FROM finest_results('chosen') WHERE {one_of_two} GROUP BY 1, 2"""
    with club.store.read() as connection:
        rows = connection.execute(query, [*values, only]).df()
    evenings = rows.groupby("evening_key").agg({"evening": "first", "day": "first", "first": "min"})
    evenings = evenings.sort_values(["day", "first"], na_position="first")
    places, players = pd.factorize(rows["name"], sort=True)
    if len(players) * len(evenings) > _MOST_CELLS:
        raise UsageError(
            tr("These are too many players and evenings for one table. Choose a first and a last day.")
        )
    at: Any = places, evenings.index.get_indexer(pd.Index(rows["evening_key"]))
    figures = {name: np.full((len(players), len(evenings)), np.nan) for name in _FIGURES}
    for figure, cells in figures.items():
        cells[at] = rows[figure].to_numpy(float, na_value=np.nan)
    # Without a date, nothing shows how many rounds there were to sit out.
    figures["rounds"][:, evenings["evening"].isna().to_numpy()] = np.nan
    unnumbered = np.bincount(places, rows["unnumbered"].to_numpy(float), len(players)) > 0
    return players.tolist(), evenings["evening"].fillna("").tolist(), figures, unnumbered
