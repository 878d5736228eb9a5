"""Parting a team such as `Anna & Bram` into its two players."""

import re
from functools import lru_cache

from trickbook.pipelines.readers.cells import LONGEST_NAME
from trickbook.pipelines.readers.vocabulary import NAMES_WITH_WAW, STARTS_OF_NAMES, key

_NAME = r"[^\W\d_][\w .'’-]*"
_PAIRS = [
    re.compile(pattern)
    for pattern in (
        r"([^&]+) & ([^&]+)",
        r"(?i)(.+) (?:en|and|و|\+|/) (.+)",
        rf"({_NAME}) ?[&+/,،] ?({_NAME})",
        rf"({_NAME}) - ({_NAME})",
    )
]
_JOINER = re.compile(r"(?i) (?:en|and|و|-) |[&+/,،]")
# The Arabic for "and" is the letter waw, joined to the next word. Some names start with that letter too.
_WAW = re.compile(r" و(?=\w{2})")


@lru_cache(maxsize=4096)
def split_team(text: str) -> tuple[str, str] | None:
    if len(text) > 2 * LONGEST_NAME:
        return None
    for pattern in _PAIRS:
        if found := pattern.fullmatch(text):
            return found[1].strip(), found[2].strip()
    splits = _splits_at_waw(text)
    return next((pair for pair in splits if not _starts_a_name(pair[1])), None)


@lru_cache(maxsize=4096)
def is_doubtful_split(text: str) -> bool:
    """Whether the team could as well be parted in another place, or not at all."""
    if len(text) > 2 * LONGEST_NAME or _PAIRS[0].fullmatch(text):
        return False
    if any(pattern.fullmatch(text) for pattern in _PAIRS):
        return len(_JOINER.findall(text)) > 1
    splits = _splits_at_waw(text)
    return len(splits) > 1 or any(_starts_a_name(second) for _, second in splits)


def _splits_at_waw(text: str) -> list[tuple[str, str]]:
    places = _WAW.finditer(text) if re.fullmatch(r"[\w ]+", text) else ()
    splits = ((text[: found.start()], text[found.end() :]) for found in places)
    return [pair for pair in splits if key(pair[0]).rpartition(" ")[2] not in STARTS_OF_NAMES]


def _starts_a_name(rest: str) -> bool:
    return key("و" + rest).partition(" ")[0] in NAMES_WITH_WAW
