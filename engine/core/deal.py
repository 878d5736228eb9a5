"""The one record of a deal, whether a bot played it or a log told of it."""

from typing import Annotated

import numpy as np

from trickbook.engine.core.calls import MOST_CALLS
from trickbook.engine.core.records import UNKNOWN, Array, Byte, Int, Record, Short

DETAILS = ("score", "result", "cards")
SCORE, RESULT, CARDS = range(3)
PACKED_CALLERS = 15


class Deal(Record):
    """UNKNOWN marks what nobody wrote down. Pairs are by team, a first."""

    hands: Annotated[Array, "i8", 4]  # as dealt; 0 where unknown
    trick_points: int  # these three are packed as on the `Table`
    trick_roem: int
    trick_winners: Int
    callers: Int  # 2 bits for each of the first PACKED_CALLERS; only Leiden has more, and skips no seat
    match_no: Int  # within its simulation
    deal_no: Int

    score: Annotated[Array, "i2", 2]  # always known, unless the deal was passed out
    points: Annotated[Array, "i2", 2]
    roem: Annotated[Array, "i2", 2]  # as claimed
    missed_roem: Annotated[Array, "i2", 2]
    roem_total: Short
    tricks: Annotated[Array, "i1", 2]

    detail: Byte
    passed: Byte
    uncertain: Byte  # from a sheet that can be read in more than one way
    ends_match: Byte
    dealer: Byte
    opener: Byte
    offered: Byte
    maker: Byte
    maker_team: Byte
    trump: Byte
    bid: Byte
    forced: Byte
    made: Byte
    pit: Byte
    revoke: Byte  # the seat
    revoke_team: Byte
    doubled: Byte  # by 2, 4 or 8, which only people do
    helped: Byte  # played against bots with a hint, a take-back, or cards that were seen before

    # What charts group by. The first four describe the maker's hand.
    trump_length: Byte
    honours: Byte
    side_aces: Byte
    strength: Byte
    partner_trumps: Byte
    longest_defence: Byte  # the trumps of the defender who has most
    free_choices: Byte  # plays with more than one legal card

    calls_made: Byte
    cards_played: Byte
    calls: Annotated[Array, "i1", MOST_CALLS]
    plays: Annotated[Array, "i1", 52]


def blank_deals(count: int) -> Array:
    """Deals of which nothing is known yet."""
    deals = Deal.array(count)
    deals.view(np.int8)[:] = UNKNOWN
    for field in ("hands", "score", "detail", "passed", "uncertain", "ends_match"):
        deals[field] = 0
    deals["calls_made"] = deals["cards_played"] = 0
    return deals
