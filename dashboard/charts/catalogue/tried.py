"""Which suit to name and what to lead: experiments in fixed words, for any rules that have the choice."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from trickbook.dashboard.charts.catalogue.experiments import EXPERIMENT
from trickbook.dashboard.charts.chart import Chart
from trickbook.dashboard.charts.runs import RUN_OPTIONS
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later
from trickbook.engine.state import offers_a_suit
from trickbook.pipelines.stats.facts import Applies, always, has_calls, has_points
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.statistic import Statistic


def _fixed(
    name: str,
    title: str,
    asks: Callable[[Rules], dict[str, str]],
    applies: Applies = always,
    situations: int = 4000,
) -> Chart:
    def query(group: Group, options: Mapping[str, str]) -> Statistic:
        # Other tables and open cards take too long for a page that is to open at once.
        return EXPERIMENT.query(
            group, {**EXPERIMENT.options, **asks(group.rules[0]), **options, "checks": "no"}
        )

    return replace(
        EXPERIMENT,
        name=name,
        section="trump",
        title=title,
        query=query,
        applies=applies,
        options={"situations": str(situations), **RUN_OPTIONS},
        specialise=None,
    )


def _suits(rules: Rules) -> dict[str, str]:
    if has_points(rules):
        when = "decision=call,trump longest_suit>=4 suit_with_jack>=1 suit_with_jack<=3"
        return {"when": when, "try": "suit-with-jack longest-suit", "by": "suit_with_jack"}
    when = "decision=trump strongest_suit>=4 longest_suit<=7 choices=differ"
    return {"when": when, "try": "longest-suit strongest-suit", "by": "longest_suit"}


def _leads(rules: Rules, side: str = "any-side-card") -> dict[str, str]:
    # Without calls the dealer counts as the maker, and never has the first lead.
    when = "decision=lead trick=1 trumps>=2" + " role=maker" * has_calls(rules)
    top = "trump-jack" if has_points(rules) else "trump-ace"
    return {"when": when, "try": f"highest-trump {side} lowest-trump", "by": f"holds={top}"}


CHARTS = (
    _fixed(
        "which-suit",
        later("Which suit is best as trump?"),
        _suits,
        lambda rules: has_calls(rules) and not offers_a_suit(rules),
    ),
    _fixed("opening-lead", later("What is the best opening lead?"), _leads, situations=10_000),
    # On no page, since it counts only hands with a side ace. Saved guides name it.
    replace(
        _fixed("what-to-lead", later("Lead a trump or a side ace?"), partial(_leads, side="side-ace")),
        section="lab",
    ),
)
