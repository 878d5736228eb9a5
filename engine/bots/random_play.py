"""Four `random` bots, a trick at a time: much quicker than card by card, as a trick stays in registers."""

from trickbook.engine.core.branchless import nth_bit, pick
from trickbook.engine.core.dice import Dice, below
from trickbook.engine.core.jit import compiled, count_bits, inlined
from trickbook.engine.core.masks import partner_of, suit_of
from trickbook.engine.core.records import Array
from trickbook.engine.core.table import PLAYING, Table
from trickbook.engine.games.play import gather_trick
from trickbook.engine.games.ranking import beaters, card_points, facts
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.games.switch import for_each_game, legal_answers

_LOT_BITS = 30


@inlined
def _draw(lot: int, cards: int) -> tuple[int, int]:
    """One of `cards`, and the random bits that are left of `lot`. Four draws use under half of them."""
    lot *= count_bits(cards)
    return nth_bit(cards, lot >> _LOT_BITS) & 63, lot & (1 << _LOT_BITS) - 1


@for_each_game
def _play_trick(game: int, rules: Rulebook, dice: Dice, table: Table, hands: Array) -> int:
    trump, leader, held, start = table.trump & 3, table.turn & 3, ~table.gone, table.cards_played & 60
    lot = below(dice, 1 << _LOT_BITS)
    trick = points = free_choices = 0
    led = best = winner = leader  # until the first card
    for place in range(4):
        seat = leader + place & 3
        legal = hands[seat] & held
        if place:
            legal = legal_answers(game, rules, legal, (trump, led, best), winner == partner_of(seat))
        free_choices += count_bits(legal) > 1
        card, lot = _draw(lot, legal)
        takes_lead = place == 0 or beaters(game, trump, best) >> card & 1 != 0
        best, winner = pick(takes_lead, card, best), pick(takes_lead, seat, winner)
        led = led if place else suit_of(card)
        trick |= 1 << card
        points += card_points(game, trump, card) if facts(game).has_card_points else 0
        table.plays[start + place] = card
    table.trick, table.led, table.best, table.winner, table.at_stake = trick, led, best, winner, points
    table.gone, table.cards_played = ~held | trick, start + 4
    gather_trick(rules, table)
    return free_choices


@compiled
def play_at_random(rules: Rulebook, dice: Dice, table: Table, hands: Array) -> int:
    """Finish a deal from between two tricks, without noting voids or signals. Returns how many plays were free."""
    free_choices = 0
    while table.phase == PLAYING:
        free_choices += _play_trick(rules.game, rules, dice, table, hands)
    for seat in range(4):
        table.gone_from[seat] |= hands[seat]
    return free_choices
