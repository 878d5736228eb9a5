"""Roem in played tricks, beside roem in four cards drawn at random."""

from dataclasses import replace
from math import comb

from trickbook.engine.games.rules import Rules
from trickbook.pipelines.stats.breakdown import breakdown
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.measures import ROEM_KINDS
from trickbook.pipelines.stats.statistic import Statistic
from trickbook.pipelines.stats.summaries import ROEM_BY_TYPE

POSSIBLE_TRICKS = comb(32, 4)


def tricks_with_roem(rules: Rules) -> dict[str, int]:
    """How many of the possible tricks hold each kind of roem."""
    return {
        # In each suit, two runs have one neighbour that would make them four, and four runs have two.
        "run_of_three": 4 * (2 * 28 + 4 * 27),
        "run_of_four": 4 * 5,
        "stuk": comb(30, 2),
        "four_of_a_kind": {"classic": 4, "with_tens": 5, "any": 8}[str(rules.options["four_of_a_kind"])],
    }


def roem_against_chance(group: Group) -> Statistic:
    """Each kind as a multiple of `chance`, which is its exact count in 100 deals of random tricks."""
    statistic = breakdown(group, ROEM_BY_TYPE, baseline=False)
    if statistic.table.empty:
        return statistic
    parts = [(part.deals / group.deals, tricks_with_roem(part.rules[0])) for part in group.by_rules()]
    expected = {
        kind: 800 * sum(share * tricks[kind] for share, tricks in parts) / POSSIBLE_TRICKS
        for kind in ROEM_KINDS
    }
    table = statistic.table.assign(
        per_100_deals=statistic.table["value"], chance=statistic.table["measure"].map(expected)
    )
    for column in ("value", "low", "high"):
        table[column] /= table["chance"]
    return replace(statistic, table=table)
