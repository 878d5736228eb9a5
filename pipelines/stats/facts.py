"""What follows from a row of deal_rows, for measures and dimensions to be written in."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from trickbook.engine.games.rules import Rules, game_of

Applies: TypeAlias = Callable[[Rules], bool]


def always(rules: Rules) -> bool:
    return True


def has_bids(rules: Rules) -> bool:
    return rules.has_bids


def has_calls(rules: Rules) -> bool:
    return game_of(rules).has_calls


def has_roem(rules: Rules) -> bool:
    return game_of(rules).has_roem


def has_points(rules: Rules) -> bool:
    return game_of(rules).has_card_points


def plays_for_points(rules: Rules) -> bool:
    return has_roem(rules) and not rules.has_bids


def has_kraken(rules: Rules) -> bool:
    return rules.options.get("kraken", "off") != "off"


def can_force(rules: Rules) -> bool:
    return has_roem(rules) or rules.options.get("all_pass") == "dealer_bids"


def can_pass_out(rules: Rules) -> bool:
    return "all_pass" in rules.options


def lengths_vary(rule_sets: Sequence[Rules]) -> bool:
    """Whether there is anything to say about the length of their matches."""
    return any(
        rules.options["target"] or rules.options["deals"] != rule_sets[0].options["deals"]
        for rules in rule_sets
    )


def facts(rows: str) -> str:
    """A subquery on `rows` that adds the makers' and defenders' side of every pair.

    Running totals show the bid of failed deals only, so `seen_bid` takes none from them.
    """
    sides = ", ".join(
        f"(CASE maker_team WHEN {team} THEN {pair}_a WHEN {1 - team} THEN {pair}_b END)::INTEGER AS {side}_{pair}"
        for pair in ("score", "points", "roem", "tricks")
        for team, side in enumerate(("maker", "defender"))
    )
    return f"""(SELECT *, {sides}, (maker + 3 - dealer) & 3 AS maker_place,
        maker_points + maker_roem - defender_points - defender_roem AS margin,
        (ascii(plays) - 48) >> 4 AS lead_suit, (ascii(plays) - 48) & 15 AS lead_rank,
        CASE WHEN detail > 0 THEN bid END AS seen_bid
        FROM {rows})"""
