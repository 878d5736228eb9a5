"""What the end of a deal is worth to a team, in Klaverjassen points or their like."""

from math import sqrt

from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.core.table import Table
from trickbook.engine.games.game import GAME_POINTS, SCORE
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.games.scoring import team_scores

# These bring the spread of the other games' results near that of Klaverjassen.
_GAME_POINT = 100.0
_CARD_POINT = 0.25  # Kruisjassen: they score nothing, but they tell a narrow win from a safe one
_MATCH = 450.0
_LEAD_SPREAD = 3.5


@inlined
def _match_odds(target: int, ours: int, theirs: int) -> float:
    """From -1 for a lost match to 1 for a won one. A lead counts for more as the end nears."""
    if max(ours, theirs) >= target:
        return 1.0 if ours >= target else -1.0
    lead = ours - theirs
    return lead / sqrt(lead * lead + _LEAD_SPREAD * _LEAD_SPREAD * (2 * target - ours - theirs))


@compiled
def worth(rules: Rulebook, table: Table, team: int) -> float:
    ours, theirs = team_scores(rules, table, team)
    if rules.match_value == GAME_POINTS:
        card_points = float(table.points[team] - table.points[1 - team])
        return _GAME_POINT * (ours - theirs) + _CARD_POINT * card_points
    if rules.match_value == SCORE:
        return float(ours - theirs)
    return _MATCH * _match_odds(rules.target, table.totals[team] + ours, table.totals[1 - team] + theirs)
