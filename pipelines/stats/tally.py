"""Sums of measures by dimensions. Sums add up, so those of large sources are stored as summaries."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from trickbook.engine.core.records import Array
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later
from trickbook.pipelines.selection import IS_PLAYER, PEOPLE, Filters
from trickbook.pipelines.stats.conditions import DealCondition
from trickbook.pipelines.stats.dimensions import DIMENSIONS, Dimension
from trickbook.pipelines.stats.facts import facts
from trickbook.pipelines.stats.groups import Group, Share
from trickbook.pipelines.stats.measures import EVERY_DEAL, MEASURES, Measure
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.queries import column

LARGE_SHARE = 100_000  # fewer deals than this have no summaries, and are added up while the page waits

# Why a deal was not counted.
PASSED = later("everyone passed")
REVOKED = later("revoke")
UNCERTAIN = later("the sheet can be read in more than one way")
LACKING = later("the log lacks what this chart needs")
BIASED = later("the log has it for some deals only, which would bias the chart")
SAME_CARDS = later("the same cards as another run")
OUTSIDE = later("outside the conditions")
# The codes that the query gives a deal. Stored summaries hold them, so a new one goes last.
_COUNTED, _BESIDE_THE_POINT, _PASSED, _REVOKED, _UNCERTAIN, _LACKING, _BIASED, _FAILED, _MADE = range(9)
_REASONS = {_PASSED: PASSED, _REVOKED: REVOKED, _UNCERTAIN: UNCERTAIN, _LACKING: LACKING, _BIASED: BIASED}
_REASONS |= {_FAILED: later("the contract failed"), _MADE: later("the contract was made")}
# SQL on `facts`, given a player's name twice.
OWN_CONTRACT = f"""EXISTS (FROM seats WHERE seating_id = facts.seating_id
    AND coalesce(seat = facts.maker, seat % 2 = facts.maker_team, true) AND {IS_PLAYER})"""


@dataclass(frozen=True)
class Tally:
    """A deal counts if it has every dimension and every measure."""

    by: tuple[Dimension, ...]
    measures: tuple[Measure, ...]
    own_contracts: bool = True  # with a player chosen, only the contracts that they took
    among: Literal["all", "made", "failed"] = "all"  # for figures that a sheet has only of such contracts
    only: tuple[DealCondition, ...] = ()

    @property
    def parts(self) -> tuple[Dimension | Measure, ...]:
        return *(each.dimension for each in self.only), *self.by, *self.measures

    def applies(self, rules: Rules) -> bool:
        return all(part.applies(rules) for part in self.parts)


def tally_of(by: str = "", measures: str = "", *, own_contracts: bool = True) -> Tally:
    """From keys with spaces between them. With no measure, it is for the deals' shares."""
    chosen = tuple(MEASURES[key] for key in measures.split()) or (EVERY_DEAL,)
    return Tally(tuple(DIMENSIONS[key] for key in by.split()), chosen, own_contracts)


class Sums(NamedTuple):
    # By the dimensions' values: the deals, then each measure's total and total of squares.
    cells: dict[tuple[Any, ...], Array]
    left_out: Counter[str]


def add_up(group: Group, tally: Tally) -> Sums:
    if tally.only:
        return _narrowed(group, tally)
    sums = _combine([row for _, *row in _rows(group, tally)], len(tally.by))
    return sums._replace(left_out=sums.left_out + Counter({SAME_CARDS: group.same_cards}))


def values_in(group: Group, dimension: Dimension) -> list[Any]:
    """The SQL values that the group's deals have, in order."""
    return sorted(value for (value,) in add_up(group, Tally((dimension,), (EVERY_DEAL,))).cells)


def _narrowed(group: Group, tally: Tally) -> Sums:
    """The conditions are grouped by like any dimension, so a deal that cannot tell is left out with its reason."""
    count, dimensions = len(tally.only), (each.dimension for each in tally.only)
    every = add_up(group, replace(tally, by=(*dimensions, *tally.by), only=()))
    passing = [
        each.passing((key[at] for key in every.cells), group.game) for at, each in enumerate(tally.only)
    ]
    sums = Sums({}, every.left_out)
    for key, figures in every.cells.items():
        if all(value in values for value, values in zip(key, passing, strict=False)):
            sums.cells[key[count:]] = sums.cells.get(key[count:], 0) + figures
        else:
            sums.left_out[OUTSIDE] += int(figures[0])
    return sums


def add_up_by_rules(group: Group, tally: Tally) -> dict[Rules, Sums]:
    rows, rules_of = _rows(group, tally), {share.cohort_id: share.rules for share in group.shares}
    return {
        rules: _combine([row for cohort, *row in rows if rules_of[cohort] == rules], len(tally.by))
        for rules in group.rules
    }


def _rows(group: Group, tally: Tally) -> list[list[Any]]:
    """Rows of cohort, reason, the dimensions' values and the sums: from a share's summary if it has one."""
    rows, rest = [], []
    with group.store.read() as connection:
        for share in group.shares:
            if summary := _summary(connection, share, tally):
                rows += json.loads(summary[0])
            else:
                rest.append(share)
        return rows + (query_rows(connection, group.filters, rest, tally) if rest else [])


def _combine(rows: list[list[Any]], dimensions: int) -> Sums:
    sums = Sums({}, Counter())
    for reason, *row in rows:
        key, figures = tuple(row[:dimensions]), np.array(row[dimensions:], float)
        if reason == _COUNTED:
            sums.cells[key] = sums.cells.get(key, 0) + figures
        elif why := _REASONS.get(reason):
            sums.left_out[why] += int(figures[0])
    return sums


def summary_key(share: Share, tally: Tally) -> str:
    query = _query(share.rules.game, tally, "deal_rows", "true", simulated=True)
    return hashlib.sha256(query.encode()).hexdigest()[:32]


def _summary(connection: Connection, share: Share, tally: Tally) -> list[str]:
    if not share.whole or share.deals < LARGE_SHARE:
        return []
    query = "SELECT answer FROM summaries WHERE source_id = ? AND cohort_id = ? AND query = ?"
    return column(connection, query, share.source_id, share.cohort_id, summary_key(share, tally))


def query_rows(
    connection: Connection, filters: Filters, shares: Sequence[Share], tally: Tally
) -> list[list[Any]]:
    cohorts = ", ".join(str(cohort) for cohort in {share.cohort_id for share in shares})
    pairs = ", ".join(str(share.source_id << 32 | share.cohort_id) for share in shares)
    # The first condition lets DuckDB skip whole blocks of other deals.
    rows = f"deal_rows WHERE cohort_id IN ({cohorts}) AND (source_id::BIGINT << 32) + cohort_id IN ({pairs})"
    chosen, values = ("true", []) if shares[0].whole else filters.deal_condition()
    if filters.player and tally.own_contracts:
        chosen += f" AND {OWN_CONTRACT}"
        values += [filters.player] * 2
    simulated = all(share.played_by != PEOPLE for share in shares)
    query = _query(shares[0].rules.game, tally, rows, chosen, simulated)
    return [list(row) for row in connection.execute(query, values).fetchall()]


def _query(game: str, tally: Tally, rows: str, chosen: str, simulated: bool) -> str:
    keys = [f"({dimension.sql_for(game)})" for dimension in tally.by]
    figures = [f"({measure.sql})::DOUBLE" for measure in tally.measures]
    fragile = [sql for sql, part in zip(keys + figures, tally.parts, strict=True) if part.result_hides_it]
    passed = "false" if all(measure.counts_passed for measure in tally.measures) else "passed = 1"
    among, other_result = "true", ""
    if tally.among != "all":
        among, other = ("made = 1", _FAILED) if tally.among == "made" else ("made = 0", _MADE)
        other_result = f" WHEN made IS NULL THEN {_LACKING} WHEN NOT {among} THEN {other}"
    reason = f"""CASE WHEN NOT ({" AND ".join(measure.only for measure in tally.measures)}) THEN {_BESIDE_THE_POINT}
        WHEN {passed} THEN {_PASSED} WHEN revoke_team IS NOT NULL THEN {_REVOKED} WHEN uncertain = 1 THEN {_UNCERTAIN}{other_result}
        WHEN {_any_missing(keys + figures)} THEN {_LACKING}
        WHEN {"false" if simulated or not fragile else _is_biased(rows, fragile, among)} THEN {_BIASED} ELSE {_COUNTED} END"""
    sums = [f"sum({figure}), sum({figure} * {figure})" for figure in figures]
    columns = ", ".join(["cohort_id", reason, *keys, "count(*)", *sums])
    grouping = ", ".join(str(position + 1) for position in range(len(keys) + 2))
    return f"SELECT {columns} FROM {facts(rows)} AS facts WHERE {chosen} GROUP BY {grouping}"


def _any_missing(expressions: Sequence[str]) -> str:
    return " OR ".join(f"{expression} IS NULL" for expression in expressions)


def _is_biased(rows: str, fragile: Sequence[str], among: str) -> str:
    """SQL for whether another deal of the same file or match lacks a `fragile` value. Deals with cards are judged apart."""
    gaps = f"{facts(rows)} WHERE passed = 0 AND revoke_team IS NULL AND {among} AND ({_any_missing(fragile)})"
    own_gap = " OR ".join(
        f"2 * {key} + (detail = 2)::INTEGER IN (SELECT 2 * {key} + (detail = 2)::INTEGER FROM {gaps})"
        for key in ("source_id", "match_id")
    )
    # If other sheets omit a nat's points, a sheet without gaps may just have had no nat. It counts only if it shows one in full.
    shows_failures = (
        f"SELECT source_id FROM {rows} AND made = 0 AND pit = 0 AND coalesce(points_a, tricks_a) >= 0"
    )
    lucky = f"detail < 2 AND EXISTS (FROM {gaps} AND made = 0) AND source_id NOT IN ({shows_failures})"
    return f"{own_gap} OR {lucky}" if among == "true" else own_gap
