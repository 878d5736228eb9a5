"""What a card tells the whole table about the hand that it came from."""

from trickbook.engine.cards import ACE, NINE, TEN
from trickbook.engine.jit import inlined
from trickbook.engine.klaverjas.legal import klaverjas_legal
from trickbook.engine.masks import partner_of, rank_of, suit_mask, suit_of
from trickbook.engine.ranking import beaters
from trickbook.engine.rulebook import KLAVERJASSEN, TARNEEB, Rulebook
from trickbook.engine.table import Table


@inlined
def denied_by(rules: Rulebook, table: Table, card: int) -> int:
    """The cards that would have made it illegal to play `card` to this trick, which has been led."""
    suit, trump, led = suit_of(card), table.trump, table.led
    if suit == led and (led != trump or rules.game != KLAVERJASSEN):
        return 0
    denied = suit_mask(led) if suit != led else 0
    if rules.game == TARNEEB:
        return denied | suit_mask(trump) if rules.must_trump and suit != trump else denied
    if rules.game != KLAVERJASSEN:
        return denied if suit != trump else 0
    # The rules treat all cards of each of these kinds alike, so they can be asked about a kind at a time.
    higher = suit_mask(trump) & beaters(KLAVERJASSEN, trump, table.best)
    partner_wins = table.winner == partner_of(table.turn)
    for kind in (higher, suit_mask(trump) & ~higher, rules.pack & ~suit_mask(trump) & ~suit_mask(led)):
        if not klaverjas_legal(rules, kind | 1 << card, trump, led, table.best, partner_wins) >> card & 1:
            denied |= kind
    return denied


@inlined
def signalled_by(table: Table, card: int) -> int:
    """Seinen: discarded on partner's trick, a 7, 8 or 9 shows that suit's ace, and an ace shows the ten."""
    suit, rank = suit_of(card), rank_of(card)
    if suit == table.led or suit == table.trump or table.winner != partner_of(table.turn):
        return 0
    return ((rank <= NINE) << ACE | (rank == ACE) << TEN) << card - rank
