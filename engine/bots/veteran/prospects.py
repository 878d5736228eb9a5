"""From the network's outputs to the chance of making a contract, and to what that is worth in the match.

The network gives two ladders of chances: one if the player takes the contract, and one if they do not. Step n is
the chance of the makers taking more than n tricks, or without an auction of our side winning by more than BARS[n].
"""

from math import sqrt

import numpy as np

from trickbook.engine.bots.veteran.network import ONE, OUTPUTS
from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.core.masks import team_of
from trickbook.engine.core.records import Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.games.switch import outcome

STEPS = OUTPUTS // 2
CERTAIN = 10_000
BARS = np.array([-330, -265, -215, -190, -170, -120, -60, -1, 0, 30, 60, 100, 140, 200, 270, 320])
# The usual margin of a deal that stops at each step.
_MARGINS = np.array([-370, -295, -235, -202, -182, -160, -88, -30, 0, 16, 45, 80, 120, 165, 245, 292, 355])
_WINNING_STEP = list(BARS).index(0)

_FINE, _REACH = 16, 8 * ONE  # the table has a chance for every 16th output between these limits
_CHANCES = np.rint(CERTAIN / (1 + np.exp(-np.arange(-_REACH, _REACH + 1, _FINE) / ONE))).astype(np.int16)

_WON = 1 << 20
_USUAL_ROEM = 15  # of each team
_POINTS_A_DEAL = 190  # of both teams, with roem
# Each is by the game's `match_value`.
_DRIFT = (14, 14, 4)  # how far the lead moves by luck while one point is scored
_POINT_VALUE = (1 << 8, 1 << 8, 1 << 12)  # what a point is worth even when the match is decided


@inlined
def _chance(output: int) -> int:
    chance: int = _CHANCES[(min(max(output, -_REACH), _REACH) + _REACH + _FINE // 2) // _FINE]
    return chance


@inlined
def chance_to_make(rules: Rulebook, ladder: Array, bid: int) -> int:
    """Out of CERTAIN."""
    return _chance(ladder[bid - 1 if rules.has_bids else _WINNING_STEP])


@compiled
def _match_odds(rules: Rulebook, table: Table, team: int, scores: tuple[int, int]) -> int:
    """If `team` and the other score this: from -_WON for a match that it has lost to _WON for one that it has won."""
    ours, theirs = scores[0] + table.totals[team], scores[1] + table.totals[1 - team]
    if rules.target:
        to_come = (2 * rules.target - ours - theirs) * (max(ours, theirs) < rules.target)
    else:
        to_come = _POINTS_A_DEAL * max(0, rules.deals - 1 - table.deals_played)
    lead = ours - theirs
    # In whole numbers, so that every processor gets the same result.
    spread = int(sqrt(lead * lead + _DRIFT[rules.match_value] ** 2 * to_come << 8))
    odds: int = (_WON * lead << 4) // max(1, spread)
    return odds


@compiled
def _scores(rules: Rulebook, bid: int, step: int) -> tuple[int, int]:
    """The usual scores of makers who stop at this step, and of the defenders."""
    if not rules.has_bids:
        both = max(_POINTS_A_DEAL, abs(_MARGINS[step]))
        return (both + _MARGINS[step]) // 2, (both - _MARGINS[step]) // 2
    points = rules.total_points * step // rules.tricks
    _, makers, defenders = outcome(rules, bid, step, points, (_USUAL_ROEM, _USUAL_ROEM))
    return makers, defenders


@compiled
def wins_match(rules: Rulebook, table: Table, maker: int, bid: int) -> bool:
    """Whether making this bid would win the match for the maker's team."""
    return _match_odds(rules, table, team_of(maker), _scores(rules, bid, bid)) >= _WON


@compiled
def worth_of_redeal(rules: Rulebook, table: Table) -> int:
    """To the player in turn."""
    return _match_odds(rules, table, team_of(table.turn), (0, 0))


@compiled
def worth(rules: Rulebook, table: Table, ladder: Array, maker: int, bid: int) -> int:
    """What a ladder is expected to be worth to the maker's team. To the other it is worth as much less."""
    total, reached, steps = 0, CERTAIN, rules.tricks if rules.has_bids else STEPS
    for step in range(steps + 1):
        beyond = min(reached, _chance(ladder[step])) if step < steps else 0
        if beyond < reached:
            makers, defenders = _scores(rules, bid, step)
            value = _match_odds(rules, table, team_of(maker), (makers, defenders))
            value += _POINT_VALUE[rules.match_value] * (makers - defenders)
            total, reached = total + (reached - beyond) * value, beyond
    return total // CERTAIN
