"""Doubled deals, which only people's logs have."""

from collections.abc import Mapping
from dataclasses import replace

from trickbook.dashboard.charts.breakdowns import Breakdown
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.findings import caution
from trickbook.dashboard.charts.shapes import rows
from trickbook.engine.games.klaverjas.scoring import REKRAAK
from trickbook.engine.language import later, number, percent, trn
from trickbook.pipelines.stats.breakdown import breakdown
from trickbook.pipelines.stats.dimensions import KRAKEN, Dimension
from trickbook.pipelines.stats.facts import has_kraken
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.measures import Measure
from trickbook.pipelines.stats.needs import Need
from trickbook.pipelines.stats.statistic import Statistic
from trickbook.pipelines.stats.tally import Tally

_LEVEL = Dimension(
    "doubled",
    later("Kraken"),
    "doubled",
    lambda factor, game: KRAKEN[factor],
    worded=True,
    needs=(Need.TEAM,),
)
_PAID = Measure(
    "paid",
    "rate",
    later("Won by whoever doubled last"),
    f"(made = 1) = (doubled = {REKRAAK})",
    has_kraken,
    only="doubled IS NOT NULL",
    needs=(Need.TEAM,),
)
_BY_LEVEL = Breakdown(Tally((_LEVEL,), (_PAID,), own_contracts=False), rows, reference=0.5)


def _query(group: Group, options: Mapping[str, str]) -> Statistic:
    found = breakdown(group, _BY_LEVEL.tally, baseline=False)  # since bots never double
    return found if found.left_out else replace(found, cause=later("None of these deals was doubled."))


def _finding(answer: Answer) -> str:
    paid, deals = int(answer.table["total"].sum()), int(answer.table["deals"].sum())
    sentence = trn(
        "The side that doubled last won {paid} of {count} doubled deal ({share}).",
        "The side that doubled last won {paid} of the {count} doubled deals ({share}).",
        deals,
        paid=number(paid),
        share=percent(paid / deals),
    )
    return sentence + caution(deals)


CHARTS = (
    _BY_LEVEL.chart(
        "kraak-results",
        "bids",
        later("How often did a kraak pay?"),
        later(
            "Each deal counts under its last double: the defenders' kraak or superkraak, or the makers' rekraak."
        ),
        query=_query,
        finding=_finding,
        people_only=True,
        usual_rules="amsterdam kraken=points",
    ),
)
