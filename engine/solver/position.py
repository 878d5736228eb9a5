"""A deal with open cards, at some point in its play."""

from typing import NamedTuple, cast

import numpy as np

from trickbook.engine.core.cards import card_label
from trickbook.engine.core.deal import Deal
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import PLAYING, Table, clear_table
from trickbook.engine.errors import IllegalError, UsageError
from trickbook.engine.games.play import legal_cards, play_card, start_play
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.language import tr
from trickbook.engine.rules import Rules


class Position(NamedTuple):
    rules: Rules
    table: Table
    hands: Array  # as dealt

    def after(self, card: int) -> "Position":
        """The position that a legal card leads to. This one stays as it is."""
        rules, table = rulebook(self.rules), cast(Table, cast(Array, self.table).copy())
        hand = self.hands[table.turn] & ~table.gone
        if table.phase != PLAYING or not legal_cards(rules, table, hand) >> int(card) & 1:
            raise IllegalError(tr("{card} cannot be played here.", card=card_label(card)))
        play_card(rules, table, int(card))
        return Position(self.rules, table, self.hands)

    def check(self) -> None:
        """Refuse what would make a solver read past its cards."""
        hands, table = [int(hand) for hand in self.hands], self.table
        whole = hands[0] | hands[1] | hands[2] | hands[3] == rulebook(self.rules).pack and all(
            hand.bit_count() == self.rules.tricks and not table.gone_from[seat] & ~hand
            for seat, hand in enumerate(hands)
        )
        unbid = self.rules.has_bids and table.bid == UNKNOWN
        if not whole or unbid or UNKNOWN in (table.maker, table.trump):
            raise UsageError(tr("A deal can be solved only when all four hands and the contract are known."))


def positions(rules: Rules, deal: Deal) -> list[Position]:
    """The position before each recorded play of a deal, and the one after the last."""
    table = Table.new()
    clear_table(table, int(deal.dealer))
    table.maker, table.bid = deal.maker, deal.bid
    start_play(rulebook(rules), table, int(deal.trump))
    found = [Position(rules, table, np.array(deal.hands))]
    found[0].check()
    for card in deal.plays[: deal.cards_played]:
        found.append(found[-1].after(card))
    return found
