"""Dealing. The cards depend on the pack and on (seed, match, deal), and on nothing else."""

from trickbook.engine.core.branchless import nth_bit
from trickbook.engine.core.calls import SUIT_CALL
from trickbook.engine.core.cards import CLUBS
from trickbook.engine.core.dice import Dice, below, set_dice
from trickbook.engine.core.jit import compiled, count_bits
from trickbook.engine.core.masks import suit_of
from trickbook.engine.core.records import Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.play import start_play
from trickbook.engine.games.rulebook import DRAWN, ROTATING, Rulebook

# The last part of a key: each purpose has dice of its own.
FOR_CARDS, FOR_DEALER, FOR_BOTS = range(3)


@compiled
def first_dealer(dice: Dice, seed: int, match_no: int) -> int:
    set_dice(dice, (seed, match_no, 0, FOR_DEALER))
    return below(dice, 4)


@compiled
def share_out(dice: Dice, cards: int, room: tuple[int, int, int], hands: Array) -> None:
    """Add `cards` to four hands at random: `room` to the first three, and the rest to the last."""
    # Each card takes one of the free places, which gives every split the same chance as a shuffle does.
    first, second, third = room[0], room[0] + room[1], room[0] + room[1] + room[2]
    to_one = to_two = to_three = 0  # the cards of the first hand, of the first two, and of the first three
    left = cards
    while left:
        place, card = below(dice, count_bits(left)), left & -left
        # All ones where the place is before the bound, and zero elsewhere.
        in_one, in_two, in_three = place - first >> 63, place - second >> 63, place - third >> 63
        to_one, to_two, to_three = to_one | card & in_one, to_two | card & in_two, to_three | card & in_three
        first, second, third = first + in_one, second + in_two, third + in_three
        left ^= card
    hands[0] |= to_one
    hands[1] |= to_two ^ to_one
    hands[2] |= to_three ^ to_two
    hands[3] |= cards ^ to_three


@compiled
def show_trump(rules: Rulebook, dice: Dice, table: Table, hands: Array) -> None:
    """Without calls, the dealer's last card makes trump."""
    table.shown = nth_bit(hands[table.dealer], below(dice, rules.tricks))
    table.maker, table.forced = table.dealer, True
    start_play(rules, table, suit_of(table.shown))


@compiled
def deal_cards(rules: Rulebook, dice: Dice, key: tuple[int, int, int], table: Table, hands: Array) -> None:
    """Deal for (seed, match, deal) onto a cleared table, and turn up whatever these rules turn up."""
    seed, match_no, deal_no = key
    set_dice(dice, (seed, match_no, deal_no, FOR_CARDS))
    for seat in range(4):
        hands[seat] = 0
    share_out(dice, rules.pack, (rules.tricks, rules.tricks, rules.tricks), hands)
    if not rules.has_calls:
        show_trump(rules, dice, table, hands)
    elif rules.trump_source == ROTATING:
        table.offered = deal_no - 1 & 3
    elif rules.trump_source == DRAWN:
        table.offered = CLUBS if rules.first_clubs and deal_no == 1 else below(dice, 4)


@compiled
def drawn_call(dice: Dice, table: Table, hands: Array) -> int:
    """The second suit that is drawn after four passes. It follows from the hands, so it is the same for any bots."""
    state = dice.state
    set_dice(dice, (hands[0], hands[1], hands[2], hands[3]))
    suit = table.offered + 1 + below(dice, 3) & 3
    dice.state = state
    return SUIT_CALL + suit
