"""The sentence under a chart. It ranks no small group, and claims no difference that could be chance."""

from math import comb, hypot

import pandas as pd

from trickbook.dashboard.charts.figures import Scale
from trickbook.engine.language import later, listed, percent, tr
from trickbook.pipelines.stats.intervals import ENOUGH, is_real, standard_error, wilson

HIGHEST_AND_LOWEST = later("Highest: {top}, with {top_value}. Lowest: {bottom}, with {bottom_value}.")
MOST_COMMON = later("Most common: {top}, with {top_value} of the deals.")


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
    top, names_bottom = solid[0], "{bottom" in template
    name = {id(mark): listed(filter(None, (mark["label"], mark["series"]))) for mark in solid}
    if len(solid) == 1:
        return tr(
            "{name}: {value} (95% interval {interval}).",
            name=name[id(top)],
            value=scale.show(top["value"]),
            interval=scale.interval(top["low"], top["high"]),
        )
    bottom = solid[-1] if names_bottom else solid[1]
    errors = [standard_error(mark["low"], mark["high"]) for mark in (top, bottom)]
    # Figures from the same deals may err in opposite ways, so their errors are added in full.
    error = sum(errors) if same_deals else hypot(*errors)
    if not is_real(
        top["value"] - bottom["value"], error, comb(len(solid), 2) if names_bottom else len(solid) - 1
    ):
        template = (
            later("The figures run from {bottom_value} to {top_value}, but the differences could be chance.")
            if names_bottom
            else later(
                "Most common: {top} ({top_value}) and {bottom} ({bottom_value}). Which leads could be chance."
            )
        )
    return tr(
        template,
        top=name[id(top)],
        top_value=scale.show(top["value"]),
        bottom=name[id(bottom)],
        bottom_value=scale.show(bottom["value"]),
    )


def share_of(shares: pd.DataFrame, chosen: pd.Series, template: str) -> str:
    """Fill `template` with the {share} of a distribution's deals that the `chosen` rows have, {low} to {high}."""
    deals = shares["total"].sum()
    if deals < ENOUGH:
        return too_few()
    share, low, high = (percent(float(each)) for each in wilson(shares["total"][chosen].sum(), deals))
    return tr(template, share=share, low=low, high=high)
