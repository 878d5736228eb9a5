"""The move of `veteran`, and which card it plays: the one that its network values most."""

from trickbook.engine.bots.style import Style
from trickbook.engine.bots.veteran.call_choice import veteran_call
from trickbook.engine.bots.veteran.card_inputs import Sight, describe_turn
from trickbook.engine.bots.veteran.network import LAYERS, ONE, Network, judge, take_in
from trickbook.engine.bots.veteran.vectors import add_rows, on_stack, type_of
from trickbook.engine.bots.veteran.weights import FOR_CARDS, network_at
from trickbook.engine.core.dice import Dice, below
from trickbook.engine.core.jit import compiled, count_bits, highest_bit, inlined, lowest_bit
from trickbook.engine.core.masks import suit_mask, suit_of
from trickbook.engine.core.table import PLAYING, Table
from trickbook.engine.games.ranking import beaters
from trickbook.engine.games.rulebook import Rulebook

POINTS_PER_UNIT = 20  # what an output of 1.0 stands for, in Klaverjassen points or their like
_POINT = ONE // POINTS_PER_UNIT
SIGHT = type_of(Sight)


@inlined
def worth_weighing(rules: Rulebook, table: Table, legal: int) -> int:
    """Without card points: each suit's lowest card, its highest to lead, and the lowest of equal winners."""
    if rules.has_card_points:
        return legal
    cards, dead = 0, table.gone & ~table.trick
    winners = legal & beaters(rules.game, table.trump, table.best) if table.trick else 0
    for suit in range(4):
        mine = legal & suit_mask(suit)
        if mine and not table.trick:
            cards |= 1 << highest_bit(mine)
            mine *= mine & (mine | dead) + (mine & -mine) != 0  # of equal cards, a player leads the highest
        cards |= mine & -mine
    while winners:
        cards |= winners & -winners
        winners &= (winners | dead) + (winners & -winners)  # the carry runs up to the first gap
    return cards


@compiled
def best_choice(network: Network, dice: Dice, sight: Sight, choices: int) -> int:
    """Fill in `sight.values`, and return the place of the best. A tie goes to a suit drawn by lot."""
    layers, best, lot = on_stack(LAYERS), -1 << 62, below(dice, 4) << 4 | 15
    take_in(network, sight.shared, layers)
    for choice in range(choices):
        suit = suit_of(sight.cards[choice]) & 3
        if not choice or suit != suit_of(sight.cards[choice - 1]):
            add_rows(network.rows, sight.suits[suit], layers.shared, layers.of_suit)
        judge(network, layers.of_suit, sight.own[choice], layers)
        sight.values[choice] = value = layers.outputs[0] + _POINT * sight.habits[choice]
        best = max(best, (value << 6 | sight.cards[choice] ^ lot) << 4 | choice)
    return best & 15


@compiled
def veteran_move(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    if table.phase != PLAYING:
        return veteran_call(rules, style, dice, table, hand, legal)
    cards = worth_weighing(rules, table, legal)
    if not cards & cards - 1:
        return lowest_bit(cards)
    sight, network = on_stack(SIGHT), network_at(style.networks, FOR_CARDS)
    describe_turn(rules, style, table, hand & ~table.gone, cards, sight)
    card: int = sight.cards[best_choice(network, dice, sight, count_bits(cards))]
    return card
