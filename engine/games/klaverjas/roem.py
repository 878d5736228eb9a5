"""Roem in the four cards of a trick."""

from trickbook.engine.core.cards import EVERY_SUIT, JACK, KING, QUEEN, TEN
from trickbook.engine.core.jit import inlined, lowest_bit
from trickbook.engine.core.masks import holding
from trickbook.engine.games.rulebook import FOURS_ANY, FOURS_WITH_TENS, Rulebook

RUN_OF_THREE, RUN_OF_FOUR, STUK, FOUR_OF_A_KIND = 1, 2, 4, 8
KINDS = {
    "run_of_three": RUN_OF_THREE,
    "run_of_four": RUN_OF_FOUR,
    "stuk": STUK,
    "four_of_a_kind": FOUR_OF_A_KIND,
}

_KING_AND_QUEEN = 1 << KING | 1 << QUEEN


@inlined
def roem_kinds(rules: Rulebook, trump: int, trick: int) -> int:
    """A bit for each kind of roem that scores in `trick`."""
    # Suits lie sixteen bits apart, so a run never spills into the next one.
    threes = trick & trick >> 1 & trick >> 2
    kinds = STUK * (holding(trick, trump) & _KING_AND_QUEEN == _KING_AND_QUEEN)
    kinds |= (threes != 0) + (threes & trick >> 3 != 0)  # RUN_OF_THREE, or else RUN_OF_FOUR
    rank = lowest_bit(trick) & 15
    if trick == EVERY_SUIT << rank:
        lowest = TEN if rules.four_of_a_kind == FOURS_WITH_TENS else JACK
        if rank >= lowest or rules.four_of_a_kind == FOURS_ANY:
            return FOUR_OF_A_KIND
    return kinds


@inlined
def roem_points(rules: Rulebook, trick: int, kinds: int) -> int:
    if kinds == FOUR_OF_A_KIND:
        return 200 if trick == EVERY_SUIT << JACK and rules.four_of_a_kind != FOURS_ANY else 100
    return 20 * (kinds & RUN_OF_THREE != 0) + 50 * (kinds & RUN_OF_FOUR != 0) + 20 * (kinds & STUK != 0)


def is_possible_roem(total: int) -> bool:
    """Whether twenties and fifties can add up to `total`."""
    return total >= 0 and total % 10 == 0 and total not in (10, 30)
