"""What everyone at the table can see. It holds no hand, which is what keeps the bots honest."""

from typing import Annotated

from trickbook.engine.core.calls import MOST_CALLS
from trickbook.engine.core.jit import compiled
from trickbook.engine.core.records import UNKNOWN, Array, Record

CALLING, NAMING_TRUMP, PLAYING, PLAYED, PASSED_OUT = range(5)


class Table(Record):
    phase: int
    turn: int
    dealer: int
    totals: Annotated[Array, "i8", 2]  # the match before this deal, by team
    deals_played: int  # in the match, before this one
    offered: int
    shown: int  # Kruisjassen: the dealer's last card

    calls_made: int
    calls: Annotated[Array, "i1", MOST_CALLS]
    callers: Annotated[Array, "i1", MOST_CALLS]
    passes: int  # since the last bid
    dropped: int  # Tarneeb: a bit for each seat that has passed

    maker: int  # during an auction, the highest bidder so far
    trump: int
    bid: int
    forced: int
    doubled: int  # the factor of a kraak, or UNKNOWN

    cards_played: int
    plays: Annotated[Array, "i1", 52]
    gone: int  # every card played, this trick's included
    gone_from: Annotated[Array, "i8", 4]  # the same, by seat
    lacks: Annotated[Array, "i8", 4]  # the cards that each seat's play proves it does not hold now
    signalled: Annotated[Array, "i8", 4]  # the cards that each seat has shown, if it was signalling

    trick: int  # the cards of the trick in progress
    led: int  # its suit
    best: int  # the card that is winning it
    winner: int  # and who played that card
    at_stake: int  # its points so far

    tricks: Annotated[Array, "i8", 2]
    points: Annotated[Array, "i8", 2]
    roem: Annotated[Array, "i8", 2]
    # The finished tricks, the first in the lowest bits.
    trick_winners: int  # 2 bits each
    trick_roem: int  # 4 bits each: the kinds of roem
    trick_points: int  # 7 bits each


@compiled
def clear_table(table: Table, dealer: int) -> None:
    """Ready the table for a deal. What it knows of the match stays."""
    table.phase = CALLING
    table.dealer = dealer
    table.turn = dealer + 1 & 3
    table.offered = table.shown = table.maker = table.trump = table.bid = table.doubled = UNKNOWN
    table.calls_made = table.passes = table.dropped = table.forced = 0
    table.cards_played = table.gone = table.trick = table.at_stake = 0
    table.led = table.best = table.winner = UNKNOWN
    table.trick_winners = table.trick_roem = table.trick_points = 0
    for seat in range(4):
        table.gone_from[seat] = table.lacks[seat] = table.signalled[seat] = 0
    for team in range(2):
        table.tricks[team] = table.points[team] = table.roem[team] = 0
