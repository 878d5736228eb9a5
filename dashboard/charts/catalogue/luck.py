"""Luck or skill, from reviewed deals."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from trickbook.dashboard.charts.breakdowns import as_marks, named
from trickbook.dashboard.charts.chart import Answer, Chart, Method
from trickbook.dashboard.charts.empty import NO_CONTRACT
from trickbook.dashboard.charts.figures import (
    AxisScale,
    Figure,
    axis,
    band_trace,
    figure,
    line_trace,
    totals_axis,
)
from trickbook.dashboard.charts.findings import caution, extremes
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, Shape, dots, lines, rows
from trickbook.dashboard.charts.tables import Row
from trickbook.dashboard.charts.text import literal
from trickbook.engine.language import isolated, later, number, percent, tr
from trickbook.pipelines.review import luck
from trickbook.pipelines.review.job import standing
from trickbook.pipelines.stats.facts import has_bids, has_calls
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.statistic import Statistic
from trickbook.pipelines.wording import digits_for, lead_in_words, rounded

_NOT_REVIEWED = later(
    "No such deals have been reviewed. Review some on the Deal review page, or with `trickbook review`."
)
_NO_CALLS = later(
    "The reviewed deals have no calls to judge. Import a log that records the calls, and review it."
)
_NOT_REVIEWABLE = later(
    "These deals cannot be reviewed. A review needs a log with every card, under rules that the solver can play."
)
PARTS = {
    "cards": later("The cards dealt"),
    "contract": later("The contract chosen"),
    "play": later("The play"),
}
_MEASURES = PARTS | {
    "made": later("Made at the table"),
    "makeable": later("Certain with open cards"),
    "open_cards": later("Certain with open cards"),
    "taken": later("Taken at the table"),
}


def _player(row: Row) -> str:
    return tr("seat {seat}", seat=int(row["seat"])) if pd.isna(row["player"]) else isolated(row["player"])


def _marks(answer: Answer) -> pd.DataFrame:
    table = answer.table
    labels = table["bid"] if "bid" in table else pd.Series(list(map(_player, table.to_dict("records"))))
    return as_marks(
        table, named(labels, str), named(table["measure"], lambda key: tr(_MEASURES.get(key, "")))
    )


def _chart(
    name: str,
    title: str,
    reading: str,
    work: Callable[[Group], Statistic],
    lacking: str = NO_CONTRACT,
    **more: Any,
) -> Chart:
    """`lacking` is why reviewed deals may leave it empty."""

    def query(group: Group, options: Mapping[str, str]) -> Statistic:
        found = work(group)
        if not found.table.empty:
            return found
        now = standing(group.store, group.own_filters)
        cause = _NOT_REVIEWED if now.waiting else lacking if now.reviewed else _NOT_REVIEWABLE
        return replace(found, left_out=now.left_out + Counter({luck.NOT_REVIEWED: now.waiting}), cause=cause)

    return Chart(name, "luck", title, reading, query, from_reviews=True, **more)


def _drawn(
    shape: Shape, unit: str, labels: str = "", *, percentage: bool = False, **more: Any
) -> Callable[[Answer, Look], Figure]:
    return lambda answer, look: shape(
        _marks(answer), Axes(AxisScale(tr(unit), percentage), tr(labels), **more), look
    )


def _ranked(measure: str, says: str, alone: str, *, percentage: bool = False) -> Callable[[Answer], str]:
    """`alone` is for a chart of one player."""

    def finding(answer: Answer) -> str:
        marks, scale = _marks(answer), AxisScale("", percentage)
        marks = marks[marks["measure"] == measure].assign(series="")
        if len(marks) > 1:
            # The players sat at the same tables, so their figures are not independent.
            return extremes(marks, scale, says, same_deals=True)
        [mark] = marks.to_dict("records")
        return tr(alone, name=mark["label"], value=scale.say(mark["value"])) + caution(mark["count"])

    return finding


def _parts_finding(answer: Answer) -> str:
    marks = _marks(answer)
    if marks["label"].nunique() > 1:
        says = later("{top} gains most ({top_value} a deal), and {bottom} least ({bottom_value}).")
        widest = marks.groupby("measure")["value"].std().idxmax()
        play = tr("The play alone. {finding}", finding=_ranked("play", says, "")(answer))
        return f"{tr('The players differ most in this: {part}.', part=tr(PARTS[str(widest)]).lower())} {play}"
    parts = {row["measure"]: row["value"] for row in marks.to_dict("records")} | {
        "result": marks["value"].sum()
    }
    digits = digits_for(max(map(abs, parts.values())))
    says = tr(
        "The team of {name} scored {result} a deal: {cards} from the cards, {contract} from the contracts and {play} from the play.",
        name=marks["label"].iloc[0],
        **{key: rounded(value, digits, signed=True) for key, value in parts.items()},
    )
    own = marks[marks["measure"] != "cards"]
    by_chance = not ((own["low"] > 0) | (own["high"] < 0)).any()
    return says + (caution(marks["count"].max()) or f" {tr('The last two could be chance.')}" * by_chance)


def _overall(answer: Answer, measure: str) -> float:
    table = answer.table[answer.table["measure"] == measure]
    return float((table["value"] * table["deals"]).sum() / table["deals"].sum())


def _enough(finding: Callable[[Answer], str]) -> Callable[[Answer], str]:
    return lambda answer: finding(answer) + caution(answer.statistic.deals if answer.statistic else 0)


def _contracts_finding(answer: Answer) -> str:
    made, makeable = (percent(_overall(answer, measure)) for measure in ("made", "makeable"))
    says = later("Of these contracts {made} were made, and {makeable} were certain with open cards.")
    return tr(says, made=made, makeable=makeable)


def _tricks_finding(answer: Answer) -> str:
    table = answer.table
    return tr(
        "The mean bid was {bid}. The makers took {taken} tricks, and with open cards were certain of {certain}.",
        bid=number((table["bid"] * table["deals"]).sum() / table["deals"].sum(), 1),
        taken=number(_overall(answer, "taken"), 1),
        certain=number(_overall(answer, "open_cards"), 1),
    )


def _running_figure(answer: Answer, look: Look) -> Figure:
    table, sure = answer.table, answer.table.dropna(subset="low")
    colour, deals = look.mark(0).colour, [0, *table["after"]]
    after, low, high = (sure[column].tolist() for column in ("after", "low", "high"))
    band = band_trace(after, low, high, fillcolor=colour, opacity=0.13, showlegend=False)
    adjusted = line_trace(look, 0, tr("Luck-adjusted"), deals, [0, *table["value"]])
    scored = line_trace(look, 1, tr("As scored"), deals, [0, *table["score"]])
    scored["line"]["dash"] = "dot"
    along, up = axis(look, literal(tr("Deals played"))), totals_axis(look, tr("Total, own score less theirs"))
    return figure(look, [band, adjusted, scored], 320, xaxis=along, yaxis=up)


def _running_finding(answer: Answer) -> str:
    last = answer.table.iloc[-1].to_dict()
    figures = {key: lead_in_words(last[key], 0) for key in ("score", "value")}
    template = later("{name} is {score}, and would be {value} without the luck of the cards.")
    says = tr(template, name=_player(last), **figures)
    if pd.isna(last["low"]):
        return says + caution(last["after"])
    real = last["low"] > 0 or last["high"] < 0
    judged = tr("That is more than chance explains.") if real else tr("That could still be chance.")
    return f"{says} {judged}"


CHARTS = (
    _chart(
        "luck-adjusted-score",
        later("How has it gone, without the luck of the cards?"),
        later(
            "Each result less what those cards usually bring. It shows the chosen player, or else the most active one."
        ),
        luck.running_score,
        figure=_running_figure,
        finding=_running_finding,
    ),
    _chart(
        "luck-or-skill",
        later("Was it the cards, the contract or the play?"),
        later(
            "The cards count for what they usually bring, and the contract is judged with open cards. "
            "The play is the rest of the team's result."
        ),
        lambda group: luck.means_by_player(
            group, {"cards": "luck", "contract": "contract", "play": "result - luck - contract"}
        ),
        figure=_drawn(dots, later("Score a deal, own less theirs")),
        method=Method.TRIES,
        finding=_parts_finding,
    ),
    _chart(
        "right-calls",
        later("Was the call right?"),
        later(
            "Judged by what the player could see, not by the result: a call is right unless another scores clearly better."
        ),
        lambda group: luck.rates_by_player(
            group, {"right": ("right_calls", "judged_calls")}, "judged_calls > 0"
        ),
        figure=_drawn(rows, later("Calls that were right"), percentage=True, counted=later("Calls: {count}")),
        method=Method.TRIES,
        finding=_ranked(
            "right",
            later("Most often right: {top} ({top_value}). Least often: {bottom} ({bottom_value})."),
            later("Of the calls of {name}, {value} were right."),
            percentage=True,
        ),
        applies=has_calls,
        lacking=_NO_CALLS,
    ),
    _chart(
        "points-lost-in-play",
        later("How much do the cards played cost?"),
        later(
            "Each card against the best one with open cards. That is hindsight: nobody can bring it to zero."
        ),
        lambda group: luck.means_by_player(group, {"lost": "lost_in_play"}),
        figure=_drawn(rows, later("Score lost a deal")),
        method=Method.TRIES,
        finding=_ranked(
            "lost",
            later("{bottom} loses least ({bottom_value} a deal), and {top} most ({top_value})."),
            later("With hindsight, the cards that {name} played cost {value} a deal."),
        ),
    ),
    _chart(
        "contracts-against-cards",
        later("Could the contracts be made?"),
        later(
            "The contracts that each player took. With open cards both sides play perfectly, which is hindsight."
        ),
        lambda group: luck.rates_by_player(
            group, {"made": ("made", "1"), "makeable": ("makeable::INTEGER", "1")}, "is_maker"
        ),
        figure=_drawn(dots, later("Share of contracts"), percentage=True),
        finding=_enough(_contracts_finding),
    ),
    _chart(
        "bids-against-cards",
        later("How many tricks did the cards hold for each bid?"),
        later("With open cards both sides play perfectly, which is hindsight."),
        luck.tricks_by_bid,
        figure=_drawn(lines, later("Makers' tricks"), later("Tricks bid")),
        finding=_enough(_tricks_finding),
        applies=has_bids,
    ),
)
