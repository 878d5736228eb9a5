"""A guide as one HTML file, as a PDF, or as a zip of Markdown with its images and data."""

import io
import zipfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.export import FINEST, as_png, as_svg, chart_file, chrome, web
from trickbook.dashboard.charts.look import SIZES, STYLES
from trickbook.dashboard.charts.picture import Picture, picture
from trickbook.dashboard.guide import markdown
from trickbook.dashboard.guide.pins import rebuild, warning
from trickbook.dashboard.guide.spec import GUIDE, ChartSource, Guide, GuideChart
from trickbook.engine.language import spoken, tr
from trickbook.pipelines.documents import placed
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.store.database import Store

FORMATS = ("html", "pdf", "zip")


class Paper(NamedTuple):
    """In millimetres, and the text in points."""

    title: str
    width: int
    height: int
    side: int  # the margins
    top: int
    font_size: float

    def css(self, colour: str) -> str:
        """Charts are drawn for A4, whose margins leave the 160 mm of the size `page`, and scaled for other paper."""
        width, height = self.width - 2 * self.side, self.height - 2 * self.top
        return f"""
@page {{
  size: {self.width}mm {self.height}mm; margin: {self.top}mm {self.side}mm; background: {colour};
  @bottom-center {{ content: counter(page); font: 9pt sans-serif; color: #888 }}
}}
html {{ font-size: {self.font_size}pt }}
img {{ width: {width}mm; max-height: {height - 7}mm; object-fit: contain; margin: 3mm 0 }}
aside {{ float: {"inline-end" if width >= 160 else "none"} }}
table, .text:has(h3):has(+ img) {{ break-inside: avoid }}
aside img {{ margin: 0 }}
.text:has(+ img):not(aside + *) {{ break-after: avoid }}
/* Chrome keeps no heading with a float, so the heading claims a diagram's room on its page and gives it back. */
.text:has(+ aside) {{ padding-bottom: 170mm; margin-bottom: -170mm; break-inside: avoid }}
"""


PAPERS = {"a4": Paper("A4", 210, 297, 25, 20, 11), "a5": Paper("A5", 148, 210, 11, 13, 9.5)}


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
            return web.document(title, self._body(web.live_figure, progress), style, live=True).encode()
        body = self._body(lambda drawn: as_svg(drawn).as_image(drawn.description), progress)
        return chrome.print_to_pdf(web.document(title, body, style, css=PAPERS[self.paper].css(style.paper)))

    def _parts(self, progress: Progress) -> Iterator[str | tuple[Answer, Picture]]:
        for index, item in enumerate(self.guide.items):
            progress(index, len(self.guide.items))
            if isinstance(item, str):
                yield item
            else:
                found, finish = self.answers[item.source], item.finish(self.style)
                if found.table.empty and finish.caption is None:
                    # An empty chart's own sentence tells the author what to do, which is no use to a reader.
                    finish = finish._replace(caption=tr("The data for this chart was not available."))
                yield found, picture(found, finish)

    def _body(self, figure: Callable[[Picture], str], progress: Progress) -> Iterator[str]:
        yield f"<h1>{escape(self.guide.title)}</h1>"
        for part in self._parts(progress):
            if isinstance(part, str):
                yield markdown.as_html(part)
            else:
                _, drawn = part
                is_narrow = drawn.frame["width"] < SIZES["page"].width
                yield f"<aside>{figure(drawn)}</aside>" if is_narrow else figure(drawn)

    def _zip(self, progress: Progress) -> bytes:
        content, blocks, charts = io.BytesIO(), [f"# {markdown.quoted(self.guide.title)}"], 0
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for part in self._parts(progress):
                if isinstance(part, str):
                    blocks.append(markdown.made_safe(part))
                    continue
                (found, drawn), charts = part, charts + 1
                name = f"{charts:02}-{found.chart.name}"
                archive.writestr(f"images/{name}.png", as_png(drawn, self.dpi))
                archive.writestr(f"data/{name}.csv", chart_file(found, "csv"))
                blocks.append(f"![{markdown.quoted(drawn.description or found.title)}](images/{name}.png)")
                blocks.append(f"[{tr('The data of this chart')}](data/{name}.csv)")
            if spoken().right_to_left:
                blocks = ['<div dir="rtl">', *blocks, "</div>"]
            archive.writestr("guide.md", "\n\n".join(blocks) + "\n")
            archive.writestr("guide.toml", GUIDE.write(self.guide))
        return content.getvalue()
