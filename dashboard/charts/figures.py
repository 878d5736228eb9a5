"""What all figures share: the layout, lines, and how a figure is written as text."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import plotly.graph_objects as go

from trickbook.dashboard.charts.look import FONT, Look
from trickbook.dashboard.charts.text import literal
from trickbook.engine.language import number, percent, spoken, tr
from trickbook.pipelines.wording import digits_apart, digits_for, lead_in_words, rounded

Figure: TypeAlias = go.Figure
Spec: TypeAlias = dict[str, Any]
_MOST_MARKERS = 60  # on a line


class AxisScale(NamedTuple):
    """What a figure's values are."""

    title: str
    percentage: bool = False
    digits: int | None = None  # by default, two or three that matter
    is_lead: bool = False  # one team's score less the other's

    def show(self, value: float, *, signed: bool = False) -> str:
        if not math.isfinite(value):
            return "–"
        size = abs(value) * (100 if self.percentage else 1)
        if self.percentage and not signed:
            from_the_end = min(size, abs(100 - size))
            digits = 2 if 0 < from_the_end < 0.05 else int(0 < size < 9.95 or 99.5 <= size < 100)
            return percent(value, digits if self.digits is None else self.digits)
        digits = _digits(size) if self.digits is None else self.digits
        return number(math.copysign(size, value), digits, signed=signed and round(size, digits) != 0)

    def say(self, value: float) -> str:
        """As `show`, within a sentence."""
        if self.percentage or not math.isfinite(value):
            return self.show(value)
        digits = _digits(abs(value)) if self.digits is None else self.digits
        return lead_in_words(value, digits) if self.is_lead else rounded(value, digits)

    def telling_apart(self, first: float, second: float) -> "AxisScale":
        """With more digits, if two different figures would look equal."""
        if first == second or not math.isfinite(first - second) or self.show(first) != self.show(second):
            return self
        unit = 100 if self.percentage else 1
        return self._replace(digits=digits_apart(unit * first, unit * second, self.digits or 1))

    def interval(self, low: float, high: float, *, signed: bool = False) -> str:
        show = self.telling_apart(low, high).show
        return tr("{low} to {high}", low=show(low, signed=signed), high=show(high, signed=signed))


def _digits(size: float) -> int:
    """A number of tricks, which can be 13, always keeps a decimal."""
    return 0 if size >= 13.5 else max(1, digits_for(size))


def short_count(count: float) -> str:
    """A sample size where there is little room."""
    if count < 100_000:
        return number(count)
    return f"{number(count / 1000)}k" if count < 999_500 else f"{number(count / 1_000_000, 1)}M"


def axis(look: Look, title: str = "", **more: Any) -> Spec:
    return {
        "title": {
            "text": title,
            "standoff": look.px(8),
            "font": {"size": look.px(12), "color": look.style.muted},
        },
        "tickfont": {"size": look.px(12)},
        "automargin": True,
        "fixedrange": True,
        "showgrid": False,
        "zeroline": False,
        "gridcolor": look.style.rule,
        "zerolinecolor": look.style.muted,
        **more,
    }


def figure(look: Look, traces: list[Spec], height: float, legend_title: str = "", **layout: Any) -> Figure:
    """`height` is what the figure would like on a screen."""
    style, language = look.style, spoken()
    base = {
        # Importing Streamlit swaps the default template for placeholders that export as black.
        "template": {"layout": {"colorway": list(style.colours)}},
        "paper_bgcolor": style.paper,
        "plot_bgcolor": style.paper,
        "font": {"family": FONT, "size": look.font_size, "color": style.ink},
        "separators": language.decimal_mark + language.thousands_mark,
        "height": max(10, round(look.px(height))),
        "margin": dict.fromkeys("lrtb", look.px(8)),
        "hoverlabel": {"bgcolor": style.paper, "bordercolor": style.rule, "font": {"color": style.ink}},
        "showlegend": True,
        "legend": {
            "orientation": "h",
            "xref": "container",
            "yref": "container",
            "x": int(language.right_to_left),
            "xanchor": "right" if language.right_to_left else "left",
            "y": 1,
            "yanchor": "top",
            "font": {"size": look.px(12)},
            "title": {"text": legend_title, "side": "top", "font": {"size": look.px(12)}},
            "itemclick": False,
            "itemdoubleclick": False,
        },
    }
    return unchecked({"data": traces, "layout": base | layout})


def totals_axis(look: Look, title: str) -> Spec:
    return axis(look, literal(title, 36), showgrid=True, zeroline=True, nticks=6, tickformat=",~f")


def line_trace(
    look: Look, series: int, name: str, x: Iterable[float], y: Iterable[float], notes: Sequence[str] = ()
) -> Spec:
    """`name` and the `notes` on its points are plain text."""
    x, y = list(x), list(y)
    return {
        "type": "scatter",
        "mode": "lines+markers" if len(x) <= _MOST_MARKERS else "lines",
        "x": x,
        "y": y,
        "name": literal(name, 34),
        "cliponaxis": False,
        "marker": look.marker(series),
        "line": look.line(series),
    } | ({"hovertext": list(map(literal, notes)), "hoverinfo": "text"} if notes else {})


def band_trace(x: Sequence[float], low: Sequence[float], high: Sequence[float], **more: Any) -> Spec:
    outline = {"x": [*x, *reversed(x)], "y": [*high, *reversed(low)]}
    return {"type": "scatter", "mode": "none", "fill": "toself", "hoverinfo": "skip", **outline, **more}


def rule_at(direction: str, at: float, colour: str, width: float, **more: Any) -> Spec:
    """A line across the whole plot, where the axis `direction`, x or y, has this value."""
    other = "y" if direction == "x" else "x"
    ends = {f"{direction}0": at, f"{direction}1": at, f"{other}ref": "paper", f"{other}0": 0, f"{other}1": 1}
    return {"type": "line", "line": {"color": colour, "width": width, **more}, **ends}


def dotted_rule(look: Look, direction: str, at: float) -> Spec:
    return rule_at(direction, at, look.style.ink, look.px(1), dash="dot")


def unchecked(spec: Spec) -> Figure:
    """Plotly's check of a figure takes longer than its query, so it is left to the tests."""
    return go.Figure(spec, _validate=False)


def blank(look: Look, message: str) -> Figure:
    """`message` has been through `literal`."""
    note = {"text": message, "xref": "paper", "yref": "paper", "x": 0.5, "y": 0.5, "showarrow": False}
    return figure(look, [], 160, xaxis={"visible": False}, yaxis={"visible": False}, annotations=[note])
