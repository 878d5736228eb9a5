"""Bars and lines with intervals.

They draw *marks*: a table with label, series (both ordered categories of plain text), value, low, high and
count, and perhaps baseline, and `text` to write in place of the value.
"""

from collections.abc import Callable, Iterable
from math import isfinite, nan
from typing import NamedTuple, TypeAlias

import pandas as pd

from trickbook.dashboard.charts.figures import AxisScale, Figure, Spec, axis, dotted_rule, figure, short_count
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.tables import Row
from trickbook.dashboard.charts.text import literal
from trickbook.engine.language import later, number, tr
from trickbook.pipelines.stats.intervals import ENOUGH

FAINT = 0.3
_ROOM = 0.8  # of the space between two labels


class Axes(NamedTuple):
    """Titles are plain text, already translated."""

    scale: AxisScale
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
    return [_hover(mark, axes) for mark in marks.to_dict("records")]


def _hover(mark: Row, axes: Axes) -> str:
    scale, baseline = axes.scale, mark.get("baseline", nan)
    parts = (
        " · ".join(filter(None, (mark["label"], mark["series"]))),
        f"{scale.title}: {scale.show(mark['value'])}",
        tr("95% interval: {interval}", interval=scale.interval(mark["low"], mark["high"])),
        tr("bots {value}", value=scale.show(baseline)) if isfinite(baseline) else "",
        axes.counted and tr(axes.counted, count=number(mark["count"])),
    )
    return literal("\n".join(parts))


class _Point(NamedTuple):
    """A mark in plain numbers, which are many times quicker to work with than a small DataFrame."""

    place: float
    label: int
    series: int
    value: float
    low: float
    high: float
    deals: int
    baseline: float
    hover: str
    text: str

    def clear_of(self, room: float) -> float:
        """Where its figure is written: past its interval, and past a baseline that would be in the way."""
        # Put the label at the bar's end: a small group's interval may run off the axis.
        end = self.high if self.deals >= ENOUGH and isfinite(self.high) else self.value
        return self.baseline + room / 5 if -room / 5 < self.baseline - end < room else end


class _Layout(NamedTuple):
    look: Look
    upright: bool
    step: float  # between two series at one label

    def at(self, points: list[_Point], values: Iterable[float]) -> Spec:
        along, across = "xy" if self.upright else "yx"
        places = [point.place for point in points]
        return {along: places, across: list(values), "showlegend": False, "hoverinfo": "skip"}


_Painter: TypeAlias = Callable[[list[_Point], _Layout], list[Spec]]


def _draw(marks: pd.DataFrame, axes: Axes, look: Look, paint: _Painter, *, upright: bool) -> Figure:
    labels, series = list(marks["label"].cat.categories), list(marks["series"].cat.categories)
    layout = _Layout(look, upright, _ROOM / len(series) if paint is _bars or not upright else 0.08)
    points = _points_of(marks, axes, layout.step)
    traces = _series_traces(points, series, paint, layout)
    if has_baseline := any(isfinite(point.baseline) for point in points):
        traces.append(_baseline(points, layout))
    reach = _value_range(points, axes, from_zero=paint is _bars)
    label_axis = _label_axis(labels, points, axes, layout)
    more_axes = {}
    if not upright and (has_baseline or paint is _points):
        # Beside a diamond, or at the end of a long interval, a figure would be taken for theirs.
        more_axes["yaxis2"] = _value_labels_aside(
            points, axes.scale, label_axis["range"], look, len(series) == 1
        )
        # Plotly leaves out an axis that has no trace.
        traces.append({"type": "scatter", "yaxis": "y2", "showlegend": False})
    elif len(points) <= 9 or not upright:
        traces.append(_value_labels(points, axes.scale, reach, layout))
        reach[1] += (reach[1] - reach[0]) * (0.08 if upright else 0.16)
    tallest = max(15 * (1 + text.count("<br>")) for text in label_axis["ticktext"])
    height = 84 + len(labels) * max(22 + 18 * len(series), tallest) + 36 * (len(series) > 1)
    along, across = "xy" if upright else "yx"
    rules = {across: axes.reference, along: axes.divide}
    return figure(
        look,
        traces,
        320 if upright else height,
        legend_title=literal(axes.series, 44) if len(series) > 1 else "",
        barmode="overlay",
        shapes=[dotted_rule(look, direction, at) for direction, at in rules.items() if at is not None],
        **{f"{along}axis": label_axis, f"{across}axis": _value_axis(axes.scale, reach, look), **more_axes},
    )


def _series_traces(points: list[_Point], series: list[str], paint: _Painter, layout: _Layout) -> list[Spec]:
    traces = []
    for index, name in enumerate(series):
        if own := [point for point in points if point.series == index]:
            first, *others = paint(own, layout)
            traces += [first | {"name": literal(name, 34), "showlegend": len(series) > 1}, *others]
    return traces


def _value_axis(scale: AxisScale, reach: list[float], look: Look) -> Spec:
    low, high = reach
    ticks: Spec = {"tickformat": ".1~%"} if scale.percentage else {}
    if scale.percentage and low == 0 and high > 1:
        ticks["dtick"] = 0.25
    return axis(look, literal(scale.title, 36), range=reach, showgrid=True, zeroline=True, nticks=6, **ticks)


def _points_of(marks: pd.DataFrame, axes: Axes, step: float) -> list[_Point]:
    middle, points = (len(marks["series"].cat.categories) - 1) / 2, []
    codes = (marks[name].cat.codes.tolist() for name in ("label", "series"))
    for label, series, mark in zip(*codes, marks.to_dict("records"), strict=True):
        figures = mark["value"], mark["low"], mark["high"], mark["count"], mark.get("baseline", nan)
        texts = _hover(mark, axes), literal(mark.get("text", ""))
        points.append(_Point(label + (series - middle) * step, label, series, *figures, *texts))
    return sorted(points)


def _with_intervals(points: list[_Point], colour: str, layout: _Layout) -> list[Spec]:
    """One trace for the groups that are large enough, which the legend shows, and one for the faint ones."""
    traces = []
    for solid in (True, False):
        if part := [point for point in points if (point.deals >= ENOUGH) == solid]:
            error = {
                "array": [point.high - point.value if isfinite(point.high) else 0 for point in part],
                "arrayminus": [point.value - point.low if isfinite(point.low) else 0 for point in part],
                "color": colour,
                "thickness": layout.look.px(1.3),
                "width": layout.look.px(3),
            }
            traces.append(
                layout.at(part, (point.value for point in part))
                | {"error_y" if layout.upright else "error_x": error, "opacity": 1 if solid else FAINT}
                | {"hovertext": [point.hover for point in part], "hoverinfo": "text"}
            )
    return traces


def _bars(points: list[_Point], layout: _Layout) -> list[Spec]:
    look = layout.look
    bar = {
        "type": "bar",
        "orientation": "v" if layout.upright else "h",
        "width": 0.92 * layout.step,
        "marker": look.bar_fill(points[0].series),
    }
    return [trace | bar for trace in _with_intervals(points, look.style.ink, layout)]


def _points(points: list[_Point], layout: _Layout) -> list[Spec]:
    look, series = layout.look, points[0].series
    mode = "lines+markers" if layout.upright else "markers"
    point = {"type": "scatter", "mode": mode, "marker": look.marker(series, 8), "line": look.line(series)}
    traces = [trace | point for trace in _with_intervals(points, look.mark(series).colour, layout)]
    return [trace if trace["opacity"] == 1 else trace | {"mode": "markers"} for trace in traces]


def _baseline(points: list[_Point], layout: _Layout) -> Spec:
    look = layout.look
    edge = {"color": look.style.ink, "width": look.px(1.4)}
    return layout.at(points, (point.baseline for point in points)) | {
        "type": "scatter",
        "mode": "markers",
        "name": literal(tr("Bots under the same rules")),
        "showlegend": True,
        "cliponaxis": False,
        "marker": {"symbol": "diamond", "size": look.px(8), "color": look.style.paper, "line": edge},
    }


def _value_range(points: list[_Point], axes: Axes, *, from_zero: bool) -> list[float]:
    """The value axis. The wide intervals of faint groups may run off it."""
    solid = [point for point in points if point.deals >= ENOUGH] or points
    values = [figure for point in points for figure in (point.value, point.baseline)]
    values += [figure for point in solid for figure in (point.low, point.high)]
    values += [0 if from_zero else nan, nan if axes.reference is None else axes.reference]
    low, high = (end(filter(isfinite, values), default=0) for end in (min, max))
    margin = (high - low or 1) * 0.05
    return [low - margin if low or not from_zero else 0, high + margin]


def _value_labels(points: list[_Point], scale: AxisScale, reach: list[float], layout: _Layout) -> Spec:
    low, high = reach
    style, gap = layout.look.style, (high - low) * 0.015
    floor = 0 if low < 0 < high else low  # clear of a bar that hangs down from zero
    places = (min(max(point.clear_of(7 * gap), floor), high) + gap for point in points)
    position = "top center" if layout.upright else "middle right"
    return layout.at(points, places) | {
        "type": "scatter",
        "mode": "text",
        "text": [point.text or scale.show(point.value) for point in points],
        # A faint group's figure steps aside for its interval.
        "textposition": [position if point.deals >= ENOUGH else "top right" for point in points],
        "textfont": {
            "size": layout.look.px(12 if len(points) <= 7 or not layout.upright else 10.5),
            "color": [style.ink if point.deals >= ENOUGH else style.muted for point in points],
        },
        "cliponaxis": False,
    }


def _value_labels_aside(
    points: list[_Point], scale: AxisScale, span: list[float], look: Look, roomy: bool
) -> Spec:
    """An axis on the right, whose labels are the figures."""
    texts = []
    for point in points:
        text = scale.show(point.value)
        if point.deals < ENOUGH:
            text = f'<span style="color:{look.style.muted}">{text}</span>'
        if roomy and isfinite(point.baseline):
            text += _small_line(literal(tr("bots {value}", value=scale.show(point.baseline))), look)
        texts.append(text)
    return axis(
        look,
        overlaying="y",
        side="right",
        range=span,
        tickmode="array",
        tickvals=[point.place for point in points],
        ticktext=texts,
        ticklabelstandoff=round(look.px(7)),
    )


def _small_line(text: str, look: Look) -> str:
    return f'<br><span style="font-size:{look.px(10):.1f}px;color:{look.style.muted}">{text}</span>'


def _label_axis(labels: list[str], points: list[_Point], axes: Axes, layout: _Layout) -> Spec:
    look, upright = layout.look, layout.upright
    beside = 20 if max(map(len, labels)) <= 40 else 27
    texts = [literal(label, max(9, 44 // len(labels)) if upright else beside) for label in labels]
    counts = {point.label: point.deals for point in points}
    one_count_each = len(counts) == len(labels) and all(
        counts[point.label] == point.deals for point in points
    )
    if one_count_each and len(set(counts.values())) > 1 and (len(labels) <= 7 or not upright):
        texts = [
            text + _small_line(f"n={short_count(counts[index])}", look) for index, text in enumerate(texts)
        ]
    span = [-0.55, len(labels) - 0.45]
    return axis(
        look,
        literal(axes.labels, 46) if upright else "",
        tickvals=list(range(len(labels))),
        ticktext=texts,
        range=span if upright else span[::-1],
        ticklabelstandoff=round(look.px(3 if upright else 7)),
    )
