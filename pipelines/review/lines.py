"""A deal's play, trick by trick, as one seat counts it."""

from typing import NamedTuple

from trickbook.engine.games.rules import game_of
from trickbook.pipelines.review.positions import NamedDeal
from trickbook.pipelines.review.scenes import last_step, state_at


class PlayedTrick(NamedTuple):
    cards: list[int]  # in the order played
    winning_place: int | None  # from 0, once the trick is full
    # What each team has so far: tricks where those decide the contract, and otherwise points and roem.
    ours: int
    theirs: int


def played_tricks(named: NamedDeal, seat: int, cards: int | None = None) -> list[PlayedTrick]:
    """Of all the cards that were played, or of the first `cards`."""
    rules, deal, _ = named
    plays = deal.plays[: deal.cards_played].tolist()
    state, found = state_at(named, last_step(named) - len(plays)), []
    by_tricks, plays = rules.has_bids or not game_of(rules).has_card_points, plays[:cards]
    for start in range(0, len(plays), 4):
        trick, leader = plays[start : start + 4], state.turn
        for card in trick:
            state = state.after_any(card)
        table = state.table
        taken = (table.tricks if by_tricks else table.points + table.roem).tolist()
        winning_place = (int(table.winner) - leader) % 4 if len(trick) == 4 else None
        found.append(PlayedTrick(trick, winning_place, taken[seat % 2], taken[1 - seat % 2]))
    return found
