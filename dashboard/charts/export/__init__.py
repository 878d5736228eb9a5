"""A chart as a file."""

import base64
from collections.abc import Collection
from html import escape
from pathlib import Path
from typing import NamedTuple

from trickbook.dashboard.charts.answers import labelled_table
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.export import chrome, web
from trickbook.dashboard.charts.export.chrome_launch import find_chrome
from trickbook.dashboard.charts.look import SIZES, STYLES
from trickbook.dashboard.charts.picture import DEFAULT_FINISH, Finish, Picture, picture
from trickbook.dashboard.charts.tables import table_as_csv
from trickbook.engine.errors import TrickbookError, UsageError
from trickbook.engine.games.options import bad_choice
from trickbook.engine.language import listed, tr

FORMATS = ("png", "svg", "pdf", "html", "csv")
DPI = range(48, 301)
FINEST = DPI[-1]
_WITHOUT_CHROME = ("html", "csv")


class Svg(NamedTuple):
    text: str
    width: int
    height: int

    def as_image(self, description: str) -> str:
        address = "data:image/svg+xml;base64," + base64.b64encode(self.text.encode()).decode()
        return f'<img src="{address}" alt="{escape(description)}">'


def chart_file(found: Answer, kind: str, finish: Finish = DEFAULT_FINISH, dpi: int = FINEST) -> bytes:
    if kind == "csv":
        return table_as_csv(labelled_table(found)).encode()
    drawn, style = picture(found, finish), STYLES[finish.style]
    if kind == "html":
        css = f"main {{ --width: {SIZES[finish.size].width + 34}px }} figure {{ margin: 0 }}"
        return web.document(drawn.title, [web.live_figure(drawn)], style, live=True, css=css).encode()
    if kind == "png":
        return as_png(drawn, dpi)
    svg = as_svg(drawn)
    if kind == "svg":
        return svg.text.encode()
    css = f"@page {{ size: {svg.width}px {svg.height}px; margin: 0 }} img {{ position: fixed; top: 0; left: 0 }}"
    return chrome.print_to_pdf(web.document(drawn.title, [svg.as_image(drawn.description)], style, css=css))


def as_svg(drawn: Picture) -> Svg:
    return Svg(**chrome.evaluate(f"pictureAsSvg({drawn.as_json()})"))


def as_png(drawn: Picture, dpi: int = FINEST) -> bytes:
    if dpi not in DPI:
        raise bad_choice("dpi", str(dpi), tr("{low} to {high}", low=DPI[0], high=FINEST))
    address = chrome.evaluate(
        f"""pictureAsPng({drawn.as_json()}, {dpi}).then((png) => new Promise((done) => {{
              const reader = new FileReader();
              reader.onload = () => done(reader.result);
              reader.readAsDataURL(png);
            }}))"""
    )
    return base64.b64decode(address.partition(",")[2])


def format_of(path: Path, formats: Collection[str]) -> str:
    """The format that a file's name asks for. Whatever would stop the work later is said now."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in formats:
        endings = listed(f".{each}" for each in formats)
        raise UsageError(tr("The name of the file must end in one of: {choices}.", choices=endings))
    if not path.parent.is_dir():
        raise TrickbookError(tr("There is no folder {path}.", path=path.parent))
    if kind not in _WITHOUT_CHROME:
        find_chrome()
    return kind
