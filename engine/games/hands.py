"""How a player would describe a hand, once trump is known."""

import numpy as np

from trickbook.engine.core.cards import ACE, EVERY_SUIT, JACK, RANKS
from trickbook.engine.core.jit import compiled, count_bits, lowest_bit
from trickbook.engine.core.masks import holding, suit_mask
from trickbook.engine.games.ranking import card_points
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rulebook import Rulebook

_HONOURS = np.zeros((len(GAMES), max(len(game.honours) for game in GAMES.values())), np.int64)
for _row, _game in zip(_HONOURS, GAMES.values(), strict=True):
    _row[: len(_game.honours)] = [1 << RANKS.index(rank) for rank in _game.honours]


@compiled
def trump_length(hand: int, trump: int) -> int:
    return count_bits(holding(hand, trump))


@compiled
def honours(game: int, hand: int, trump: int) -> int:
    """A bit for each of the game's honours that is held, the highest lowest."""
    held = 0
    for place in range(_HONOURS.shape[1]):
        held |= (holding(hand, trump) & _HONOURS[game, place] != 0) << place
    return held


@compiled
def side_aces(hand: int, trump: int) -> int:
    return count_bits(hand & EVERY_SUIT << ACE & ~suit_mask(trump))


@compiled
def strength(rules: Rulebook, hand: int, trump: int) -> int:
    """The hand's card points; without those, ace 4, king 3, queen 2, jack 1, and 2 for each trump past four."""
    total = 0
    if not rules.has_card_points:
        for rank in range(JACK, ACE + 1):
            total += (rank - JACK + 1) * count_bits(hand & EVERY_SUIT << rank)
        return total + 2 * max(0, trump_length(hand, trump) - 4)
    while hand:
        total += card_points(rules.game, trump, lowest_bit(hand))
        hand &= hand - 1
    return total
