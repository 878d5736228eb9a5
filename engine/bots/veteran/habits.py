"""The habits that players teach, and how many points `veteran` gives up to keep to each.

Left to itself the network would drop them for a small gain, and then neither play nor signal as a partner expects.
"""

from trickbook.engine.bots.card_odds import Outlook
from trickbook.engine.core.cards import ACE
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.masks import rank_of, suit_mask, suit_of, team_of
from trickbook.engine.core.table import Table
from trickbook.engine.games.ranking import beaters
from trickbook.engine.games.rulebook import Rulebook

_SIGNAL, _TRUMP_LEAD, _LEAD_UNDER_ACE = 8, 14, 8


@inlined
def habit_points(rules: Rulebook, table: Table, view: Outlook, card: int, signal: int) -> int:
    """`signal` is 1 if the card would be a true signal, and -1 for a false one."""
    defends = rules.has_calls and team_of(table.turn) != team_of(table.maker)
    if table.trick or not defends or not rules.has_card_points:
        return _SIGNAL * signal
    if not view.unseen & suit_mask(suit_of(card)) & beaters(view.game, view.trump, card):
        return 0  # the highest card left may always be led
    holds_ace = view.hand >> card - rank_of(card) + ACE & 1
    return -_TRUMP_LEAD if suit_of(card) == view.trump else -_LEAD_UNDER_ACE * holds_ace
