"""How a player would describe a hand, once trump is known."""

from trickbook.engine.core.cards import ACE, EVERY_SUIT, JACK, KING, NINE, QUEEN
from trickbook.engine.core.jit import compiled, count_bits, lowest_bit
from trickbook.engine.core.masks import holding, suit_mask
from trickbook.engine.games.ranking import POINTS
from trickbook.engine.games.rulebook import TARNEEB


@compiled
def trump_length(hand: int, trump: int) -> int:
    return count_bits(holding(hand, trump))


@compiled
def honours(game: int, hand: int, trump: int) -> int:
    """A bit for each top trump held, the highest lowest: jack and nine, or Tarneeb's ace, king and queen."""
    trumps = holding(hand, trump)
    if game == TARNEEB:
        return (trumps >> ACE & 1) | (trumps >> KING & 1) << 1 | (trumps >> QUEEN & 1) << 2
    return (trumps >> JACK & 1) | (trumps >> NINE & 1) << 1


@compiled
def side_aces(hand: int, trump: int) -> int:
    return count_bits(hand & EVERY_SUIT << ACE & ~suit_mask(trump))


@compiled
def strength(game: int, hand: int, trump: int) -> int:
    """The hand's card points; in Tarneeb ace 4, king 3, queen 2, jack 1, and 2 for each trump past four."""
    total = 0
    if game == TARNEEB:
        for rank in range(JACK, ACE + 1):
            total += (rank - JACK + 1) * count_bits(hand & EVERY_SUIT << rank)
        return total + 2 * max(0, trump_length(hand, trump) - 4)
    while hand:
        total += POINTS[game, trump, lowest_bit(hand)]
        hand &= hand - 1
    return total
