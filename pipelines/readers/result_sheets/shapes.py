"""Whether a table holds results or deals."""

from itertools import pairwise

from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later
from trickbook.pipelines.readers.reading import DEALS, RESULTS
from trickbook.pipelines.readers.result_sheets.columns import GUESS, OF_DEALS
from trickbook.pipelines.readers.result_sheets.sizes import (
    SHORTEST_BOOM,
    SMALLEST_SHARE,
    ends_a_match,
    is_one_deal,
)
from trickbook.pipelines.readers.result_sheets.table import NAMES, ResultTable
from trickbook.pipelines.readers.tables.columns import TOLD

_MOST, _HARDLY_ANY = 0.65, 0.3


def what_it_holds(table: ResultTable) -> tuple[str | None, str]:
    """DEALS or RESULTS, or None if it could be either. With the reason, where it is results."""
    if told := table.reading.options.holds:
        return told, TOLD
    figures = [each for each in table.where("", GUESS, "points", "roem") if each.has_figures]
    if table.has_winners and not (table.pairs or table.where(OF_DEALS) or figures[1:]):
        return RESULTS, later("It names winners and losers, and has no points.")
    if table.is_of_matches:
        return _by_two_totals(table), later(
            "Its figures are the totals of whole matches: no deal scores that much."
        )
    holds = RESULTS if _has_players_totals(table) else DEALS
    return holds, later("Its figures are players' totals for a round or an evening.")


def _by_two_totals(table: ResultTable) -> str | None:
    pairs, runs_on = [pair for pair, _ in table.pairs], _runs_on(table)
    whole = [ends_a_match(table.reading.rules, *pair) for pair in pairs]
    are_booms = [sum(pair) >= SHORTEST_BOOM for pair in pairs]
    filled = max(1, len(pairs), *(len(each.figures) for each in table.where("points_a", "points_b")))
    # Small running totals leave cells empty, and without names nothing else shows what they are.
    enough = _MOST * len(pairs) if any(are_booms) else (_MOST if table.where(*NAMES) else 1) * filled
    if sum(whole) < enough or runs_on >= _MOST:
        return DEALS
    if not whole[0] and (runs_on or is_one_deal((0, 0), pairs[0])):  # running totals start small
        return DEALS
    if table.where(OF_DEALS) and (runs_on or not all(are_booms)):
        return DEALS
    return None if runs_on > _HARDLY_ANY and not table.reading.on_trial else RESULTS


def _runs_on(table: ResultTable) -> float:
    """The share of rows that could be the row above and one more deal."""
    steps = [
        is_one_deal(before, after) and (labels == others or not any(others))
        for (before, labels), (after, others) in pairwise(table.pairs)
    ]
    return sum(steps) / max(1, len(steps))


def _has_players_totals(table: ResultTable) -> bool:
    columns, rules = [each.figures for each in table.own_totals], table.reading.rules
    if table.where(OF_DEALS) or not any(map(any, columns)):
        return False
    if table.is_large:  # but running totals start small
        return not all(each and each == sorted(each) and each[0] < SMALLEST_SHARE for each in columns)
    # Small figures may be a game in which each player scores alone, unless they are by evening.
    is_by_evening = table.where("evening_total") and not table.own_totals[0].header.isdecimal()
    is_dated = is_by_evening or (table.where("round_total") and table.where("date"))
    return bool(is_dated) and not (rules and game_of(rules).has_roem)
