"""What a deal puts on the score sheet."""

from trickbook.engine.core.jit import inlined
from trickbook.engine.games.rulebook import SCORING_STANDARD, Rulebook

KABOOT = 16
KABOOT_BID = 26


@inlined
def tarneeb_score(rules: Rulebook, bid: int, tricks: int) -> tuple[bool, int, int]:
    """Whether bidders who took `tricks` made it, their score, and the defenders' score."""
    if tricks == 13 and rules.kaboot_bonus:
        return True, KABOOT_BID if bid == 13 else KABOOT, 0
    if tricks >= bid:
        return True, tricks, 0
    standard = rules.scoring == SCORING_STANDARD
    if bid == 13 and rules.kaboot_bonus:
        return False, -KABOOT, 2 * (13 - tricks) if standard else KABOOT
    if standard:
        return False, -bid, 13 - tricks
    return False, tricks - bid, bid - tricks
