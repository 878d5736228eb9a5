"""Reading each field of the log format, leniently but never by guessing.

Most readers first try the form that an export writes, since a log may have millions of lines.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from trickbook.engine.core.calls import CALLS, MOST_CALLS, parse_call
from trickbook.engine.core.cards import CARDS, card_label, mask_of, parse_card
from trickbook.engine.core.deal import DETAILS
from trickbook.engine.errors import IllegalError, UnreadableError
from trickbook.engine.games.klaverjas.scoring import FACTORS
from trickbook.engine.language import later, left_to_right, listed, tr
from trickbook.pipelines.readers.cells import as_number, is_dash, out_of_range, plain, tidy
from trickbook.pipelines.readers.result_sheets.sizes import LARGEST_TOTAL, RESULT_DETAILS
from trickbook.pipelines.readers.vocabulary import TEAMS, YES_OR_NO, dutch_card, key, read_suit
from trickbook.pipelines.store.results import ADJUSTMENT, CARRIED

# The details that add to a player's total, and to no evening.
AMOUNTS = {CARRIED: later("carried forward"), ADJUSTMENT: later("penalty or bonus")}
WITHOUT_DEALS = (*RESULT_DETAILS, *AMOUNTS)
_LARGEST_AMOUNT = 10_000_000
_BITS = {text: 1 << card for text, card in CARDS.items()}
_WORD = re.compile(r"[^\s,;]+")


def shown(value: object) -> str:
    return str(value)[:40]


def whole(low: int, high: int, value: object) -> int:
    if type(value) is int and low <= value <= high:
        return value
    number = value if type(value) is int else as_number(str(value)) if type(value) in (str, float) else None
    if number is None or not low <= number <= high:
        raise out_of_range(shown(value), low, high)
    return number


def flag(value: object) -> bool:
    if isinstance(value, bool):
        return value
    answer = YES_OR_NO.get(key(shown(value).removesuffix(".0")))
    if answer is None:
        raise _not_one_of(value, ("true", "false"))
    return answer


def team(value: object) -> int:
    if key(shown(value)) not in TEAMS:
        raise _not_one_of(value, "ab")
    return TEAMS[key(shown(value))]


def suit(value: object) -> int:
    return read_suit(shown(value))


def doubling(value: object) -> int:
    """A factor, or true for a plain kraak."""
    if isinstance(value, bool):
        return 1 + value
    return int(one_of(("1", *map(str, FACTORS)), shown(value).removesuffix(".0")))


def one_of(choices: Sequence[str], value: object) -> str:
    if type(value) is str and value in choices:
        return value
    if plain(shown(value)) not in choices:
        raise _not_one_of(value, choices)
    return plain(shown(value))


def _not_one_of(value: object, choices: Sequence[str]) -> UnreadableError:
    return UnreadableError(
        tr("“{text}” is not one of: {choices}.", text=shown(value), choices=listed(choices))
    )


def text(value: object) -> str:
    if type(value) not in (str, int, float):
        raise UnreadableError(tr("“{text}” should be plain text.", text=shown(value)))
    return str(value)


def _list(length: int, value: object) -> Sequence[Any]:
    if not isinstance(value, (list, tuple)) or len(value) != length:
        raise UnreadableError(tr("“{text}” should be a list of {length}.", text=shown(value), length=length))
    return value


def pair(low: int, high: int, value: object) -> tuple[int | None, int | None]:
    a, b = _list(2, value)
    if type(a) is type(b) is int and low <= a <= high and low <= b <= high:
        return a, b
    return _share(low, high, a), _share(low, high, b)


def _share(low: int, high: int, value: object) -> int | None:
    if value is None or value == "" or (isinstance(value, str) and is_dash(value)):
        return None
    return whole(low, high, value)


def names(count: int, value: object) -> tuple[str | None, ...]:
    return tuple([name if name is None or type(name) is str else text(name) for name in _list(count, value)])


def teams(value: object) -> tuple[str | None, ...]:
    return names(
        2, [" & ".join(map(text, each)) if isinstance(each, list) else each for each in _list(2, value)]
    )


def _words(value: object) -> list[str]:
    joined = " ".join(map(text, value)) if isinstance(value, list) else text(value)
    return _WORD.findall(tidy(joined).replace("\ufe0f", ""))


def _cards(groups: Sequence[object]) -> list[list[int]]:
    """Cards in English, or else all of them in Dutch."""
    written = [_words("" if group is None else group) for group in groups]
    try:
        return [[parse_card(word) for word in group] for group in written]
    except UnreadableError:
        dutch = [[card for card in map(dutch_card, group) if card is not None] for group in written]
        if list(map(len, dutch)) != list(map(len, written)):
            raise
        return dutch


def hands(value: object) -> list[int]:
    try:
        written = [hand.split() for hand in _list(4, value)]
        masks = [sum(map(_BITS.__getitem__, cards)) for cards in written]
        # A card that is in a hand twice carries into another bit.
        if sum(map(int.bit_count, masks)) == sum(map(len, written)):
            return masks
    except (KeyError, AttributeError):
        pass
    masks = []
    for cards in _cards(_list(4, value)):
        if len(set(cards)) < len(cards):
            twice = left_to_right(card_label(next(card for card in cards if cards.count(card) > 1)))
            raise IllegalError(tr("{card} was dealt twice. Every card belongs in one hand.", card=twice))
        masks.append(mask_of(cards))
    return masks


def plays(value: object) -> bytes:
    if isinstance(value, str) and None not in (cards := list(map(CARDS.get, value.split()))):
        return _at_most(len(CARDS), cast(list[int], cards))
    if isinstance(value, list):  # of cards, or of tricks
        value = [word for each in value for word in _words(each)]
    return _at_most(len(CARDS), _cards([value])[0])


def calls(value: object) -> bytes:
    try:
        return _at_most(
            MOST_CALLS, [CALLS[call] for call in (value if isinstance(value, list) else text(value).split())]
        )
    except (KeyError, TypeError):
        return _at_most(MOST_CALLS, [parse_call(plain(word)) for word in _words(value)])


def _at_most(most: int, items: list[int]) -> bytes:
    if len(items) > most:
        raise UnreadableError(
            tr("there are {count}, but a deal has at most {most}.", count=len(items), most=most)
        )
    return bytes(items)


def options(value: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, dict):
        raise UnreadableError(
            tr("“{text}” should be an object of options and their values.", text=shown(value))
        )
    return tuple([(plain(name), str(setting)) for name, setting in value.items()])


_seat = partial(whole, 0, 3)
_count = partial(whole, 1, 2**31 - 1)
READERS: dict[str, Callable[[object], Any]] = {
    "rules": text,
    "options": options,
    "match": text,
    "deal": _count,
    "date": text,
    "players": partial(names, 4),
    "teams": teams,
    "detail": partial(one_of, (*DETAILS, *WITHOUT_DEALS)),
    "hands": hands,
    "calls": calls,
    "plays": plays,
    "offered": suit,
    "trump": suit,
    "bid": partial(whole, 0, 99),
    "tricks": partial(pair, 0, 13),
    "points": partial(pair, 0, 9999),
    "roem": partial(pair, 0, 9999),
    "roem_total": partial(whole, 0, 9999),
    "score": partial(pair, -LARGEST_TOTAL, LARGEST_TOTAL),
    "competition": text,
    "evening": text,
    "round": partial(whole, 0, 999_999),
    "winner": partial(one_of, ("a", "b", "draw")),
    "pits": partial(pair, 0, 999),
    "origin": partial(one_of, ("imported", "simulated", "made-up", "played")),
    "bots": text,
    "bots_version": _count,
    "seed": partial(whole, 0, 2**63 - 1),
    **dict.fromkeys(("dealer", "opener", "maker", "revoke"), _seat),
    **dict.fromkeys(("maker_team", "revoke_team"), team),
    **dict.fromkeys(("passed", "forced", "made", "pit", "uncertain", "roem_kept", "ends_match"), flag),
    **dict.fromkeys(("credited", "helped", "own_scoring"), flag),
    "doubled": doubling,
}
AMOUNT_READERS = READERS | {"score": partial(pair, -_LARGEST_AMOUNT, _LARGEST_AMOUNT)}
