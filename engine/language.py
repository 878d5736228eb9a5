"""The one way that text reaches a user. The catalogues themselves are loaded a layer up."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from typing import NamedTuple
from unicodedata import bidirectional


class Language(NamedTuple):
    code: str
    catalogue: NullTranslations
    right_to_left: bool = False
    decimal_mark: str = "."
    thousands_mark: str = ","


ENGLISH = Language("en", NullTranslations())
_spoken: ContextVar[Language] = ContextVar("language", default=ENGLISH)


def spoken() -> Language:
    return _spoken.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Use `language` in this thread until the block ends."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def tr(message: str, /, **values: object) -> str:
    """Translate `message` and fill in its {placeholders}."""
    return _fill(spoken().catalogue.gettext(message), values) if message else ""


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    """As `tr`, for a message whose form depends on {count}."""
    return _fill(spoken().catalogue.ngettext(singular, plural, count), {"count": number(count), **values})


def trc(context: str, message: str) -> str:
    """As `tr`, for a word that English uses in two senses. The `context` tells a translator which is meant."""
    return spoken().catalogue.pgettext(context, message)


def later(message: str) -> str:
    """Mark a constant for translation; `tr` translates it when it is shown."""
    return message


def isolated(text: str) -> str:
    """Keep a name from reordering what is around it: any name in Arabic text, and an Arabic one in any text."""
    needed = spoken().right_to_left or not (
        text.isascii() or {"AL", "R"}.isdisjoint(map(bidirectional, text))
    )
    return f"\u2068{text}\u2069" if needed else text


def left_to_right(text: str) -> str:
    """Keep a range or a signed number in order inside right-to-left text."""
    return f"\u2066{text}\u2069" if spoken().right_to_left else text


def number(value: float, digits: int = 0, *, signed: bool = False) -> str:
    language, signed = spoken(), signed and round(value, digits) != 0
    text = f"{value:{'+' if signed else ''}z,.{digits}f}"
    marks = {".": language.decimal_mark, ",": language.thousands_mark, "-": "−"}
    return left_to_right(text.translate(str.maketrans(marks)))


def whole_number(text: str, allowed: range = range(2**63)) -> int | None:
    """The number that `text` spells in the digits of any script, or None if it is not one of `allowed`."""
    # Python refuses to convert thousands of digits, and no range here needs more than twenty.
    if text.isdecimal() and len(text) <= 20 and int(text) in allowed:
        return int(text)
    return None


def percent(share: float, digits: int = 0) -> str:
    return left_to_right(number(100 * share, digits) + "%")


def listed(items: Iterable[object]) -> str:
    texts = [isolated(str(item)) for item in items]
    if not spoken().right_to_left:
        return ", ".join(texts)
    # Isolated items give a list no direction of its own, so inside a sentence it would run left to right.
    return "\u200f" * bool(texts) + "، ".join(texts)


def _fill(template: str, values: dict[str, object]) -> str:
    if not values:
        return template
    return template.format_map({name: isolated(str(value)) for name, value in values.items()})
