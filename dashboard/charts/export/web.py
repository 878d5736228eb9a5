"""HTML documents that need nothing from outside."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from plotly.offline import get_plotlyjs

from trickbook.dashboard.charts.look import FONT, ChartStyle
from trickbook.dashboard.charts.picture import Picture
from trickbook.engine.language import spoken

_HERE = Path(__file__).parent
CELLS_SCRIPT = (_HERE / "cells.js").read_text("utf-8")
_LISTING_STYLE = (_HERE.parents[1] / "assets" / "listing.css").read_text("utf-8")
_NOTHING_FROM_OUTSIDE = (
    "default-src 'none'; img-src data: blob:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
)


def document(title: str, body: Iterable[str], style: ChartStyle, *, live: bool = False, css: str = "") -> str:
    """`body` is HTML. A `live` document has the scripts that draw each `live_figure` in it."""
    language = spoken()
    colours = f"--paper: {style.paper}; --ink: {style.ink}; --muted: {style.muted}; --rule: {style.rule}"
    colours += f"; --tint: {style.tint}; --bar: {style.colours[0]}"
    scripts = [get_plotlyjs(), CELLS_SCRIPT, (_HERE / "web.js").read_text("utf-8")] if live else []
    return "\n".join(
        [
            "<!DOCTYPE html>",
            f'<html lang="{language.code}" dir="{"rtl" if language.right_to_left else "ltr"}">',
            '<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{_NOTHING_FROM_OUTSIDE}">' * live,
            f"<title>{escape(title)}</title>",
            f"<style>:root {{ {colours}; --font: {FONT} }}\n{(_HERE / 'web.css').read_text('utf-8')}{_LISTING_STYLE}{css}</style>",
            "</head><body><main>",
            *body,
            "</main>",
            *(f"<script>{script}</script>" for script in scripts),
            "</body></html>",
        ]
    )


def live_figure(picture: Picture) -> str:
    """Its texts are real text, and its figure follows the window's width and answers to the pointer."""
    spec = picture.as_json().replace("<", "\\u003c")
    plot = f"""<div class="plot" role="img" aria-label="{escape(picture.description)}"></div>
<script type="application/json">{spec}</script>"""
    return f"""<figure>
<header>{escape(picture.method)}</header>
<h3>{escape(picture.title)}</h3>
<figcaption>{escape(picture.caption)}</figcaption>
{picture.html or plot}
<footer>{escape(picture.footer)}</footer>
</figure>"""
