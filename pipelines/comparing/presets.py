"""One rule set beside each of its game's other presets, all on the same cards."""

from collections.abc import Sequence

import pandas as pd

from trickbook.engine.games.rules import Rules, game_of
from trickbook.pipelines.comparing.rule_sets import COMPARED, Comparison, are_real
from trickbook.pipelines.stats.breakdown import ordered


def other_presets(rules: Rules) -> list[Rules]:
    return [other for other in map(Rules.of, game_of(rules).presets) if other != rules]


def side_by_side(comparisons: Sequence[Comparison]) -> pd.DataFrame:
    """The differences of comparisons that share their first rules. `real` allows for having looked at them all."""
    parts = [
        each.differences.assign(first_rules=each.first.rules.name, second_rules=each.second.rules.name)
        for each in comparisons
    ]
    table = pd.concat(parts, ignore_index=True)
    return table.assign(real=are_real(table), measure=ordered(list(table["measure"]), list(COMPARED)))
