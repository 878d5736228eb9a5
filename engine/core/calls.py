"""Calls and their text. A call is a number under 63, so a set of calls is a mask."""

from trickbook.engine.core.cards import SUIT_SYMBOLS, SUITS
from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr

PASS = 0
PLAY = 1
SUIT_CALL = 2  # plus the suit
TRICKS_CALL = 6  # plus the tricks: Tarneeb
SUIT_BID = 20  # plus 4 * tricks + suit, which is also their order: Leiden

ANY_SUIT = 0b1111 << SUIT_CALL
MOST_CALLS = 104  # an auction that climbs from 1♣ to 8♠ with every pass that is allowed

CALLS = (
    {"pass": PASS, "play": PLAY}
    | {letter: SUIT_CALL + suit for suit, letter in enumerate(SUITS)}
    | {str(tricks): TRICKS_CALL + tricks for tricks in range(1, 14)}
    | {
        f"{tricks}{letter}": SUIT_BID + 4 * tricks + suit
        for tricks in range(1, 9)
        for suit, letter in enumerate(SUITS)
    }
)
_TEXTS = {call: text for text, call in CALLS.items()}
_ANY_CASE = {text.upper(): call for text, call in CALLS.items()}


def parse_call(text: str) -> int:
    call = _ANY_CASE.get(text.strip().upper().translate(str.maketrans(SUIT_SYMBOLS, SUITS)))
    if call is None:
        raise UnreadableError(
            tr(
                "“{text}” is not a call. Write pass, play, a suit (H), tricks (8) or both (6H).",
                text=text[:20],
            )
        )
    return call


def call_text(call: int) -> str:
    """As a log writes it: `6H`."""
    return _TEXTS[int(call)]


def call_label(call: int) -> str:
    """As a player reads it: `6♥`."""
    if call in (PASS, PLAY):
        return tr("pass") if call == PASS else tr("play")
    return call_text(call).translate(str.maketrans(SUITS, SUIT_SYMBOLS))
