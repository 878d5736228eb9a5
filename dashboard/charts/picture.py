"""A chart as a picture that stands on its own: title, caption and footer are drawn in."""

from typing import NamedTuple

from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.figures import Figure, Spec, unchecked
from trickbook.dashboard.charts.look import SIZES, STYLES, Look
from trickbook.dashboard.charts.text import literal
from trickbook.engine.language import listed, spoken
from trickbook.engine.options import bad_choice

_LINE = 1.3  # Plotly's line height
_LETTER = 0.52  # a generous width for an average letter, in font sizes


class Finish(NamedTuple):
    """How a picture is to look. Without a title or caption it has the chart's own."""

    size: str = "page"
    style: str = "light"
    title: str | None = None
    caption: str | None = None

    def check(self) -> None:
        for option, value, choices in (("size", self.size, SIZES), ("style", self.style, STYLES)):
            if value not in choices:
                raise bad_choice(option, value, listed(choices))


AS_IT_COMES = Finish()


class _Block(NamedTuple):
    text: str
    font_size: float
    height: float


def picture(answer: Answer, finish: Finish = AS_IT_COMES) -> Figure:
    finish.check()
    size = SIZES[finish.size]
    look = Look(STYLES[finish.style], size.font_size)
    spec = answer.figure(look).to_dict()
    layout, edge = spec["layout"], look.px(16)

    def block(text: str, font_size: float, letter: float = _LETTER) -> _Block:
        wrapped = literal(text, int((size.width - 2 * edge) / (letter * look.px(font_size))))
        return _Block(
            wrapped,
            look.px(font_size),
            bool(wrapped) * (1 + wrapped.count("<br>")) * _LINE * look.px(font_size),
        )

    title = block(answer.title if finish.title is None else finish.title, 17, 0.57)
    caption = block(answer.sentence if finish.caption is None else finish.caption, 13)
    footer = block(answer.footer, 10)
    head = edge + title.height + caption.height + look.px(12)
    height = size.height or round(head + layout["height"] + footer.height + 2 * edge)

    side = "right" if spoken().right_to_left else "left"
    anchor = {"xref": "container", "yref": "container", "xanchor": side}
    anchor_x = 1 - edge / size.width if spoken().right_to_left else edge / size.width
    layout |= {"width": size.width, "height": height}
    layout["margin"] = {"l": edge, "r": edge, "t": look.px(4), "b": look.px(8)}
    layout["legend"] |= {"y": 1 - head / height, "x": anchor_x}
    # Legends are the one thing that Plotly places on the whole picture and also keeps the axes clear of.
    for name, text, y, corner in (
        ("legend2", _heading(title, caption, look), 1 - edge / 2 / height, "top"),
        ("legend3", _span(footer, look.style.muted), 0, "bottom"),
    ):
        size_of = title.font_size if corner == "top" else footer.font_size
        layout[name] = anchor | _text_box(text, size_of) | {"x": anchor_x, "y": y, "yanchor": corner}
        spec["data"].append(_NOTHING | {"legend": name})
    return unchecked(spec)


_NOTHING = {"type": "scatter", "x": [None], "y": [None], "name": " ", "mode": "none", "showlegend": True}


def _span(block: _Block, colour: str) -> str:
    return f'<span style="font-size:{block.font_size:.1f}px;color:{colour}">{block.text}</span>'


def _heading(title: _Block, caption: _Block, look: Look) -> str:
    return "<br>".join(
        filter(None, (title.text and f"<b>{title.text}</b>", caption.text and _span(caption, look.style.ink)))
    )


def _text_box(text: str, font_size: float) -> Spec:
    return {"title": {"text": text, "font": {"size": font_size}}, "font": {"size": 1}, "maxheight": 10_000}
