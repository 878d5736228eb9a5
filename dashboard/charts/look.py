"""Colours and sizes. The colours are from Okabe and Ito's set, which colour-blind readers can tell apart."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from trickbook.engine.language import later

FONT = "Helvetica Neue, Arial, Noto Sans, Noto Sans Arabic, sans-serif"
SCREEN_FONT_SIZE = 13
_AROUND_A_FIGURE = 11.5  # in font sizes: the height of a picture's margins, title, short caption and footer
_SYMBOLS = ("circle", "square", "triangle-up", "x", "star", "cross")
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
_PATTERNS = ("", "/", ".", "x", "\\", "-")


class ChartStyle(NamedTuple):
    title: str
    paper: str
    ink: str
    muted: str
    rule: str
    tint: str  # behind a box of text
    colours: tuple[str, ...]
    # A table's cells, from low through the middle to high. The ink can be read on all of them.
    shades: tuple[str, str, str]
    patterned: bool = False


STYLES = {
    "light": ChartStyle(
        later("Light"),
        paper="#ffffff",
        ink="#1d2a2b",
        muted="#5d6b6c",
        rule="#e4e7e5",
        tint="#eef4f1",
        colours=("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"),
        shades=("#f2b27c", "#f6f6f2", "#79b8e0"),
    ),
    "dark": ChartStyle(
        later("Dark"),
        paper="#14201f",
        ink="#f1f3f0",
        muted="#aebab8",
        rule="#31403e",
        tint="#22302f",
        colours=("#56b4e9", "#e69f00", "#2fc79c", "#cc79a7", "#f0e442", "#f07f3c"),
        shades=("#8f4a10", "#22302f", "#14618f"),
    ),
    "print": ChartStyle(
        later("Black and white"),
        paper="#ffffff",
        ink="#000000",
        muted="#444444",
        rule="#dddddd",
        tint="#eeeeee",
        colours=("#555555", "#000000", "#777777", "#222222", "#666666", "#333333"),
        shades=("#ffffff", "#e2e2e2", "#a4a4a4"),
        patterned=True,
    ),
}


class Size(NamedTuple):
    """In pixels of 1/96 inch. Without a height, a picture is as tall as it needs to be."""

    title: str
    width: int
    height: int | None
    font_size: float


SIZES = {
    "column": Size(later("Book column (85 mm)"), 321, None, 9),
    "page": Size(later("Full page (160 mm)"), 605, None, 11.5),
    "a5": Size(later("A5 sheet (148 × 210 mm)"), 559, 793, 11),
    "slide": Size(later("Slide (16:9)"), 1280, 720, 22),
    "social": Size(later("Social post (square)"), 720, 720, 17),
}


class SeriesStyle(NamedTuple):
    colour: str
    symbol: str
    dash: str
    pattern: str


@dataclass(frozen=True)
class Look:
    style: ChartStyle = STYLES["light"]
    font_size: float = SCREEN_FONT_SIZE
    room: float = 0  # the width as on a screen, where it is known beforehand
    depth: float = 0  # likewise the height, where that is fixed

    @staticmethod
    def of(style: ChartStyle, size: Size) -> "Look":
        depth = size.height / size.font_size - _AROUND_A_FIGURE if size.height else 0
        room = size.width / size.font_size - 2
        return Look(style, size.font_size, room * SCREEN_FONT_SIZE, depth * SCREEN_FONT_SIZE)

    def px(self, length: float) -> float:
        """A length that was chosen for the screen, at this size."""
        return length * self.font_size / SCREEN_FONT_SIZE

    def mark(self, series: int) -> SeriesStyle:
        """Symbols always differ as well, so that colour is never the only sign."""
        index = series % len(_SYMBOLS)
        dash, pattern = (_DASHES[index], _PATTERNS[index]) if self.style.patterned else ("solid", "")
        return SeriesStyle(self.style.colours[index], _SYMBOLS[index], dash, pattern)

    def bar_fill(self, series: int) -> dict[str, Any]:
        """In black and white a pattern tells the series apart, since greys do not."""
        mark, style = self.mark(series), self.style
        if not style.patterned:
            return {"color": mark.colour, "opacity": 0.85}
        pattern = {"shape": mark.pattern, "fgcolor": "#777777", "bgcolor": style.paper, "size": self.px(6)}
        return {"color": "#bbbbbb", "line": {"color": style.ink, "width": self.px(0.8)}, "pattern": pattern}

    def marker(self, series: int, size: float = 7) -> dict[str, Any]:
        mark = self.mark(series)
        return {"color": mark.colour, "symbol": mark.symbol, "size": self.px(size)}

    def line(self, series: int) -> dict[str, Any]:
        mark = self.mark(series)
        return {"color": mark.colour, "dash": mark.dash, "width": self.px(2)}


ON_SCREEN = Look()
