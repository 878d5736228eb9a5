"""The stored rule sets of one game, side by side."""

from collections import Counter

import pandas as pd

from trickbook.pipelines.stats.breakdown import measured, ordered
from trickbook.pipelines.stats.facts import lengths_vary
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.statistic import Basis, Statistic
from trickbook.pipelines.stats.summaries import MATCH_LENGTH, SUMMARY_TALLIES
from trickbook.pipelines.stats.tally import REVOKED, UNCERTAIN, add_up_by_rules


def variant_summary(group: Group) -> Statistic:
    """A row for each measure under each rule set, each from the deals that tell it."""
    sums = {
        tally: add_up_by_rules(group, tally)
        for tally in SUMMARY_TALLIES
        if any(map(tally.applies, group.rules)) and (tally != MATCH_LENGTH or lengths_vary(group.rules))
    }
    parts = [
        measured(each, tally, group.game).assign(rules=rules.name)
        for tally, by_rules in sums.items()
        for rules, each in by_rules.items()
        if each.cells and tally.applies(rules)
    ]
    # These are the deals that no row counts.
    reasons = sum((each.left_out for each in sums[SUMMARY_TALLIES[0]].values()), Counter[str]())
    left_out = {reason: reasons[reason] for reason in (REVOKED, UNCERTAIN) if reasons[reason]}
    if not parts:
        return Statistic(pd.DataFrame(), Basis.of_group(group), 0, reasons)
    table = pd.concat(parts, ignore_index=True)
    table["rules"] = ordered(list(table["rules"]), [rules.name for rules in group.rules])
    deals = group.deals - sum(left_out.values())
    return Statistic(table[["rules", *table.columns.drop("rules")]], Basis.of_group(group), deals, left_out)
