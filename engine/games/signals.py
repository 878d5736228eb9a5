"""What a card tells partner, by a habit and not by a rule."""

from trickbook.engine.core.branchless import pick
from trickbook.engine.core.cards import ACE, NINE, TEN
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.masks import partner_of, rank_of, suit_of
from trickbook.engine.core.table import Table


@inlined
def signalled_by(table: Table, card: int) -> int:
    """Seinen: discarded on partner's trick, a 7, 8 or 9 shows that suit's ace, and an ace shows the ten."""
    suit, rank = suit_of(card), rank_of(card)
    is_signal = (suit != table.led) & (suit != table.trump) & (table.winner == partner_of(table.turn))
    return pick(is_signal, ((rank <= NINE) << ACE | (rank == ACE) << TEN) << card - rank, 0)
