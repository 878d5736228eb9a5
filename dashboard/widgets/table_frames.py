"""What the card table shows of a state. A hand that the state hides cannot reach the browser."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, TypeAlias

from trickbook.engine.core.calls import PLAY, SUIT_CALL, call_label
from trickbook.engine.core.cards import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    RANKS,
    SPADES,
    SUIT_NAMES,
    SUIT_WIDTH,
    SUITS,
    card_label,
    card_text,
    cards_in,
)
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import isolated, later, left_to_right, listed, number, tr
from trickbook.engine.state import State
from trickbook.pipelines.review.scenes import trick_roem
from trickbook.pipelines.review.words import roem_text, seat_name, trick_text
from trickbook.pipelines.strategy.words import contract_label

Drawn: TypeAlias = dict[str, Any]

SUIT_ORDER = (SPADES, HEARTS, CLUBS, DIAMONDS)  # the colours alternate
_CLOCKWISE = ("bottom", "left", "top", "right")
_COURT = {"J": later("jack"), "Q": later("queen"), "K": later("king"), "A": later("ace")}
_MOST_CALLS = 3  # of one player


class Names(NamedTuple):
    seats: tuple[str, ...]
    teams: tuple[str, str]

    @staticmethod
    def of(rules: Rules, players: Sequence[str | None] = (None,) * 4) -> "Names":
        seats = tuple(seat_name(rules, seat, name) for seat, name in enumerate(players))
        a, b = (f"{isolated(seats[team])} & {isolated(seats[team + 2])}" for team in (0, 1))
        return Names(seats, (a, b))


def frame(
    state: State,
    names: Names,
    *,
    says: str | None = None,
    marked: Collection[int] = (),
    gathered: bool = False,
    as_dealt: bool = False,
    own: int | None = None,
) -> Drawn:
    """A full trick lies on the table until it is `gathered`. The `own` seat's cards are drawn under the table."""
    table, plays = state.table, state.plays
    trick = [] if gathered else state.last_trick
    played = {seat: (order, card) for order, (seat, card) in enumerate(trick)}
    seats = []
    for seat in range(4):
        order, card = played.get(seat, (0, None))
        hand = state.hands[seat] if as_dealt else 0 if seat == own else state.held(seat)
        left = state.rules.tricks - int(table.gone_from[seat]).bit_count()
        roles = [tr("dealer")] * (seat == int(table.dealer))
        roles += [tr("maker")] * (seat == int(table.maker) and _has_trump(state))
        calls = [left_to_right(call_label(call)) for caller, call in state.calls if caller == seat]
        seats.append(
            {
                "place": _place(state.rules, seat),
                "name": names.seats[seat],
                "role": listed(roles),
                "calls": listed(calls[-_MOST_CALLS:]),
                "inTurn": seat == state.turn and not state.is_over,
                "cards": [face(each, each in marked) for each in in_order(state, hand)],
                "backs": 0 if state.hands[seat] else left,
                "played": None if card is None else face(card, len(trick) == 4 and seat == table.winner),
                "order": order,
                "isNew": bool(trick) and order == len(trick) - 1,
            }
        )
    earlier = plays[: len(plays) - len(trick)][-4:]
    return {
        "seats": seats,
        "corners": _corners(state, names, earlier),
        "says": last_move(state, names, own) if says is None else says,
    }


def face(card: int, marked: bool = False) -> Drawn:
    rank = card_label(card)[:-1]
    name = tr(
        "{rank} of {suit}", rank=tr(_COURT.get(rank, "")) or rank, suit=tr(SUIT_NAMES[card // SUIT_WIDTH])
    )
    return {"card": card_text(card), "name": name, "marked": bool(marked)}


def in_order(state: State, cards: int) -> list[int]:
    """By suit, and from high to low as they rank in this deal."""
    game = game_of(state.rules)

    def place(card: int) -> tuple[int, int]:
        suit, rank = divmod(card, SUIT_WIDTH)
        ranks = game.trump_ranks if suit == state.table.trump and _has_trump(state) else game.plain_ranks
        return SUIT_ORDER.index(suit), list(ranks).index(RANKS[rank])

    return sorted(cards_in(cards), key=place)


def call_name(state: State, move: int) -> str:
    """For the button that makes a call or names trump."""
    if state.is_naming_trump:
        return contract_label(move)
    if move == PLAY:
        return tr("play {suit}", suit=contract_label(state.table.offered))
    return contract_label(move - SUIT_CALL) if move - SUIT_CALL in range(len(SUITS)) else call_label(move)


def last_move(state: State, names: Names, own: int | None = None) -> str:
    """It speaks to the player in the `own` seat."""
    table = state.table
    if roem := trick_roem(state):
        if table.winner != own:
            return trick_text(names.seats[table.winner], roem)
        return tr("Your trick, with {roem}.", roem=roem_text(roem)) if roem.points else tr("Your trick.")
    if state.plays:
        seat, card = state.plays[-1]
        return f"{isolated(names.seats[seat])}: {face(card)['name']}."
    if _has_trump(state):
        if table.maker == own:
            return tr("Your contract: {contract}.", contract=contract_of(state))
        return tr(
            "Contract: {contract}, by {name}.", contract=contract_of(state), name=names.seats[table.maker]
        )
    if state.calls:
        seat, call = state.calls[-1]
        return f"{isolated(names.seats[seat])}: {left_to_right(call_label(call))}."
    return ""


def contract_of(state: State) -> str:
    return contract_label(state.table.trump, state.table.bid)


def _has_trump(state: State) -> bool:
    return bool(state.table.trump != UNKNOWN) and not state.is_calling


def _place(rules: Rules, seat: int) -> str:
    return _CLOCKWISE[seat if game_of(rules).clockwise else -seat]


def _corners(state: State, names: Names, last_trick: Sequence[tuple[int, int]]) -> list[Drawn]:
    table, game = state.table, game_of(state.rules)
    if not _has_trump(state):
        if table.offered == UNKNOWN:
            return []
        return [{"place": "top-left", "title": tr("Offered"), "lines": [contract_label(table.offered)]}]
    corners: list[Drawn] = [
        {
            "place": "top-left",
            "title": tr("Contract") if state.rules.has_bids else tr("Trump"),
            "lines": [contract_of(state)],
            "cards": [] if table.shown == UNKNOWN else [face(int(table.shown))],
        }
    ]
    if last_trick:
        winner = int(table.trick_winners) >> 2 * (state.plays.index(last_trick[0]) // 4) & 3
        cards = [face(card, seat == winner) for seat, card in last_trick]
        corners.append({"place": "top-right", "title": tr("Last trick"), "cards": cards})
    for team, place in enumerate(("bottom-left", "bottom-right")):
        lines = [tr("Tricks: {count}", count=number(table.tricks[team]))] * state.rules.has_bids
        lines += [tr("Points: {count}", count=number(table.points[team]))] * game.has_card_points
        lines += [tr("Roem: {count}", count=number(table.roem[team]))] * bool(table.roem[team])
        corners.append({"place": place, "title": names.teams[team], "lines": lines})
    return corners
