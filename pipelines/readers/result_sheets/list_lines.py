"""One line of a pasted list: a title, a place with a name and a total, or several of those run together."""

import re
from typing import NamedTuple

from trickbook.pipelines.readers.cells import Cells, as_number, plain
from trickbook.pipelines.readers.result_sheets.figures import says_standings
from trickbook.pipelines.readers.result_sheets.groups import is_a_heading
from trickbook.pipelines.readers.tables.calendar import date_in, season_in
from trickbook.pipelines.readers.vocabulary import ABSENT, GUESTS, NAME_PARTICLES, PRIZES, RESULT_WORDS, key

_LONGEST_LINE = 300
_PLACE = re.compile(r"[^\w(]*(?:(\d{1,3})(?:e|de|ste|st|nd|rd|th)?\b[\s.):=-]*)?")
_ENTRY = re.compile(
    r"(?P<name>[^\W\d_](?:\D|(?<=[^\W\d])\d|\d(?=\d? \d{4}))*?)(?P<gap>[\s:;,=(.…|–—-]*?)(?P<rest>(?<![^\W_])(?!\d\d? \d{4})-?\d.*)"
)
_TOTAL_FIRST = re.compile(r"^(\d\.?\d{3}) (\D+)$")
_FIGURE = re.compile(r"(?<!\d)(?:-?\d{1,2}[.,٬]\d{3}(?!\d)|-?\d+)")
_NEXT_PLACE = re.compile(r"(?<=[\s,;:])(?<!\d[,:])(?=\d{1,2}(?:[.)]|e) +[^\W\d]+\D+\d[\d.]{2})")
_INITIAL = re.compile(r"\S+ (?:.* )?(?:\w{1,2}|\w(?:\.\w)+)")
_LINKS = {"", "met", "with", "en", "and"}
_MOST_WORDS = 4  # of a name, apart from van, de and the like


class ListEntry(NamedTuple):
    rank: int | None
    is_placed: bool  # by a number, a medal or a prize
    name: str
    figures: list[int]
    words: list[str]  # those after the name

    @property
    def pits(self) -> int | None:
        has_pits = len(self.figures) > 1 and any(RESULT_WORDS.get(word) == "pits" for word in self.words)
        return self.figures[-1] if has_pits else None

    @property
    def rounds(self) -> list[int] | None:
        """The totals of the rounds, or of the evening alone. None if the line could mean anything."""
        if any(
            word not in RESULT_WORDS and word not in ABSENT | PRIZES | GUESTS | _LINKS for word in self.words
        ):
            return None
        figures = self.figures if self.pits is None else self.figures[:-1]
        if len(figures) > 2 and figures[-1] == sum(figures[:-1]):
            return figures[:-1]
        return figures if len(figures) == 1 else None

    @property
    def total(self) -> int:
        return sum(self.rounds or ())


def parts_of(cells: Cells) -> list[str]:
    """The entries on a line, and any words before them. Parting it into cells has taken the commas out of 5,715."""
    line = re.sub(r"(?<=\D \d) (?=\d{3}\b)", "", " ".join(filter(None, cells))[: _LONGEST_LINE * 40])
    parts = [part.strip() for part in _NEXT_PLACE.split(line) if part.strip()]
    if len(parts) > 1 and (closing := re.search(r"(?:punten|points|\d)\.? +(?=[A-Z]\D*$)", parts[-1])):
        return [*parts[:-1], parts[-1][: closing.end()], parts[-1][closing.end() :]]
    return parts


def entry_in(text: str) -> ListEntry | None:
    start = _PLACE.match(text)
    assert start
    is_placed = bool(re.search(r"[\d🥇🥈🥉🏆]", start[0]))
    found = _ENTRY.fullmatch(_TOTAL_FIRST.sub(r"\2 \1", text[start.end() :][:_LONGEST_LINE]))
    if not found or not _FIGURE.search(found["rest"]):
        return None
    name, words = found["name"].split(), key(_FIGURE.sub(" ", found["rest"])).split()
    while len(name) > 1 and key(name[0]) in PRIZES:
        name, is_placed = name[1:], True
    if re.match(r"\.(?!\.)", found["gap"]) and _INITIAL.fullmatch(" ".join(name)):
        name[-1] += "."  # Jan B.
    while len(name) > 1 and (key(name[-1]) in _LINKS or (len(key(name[-1])) > 2 and key(name[-1]) in ABSENT)):
        words += [key(name.pop())]
    if _is_a_sentence(name, is_placed):
        return None
    figures = [as_number(figure) or 0 for figure in _FIGURE.findall(found["rest"])]
    return ListEntry(as_number(start[1] or ""), is_placed, " ".join(name).rstrip(",:;"), figures, words)


def _is_a_sentence(words: list[str], is_placed: bool) -> bool:
    """Names have capitals, if any word has, except for short ones such as van and der."""
    small = [word for word in words[1:] if word.islower() and key(word) not in NAME_PARTICLES | GUESTS]
    most_small = _MOST_WORDS if words[0].islower() else int(is_placed)
    return len(words) > 3 * _MOST_WORDS or len(small) > most_small


def is_title(text: str) -> bool:
    """A line with a date, unless that is a placed player called Mei or April, or with a round, an evening or a season."""
    rest = text.replace(date_in(text), "")
    if season_in(text) and ("-" in season_in(text) or says_standings(text)):
        rest = re.sub(r"(?:19|20)\d\d", "", plain(rest))
    is_placed = re.match(r"\d+[.)] ", text) and not date_in(text)
    return (is_a_heading(text) or rest != text) and not is_placed and not re.search(r"\d{3}", rest)


def figures_in(text: str) -> list[int]:
    """Those that are no date, year, time, telephone number or amount of money."""
    text = re.sub(
        r"[€$] ?[\d.,]+|[\d.,]+ ?(?:euro|uur|jaar)|\d{5,}[\d -]*\d{3}|\d\d[:.]\d\d\b|\b(?:19|20)\d\d\b(?! ?p)",
        " ",
        plain(text.replace(date_in(text), "")),
    )
    return [as_number(each) or 0 for each in _FIGURE.findall(text)]


def large_figures(text: str) -> list[int]:
    return [figure for figure in figures_in(text) if 1000 <= figure < 200_000]
