"""Which lines of a log make up a match, and each deal's number in it."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import count

from trickbook.pipelines.importing.labels import Labels

LOOSE = -1


@dataclass(slots=True)
class _OpenMatch:
    index: int
    labels: Labels
    last: int = 0  # the number of its latest deal
    taken: int = 0  # a bit for each number


_HIGHEST_BIT = 4096


class Grouping:
    """A name may serve for many matches: other players, another date or a number that comes again starts one."""

    def __init__(self) -> None:
        self._by_labels: dict[Hashable, _OpenMatch] = {}
        self._by_name: dict[Hashable, _OpenMatch] = {}
        self._of_sheets: dict[int, int] = {}
        self._indices = count()

    def of_sheet(self, match: int) -> int:
        """The index of a match that its reader has told apart already."""
        if match not in self._of_sheets:
            self._of_sheets[match] = next(self._indices)
        return self._of_sheets[match]

    def place(self, name: Hashable, labels: Labels, number: int | None) -> tuple[int, int]:
        """The index of the deal's match, and its number there."""
        match = self._by_labels.get((name, labels))
        latest = self._by_name.get(name)
        if match is None and latest and _goes_on(latest, labels, number):
            match = latest
        if match is None or (number is not None and _starts_again(match, number)):
            match = _OpenMatch(next(self._indices), labels)
        if number is None or _is_taken(match, number):
            number = match.last + 1
            while _is_taken(match, number):
                number += 1
        match.last = number
        match.taken |= 1 << number if number < _HIGHEST_BIT else 0
        self._by_labels[name, labels] = self._by_name[name] = match
        return match.index, min(number, 2**31 - 1)


def _is_taken(match: _OpenMatch, number: int) -> bool:
    return bool(match.taken >> number & 1)


def _starts_again(match: _OpenMatch, number: int) -> bool:
    # A number that merely repeats the last is a slip of the pen.
    return _is_taken(match, number) and (number == 1 or number < match.last - 1)


def _goes_on(match: _OpenMatch, labels: Labels, number: int | None) -> bool:
    """Past midnight, with a stand-in, or with the names on the first line only."""
    if number is None:
        return labels.played_on in (None, match.labels.played_on) and not any(labels.seating)
    return number == match.last + 1
