"""Which card `basic` plays: the one whose traits weigh most."""

from trickbook.engine.bots.card_odds import look_around
from trickbook.engine.bots.follow_traits import follow_situation, follow_traits
from trickbook.engine.bots.lead_traits import lead_situation, lead_traits
from trickbook.engine.bots.style import Style
from trickbook.engine.bots.weight_table import LIGHTEST, form_of, weigh
from trickbook.engine.core.branchless import pick
from trickbook.engine.core.cards import EVERY_SUIT
from trickbook.engine.core.dice import Dice, below
from trickbook.engine.core.jit import highest_bit, inlined, lowest_bit
from trickbook.engine.core.masks import suit_mask
from trickbook.engine.core.records import Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.ranking import beaters, facts
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.games.switch import for_each_game


@inlined
def _lowest_of_each_suit(cards: int) -> int:
    return cards & ~((cards | EVERY_SUIT << 13) - EVERY_SUIT)


@inlined
def _natural_lead(mine: int, unseen: int) -> int:
    """Within a suit: a master, or the top of a sequence that forces one out, or else the lowest."""
    top = mine & 1 << highest_bit(mine | 1)
    below_master = unseen & ~(1 << highest_bit(unseen | 1))
    return pick((top > unseen) | (mine ^ top > below_master), top, mine & -mine)


@inlined
def candidate_cards(game: int, table: Table, legal: int) -> int:
    """Without card points, cards differ in rank alone, so few of a suit need be weighed."""
    if facts(game).has_card_points:
        return legal
    if table.trick:
        winners = legal & beaters(game, table.trump, table.best)
        return _lowest_of_each_suit(legal) | winners & -winners | winners & 1 << highest_bit(winners | 1)
    cards = 0
    for suit in range(4):
        cards |= _natural_lead(legal & suit_mask(suit), suit_mask(suit) & ~legal & ~table.gone)
    return cards


@for_each_game
def choose_card(
    game: int, weights: Array, rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int
) -> int:
    cards = candidate_cards(game, table, legal)
    if not cards & cards - 1:
        return lowest_bit(cards)
    view = look_around(game, rules, style, table, hand)
    # The card is packed into the low bits of its weight, so a tie goes to a random suit, then to the lower rank.
    best, lot = LIGHTEST, below(dice, 4) << 4 | 15
    if table.trick:
        row = weights[form_of(rules), follow_situation(table, view.hand)]
        while cards:
            card, cards = lowest_bit(cards) & 63, cards & cards - 1
            best = max(best, weigh(follow_traits(rules, table, view, card), row) << 6 | card ^ lot)
    else:
        row = weights[form_of(rules), lead_situation(table)]
        while cards:
            card, cards = lowest_bit(cards) & 63, cards & cards - 1
            best = max(best, weigh(lead_traits(rules, view, card), row) << 6 | card ^ lot)
    return best & 63 ^ lot
