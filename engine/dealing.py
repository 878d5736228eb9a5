"""Dealing. The cards depend on the pack and on (seed, match, deal), and on nothing else."""

from trickbook.engine.cards import CLUBS
from trickbook.engine.dice import Dice, below, set_dice
from trickbook.engine.jit import compiled, count_bits
from trickbook.engine.masks import nth_card, suit_of
from trickbook.engine.play import start_play
from trickbook.engine.records import Array
from trickbook.engine.rulebook import DRAWN, KRUISJASSEN, ROTATING, Rulebook
from trickbook.engine.table import Table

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
    for places in range(count_bits(cards), 0, -1):
        place = below(dice, places)
        hands[int(place >= first) + int(place >= second) + int(place >= third)] |= cards & -cards
        first, second, third = first - (place < first), second - (place < second), third - (place < third)
        cards &= cards - 1


@compiled
def deal_cards(rules: Rulebook, dice: Dice, key: tuple[int, int, int], table: Table, hands: Array) -> None:
    """Deal for (seed, match, deal) onto a cleared table, and turn up whatever these rules turn up."""
    seed, match_no, deal_no = key
    set_dice(dice, (seed, match_no, deal_no, FOR_CARDS))
    for seat in range(4):
        hands[seat] = 0
    share_out(dice, rules.pack, (rules.tricks, rules.tricks, rules.tricks), hands)
    if rules.game == KRUISJASSEN:
        table.shown = nth_card(hands[table.dealer], below(dice, rules.tricks))
        table.maker, table.forced = table.dealer, True
        start_play(rules, table, suit_of(table.shown))
    elif rules.trump_source == ROTATING:
        table.offered = deal_no - 1 & 3
    elif rules.trump_source == DRAWN:
        table.offered = CLUBS if rules.first_clubs and deal_no == 1 else below(dice, 4)
