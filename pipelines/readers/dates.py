"""Dates in English, Dutch and Arabic, with the day first unless a sheet shows otherwise."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache, lru_cache

from babel.dates import get_day_names, get_month_names

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import plain, words

_LOCALES = ("en", "nl", "ar", "ar_SY")
_TIME = re.compile(r"^\d{1,2}:[\d:]+|(?:(?<=\d)t|,? )(?:om |at )?\d{1,2}(?::\d\d.*|\.\d\d(?: uur)?$)")
_FILLERS = ("st", "nd", "rd", "th", "e", "of", "م")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_SERIAL_DAYS = range(20_000, 80_000)


@lru_cache(maxsize=4096)
def read_date(text: str, month_first: bool = False) -> date:
    try:
        return _read(text, month_first)
    except (ValueError, OverflowError):
        raise UnreadableError(
            tr("“{text}” is not a date. Write it as 2026-05-02 or 2-5-2026.", text=text[:40])
        ) from None


def day_orders(texts: Iterable[str]) -> set[str]:
    """What dates such as 6/3/2026 show of their order: "day", "month", or "either"."""
    orders = set()
    for text in texts:
        parts = _parts(text)
        if len(parts) == 3 and all(part.isdecimal() for part in parts) and len(parts[0] + parts[1]) <= 4:
            first, second = int(parts[0]), int(parts[1])
            if first != second:
                orders.add("day" if first > 12 else "month" if second > 12 else "either")
    return orders


def is_partial_date(text: str) -> bool:
    """Such as `6 March` or `Friday`."""
    parts = _parts(text)
    return len(parts) < 3 and not any(part.isdecimal() and len(part) > 4 for part in parts)


def _parts(text: str) -> list[str]:
    text = _TIME.sub("", plain(text[:80]))
    if re.search(r"[^\W\d]", text):
        for name, month in _months().items():
            text = re.sub(rf"(?<![^\W\d]){name}(?![^\W\d])", f" {'m' * month} ", text)
        return [word for word in words(text) if word not in _weekdays() and word not in _FILLERS]
    return words(text)


def _read(text: str, month_first: bool) -> date:
    if serial := re.fullmatch(r"(\d{5})([.,]\d+)?", plain(text)):
        if int(serial[1]) not in _SERIAL_DAYS:
            raise ValueError
        return _SPREADSHEET_EPOCH + timedelta(int(serial[1]))
    parts = _parts(text)
    if len(parts) == 1 and len(parts[0]) == 8:
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    first, second, third = parts
    if first.isdecimal() and len(first) == 4:
        year, month, day = parts
    elif not first.isdecimal() or (month_first and second.isdecimal()):
        month, day, year = parts
    else:
        day, month, year = first, second, third
    full_year = int(year) if len(year) != 2 else int(year) + (2000 if int(year) < 70 else 1900)
    if not 1900 <= full_year < 2200:
        raise ValueError
    return date(full_year, len(month) if set(month) == {"m"} else int(month), int(day))


@cache
def _months() -> dict[str, int]:
    """Longest first, since some Arabic months are two words. `_parts` spells month n as n m's."""
    names = {
        plain(name).rstrip("."): month
        for locale in _LOCALES
        for width in ("wide", "abbreviated")
        for month, name in get_month_names(width, locale=locale).items()
    }
    return dict(sorted((names | {"sept": 9}).items(), key=lambda item: -len(item[0])))


@cache
def _weekdays() -> set[str]:
    return {
        plain(name).rstrip(".")
        for locale in _LOCALES
        for width in ("wide", "abbreviated")
        for name in get_day_names(width, locale=locale).values()
    }
