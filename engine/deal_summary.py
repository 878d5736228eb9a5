"""A quick summary of many deals."""

from trickbook.engine.core.jit import compiled
from trickbook.engine.core.records import Array


@compiled
def count_results(deals: Array) -> tuple[int, int, int, int, int, int, int]:
    """Matches begun, contracts, contracts made, pits, roem and both teams' scores, in one pass."""
    matches = contracts = made = pits = roem = score_a = score_b = 0
    for index in range(len(deals)):
        deal = deals[index]
        matches += deal.deal_no == 1
        contracts += not deal.passed
        made += deal.made == 1
        pits += deal.pit == 1
        roem += max(0, deal.roem_total)
        score_a += deal.score[0]
        score_b += deal.score[1]
    return matches, contracts, made, pits, roem, score_a, score_b
