"""An evening's results as a web page or a message has them: under a date, a place, a name and a total on each line."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from trickbook.engine.errors import TrickbookError, UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import as_number
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import RESULTS, Findings, Place, Reading, Row
from trickbook.pipelines.readers.totals.evenings import Calendar, date_in, numbered
from trickbook.pipelines.readers.totals.figures import is_a_footer, not_a_result, read_total, who
from trickbook.pipelines.readers.totals.sizes import EVENING, LARGEST_STEP, ROUND, SMALLEST_SHARE
from trickbook.pipelines.readers.totals.table import note_odd_totals
from trickbook.pipelines.readers.vocabulary import ABSENT, PRIZES, RESULT_WORDS, STANDINGS, key

_LONGEST_LINE = 300
_PLACE = re.compile(r"[^\w(]*(?:\d{1,3}(?:e|de|ste|st|nd|rd|th)?\b[\s.):=-]*)?")
_ENTRY = re.compile(
    r"(?P<name>[^\W\d_](?:\D|(?<=[^\W\d])\d|\d(?=\d? \d{4}))*?)[\s:;,=(.…|–—-]*?(?P<rest>(?<![^\W_])(?!\d\d? \d{4})-?\d.*)"
)
_TOTAL_FIRST = re.compile(r"^(\d\.?\d{3}) (\D+)$")
_FIGURE = re.compile(r"-?\d{1,2}[.,٬]\d{3}(?!\d)|-?\d+")
_NEXT_ENTRY = re.compile(r"(?<=[\d.a-z])[,;.]? +(?=\d{1,2}(?:[.)]|e) +[^\W\d]+\D+\d{3})")
_YEARS = range(1990, 2100)


class _Entry(NamedTuple):
    is_placed: bool
    name: str
    figures: list[int]
    words: list[str]  # those after the name


def _entry(text: str) -> _Entry | None:
    start = _PLACE.match(text)
    assert start
    is_placed = bool(re.search(r"[\d🥇🥈🥉🏆]", start[0]))
    rest = text[start.end() :][:_LONGEST_LINE]
    found = _ENTRY.fullmatch(_TOTAL_FIRST.sub(r"\2 \1", rest))
    if not found or not _FIGURE.search(found["rest"]):
        return None
    name, words = found["name"].split(), key(_FIGURE.sub(" ", found["rest"])).split()
    while len(name) > 1 and key(name[0]) in PRIZES:
        name, is_placed = name[1:], True
    while len(name) > 1 and (
        key(name[-1]) in ("", "met", "with") or (len(name[-1]) > 2 and key(name[-1]) in ABSENT)
    ):
        words += [key(name.pop())]
    figures = [as_number(figure) or 0 for figure in _FIGURE.findall(found["rest"])]
    return _Entry(is_placed, " ".join(name), figures, words)


def _texts(cells: Cells) -> list[str]:
    """The entries on a line. Parting it into cells has taken the commas out of 5,715."""
    line = re.sub(r"(?<=\D \d) (?=\d{3}\b)", "", " ".join(filter(None, cells))[: _LONGEST_LINE * 20])
    return _NEXT_ENTRY.split(line)


def is_a_list(top: Sequence[Cells], reading: Reading) -> bool:
    """Whether most lines with figures are a name and a total that no deal reaches."""
    texts = [text for cells in top for text in _texts(cells) if re.search(r"\d", text)]
    entries = [_entry(text) for text in texts if not _is_title(text)]
    least = -SMALLEST_SHARE if reading.holds == RESULTS or _is_a_ranking(texts, entries) else SMALLEST_SHARE
    good = [each for each in entries if each and each.figures[0] >= least and _rounds(each) is not None]
    names = {each.name for each in good if not is_a_footer(each.name)}
    return len(names) >= (1 if reading.holds == RESULTS else 2) and 2 * len(good) > len(entries)


def _is_a_ranking(texts: list[str], entries: list[_Entry | None]) -> bool:
    """Tarneeb's totals are small, but under a date they start with different players, from high to low."""
    first = [each for each in entries if each and each.is_placed][:3]
    totals = [each.figures[0] for each in first]
    falls = len({each.name for each in first}) == 3 and totals == sorted(totals, reverse=True)
    return falls and totals[0] > LARGEST_STEP and any(map(date_in, texts))


def _is_title(text: str) -> bool:
    """A line with a date, unless that is a placed player called Mei or April."""
    day = date_in(text)
    if day and not re.search(r"\d{3}", text.replace(day, "")):
        return True
    return bool(numbered(text, "round") or numbered(text, "evening")) and not re.search(r"\d{3}", text)


def _rounds(entry: _Entry) -> list[int] | None:
    """The totals of the rounds, or of the evening alone. None if the figures could be anything."""
    figures = entry.figures[:-1] if _has_pits(entry) else entry.figures
    if len(figures) > 2 and figures[-1] == sum(figures[:-1]):
        return figures[:-1]
    return figures if len(figures) == 1 else None


def _has_pits(entry: _Entry) -> bool:
    return len(entry.figures) > 1 and any(RESULT_WORDS.get(word) == "pits" for word in entry.words)


def read_list(name: str, lines: list[tuple[Place, Cells]], findings: Findings) -> Iterator[Row]:
    texts = [(place, part) for place, cells in lines for part in _texts(cells)]
    entries = [None if _is_title(text) else _entry(text) for _, text in texts]
    titles = [
        name,
        *(text for (_, text), entry in zip(texts, entries, strict=True) if not (entry and entry.is_placed)),
    ]
    calendar = Calendar(titles[:3], filter(None, map(date_in, titles)), findings)
    placed = [entry.figures[0] for entry in entries if entry and entry.is_placed]
    shared_totals = set(placed if 2 * len(placed) > sum(map(bool, entries)) else ())
    when: dict[str, Any] = dict(calendar.fields(date_in(name)))
    rows: list[Row] = []
    adds_up = False  # under a heading such as `Stand na 3 avonden`, which tells the evenings again
    for (place, text), entry in zip(texts, entries, strict=True):
        try:
            if rows and _heads_standings(text) and _under(text, when, calendar) == when:
                adds_up = True
            elif _is_title(text):
                when, adds_up = _under(text, when, calendar), False
            elif adds_up:
                findings.note(not_a_result(place, [text]))
            elif entry and not _is_remark(entry, shared_totals, is_first=not (rows or when)):
                rows += [
                    Row(place, (tr("Line"),), (text,), _dated(each, when), match=0)
                    for each in _results(entry, text)
                ]
            elif re.match(r"\W*\d{1,3}[.)e] ", text) and key(text).rpartition(" ")[2] not in ABSENT:
                read_total(text, findings)  # which refuses it
            elif re.search(r"\d", text):
                findings.note(not_a_result(place, [text]))
        except TrickbookError as error:
            rows.append(Row(place, (tr("Line"),), (text,), {}, str(error)))
    note_odd_totals(rows, findings)
    return iter(rows)


def _heads_standings(text: str) -> bool:
    return not STANDINGS.isdisjoint(key(text).split()[:2]) and not text[:1].isdecimal()


def _under(title: str, when: dict[str, Any], calendar: Calendar) -> dict[str, Any]:
    if day := date_in(title) or (title[:60] if numbered(title, "evening") else ""):
        when = dict(calendar.fields(day, may_be_a_name=True))
    return when | ({"round": number} if (number := numbered(title, "round")) else {})


def _is_remark(entry: _Entry, shared_totals: set[int], is_first: bool) -> bool:
    """Such as `Kerstdrive 2025` or `Aanwezig: 32 spelers`. A player who shares a place may have no number."""
    if entry.is_placed:
        return False
    total, is_known = entry.figures[0], is_a_footer(entry.name) or key(entry.name) in RESULT_WORDS
    return is_known or bool(shared_totals and total not in shared_totals) or (is_first and total in _YEARS)


def _results(entry: _Entry, text: str) -> list[dict[str, Any]]:
    rounds = _rounds(entry)
    strange = [
        word for word in entry.words if word not in RESULT_WORDS and word not in {*ABSENT, *PRIZES, "", "met"}
    ]
    if rounds is None or strange:
        raise UnreadableError(
            tr("“{text}” is not a name and one total. Write it as: 1. Anna 5200", text=text[:60])
        )
    shared = who(entry.name) | {"credited": not ABSENT.isdisjoint(entry.words), "detail": EVENING}
    results = [shared | {"score": (total, None)} for total in rounds]
    for number, fields in enumerate(results if len(results) > 1 else (), 1):
        fields |= {"detail": ROUND, "round": number}
    results[-1] |= {"pits": (entry.figures[-1], None)} if _has_pits(entry) else {}
    return results


def _dated(fields: dict[str, Any], when: dict[str, Any]) -> dict[str, Any]:
    return when | fields | ({"detail": ROUND} if "round" in when else {})
