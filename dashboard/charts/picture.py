"""A chart as a picture that stands on its own, with its title, caption and footer."""

import unicodedata
from typing import NamedTuple, Protocol

from plotly.io.json import to_json_plotly

from trickbook.dashboard.charts.chart import Answer, Method
from trickbook.dashboard.charts.figures import Figure, Spec
from trickbook.dashboard.charts.look import FONT, SIZES, STYLES, Look, Size
from trickbook.engine.errors import UsageError
from trickbook.engine.games.options import bad_choice
from trickbook.engine.language import listed, number, spoken, tr

LONGEST_TITLE, LONGEST_CAPTION = 200, 1000


class Drawable(Protocol):
    """Such as an `Answer`."""

    @property
    def title(self) -> str: ...
    @property
    def sentence(self) -> str: ...
    @property
    def footer(self) -> str: ...
    @property
    def method(self) -> Method: ...
    def figure(self, look: Look) -> Figure: ...


class Finish(NamedTuple):
    """How a picture is to look. Without a title or caption it has the chart's own; an empty one is left out."""

    size: str = "page"
    style: str = "light"
    title: str | None = None
    caption: str | None = None

    def check(self) -> None:
        for option, value, choices in (("size", self.size, SIZES), ("style", self.style, STYLES)):
            if value not in choices:
                raise bad_choice(option, value, listed(choices))
        if len(self.title or "") > LONGEST_TITLE or len(self.caption or "") > LONGEST_CAPTION:
            raise UsageError(
                tr(
                    "A title can have {title} characters, and a caption {caption}.",
                    title=number(LONGEST_TITLE),
                    caption=number(LONGEST_CAPTION),
                )
            )


DEFAULT_FINISH = Finish()


class Picture(NamedTuple):
    """What `export/picture.js` lays out. Only a browser knows how wide a text is."""

    title: str
    caption: str
    footer: str
    method: str
    figure: Spec
    frame: Spec
    description: str  # for readers who cannot see it
    html: str = ""  # what a web page shows in place of the figure

    def as_json(self) -> str:
        return str(to_json_plotly(self._asdict()))


def picture(chart: Drawable, finish: Finish = DEFAULT_FINISH, size: Size | None = None) -> Picture:
    """`size` takes the place of the finish's own."""
    finish.check()
    size, style = size or SIZES[finish.size], STYLES[finish.style]
    frame = {
        "width": size.width,
        "height": size.height,
        "fontSize": size.font_size,
        "font": FONT,
        "paper": style.paper,
        "ink": style.ink,
        "muted": style.muted,
        "rightToLeft": spoken().right_to_left,
    }
    title = _printable(chart.title if finish.title is None else finish.title)
    caption = _printable(chart.sentence if finish.caption is None else finish.caption)
    return Picture(
        title,
        caption,
        _printable(chart.footer),
        chart.method.label,
        chart.figure(Look.of(style, size)).to_dict(),
        frame,
        " ".join((f"{title} {caption}".strip() or _printable(f"{chart.title} {chart.sentence}")).split()),
        chart.as_html if isinstance(chart, Answer) else "",
    )


def _printable(text: str) -> str:
    """An SVG file cannot hold control characters."""
    unfit = ("Cc", "Cs", "Cn")
    return "".join(
        " " if each != "\n" and unicodedata.category(each) in unfit else each for each in text
    ).strip()
