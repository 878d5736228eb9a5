"""Every chart. Each module here lists its own as CHARTS, so a new chart is one new entry."""

import importlib
import pkgutil
from difflib import get_close_matches
from functools import cache

from trickbook.dashboard.charts.chart import Chart
from trickbook.engine.errors import UsageError
from trickbook.engine.language import listed, tr


@cache
def catalogue() -> dict[str, Chart]:
    modules = [
        importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)
    ]
    return {chart.name: chart for module in modules for chart in module.CHARTS}


def charts_in(section: str) -> list[Chart]:
    """Without those that only stand in for another."""
    return [chart for chart in catalogue().values() if chart.section == section and not chart.instead_of]


def narrower_than(wider: Chart) -> list[Chart]:
    return [chart for chart in catalogue().values() if chart.instead_of == wider.name]


def find_chart(name: str) -> Chart:
    if name not in catalogue():
        raise UsageError(
            tr(
                "There is no chart called “{name}”. Perhaps: {choices}. `trickbook chart --list` has them all.",
                name=name[:60],
                choices=listed(get_close_matches(name[:60], catalogue(), cutoff=0)),
            )
        )
    return catalogue()[name]
