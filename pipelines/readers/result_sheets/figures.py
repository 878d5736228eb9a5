"""A player's name and total, as a secretary writes them."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import as_number, is_as_above, is_dash, is_error, plain, whole_number
from trickbook.pipelines.readers.tables.columns import is_tick
from trickbook.pipelines.readers.vocabulary import (
    ABSENT,
    PRINTED,
    RESULT_FILLERS,
    RESULT_WORDS,
    STANDINGS,
    TOTAL_WORDS,
    YES_OR_NO,
    key,
)

NOBODY = (None, None, None)  # as a team: two players and a name
_MARKED = re.compile(r"\( ?([\d.,]+) ?\)|\[([\d.,]+)\]|\*+ ?([\d.,]+)|([\d.,]+) ?\*+")
_FIGURE = re.compile(r"\d(?:[\d.,]*\d)?")
_DECIMAL = re.compile(r"(-?\d{1,2}(?:[.,٬]\d{3})|-?\d{1,6})[.,٫](\d+)")
# Not a comma or a joined waw, which stand in one person's name too.
PAIR = re.compile(r"[&+/]| (?:en|and|و) ")
_WORKED_OUT = {word for word, kind in RESULT_WORDS.items() if kind in ("average", "count")}
_FOOTERS = (TOTAL_WORDS | PRINTED | _WORKED_OUT) - {"best", "beste"}  # which are names too
_FOOTER = re.compile(
    r"(?:aantal|عدد|number of) .*|aantal|deelnemers|beste? score|\w*(?:totaal|gemiddelde)|\w+winnaar"
)


class Total(NamedTuple):
    points: int | None  # None for an absence
    credited: bool = False  # to someone who did not play
    is_marked: bool = False  # with brackets or a star


def read_total(text: str) -> Total:
    if text.isdecimal() and len(text) < 10:
        return Total(int(text))
    if not text or is_dash(text) or key(text) in ABSENT:
        return Total(None)
    if (marked := _MARKED.fullmatch(plain(text))) and (total := as_number(marked[marked.lastindex or 0])):
        return Total(total, total % 100 == 0, is_marked=True)
    if (total := as_number(text)) is not None:
        return Total(total)
    figures, rest = _FIGURE.findall(plain(text)), key(_FIGURE.sub(" ", plain(text)))
    total = as_number(figures[0]) if len(figures) == 1 else None
    if total is None or not (rest in ABSENT or RESULT_WORDS.get(rest) == "points"):
        raise UnreadableError(
            tr(
                "“{text}” is not a total. Write a number, or a dash for someone who was absent.",
                text=text[:40],
            )
        )
    return Total(total, rest in ABSENT)


@lru_cache(maxsize=8192)
def figure_in(text: str) -> float | None:
    """For checking a sheet's sums, so also an average's decimals."""
    try:
        return read_total(text).points
    except UnreadableError:
        found = _DECIMAL.fullmatch(plain(text))
        return found and float(f"{as_number(found[1])}.{found[2]}")


def amount_in(text: str) -> float | None:
    """What a cell might add to a total: its figure, its strokes or its tick, or the one figure in a remark."""
    if is_tick(text) and as_number(text) is None:
        return int(YES_OR_NO.get(key(text), max(1, len(re.findall("[i|x]", plain(text))))))
    figures = re.findall(r"-?\d+", plain(text[:200]))
    return figure_in(text) or (as_number(figures[0]) if len(figures) == 1 else None)


def read_count(text: str) -> int:
    """Of marsen, which may be tallied, or of roem or penalty points."""
    if is_as_above(text) or is_error(text) or (key(text) in ABSENT and not is_tick(text)):
        return 0
    return round(amount_in(text) or 0) if is_tick(text) else whole_number(text)


def is_unreadable(text: str) -> bool:
    return bool(text) and figure_in(text) is None and not (is_dash(text) or key(text) in ABSENT)


def who(name: str) -> dict[str, Any]:
    """The fields for one player, or for a pair."""
    return {"teams": (name, None)} if PAIR.search(name) else {"players": (name or None, None, None, None)}


@lru_cache(maxsize=4096)
def is_a_footer(label: str) -> bool:
    """Such as `Totaal per avond` or `Hoogste score`."""
    if "&" in label:  # large sheets have very many pairs
        return False
    words = {word for word in key(label).split() if not word.isdecimal()} - RESULT_FILLERS - {"op", "on"}
    is_known = words & _FOOTERS and all(word in _FOOTERS or word in RESULT_WORDS for word in words)
    return bool(is_known or _FOOTER.fullmatch(key(label)))


def says_sum(label: str) -> bool:
    has_the_word = any(word in TOTAL_WORDS or word.endswith("totaal") for word in key(label).split())
    return has_the_word and not says_average(label)


def says_average(text: str) -> bool:
    return any(
        RESULT_WORDS.get(word) == "average" or "gemiddelde" in word for word in key(text[:200]).split()
    )


def only_averages() -> UnreadableError:
    return UnreadableError(
        tr("These are a season's averages, and not an evening's totals. Import the evenings themselves.")
    )


def says_standings(title: str) -> bool:
    return not STANDINGS.isdisjoint(key(title[:200]).split())
