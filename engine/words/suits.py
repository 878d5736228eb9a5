"""The suits of a hand, as a player sizes them up."""

from trickbook.engine.core.jit import compiled, count_bits, inlined
from trickbook.engine.core.masks import holding, suit_mask
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.hands import strength
from trickbook.engine.games.rulebook import Rulebook


@inlined
def length_of(cards: int, suit: int) -> int:
    return 0 if suit == UNKNOWN else count_bits(holding(cards, suit))


@compiled
def whole_suits(cards: int) -> int:
    """Every card of the suits of which `cards` has any."""
    suits = 0
    for suit in range(4):
        suits |= suit_mask(suit) * (holding(cards, suit) != 0)
    return suits


@compiled
def _strength_as_trump(rules: Rulebook, cards: int, suit: int) -> int:
    """Without card points it is counted as a side suit, since a trump suit would get points for length."""
    return strength(rules, cards & suit_mask(suit), suit if rules.has_card_points else suit ^ 1)


@compiled
def longest_of(rules: Rulebook, cards: int) -> int:
    """Of two suits as long, the stronger. UNKNOWN without cards."""
    best, most = UNKNOWN, 0
    for suit in range(4):
        worth = length_of(cards, suit) << 8 | _strength_as_trump(rules, cards, suit)
        if worth > most:
            best, most = suit, worth
    return best


@compiled
def strongest_of(rules: Rulebook, cards: int) -> int:
    """Of two suits as strong, the longer."""
    best, most = UNKNOWN, 0
    for suit in range(4):
        worth = _strength_as_trump(rules, cards, suit) << 8 | length_of(cards, suit)
        if worth > most:
            best, most = suit, worth
    return best
