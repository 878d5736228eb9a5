"""The words on score sheets, in English, Dutch and Arabic. They match whole, never nearly."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from trickbook.engine.core.cards import CARDS, CLUBS, DIAMONDS, HEARTS, SPADES, SUITS
from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import plain, words

Meaning = TypeVar("Meaning")


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """A word or phrase as it is looked up: plain, without punctuation or the Arabic article."""
    return " ".join(word.removeprefix("ال") if len(word) > 3 else word for word in words(text))


def lexicon(entries: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {key(word): meaning for meaning, listed in entries.items() for word in listed.split(",")}


_SUIT_WORDS = lexicon(
    {
        SPADES: "s, spades, spade, schoppen, schop, بستوني, سبيد, سبيت",
        HEARTS: "h, hearts, heart, harten, hart, كبة, كوبة, هارت, هاص",
        DIAMONDS: "d, r, diamonds, diamond, ruiten, ruit, ديناري, كارو, ديمن",
        CLUBS: "c, k, clubs, club, klaveren, klaver, klavers, سباتي, اسباتي, سنك, تريفل, شريا, كلفس",
    }
)
_SUIT_SYMBOLS = {symbol: index % 4 for index, symbol in enumerate("♣♦♥♠♧♢♡♤")} | {"❤": HEARTS}
_DUTCH_RANKS = {"B": "J", "V": "Q", "H": "K", "10": "T"}
_DUTCH_CARD = re.compile(r"([krhs♣♦♥♠]?)(10|[2-9TBVHA])([krhs♣♦♥♠]?)")

TEAMS = lexicon(
    {
        0: "a, us, we, wij, ons, onze, ours, our, ns, n s, nz, n z, north south, noord zuid,"
        "لنا, إلنا, نحن, احنا, فريقنا, أ",
        1: "b, them, they, zij, hun, hen, jullie, hullie, theirs, their, ew, e w, ow, o w, east west, oost west,"
        "لهم, هم, فريقهم, ب",
    }
)
COMPASS = lexicon(
    {
        0: "n, north, noord, شمال",
        1: "e, o, east, oost, شرق",
        2: "s, z, south, zuid, جنوب",
        3: "w, west, غرب",
    }
)
YES_OR_NO = lexicon(
    {
        True: "true, 1, yes, y, ja, j, waar, نعم",
        False: "false, 0, no, n, nee, onwaar, لا",
    }
)
ORDINALS = lexicon({"1": "أول", "2": "ثاني"})
PASSES = lexicon(
    {
        True: "pass, passed, all pass, all passed, redeal, pas, gepast, rondpas, باس, باص, الكل باس, الكل باص, تمرير"
    }
)


def read_suit(text: str) -> int:
    found = {_SUIT_SYMBOLS[symbol] for symbol in text if symbol in _SUIT_SYMBOLS}
    if key(text):
        found.add(_SUIT_WORDS.get(key(text), -1))
    if len(found) != 1 or -1 in found:
        raise UnreadableError(
            tr("“{text}” is not a suit. Write its name, its symbol, or C, D, H or S.", text=text[:40])
        )
    return found.pop()


def dutch_card(text: str) -> int | None:
    """Ranks are capitals and suits are not, so `Hh` is the king of hearts and `kB` the jack of clubs."""
    found = _DUTCH_CARD.fullmatch(text)
    if not found or len(found[1] + found[3]) != 1:
        return None
    return CARDS[_DUTCH_RANKS.get(found[2], found[2]) + SUITS[read_suit(plain(found[1] + found[3]))]]
