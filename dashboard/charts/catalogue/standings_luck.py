"""What is luck in a season, and who may win it."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd

from trickbook.dashboard.charts.breakdowns import named
from trickbook.dashboard.charts.catalogue.standings import evening_amount, evening_scale, row_of, season_chart
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.figures import AxisScale, Figure
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, dots, rows
from trickbook.dashboard.charts.standings_sheet import standings_in
from trickbook.engine.language import isolated, later, listed, percent, tr, trn
from trickbook.pipelines.club.chances import form_of, gaps, winning_chances
from trickbook.pipelines.club.standings import OPTIONS, Standings
from trickbook.pipelines.players.names import no_such_player
from trickbook.pipelines.stats.intervals import ENOUGH

_TOO_EARLY = later(
    "Luck shows only when several players have played more than one evening. Add the next one."
)
_NO_END = later("Say in the regulations how many evenings the season has.")
_OVER = later("All of the season's evenings have been played. If more are to come, change the regulations.")
_FAR_OFF = later("The season has too many evenings to go for any chances. Check the regulations.")
_MOST_TO_GO, _MOST_BARS = 100, 8


def _luck(standings: Standings, options: Mapping[str, str]) -> pd.DataFrame | str:
    form, player = form_of(standings), row_of(standings, options["player"])
    if form is None or not form.evenings[player]:
        return _TOO_EARLY
    table, rival = gaps(standings, form, player), options["rival"]
    if rival and rival not in standings.players:
        raise no_such_player(rival, set(standings.players))
    if table.empty:
        return _TOO_EARLY
    return table.sort_values("rival", key=lambda names: names != rival, kind="stable")


def _marks(table: pd.DataFrame, column: str) -> pd.DataFrame:
    """Few evenings widen an interval, but none is faint: a season is all the evenings there are."""
    shown = table.head(_MOST_BARS)
    return shown.assign(
        label=named(shown[column], isolated), series=pd.Categorical([""] * len(shown)), count=ENOUGH
    )


def _luck_figure(answer: Answer, look: Look) -> Figure:
    unit = evening_scale(standings_in(answer))
    title = tr("Lead of {name}", name=answer.table["player"].iloc[0]) + f" · {unit.title}"
    return dots(
        _marks(answer.table, "rival"), Axes(unit._replace(title=title), reference=0, counted=""), look
    )


def _luck_finding(answer: Answer) -> str:
    row, show = answer.table.iloc[0], partial(evening_amount, answer)
    ahead, behind = (row["player"], row["rival"])[:: 1 if row["value"] >= 0 else -1]
    if not row["value"]:
        return tr("{ahead} and {behind} have the same average.", ahead=ahead, behind=behind)
    if row["beyond_luck"]:
        says = later(
            "{ahead} averages {gap} an evening more than {behind}. Luck explains up to {luck} of that, so {rest} is beyond luck."
        )
    else:
        says = later(
            "{ahead} averages {gap} an evening more than {behind}. Luck alone gives gaps of up to {luck}, so all of it could be luck."
        )
    figures = {"gap": abs(row["value"]), "luck": row["high"] - row["value"], "rest": abs(row["beyond_luck"])}
    return tr(says, ahead=ahead, behind=behind, **{name: show(value) for name, value in figures.items()})


def _chances(standings: Standings, options: Mapping[str, str]) -> pd.DataFrame | str:
    if not standings.season.evenings:
        return _NO_END
    left, form = standings.season.evenings - len(standings.evenings), form_of(standings)
    if left <= 0 or form is None:
        return _OVER if left <= 0 else _TOO_EARLY
    if left > _MOST_TO_GO:
        return _FAR_OFF
    chances = winning_chances(standings, form, left)[standings.table.index]
    table = standings.table[["rank", "player"]].assign(value=chances, evenings_left=left)
    return table.sort_values("value", ascending=False, kind="stable")


def _chances_figure(answer: Answer, look: Look) -> Figure:
    marks = _marks(answer.table, "player").assign(low=np.nan, high=np.nan)
    drawn = rows(marks, Axes(AxisScale(tr("Chance of winning the season"), True, 0), counted=""), look)
    return drawn.update_traces(hoverinfo="skip")


def _chances_finding(answer: Answer) -> str:
    first = answer.table.head(3)
    parts = [
        f"{isolated(name)} {tr('over {share}', share=percent(0.99, 0)) if chance > 0.99 else percent(chance, 0)}"
        for name, chance in zip(first["player"], first["value"], strict=True)
        if chance >= 0.005
    ]
    return trn(
        "With {count} evening to go, the likeliest winners are: {names}.",
        "With {count} evenings to go, the likeliest winners are: {names}.",
        int(first["evenings_left"].iloc[0]),
        names=listed(parts or map(isolated, first["player"])),
    )


CHARTS = (
    season_chart(
        "standings-luck",
        later("How much of the gap is beyond luck?"),
        later(
            "How much more one player averages than each of the others. A line that crosses 0 could be all luck. "
            "Between equal players, one line in twenty misses 0 all the same."
        ),
        _luck,
        figure=_luck_figure,
        finding=_luck_finding,
        options={**OPTIONS, "player": "", "rival": ""},
    ),
    season_chart(
        "standings-chances",
        later("Who will win the season?"),
        later(
            "An estimate from drawing the remaining evenings many times. It allows for each player's form and "
            "attendance so far, for luck, and for the regulations."
        ),
        _chances,
        figure=_chances_figure,
        finding=_chances_finding,
    ),
)
