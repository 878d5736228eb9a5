"""What can be wrong with a logged deal."""

from enum import IntEnum, auto

from trickbook.engine.core.jit import inlined
from trickbook.engine.core.records import Record


class Wrong(IntEnum):
    NOTHING = 0
    NOT_IN_PACK = auto()
    DEALT_TWICE = auto()
    HAND_SIZE = auto()
    PLAYED_TWICE = auto()
    NO_HANDS = auto()
    NO_DEALER = auto()
    NO_MAKER = auto()
    NO_TRUMP = auto()
    NO_BID = auto()
    CANNOT_PASS_OUT = auto()
    WRONG_OPENER = auto()
    ILLEGAL_CALL = auto()
    CALLS_RUN_ON = auto()
    CALLS_STOP_SHORT = auto()
    CALLS_DISAGREE = auto()
    BID_NOT_ALLOWED = auto()
    NO_OFFERS = auto()
    CLUBS_NOT_FIRST = auto()
    OFFER_IGNORED = auto()
    WRONG_MAKER = auto()
    WRONG_TEAM = auto()
    WRONG_FORCED = auto()
    TRUMP_NOT_SHOWN = auto()
    NO_REVOKES = auto()
    NOT_HELD = auto()
    ILLEGAL_CARD = auto()
    PLAYS_STOP_SHORT = auto()
    ROEM_NOT_SHOWN = auto()


class Fault(Record):
    wrong: int
    index: int  # of the call or play
    seat: int
    culprit: int  # the card, call or figure at fault
    allowed: int  # what could have stood there


@inlined
def blame(fault: Fault, index: int, seat: int, culprit: int, allowed: int) -> None:
    fault.index, fault.seat, fault.culprit, fault.allowed = index, seat, culprit, allowed
