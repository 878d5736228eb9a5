"""A chart that is mostly words: numbered lines under headings, each with a figure and its bar.

A page shows it as HTML, which wraps by itself. For a picture it is set here, as large as its page allows.
"""

from collections.abc import Sequence
from html import escape
from itertools import accumulate, groupby
from math import ceil, inf
from typing import NamedTuple
from unicodedata import bidirectional, category

from trickbook.dashboard.charts.figures import Figure, Spec, figure
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.panels import LINE_SPACING, box, note_at
from trickbook.dashboard.charts.text import lines_of
from trickbook.engine.language import spoken

# In pixels on a screen.
_TEXT, _HEADING, _SMALL = 13, 14.5, 10.5
_MARK, _BAR, _GAP = 24, 34, 6
_USUAL_WIDTH, _USUAL_HEIGHT, _NARROWEST_COLUMN, _NARROWEST_TERM, _GUTTER = 640, 815, 440, 190, 28
_ZOOMS = [1.2 * 0.98**step for step in range(60)]
_ROOMY = 0.9  # the least zoom at which each note gets a line
_SMALLEST_PRINT = 6.6 * 96 / 72  # in a picture's own pixels
# In font sizes, as in Arial.
_WIDTHS = dict.fromkeys(" iljI.,:;'’!|ft", 0.27) | dict.fromkeys("r()-", 0.34) | dict.fromkeys("mwMW%@", 0.85)


class Entry(NamedTuple):
    mark: str
    text: str
    bold: str = ""  # a part of the text
    figure: str = ""
    bar: float = 0  # from 0 to 1


class ListPart(NamedTuple):
    heading: str
    aside: str  # over the figures
    entries: Sequence[Entry]
    note: str = ""
    is_boxed: bool = False  # short entries, several abreast


class Listing(NamedTuple):
    parts: Sequence[ListPart]
    note: str  # its lines are run together in a picture that is short of room

    def as_html(self) -> str:
        notes = "".join(f"<p>{escape(line)}</p>" for line in self.note.splitlines())
        return f'<div class="tb-listing">{"".join(map(_part_html, self.parts))}{notes}</div>'

    def as_figure(self, look: Look) -> Figure:
        room = (look.room or _USUAL_WIDTH) - _GAP
        # A picture without a fixed height grows rather than become too small to read.
        smallest = 1 if room < _NARROWEST_COLUMN else 0.75
        for zoom in _ZOOMS:
            page = _set(self, look, room, zoom)
            if page.height <= (look.depth or _USUAL_HEIGHT) or (not look.depth and zoom < smallest):
                break
        height, hidden = max(page.height, look.depth), {"visible": False, "fixedrange": True}
        top = look.px(height / 2)
        notes = [each | {"yshift": each["yshift"] + top} for each in page.notes]
        boxes = [each | {"y0": each["y0"] + top, "y1": each["y1"] + top} for each in page.boxes]
        return figure(look, [], height + _GAP, xaxis=hidden, yaxis=hidden, annotations=notes, shapes=boxes)


def with_bold(text: str, bold: str) -> str:
    """As HTML."""
    return "".join(map(_tagged, text.rpartition(bold) if bold else ("", "", text), (False, True, False)))


def _tagged(text: str, is_bold: bool) -> str:
    return f"<b>{escape(text, quote=False)}</b>" if text and is_bold else escape(text, quote=False)


def _entry_html(entry: Entry) -> str:
    bar = f'<i style="width:{entry.bar:.0%}"></i>' if entry.bar > 0 else ""
    words = with_bold(entry.text, entry.bold)
    worth = f"<span><bdi>{escape(entry.figure)}</bdi></span><span>{bar}</span>" if entry.figure else ""
    return f"<li><span>{escape(entry.mark)}</span><span>{words}</span>{worth}</li>"


def _part_html(part: ListPart) -> str:
    head = f"<h4>{escape(part.heading)}<small>{escape(part.aside)}</small></h4>"
    note = f"<p>{escape(part.note)}</p>" if part.note else ""
    entries = "".join(map(_entry_html, part.entries))
    return f'<section class="{"tb-boxed" * part.is_boxed}">{head}{note}<ul>{entries}</ul></section>'


class _Page:
    """Lengths are before the zoom: x from the edge where reading starts, and y down from the top."""

    def __init__(self, look: Look, room: float, zoom: float) -> None:
        self.look, self.zoom, self.width, self.height = look, zoom, room / zoom, 0.0
        self.notes: list[Spec] = []
        self.boxes: list[Spec] = []

    def write(
        self,
        x: float,
        y: float,
        width: float,
        text: str,
        bold: str = "",
        size: float = _TEXT,
        *,
        end: bool = False,
    ) -> float:
        """Give the height of the text. With `end` it ends at `x`."""
        colour = self.look.style.muted if size == _SMALL else self.look.style.ink
        # Notes stop shrinking at the smallest size for print, until the text itself is as small.
        size = max(size, min(_TEXT, _SMALLEST_PRINT / self.look.px(self.zoom)))
        lines = _wrapped(text, bold, width / size)
        side = "right" if end != spoken().right_to_left else "left"
        font = {"size": self.look.px(size * self.zoom), "color": colour}
        height = len(lines) * size * LINE_SPACING
        if lines:
            place = note_at(self._across(x), -(y + height / 2) * self.zoom, self.look, side)
            self.notes.append(
                place | {"text": "<br>".join(lines), "align": side, "font": font, "borderpad": 0}
            )
        return height

    def fill(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        across, up = (self._across(x), self._across(x + width)), (-y * self.zoom, -(y + height) * self.zoom)
        self.boxes.append(box(across, up, colour, colour, self.look) | {"line": {"width": 0}})

    def _across(self, x: float) -> float:
        return (x - self.width / 2) * self.zoom * (-1 if spoken().right_to_left else 1)


def _set(listing: Listing, look: Look, room: float, zoom: float) -> _Page:
    """In two columns where the page lies on its side."""
    page, parts = _Page(look, room, zoom), listing.parts
    width, cut = page.width, len(parts)
    if parts[1:] and width > 2 * _NARROWEST_COLUMN and room > 1.3 * (look.depth or inf):
        width = (width - _GUTTER) / 2
        ends = list(accumulate(_set_part(_Page(look, room, zoom), part, 0, 0, width) for part in parts))
        cut = min(range(1, len(parts)), key=lambda cut: abs(2 * ends[cut - 1] - ends[-1]))
    bottom = 0.0
    for x, column in ((0, parts[:cut]), (width + _GUTTER, parts[cut:])):
        y = 0.0
        for part in column:
            y = _set_part(page, part, x, y, width)
        bottom = max(bottom, y)
    for note in listing.note.splitlines() if zoom > _ROOMY else [listing.note]:
        bottom += page.write(0, bottom, page.width, note, size=_SMALL) + _GAP / 3
    page.height = zoom * bottom
    return page


def _set_part(page: _Page, part: ListPart, x: float, y: float, width: float) -> float:
    """Give where the next part starts."""
    if part.is_boxed:
        return _set_box(page, part, x, y, width)
    style, bar = page.look.style, _BAR * (width > _NARROWEST_COLUMN)
    figures = _TEXT * max(sum(map(_width, entry.figure)) for entry in part.entries)
    page.write(x + width, y + _HEADING - _SMALL, width, part.aside, size=_SMALL, end=True)
    y += page.write(x, y, width, part.heading, part.heading, size=_HEADING) + 2
    for index, entry in enumerate(part.entries):
        page.fill(x, y, width, *((0.7, style.rule) if index else (1.4, style.ink)))
        y += _GAP / 2 + (not index)
        page.write(x + _MARK - _GAP - 2, y, inf, entry.mark, end=True)
        page.write(x + width - (bar and bar + _GAP), y, inf, entry.figure, end=True)
        if bar and entry.bar > 0:
            page.fill(x + width - bar, y + _TEXT / 3, max(1, bar * entry.bar), _TEXT / 1.6, style.colours[0])
        y += (
            page.write(x + _MARK, y, width - _MARK - figures - bar - 2 * _GAP, entry.text, entry.bold)
            + _GAP / 2
        )
    return y + 1.6 * _GAP


def _set_box(page: _Page, part: ListPart, x: float, top: float, width: float) -> float:
    left, inner, y = x + 2 * _GAP, width - 4 * _GAP, top + 1.2 * _GAP
    y += page.write(left, y, inner, part.heading, part.heading, size=_HEADING)
    y += page.write(left, y, inner, part.note, size=_SMALL) + _GAP
    rows = ceil(len(part.entries) / max(1, inner // _NARROWEST_TERM))
    step = inner / ceil(len(part.entries) / rows)
    for row in range(rows):
        heights = []
        for column, entry in enumerate(part.entries[row::rows]):
            start = left + column * step
            page.write(start + _MARK - 2, y, inf, entry.mark, entry.mark, end=True)
            heights.append(
                page.write(start + _MARK + _GAP, y, step - _MARK - 2 * _GAP, entry.text, entry.bold)
            )
        y += max(heights) + _GAP / 3
    page.fill(x, top, width, y + _GAP - top, page.look.style.tint)
    return y + 3 * _GAP


def _wrapped(text: str, bold: str, room: float) -> list[str]:
    """As Plotly's markup. `room` is in font sizes."""
    text, lines, start, end = " ".join(lines_of(text, 10**6)), [], 0, 0
    heavy = range(text.rfind(bold), text.rfind(bold) + len(bold)) if bold in text else range(0)
    ends = [0, *accumulate(_width(letter) * (1.09 if at in heavy else 1) for at, letter in enumerate(text))]
    for at in (at for at, letter in enumerate(f"{text} ") if letter == " "):
        if ends[at] - ends[start] > room and end > start:
            lines.append(range(start, end))
            start = end + 1
        end = at
    return [_markup(text, line, heavy) for line in [*lines, range(start, end)] if text]


def _markup(text: str, line: range, heavy: range) -> str:
    runs = groupby(line, heavy.__contains__)
    marked = "".join(_tagged("".join(text[at] for at in run), is_bold) for is_bold, run in runs)
    marked = "".join(lines_of(marked, 10**6))  # which drops the isolates that a line break has cut in two
    return f"\u202b{marked}\u202c" if spoken().right_to_left else marked


def _width(letter: str) -> float:
    if category(letter) in ("Mn", "Cf"):
        return 0
    return _WIDTHS.get(letter, 0.5 if bidirectional(letter) == "AL" else 0.7 if letter.isupper() else 0.55)
