"""How a player or a pair has fared: over time, with each partner and against each opponent."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import TypeAlias

import numpy as np
import pandas as pd

from trickbook.engine.core.records import Array
from trickbook.pipelines.players.habits import HABITS, LEAD, about, bots_spread
from trickbook.pipelines.players.match_results import ResultSums, result_sums
from trickbook.pipelines.players.sides import Seating, Side
from trickbook.pipelines.stats.breakdown import estimate
from trickbook.pipelines.stats.dimensions import Dimension
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH, Z
from trickbook.pipelines.stats.statistic import Statistic
from trickbook.pipelines.stats.tally import PASSED, Sums, Tally, add_up

RECORD = ("won", "drawn", "lost", "unfinished")
BY_SEATING = Dimension("seating", "", "coalesce(seating_id, 0)")
_MOST_POINTS = 200

MatchRecords: TypeAlias = dict[int, Array]


def match_records(group: Group) -> MatchRecords:
    """By seating, the RECORD of team a in whole matches."""
    chosen, values = group.deal_condition()
    query = f"""WITH played AS (
            SELECT min(seating_id) AS seating_id, CASE WHEN max(ends_match) = 1 THEN sum(score_a - score_b) END AS lead
            FROM deal_rows
            WHERE {group.in_cohorts} AND match_id IN (SELECT match_id FROM deal_rows WHERE {chosen})
            GROUP BY match_id
        ) SELECT seating_id, countif(lead > 0), countif(lead = 0), countif(lead < 0), countif(lead IS NULL)
        FROM played GROUP BY ALL"""
    with group.store.read() as connection:
        rows = connection.execute(query, values).fetchall()
    return {seating: np.array([count or 0 for count in record], int) for seating, *record in rows}


def table_sums(
    group: Group, tally: Tally, signs: Mapping[int, int]
) -> tuple[Sums, MatchRecords, dict[int, ResultSums]]:
    """By seating: a tally of the lead and the matches' records, with the matches without deals added to both.

    The third value has only the matches without deals. `signs` has the seatings that count, with -1 where the tally follows team b.
    """
    sums, records = add_up(group, tally), match_records(group)
    results = {seating: figures for seating, figures in result_sums(group).items() if seating in signs}
    for seating, each in results.items():
        lead = np.array([each.deals, signs[seating] * each.lead, each.squares])
        sums.cells[seating,] = sums.cells.get((seating,), 0) + lead
        records[seating] = records.get(seating, 0) + np.array([each.won, each.drawn, each.lost, 0], int)
    return sums, records, results


def with_results(found: Statistic, results: Collection[ResultSums]) -> Statistic:
    """Count these matches as results in the footer, and not as the deals that they stand for."""
    deals = sum(each.deals for each in results)
    matches = sum(each.won + each.drawn + each.lost for each in results)
    return replace(found, deals=found.deals - int(deals), results=int(matches))


def record_at(records: MatchRecords, table: Seating, seat: int) -> Array:
    won, drawn, lost, unfinished = records.get(table.seating_id, np.zeros(len(RECORD), int))
    return np.array([lost, drawn, won, unfinished] if seat % 2 else [won, drawn, lost, unfinished])


def running_lead(side: Side) -> Statistic:
    """The total lead after each of up to _MOST_POINTS deals, and the range in which chance alone keeps it."""
    chosen, values = side.group.deal_condition()
    deals = side.sql(f"SELECT *, {LEAD} AS lead FROM deal_rows WHERE {chosen} AND {{present}}")
    # Of a match that can be read in more than one way, only the end is sure.
    query = f"""WITH running AS (
            SELECT row_number() OVER so_far AS played, played_on, (sum(lead) OVER so_far)::BIGINT AS value,
                count(*) OVER () AS deals,
                uncertain = 0 OR match_id IS DISTINCT FROM lead(match_id) OVER so_far AS sure
            FROM ({deals}) WHERE passed = 0
            WINDOW so_far AS (ORDER BY played_on NULLS FIRST, match_id, deal_no, deal_id ROWS UNBOUNDED PRECEDING)
        ) SELECT played, played_on::VARCHAR AS played_on, value FROM running WHERE sure OR played = deals
        QUALIFY played = max(played) OVER (PARTITION BY (played - 1) * {_MOST_POINTS} // deals) ORDER BY played"""
    rest = f"SELECT countif(passed = 1), sqrt(avg(lead::DOUBLE ** 2) FILTER (uncertain = 0)) FROM ({deals})"
    with side.group.store.read() as connection:
        table = connection.execute(query, values).df()
        [(passed, spread)] = connection.execute(rest, values).fetchall()
    reach = Z * max(spread or 0, bots_spread(side)) * np.sqrt(table["played"])
    table = table.assign(baseline=0, baseline_low=-reach, baseline_high=reach)
    return about(side, table, int(table["played"].to_numpy().max(initial=0)), +Counter({PASSED: passed or 0}))


def with_partners(side: Side) -> Statistic:
    return _by_other(side, "partner", lambda table, seat: [table.players[seat ^ 2]])


def against_opponents(side: Side) -> Statistic:
    """A player meets each opponent, and a pair meets pairs."""

    def opponents(table: Seating, seat: int) -> list[str | None]:
        names = sorted(filter(None, table.players[1 - seat % 2 :: 2]))
        return [" & ".join(names)] if side.partner else [*dict.fromkeys(names)]

    return _by_other(side, "opponent", opponents)


def _by_other(side: Side, column: str, others: Callable[[Seating, int], Iterable[str | None]]) -> Statistic:
    """The lead per deal and the matches' results. Bots are evenly matched, so their lead is 0."""
    tally = Tally((BY_SEATING,), (side.measure(HABITS["lead"]),), own_contracts=False)
    signs = {
        each.seating_id: (-1) ** side.seat_at(each)
        for each in side.tables
        if any(others(each, side.seat_at(each)))
    }
    (sums, records, results), deals = table_sums(side.group, tally, signs), 0
    totals: defaultdict[str, Array] = defaultdict(lambda: np.zeros(3 + len(RECORD)))
    for table in side.tables:
        seat, figures = side.seat_at(table), sums.cells.get((table.seating_id,), np.zeros(3))
        names = list(filter(None, others(table, seat)))
        deals += int(figures[0]) * bool(names)
        for name in names:
            totals[name] += np.concatenate([figures, record_at(records, table, seat)])
    count, total, squares, *record = np.array([*totals.values()]).reshape(-1, 3 + len(RECORD)).T
    found = pd.DataFrame({column: list(totals), "deals": count.astype(int)})
    found = found.assign(**estimate("mean", count, total, squares), baseline=0.0)
    found = found.assign(**{name: each.astype(int) for name, each in zip(RECORD, record, strict=True)})
    return with_results(
        about(side, ranked(found[found["deals"] > 0]), deals, sums.left_out), results.values()
    )


def ranked(table: pd.DataFrame) -> pd.DataFrame:
    """By value, with the small groups last."""
    order = np.lexsort((-table["value"].to_numpy(float).round(9), table["deals"] < ENOUGH))
    return table.iloc[order].reset_index(drop=True)
