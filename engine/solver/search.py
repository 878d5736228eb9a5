"""The null-window search: can the makers reach the goal against any defence?"""

from trickbook.engine.core.jit import compiled, count_bits, inlined
from trickbook.engine.core.masks import team_of
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.games.ranking import ANY_GAME
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.solver.bounds import OPEN, foregone
from trickbook.engine.solver.move_order import card_in_turn, note_refutation, rank_cards
from trickbook.engine.solver.nodes import Node, Search, advance
from trickbook.engine.solver.transpositions import key_of, recall, remember


@compiled
def pursue(rules: Rulebook, search: Search, nodes: Array, memories: Array) -> int:
    """The makers' result from `nodes[0]`: a floor if it reaches `search.margin`, and else a ceiling.

    The nodes are the stack, because numba cannot cache a function that calls itself.
    """
    depth = 0
    while True:
        result = _enter(rules, search, nodes[depth], memories)
        while result != OPEN:
            if depth == 0:
                return result
            depth -= 1
            result = _weigh(search, nodes[depth], memories, result)
        node = nodes[depth]
        node.untried -= 1
        depth += 1
        advance(rules, search, node, card_in_turn(node), nodes[depth])


@inlined
def _enter(rules: Rulebook, search: Search, node: Node, memories: Array) -> int:
    """The node's result if that is known at once. Otherwise OPEN, with its cards ready to be tried."""
    hint, node.key = UNKNOWN, 0
    if not node.trick:
        result = foregone(rules, search, node)
        if result == OPEN and count_bits(node.left) > 4:
            node.key = key_of(rules, search, node)
            result, hint = recall(rules.game & ANY_GAME, memories, search, node)
        if result != OPEN:
            return result
    node.result = -OPEN if team_of(node.turn) == search.makers else OPEN
    rank_cards(rules, search, node, hint)
    return OPEN


@inlined
def _weigh(search: Search, node: Node, memories: Array, result: int) -> int:
    """Take in the result of the card in turn. Returns the node's own result, or OPEN to try another."""
    making = team_of(node.turn) == search.makers
    node.result = max(node.result, result) if making else min(node.result, result)
    settled = (result >= search.margin) == making
    if settled:
        note_refutation(search, node)
    elif node.untried:
        return OPEN
    if node.key:
        remember(memories, search, node, node.refutation if settled else UNKNOWN)
    return node.result
