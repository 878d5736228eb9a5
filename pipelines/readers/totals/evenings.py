"""Which evening a header, a title or a cell stands for."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import lru_cache

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import plain, tidy
from trickbook.pipelines.readers.dates import day_orders, read_date
from trickbook.pipelines.readers.log import Findings
from trickbook.pipelines.readers.vocabulary import PRINTED, RESULT_FILLERS, RESULT_ORDINALS, RESULT_WORDS, key

_SEASON = re.compile(r"(?<![\d/.-])((?:19|20)\d\d)( ?[-/] ?(?:\d\d){1,2})?(?![\d/-])")
_LEAP_YEAR = 2000
_FIRST_MONTH_OF_A_SEASON = 8
_MOST_WORDS = 16


@lru_cache(maxsize=4096)
def whole_date(text: str, month_first: bool = False) -> date | None:
    with suppress(UnreadableError):
        return read_date(text, month_first)
    return None


def day_and_month(text: str) -> date | None:
    """Such as `3 okt` or `3/10`."""
    return None if whole_date(text) or text.isdecimal() else whole_date(f"{text} {_LEAP_YEAR}")


def is_a_day(text: str) -> bool:
    return bool(text and (whole_date(text) or whole_date(text, True) or day_and_month(text)))


def date_in(title: str) -> str:
    """The date in a title such as `Uitslag van vrijdag 9 januari 2026`, or else a day and a month in words."""
    parts = title.split()[:_MOST_WORDS] if PRINTED.isdisjoint(key(title[:200]).split()) else []
    spans = [
        " ".join(parts[start : start + size]).strip(":,()")
        for size in (4, 3, 2, 1)
        for start in range(len(parts) - size + 1)
    ]
    whole = (
        span
        for span in spans
        if not span.isdecimal() and (whole_date(span) or whole_date(span, True)) and _is_written_out(span)
    )
    partial = (span for span in spans if re.search(r"[^\W\d]", span) and day_and_month(span))
    return next(whole, "") or next(partial, "")


def _is_written_out(text: str) -> bool:
    """Three numbers with only spaces between them are no date, and neither is `5 mei 4210`."""
    return bool(re.search(r"[^\W\d]|\d[-/.]\d+[-/.]\d", text))


def telling_words(text: str) -> list[str]:
    return [RESULT_ORDINALS.get(word, word) for word in key(text[:80]).split() if word not in RESULT_FILLERS]


def numbered(title: str, kind: str) -> int | None:
    """The number in a title such as `Ronde 2` or `3e avond`."""
    words = telling_words(title)
    for one, other in zip(words, words[1:], strict=False):  # noqa: RUF007
        for word, figure in ((one, other), (other, one)):
            if RESULT_WORDS.get(word) == kind and figure.isdecimal() and len(figure) < 4:
                return int(figure)
    return None


class Calendar:
    """Reads a sheet's dates. Its titles may give the year that they leave out."""

    def __init__(self, titles: Iterable[str], dates: Iterable[str], findings: Findings) -> None:
        self._findings, self._known = findings, dict[str, dict[str, str]]()
        self._season = next(filter(None, (_SEASON.search(plain(title[:200])) for title in titles)), None)
        orders = day_orders(set(dates))
        self._month_first = "month" in orders and "day" not in orders
        if self._month_first:
            findings.note(tr("The dates have the month first, as some of them show."))
        elif orders == {"either"}:
            findings.note(tr("Dates are read with the day first: 6/3 is 6 March."))

    def fields(self, text: str, *, may_be_a_name: bool = False) -> dict[str, str]:
        """The log format's `date`, or else `evening`."""
        if text not in self._known:
            self._known[text] = self._read(text, may_be_a_name) if text else {}
        return self._known[text]

    def _read(self, text: str, may_be_a_name: bool) -> dict[str, str]:
        if day := whole_date(text, self._month_first):
            return {"date": day.isoformat()}
        day = day_and_month(text)
        if day and self._season:
            year = int(self._season[1]) + bool(self._season[2] and day.month < _FIRST_MONTH_OF_A_SEASON)
            self._findings.note(
                tr("Dates without a year are taken to be in {season}.", season=self._season[0])
            )
            return {"date": read_date(f"{year}-{day.month}-{day.day}").isoformat()}
        if not (day or may_be_a_name):
            read_date(text)  # which says what is wrong
        self._findings.note(
            tr(
                "Some evenings have no whole date, so they go by their names. Give dates to keep seasons apart."
            )
        )
        return {"evening": tidy(text)}
