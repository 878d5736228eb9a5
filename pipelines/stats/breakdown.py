"""Measures by dimensions, as tables with intervals."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pandas as pd

from trickbook.engine.core.records import Array
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.stats.baseline import baseline_bots, baseline_group
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import student, wilson
from trickbook.pipelines.stats.measures import Kind
from trickbook.pipelines.stats.statistic import Basis, Statistic
from trickbook.pipelines.stats.tally import Sums, Tally, add_up

_Tabulate = Callable[[Sums, Tally, str], pd.DataFrame]


def breakdown(group: Group, tally: Tally, *, baseline: bool = True) -> Statistic:
    """A row for each measure in each cell: the dimensions, measure, deals, total, value, low and high."""
    return _statistic(group, tally, measured, baseline)


def distribution(group: Group, tally: Tally) -> Statistic:
    """How deals are shared over the last dimension, within any before it. `deals` is what the share is of."""
    return _statistic(group, tally, _shared, True)


def estimate(kind: Kind, count: Array, total: Array, squares: Array) -> dict[str, Array]:
    value, low, high = wilson(total, count) if kind == "rate" else student(total, squares, count)
    if kind == "count":
        # Without a single case the t interval has no width, so borrow Wilson's bound.
        low, high = np.maximum(low, 0), np.where(total > 0, high, 100 * wilson(0, count)[2])
    if kind == "spread":
        value, low, high = (np.sqrt(np.maximum(each, 0)) for each in (value, low, high))
    return {"value": value, "low": low, "high": high}


def with_rates(table: pd.DataFrame, count: str) -> pd.DataFrame:
    """With value, low and high: `total` as a share of the column `count`."""
    value, low, high = wilson(table["total"], table[count])
    return table.assign(value=value, low=low, high=high)


def with_intervals(table: pd.DataFrame) -> pd.DataFrame:
    """With value, low and high in place of `total`: a mean if the table has `squares` too, and otherwise a rate."""
    if "squares" not in table:
        return with_rates(table, "deals").drop(columns="total")
    value, low, high = student(table["total"], table["squares"], table["deals"])
    return table.drop(columns=["total", "squares"]).assign(value=value, low=low, high=high)


def _statistic(group: Group, tally: Tally, tabulate: _Tabulate, baseline: bool) -> Statistic:
    sums = add_up(group, tally)
    table, bots = tabulate(sums, tally, group.game), ""
    if baseline and group.is_people and len(group.rules) == 1 and not table.empty:
        bots = baseline_bots(group)
        if tally.among != "all" and tabulate is _shared:
            table = tabulate(_with_bots_cells(sums, group.rules[0], bots, tally), tally, group.game)
        table = _beside_baseline(table, group.rules[0], bots, tally, tabulate)
    bots = bots if "baseline" in table else ""
    deals = sum(int(figures[0]) for figures in sums.cells.values())
    return Statistic(table, Basis.of_group(group), deals, dict(sums.left_out), baseline=bots)


def _with_bots_cells(sums: Sums, rules: Rules, bots: str, tally: Tally) -> Sums:
    """One sheet leaves many cells empty. They are kept, or the bots' shares beside it would not add up."""
    unseen = {key: 0 * figures for key, figures in add_up(baseline_group(rules, bots), tally).cells.items()}
    return sums._replace(cells=unseen | sums.cells)


@lru_cache(maxsize=512)
def _baseline_figures(
    rules: Rules, bots: str, tally: Tally, tabulate: _Tabulate
) -> dict[tuple[object, ...], Array]:
    table = tabulate(add_up(baseline_group(rules, bots), tally), tally, rules.game)
    return dict(zip(_keys(table, tally), table[["value", "low", "high"]].to_numpy(float), strict=True))


def _beside_baseline(
    table: pd.DataFrame, rules: Rules, bots: str, tally: Tally, tabulate: _Tabulate
) -> pd.DataFrame:
    # Bots have no names and no calendar: every player and month gets their overall figure.
    by = tuple(dimension for dimension in tally.by if dimension.bots_have_it)
    only = tuple(each for each in tally.only if each.dimension.bots_have_it)
    if tabulate is _shared and (by, only) != (tally.by, tally.only):
        return table
    tally = replace(tally, by=by, only=only)
    figures, unseen = _baseline_figures(rules, bots, tally, tabulate), np.full(3, np.nan)
    value, low, high = np.array([figures.get(key, unseen) for key in _keys(table, tally)]).T
    return table.assign(baseline=value, baseline_low=low, baseline_high=high)


def _keys(table: pd.DataFrame, tally: Tally) -> Iterator[tuple[object, ...]]:
    return zip(*(table[each.key].tolist() for each in tally.by), table["measure"].tolist(), strict=True)


def _cells(sums: Sums, tally: Tally, game: str) -> tuple[dict[str, pd.Categorical], Array]:
    keys = sorted(sums.cells)
    columns = {}
    for index, dimension in enumerate(tally.by):
        order = [dimension.name(value, game) for value in sorted({key[index] for key in keys})]
        columns[dimension.key] = ordered([dimension.name(key[index], game) for key in keys], order)
    figures = np.array([sums.cells[key] for key in keys]).reshape(len(keys), 1 + 2 * len(tally.measures))
    return columns, figures.T


def ordered(names: Sequence[object], order: Sequence[object] = ()) -> pd.Categorical:
    """A column that remembers the order of its names, by default that in which they come."""
    return pd.Categorical(list(names), list(dict.fromkeys(order or names)), ordered=True)


def measured(sums: Sums, tally: Tally, game: str) -> pd.DataFrame:
    cells, (deals, *figures) = _cells(sums, tally, game)
    parts = [
        _table(cells, each.key, deals, total / each.factor).assign(
            **estimate(each.kind, deals, total, squares)
        )
        for each, total, squares in zip(tally.measures, figures[::2], figures[1::2], strict=True)
    ]
    return pd.concat(parts, ignore_index=True)


def _shared(sums: Sums, tally: Tally, game: str) -> pd.DataFrame:
    cells, (counts, *_) = _cells(sums, tally, game)
    within = [key[:-1] for key in sorted(sums.cells)]
    deals = np.array([counts[[other == key for other in within]].sum() for key in within])
    return with_rates(_table(cells, "share", deals, counts), "deals")


def _table(cells: dict[str, pd.Categorical], measure: str, deals: Array, total: Array) -> pd.DataFrame:
    return pd.DataFrame({**cells, "measure": measure, "deals": deals.astype(int), "total": total})
