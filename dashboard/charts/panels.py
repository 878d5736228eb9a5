"""Drawings made of notes and boxes, placed in screen pixels from the middle of their part of the figure."""

from collections.abc import Sequence
from typing import NamedTuple

from trickbook.dashboard.charts.figures import Figure, Spec, figure
from trickbook.dashboard.charts.look import Look

PANEL_WIDTH = 320  # which fits a phone
LINE_SPACING = 1.3  # Plotly's, in font sizes


class Panel(NamedTuple):
    notes: list[Spec]
    boxes: list[Spec]
    height: float


def note_at(x: float, y: float, look: Look, xanchor: str = "center", yanchor: str = "middle") -> Spec:
    middle = {"xref": "paper", "yref": "paper", "x": 0.5, "y": 0.5, "showarrow": False}
    return middle | {"xshift": look.px(x), "yshift": look.px(y), "xanchor": xanchor, "yanchor": yanchor}


def box(across: tuple[float, float], up: tuple[float, float], fill: str, edge: str, look: Look) -> Spec:
    spec: Spec = {"type": "rect", "fillcolor": fill, "line": {"color": edge, "width": look.px(1)}}
    for name, (start, end) in (("x", across), ("y", up)):
        spec |= {f"{name}ref": "paper", f"{name}sizemode": "pixel", f"{name}anchor": 0.5}
        spec |= {f"{name}0": look.px(start), f"{name}1": look.px(end)}
    return spec


def panels_figure(panels: Sequence[Panel], look: Look) -> Figure:
    """Side by side where there is room, and otherwise one under the other."""
    abreast = look.room >= len(panels) * PANEL_WIDTH
    height = (max if abreast else sum)([panel.height for panel in panels])
    notes, boxes, top = [], [], height / 2
    for index, panel in enumerate(panels):
        x = look.px((index - (len(panels) - 1) / 2) * look.room / len(panels) if abreast else 0)
        y = look.px(0 if abreast else top - panel.height / 2)
        top -= panel.height
        notes += [each | {"xshift": each["xshift"] + x, "yshift": each["yshift"] + y} for each in panel.notes]
        moves = {"x0": x, "x1": x, "y0": y, "y1": y}
        boxes += [each | {key: each[key] + by for key, by in moves.items()} for each in panel.boxes]
    hidden = {"visible": False, "fixedrange": True}
    return figure(look, [], height, xaxis=hidden, yaxis=hidden, annotations=notes, shapes=boxes)
