"""A chart as one Plotly figure, for a Jupyter notebook. With no browser to measure text, its width is estimated."""

from trickbook.dashboard.charts.figures import Figure, unchecked
from trickbook.dashboard.charts.picture import DEFAULT_FINISH, Drawable, Finish, picture
from trickbook.dashboard.charts.text import literal

_LINE = 1.3  # Plotly's line height
_LETTER = 0.56  # a generous width for an average letter, in font sizes
_TITLE, _FOOTER = 1.35, 0.8  # in font sizes, as in an export


def titled(chart: Drawable, finish: Finish = DEFAULT_FINISH) -> Figure:
    """The footer stands under the caption: Plotly keeps the axes clear of a title, and of no other text."""
    drawn = picture(chart, finish)
    frame, layout = drawn.frame, drawn.figure["layout"]
    size, edge = frame["fontSize"], 1.3 * frame["fontSize"]

    def wrapped(text: str, scale: float) -> str:
        return literal(text, int((frame["width"] - 2 * edge) / (_LETTER * scale * size)))

    title, caption, footer = (
        wrapped(drawn.title, _TITLE),
        wrapped(drawn.caption, 1),
        wrapped(drawn.footer, _FOOTER),
    )
    small = f'<span style="font-size:{_FOOTER * size:.1f}px;color:{frame["muted"]}">{footer}</span>'
    under = "<br>".join(filter(None, (caption, footer and small)))
    head = 2 * edge + _LINE * size * (_TITLE * (1 + title.count("<br>")) + 1 + under.count("<br>"))
    height = frame["height"] or round(head + layout["height"])
    side = "right" if frame["rightToLeft"] else "left"
    place = {"x": abs(frame["rightToLeft"] - edge / frame["width"]), "xanchor": side}
    layout["title"] = place | {
        "text": title or " ",
        "font": {"size": _TITLE * size, "weight": 700},
        "subtitle": {"text": under, "font": {"size": size, "color": frame["ink"]}},
        "y": 1 - edge / height,
        "yanchor": "top",
        "automargin": True,
        "pad": {"b": size},
    }
    layout["legend"] = layout.get("legend", {}) | place | {"y": 1 - head / height}
    layout |= {"width": frame["width"], "height": height}
    return unchecked(drawn.figure)
