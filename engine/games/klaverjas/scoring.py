"""What a deal puts on the score sheet. Pairs are (makers, defenders)."""

from trickbook.engine.core.jit import inlined
from trickbook.engine.games.rulebook import Rulebook

ALL_POINTS = 162
PIT_BONUS = 100


@inlined
def klaverjas_score(
    rules: Rulebook, bid: int, tricks: int, points: int, roem: tuple[int, int]
) -> tuple[bool, int, int]:
    """Whether makers with these tricks and card points made it, and both scores."""
    makers, defenders = points + roem[0], ALL_POINTS - points + roem[1]
    made = tricks >= bid if rules.has_bids else makers > defenders
    if made:
        return True, makers + (PIT_BONUS if tricks == 8 else 0), defenders
    bonus = rules.nat_bonus + (PIT_BONUS if tricks == 0 and rules.counter_pit else 0)
    return False, 0, makers + defenders + bonus
