"""Dates in English, Dutch and Arabic, with the day first unless a sheet shows otherwise."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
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


def read_date(text: str, month_first: bool = False) -> date:
    if found := whole_date(text, month_first):
        return found
    raise UnreadableError(tr("“{text}” is not a date. Write it as 2026-05-02 or 2-5-2026.", text=text[:40]))


@lru_cache(maxsize=4096)
def whole_date(text: str, month_first: bool = False) -> date | None:
    if serial := re.fullmatch(r"(\d{5})([.,]\d+)?", plain(text)):
        return _SPREADSHEET_EPOCH + timedelta(int(serial[1])) if int(serial[1]) in _SERIAL_DAYS else None
    parts = _parts(text)
    if len(parts) == 1 and len(parts[0]) == 8:
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    with suppress(ValueError, OverflowError):
        day, month, year = parts
        if day.isdecimal() and len(day) == 4:
            year, month, day = parts
        elif not day.isdecimal() or (month_first and month.isdecimal()):
            month, day, year = parts
        full_year = int(year) if len(year) != 2 else int(year) + (2000 if int(year) < 70 else 1900)
        if 1900 <= full_year < 2200:
            return date(full_year, len(month) if set(month) == {"m"} else int(month), int(day))
    return None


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


def _names(babel_names: Callable[..., Mapping[int, str]]) -> dict[str, int]:
    """The number of each month or weekday, by its name and its abbreviation in every language."""
    lists = (babel_names(width, locale=locale) for locale in _LOCALES for width in ("wide", "abbreviated"))
    return {plain(name).rstrip("."): number for names in lists for number, name in names.items()}


@cache
def _months() -> dict[str, int]:
    """Longest first, since some Arabic months are two words. `_parts` spells month n as n m's."""
    return dict(sorted((_names(get_month_names) | {"sept": 9}).items(), key=lambda item: -len(item[0])))


@cache
def _weekdays() -> set[str]:
    return set(_names(get_day_names))
