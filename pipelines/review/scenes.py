"""A deal step by step: step 0 is the cards as dealt, and each call and each card is one more."""

from typing import NamedTuple

import orjson

from trickbook.engine import friendly
from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS, card_text, cards_in, mask_of
from trickbook.engine.core.deal import CARDS
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.core.table import Table
from trickbook.engine.errors import UsageError
from trickbook.engine.games.play import play_card
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.language import tr
from trickbook.pipelines.review.calls import before_the_calls, calls_of
from trickbook.pipelines.review.judging import opening
from trickbook.pipelines.review.solving import NamedDeal
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.deals import read_deals


class Scene(NamedTuple):
    hands: list[int]  # as still held
    calls: list[tuple[int, int]]  # (seat, call)
    trick: list[tuple[int, int]]  # (seat, card): the trick that the last card was played to
    cards_played: int = 0
    table: Table | None = None  # once the contract is settled
    roem: friendly.Roem | None = None  # once the trick is full


def stored_deal(store: Store, deal_id: int) -> NamedDeal:
    with store.read() as connection:
        batches = list(read_deals(connection, f"deal_id = {deal_id:d}"))
        if not batches:
            raise UsageError(tr("There is no deal {id}.", id=deal_id))
        query = f"SELECT player_0, player_1, player_2, player_3 FROM deals WHERE deal_id = {deal_id:d}"
        [players] = connection.execute(query).fetchall()
    return NamedDeal(batches[0].cohort.rules, batches[0].deals[0], players)


def has_cards(named: NamedDeal) -> bool:
    return bool(named.deal.detail == CARDS)


def log_line(named: NamedDeal) -> str:
    """All that it takes to draw the deal again without its database."""
    rules, deal, players = named
    numbers = {
        name: int(getattr(deal, name)) for name in ("dealer", "opener", "maker", "bid", "forced", "revoke")
    }
    suits = {name: SUITS[suit] for name in ("offered", "trump") if (suit := getattr(deal, name)) != UNKNOWN}
    rest = {
        "passed": bool(deal.passed),
        "players": any(players) and players,
        "hands": [" ".join(map(card_text, cards_in(hand))) for hand in deal.hands],
        "calls": " ".join(map(call_text, deal.calls[: deal.calls_made])),
        "plays": " ".join(map(card_text, deal.plays[: deal.cards_played])),
    }
    known = {name: value for name, value in numbers.items() if value != UNKNOWN}
    return orjson.dumps(
        {"rules": rules.name} | known | suits | {key: each for key, each in rest.items() if each}
    ).decode()


def last_step(named: NamedDeal) -> int:
    return len(calls_of(named.rules, named.deal)) + int(named.deal.cards_played)


def scene_at(named: NamedDeal, step: int) -> Scene:
    rules, deal, _ = named
    every_call, situation, calls = calls_of(rules, deal), before_the_calls(rules, deal), []
    for call in every_call[:step]:
        calls.append((int(situation.now.turn), call))
        situation = situation.then(call)
    if step < len(every_call) or deal.passed:
        return Scene(deal.hands.tolist(), calls, [])
    table, plays = opening(rules, deal, (deal.maker, deal.trump, deal.bid)).table, []
    for card in deal.plays[: step - len(calls)].tolist():
        plays.append((int(table.turn), card))
        play_card(rulebook(rules), table, card)
    trick, roem = plays[(len(plays) - 1) // 4 * 4 :], None
    if len(trick) == 4:
        roem = friendly.roem(rules, [card_text(card) for _, card in trick], trump=SUITS[deal.trump])
    gone = mask_of(card for _, card in plays)
    return Scene([hand & ~gone for hand in deal.hands.tolist()], calls, trick, len(plays), table, roem)
