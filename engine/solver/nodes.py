"""What the search of Klaverjassen and Kruisjassen works on: the deal, the goal, and a node for each play."""

from typing import Annotated

from trickbook.engine.core.jit import compiled, count_bits, inlined, lowest_bit
from trickbook.engine.core.masks import next_seat, partner_of, suit_of, team_of
from trickbook.engine.core.records import Array, Record
from trickbook.engine.core.table import Table
from trickbook.engine.games.klaverjas.roem import roem_kinds, roem_points
from trickbook.engine.games.ranking import beaters, card_points
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.games.switch import legal_answers

PLAYS = 32
NO_ESCAPE = -1
SETTINGS = 32  # a card's place in its trick, the suit led, and whether partner is winning


class Search(Record):
    """An open deal, and the goal that its makers are asked to reach.

    They reach it with `tricks` tricks and a lead of `margin`, or else by keeping both teams' roem
    within `escape`: that is all that a nat score depends on.
    """

    hands: Annotated[Array, "i8", 4]
    trump: int
    makers: int  # the team
    bid: int
    edition: int  # tells this deal's memories from those of earlier ones
    likes: Annotated[Array, "u1", (4, 256)]  # by suit and ranks: see `likeness`
    success: Annotated[Array, "i2", (SETTINGS, 64)]  # by setting and card: how well it has done lately

    tricks: int
    margin: int
    escape: int
    pit_bonus: int


class Node(Record):
    """The position before one play, and how far its cards have been tried."""

    left: int  # the cards that are still in the hands
    points_left: int  # their points, and the last trick's
    turn: int
    trick: int  # these five are as on the `Table`
    led: int
    best: int
    winner: int
    at_stake: int
    tricks: int  # the makers'
    margin: int  # the makers' points and roem less the defenders'
    roem: int  # both teams'

    roem_cards: int  # the cards that could still be part of roem when this trick began
    key: int  # where the result is to be remembered, or 0
    setting: int
    choices: int
    untried: int
    ranked: Annotated[Array, "i8", 8]  # the cards to try, the most promising last
    result: int  # the best so far for the player in turn
    refutation: int  # the card that last settled a node at this depth


@compiled
def set_node(rules: Rulebook, search: Search, table: Table, node: Node) -> None:
    us, them = search.makers, 1 - search.makers
    node.left = node.roem_cards = cards = rules.pack & ~table.gone
    node.points_left = rules.last_trick if cards else 0
    while cards:
        node.points_left += card_points(rules.game, search.trump, lowest_bit(cards))
        cards &= cards - 1
    node.turn, node.trick, node.at_stake = table.turn, table.trick, table.at_stake
    node.led, node.best, node.winner = table.led, table.best, table.winner
    node.tricks, node.roem = table.tricks[us], table.roem[us] + table.roem[them]
    node.margin = table.points[us] + table.roem[us] - table.points[them] - table.roem[them]


@inlined
def playable(rules: Rulebook, search: Search, node: Node) -> int:
    hand: int = search.hands[node.turn & 3] & node.left
    if not node.trick:
        return hand
    partner_wins = node.winner == partner_of(node.turn)
    return legal_answers(rules.game, rules, hand, (search.trump, node.led, node.best), partner_wins)


@inlined
def roem_in(rules: Rulebook, trump: int, trick: int) -> int:
    return roem_points(rules, trick, roem_kinds(rules, trump, trick)) if rules.has_roem else 0


@inlined
def advance(rules: Rulebook, search: Search, node: Node, card: int, after: Node) -> None:
    """Make `after` the position that playing `card` leads to."""
    points = card_points(rules.game, search.trump, card)
    after.left, after.points_left = node.left & ~(1 << card), node.points_left - points
    after.trick, after.at_stake = node.trick | 1 << card, node.at_stake + points
    after.tricks, after.margin, after.roem = node.tricks, node.margin, node.roem
    after.turn, after.roem_cards = next_seat(node.turn), node.roem_cards
    if not node.trick:
        after.led, after.best, after.winner = suit_of(card), card, node.turn
        return
    takes_lead = beaters(rules.game, search.trump, node.best) >> card & 1
    after.led = node.led
    after.best = node.best + takes_lead * (card - node.best)
    after.winner = node.winner + takes_lead * (node.turn - node.winner)
    if count_bits(after.trick) == 4:
        _gather_trick(rules, search, after)


@inlined
def _gather_trick(rules: Rulebook, search: Search, node: Node) -> None:
    if not node.left:
        node.at_stake, node.points_left = node.at_stake + node.points_left, 0
    roem, ours = roem_in(rules, search.trump, node.trick), int(team_of(node.winner) == search.makers)
    node.tricks += ours
    node.margin += (2 * ours - 1) * (node.at_stake + roem)
    node.roem += roem
    node.turn = node.winner
    node.trick = node.at_stake = 0
