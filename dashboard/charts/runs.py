"""The options of charts that simulate their own deals."""

from collections.abc import Mapping

from trickbook.dashboard.charts.chart import whole_option
from trickbook.engine.bots.settings import DEFAULT_BOT, Lineup
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import tr
from trickbook.engine.simulation import Run
from trickbook.pipelines.comparing.rule_sets import other_presets
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.simulation.jobs import usual_length
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.words.written_bots import written_bots

RUN_OPTIONS = {"bots": DEFAULT_BOT, "seed": "1"}


def run_of(group: Group, options: Mapping[str, str]) -> Run:
    bots = written_bots(options["bots"])
    if bots.is_slow:
        raise UsageError(
            tr(
                "The expert bot is too slow for a chart that simulates. Use `trickbook compare` or `simulate`."
            )
        )
    return Run(group.rules[0], bots, whole_option(options, "seed", range(2**63 - 1)))


def other_rules(group: Group, options: Mapping[str, str]) -> Rules:
    """The rules in the option `against`, else the game's first other preset."""
    if options["against"]:
        return find_rules(group.store, options["against"])
    return usual_rival(group.rules[0])


def usual_rival(rules: Rules) -> Rules:
    return next(iter(other_presets(rules)), rules)


def matches_in(deals: int, rules: Rules) -> int:
    """About how many matches can be played with so many deals."""
    return max(1, deals // usual_length(Run(rules, Lineup.of(RUN_OPTIONS["bots"]), 0)))
