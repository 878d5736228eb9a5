"""Any measure by any dimension, split by a second, and narrowed to one value of a third."""

from collections.abc import Mapping
from dataclasses import replace

from trickbook.dashboard.charts.breakdowns import Breakdown, tally_of
from trickbook.dashboard.charts.chart import Chart
from trickbook.dashboard.charts.grids import grid
from trickbook.dashboard.charts.shapes import columns, lines, rows
from trickbook.engine.errors import UsageError
from trickbook.engine.games.options import bad_choice
from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.stats.dimensions import DIMENSIONS
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.measures import EVERY_DEAL, MEASURES
from trickbook.pipelines.stats.narrowed import narrowed
from trickbook.pipelines.stats.statistic import Statistic

EXPLORED = {**MEASURES, EVERY_DEAL.key: EVERY_DEAL}
_DEFAULTS = {"measure": "made", "by": "trump_length", "split": "", "only": ""}
_MANY_NAMES = ("player", "month", "margin", "roem", "tricks", "strength", "bid")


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
    only, value = _only(options)
    measures = "" if measure == EVERY_DEAL.key else measure
    shown = Breakdown(tally_of(f"{by} {split}", measures), shape, unit=_unit(measure, split))
    counted = replace(shown, tally=tally_of(f"{only} {by} {split}", measures))

    def query(group: Group, options: Mapping[str, str]) -> Statistic:
        found = counted.query(group, options)
        return narrowed(found, only, value) if only else found

    reading = later(
        "A difference between groups shows that two things go together, not that one causes the other."
    )
    return counted.chart(
        "explore",
        "explore",
        later("Any measure by any dimension"),
        reading,
        query=query,
        figure=shown.figure,
        finding=shown.finding,
        heading=lambda game: _heading(options, game),
    )


def _only(options: Mapping[str, str]) -> tuple[str, str]:
    """The dimension and the value that the chart is narrowed to, if it is."""
    key, _, value = (part.strip() for part in options["only"].partition("="))
    free = [each for each in DIMENSIONS if each not in (options["by"], options["split"])]
    if options["only"] and not (key in free and value):
        raise UsageError(
            tr(
                "only cannot be “{text}”. Write a dimension and its value, such as bid=8. The dimensions left are: {choices}.",
                text=options["only"][:40],
                choices=listed(free),
            )
        )
    return key, value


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
    key, value = _only(options)
    if not key:
        return heading
    only = DIMENSIONS[key]
    name = only.label(value[:60])
    return tr(
        "{heading}. Only {dimension}: {value}", heading=heading, dimension=only.heading(game), value=name
    )


CHARTS = (replace(_explore(_DEFAULTS), options=_DEFAULTS, specialise=_explore),)
