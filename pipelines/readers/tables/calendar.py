"""Which day or evening a header, a title or a cell stands for."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import plain, tidy
from trickbook.pipelines.readers.dates import day_orders, read_date, whole_date
from trickbook.pipelines.readers.log import Fields
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.vocabulary import PRINTED, RESULT_FILLERS, RESULT_ORDINALS, RESULT_WORDS, key

_YEARS = re.compile(
    r"(?<![\d/.-])(?:((?:19|20)\d\d)( ?[-/] ?(?:\d\d){1,2})?|(?<=[a-z] )'?(\d\d)[-/]'?(\d\d))(?![\d/-])"
)
_LEAP_YEAR, _DAYS = 2000, 366
_FIRST_MONTH_OF_A_SEASON = 8
_LONGEST_SEASON = 300  # days
_MOST_WORDS = 16


class Day(NamedTuple):
    """As the sheet writes it."""

    text: str = ""
    title: str = ""  # the last one above it that has a year
    may_be_a_name: bool = False  # such as `Avond 1`


def day_and_month(text: str) -> date | None:
    """Such as `3 okt` or `3/10`."""
    return None if whole_date(text) or text.isdecimal() else whole_date(f"{text} {_LEAP_YEAR}")


def is_a_day(text: str) -> bool:
    return bool(text and (whole_date(text) or whole_date(text, True) or day_and_month(text)))


def is_a_month(text: str) -> bool:
    return text[:1].isalpha() and is_a_day(f"1 {text}")


@lru_cache(maxsize=4096)
def date_in(title: str) -> str:
    """The date in a title such as `Uitslag van vrijdag 9 januari 2026`, or else a day and a month in words."""
    return _any_date_in(title) if PRINTED.isdisjoint(key(title[:200]).split()) else ""


def _any_date_in(title: str) -> str:
    parts = title.split()[:_MOST_WORDS] if any(map(str.isdecimal, title)) else []
    spans = [
        " ".join(parts[start : start + size]).strip(":,.()")
        for size in (4, 3, 2, 1)
        for start in range(len(parts) - size + 1)
    ]
    whole = (span for span in spans if (whole_date(span) or whole_date(span, True)) and _is_written_out(span))
    partial = (span for span in spans if re.search(r"[^\W\d]", span) and day_and_month(span))
    return next(whole, "") or next(partial, "")


def _is_written_out(text: str) -> bool:
    """Three numbers with only spaces between them are no date."""
    return bool(re.search(r"[^\W\d]|\d[-/.]\d+[-/.]\d", text))


def telling_words(text: str) -> list[str]:
    return [RESULT_ORDINALS.get(word, word) for word in key(text[:80]).split() if word not in RESULT_FILLERS]


def numbered(title: str, kind: str) -> int | None:
    """The number in a title such as `Ronde 2` or `3e avond`."""
    for one, other in pairwise(telling_words(title)):
        for word, figure in ((one, other), (other, one)):
            if RESULT_WORDS.get(word) == kind and figure.isdecimal() and len(figure) < 4:
                return int(figure)
    return None


def season_in(title: str) -> str:
    """`2025-2026` for a title with 2025/26, and `2025` for one with that year alone."""
    found = _YEARS.search(plain(title[:200]))
    if not found or (found[3] and int(found[4]) != int(found[3]) + 1):
        return ""
    first = int(found[1] or f"20{found[3]}")
    return f"{first}-{first + 1}" if found[2] or found[3] else str(first)


def title_with_year(title: str, before: str) -> str:
    """Of a title and the one that gave the year so far, the one that gives it from here on."""
    if whole_date(_any_date_in(title)):
        return before or title
    return title if season_in(title) else before


class Calendar:
    """Reads all the days of a file at once, since their order and the titles give the years that they leave out."""

    def __init__(self, days: Iterable[Day], reading: Reading) -> None:
        self._reading, in_order = reading, [day for day in dict.fromkeys(days) if day.text]
        orders = day_orders({day.text for day in in_order})
        self._month_first = "month" in orders and "day" not in orders
        if self._month_first:
            reading.note(tr("The dates have the month first, as some of them show."))
        elif orders == {"either"}:
            reading.note(tr("Dates are read with the day first: 6/3 is 6 March."))
        self._dates: dict[Day, date | None] = {}
        for _, under_a_title in groupby(in_order, lambda day: season_in(day.title)):
            self._add([day for day in under_a_title if is_a_day(day.text)])

    def date(self, day: Day) -> date | None:
        """None for a day that has only a name, or no year."""
        found = self._dates.get(day)
        if day.text and not (found or day.may_be_a_name or day_and_month(day.text)):
            read_date(day.text, self._month_first)  # which says what is wrong
        return found

    def fields(self, day: Day) -> Fields:
        """The log format's `date`, or else `evening`."""
        if found := self.date(day):
            return {"date": found.isoformat()}
        if not day.text:
            return {}
        self._reading.note(tr("Some evenings have no whole date, so they go by their names."))
        self._reading.findings.season = self._reading.findings.season or season_in(day.title)
        return {"evening": tidy(day.text)}

    def _add(self, days: list[Day]) -> None:
        whole = {day: whole_date(day.text, self._month_first) for day in days}
        self._dates |= whole
        known = {day: found for day in days if (found := whole[day] or day_and_month(day.text))}
        if all(whole.values()) or not known:
            return
        years = _years(list(known.values()), [whole[day] for day in known], days[0].title)
        for (day, found), year in zip(known.items(), years, strict=False):
            self._dates[day] = whole[day] or whole_date(f"{year}-{found.month}-{found.day}")
        if years:
            span = "-".join(map(str, sorted({min(years), max(years)})))
            self._reading.note(tr("Dates without a year are taken to be in {season}.", season=span))


def _years(days: Sequence[date], whole: Sequence[date | None], title: str) -> list[int]:
    """The year of each day, or none at all if nothing gives one."""
    season, written = season_in(title), whole_date(_any_date_in(title))
    if "-" in season:
        return [int(season[:4]) + (day.month < _FIRST_MONTH_OF_A_SEASON) for day in days]
    turns = _new_years(days)
    if any(whole):
        fixed = [(index, day.year - turns[index]) for index, day in enumerate(whole) if day]
        return [min(fixed, key=lambda each: abs(each[0] - at))[1] + turn for at, turn in enumerate(turns)]
    if written:  # the day that the sheet was drawn up or starts on, which lies near its evenings
        last = max(zip(turns, map(_day_of_year, days), strict=True))
        starts = _day_of_year(written) == min(zip(turns, map(_day_of_year, days), strict=True))[1]
        first_year = written.year - (0 if starts else last[0] + (last[1] - _day_of_year(written) > _DAYS / 2))
        return [first_year + turn for turn in turns]
    return [int(season) + turn for turn in turns] if season else []


def _new_years(days: Sequence[date]) -> list[int]:
    """How often New Year has passed since the earliest day. They may run forwards or backwards, or be mixed."""
    numbers = list(map(_day_of_year, days))
    forwards = [(after - before) % _DAYS for before, after in pairwise(numbers)]
    is_in_order = sum(forwards) <= _LONGEST_SEASON
    steps = [step if is_in_order or step <= _DAYS / 2 else step - _DAYS for step in forwards]
    turns = [number // _DAYS for number in accumulate(steps, initial=numbers[0])]
    return [turn - min(turns) for turn in turns]


def _day_of_year(day: date) -> int:
    return (day.replace(year=_LEAP_YEAR) - date(_LEAP_YEAR, 1, 1)).days
