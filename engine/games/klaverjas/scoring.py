"""What a deal puts on the score sheet. Pairs are (makers, defenders)."""

from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.games.rulebook import KRAKEN_ALL, Rulebook

ALL_POINTS = 162
PIT_BONUS = 100
KRAAK, REKRAAK, SUPERKRAAK = FACTORS = (2, 4, 8)  # by the defenders, the makers, and the defenders again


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


@compiled
def doubled_score(
    rules: Rulebook, factor: int, plain: tuple[bool, int, int], is_tie: bool
) -> tuple[bool, int, int]:
    """What the `plain` outcome of a deal comes to after a kraak. In a tie both teams have as many points with roem."""
    made, makers, defenders = plain
    if rules.kraken == KRAKEN_ALL or makers == defenders == 0:
        return made, factor * makers, factor * defenders
    total = makers + defenders + (factor - 1) * ALL_POINTS
    if is_tie and factor != REKRAAK and not rules.has_bids:
        return True, total - rules.nat_bonus, 0  # whoever doubled last needs more than the others
    return (made, total, 0) if made else (made, 0, total)
