"""Any measure by any dimension, split by a second."""

from collections.abc import Mapping
from dataclasses import replace

from trickbook.dashboard.charts.breakdowns import Breakdown, tally_of
from trickbook.dashboard.charts.chart import Chart
from trickbook.dashboard.charts.grids import grid
from trickbook.dashboard.charts.shapes import columns, lines, rows
from trickbook.engine.games.options import bad_choice
from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.stats.dimensions import DIMENSIONS
from trickbook.pipelines.stats.measures import EVERY_DEAL, MEASURES

EXPLORED = {**MEASURES, EVERY_DEAL.key: EVERY_DEAL}
_DEFAULTS = {"measure": "made", "by": "trump_length", "split": ""}
_MANY_NAMES = ("player", "month", "margin", "roem", "tricks", "strength", "bid")


def _explore(options: Mapping[str, str]) -> Chart:
    measure, by, split = (options[key] for key in _DEFAULTS)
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
    reading = later(
        "A difference between groups shows that two things go together, not that one causes the other."
    )
    return Breakdown(tally, shape, unit=_unit(measure, split)).chart(
        "explore",
        "explore",
        later("Any measure by any dimension"),
        reading,
        heading=lambda game: _heading(options, game),
    )


def _unit(measure: str, split: str) -> str:
    """For the value axis, where the measure's own name would mislead."""
    if measure == EVERY_DEAL.key and split:
        return later("Share of the group's deals")
    return later("Times in 100 deals") if EXPLORED[measure].kind == "count" else ""


def _heading(options: Mapping[str, str], game: str) -> str:
    dimensions = [DIMENSIONS[options[key]].heading(game) for key in ("by", "split") if options[key]]
    return tr(
        "{measure}, by: {dimensions}",
        measure=EXPLORED[options["measure"]].label(game),
        dimensions=listed(dimensions),
    )


CHARTS = (replace(_explore(_DEFAULTS), options=_DEFAULTS, specialise=_explore),)
