"""Bids as a player thinks of them: who has bid, and what the next bid must be."""

from typing import NamedTuple

from trickbook.engine.core.calls import PASS, SUIT_BID, TRICKS_CALL
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.masks import partner_of, team_of
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.core.table import Table
from trickbook.engine.games.rulebook import Rulebook


class Auction(NamedTuple):
    """What the player in turn has heard."""

    bidders: int  # a bit for each seat
    passers: int  # those who have done nothing but pass
    partners_suits: int  # Leiden: a bit for each suit
    opponents_suits: int


@inlined
def listen(table: Table) -> Auction:
    bidders = passers = partners = opponents = 0
    for index in range(table.calls_made):
        call, seat = table.calls[index], table.callers[index]
        passers |= (call == PASS) << seat
        bidders |= (call != PASS) << seat
        suit = (call >= SUIT_BID) << (call - SUIT_BID & 3)
        partners |= suit * (seat == partner_of(table.turn))
        opponents |= suit * (team_of(seat) != team_of(table.turn))
    return Auction(bidders, passers & ~bidders, partners, opponents)


@inlined
def bid_call(rules: Rulebook, tricks: int, suit: int) -> int:
    return TRICKS_CALL + tricks if rules.bids_then_trump else SUIT_BID + 4 * tricks + suit


@inlined
def cheapest_bid(rules: Rulebook, table: Table, suit: int) -> int:
    """In tricks. It may be more than a deal has."""
    if table.maker == UNKNOWN:
        return rules.min_bid
    return table.bid + (rules.bids_then_trump != 0 or suit <= table.trump)
