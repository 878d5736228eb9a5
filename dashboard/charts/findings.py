"""The sentence under a chart. It ranks no small group, and claims no difference that could be chance.

These functions take marks as `shapes` does. A mark's `name`, if it has one, is how a sentence calls it.
"""

from collections.abc import Hashable, Sequence
from itertools import combinations
from math import hypot
from typing import Any, TypeAlias

import pandas as pd

from trickbook.dashboard.charts.figures import AxisScale
from trickbook.engine.language import later, listed, number, tr, trn
from trickbook.pipelines.stats.intervals import ENOUGH, is_real, standard_error, wilson
from trickbook.pipelines.wording import with_and

HIGHEST_AND_LOWEST = later("Highest: {top} ({top_value}). Lowest: {bottom} ({bottom_value}).")
MOST_COMMON = later("Most common: {top}, with {top_value} of the deals.")
CHANCE = later("No clear difference: the gap from {bottom_value} to {top_value} could be chance.")
_CLOSE_SECOND = later(
    "Most common: {top} ({top_value}) and {bottom} ({bottom_value}). Their order could be chance."
)
_ONE_PAIR = later("The clearest difference is between {top} ({top_value}) and {bottom} ({bottom_value}).")
_MOST_LISTED = 8
_RARE = 0.02  # of the deals: a group below this is no example for a player
_PERCENT = AxisScale("", percentage=True)

_Mark: TypeAlias = dict[Hashable, Any]


def too_few() -> str:
    return tr("Too few deals to tell yet: a group needs {count}.", count=ENOUGH)


def caution(deals: float) -> str:
    """What to add to a sentence about so many deals."""
    return " " + tr("Too few deals to generalise.") if deals < ENOUGH else ""


def so_far(marks: pd.DataFrame, scale: AxisScale) -> str:
    """What happened in groups that are too small to compare."""
    shown = marks[marks["count"].rank(method="first", ascending=False) <= _MOST_LISTED]
    figures = [(_name(mark), _figure(mark, scale)) for mark in shown.to_dict("records")]
    if scale.title:
        parts = [f"{figure} ({name})" if name else figure for name, figure in figures]
        parts += ["…"] * (len(shown) < len(marks))
        told = tr("{measure}: {figures}.", measure=scale.title, figures=listed(parts))
    else:
        told = " ".join(tr("{measure}: {figures}.", measure=name, figures=figure) for name, figure in figures)
    if marks["count"].max() < ENOUGH:
        return told + caution(0) if figures else too_few()
    return f"{told} {tr('Too few deals in some groups to compare them.')}"


def each_of(marks: pd.DataFrame, scale: AxisScale) -> str:
    """The figure of every group that is large enough."""
    solid = _solid(marks)
    if len(solid) < 2:
        return so_far(marks, scale)
    figures = [tr("{value} with {name}", value=scale.say(mark["value"]), name=_name(mark)) for mark in solid]
    told = tr("{measure}: {figures}.", measure=scale.title, figures=with_and(figures))
    pairs = list(combinations(solid, 2))
    real = any(_differ(pair, len(pairs)) for pair in pairs)
    return told if real else f"{told} {tr('The differences could be chance.')}"


def common(marks: pd.DataFrame, rare: float = _RARE) -> pd.DataFrame:
    return marks[marks["count"] >= max(ENOUGH, rare * marks["count"].sum())]


def first_to_last(
    marks: pd.DataFrame, scale: AxisScale, template: str, rare: float = _RARE, **more: Any
) -> str:
    """Fill `template` with the {first} and {last} of groups that have an order, leaving out rare ones."""
    usual = common(marks, rare).to_dict("records")
    if len(usual) < 2:
        return so_far(marks, scale)
    pair = usual[0], usual[-1]
    told = tr(template, **_words(pair, scale, ("first", "last")), **more)
    return told if _differ(pair, 1) else f"{told} {tr('That difference could be chance.')}"


def extremes(
    marks: pd.DataFrame,
    scale: AxisScale,
    template: str = HIGHEST_AND_LOWEST,
    *,
    same_deals: bool = False,
    chance: str = CHANCE,
) -> str:
    """Fill `template` with the top and bottom marks, if they differ by more than chance allows among so many.

    A template that names only the top claims that it beats all the others, so it is held against the second.
    """
    solid = _solid(marks.sort_values("value", ascending=False))
    if len(solid) == len(marks) == 1:
        [only] = solid
        value, interval = scale.say(only["value"]), scale.interval(only["low"], only["high"])
        return tr(
            "{name}: {value} (95% interval {interval}).", name=_name(only), value=value, interval=interval
        )
    if len(solid) < 2:
        return so_far(marks, scale)
    if "{bottom" not in template:
        pair = solid[0], solid[1]
        clear = _differ(pair, len(solid) - 1, same_deals)
        return tr(template if clear else _CLOSE_SECOND, **_words(pair, scale))
    pairs = sorted(combinations(solid, 2), key=lambda pair: pair[1]["value"] - pair[0]["value"])
    real = next((pair for pair in pairs if _differ(pair, len(pairs), same_deals)), None)
    return tr(
        template if real is pairs[0] else _ONE_PAIR if real else chance, **_words(real or pairs[0], scale)
    )


def share_text(hits: float, deals: float) -> str:
    """So many of the deals, within a sentence. The interval is given where it is wide enough to matter."""
    if not hits:
        return trn("no deal", "none of the {count} deals", int(deals))
    if hits == deals:
        return trn("the only deal", "all {count} deals", int(deals))
    if deals < ENOUGH or hits < 5:
        return trn("{hits} of {count} deal", "{hits} of {count} deals", int(deals), hits=number(hits))
    share, low, high = map(float, wilson(hits, deals))
    if high - low < 0.04:
        return tr("{share} of the deals", share=_PERCENT.show(share))
    interval = _PERCENT.interval(low, high)
    return tr("{share} of the deals (95% interval {interval})", share=_PERCENT.show(share), interval=interval)


def share_of(shares: pd.DataFrame, chosen: pd.Series, template: str) -> str:
    """Fill `template` with the {share} of a distribution's deals that the `chosen` rows have."""
    deals = shares["total"].sum()
    return tr(template, share=share_text(shares["total"][chosen].sum(), deals)) + caution(deals)


def so_many(table: pd.DataFrame, chosen: pd.Series, template: str, *, made: bool = True, **more: str) -> str:
    """Fill `template` with the {contracts}, made or failed, that the `chosen` rows have, and add the bots' share."""
    rows, deals = table[chosen], table["deals"].max()
    hits = rows["total"].sum()
    count, shown = int(deals), {"hits": number(hits)}
    if made:
        contracts = trn(
            "{hits} of {count} made contract", "{hits} of the {count} made contracts", count, **shown
        )
    else:
        contracts = trn(
            "{hits} of {count} failed contract", "{hits} of the {count} failed contracts", count, **shown
        )
    told = tr(template, contracts=contracts, **more)
    if deals >= ENOUGH:
        told += " " + tr("That is {share}.", share=_PERCENT.show(hits / deals))
    if "baseline" in rows and rows["baseline"].notna().any():
        told += " " + tr("For bots it is {share}.", share=_PERCENT.show(rows["baseline"].sum()))
    return told + caution(deals)


def _solid(marks: pd.DataFrame) -> list[_Mark]:
    return marks[marks["count"] >= ENOUGH].to_dict("records")


def _name(mark: _Mark) -> str:
    return str(mark.get("name") or listed(filter(None, (mark["label"], mark["series"]))))


def _figure(mark: _Mark, scale: AxisScale) -> str:
    """A rate from a handful of deals is better told as a count."""
    if scale.percentage and mark["count"] < ENOUGH and mark.get("total", 0.5) % 1 == 0:
        return tr("{hits} of {count}", hits=number(mark["total"]), count=number(mark["count"]))
    return scale.say(mark["value"])


def _differ(pair: tuple[_Mark, _Mark], comparisons: int, same_deals: bool = False) -> bool:
    errors = [standard_error(mark["low"], mark["high"]) for mark in pair]
    # Figures from the same deals may err in opposite ways, so their errors are added in full.
    return is_real(
        pair[0]["value"] - pair[1]["value"], sum(errors) if same_deals else hypot(*errors), comparisons
    )


def _words(
    pair: Sequence[_Mark], scale: AxisScale, keys: Sequence[str] = ("top", "bottom")
) -> dict[str, str]:
    scale = scale.telling_apart(*(mark["value"] for mark in pair))
    names = {key: _name(mark) for key, mark in zip(keys, pair, strict=True)}
    return names | {f"{key}_value": scale.say(mark["value"]) for key, mark in zip(keys, pair, strict=True)}
