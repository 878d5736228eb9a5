"""What a card tells the whole table about the hand that it came from."""

from trickbook.engine.core.branchless import pick
from trickbook.engine.core.cards import ACE, NINE, TEN
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.masks import partner_of, rank_of, suit_mask, suit_of
from trickbook.engine.core.table import Table
from trickbook.engine.games.ranking import beaters
from trickbook.engine.games.rulebook import (
    KRUISJASSEN,
    OVERTRUMP_FREE,
    OVERTRUMP_OPPONENTS,
    TARNEEB,
    UNDERTRUMP_NEVER,
    Rulebook,
)


@inlined
def denied_by(rules: Rulebook, table: Table, card: int) -> int:
    """The cards that would have made it illegal to play `card` to this trick, which has been led."""
    led, trumps, played = suit_mask(table.led), suit_mask(table.trump), 1 << card
    discarded = played & (led | trumps) == 0
    if rules.game == KRUISJASSEN:
        return pick(discarded, led, 0)
    denied = pick(played & led == 0, led, 0)
    if rules.game == TARNEEB:
        return denied | pick(discarded & (rules.must_trump != 0), trumps, 0)
    higher = trumps & beaters(rules.game & 1, table.trump & 3, table.best & 63)
    lower, partner_wins = trumps & ~higher, table.winner == partner_of(table.turn)
    bound = (rules.partner_exempt == 0) | (not partner_wins) | (led == trumps)
    excused = (rules.overtrump == OVERTRUMP_FREE) | (rules.overtrump == OVERTRUMP_OPPONENTS) & partner_wins
    last_resort = (rules.undertrump == UNDERTRUMP_NEVER) & (led != trumps)
    if_lower = pick(last_resort, rules.pack & ~lower, pick(bound & (not excused), higher, 0))
    if_discarded = pick(bound, pick(last_resort, higher, trumps), 0)
    return denied | pick(played & lower != 0, if_lower, 0) | pick(discarded, if_discarded, 0)


@inlined
def signalled_by(table: Table, card: int) -> int:
    """Seinen: discarded on partner's trick, a 7, 8 or 9 shows that suit's ace, and an ace shows the ten."""
    suit, rank = suit_of(card), rank_of(card)
    is_signal = (suit != table.led) & (suit != table.trump) & (table.winner == partner_of(table.turn))
    return pick(is_signal, ((rank <= NINE) << ACE | (rank == ACE) << TEN) << card - rank, 0)
