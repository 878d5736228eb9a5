"""Nat, pit and revoke marks, and tallied roem."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from trickbook.engine.errors import IllegalError, UnreadableError
from trickbook.engine.games.klaverjas.scoring import FACTORS, KRAAK
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import Cells, as_number, is_dash, plain
from trickbook.pipelines.readers.deal_scoring import check_doubling, check_roem
from trickbook.pipelines.readers.vocabulary import (
    DENIALS_AFTER,
    DENIALS_BEFORE,
    DOUBLED,
    MADE,
    MARK_PHRASES,
    MARKS,
    NAT,
    NOT_APPLICABLE,
    OVERRULED,
    PIT,
    REDOUBLINGS,
    REMARK_FILLERS,
    TALLIES,
    TEAMS,
    TEGENPIT,
    UNMISTAKABLE_MARKS,
    YES_OR_NO,
    key,
)


class Figure(NamedTuple):
    """What stands in a points cell."""

    value: int | None = None
    mark: str | None = None


@lru_cache(maxsize=4096)
def split_remark(text: str) -> tuple[frozenset[str], str]:
    """The marks in a remark, and the rest of its words."""
    parts = _words(text)
    rest = " ".join(word for word in parts if word not in MARKS and word not in REMARK_FILLERS)
    return frozenset(MARKS[word] for word in parts if word in MARKS), rest


def _words(text: str) -> list[str]:
    text = key(NOT_APPLICABLE.sub("none", text[:200]).replace("×", "x"))
    for phrase, word in MARK_PHRASES.items():
        text = phrase.sub(word, text)
    return text.split()


def marks_in_prose(text: str) -> frozenset[str]:
    """The nat of `helaas nat`, but not that of `bijna nat`."""
    return frozenset(
        MARKS[word]
        for clause in map(_words, re.split(r"[.:!]|\s[-–—]\s", text))
        for index, word in enumerate(clause)
        if word in UNMISTAKABLE_MARKS
        and DENIALS_BEFORE.isdisjoint(clause[:index])
        and DENIALS_AFTER.isdisjoint(clause[index:])
    )


def is_mark(text: str) -> bool:
    marks, rest = split_remark(text)
    return bool(marks) and (not rest or rest in TEAMS)


def doubling_factor(headers: Cells, written: Cells, in_its_column: str) -> int:
    """Of a line that is marked as doubled: the highest that a cell, or the header over a tick, names."""
    boxes = [
        f"{header} {cell}"
        for header, cell in zip(headers, written, strict=False)
        if DOUBLED in split_remark(header)[0] and cell.strip() and says_yes(cell.strip())
    ]
    texts = [key(text.replace("×", "x")) for text in (*boxes, *filter(_is_doubling, written))]
    named = [REDOUBLINGS.get(word, KRAAK) for text in texts for word in text.split()]
    named += [int("".join(found)) for text in texts for found in re.findall(r"\bx (\d+)|(\d+) x\b", text)]
    named += [abs(as_number(cell.strip("x×")) or 0) for cell in in_its_column.split(", ")]
    factor = max(KRAAK, KRAAK ** len(boxes), *named)
    if factor not in FACTORS:
        raise UnreadableError(tr("a deal can count 2, 4 or 8 times, and not {factor}.", factor=factor))
    return factor


def _is_doubling(text: str) -> bool:
    return DOUBLED in split_remark(text)[0]


def says_yes(cells: str) -> bool:
    """Anything but "no" does: a tick, a name or a number."""
    return any(not is_dash(cell) and YES_OR_NO.get(key(cell), True) for cell in cells.split(", "))


def check_scorable(marks: Collection[str], rules: Rules) -> None:
    if DOUBLED in marks:
        check_doubling(rules)
    if OVERRULED in marks:
        raise IllegalError(
            tr("the deal is marked as void or with a penalty, and these rules have no score for that.")
        )


def same_marks() -> IllegalError:
    return IllegalError(tr("both teams have the same mark. Leave it on one side only."))


def read_figure(text: str) -> Figure:
    if not text or is_dash(text):
        return Figure()
    if (value := as_number(text)) is not None:
        return Figure(value)
    marks, rest = split_remark(text)
    if len(marks) != 1 or MADE in marks or (rest and not rest.isdecimal()):
        raise UnreadableError(
            tr(
                "“{text}” is not a number of points, nor a mark such as N for nat or P for pit.",
                text=text[:40],
            )
        )
    return Figure(int(rest) if rest else None, min(marks))


def split_roem(text: str) -> tuple[str, str | None]:
    """The roem of a cell such as `20 + pit`, and its mark. A V is a tally here."""
    if as_number(text) is None and text:
        marks, rest = split_remark(text)
        if len(marks) == 1 and marks <= {NAT, PIT, TEGENPIT}:
            return rest, min(marks)
    return text, None


def read_roem(text: str) -> int:
    """A number, a sum such as `20+50`, or a tally such as `IIV`."""
    if not text or is_dash(text):
        return 0
    roem, tally = as_number(text), re.sub(r"[ +,]", "", plain(text))
    if roem is None and tally and set(tally) <= TALLIES.keys():
        roem = sum(TALLIES[stroke] for stroke in tally)
    if roem is None and re.fullmatch(r"=?\d{2,3}(?:(?: ?\+ ?|,? )\d{2,3})+", plain(text)):
        roem = sum(map(int, re.findall(r"\d+", plain(text))))
    if roem is None:
        raise UnreadableError(
            tr("“{text}” is not roem. Write a number, or I for 20 and V for 50.", text=text[:40])
        )
    check_roem(roem)
    return roem
