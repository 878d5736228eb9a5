"""What a log must record for a measure or a dimension to be known."""

from collections.abc import Iterable
from enum import StrEnum

from trickbook.engine.language import later


class Need(StrEnum):
    """In words that fit into a sentence."""

    CARDS = later("every card that was played")
    TEAM = later("which team took the contract")
    MAKER = later("which player took the contract")
    DEALER = later("who dealt")
    NAMED_MAKER = later("the name of whoever took each contract")
    CALLS = later("the calls")
    SCORE = later("the score")
    TRUMP = later("the trump suit")
    BID = later("the bid of every deal")
    TRICKS = later("the tricks taken")
    POINTS = later("the card points")
    ROEM = later("the roem")
    ROEM_BY_TEAM = later("the roem that each team won")
    MATCHES = later("which deals form a match")
    DATES = later("the dates")


# No simulation has these.
FROM_PEOPLE = (Need.NAMED_MAKER, Need.DATES)
# A sheet may omit these depending on the result, as for a nat. To avoid bias, only sheets that always have them count.
HIDDEN_BY_RESULT = frozenset({Need.CALLS, Need.BID, Need.TRICKS, Need.POINTS, Need.ROEM_BY_TEAM})


def together(needs: Iterable[Need]) -> tuple[Need, ...]:
    """Leave out the obvious: CARDS implies all else about the play, and nearly every log has SCORE and TEAM."""
    wanted = tuple(dict.fromkeys(needs))
    if Need.CARDS in wanted:
        return Need.CARDS, *(need for need in wanted if need in (*FROM_PEOPLE, Need.MATCHES))
    return tuple(need for need in wanted if need not in (Need.SCORE, Need.TEAM)) or wanted
