"""Cards and their text. A card is 16 * suit + rank, and a set of cards is a mask of those bits."""

from collections.abc import Iterable

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import later, tr

RANKS = "23456789TJQKA"
SUITS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = (later("clubs"), later("diamonds"), later("hearts"), later("spades"))

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(5, 13)

SUIT_WIDTH = 16
ONE_SUIT = 0x1FFF
EVERY_SUIT = 0x0001_0001_0001_0001  # shifted by a rank, the four cards of that rank
FULL_PACK = ONE_SUIT * EVERY_SUIT


CARDS = {rank + suit: SUIT_WIDTH * SUITS.index(suit) + RANKS.index(rank) for suit in SUITS for rank in RANKS}
_TEXTS = {card: text for text, card in CARDS.items()}
_PLAIN_SPELLING = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤,", SUITS + SUITS + " ", "\ufe0e\ufe0f")


def parse_card(text: str) -> int:
    """Read `KS`, and also `ks`, `10S` or `K♠`."""
    card = CARDS.get(text.strip().translate(_PLAIN_SPELLING).upper().replace("10", "T"))
    if card is None:
        raise UnreadableError(
            tr(
                "“{text}” is not a card. Write a rank (23456789TJQKA) and a suit (CDHS), such as KS.",
                text=text[:20],
            )
        )
    return card


def parse_cards(cards: str | Iterable[str]) -> list[int]:
    words = cards.replace(",", " ").split() if isinstance(cards, str) else cards
    return [parse_card(word) for word in words]


def parse_suit(text: str) -> int:
    letter = text.strip().translate(_PLAIN_SPELLING).upper()
    if len(letter) != 1 or letter not in SUITS:
        raise UnreadableError(tr("“{text}” is not a suit. Write C, D, H or S.", text=text[:20]))
    return SUITS.index(letter)


def card_text(card: int) -> str:
    """As a log writes it: `TS`."""
    return _TEXTS[int(card)]


def card_label(card: int) -> str:
    """As a player reads it: `10♠`."""
    suit, rank = divmod(int(card), SUIT_WIDTH)
    return RANKS[rank].replace("T", "10") + SUIT_SYMBOLS[suit]


def mask_of(cards: Iterable[int]) -> int:
    return sum(1 << card for card in {int(card) for card in cards})


def cards_in(mask: int) -> list[int]:
    """Spades first, and high to low within a suit."""
    return [card for card in reversed(_TEXTS) if int(mask) >> card & 1]
