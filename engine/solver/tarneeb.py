"""Tarneeb with open cards, which is bridge play: endplay's double-dummy solver does the work."""

import importlib.util
import threading

from trickbook.engine.core.cards import SUITS, card_text, cards_in, parse_card
from trickbook.engine.core.table import PLAYED
from trickbook.engine.errors import TrickbookError, UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import tr
from trickbook.engine.state import State

# Two threads inside the library at once crash the process.
_LIBRARY = threading.Lock()


def check_tarneeb(rules: Rules) -> None:
    if rules.options["must_trump"]:
        raise UsageError(tr("Tarneeb with must_trump cannot be solved: the solver has no duty to trump."))
    if importlib.util.find_spec("endplay") is None:
        raise TrickbookError(
            tr(
                "Solving Tarneeb needs the package endplay. Install it with pip. "
                "It has no build for Python 3.14 or newer."
            )
        )


class TarneebSolver:
    def made(self, position: State) -> bool:
        return self.value(position) >= int(position.table.bid)

    def value(self, position: State) -> int:
        table = position.table
        if table.phase == PLAYED:
            return int(table.tricks[table.maker & 1])
        return next(iter(_solve(position, every_card=False).values()))

    def card_values(self, position: State) -> dict[int, int]:
        return {} if position.table.phase == PLAYED else _solve(position, every_card=True)


def _solve(position: State, *, every_card: bool) -> dict[int, int]:
    """The bidders' tricks after each legal card, or after one best card."""
    # Importing it takes a second.
    from endplay.dds.solve import SolveMode, solve_board
    from endplay.types import Deal, Denom, Player

    table = position.table
    finished, in_trick = divmod(int(table.cards_played), 4)
    held = [_written(int(hand & (~table.gone | table.trick))) for hand in position.hands]
    leader = Player(int(table.turn - in_trick) % 4)
    deal = Deal("N:" + " ".join(held), leader, Denom.find(SUITS[table.trump]))
    for card in table.plays[4 * finished : table.cards_played]:
        deal.play(card_text(card)[::-1])
    with _LIBRARY:
        solved = solve_board(deal, SolveMode.Default if every_card else SolveMode.OptimalOne)
    # The library counts the tricks to come for whoever is in turn.
    taken, bidding = int(table.tricks[table.maker & 1]), table.turn & 1 == table.maker & 1
    return {
        parse_card(card.rank.abbr + SUITS[::-1][card.suit]): taken
        + (tricks if bidding else position.rules.tricks - finished - tricks)
        for card, tricks in solved
    }


def _written(hand: int) -> str:
    """As bridge writes a hand: the ranks of spades, hearts, diamonds and clubs, with stops between."""
    cards = [card_text(card) for card in cards_in(hand)]
    return ".".join("".join(card[0] for card in cards if card[1] == suit) for suit in reversed(SUITS))
