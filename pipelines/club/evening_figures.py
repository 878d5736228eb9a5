"""Everybody's figures for each evening, as the store has them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from trickbook.engine.core.records import Array
from trickbook.engine.errors import UsageError
from trickbook.engine.language import tr
from trickbook.pipelines.cache import by_revision
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.store.queries import column
from trickbook.pipelines.store.results import ADJUSTMENT, CARRIED

FIGURES = ("points", "credit", "won", "lost", "pits", "rounds", "played", "results")
_MOST_CELLS = 2_000_000  # players times evenings
_KEY = "evening_key || ' ' || pool"  # two competitions on one day are two evenings


@dataclass(frozen=True, eq=False)
class EveningFigures:
    """The arrays have a row for each player and a column for each evening, with NaN for what is unknown."""

    players: list[str]
    evenings: list[str]  # dates or names, in order; "" for results that have neither
    figures: Mapping[str, Array]  # by the names in FIGURES
    unnumbered: Array  # for each player, whether they have matches of no known evening
    carried: Array | None = None  # from before each evening, and from after the last; None if nobody has any
    adjustments: Array | None = None  # for each player, their penalties and bonuses


def chosen_lines(club: Group, evening: str = "") -> tuple[str, list[object]]:
    """A group's filters but the player, and perhaps one evening, as SQL on result_lines."""
    filters = club.filters
    days, values = Filters(since=filters.since, until=filters.until).deal_condition()
    chosen, values = f"{club.in_cohorts} AND {days} AND ? IN ('', evening)", [*values, evening]
    sources = Filters(
        source=filters.source, lists=tuple(each for each in filters.lists if each[0] == "source")
    )
    if sources == Filters():
        return chosen, values
    (deals, more), (results, most) = sources.deal_condition(), sources.result_condition()
    held = f"SELECT result_id FROM result_rows WHERE {results}"
    return (
        f"""{chosen} AND result_id IN ({held} UNION SELECT match_id FROM deal_rows WHERE {deals}
            UNION SELECT match_id FROM retold_matches WHERE result_id IN ({held}))""",
        values + most + more + most,
    )


@by_revision(8)
def read_evenings(club: Group, of_pairs: bool, only: str) -> EveningFigures:
    rows = _rows(club, of_pairs, only)
    is_played = rows["extra"].isna().to_numpy()
    evenings = rows.assign(is_played=is_played).groupby("key")
    order = evenings.agg({"evening": "first", "day": "first", "first": "min", "is_played": "any"})
    order = order.sort_values(["day", "first"], na_position="first")
    # An evening with only carried totals gets no column: they count from the next evening on.
    columns = (order["is_played"].cumsum() - order["is_played"]).reindex(rows["key"]).to_numpy(int)
    names = order["evening"][order["is_played"].astype(bool)]
    places, players = pd.factorize(rows["name"], sort=True)
    if len(players) * len(names) > _MOST_CELLS:
        raise UsageError(
            tr("These are too many players and evenings for one table. Choose a first and a last day.")
        )
    at: Any = places[is_played], columns[is_played]
    figures = {name: np.full((len(players), len(names)), np.nan) for name in FIGURES}
    for figure, cells in figures.items():
        cells[at] = rows[figure].to_numpy(float, na_value=np.nan)[is_played]
    # Without a date, nothing shows how many rounds there were to sit out.
    figures["rounds"][:, names.isna().to_numpy()] = np.nan
    unnumbered = np.bincount(places, rows["unnumbered"].to_numpy(float, na_value=0), len(players)) > 0

    def extra(detail: str) -> Array | None:
        own, cells = rows["extra"].isin([detail]).to_numpy(), np.zeros((len(players), len(names) + 1))
        np.add.at(cells, (places[own], columns[own]), rows["credit"][own].to_numpy(float))
        return cells if own.any() else None

    adjusted = extra(ADJUSTMENT)
    adjustments = None if adjusted is None else np.where(adjusted.any(axis=1), adjusted.sum(axis=1), np.nan)
    return EveningFigures(
        players.tolist(), names.fillna("").tolist(), figures, unnumbered, extra(CARRIED), adjustments
    )


def _rows(club: Group, of_pairs: bool, only: str) -> pd.DataFrame:
    """One for each player's evening, and one for each total that belongs to none, which has its detail in `extra`."""
    chosen, values = chosen_lines(club, only)
    name, one_of_two = (
        ("pair_name(player, partner)", "player < partner OR is_team") if of_pairs else ("player", "true")
    )
    named = f"{name} AS name, {_KEY} AS key"
    query = f"""WITH chosen AS MATERIALIZED (FROM result_lines WHERE {chosen})
        SELECT {named}, min(evening) AS evening, min(played_on) AS day, min(result_id) AS first,
            sum(score) FILTER (NOT credited) AS points, sum(score) FILTER (credited) AS credit,
            sum(won::INTEGER) AS won, sum(lost::INTEGER) AS lost, sum(pits) AS pits,
            if(bool_or(detail = 'evening'), NULL, count(*)) AS rounds, count(*) FILTER (NOT credited) AS played,
            sum(1 / (1 + ({not of_pairs} AND partner IS NOT NULL)::INTEGER) / (1 + (detail = 'match')::INTEGER)) AS results,
            bool_or(evening IS NULL AND detail = 'match') AS unnumbered, NULL::VARCHAR AS extra
        FROM finest_results('chosen') WHERE {one_of_two} GROUP BY 1, 2"""
    extras = {
        ADJUSTMENT: f"FROM chosen WHERE detail = '{ADJUSTMENT}'",
        CARRIED: "FROM carried_lines WHERE result_id IN (SELECT result_id FROM chosen)",
    }
    with club.store.read() as connection:
        # Working out carried totals takes as long as all the rest, and few clubs have any.
        for detail in column(connection, f"SELECT DISTINCT detail FROM result_rows WHERE {club.in_cohorts}"):
            if detail in extras and not only:
                query += f""" UNION ALL BY NAME SELECT {named}, evening, played_on AS day, result_id AS first,
                    score AS credit, detail AS extra FROM ({extras[detail]}) WHERE {one_of_two}"""
        return connection.execute(query, values).df()
