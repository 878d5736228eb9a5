"""Turning a `State` into a `Deal` record."""

from trickbook.engine.checking.explain import explain
from trickbook.engine.checking.replay import check_deals
from trickbook.engine.core.deal import blank_deals
from trickbook.engine.core.records import Array
from trickbook.engine.errors import IllegalError
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.scoring import write_down
from trickbook.engine.state import State


def recorded(state: State) -> Array:
    """One `Deal`, whose calls are over. A finished one is checked and scored as a log's would be."""
    deals = blank_deals(1)
    deals["hands"] = state.hands if any(state.hands) else state.table.gone_from
    write_down(rulebook(state.rules), state.table, deals[0])
    if state.is_over and (fault := check_deals(state.rules, deals)[0]).wrong:
        raise IllegalError(explain(state.rules, deals[0], fault))
    return deals
