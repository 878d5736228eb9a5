"""A deal step by step: step 0 is the cards as dealt, and each call and each card is one more."""

from typing import NamedTuple

import numpy as np
import orjson

from trickbook.engine import public
from trickbook.engine.checking.replay import check_deals
from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS, card_text, cards_in
from trickbook.engine.core.deal import CARDS, Deal
from trickbook.engine.core.records import UNKNOWN, layout
from trickbook.engine.core.table import Table
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import tr
from trickbook.engine.state import State
from trickbook.pipelines.batch import opponent_in
from trickbook.pipelines.review.calls import calls_of
from trickbook.pipelines.review.positions import NamedDeal, read_one
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.deals import read_deal


class Scene(NamedTuple):
    hands: list[int]  # as still held
    calls: list[tuple[int, int]]  # (seat, call)
    trick: list[tuple[int, int]]  # (seat, card): the trick that the last card was played to
    cards_played: int = 0
    table: Table | None = None  # once the contract is settled
    roem: public.Roem | None = None  # once the trick is full


def stored_deal(store: Store, deal_id: int) -> NamedDeal:
    with store.read() as connection:
        batch = read_deal(connection, deal_id)
        [players] = store.rows(
            "SELECT player_0, player_1, player_2, player_3 FROM deals WHERE deal_id = ?", deal_id
        )
    if batch.labels is not None and opponent_in(batch.cohort.bots):
        players = (batch.labels["team_a"][0].as_py(), None, None, None)
    return NamedDeal(batch.cohort.rules, batch.deals[0], players)


def shared_deal(line: str) -> NamedDeal:
    """What `log_line` wrote. A whole deal is scored."""
    named = read_one(line, None, Rules.of)
    if not named.deal.hands[0]:
        raise UsageError(tr("the hands are missing. Give them, or give every card that was played."))
    deals = np.array([named.deal], layout(Deal))
    if is_complete(named):
        check_deals(named.rules, deals)
    deals["detail"] = CARDS
    return named._replace(deal=deals[0])


def is_complete(named: NamedDeal) -> bool:
    """Whether it is a deal that has ended, and no position on the way."""
    deal = named.deal
    return bool(deal.passed or deal.revoke != UNKNOWN or deal.cards_played == 4 * named.rules.tricks)


def has_cards(named: NamedDeal) -> bool:
    return bool(named.deal.detail == CARDS)


def log_line(named: NamedDeal) -> str:
    """All that it takes to draw the deal again without its database."""
    rules, deal, players = named
    numbered = "dealer", "opener", "maker", "bid", "forced", "revoke", "doubled"
    numbers = {name: int(value) for name in numbered if (value := getattr(deal, name)) != UNKNOWN}
    suits = {name: SUITS[suit] for name in ("offered", "trump") if (suit := getattr(deal, name)) != UNKNOWN}
    rest = {
        "passed": bool(deal.passed),
        "players": any(players) and players,
        "hands": [" ".join(map(card_text, cards_in(hand))) for hand in deal.hands],
        "calls": " ".join(map(call_text, deal.calls[: deal.calls_made])),
        "plays": " ".join(map(card_text, deal.plays[: deal.cards_played])),
    }
    given = {key: each for key, each in rest.items() if each}
    return orjson.dumps({"rules": rules.name} | numbers | suits | given).decode()


def last_step(named: NamedDeal) -> int:
    return len(calls_of(named.rules, named.deal)) + int(named.deal.cards_played)


def state_at(named: NamedDeal, step: int) -> State:
    rules, deal, _ = named
    every_call = calls_of(rules, deal)
    state = State.before_calls(rules, deal).after(*every_call[:step])
    if step < len(every_call) or deal.passed:
        return state
    state = state.with_contract(deal.maker, deal.trump, deal.bid)
    for card in deal.plays[: step - len(every_call)].tolist():
        state = state.after_any(card)  # a revoke is shown as it was played
    return state


def scene_at(named: NamedDeal, step: int) -> Scene:
    state = state_at(named, step)
    if step < len(calls_of(named.rules, named.deal)) or named.deal.passed:
        return Scene(list(state.hands), state.calls, [])
    held = list(map(state.held, range(4)))
    return Scene(held, state.calls, state.last_trick, len(state.plays), state.table, trick_roem(state))


def scene_to_choose_in(named: NamedDeal, step: int) -> Scene:
    """As the player in turn has it: a full trick has been gathered."""
    scene = scene_at(named, step)
    return scene._replace(trick=[], roem=None) if len(scene.trick) == 4 else scene


def trick_roem(state: State) -> public.Roem | None:
    """In the trick that the last card has filled, if it has."""
    cards = [card_text(card) for _, card in state.last_trick]
    return public.roem(state.rules, cards, trump=SUITS[state.table.trump]) if len(cards) == 4 else None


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
