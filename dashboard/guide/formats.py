"""A guide as one HTML file, as a PDF, or as a zip of Markdown with its images and data."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from trickbook.dashboard.charts.catalogue.playbooks import CARD
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.export import FINEST, as_png, as_svg, chart_file, chrome, web
from trickbook.dashboard.charts.look import FONT, SIZES, STYLES, Size
from trickbook.dashboard.charts.picture import Finish, picture
from trickbook.dashboard.guide import markdown
from trickbook.dashboard.guide.pins import rebuild, warning
from trickbook.dashboard.guide.spec import GUIDE, ChartSource, Guide, GuideChart
from trickbook.engine.language import isolated, spoken, tr
from trickbook.pipelines.documents import placed
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.store.database import Store

FORMATS = ("html", "pdf", "zip")
_PRINT_STYLE = Path(__file__).with_name("print.css").read_text("utf-8")
_PIXELS_A_MILLIMETRE = 96 / 25.4
_EDGE = 4  # the blank round a picture, in millimetres, which lies in the page's margin
_LONGEST_RUNNING_TITLE = 60
_PLACES = {"page": "{}", "column": "<aside>{}</aside>", "card": '<div class="card">{}</div>'}


class Paper(NamedTuple):
    """In millimetres, and the text in points."""

    title: str
    width: int
    height: int
    side: int  # the margins
    top: int
    card_margin: int  # a strategy card has a page to itself
    font_size: float

    def size(self, place: str) -> Size:
        """Charts are drawn as large as they are printed, so that small paper does not get small type."""
        widths = {
            "page": self.width - 2 * (self.side - _EDGE),
            "column": 85,
            "card": self.width - 2 * self.card_margin,
        }
        height = int((self.height - 2 * self.card_margin) * _PIXELS_A_MILLIMETRE) if place == "card" else None
        return SIZES["page"]._replace(width=int(widths[place] * _PIXELS_A_MILLIMETRE), height=height)

    def css(self, title: str, colour: str) -> str:
        running = shorten(title, _LONGEST_RUNNING_TITLE, placeholder="…")
        escaped = "".join(f"\\{ord(letter):06x}" for letter in f"{isolated(running)} · " * bool(running))
        return f"""
@page {{
  size: {self.width}mm {self.height}mm; margin: {self.top}mm {self.side - _EDGE}mm; background: {colour};
  @bottom-center {{ content: "{escaped}" counter(page); font: 8pt {FONT}; color: #777 }}
}}
@page card {{ margin: {self.card_margin}mm; @bottom-center {{ content: none }} }}
html {{ font-size: {self.font_size}pt; --edge: {_EDGE}mm; --height: {self.height - 2 * self.top}mm }}
aside {{ float: {"inline-end" if self.width - 2 * self.side >= 160 else "none"} }}
{_PRINT_STYLE}"""


PAPERS = {"a4": Paper("A4", 210, 297, 22, 14, 15, 10), "a5": Paper("A5", 148, 210, 13, 12, 2, 9.5)}


def answers_of(store: Store, guide: Guide, progress: Progress = silent) -> dict[ChartSource, Answer]:
    found = {}
    for index, item in enumerate(guide.items):
        progress(index, len(guide.items))
        if isinstance(item, GuideChart):
            with placed(tr("item {number}", number=index + 1)):
                found[item.source] = rebuild(store, item.source)
    return found


@dataclass(frozen=True)
class Edition:
    """A guide with its charts' answers, to be written in the language of the moment."""

    guide: Guide
    answers: Mapping[ChartSource, Answer]
    style: str = "light"
    dpi: int = FINEST
    paper: str = "a4"  # of a PDF

    def warnings(self) -> list[str]:
        return [
            f"{tr('item {number}', number=index)} ({item.source.chart}): {said}"
            for index, item in enumerate(self.guide.items, 1)
            if isinstance(item, GuideChart) and (said := warning(item.source, self.answers[item.source]))
        ]

    def file(self, kind: str, progress: Progress = silent) -> bytes:
        if kind == "zip":
            return self._zip(progress)
        title, style = self.guide.title, STYLES[self.style]
        if kind == "html":
            return web.document(title, self._body(None, progress), style, live=True).encode()
        paper = PAPERS[self.paper]
        body = self._body(paper, progress)
        return chrome.print_to_pdf(web.document(title, body, style, css=paper.css(title, style.paper)))

    def _parts(self, progress: Progress) -> Iterator[str | tuple[Answer, Finish]]:
        for index, item in enumerate(self.guide.items):
            progress(index, len(self.guide.items))
            if isinstance(item, str):
                yield item
            else:
                found, finish = self.answers[item.source], item.finish(self.style)
                if found.table.empty and finish.caption is None:
                    # An empty chart's own sentence tells the author what to do, which is no use to a reader.
                    finish = finish._replace(caption=tr("The data for this chart was not available."))
                yield found, finish

    def _body(self, paper: Paper | None, progress: Progress) -> Iterator[str]:
        """Without `paper` it is for a web page."""
        yield f"<h1>{escape(self.guide.title)}</h1>"
        method = None
        for part in self._parts(progress):
            if isinstance(part, str):
                yield markdown.as_html(part)
                continue
            found, finish = part
            place = "card" if (found.chart.name, finish.size) == (CARD.name, "page") else finish.size
            drawn = picture(found, finish, paper.size(place) if paper else None)
            if found.method == method:  # it is said only where it changes
                drawn = drawn._replace(method="")
            method = found.method
            figure = as_svg(drawn).as_image(drawn.description) if paper else web.live_figure(drawn)
            yield _PLACES[place].format(figure)

    def _zip(self, progress: Progress) -> bytes:
        content, blocks, charts = io.BytesIO(), [f"# {markdown.quoted(self.guide.title)}"], 0
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for part in self._parts(progress):
                if isinstance(part, str):
                    blocks.append(markdown.made_safe(part))
                    continue
                (found, finish), charts = part, charts + 1
                drawn = picture(found, finish)
                name = f"{charts:02}-{found.chart.name}"
                archive.writestr(f"images/{name}.png", as_png(drawn, self.dpi))
                archive.writestr(f"data/{name}.csv", chart_file(found, "csv"))
                blocks.append(f"![{markdown.quoted(drawn.description)}](images/{name}.png)")
                blocks.append(f"[{tr('The data of this chart')}](data/{name}.csv)")
            if spoken().right_to_left:
                blocks = ['<div dir="rtl">', *blocks, "</div>"]
            archive.writestr("guide.md", "\n\n".join(blocks) + "\n")
            archive.writestr("guide.toml", GUIDE.write(self.guide))
        return content.getvalue()
