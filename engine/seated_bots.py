"""Any bots at a table that Python steps."""

import numpy as np

from trickbook.engine.bots.seating import styles_of
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.bots.style import bot_move
from trickbook.engine.core.dice import Dice
from trickbook.engine.games.dealing import drawn_call
from trickbook.engine.games.play import legal_moves
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.state import State


class SeatedBots:
    """They have dice and memory of their own, so use them in one thread."""

    def __init__(self, lineup: Lineup, rules: Rules, dice: Dice) -> None:
        self._styles, self._dice = styles_of(lineup, rules), dice
        if lineup.is_slow:
            from trickbook.engine.expert import move_choice  # loaded only for `expert`

            self._expert_move, self._search = move_choice.expert_move, move_choice.SearchState.new()

    def move(self, state: State) -> int:
        """What the bot in turn does, from its own hand and the table alone. It also draws a second suit."""
        if state.is_drawing:
            return drawn_call(self._dice, state.table, np.array(state.hands))
        rules, style, hand = rulebook(state.rules), self._styles[state.turn & 1], state.hands[state.turn]
        if style["effort"]:
            return self._expert_move(rules, style, self._dice, state.table, hand, self._search)
        return bot_move(rules, style, self._dice, state.table, hand, legal_moves(rules, state.table, hand))
