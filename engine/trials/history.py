"""The moves that led to a table, and the table as it was before each, to ask which hands would have made them."""

from typing import Annotated

from trickbook.engine.core.calls import MOST_CALLS
from trickbook.engine.core.jit import compiled
from trickbook.engine.core.records import Array, Record
from trickbook.engine.core.table import CALLING, NAMING_TRUMP, PLAYING, Table, clear_table
from trickbook.engine.games.klaverjas.calls import is_drawing
from trickbook.engine.games.play import make_move, start_play
from trickbook.engine.games.rulebook import Rulebook

MOST_MOVES = MOST_CALLS + 1 + 52


class History(Record):
    counts: Annotated[Array, "i8", 4]  # by seat: its moves, and at which of the `tables` it made them
    moves: Annotated[Array, "i2", (4, MOST_MOVES)]
    places: Annotated[Array, "i2", (4, MOST_MOVES)]


@compiled
def retrace(rules: Rulebook, table: Table, history: History, tables: Array) -> None:
    """Rebuild the table as it was before each move, in `tables`, which has room for one more than MOST_MOVES."""
    then = tables[0]
    clear_table(then, table.dealer)
    then.totals[0], then.totals[1] = table.totals[0], table.totals[1]
    then.deals_played, then.offered, then.shown = table.deals_played, table.offered, table.shown
    if table.calls_made:
        then.turn = table.callers[0]
    for seat in range(4):
        history.counts[seat] = 0
    for place in range(MOST_MOVES):
        if then.calls_made < table.calls_made:
            move = table.calls[then.calls_made]
        elif table.phase != PLAYING:
            return
        elif then.phase == NAMING_TRUMP:
            move = table.trump
        elif then.cards_played == table.cards_played:
            return
        else:
            move = table.plays[then.cards_played]
            if then.phase == CALLING:  # a contract that came without calls
                then.maker, then.bid, then.forced = table.maker, table.bid, table.forced
                start_play(rules, then, table.trump)
        seat, count = then.turn, history.counts[then.turn]
        history.moves[seat, count], history.places[seat, count] = move, place
        history.counts[seat] += not is_drawing(rules, then)  # a draw says nothing about a hand
        tables[place + 1] = then
        then = tables[place + 1]
        make_move(rules, then, move)
