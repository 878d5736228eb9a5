"""Figures and lists as a person would say them."""

from collections.abc import Iterable

from trickbook.engine.errors import UsageError
from trickbook.engine.language import listed, number, tr, trn

_MOST_DIGITS = 3
_LONGEST_NAME = 60
_AS_A_FRACTION = 100  # a count that takes the same plural form as a fraction, in all three languages


def digits_for(value: float) -> int:
    """The decimals that leave two digits that matter: 172, 12, 3.4 and 0.35."""
    return 0 if abs(value) >= 9.95 else 1 if abs(value) >= 0.995 else 2


def rounded(value: float, digits: int | None = None, *, signed: bool = False) -> str:
    """Within a sentence, so without zeros at the end. Zero has no sign."""
    digits = digits_for(value) if digits is None else digits
    value = round(value, digits)
    while digits and round(value, digits - 1) == value:
        digits -= 1
    return number(value, digits, signed=signed and value != 0)


def about(value: float) -> str:
    """A large estimate in two digits that matter: 430 and 1,400."""
    return number(float(f"{value:.2g}"))


def digits_apart(first: float, second: float, digits: int) -> int:
    """At least `digits` decimals, and more if two different figures would otherwise look equal."""
    enough = (each for each in range(digits, _MOST_DIGITS + 1) if round(first, each) != round(second, each))
    return next(enough, digits)


def points(value: float, digits: int | None = None) -> str:
    """Such as “1 point” or “2.5 points”, in the plural form that the rounded figure takes."""
    digits = digits_for(value) if digits is None else digits
    shown = abs(round(value, digits))
    form = int(shown) if shown % 1 == 0 else _AS_A_FRACTION
    return trn("{count} point", "{count} points", form, count=rounded(value, digits))


def lead_in_words(value: float, digits: int | None = None) -> str:
    """A score less the other team's, which a player never calls a lead when it is negative."""
    if not round(value, digits_for(value) if digits is None else digits):
        return tr("level")
    size = points(abs(value), digits)
    return tr("{amount} ahead", amount=size) if value > 0 else tr("{amount} behind", amount=size)


def with_and(items: Iterable[object]) -> str:
    *first, last = items
    return tr("{first} and {last}", first=listed(first), last=last) if first else listed([last])


def with_or(items: Iterable[object]) -> str:
    *others, last = items
    return tr("{one} or {other}", one=listed(others), other=last) if others else str(last)


def not_among(message: str, name: str, choices: Iterable[str]) -> UsageError:
    """For a name that a user gave. The `message`, marked with `later`, has a {name} and {choices}."""
    return UsageError(tr(message, name=name[:_LONGEST_NAME], choices=listed(choices) or tr("none")))
