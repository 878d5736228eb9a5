"""What a file holds that is stored already under another competition."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

import pandas as pd

from trickbook.pipelines.importing.compared_results import (
    MOST_OF_AN_EVENING,
    Compared,
    Evening,
    StoredResults,
    by_evening,
    is_unique,
    retells,
)
from trickbook.pipelines.importing.known_deals import TOO_MANY_FOR_CHANCE, recognise_in_others
from trickbook.pipelines.importing.known_results import ResultPlan
from trickbook.pipelines.importing.match_groups import LOOSE
from trickbook.pipelines.importing.plan import NEW, Plan
from trickbook.pipelines.importing.staging import Stage
from trickbook.pipelines.importing.summary import match_totals
from trickbook.pipelines.readers.result_sheets.sizes import MATCH
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.results import Outcome, ResultRecord


@dataclass
class Elsewhere:
    # The other competition, by position in the stage's index and among its results.
    deals: dict[int, str | None] = field(default_factory=dict)
    results: dict[int, str | None] = field(default_factory=dict)
    # What is stored there, by the competition that the file gives it: matches and results, and loose deals negated.
    stored: dict[str | None, set[int]] = field(default_factory=lambda: defaultdict(set))


def find_elsewhere(
    connection: Connection, stage: Stage, plan: Plan, results: ResultPlan, earlier: int | None
) -> Elsewhere:
    """Looks only for the rows that are new to their own competition. `earlier` is an import of the same bytes."""
    found = Elsewhere()
    named = connection.execute("FROM cohorts WHERE competition IS NOT NULL LIMIT 1").fetchall()
    if not (named or any(each.competition for each in stage.all_cohorts)):
        return found
    stored = results.stored or StoredResults(connection)
    if len(stage.index):
        fresh = stage.index[
            (plan.fate == NEW) & ~stage.index["seeded"] & ~stage.index["match"].isin(plan.match_ids)
        ]
        if len(fresh):
            _find_deals(found, connection, stage, fresh, earlier)
            _find_told_matches(found, stage, fresh[~fresh.index.isin(found.deals)], stored)
    if positions := results.unknown:
        _find_results(found, results, positions, stored, same_file=earlier is not None)
    for position in positions:
        if position not in found.results:
            _find_dealt_match(found, position, results.compared[position], stored)
    return found


def _find_deals(
    found: Elsewhere, connection: Connection, stage: Stage, fresh: pd.DataFrame, earlier: int | None
) -> None:
    cohorts, labels = stage.cohorts, stage.labels
    for _, deals in recognise_in_others(connection, stage, fresh, earlier).groupby(["cohort", "match"]):
        twins, number, match = deals.dropna(subset="slot"), deals["cohort"].iloc[0], deals["match"].iloc[0]
        is_sure = earlier is not None or deals["cards"].any() or any(labels[deals["labels"].iloc[0]].players)
        if len(twins) >= (1 if is_sure else TOO_MANY_FOR_CHANCE):
            positions = (twins if match == LOOSE else deals).index
            found.deals |= dict.fromkeys(positions, twins["competition"].iloc[0] or None)
            found.stored[cohorts[number].competition].update(twins["slot"].astype(int))


def _find_told_matches(found: Elsewhere, stage: Stage, fresh: pd.DataFrame, stored: StoredResults) -> None:
    """Matches with deals whose totals another competition has."""
    if not (stored.told and len(fresh)):
        return
    cohorts, labels = stage.cohorts, stage.labels
    totals = match_totals(fresh)[["cohort", "labels", "score_a", "score_b"]]
    for match, number, key, a, b in totals.itertuples():
        outcome, day = Outcome(a, b, "a" if a > b else "b" if b > a else "draw"), labels[key].played_on
        own = stored.compare(
            ResultRecord(cohorts[number], MATCH, None, day, None, None, labels[key].seating, outcome)
        )
        twins = [(row, other) for row, other in stored.told.get(own.meeting, ()) if retells(other, own)]
        if twins and any(own.teams) and all(other.pool != own.pool for _, other in twins):
            row, other = twins[0]
            found.deals |= dict.fromkeys(fresh.index[fresh["match"] == match], other.pool.competition)
            found.stored[own.pool.competition].add(row.result_id)


def _find_dealt_match(found: Elsewhere, position: int, own: Compared, stored: StoredResults) -> None:
    """Totals of a match whose deals another competition has."""
    for row, other in stored.dealt.get(own.meeting, ()) if own.detail == MATCH and any(own.teams) else ():
        if other.pool != own.pool and retells(own, other):
            found.results[position] = other.pool.competition
            found.stored[own.pool.competition].add(row.result_id)
            return


def _find_results(
    found: Elsewhere, plan: ResultPlan, positions: list[int], stored: StoredResults, same_file: bool
) -> None:
    """A match with points is recognised alone. Other results are recognised if most of their evening is."""
    new, old = plan.compared, stored.compared
    pools = {new[position].pool for position in positions}
    if all(pools == {each.pool} for each in old):
        return
    equals, theirs = defaultdict(list), by_evening(old, stored.present)
    for twin in stored.present:
        equals[old[twin].meeting, old[twin].content].append(twin)
    for evening, own in by_evening(new, positions).items():
        played = [position for position in own if new[position].is_played]
        twins = {
            position: twin
            for position in played
            for twin in equals.get((new[position].meeting, new[position].content), ())
            if old[twin].pool != evening.pool and _may_be_one(new[position], old[twin], same_file)
        }
        if twins and len(twins) >= MOST_OF_AN_EVENING * len(played):
            first = old[next(iter(twins.values()))]
            found.results |= dict.fromkeys(own, first.pool.competition)
            moving = _with_rest_of_sheet(
                [*twins.values()], theirs[Evening(first.pool, first.evening)], stored
            )
        else:
            twins = {position: twin for position, twin in twins.items() if _is_telling(new[position])}
            found.results |= {position: old[twin].pool.competition for position, twin in twins.items()}
            moving = list(twins.values())
        for twin in moving:
            found.stored[evening.pool.competition].add(stored.rows[twin].result_id)


def _with_rest_of_sheet(twins: list[int], evening: list[int], stored: StoredResults) -> list[int]:
    """If the twins are most of what their sheet has on that evening, the rest moves along."""
    sheets = {stored.rows[twin].sheet for twin in twins}
    rest = [twin for twin in evening if stored.rows[twin].sheet in sheets]
    played = sum(stored.compared[twin].is_played for twin in rest)
    return twins + rest if len(twins) >= MOST_OF_AN_EVENING * played else twins


def _may_be_one(new: Compared, old: Compared, same_file: bool) -> bool:
    """Winners without points repeat by chance, so they need the same day or the same file."""
    if isinstance(new.evening, date) and isinstance(old.evening, date):
        return new.evening == old.evening or is_unique(new)
    return same_file or any(new.scores)


def _is_telling(result: Compared) -> bool:
    return is_unique(result) or (
        result.detail == MATCH and any(result.scores) and isinstance(result.evening, date)
    )
