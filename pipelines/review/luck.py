"""Reviewed deals by player. Where a log or a simulation has no names, a seat stands in."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from trickbook.engine.language import later
from trickbook.pipelines.selection import IS_PLAYER
from trickbook.pipelines.stats.breakdown import with_intervals
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH, student
from trickbook.pipelines.stats.statistic import Basis, Statistic

NOT_REVIEWED = later("not reviewed")
_MOST_PLAYERS, _MOST_POINTS = 12, 250


def means_by_player(group: Group, measures: Mapping[str, str], only: str = "true") -> Statistic:
    """The mean of each SQL expression over a player's deals."""
    sums = "count({0}) AS deals, sum({0})::DOUBLE AS total, sum(({0})::DOUBLE ** 2) AS squares"
    return _by_player(group, {name: sums.format(sql) for name, sql in measures.items()}, only)


def rates_by_player(group: Group, measures: Mapping[str, tuple[str, str]], only: str = "true") -> Statistic:
    """For each pair of SQL expressions, the sum of the first as a share of the sum of the second."""
    sums = "sum({1})::BIGINT AS deals, sum({0})::DOUBLE AS total"
    return _by_player(group, {name: sums.format(*pair) for name, pair in measures.items()}, only)


def tricks_by_bid(group: Group) -> Statistic:
    """The makers' tricks at the table, and those that they could be sure of with open cards."""
    sums = """SELECT bid, measure, count(*) AS deals, sum(tricks)::DOUBLE AS total, sum(tricks ** 2) AS squares
              FROM seen, LATERAL (VALUES ('open_cards', open_tricks), ('taken', maker_tricks)) AS each(measure, tricks)
              GROUP BY ALL ORDER BY ALL"""
    return _statistic(
        group, with_intervals(_ask(group, sums, "is_maker AND open_tricks IS NOT NULL")), "is_maker"
    )


def running_score(group: Group) -> Statistic:
    """One player's running total, with and without the luck of the cards. It is the chosen player, or the most active."""
    table = _ask(
        group,
        f"""SELECT player, seat, row_number() OVER so_far AS after, played_on, sum(result) OVER so_far AS score,
                sum(result - luck) OVER so_far AS value, sum((result - luck) ** 2) OVER so_far AS squares
            FROM seen WHERE (player, seat) IS NOT DISTINCT FROM ({_most_active("(player, seat)", 1)})
            WINDOW so_far AS (ORDER BY played_on, match_id, deal_no, deal_id)
            QUALIFY (count(*) OVER () - after) % (1 + count(*) OVER () // {_MOST_POINTS}) = 0 ORDER BY after""",
    )
    _, low, high = student(table["value"], table.pop("squares"), table["after"])
    after = table["after"].where(table["after"] >= ENOUGH)
    found = _statistic(group, table.assign(low=low * after, high=high * after))
    return replace(found, deals=int(table["after"].max()) if len(table) else 0)


def _by_player(group: Group, columns: Mapping[str, str], only: str) -> Statistic:
    sums = " UNION ALL ".join(
        f"SELECT player, seat, {index} AS place, '{name}' AS measure, {sql} FROM seen GROUP BY player, seat"
        for index, (name, sql) in enumerate(columns.items())
    )
    query = f"""SELECT * EXCLUDE (place) FROM ({sums})
                WHERE deals > 0 AND coalesce(player, '') || coalesce(seat, -1) IN (
                    {_most_active("coalesce(player, '') || coalesce(seat, -1)", _MOST_PLAYERS)})
                ORDER BY lower(player), player, seat, place"""
    return _statistic(group, with_intervals(_ask(group, query, only)), only)


def _most_active(key: str, count: int) -> str:
    return f"SELECT {key} FROM seen GROUP BY player, seat ORDER BY count(*) DESC, player, seat LIMIT {count}"


def _statistic(group: Group, table: pd.DataFrame, only: str = "true") -> Statistic:
    counts = f"SELECT count(DISTINCT deal_id) FILTER ({only}) AS used, count(DISTINCT deal_id) AS reviewed FROM seen"
    used, reviewed = map(int, _ask(group, counts).iloc[0])
    left_out = {NOT_REVIEWED: group.deals - reviewed} if group.deals > reviewed else {}
    return Statistic(table, Basis.of_group(group), used, left_out)


def _ask(group: Group, query: str, only: str = "true") -> pd.DataFrame:
    """Run a query on `seen`, which has a row for each chosen player in each reviewed deal."""
    condition, values = group.deal_condition()
    if group.filters.player:
        only, values = f"{only} AND {IS_PLAYER}", [*values, group.filters.player, group.filters.player]
    with group.store.read() as connection:
        return connection.execute(
            f"""WITH chosen AS (
                    SELECT deal_id, played_on, match_id, deal_no, maker, bid::INTEGER AS bid, made,
                        CASE maker_team WHEN 0 THEN tricks_a ELSE tricks_b END::INTEGER AS maker_tricks,
                        makeable, open_tricks, chance
                    FROM deal_rows JOIN review_rows USING (deal_id) WHERE {condition}
                ), seated AS (
                    SELECT * REPLACE (CASE WHEN player IS NULL THEN seat END AS seat), seat = maker AS is_maker
                    FROM chosen JOIN seat_reviews USING (deal_id)
                ), seen AS MATERIALIZED (FROM seated WHERE {only})
                {query}""",
            values,
        ).df()
