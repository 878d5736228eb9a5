"""The rules for people: cards in and out as text, such as "AH 7C"."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from trickbook.engine.checking.explain import explain
from trickbook.engine.checking.replay import check_deals
from trickbook.engine.core.cards import SUITS, card_label, card_text, mask_of, parse_cards, parse_suit
from trickbook.engine.core.deal import Deal, blank_deals
from trickbook.engine.core.table import Table, clear_table
from trickbook.engine.errors import IllegalError
from trickbook.engine.games import play
from trickbook.engine.games.klaverjas.roem import KINDS, roem_kinds, roem_points
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, tr

Cards: TypeAlias = str | Iterable[str]


@dataclass(frozen=True)
class Roem:
    points: int
    kinds: tuple[str, ...]


@dataclass(frozen=True)
class Trick:
    leader: int
    cards: tuple[str, ...]
    winner: int
    points: int
    roem: Roem


@dataclass(frozen=True)
class Replay:
    """A deal played through. Pairs are by team, seats 0 and 2 first."""

    tricks: tuple[Trick, ...]
    tricks_won: tuple[int, int]
    points: tuple[int, int]
    roem: tuple[int, int]
    made: bool
    score: tuple[int, int]


def legal_cards(rules: Rules | str, hand: Cards, *, trump: str, trick: Cards = ()) -> list[str]:
    """The cards of `hand` that may be played after those in `trick`."""
    rules, held, played = Rules.of(rules), parse_cards(hand), parse_cards(trick)
    check_distinct(rules, held + played)
    if len(played) > 3:
        raise IllegalError(tr("The trick already has its four cards."))
    book, table = rulebook(rules), Table.new()
    clear_table(table, 0)
    table.trump = parse_suit(trump)
    for card in played:
        play.play_card(book, table, card)
    legal = play.legal_cards(book, table, mask_of(held))
    return [card_text(card) for card in held if legal >> card & 1]


def roem(rules: Rules | str, trick: Cards, *, trump: str) -> Roem:
    """The roem in the four cards of a trick."""
    rules, cards, suit = Rules.of(rules), parse_cards(trick), parse_suit(trump)
    check_distinct(rules, cards)
    if len(cards) != 4:
        raise IllegalError(tr("A trick has four cards, not {count}.", count=len(cards)))
    if not game_of(rules).has_roem:
        return Roem(0, ())
    kinds = roem_kinds(rulebook(rules), suit, mask_of(cards))
    points = roem_points(rulebook(rules), mask_of(cards), kinds)
    return Roem(points, tuple(name for name, bit in KINDS.items() if kinds & bit))


def replay(
    rules: Rules | str,
    plays: Cards,
    *,
    trump: str,
    dealer: int,
    maker: int,
    bid: int | None = None,
    hands: Sequence[Cards] = (),
) -> Replay:
    """Check and score a whole deal, or raise `IllegalError` at the first thing wrong with it."""
    rules, cards, deals = Rules.of(rules), parse_cards(plays), blank_deals(1)
    check_distinct(rules, cards)
    if not cards or len(hands) not in (0, 4) or {dealer, maker} - {0, 1, 2, 3} or not 0 <= (bid or 0) <= 13:
        raise IllegalError(
            tr("A deal needs its plays, seats from 0 to 3, four hands or none, and a bid up to 13.")
        )
    deal: Deal = deals[0]
    deal.dealer, deal.maker, deal.trump = dealer, maker, parse_suit(trump)
    deal.plays[: len(cards)], deal.cards_played = cards, len(cards)
    if bid is not None:
        deal.bid = bid
    for seat, hand in enumerate(hands):
        deal.hands[seat] = mask_of(check_distinct(rules, parse_cards(hand)))
    fault = check_deals(rules, deals)[0]
    if fault.wrong:
        raise IllegalError(explain(rules, deal, fault))
    won, points, claimed, score = (
        (int(a), int(b)) for a, b in (deal.tricks, deal.points.clip(0), deal.roem.clip(0), deal.score)
    )
    return Replay(tricks_of(rules, deal), won, points, claimed, bool(deal.made), score)


def tricks_of(rules: Rules, deal: Deal) -> tuple[Trick, ...]:
    """The finished tricks of a deal that has been checked or simulated."""
    tricks = []
    leader = int(deal.maker if game_of(rules).maker_leads else (deal.dealer + 1) % 4)
    for index in range(deal.cards_played // 4):
        cards = tuple(map(card_text, deal.plays[4 * index : 4 * index + 4]))
        winner = int(deal.trick_winners) >> 2 * index & 3
        points = max(0, int(deal.trick_points)) >> 7 * index & 127
        tricks.append(Trick(leader, cards, winner, points, roem(rules, cards, trump=SUITS[deal.trump])))
        leader = winner
    return tuple(tricks)


def check_distinct(rules: Rules, cards: list[int]) -> list[int]:
    """Refuse a card that is given twice, or that this game is played without."""
    for index, card in enumerate(cards):
        if card in cards[:index]:
            raise IllegalError(tr("{card} is given twice.", card=card_label(card)))
        if not game_of(rules).pack >> card & 1:
            message = later("{card} is not in the pack of {game}, which runs from 7 to ace.")
            raise IllegalError(tr(message, card=card_label(card), game=tr(game_of(rules).title)))
    return cards
