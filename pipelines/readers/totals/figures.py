"""A player's name and total, as a secretary writes them."""

import re
from functools import lru_cache
from typing import Any

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import listed, tr
from trickbook.pipelines.readers.cells import as_number, is_dash, plain
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import Findings, Place
from trickbook.pipelines.readers.vocabulary import (
    ABSENT,
    PRINTED,
    RESULT_FILLERS,
    RESULT_WORDS,
    TOTAL_WORDS,
    key,
)

NOBODY = (None, None, None)  # as a team: two players and a name
_MARKED = re.compile(r"\( ?([\d.,]+) ?\)|\[([\d.,]+)\]|\*+ ?([\d.,]+)|([\d.,]+) ?\*+")
_FIGURE = re.compile(r"\d(?:[\d.,]*\d)?")
# Not a comma or a joined waw, which stand in one person's name too.
PAIR = re.compile(r"[&+/]| (?:en|and|و) ")
_WORKED_OUT = {word for word, kind in RESULT_WORDS.items() if kind in ("average", "count")}
_FOOTERS = (TOTAL_WORDS | PRINTED | _WORKED_OUT) - {"best", "beste"}  # which are names too
_FOOTER = re.compile(
    r"(?:aantal|عدد|number of) .*|aantal|deelnemers|beste? score|\w*(?:totaal|gemiddelde)|\w+winnaar"
)


def read_total(text: str, findings: Findings) -> tuple[int | None, bool]:
    """A total, or None for an absence; and whether it was credited to someone who did not play."""
    if text.isdecimal() and len(text) < 10:
        return int(text), False
    if not text or is_dash(text) or key(text) in ABSENT:
        return None, False
    if (marked := _MARKED.fullmatch(plain(text))) and (total := as_number(marked[marked.lastindex or 0])):
        findings.note(
            tr(
                "A total in brackets or with a star counts as played, unless it is a round hundred: that is a credit."
            )
        )
        return total, total % 100 == 0
    if (total := as_number(text)) is not None:
        return total, False
    figures, rest = _FIGURE.findall(plain(text)), key(_FIGURE.sub(" ", plain(text)))
    total = as_number(figures[0]) if len(figures) == 1 else None
    if total is None or not (rest in ABSENT or RESULT_WORDS.get(rest) == "points"):
        raise UnreadableError(
            tr(
                "“{text}” is not a total. Write a number, or a dash for someone who was absent.",
                text=text[:40],
            )
        )
    return total, rest in ABSENT


def who(name: str) -> dict[str, Any]:
    """The fields for one player, or for a pair."""
    return {"teams": (name, None)} if PAIR.search(name) else {"players": (name or None, None, None, None)}


@lru_cache(maxsize=4096)
def is_a_footer(label: str) -> bool:
    """Such as `Totaal per avond` or `Hoogste score`."""
    if "&" in label:  # large sheets have very many pairs
        return False
    words = set(key(label).split()) - RESULT_FILLERS - {"op", "on"}
    is_known = words & _FOOTERS and all(word in _FOOTERS or word in RESULT_WORDS for word in words)
    return bool(is_known or _FOOTER.fullmatch(key(label)))


def not_a_result(place: Place, written: Cells) -> str:
    return tr(
        "{place} is not a result, and is left out: “{text}”.",
        place=place,
        text=listed(filter(None, written))[:60],
    )
