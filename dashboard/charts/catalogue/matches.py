"""Whole matches, simulated for the chart."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from trickbook.dashboard.charts.breakdowns import as_marks, named
from trickbook.dashboard.charts.chart import Answer, Chart, whole_option
from trickbook.dashboard.charts.figures import AxisScale, Figure
from trickbook.dashboard.charts.findings import first_to_last, too_few
from trickbook.dashboard.charts.grids import grid
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.runs import RUN_OPTIONS, run_of
from trickbook.dashboard.charts.shapes import Axes, columns, lines
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, left_to_right, number, tr, trn
from trickbook.pipelines.comparing import whole_matches
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.stats.statistic import Basis, Statistic
from trickbook.pipelines.wording import about, points

MOST_MATCHES = 20_000
_COUNTED = later("Matches: {count}")
_UNFINISHED = later("the match did not end")
_NOT_TOLD = later("These matches do not tell. Ask for more of them, or for other rules.")


def _chart(
    name: str, title: str, reading: str, tabulate: Callable[[Rules, pd.DataFrame], pd.DataFrame], **more: Any
) -> Chart:
    def query(group: Group, options: Mapping[str, str]) -> Statistic:
        run = run_of(group, options)
        sheets = whole_matches.usual_sheets(run, whole_option(options, "matches", range(1, MOST_MATCHES + 1)))
        finished = sheets[sheets.groupby("match_no")["ends_match"].transform("max") == 1]
        left_out = {_UNFINISHED: len(sheets) - len(finished)} if len(finished) < len(sheets) else {}
        table = pd.DataFrame() if finished.empty else tabulate(run.rules, finished)
        return Statistic(table, Basis.of_runs(run), len(finished), left_out, _NOT_TOLD)

    options = {"matches": "2000", **RUN_OPTIONS}
    return Chart(name, "matches", title, reading, query, scope="rules", options=options, **more)


def _marks(answer: Answer, *keys: str) -> pd.DataFrame:
    return as_marks(
        answer.table, *(named(answer.table[key], lambda name: left_to_right(str(name))) for key in keys)
    )


def _won() -> AxisScale:
    return AxisScale(tr("Matches won"), percentage=True)


def _length_figure(answer: Answer, look: Look) -> Figure:
    axes = Axes(AxisScale(tr("Share of matches"), percentage=True), tr("Deals in a match"), counted=_COUNTED)
    return columns(_marks(answer, "length"), axes, look)


def _length_finding(answer: Answer) -> str:
    middle = answer.table["length"][answer.table["value"].cumsum() >= 0.5].iloc[0]
    return tr("A typical match takes {deals}.", deals=_deals(middle))


def _deals(count: object) -> str:
    """For a number, or for a band such as 5–8, which takes the plural of its upper end."""
    last = int(re.findall(r"\d+", str(count))[-1])
    return trn("{count} deal", "{count} deals", last, count=left_to_right(str(count)))


def _comebacks_figure(answer: Answer, look: Look) -> Figure:
    return columns(
        _marks(answer, "behind"), Axes(_won(), tr("Was at least this far behind"), counted=_COUNTED), look
    )


def _comebacks_finding(answer: Answer) -> str:
    says = later(
        "A team that falls {first} behind still wins {first_value} of its matches; at {last} behind, {last_value}."
    )
    return first_to_last(_marks(answer, "behind"), _won(), says)


def _chances_figure(answer: Answer, look: Look) -> Figure:
    stage = tr("The leaders' total") if _to_a_target(answer) else tr("Deals played")
    return grid(_marks(answer, "stage", "lead"), Axes(_won(), stage, tr("Lead"), counted=_COUNTED), look)


def _chances_finding(answer: Answer) -> str:
    marks = _marks(answer, "stage", "lead")
    middle = marks[marks["label"].cat.codes == (len(marks["label"].cat.categories) - 1) // 2]
    says = later(
        "{stage}, a lead of {first} wins {first_value} of matches, and a lead of {last} wins {last_value}."
    )
    if middle.empty:
        return too_few()
    stage = middle["label"].iloc[0]
    if _to_a_target(answer):
        when = tr("With the leaders on {stage}", stage=stage)
    else:
        when = tr("After {deals}", deals=_deals(stage))
    return first_to_last(middle.assign(label=""), _won(), says, stage=when)


def _to_a_target(answer: Answer) -> bool:
    return bool(Rules.of(answer.request.filters.rules or "").options["target"])


def _better_pair_figure(answer: Answer, look: Look) -> Figure:
    table = answer.table.assign(deals=answer.statistic.deals if answer.statistic else 0)
    marks = as_marks(table, named(table["after"], number), named(table["edge"], _edge))
    scale = AxisScale(tr("Chance that the better pair leads"), percentage=True)
    return lines(
        marks, Axes(scale, tr("Deals played"), tr("Better by this much a deal"), reference=0.95), look
    )


def _edge(edge: float) -> str:
    return number(edge, 0 if edge == int(edge) else 2)


def _better_pair_finding(answer: Answer) -> str:
    row = answer.table.iloc[len(answer.table) // 2]
    if answer.statistic is None or answer.statistic.deals < ENOUGH or pd.isna(row["deals_needed"]):
        return too_few()
    return tr(
        "A pair that is {edge} a deal better needs about {deals} deals to be ahead 19 times in 20.",
        edge=points(row["edge"]),
        deals=about(row["deals_needed"]),
    )


CHARTS = (
    _chart(
        "win-chance-by-score",
        later("How safe is a lead?"),
        later("How often the team that leads goes on to win. A draw counts as half."),
        whole_matches.win_chances,
        figure=_chances_figure,
        finding=_chances_finding,
    ),
    _chart(
        "comebacks",
        later("How often does a team come back?"),
        later(
            "Each match counts once, for the team that was first to fall that far behind. A draw counts as half."
        ),
        whole_matches.comebacks,
        figure=_comebacks_figure,
        finding=_comebacks_finding,
    ),
    _chart(
        "match-length",
        later("How long does a match last?"),
        later("Deals that everyone passed count too."),
        lambda rules, sheets: whole_matches.lengths(sheets),
        figure=_length_figure,
        finding=_length_finding,
        applies=lambda rules: bool(rules.options["target"]),
    ),
    _chart(
        "deals-to-show-skill",
        later("How many deals until the better pair shows?"),
        later("Worked out from how widely the score of one deal swings, by the normal approximation."),
        whole_matches.better_pair,
        figure=_better_pair_figure,
        finding=_better_pair_finding,
    ),
)
