"""What a player or a pair does, beside what their opponents do, and bots under the same rules."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from trickbook.engine.core.records import Array
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later
from trickbook.pipelines.cache import by_revision
from trickbook.pipelines.players.sides import Side
from trickbook.pipelines.stats.baseline import baseline_bots, baseline_group
from trickbook.pipelines.stats.breakdown import breakdown, distribution, estimate
from trickbook.pipelines.stats.dimensions import DIMENSIONS
from trickbook.pipelines.stats.facts import has_calls, has_roem
from trickbook.pipelines.stats.intervals import ENOUGH, Z, is_real
from trickbook.pipelines.stats.measures import EVERY_DEAL, MEASURES, Measure
from trickbook.pipelines.stats.needs import Need
from trickbook.pipelines.stats.statistic import Basis, Statistic
from trickbook.pipelines.stats.tally import Sums, Tally, add_up

LEAD = "(score_a - score_b) * (1 - 2 * {team})"
_DEFENDING = "maker_team <> {team}"


def _roem(key: str, title: str, sql: str, need: Need = Need.ROEM_BY_TEAM) -> Measure:
    return Measure(key, "mean", title, sql, has_roem, needs=(need,))


# Their SQL is filled in by `Side.sql`.
HABITS = {
    habit.key: habit
    for habit in (
        Measure("lead", "mean", later("Lead per deal"), LEAD),
        Measure("maker_lead", "mean", later("Lead per own contract"), LEAD, only="{own}"),
        Measure("defence_lead", "mean", later("Lead per deal in defence"), LEAD, only=_DEFENDING),
        Measure("team_takes", "rate", later("Contracts taken as a team"), "maker_team = {team}", has_calls),
        Measure("takes", "rate", later("Contracts taken in person"), "maker = {seat}", has_calls),
        *(replace(MEASURES[key], only="{own}") for key in ("made", "failed", "pit")),
        Measure("defeats", "rate", later("Opponents' contracts defeated"), "1 - made", only=_DEFENDING),
        _roem("roem_for", later("Roem for"), "[roem_a, roem_b][{team} + 1]"),
        _roem("roem_against", later("Roem against"), "[roem_b, roem_a][{team} + 1]"),
        _roem(
            "missed_roem", later("Roem not claimed"), "[missed_roem_a, missed_roem_b][{team} + 1]", Need.CARDS
        ),
    )
}
# Where points can be lost, and whether that is by a higher (1) or a lower (−1) figure than the opponents'.
# Habits that share an entry are one gap seen from two sides: our contracts fail as often as they defeat them.
_FAILING = {"failed": 1, "defeats": -1}
_LEADING = {"maker_lead": -1, "defence_lead": -1}
_COSTLY = (
    _FAILING,
    _LEADING,
    {"roem_for": -1, "roem_against": 1},
    {"team_takes": -1},
    {"missed_roem": 1},
)
MOST_GAPS = 3
_GAP_COLUMNS = ("gap", "gap_low", "gap_high", "tested", "opponents")


def about(side: Side, table: pd.DataFrame, deals: int, left_out: Counter[str] | None = None) -> Statistic:
    """A table, led by whom it is about."""
    whom = {"player": side.player} | ({"partner": side.partner} if side.partner else {})
    table = table.assign(**whom)[[*whom, *table.columns]]
    basis = Basis.of_group(side.group)
    basis = replace(basis, filters=replace(basis.filters, player=side.name or None))
    return Statistic(table, basis, deals, dict(left_out or {}))


def habits(side: Side, keys: Sequence[str]) -> Statistic:
    """A row for each habit that the logs tell. Each rests on its own deals."""
    sums = {key: _sums(side, key) for key in keys if _applies(side, key)}
    rows = [_row(key, each.cells[()], _bots(side, key)) for key, each in sums.items() if each.cells]
    # Both figures of the footer come from one habit, or they would not add up.
    fullest = max(sums.values(), key=_deals, default=Sums({}, Counter()))
    found = about(side, pd.DataFrame(rows), _deals(fullest), fullest.left_out)
    return replace(found, baseline=baseline_bots(side.group)) if "baseline" in found.table else found


def own_contracts(side: Side, by: str, measure: str = "") -> Statistic:
    """A measure of the side's contracts by a dimension, or without one how they are shared over it."""
    counted = side.measure(replace(MEASURES[measure] if measure else EVERY_DEAL, only="{own}"))
    found = (breakdown if measure else distribution)(side.group, Tally((DIMENSIONS[by],), (counted,), False))
    return replace(about(side, found.table, found.deals, Counter(found.left_out)), baseline=found.baseline)


def gaps(side: Side) -> Statistic:
    """The clearest of the costly differences from the opponents that are beyond chance among all that were tested.

    A table's own style moves both teams alike, so it is no gap. The bots only decide from which side one is shown.
    """
    found = habits(side, [*(key for sides in _COSTLY for key in sides), "lead"])
    if "baseline" not in found.table:
        return replace(found, table=pd.DataFrame())
    figures, tested = {row["measure"]: row for row in found.table.to_dict("records")}, []
    for signs in _COSTLY:
        rows = [figures[key] | gap for key in signs if key in figures and (gap := _gap(side, key))]
        rows.sort(key=lambda row: signs[row["measure"]] * (row["baseline"] - row["value"]))
        tested += [(row, signs[row["measure"]]) for row in rows[:1]]
    style = _style({key: row["value"] for key, row in figures.items()})
    real = [
        row | {"tested": len(tested)}
        for row, sign in tested
        if sign * row["gap"] > 0
        and is_real(row["gap"], row["gap_error"], len(tested))
        and row["measure"] not in style
    ]
    real.sort(key=lambda row: row["gap_error"] / abs(row["gap"]))
    return replace(found, table=pd.DataFrame(real[:MOST_GAPS], columns=[*found.table, *_GAP_COLUMNS]))


def _style(values: Mapping[str, float]) -> list[str]:
    """The habits to skip for a side that is not behind: taking few contracts, or failing more through taking many."""
    if values.get("lead", 0) < 0:
        return []
    return [*_FAILING, *_LEADING] if values.get("team_takes", 0) > 0.5 else ["team_takes"]


def _gap(side: Side, key: str) -> dict[Hashable, Any]:
    """How a habit differs from the opponents' in the same games. It is empty if either has too few deals."""
    habit, own = HABITS[key], _sums(side, key).cells[()]
    sql, only = (
        each.replace("{team}", "(1 - {team})").replace("{own}", _DEFENDING)
        for each in (habit.sql, habit.only)
    )
    others = _added_up(side, replace(habit, sql=sql, only=only)).cells.get((), np.zeros(3))
    (own_deals, own_total, _), (their_deals, their_total, _) = own, others
    if min(own_deals, their_deals) < ENOUGH:
        return {}
    if habit.only == EVERY_DEAL.only:  # both figures come from the same deals
        difference = replace(habit, sql=f"({habit.sql})::INTEGER - ({sql})::INTEGER")
        deals, total, squares = _added_up(side, difference).cells[()]
        gap, error = total / deals, np.sqrt(squares) / deals
    else:
        gap = own_total / own_deals - their_total / their_deals
        error = np.sqrt(_variance(own + others) * (1 / own_deals + 1 / their_deals))
    return {
        "opponents": their_total / their_deals,
        "gap": gap,
        "gap_error": error,
        "gap_low": gap - Z * error,
        "gap_high": gap + Z * error,
    }


def bots_spread(side: Side) -> float:
    """How widely the lead of one deal swings among bots; 0 where rule sets are pooled."""
    sums = _bots(side, "lead")
    return 0 if sums is None else float(np.sqrt(_variance(sums)))


def _deals(sums: Sums) -> int:
    return int(sums.cells[()][0]) if sums.cells else 0


def _applies(side: Side, key: str) -> bool:
    return all(map(HABITS[key].applies, side.group.rules)) and not (side.partner and key == "takes")


@by_revision(256)
def _sums(side: Side, key: str) -> Sums:
    return _added_up(side, HABITS[key])


def _added_up(side: Side, habit: Measure) -> Sums:
    return add_up(side.group, Tally((), (side.measure(habit),), own_contracts=False))


def _bots(side: Side, key: str) -> Array | None:
    if len(side.group.rules) > 1:
        return None
    return _all_bots(side.group.rules[0], baseline_bots(side.group), bool(side.partner)).get(key)


@lru_cache(maxsize=64)
def _all_bots(rules: Rules, bots: str, as_pair: bool) -> dict[str, Array]:
    """The mean of both teams' sums, so that the bots are exactly even and no deal counts twice."""
    group = baseline_group(rules, bots)
    sides = [Side(group, partner="bot" * as_pair, bots_seat=seat) for seat in (0, 1)]
    with group.store.read():
        return {
            key: np.mean([_sums(side, key).cells[()] for side in sides], axis=0)
            for key in HABITS
            if _applies(sides[0], key)
        }


def _variance(sums: Array) -> float:
    deals, total, squares = sums
    return float(max(squares / deals - (total / deals) ** 2, 0))


def _row(key: str, own: Array, bots: Array | None) -> dict[str, object]:
    kind = HABITS[key].kind
    own_deals, _, _ = own
    row: dict[str, object] = {"measure": key, "deals": int(own_deals)}
    row |= {name: float(figure) for name, figure in estimate(kind, *own).items()}
    if bots is None:
        return row
    names = ("baseline", "baseline_low", "baseline_high")
    row |= dict(zip(names, map(float, estimate(kind, *bots).values()), strict=True))
    # A short run without any large roem or nat looks steadier than it is, so take the larger variance.
    bots_deals, _, _ = bots
    error = np.sqrt(max(_variance(own), _variance(bots)) / own_deals + _variance(bots) / bots_deals)
    return row | {"gap_error": float(error)}
