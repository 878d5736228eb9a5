"""The auction, in which a pass is final."""

from trickbook.engine.core.calls import PASS, TRICKS_CALL
from trickbook.engine.core.jit import count_bits, inlined
from trickbook.engine.core.masks import next_seat
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.core.table import NAMING_TRUMP, PASSED_OUT, Table
from trickbook.engine.games.rulebook import ALL_PASS_DEALER_BIDS, Rulebook

_EVERYONE = 0b1111


@inlined
def _dealer_must_bid(rules: Rulebook, table: Table) -> bool:
    others_passed = table.dropped | 1 << table.dealer == _EVERYONE
    return rules.all_pass == ALL_PASS_DEALER_BIDS and table.maker == UNKNOWN and others_passed


@inlined
def tarneeb_calls(rules: Rulebook, table: Table) -> int:
    lowest = max(rules.min_bid, table.bid + 1)
    bids = (1 << TRICKS_CALL + 14) - (1 << TRICKS_CALL + lowest)
    return bids if _dealer_must_bid(rules, table) else bids | 1 << PASS


@inlined
def tarneeb_call(rules: Rulebook, table: Table, call: int) -> None:
    if call == PASS:
        table.dropped |= 1 << table.turn
    else:
        table.forced = _dealer_must_bid(rules, table)
        table.maker = table.turn
        table.bid = call - TRICKS_CALL

    if table.maker != UNKNOWN and (table.bid == 13 or count_bits(table.dropped) >= 3):
        table.phase = NAMING_TRUMP
        table.turn = table.maker
    elif _dealer_must_bid(rules, table):
        # Where the last winners open, the dealer may have passed already, and must bid all the same.
        table.turn = table.dealer
    elif table.dropped == _EVERYONE:
        table.phase = PASSED_OUT
    else:
        table.turn = next_seat(table.turn)
        while table.dropped >> table.turn & 1:
            table.turn = next_seat(table.turn)
