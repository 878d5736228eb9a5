"""The legal cards that a search must try. Each one left out is no better than one that is tried."""

from trickbook.engine.core.jit import count_bits, inlined, lowest_bit
from trickbook.engine.core.masks import next_seat, partner_of, suit_mask, suit_of
from trickbook.engine.games.ranking import ANY_GAME, HIGHER, POINTS, beaters
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.solver.nodes import Node, Search, playable


@inlined
def answers(rules: Rulebook, search: Search, node: Node, seat: int, led: int) -> int:
    """Roughly what `seat` can play to a trick of this suit. It has every card with which it can take the lead."""
    hand: int = search.hands[seat & 3] & node.left
    following, trumps = hand & suit_mask(led), hand & suit_mask(search.trump)
    if rules.trump_at_will and following:
        return following | trumps
    return following if following else trumps if trumps else hand


@inlined
def _fate(rules: Rulebook, search: Search, node: Node, card: int) -> int:
    """1 if the trick is the team's after `card` whatever the others play, -1 if it is lost, and else 0."""
    played, partner = count_bits(node.trick), partner_of(node.turn)
    led = node.led if played else suit_of(card)
    takes_lead = not played or beaters(rules.game, search.trump, node.best) >> card & 1 != 0
    beating = beaters(rules.game, search.trump, card if takes_lead else node.best)
    if not takes_lead and node.winner != partner:
        return 0 if played < 2 and answers(rules, search, node, partner, led) & beating else -1
    opponents = answers(rules, search, node, next_seat(node.turn), led) if played < 3 else 0
    opponents |= 0 if played else answers(rules, search, node, next_seat(partner), led)
    return 0 if opponents & beating else 1


@inlined
def worth_trying(rules: Rulebook, search: Search, node: Node) -> int:
    """Two cards of a suit with no other player's between them, and no hope of roem, differ only in points.

    The richer is as good on a trick that is won, and the poorer on one that is lost.
    """
    game, trump = rules.game & ANY_GAME, search.trump & 3
    higher, points = HIGHER[game, trump], POINTS[game, trump]
    rivals = node.left & ~search.hands[node.turn & 3] | (1 << node.best if node.trick else 0)
    cards = playable(rules, search, node)
    unseen = cards & ~node.roem_cards
    while unseen & unseen - 1:
        card, unseen = lowest_bit(unseen) & 63, unseen & unseen - 1
        others = unseen & suit_mask(suit_of(card))
        while others:
            other, others = lowest_bit(others) & 63, others & others - 1
            if (higher[card] ^ higher[other]) & rivals:
                continue
            gain = (points[other] - points[card]) * _fate(rules, search, node, card)
            if gain > 0 or points[other] == points[card]:
                cards &= ~(1 << card)
                break
            if gain < 0:
                cards, unseen = cards & ~(1 << other), unseen & ~(1 << other)
    return cards
