"""Variant comparisons: stored rule sets side by side, and two rule sets on the same cards."""

from collections.abc import Mapping
from dataclasses import replace
from math import comb, hypot

import pandas as pd

from trickbook.dashboard.charts.breakdowns import as_marks, named
from trickbook.dashboard.charts.chart import Answer, Chart, Method, whole_option
from trickbook.dashboard.charts.differences import (
    changes_finding,
    differences_figure,
    differences_finding,
    presets_figure,
    presets_finding,
    scale_of,
)
from trickbook.dashboard.charts.figures import AxisScale, Figure
from trickbook.dashboard.charts.findings import so_far
from trickbook.dashboard.charts.grids import cell_grid, figures_of
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.runs import RUN_OPTIONS, other_rules, run_of
from trickbook.dashboard.charts.shapes import Axes, hover, rows
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, tr
from trickbook.engine.simulation import Run
from trickbook.pipelines.comparing.rule_sets import (
    CHANGES,
    COMPARED,
    Comparison,
    compare,
    other_presets,
    side_by_side,
)
from trickbook.pipelines.recipes import by_recipe
from trickbook.pipelines.stats.facts import plays_for_points
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH, is_real, standard_error
from trickbook.pipelines.stats.statistic import Basis, Statistic
from trickbook.pipelines.stats.summaries import SUMMARY_TALLIES
from trickbook.pipelines.stats.variants import variant_summary

MOST_DEALS = 1_000_000
_OPTIONS = {"deals": "20000", **RUN_OPTIONS}


def _summary_marks(answer: Answer) -> pd.DataFrame:
    found = answer.table
    labels = named(found["measure"], lambda key: COMPARED[key].label(answer.game))
    return as_marks(found, labels, named(found["rules"], answer.rules_title))


def _summary_figure(answer: Answer, look: Look) -> Figure:
    cells = []
    for key, row in _summary_marks(answer).groupby("measure", sort=False):
        scale, values = scale_of(str(key), answer.game), row["value"]
        texts = figures_of(row, scale)
        # A row is shaded only as far as its differences stand out from its intervals.
        reach = (
            max((values - values.median()).abs().max(), 3 * (row["high"] - row["low"]).fillna(0).max()) or 1
        )
        cells.append(
            row.assign(text=texts, shade=(values - values.median()) / reach, hover=hover(row, Axes(scale)))
        )
    return cell_grid(pd.concat(cells), Axes(AxisScale("")), look)


def _summary_finding(answer: Answer) -> str:
    marks = _summary_marks(answer)
    if marks["rules"].nunique() < 2:
        filters = answer.request.filters
        if filters.source or filters.player or filters.since or filters.until:
            return tr("Only one rule set passes these filters. Clear them to see the others beside it.")
        return tr(
            "Only one rule set is stored for these players. Simulate or import another to set beside it."
        )
    solid, gaps = marks[marks["count"] >= ENOUGH], []
    for _, row in solid.groupby("measure", sort=False):
        low, *_, high = 2 * row.sort_values("value").to_dict("records")
        error = hypot(*(standard_error(mark["low"], mark["high"]) for mark in (low, high)))
        if error and is_real(
            high["value"] - low["value"], error, solid["measure"].nunique() * comb(len(row), 2)
        ):
            # How often contracts fail is what players ask first.
            gaps.append((high["measure"] == "failed", (high["value"] - low["value"]) / error, low, high))
    if solid["rules"].nunique() < 2:
        first = marks[marks["measure"] == marks["measure"].iloc[0]]
        return so_far(first.assign(name=first["series"]), scale_of(first["measure"].iloc[0], answer.game))
    if not gaps:
        return tr("The differences between these rule sets could be chance.")
    *_, low, high = max(gaps, key=lambda gap: gap[:2])
    scale = scale_of(high["measure"], answer.game)
    return tr(
        "{measure}: from {low_value} under {low} to {high_value} under {high}.",
        measure=scale.title,
        low=low["series"],
        low_value=scale.show(low["value"]),
        high=high["series"],
        high_value=scale.show(high["value"]),
    )


@by_recipe
def _compared(run: Run, other: Rules, deals: int) -> Comparison:
    return compare(run, other, deals)


def _comparison(group: Group, options: Mapping[str, str], other: Rules | None = None) -> Comparison:
    deals = whole_option(options, "deals", range(1, MOST_DEALS + 1))
    return _compared(run_of(group, options), other or other_rules(group, options), deals)


def differences_of(comparison: Comparison) -> Statistic:
    first, second = comparison.first, comparison.second
    found = comparison.differences.assign(first_rules=first.rules.name, second_rules=second.rules.name)
    return Statistic(found, Basis.of_runs(first, second), comparison.deals)


def _beside_presets(group: Group, options: Mapping[str, str]) -> Statistic:
    found = [_comparison(group, options, other) for other in other_presets(group.rules[0])]
    basis = Basis.of_runs(found[0].first, *(each.second for each in found))
    return Statistic(side_by_side(found), basis, found[0].deals)


def _changes(group: Group, options: Mapping[str, str]) -> Statistic:
    comparison = _comparison(group, options)
    return replace(differences_of(comparison), table=comparison.changes)


def _changes_figure(answer: Answer, look: Look) -> Figure:
    marks = as_marks(answer.table, named(answer.table["change"], lambda key: tr(CHANGES[key])))
    return rows(marks, Axes(AxisScale(tr("Share of deals"), percentage=True)), look)


def _chosen_against_drawn(group: Group, options: Mapping[str, str]) -> Statistic:
    chosen, drawn = (group.rules[0].changed({"trump_source": source}) for source in ("chosen", "drawn"))
    return differences_of(_comparison(replace(group, rules=(chosen,)), options, drawn))


_PAIRED = later(
    "Both columns played the same cards, so most luck cancels out. A shaded difference is real, and one in brackets could be chance."
)

CHARTS = (
    Chart(
        "variant-summary",
        "variants",
        later("How do the variants differ?"),
        later("One column for each stored rule set. Shading marks what stands out from the rest of its row."),
        lambda group, options: variant_summary(group),
        _summary_figure,
        _summary_finding,
        scope="game",
        tallies=SUMMARY_TALLIES,
        wide=True,
    ),
    Chart(
        "variant-presets",
        "variants",
        later("How do these rules differ from the game's presets?"),
        later(
            "Bots played the same cards under each rule set. "
            "An arrow marks a figure that is really higher or lower than in the first column."
        ),
        _beside_presets,
        presets_figure,
        presets_finding,
        lambda rules: bool(other_presets(rules)),
        method=Method.TRIES,
        scope="rules",
        options=_OPTIONS | {"deals": "10000"},
        wide=True,
    ),
    Chart(
        "variant-differences",
        "compare",
        later("What changes under other rules, on the same cards?"),
        _PAIRED,
        lambda group, options: differences_of(_comparison(group, options)),
        differences_figure,
        differences_finding,
        method=Method.TRIES,
        scope="rules",
        options={"against": "", **_OPTIONS},
    ),
    Chart(
        "variant-changes",
        "compare",
        later("How often do the rules change a deal?"),
        later(
            "Each deal is played twice, and counted if it goes another way. "
            "That overstates the rule itself: any change may tip a bot between two cards that are about as good."
        ),
        _changes,
        _changes_figure,
        lambda answer: changes_finding(answer.table),
        method=Method.TRIES,
        scope="rules",
        options={"against": "", **_OPTIONS},
    ),
    Chart(
        "chosen-against-drawn",
        "trump",
        later("Chosen trump or drawn trump: what changes?"),
        _PAIRED,
        _chosen_against_drawn,
        differences_figure,
        differences_finding,
        plays_for_points,
        wide=True,
        method=Method.TRIES,
        scope="rules",
        options=_OPTIONS,
    ),
)
