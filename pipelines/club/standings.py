"""The standings of a season or an evening: everybody's evenings, added up under the regulations."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from trickbook.engine.core.records import Array
from trickbook.engine.games.options import bad_choice
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import listed
from trickbook.pipelines.club.evening_figures import EveningFigures, read_evenings
from trickbook.pipelines.competitions import DEFAULT, competitions
from trickbook.pipelines.players.sides import people_of
from trickbook.pipelines.seasons import AVERAGE, REGULATIONS, Season, find_season
from trickbook.pipelines.selection import MADE_UP, PEOPLE, Filters
from trickbook.pipelines.stats.groups import Group, find_shares
from trickbook.pipelines.stats.statistic import Basis, Statistic
from trickbook.pipelines.store.database import Store

PLAYERS, PAIRS = "player", "pair"
OPTIONS = {"season": "", **dict.fromkeys(REGULATIONS, ""), "by": PLAYERS, "evening": ""}


@dataclass(frozen=True, eq=False, kw_only=True)
class Standings(EveningFigures):
    group: Group
    season: Season
    by: str

    @cached_property
    def played(self) -> Array:
        return np.asarray(self.figures["played"] > 0)

    @cached_property
    def by_wins(self) -> bool:
        has_points, has_wins = (bool(np.isfinite(self.figures[name]).any()) for name in ("points", "won"))
        return has_wins and not (has_points and game_of(self.group.game).has_card_points)

    @property
    def by_average(self) -> bool:
        return self.season.rank_by == AVERAGE

    @property
    def ranked_by(self) -> str:
        """The column of the table."""
        return "average" if self.by_average else "won" if self.by_wins else "total"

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

    @property
    def ranked_values(self) -> Array:
        return self.own_values if self.by_average else self.values

    @cached_property
    def counted(self) -> Array:
        """Which evenings are among a player's best. Of two equal ones the later is dropped."""
        best_first = np.argsort(-np.nan_to_num(self.ranked_values, nan=-np.inf), axis=1, kind="stable")
        return np.asarray(best_first.argsort(axis=1) < (self.season.best or len(self.evenings)))

    @property
    def dropped(self) -> Array:
        return np.asarray(~self.counted & np.isfinite(self.ranked_values))

    def carried_after(self, evenings: int) -> Array:
        """What each player's carried totals add by then, or NaN. They hold the regulations' credits already."""
        if self.carried is None:
            return np.full(len(self.players), np.nan)
        granted = np.pad(
            (self.credit - np.nan_to_num(self.figures["credit"])).cumsum(axis=1), ((0, 0), (1, 0))
        )
        beyond = np.where(self.carried > 0, self.carried.cumsum(axis=1) - granted, 0)
        most = beyond[:, : evenings + 1].max(axis=1)
        return np.where(most > 0, most, np.nan)

    def with_extras(self, totals: Array, evenings: int) -> Array:
        """Totals after so many evenings, with what belongs to no evening."""
        totals = _sum(np.column_stack([totals, self.carried_after(evenings)]))
        if self.adjustments is None:
            return totals
        due = np.isfinite(totals) | (evenings == len(self.evenings))
        return _sum(np.column_stack([totals, np.where(due, self.adjustments, np.nan)]))

    def after(self, evenings: int) -> Array:
        """What each player stood on after so many evenings, or NaN if they had not played yet."""
        best = -np.sort(-self.ranked_values[:, :evenings], axis=1)[:, : self.season.best]
        if self.by_average:
            return np.where(self.unnumbered, np.nan, _mean(best))
        return _sum(best) if self.by_wins else self.with_extras(_sum(best), evenings)

    def ranks(self, evenings: int) -> Array:
        """NaN for those who have not played, or not often enough."""
        enough = self.played[:, :evenings].sum(axis=1) >= (self.season.minimum or 0)
        standing = np.where(enough, self.after(evenings), np.nan)
        return np.where(np.isnan(standing), np.nan, rankdata(-np.nan_to_num(standing, nan=-np.inf), "min"))

    @cached_property
    def table(self) -> pd.DataFrame:
        """In order of rank. Its index is each player's row in the arrays."""
        figures, last = self.figures, len(self.evenings)
        standing, kept = self.after(last), ~self.dropped if self.by_average else self.counted
        record = {
            name: np.where(kept | (not self.by_wins), figures[name], np.nan) for name in ("won", "lost")
        }
        numbers = {
            "total": self.with_extras(_sum(np.where(kept, self.totals, np.nan)), last),
            "evenings": np.where(self.unnumbered, np.nan, self.played.sum(axis=1)),
            "average": np.where(
                self.unnumbered, np.nan, standing if self.by_average else _mean(figures["points"])
            ),
            "won": _sum(record["won"]),
            "lost": _sum(record["lost"]),
            "pits": _sum(figures["pits"]),
            "movement": self.ranks(max(last - 1, 0)) - self.ranks(last),
        }
        table = pd.DataFrame({"rank": self.ranks(last), "player": self.players} | numbers)
        table = table.astype({name: "Int64" for name in ("rank", *numbers) if name != "average"})
        names = np.array(self.evenings, object)
        table["dropped"] = [", ".join(names[row]) for row in self.dropped]
        ties = ["lost", "total"] if self.by_wins else ["evenings", "won"]
        order = table.assign(behind=-standing).sort_values(
            ["rank", "behind", *ties, "player"], ascending=[True, True, True, False, True]
        )
        return order.drop(columns="behind")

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


def _mean(values: Array) -> Array:
    return np.asarray(_sum(values) / np.maximum(np.isfinite(values).sum(axis=1), 1))


def find_standings(group: Group, options: Mapping[str, str], *, across: bool = False) -> Standings:
    """Of everyone under the filters, whichever player is chosen. In one competition, unless `across` them."""
    by, store = options.get("by") or PLAYERS, group.store
    if by not in (PLAYERS, PAIRS):
        raise bad_choice("by", by, listed((PLAYERS, PAIRS)))
    with store.read():
        season, filters = find_season(store, options), group.filters
        if not across:
            people = replace(filters, played_by=MADE_UP if group.made_up else PEOPLE)
            filters = replace(filters, competition=competition_to_show(store, people, season))
        season = season.within(filters)
        club = people_of(group, None, since=season.since, until=season.until, competition=filters.competition)
        evening = options.get("evening", "")
        if evening:  # on which nobody is credited with an absence
            season = season._replace(best=None, absence=None, evenings=None, minimum=None, rank_by=None)
        return Standings(group=club, season=season, by=by, **vars(read_evenings(club, by == PAIRS, evening)))


def competition_to_show(store: Store, filters: Filters, season: Season) -> str | None:
    """As a filter: the one that is named, or the season's, or the default one, or else the one played last.

    None if there is only the default one.
    """
    named = filters.competition or season.competition
    if named or not any(each.name for each in competitions(store)):
        return named
    if season.name:
        return DEFAULT
    shares = find_shares(store, filters, with_results=True)
    query = """SELECT coalesce(competition, ?) FROM (
            SELECT cohort_id, played_on, source_id FROM dealt_results
            UNION ALL SELECT cohort_id, played_on, sheet FROM latest_results WHERE seating_id IS NOT NULL
        ) JOIN cohorts USING (cohort_id) WHERE cohort_id IN (SELECT unnest(?::INTEGER[]))
        ORDER BY competition IS NOT NULL, played_on DESC NULLS LAST, source_id DESC LIMIT 1"""
    found = store.rows(query, DEFAULT, list({share.cohort_id for share in shares}))
    return str(found[0][0]) if found else None


def last_day(group: Group) -> date | None:
    query = f"""SELECT max(played_on) FROM (
        SELECT cohort_id, played_on FROM deal_rows UNION ALL SELECT cohort_id, played_on FROM latest_results
    ) WHERE {group.in_cohorts}"""
    day: date | None = group.store.rows(query)[0][0]
    return day
