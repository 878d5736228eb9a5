"""A deal that Python can step through, move by move. The compiled rules decide what is legal."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import combinations
from operator import or_
from typing import Any, cast

from trickbook.engine.checking.explain import Duty, broken_duty
from trickbook.engine.core.calls import call_label
from trickbook.engine.core.cards import SUIT_NAMES, card_label, cards_in, mask_of
from trickbook.engine.core.deal import Deal
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.core.table import CALLING, NAMING_TRUMP, PASSED_OUT, PLAYED, PLAYING, Table, clear_table
from trickbook.engine.errors import IllegalError
from trickbook.engine.games.klaverjas.calls import is_drawing
from trickbook.engine.games.play import MOVES, first_caller, legal_moves, make_move, start_play
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.games.scoring import team_scores
from trickbook.engine.language import left_to_right, listed, tr

HIDDEN = 0  # in place of a hand


@dataclass(frozen=True, eq=False)
class State:
    """It never changes: a move leads to a new state, so taking one back is keeping the old.

    A move is a call, the suit that an auction's winner names, or a card. A seat whose hand is hidden may play
    any card that it can still hold.
    """

    rules: Rules
    table: Table = field(repr=False)
    hands: tuple[int, ...] = (HIDDEN,) * 4  # as dealt

    @staticmethod
    def start(rules: Rules, *, dealer: int, opener: int = UNKNOWN, offered: int = UNKNOWN) -> "State":
        """Before the first call, with every hand hidden. The rules say who opens, unless a seat is given."""
        table = Table.new()
        clear_table(table, int(dealer))
        table.turn = first_caller(rulebook(rules), int(dealer)) if opener == UNKNOWN else opener
        table.offered = offered
        return State(rules, table)

    @staticmethod
    def before_calls(rules: Rules, deal: Deal) -> "State":
        """Where the log does not tell, the maker is taken to have opened, and a free choice of trump to be the offer."""
        after_dealer = first_caller(rulebook(rules), 0)
        dealer = deal.dealer if deal.dealer != UNKNOWN else max(0, deal.maker) - after_dealer & 3
        took_offer = (
            deal.offered == UNKNOWN
            and offers_a_suit(rules)
            and not (deal.forced == 1 and rules.options["may_pass"])
        )
        offered = deal.trump if took_offer else deal.offered
        start = State.start(rules, dealer=dealer, opener=deal.opener, offered=offered)
        return replace(start, hands=tuple(deal.hands.tolist()))

    def with_table(self, **fields: object) -> "State":
        """With other values in the `Table`, such as the match's totals."""
        table = cast(Any, self.table).copy()
        for name, value in fields.items():
            table[name] = value
        return State(self.rules, table, self.hands)

    def with_contract(self, maker: int, trump: int, bid: int = UNKNOWN) -> "State":
        """At the first lead, for a contract that came without calls."""
        state = self.with_table(maker=maker, bid=bid)
        start_play(rulebook(self.rules), state.table, int(trump))
        return state

    def with_hand(self, seat: int, hand: int) -> "State":
        """With this hand as dealt to `seat`, and the others hidden."""
        return replace(self, hands=tuple(hand if other == seat else HIDDEN for other in range(4)))

    def with_hands(self, hands: Sequence[int]) -> "State":
        return replace(self, hands=tuple(hands))

    def seen_by(self, seat: int) -> "State":
        return self.with_hand(seat, self.hands[seat])

    @property
    def turn(self) -> int:
        return int(self.table.turn)

    @property
    def is_calling(self) -> bool:
        return bool(self.table.phase == CALLING)

    @property
    def is_drawing(self) -> bool:
        """Whether the next call is nobody's choice, but names the second suit that is drawn."""
        return self.is_calling and is_drawing(rulebook(self.rules), self.table)

    @property
    def is_naming_trump(self) -> bool:
        return bool(self.table.phase == NAMING_TRUMP)

    @property
    def is_playing(self) -> bool:
        return bool(self.table.phase == PLAYING)

    @property
    def is_over(self) -> bool:
        return self.table.phase in (PLAYED, PASSED_OUT)

    @property
    def scores(self) -> tuple[int, int]:
        """Of teams a and b. They are 0 until the deal is over."""
        return team_scores(rulebook(self.rules), self.table, 0) if self.is_over else (0, 0)

    @property
    def calls(self) -> list[tuple[int, int]]:
        """Each as (seat, call)."""
        made = slice(self.table.calls_made)
        return list(zip(self.table.callers[made].tolist(), self.table.calls[made].tolist(), strict=True))

    @property
    def plays(self) -> list[tuple[int, int]]:
        """Each as (seat, card)."""
        seats = {card: seat for seat in range(4) for card in cards_in(self.table.gone_from[seat])}
        return [(seats[card], card) for card in self.table.plays[: self.table.cards_played].tolist()]

    @property
    def last_trick(self) -> list[tuple[int, int]]:
        """The plays of the trick that the last card went to, which may be full."""
        return self.plays[(self.table.cards_played - 1) // 4 * 4 :]

    def held(self, seat: int) -> int:
        return self.hands[seat] & ~int(self.table.gone)

    @cached_property
    def legal_moves(self) -> list[int]:
        """From low to high."""
        if self.is_over:
            return []
        if self._plays_unseen:
            return list(filter(self._is_legal, range(MOVES)))
        legal = legal_moves(rulebook(self.rules), self.table, self.hands[self.turn])
        return [move for move in range(MOVES) if legal >> move & 1]

    def after(self, *moves: int, players: Sequence[str] = ()) -> "State":
        """Raises `IllegalError`, with the reason, at the first move that is not legal."""
        state = self
        for move in moves:
            if reason := state.why_illegal(move, players):
                raise IllegalError(reason)
            state = state.after_any(move)
        return state

    def why_illegal(self, move: int, players: Sequence[str] = ()) -> str:
        """The rule that forbids a move, or nothing if it is legal. `players` has a name for each seat."""
        move = int(move)
        if self._is_legal(move):
            return ""
        if self.is_playing:
            return self._why_not_played(
                move, players[self.turn] if players else tr("seat {seat}", seat=self.turn)
            )
        if self.is_over:
            return tr("The deal is over.")
        if self.is_naming_trump:
            return tr("The calls are over, and trump is to be named: C, D, H or S.")
        position = self.table.calls_made + 1
        if not self.legal_moves:
            return tr("Call {position} comes when there is nothing left to call for.", position=position)
        return tr(
            "Call {position} cannot be “{call}”. Choose from: {choices}.",
            position=position,
            call=call_label(move),
            choices=listed(map(call_label, self.legal_moves)),
        )

    def _why_not_played(self, card: int, player: str) -> str:
        table = self.table
        values = {
            "trick": table.cards_played // 4 + 1,
            "player": player,
            "card": left_to_right(card_label(card)),
        }
        if table.gone >> card & 1:
            return tr("trick {trick}, {card} was played twice.", **values)
        if self._plays_unseen:
            return tr(
                "trick {trick}, it is the turn of {player}, who cannot have played {card} after the cards so far.",
                **values,
            )
        if not self.hands[self.turn] >> card & 1:
            return tr("trick {trick}, it is the turn of {player}, who does not hold {card}.", **values)
        return tr(self._duty(card).broken, suit=tr(SUIT_NAMES[table.led]), **values)

    def rule_against(self, card: int) -> str:
        """What to tell the player in turn about a card in their hand, or nothing if they may play it."""
        if not self.is_playing:
            return tr("The calls come first.")
        return "" if self._is_legal(card) else tr(self._duty(card).rule, suit=tr(SUIT_NAMES[self.table.led]))

    def _duty(self, card: int) -> Duty:
        return broken_duty(card, mask_of(self.legal_moves), int(self.table.trump), int(self.table.led))

    def after_any(self, move: int) -> "State":
        """After a move that is not checked, such as a revoke."""
        state = self.with_table()
        make_move(rulebook(self.rules), state.table, int(move))
        return state

    @property
    def _plays_unseen(self) -> bool:
        return self.is_playing and self.hands[self.turn] == HIDDEN

    def _is_legal(self, move: int) -> bool:
        if self._plays_unseen:
            return bool(self._may_hold(self.turn) >> move & 1) and self.after_any(move)._can_be_dealt()
        return move in self.legal_moves

    def _may_hold(self, seat: int) -> int:
        """For a seat whose hand is hidden."""
        table = self.table
        shown = 1 << int(table.shown) if table.shown != UNKNOWN and seat != table.dealer else 0
        return game_of(self.rules).pack & ~reduce(
            or_, self.hands, shown | int(table.gone | table.lacks[seat])
        )

    def _can_be_dealt(self) -> bool:
        """Whether the hidden hands can all be filled, which is so if every group of them has enough cards to draw on."""
        needs = [
            (self.rules.tricks - int(self.table.gone_from[seat]).bit_count(), self._may_hold(seat))
            for seat in range(4)
            if self.hands[seat] == HIDDEN
        ]
        return all(
            sum(room for room, _ in group) <= reduce(or_, (cards for _, cards in group)).bit_count()
            for size in range(1, len(needs) + 1)
            for group in combinations(needs, size)
        )


def offers_a_suit(rules: Rules) -> bool:
    return rules.options.get("trump_source") in ("drawn", "rotating")
