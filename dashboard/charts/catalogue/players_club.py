"""The club's ratings."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from trickbook.dashboard.charts.breakdowns import as_marks, named
from trickbook.dashboard.charts.catalogue.players import AS_DEALS, ONLY_TOTALS
from trickbook.dashboard.charts.chart import Answer, Chart
from trickbook.dashboard.charts.empty import NO_NAMES, why_empty
from trickbook.dashboard.charts.figures import AxisScale, Figure, blank
from trickbook.dashboard.charts.findings import extremes
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, dots
from trickbook.dashboard.charts.text import literal
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import isolated, later, number, tr
from trickbook.pipelines.players.ratings import club_table
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.statistic import Statistic

_MOST_PLAYERS = 24


def rating_scale(game: str) -> AxisScale:
    return AxisScale(tr("Rating, in points a deal"), digits=2 if game_of(game).scale.decimals else 1)


def _marks(table: pd.DataFrame) -> pd.DataFrame:
    return as_marks(table, named(table["player"], isolated))


def _ratings(group: Group, options: Mapping[str, str]) -> Statistic:
    found = club_table(group)
    return replace(found, cause=ONLY_TOTALS if group.results else NO_NAMES) if found.table.empty else found


def _ratings_figure(answer: Answer, look: Look) -> Figure:
    shown = answer.table.dropna(subset="value").nlargest(_MOST_PLAYERS, "deals").sort_index()
    if shown.empty:
        return blank(look, literal(tr("No data"), 40))
    return dots(_marks(shown), Axes(rating_scale(answer.game), reference=0), look)


def _ratings_finding(answer: Answer) -> str:
    rated = answer.table.dropna(subset="value")
    if rated.empty and answer.statistic:
        return why_empty(answer.statistic, answer.chart.needs)
    says = later("{top} has the highest rating ({top_value}), clearly above {bottom} ({bottom_value}).")
    chance = later(
        "Nobody is clearly stronger yet: the gap from {bottom_value} to {top_value} could be chance."
    )
    sentences = [extremes(_marks(rated), rating_scale(answer.game), says, same_deals=True, chance=chance)]
    if rated["only_with"].notna().any():
        sentences.append(
            tr("Partners who play only with each other cannot be told apart, and share a rating.")
        )
    if answer.statistic and answer.statistic.results:
        sentences.append(tr(AS_DEALS))
    if len(rated) > _MOST_PLAYERS:
        sentences.append(
            tr("The download has {count} more.", count=number(len(answer.table) - _MOST_PLAYERS))
        )
    return " ".join(sentences)


CHARTS = (
    Chart(
        "club-ratings",
        "players",
        later("Who is the strongest player?"),
        later(
            "What a player adds to the team's lead, next to an average member. "
            "It allows for partners and opponents, and stays near 0 until the deals say otherwise."
        ),
        _ratings,
        _ratings_figure,
        _ratings_finding,
        people_only=True,
    ),
)
