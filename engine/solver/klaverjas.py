"""Klaverjassen and Kruisjassen with open cards."""

import numpy as np

from trickbook.engine.core.cards import SUIT_WIDTH, SUITS, cards_in
from trickbook.engine.core.records import Array
from trickbook.engine.games.rulebook import Rulebook, rulebook
from trickbook.engine.solver.nodes import PLAYS, Node, Search, set_node
from trickbook.engine.solver.transpositions import Memory
from trickbook.engine.solver.values import can_make, exact_value, open_deal, value_cards
from trickbook.engine.state import State

_MEMORIES = 1 << 17  # 4 MB


class KlaverjasSolver:
    """It keeps what it has learnt for as long as it is asked about the same deal and contract."""

    def __init__(self) -> None:
        self._search, self._nodes = Search.new(), Node.array(PLAYS + 1)
        self._memories = Memory.array(_MEMORIES)
        self._deal: object = None
        self._guess = 0

    def made(self, position: State) -> bool:
        return can_make(*self._turn_to(position))

    def value(self, position: State) -> int:
        self._guess = exact_value(*self._turn_to(position), self._guess)
        return _with_nat_bonus(position, self._guess)

    def card_values(self, position: State) -> dict[int, int]:
        self.value(position)  # which leaves a good guess
        values = np.zeros(SUIT_WIDTH * len(SUITS), np.int64)
        legal = value_cards(*self._turn_to(position), self._guess, values)
        return {card: _with_nat_bonus(position, int(values[card])) for card in cards_in(legal)}

    def _turn_to(self, position: State) -> tuple[Rulebook, Search, Array, Array]:
        rules, table, hands = rulebook(position.rules), position.table, np.array(position.hands, np.int64)
        deal = (position.rules, hands.tobytes(), table.trump, table.maker, table.bid)
        if deal != self._deal:
            self._deal, self._guess = deal, 0
            open_deal(rules, self._search, self._memories, table, hands)
        set_node(rules, self._search, table, self._nodes[0])
        return rules, self._search, self._nodes, self._memories


def _with_nat_bonus(position: State, value: int) -> int:
    """Without bids every nat is worse than every made contract, so the bonus changes no best card."""
    return value - int(rulebook(position.rules).nat_bonus) if value < 0 else value
