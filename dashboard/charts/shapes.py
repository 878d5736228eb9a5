"""Bars and lines with intervals.

They draw *marks*: a table with label, series (both ordered categories of plain text), value, low, high and
count, and perhaps baseline.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import pandas as pd

from trickbook.dashboard.charts.figures import Figure, Scale, Spec, axis, figure, short_count
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.text import literal
from trickbook.engine.language import later, number, tr
from trickbook.pipelines.stats.intervals import ENOUGH

FAINT = 0.3
_ROOM = 0.8  # of the space between two labels


class Axes(NamedTuple):
    """Titles are plain text, already translated."""

    scale: Scale
    labels: str = ""
    series: str = ""
    reference: float | None = None  # a value to draw a line at
    divide: float | None = None  # a position among the labels to draw a line at
    counted: str = later("Deals: {count}")


Shape: TypeAlias = Callable[[pd.DataFrame, Axes, Look], Figure]


def columns(marks: pd.DataFrame, axes: Axes, look: Look) -> Figure:
    return _draw(marks, axes, look, _bars, upright=True)


def rows(marks: pd.DataFrame, axes: Axes, look: Look) -> Figure:
    return _draw(marks, axes, look, _bars, upright=False)


def lines(marks: pd.DataFrame, axes: Axes, look: Look) -> Figure:
    return _draw(marks, axes, look, _points, upright=True)


def dots(marks: pd.DataFrame, axes: Axes, look: Look) -> Figure:
    return _draw(marks, axes, look, _points, upright=False)


def hover(marks: pd.DataFrame, axes: Axes) -> list[str]:
    return [
        literal(
            "\n".join(
                [
                    " · ".join(filter(None, (mark["label"], mark["series"]))),
                    f"{axes.scale.title}: {axes.scale.show(mark['value'])}",
                    tr("95% interval: {interval}", interval=axes.scale.interval(mark["low"], mark["high"])),
                    tr(axes.counted, count=number(mark["count"])),
                ]
            )
        )
        for mark in marks.to_dict("records")
    ]


_Painter: TypeAlias = Callable[[pd.DataFrame, int, Look, bool], list[Spec]]


def _draw(marks: pd.DataFrame, axes: Axes, look: Look, paint: _Painter, *, upright: bool) -> Figure:
    labels, series = list(marks["label"].cat.categories), list(marks["series"].cat.categories)
    step = (_ROOM if paint is _bars or not upright else 0.08 * len(series)) / len(series)
    place = marks["label"].cat.codes + (marks["series"].cat.codes - (len(series) - 1) / 2) * step
    marks = marks.assign(place=place, step=step, hover=hover(marks, axes)).sort_values("place")
    traces = []
    for index, name in enumerate(series):
        first, *others = paint(marks[marks["series"] == name], index, look, upright)
        traces += [first | {"name": literal(name, 34), "showlegend": len(series) > 1}, *others]
    if "baseline" in marks:
        traces.append(_baseline(marks, look, upright))
    reach = _reach(marks, axes, from_zero=paint is _bars)
    if len(marks) <= 9 or (not upright and paint is _bars):
        traces.append(_figures(marks, axes.scale, reach, look, upright))
        reach[1] += (reach[1] - reach[0]) * (0.08 if upright else 0.16)
    along, across = ("xaxis", "yaxis") if upright else ("yaxis", "xaxis")
    value_axis = axis(
        look, literal(axes.scale.title, 36), range=reach, showgrid=True, zeroline=True, nticks=6
    )
    if axes.scale.percentage:
        value_axis["tickformat"] = ".1~%"
    drawn = figure(
        look,
        traces,
        320 if upright else 84 + len(labels) * (22 + 18 * len(series)),
        barmode="overlay",
        shapes=_rules(axes, look, upright),
        **{along: _label_axis(marks, axes, look, upright), across: value_axis},
    )
    if len(series) > 1 and axes.series:
        drawn.layout.legend.title = {
            "text": literal(axes.series, 44),
            "side": "top",
            "font": {"size": look.px(12)},
        }
    return drawn


def _at(places: pd.Series, values: pd.Series, upright: bool) -> Spec:
    x, y = (places, values) if upright else (values, places)
    return {"x": x.tolist(), "y": y.tolist(), "showlegend": False, "hoverinfo": "skip"}


def _with_intervals(marks: pd.DataFrame, colour: str, look: Look, upright: bool) -> list[Spec]:
    """One trace for the groups that are large enough, which the legend shows, and one for the faint ones."""
    traces = []
    for part, opacity in ((marks[marks["count"] >= ENOUGH], 1), (marks[marks["count"] < ENOUGH], FAINT)):
        if part.empty:
            continue
        error = {
            "array": (part["high"] - part["value"]).fillna(0).tolist(),
            "arrayminus": (part["value"] - part["low"]).fillna(0).tolist(),
            "color": colour,
            "thickness": look.px(1.3),
            "width": look.px(3),
        }
        traces.append(
            _at(part["place"], part["value"], upright)
            | {"error_y" if upright else "error_x": error, "opacity": opacity}
            | {"hovertext": part["hover"].tolist(), "hoverinfo": "text"}
        )
    return traces


def _bars(marks: pd.DataFrame, index: int, look: Look, upright: bool) -> list[Spec]:
    mark, style = look.mark(index), look.style
    fill: Spec = {"color": mark.colour, "opacity": 0.85}
    if style.patterned:
        pattern = {"shape": mark.pattern, "fgcolor": "#777777", "bgcolor": style.paper, "size": look.px(6)}
        fill = {"color": "#bbbbbb", "line": {"color": style.ink, "width": look.px(0.8)}, "pattern": pattern}
    bar = {
        "type": "bar",
        "orientation": "v" if upright else "h",
        "width": 0.92 * marks["step"].max(),
        "marker": fill,
    }
    return [trace | bar for trace in _with_intervals(marks, style.ink, look, upright)]


def _points(marks: pd.DataFrame, index: int, look: Look, upright: bool) -> list[Spec]:
    mark = look.mark(index)
    point = {
        "type": "scatter",
        "mode": "lines+markers" if upright else "markers",
        "marker": {"color": mark.colour, "symbol": mark.symbol, "size": look.px(8)},
        "line": {"color": mark.colour, "dash": mark.dash, "width": look.px(2)},
        "cliponaxis": False,
    }
    traces = [trace | point for trace in _with_intervals(marks, mark.colour, look, upright)]
    return [trace if trace["opacity"] == 1 else trace | {"mode": "markers"} for trace in traces]


def _baseline(marks: pd.DataFrame, look: Look, upright: bool) -> Spec:
    edge = {"color": look.style.ink, "width": look.px(1.4)}
    return _at(marks["place"], marks["baseline"], upright) | {
        "type": "scatter",
        "mode": "markers",
        "name": literal(tr("Bots under the same rules")),
        "showlegend": True,
        "cliponaxis": False,
        "marker": {"symbol": "diamond", "size": look.px(8), "color": look.style.paper, "line": edge},
    }


def _tops(marks: pd.DataFrame) -> pd.Series:
    return marks[[column for column in ("value", "high", "baseline") if column in marks]].max(axis=1)


def _reach(marks: pd.DataFrame, axes: Axes, *, from_zero: bool) -> list[float]:
    """The value axis. The wide intervals of faint groups may run off it."""
    solid = marks[marks["count"] >= ENOUGH]
    solid = marks if solid.empty else solid
    values = pd.concat(
        [marks["value"], solid["low"], _tops(solid), marks.get("baseline", marks["value"])]
    ).dropna()
    anchors = [0] * from_zero + ([] if axes.reference is None else [axes.reference])
    low, high = min(values.min(), *anchors, values.min()), max(values.max(), *anchors, values.max())
    margin = (high - low or 1) * 0.05
    return [low - margin if low else 0, high + margin]


def _figures(marks: pd.DataFrame, scale: Scale, reach: list[float], look: Look, upright: bool) -> Spec:
    beyond = _tops(marks).clip(lower=max(0, reach[0]) if reach[1] > 0 else None, upper=reach[1])
    return _at(marks["place"], beyond + (reach[1] - reach[0]) * 0.015, upright) | {
        "type": "scatter",
        "mode": "text",
        "text": [scale.show(value) for value in marks["value"]],
        "textposition": "top center" if upright else "middle right",
        "textfont": {
            "size": look.px(12),
            "color": [look.style.ink if count >= ENOUGH else look.style.muted for count in marks["count"]],
        },
        "cliponaxis": False,
    }


def _label_axis(marks: pd.DataFrame, axes: Axes, look: Look, upright: bool) -> Spec:
    labels, title = list(marks["label"].cat.categories), axes.labels
    texts = [literal(label, max(9, 44 // len(labels)) if upright else 20) for label in labels]
    counts = marks.groupby("label", observed=False)["count"]
    if marks["count"].nunique() > 1 and counts.nunique().max() == 1 and (len(labels) <= 7 or not upright):
        small = f'<span style="font-size:{look.px(10):.1f}px;color:{look.style.muted}">'
        texts = [
            f"{text}<br>{small}n={short_count(count)}</span>"
            for text, count in zip(texts, counts.max(), strict=True)
        ]
    span = [-0.55, len(labels) - 0.45]
    return axis(
        look,
        literal(title, 46) if upright else "",
        tickvals=list(range(len(labels))),
        ticktext=texts,
        range=span if upright else span[::-1],
        ticklabelstandoff=round(look.px(3)),
    )


def _rules(axes: Axes, look: Look, upright: bool) -> list[Spec]:
    line = {"type": "line", "line": {"color": look.style.ink, "width": look.px(1), "dash": "dot"}}
    drawn = []
    for at, fixed, other in (
        (axes.reference, *("yx" if upright else "xy")),
        (axes.divide, *("xy" if upright else "yx")),
    ):
        if at is not None:
            drawn.append(
                line
                | {f"{fixed}0": at, f"{fixed}1": at, f"{other}ref": "paper", f"{other}0": 0, f"{other}1": 1}
            )
    return drawn
