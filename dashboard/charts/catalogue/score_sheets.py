"""Narrower questions, each asked in place of a chart that a score sheet cannot answer.

A nat row hides its points and whose the roem was, and running totals show the bid of failed contracts only.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd

from trickbook.dashboard.charts.breakdowns import Breakdown, tally_of
from trickbook.dashboard.charts.catalogue.bids import FAIL_ALIKE, FAILS
from trickbook.dashboard.charts.chart import Answer, Chart
from trickbook.dashboard.charts.figures import AxisScale
from trickbook.dashboard.charts.findings import caution, so_many
from trickbook.dashboard.charts.shapes import rows
from trickbook.engine.language import later, number, tr
from trickbook.pipelines.stats.dimensions import FAILED_BID, MADE_BY, TEAM
from trickbook.pipelines.stats.measures import EVERY_DEAL, MEASURES
from trickbook.pipelines.stats.tally import Tally

_OF_MADE = later("Share of made contracts")
_NAT_HIDES = later(
    "A nat row on paper hides the points and whose the roem was. So nats are left out, for the bots too."
)
_TOTALS_HIDE = later(
    "Running totals show a bid only when it failed, so they cannot tell how often a bid is made."
)


def _made(by: str = "", measures: str = "") -> Tally:
    return replace(tally_of(by, measures), among="made")


def _instead_of(wider: str, shown: Breakdown, name: str, section: str, *texts: str, **more: Any) -> Chart:
    return shown.chart(name, section, *texts, instead_of=wider, people_only=True, **more)


def _close_finding(answer: Answer) -> str:
    says = later("Made by 30 points or less: {contracts}.")
    return so_many(answer.table, answer.table["margin"] == "1–30", says)


def _saved_finding(answer: Answer) -> str:
    says = later("Would have gone nat on card points alone: {contracts}.")
    return so_many(answer.table, answer.table["measure"] == "saved_by_roem", says)


def _upper_half(key: str, template: str, *, made: bool) -> Callable[[Answer], str]:
    """For a distribution: how many have at least its {middle} value."""

    def finding(answer: Answer) -> str:
        values = answer.table[key].astype(int)
        middle = values[answer.table["value"].cumsum() >= 0.5].iloc[0]
        return so_many(answer.table, values >= middle, template, made=made, middle=number(middle))

    return finding


def _roem_finding(marks: pd.DataFrame, scale: AxisScale) -> str:
    def both(column: str) -> dict[str, str]:
        return dict(zip(("first", "second"), map(scale.say, marks[column]), strict=True))

    told = tr(
        "In a made contract the makers win {first} points of roem, and the defenders {second}.",
        **both("value"),
    )
    if "baseline" in marks:
        told += " " + tr("For bots it is {first} and {second}.", **both("baseline"))
    return told + caution(marks["count"].min())


CHARTS = (
    _instead_of(
        "margin-around-nat",
        Breakdown(Tally((MADE_BY,), (EVERY_DEAL,), among="made"), unit=_OF_MADE),
        "margin-when-made",
        "bids",
        later("When a contract is made, how close is it to nat?"),
        _NAT_HIDES,
        finding=_close_finding,
    ),
    _instead_of(
        "nat-rate-by-player",
        Breakdown(Tally((TEAM,), (MEASURES["failed"],)), rows, FAILS, if_chance=FAIL_ALIKE),
        "nat-rate-by-team",
        "bids",
        later("Which team goes nat most?"),
        later(
            "These deals tell which team took the contract, but not which player. "
            "Where nobody is named, team a is the one that is written first."
        ),
        title_without_nat=later("Which team's contracts fail most?"),
    ),
    _instead_of(
        "tricks-against-bid",
        Breakdown(_made("tricks"), unit=_OF_MADE),
        "tricks-when-made",
        "bids",
        later("When a contract is made, how many tricks does it take?"),
        later("These deals do not tell every bid. Failed contracts are left out, for the bots too."),
        finding=_upper_half("tricks", later("{middle} tricks or more: {contracts}."), made=True),
        applies=tally_of("bid").applies,
    ),
    _instead_of(
        "winning-bids",
        Breakdown(
            Tally((FAILED_BID,), (EVERY_DEAL,), among="failed"), unit=later("Share of failed contracts")
        ),
        "bids-that-failed",
        "bids",
        later("When a contract fails, what was the bid?"),
        _TOTALS_HIDE,
        finding=_upper_half("bid", later("A bid of {middle} or more: {contracts}."), made=False),
    ),
    _instead_of(
        "roem-makers-and-defenders",
        Breakdown(_made("", "maker_roem defender_roem"), rows, _roem_finding, later("Roem per deal")),
        "roem-when-made",
        "roem",
        later("When a contract is made, who gets the roem?"),
        _NAT_HIDES,
    ),
    _instead_of(
        "roem-turned-the-result",
        Breakdown(_made("", "saved_by_roem"), rows, unit=_OF_MADE),
        "made-through-roem",
        "roem",
        later("When a contract is made, how often is that through roem?"),
        _NAT_HIDES,
        finding=_saved_finding,
    ),
)
