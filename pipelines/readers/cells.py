"""Text, numbers and names, as people type them."""

import re
import unicodedata
from functools import lru_cache

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_DASHES = dict.fromkeys(map(ord, "−–—‐‑‒―﹣"), "-")
_SAME_LETTERS = str.maketrans("ةىیک", "هييك", "ـ")
_NUMBER = re.compile(r"([-+]?) ?(\d{1,19}|\d{1,3}(?:[.,٬ ]\d{3})+)(?:[.,٫]0+)?( ?-)?")
_SCIENTIFIC = re.compile(r"-?\d(?:[.,]\d{1,15})?e\+0\d")
_NAME = r"[^\W\d_][\w .'’-]*"
_PAIRS = [
    re.compile(pattern)
    for pattern in (
        r"([^&]+) & ([^&]+)",
        r"(?i)(.+) (?:en|and|و|\+|/) (.+)",
        rf"({_NAME}) ?[&+/,،] ?({_NAME})",
        rf"({_NAME}) - ({_NAME})",
        r"([\w ]+?)(?<!أبو)(?<!ابو)(?<!أم)(?<!فريق) و(\w{2}[\w ]*)",  # but Abu Walid is one man
    )
]
_DITTO = ('"', "''", ",,", "〃", "idem", "=")
LONGEST_NAME = 200


def tidy(text: str) -> str:
    """Without stray spaces and invisible marks, but otherwise as written."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """For comparing: lower case, Western digits, one kind of dash and no accents."""
    letters = unicodedata.normalize("NFKD", tidy(text).casefold()).translate(_DASHES).translate(_SAME_LETTERS)
    return "".join(
        str(unicodedata.decimal(letter, letter)) for letter in letters if unicodedata.category(letter) != "Mn"
    )


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+|#", plain(text))


def is_dash(text: str) -> bool:
    return bool(text) and not plain(text).strip("-/\\_. ")


def is_as_above(text: str) -> bool:
    """In a column that carries on from row to row: nothing, a dash or a ditto mark."""
    return not text or text in _DITTO or is_dash(text)


@lru_cache(maxsize=4096)
def as_number(text: str) -> int | None:
    """A whole number, also as `٧`, `−7`, `7-`, `(7)`, `7,0` or `1.037`."""
    text = plain(text).removeprefix("'").removeprefix("=").strip('"')
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    if _SCIENTIFIC.fullmatch(text) and (exact := float(text.replace(",", "."))).is_integer():
        return int(exact)
    found = _NUMBER.fullmatch(text)
    if not found or (found[1] and found[3]):
        return None
    value = int(re.sub(r"\D", "", found[2]))
    return -value if found[1] == "-" or found[3] else value


def whole_number(text: str) -> int:
    value = as_number(text)
    if value is None:
        raise UnreadableError(tr("“{text}” is not a whole number.", text=text[:40]))
    return value


def out_of_range(text: str, low: int, high: int) -> UnreadableError:
    return UnreadableError(
        tr("“{text}” is not a whole number from {low} to {high}.", text=text[:40], low=low, high=high)
    )


def split_team(text: str) -> tuple[str, str] | None:
    """The two players of `Anna & Bram`."""
    for pattern in _PAIRS if len(text) <= 2 * LONGEST_NAME else ():
        if found := pattern.fullmatch(text):
            return found[1].strip(), found[2].strip()
    return None
