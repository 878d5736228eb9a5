"""What the player in turn has heard of an auction. Seats count from that player."""

from typing import NamedTuple

from trickbook.engine.core.calls import PASS, SUIT_BID, TRICKS_CALL
from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.core.table import Table
from trickbook.engine.games.play import first_caller
from trickbook.engine.games.rulebook import Rulebook


class AuctionSummary(NamedTuple):
    """A bid's height is 1 for the lowest majority of the tricks or less, and 0 stands for no bid."""

    heights: int  # four bits for each seat: its latest bid
    faced: int  # the same for the bid that stood at its latest call
    passed: int  # a bit for each seat whose latest call was a pass
    jumped: int  # and for each that has bid more than it had to
    suits: int  # four bits for each suit: the seats that bid it


@inlined
def of_seat(packed: int, seat: int) -> int:
    return packed >> 4 * seat & 15


@inlined
def last_caller(rules: Rulebook, table: Table) -> int:
    """The networks learnt with the dealer calling last, so where the dealer opens they are told of this seat instead."""
    return first_caller(rules, table.dealer) - 1 - table.turn & 3


@compiled
def hear(rules: Rulebook, table: Table) -> AuctionSummary:
    heights = faced = passed = jumped = suits = standing = 0
    for index in range(table.calls_made * rules.has_bids):
        call, seat = table.calls[index], table.callers[index] - table.turn & 3
        others = ~(15 << 4 * seat)
        faced, passed = faced & others | standing << 4 * seat, passed & ~(1 << seat) | (call == PASS) << seat
        if call != PASS:
            tricks = call - SUIT_BID >> 2 if call >= SUIT_BID else call - TRICKS_CALL
            height = max(1, tricks - (rules.tricks >> 1))
            heights, jumped = heights & others | height << 4 * seat, jumped | (height > standing + 1) << seat
            suits |= (call >= SUIT_BID) << 4 * (call - SUIT_BID & 3) + seat
            standing = height
    return AuctionSummary(heights, faced, passed, jumped, suits)
