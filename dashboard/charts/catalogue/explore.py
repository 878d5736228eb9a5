"""Any measure by any dimension, split by a second, and narrowed by conditions on any others."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from trickbook.dashboard.charts.breakdowns import Breakdown, tally_of
from trickbook.dashboard.charts.chart import Chart
from trickbook.dashboard.charts.grids import grid
from trickbook.dashboard.charts.shapes import columns, lines, rows
from trickbook.engine.games.options import bad_choice
from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.stats.conditions import DealCondition, read_conditions, typed
from trickbook.pipelines.stats.dimensions import DIMENSIONS
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.measures import EVERY_DEAL, MEASURES
from trickbook.pipelines.stats.statistic import Statistic
from trickbook.pipelines.stats.tally import OUTSIDE, values_in

EXPLORED = {**MEASURES, EVERY_DEAL.key: EVERY_DEAL}
_DEFAULTS = {"measure": "made", "by": "trump_length", "split": "", "only": ""}
_MANY_NAMES = (
    "player",
    "month",
    "margin",
    "roem",
    "tricks",
    "strength",
    "bid",
    "match_lead",
    "maker_total",
    "defender_total",
)
_NO_SUCH_VALUE = later("None of these deals has the chosen value. They have: {choices}.")
_MOST_CHOICES = 40


def _explore(options: Mapping[str, str]) -> Chart:
    measure, by, split = (options[key] for key in ("measure", "by", "split"))
    for option, choices in (("measure", [*EXPLORED]), ("by", [*DIMENSIONS]), ("split", ["", *DIMENSIONS])):
        if options[option] not in choices or (option == "split" and split == by):
            others = [choice for choice in choices if choice not in ("", options[option])]
            raise bad_choice(option, options[option], listed(others))
    if split in _MANY_NAMES or (split and by == "player"):
        shape = grid
    elif by == "player":
        shape = rows
    else:
        shape = lines if split and not DIMENSIONS[by].worded else columns
    tally = tally_of(f"{by} {split}", "" if measure == EVERY_DEAL.key else measure)
    shown = Breakdown(
        replace(tally, only=read_conditions(options["only"])), shape, unit=_unit(measure, split)
    )
    reading = later(
        "A difference between groups shows that two things go together, not that one causes the other."
    )
    return shown.chart(
        "explore",
        "explore",
        later("Any measure by any dimension"),
        reading,
        query=partial(_query, shown),
        heading=lambda game: _heading(options, game),
    )


def _query(shown: Breakdown, group: Group, options: Mapping[str, str]) -> Statistic:
    found = shown.query(group, options)
    if not found.table.empty:
        named = {each.dimension.key: _name_in_table(each, group) for each in shown.tally.only}
        table = found.table.assign(**{key: name for key, name in named.items() if key not in found.table})
        return replace(found, table=table[list(dict.fromkeys([*named, *table]))])
    if not found.left_out.get(OUTSIDE):
        return found
    for each in shown.tally.only:
        values = values_in(group, each.dimension)
        if not each.passing(values, group.game):
            names = tuple(typed(each.dimension.name(value, group.game)) for value in values[:_MOST_CHOICES])
            return replace(found, cause=_NO_SUCH_VALUE, choices=names)
    return replace(found, cause=later("No deal meets all these conditions. Take one away."))


def _name_in_table(condition: DealCondition, group: Group) -> int | str:
    values = sorted(condition.passing(values_in(group, condition.dimension), group.game))
    names = [condition.dimension.name(value, group.game) for value in values]
    return names[0] if len(names) == 1 else " / ".join(map(str, names))


def _unit(measure: str, split: str) -> str:
    """For the value axis, where the measure's own name would mislead."""
    if measure == EVERY_DEAL.key and split:
        return later("Share of the group's deals")
    return later("Times in 100 deals") if EXPLORED[measure].kind == "count" else ""


def _heading(options: Mapping[str, str], game: str) -> str:
    dimensions = [DIMENSIONS[options[key]].heading(game) for key in ("by", "split") if options[key]]
    heading = tr(
        "{measure}, by: {dimensions}",
        measure=EXPLORED[options["measure"]].label(game),
        dimensions=listed(dimensions),
    )
    only = [each.label(game) for each in read_conditions(options["only"])]
    return (
        tr("{heading}. Only {conditions}", heading=heading, conditions=" · ".join(only)) if only else heading
    )


CHARTS = (replace(_explore(_DEFAULTS), options=_DEFAULTS, specialise=_explore),)
