"""Text, numbers and names, as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from functools import lru_cache
from typing import TypeAlias, TypeVar

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import later, left_to_right, tr
from trickbook.pipelines.readers.spreadsheet_worker import UNCALCULATED

Cells: TypeAlias = Sequence[str]
_Item = TypeVar("_Item")

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_DASHES = dict.fromkeys(map(ord, "−–—‐‑‒―﹣"), "-")
_SAME_LETTERS = str.maketrans("ةىیک", "هييك", "ـ")
_NUMBER = re.compile(r"([-+]?) ?(\d{1,19}|\d{1,3}(?:[.,٬ ]\d{3})+)(?:[.,٫]0+)?( ?-)?")
_SCIENTIFIC = re.compile(r"-?\d(?:[.,]\d{1,15})?e\+0\d")
# As a spreadsheet shows them, in any language: #REF!, #N/A, #DEEL/0!, Err:502, and #### for a narrow column.
_ERROR = re.compile(r"#[^\W\d][\w/ ]{0,20}[!?؟]|#N/[ABVD]|#{3,}|(?:Err|Fout): ?\d{3}")
_WITH_ROEM = re.compile(
    r"=?(\d{1,3}|[a-z]{1,8}) ?(?:\+ ?(\d{1,3}(?: ?\+ ?\d{1,3})*)|\(\+?(\d[\d +]{0,30})\))"
)
_DITTO = ('"', "''", ",,", "〃", "idem", "=")
LONGEST_NAME = 200
STRAY_CELL = later("the row has more cells than the header. Look for a stray separator.")
UNCLEAR_GAP = later(
    "the cells are parted by spaces, so it is unclear which is empty. Write a dash in an empty cell."
)


def tidy(text: str) -> str:
    """Without stray spaces and invisible marks, but otherwise as written."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """For comparing: lower case, Western digits, one kind of dash and no accents."""
    if text.isascii():
        return tidy(text).lower()
    letters = unicodedata.normalize("NFKD", tidy(text).casefold()).translate(_DASHES).translate(_SAME_LETTERS)
    return "".join(
        str(unicodedata.decimal(letter, letter)) for letter in letters if unicodedata.category(letter) != "Mn"
    )


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+|#", plain(text))


def is_dash(text: str) -> bool:
    return bool(text) and not text[0].isdecimal() and not plain(text).strip("-/\\_. ")


def is_as_above(text: str) -> bool:
    """In a column that carries on from row to row: nothing, a dash or a ditto mark."""
    return not text or text in _DITTO or is_dash(text)


@lru_cache(maxsize=4096)
def as_number(text: str) -> int | None:
    """A whole number, also as `٧`, `−7`, `7-`, `(7)`, `7,0` or `1.037`."""
    if text.isdecimal() and len(text) < 20:
        return int(text)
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


def is_error(text: str) -> bool:
    return text[:1] in "#EF" and bool(_ERROR.fullmatch(text))


def points_and_roem(text: str) -> tuple[str, str] | None:
    """The two parts of `102+20` or `70 (20)`."""
    found = _WITH_ROEM.fullmatch(plain(text)) if "+" in text or "(" in text else None
    return found and (found[1], found[2] or found[3])


def is_figure(text: str) -> bool:
    if as_number(text) is not None:
        return True
    parts = points_and_roem(text)
    return parts is not None and parts[0].isdecimal()


def error_in(cells: Iterable[str]) -> str:
    error = next(filter(is_error, cells), "")
    if error == UNCALCULATED:
        return tr("a formula was saved without its value. Open the file in a spreadsheet and save it again.")
    return error and tr(
        "a cell shows the error {text}. Mend it, or type its value.", text=left_to_right(error)
    )


def cell_text(value: object) -> str:
    if isinstance(value, float):
        return "" if value != value else str(int(value)) if value.is_integer() else str(value)
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    return "" if value is None else str(value)


def mostly(items: Iterable[_Item], test: Callable[[_Item], bool]) -> bool:
    """Whether more than half of them pass."""
    answers = list(map(test, items))
    return 2 * sum(answers) > len(answers)
