"""A person against the bots."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from trickbook.dashboard.charts.breakdowns import as_marks, named
from trickbook.dashboard.charts.chart import Answer, Chart, Method
from trickbook.dashboard.charts.figures import AxisScale, Figure
from trickbook.dashboard.charts.findings import caution
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, dots
from trickbook.engine.language import later, tr
from trickbook.pipelines.play.progress import WAITING, against_the_bots
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH, is_real, standard_error
from trickbook.pipelines.stats.statistic import Basis, Statistic
from trickbook.pipelines.wording import lead_in_words, rounded

_MEASURES = {
    "overall": later("The whole deal"),
    "calls": later("Calls"),
    "leads": later("Opening leads"),
    "later": later("Later play"),
}
_LOSSES = {
    "calls": later("Most points go in the calls: {loss} a deal."),
    "leads": later("Most points go in the opening leads: {loss} a deal."),
    "later": later("Most points go in the later play: {loss} a deal."),
}
_NONE_PLAYED = later("Play some deals on the Play page, without a hint or a take-back.")
_NONE_COMPARED = later("These deals have not been compared with the bots yet. The Players page does that.")


def _query(group: Group, options: Mapping[str, str]) -> Statistic:
    if not group.is_practice:
        return Statistic(pd.DataFrame(), Basis.of_group(group), 0, cause=_NONE_PLAYED)
    found = against_the_bots(group)
    return replace(found, cause=_NONE_COMPARED if WAITING in found.left_out else _NONE_PLAYED)


def _figure(answer: Answer, look: Look) -> Figure:
    parts = named(answer.table["measure"], lambda key: tr(_MEASURES[key]))
    marks = as_marks(answer.table, parts, named(answer.table["player"], lambda name: name or tr("No name")))
    return dots(marks, Axes(AxisScale(tr("Score a deal, beyond the bot's")), reference=0), look)


def _finding(answer: Answer) -> str:
    table = answer.table
    overall, *parts = table[table["player"] == table["player"].iloc[0]].to_dict("records")
    says = (
        later("Against a bot with the same cards, {name} ends a deal {value} on average.")
        if overall["player"]
        else later("Against a bot with the same cards, you end a deal {value} on average.")
    )
    said = tr(says, name=overall["player"], value=lead_in_words(overall["value"]))
    if overall["deals"] < ENOUGH:
        return said + caution(overall["deals"])
    chance = f" {tr('That could still be chance.')}" * bool(overall["low"] <= 0 <= overall["high"])
    worst = min(parts, key=lambda each: each["value"])
    if worst["value"] < 0 and is_real(
        worst["value"], standard_error(worst["low"], worst["high"]), len(parts)
    ):
        return f"{said}{chance} {tr(_LOSSES[worst['measure']], loss=rounded(-worst['value']))}"
    return f"{said}{chance} {tr('No part of the game clearly loses points.')}"


CHARTS = (
    Chart(
        "against-the-bots",
        "practice",
        later("How do you do against the bots, and where do points go?"),
        later(
            "The whole deal is played again with a bot in your seat. Each part sets your moves beside veteran's, "
            "on what you could see, so the parts hold less luck and need not add up to the whole."
        ),
        _query,
        _figure,
        _finding,
        method=Method.TRIES,
        from_reviews=True,
    ),
)
