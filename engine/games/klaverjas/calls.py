"""Finding trump: by choice, by an offered suit, or by Leiden's auction."""

from trickbook.engine.core.calls import ANY_SUIT, PASS, PLAY, SUIT_BID, SUIT_CALL
from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.core.masks import next_seat
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.core.table import PLAYING, Table
from trickbook.engine.games.rulebook import AFTER_PASSES_DRAW, AUCTION, CHOSEN, Rulebook

_PAST_HIGHEST_BID = SUIT_BID + 4 * 9


@inlined
def is_drawing(rules: Rulebook, table: Table) -> bool:
    """Whether the next call is nobody's choice: it names the second suit that is drawn."""
    return rules.after_passes == AFTER_PASSES_DRAW and table.passes == 4


@compiled
def klaverjas_calls(rules: Rulebook, table: Table) -> int:
    all_passed = table.passes == 4
    if rules.trump_source == AUCTION:
        lowest = 4 * rules.min_bid if table.maker == UNKNOWN else 4 * table.bid + table.trump + 1
        bids = (1 << _PAST_HIGHEST_BID) - (1 << SUIT_BID + lowest)
        return bids if all_passed else bids | 1 << PASS
    if all_passed:
        return ANY_SUIT & ~(is_drawing(rules, table) << SUIT_CALL + table.offered)
    calls = ANY_SUIT if rules.trump_source == CHOSEN else 1 << PLAY
    return calls | 1 << PASS if rules.may_pass else calls


@compiled
def klaverjas_call(rules: Rulebook, table: Table, call: int) -> None:
    if call == PASS:
        table.passes += 1
        settled = table.maker != UNKNOWN and table.passes == 3
    else:
        table.forced = not klaverjas_calls(rules, table) & 1 << PASS
        table.maker = table.turn
        table.passes = 0
        settled = rules.trump_source != AUCTION
        if settled:
            table.trump = table.offered if call == PLAY else call - SUIT_CALL
        else:
            table.bid, table.trump = divmod(call - SUIT_BID, 4)
    table.turn = next_seat(table.dealer if settled else table.turn)
    if settled:
        table.phase = PLAYING
