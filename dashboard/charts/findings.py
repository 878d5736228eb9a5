"""The sentence under a chart. It ranks no small group, and claims no difference that could be chance."""

from collections.abc import Hashable
from itertools import combinations
from math import hypot
from typing import Any, TypeAlias

import pandas as pd

from trickbook.dashboard.charts.figures import Scale
from trickbook.engine.language import later, listed, percent, tr
from trickbook.pipelines.stats.intervals import ENOUGH, is_real, standard_error, wilson

HIGHEST_AND_LOWEST = later("Highest: {top} ({top_value}). Lowest: {bottom} ({bottom_value}).")
MOST_COMMON = later("Most common: {top}, with {top_value} of the deals.")
_CHANCE = later("The figures run from {bottom_value} to {top_value}, but the differences could be chance.")
_CLOSE_SECOND = later(
    "Most common: {top} ({top_value}) and {bottom} ({bottom_value}). Their order could be chance."
)
_ONE_PAIR = later("The clearest difference is between {top} ({top_value}) and {bottom} ({bottom_value}).")

_Mark: TypeAlias = dict[Hashable, Any]


def too_few() -> str:
    return tr("Too few deals to tell yet: a group needs {count}.", count=ENOUGH)


def extremes(
    marks: pd.DataFrame, scale: Scale, template: str = HIGHEST_AND_LOWEST, *, same_deals: bool = False
) -> str:
    """Fill `template` with the top and bottom marks, if they differ by more than chance allows among so many.

    A template that names only the top claims that it beats all the others, so it is held against the second.
    """
    solid = marks[marks["count"] >= ENOUGH].sort_values("value", ascending=False).to_dict("records")
    if not solid:
        return too_few()
    if len(solid) == 1:
        value, interval = scale.show(solid[0]["value"]), scale.interval(solid[0]["low"], solid[0]["high"])
        return tr(
            "{name}: {value} (95% interval {interval}).", name=_name(solid[0]), value=value, interval=interval
        )
    if "{bottom" not in template:
        pair = solid[0], solid[1]
        return _fill(template if _differ(pair, len(solid) - 1, same_deals) else _CLOSE_SECOND, pair, scale)
    pairs = sorted(combinations(solid, 2), key=lambda pair: pair[1]["value"] - pair[0]["value"])
    real = next((pair for pair in pairs if _differ(pair, len(pairs), same_deals)), None)
    return _fill(template if real is pairs[0] else _ONE_PAIR if real else _CHANCE, real or pairs[0], scale)


def _name(mark: _Mark) -> str:
    return str(mark.get("name") or listed(filter(None, (mark["label"], mark["series"]))))


def _differ(pair: tuple[_Mark, _Mark], comparisons: int, same_deals: bool) -> bool:
    errors = [standard_error(mark["low"], mark["high"]) for mark in pair]
    # Figures from the same deals may err in opposite ways, so their errors are added in full.
    return is_real(
        pair[0]["value"] - pair[1]["value"], sum(errors) if same_deals else hypot(*errors), comparisons
    )


def _fill(template: str, pair: tuple[_Mark, _Mark], scale: Scale) -> str:
    top, bottom = pair
    if scale.percentage and 0 < top["value"] - bottom["value"] < 0.03:
        scale = scale._replace(digits=1)
    values = {"top_value": scale.show(top["value"]), "bottom_value": scale.show(bottom["value"])}
    return tr(template, top=_name(top), bottom=_name(bottom), **values)


def share_of(shares: pd.DataFrame, chosen: pd.Series, template: str) -> str:
    """Fill `template` with the {share} of a distribution's deals that the `chosen` rows have, {low} to {high}."""
    deals = shares["total"].sum()
    if deals < ENOUGH:
        return too_few()
    share, low, high = (
        percent(float(each), int(deals > 2000)) for each in wilson(shares["total"][chosen].sum(), deals)
    )
    return tr(template, share=share, low=low, high=high)
