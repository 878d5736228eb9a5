"""Shaded tables: the labels are the rows, and the series are the columns."""

from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

import pandas as pd

from trickbook.dashboard.charts.figures import AxisScale, Figure, axis, figure
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, hover
from trickbook.dashboard.charts.text import literal, longest_line
from trickbook.pipelines.stats.intervals import ENOUGH


class GridCell(NamedTuple):
    row: str  # its heading
    column: int
    text: str
    shade: float = 0  # from −1 (if the grid is signed) to 1
    hover: str = ""  # it has been through `literal`
    deals: float = inf  # with too few, it is faint


def grid(marks: pd.DataFrame, axes: Axes, look: Look) -> Figure:
    """Marks as `shapes` takes them. A cell has one figure, and the rest on hover."""
    solid = marks["value"][marks["count"] >= ENOUGH]
    signed = bool(solid.min() < 0 < solid.max())
    floor = 0 if signed else solid.min()
    shade = ((marks["value"] - floor) / ((solid - floor).abs().max() or 1)).fillna(0)
    texts = figures_of(marks, axes.scale)
    cells = marks.assign(text=texts, shade=shade.clip(-1, 1), hover=hover(marks, axes))
    return cell_grid(cells, axes._replace(series=f"{axes.scale.title} · {axes.series}"), look, signed=signed)


def figures_of(marks: pd.DataFrame, scale: AxisScale) -> list[str]:
    return [
        scale.show(value) if count >= ENOUGH else unsure(scale.show(value))
        for value, count in zip(marks["value"], marks["count"], strict=True)
    ]


def unsure(text: str) -> str:
    """A mark that print keeps, where faintness may be lost."""
    return f"({text})"


def cell_grid(marks: pd.DataFrame, axes: Axes, look: Look, *, signed: bool = True) -> Figure:
    """For marks that have the `text`, `shade` and `hover` of their cell."""
    marks = marks.assign(column=marks["series"].cat.codes).sort_values("label", kind="stable")
    cells = marks[["label", "column", "text", "shade", "hover", "count"]].itertuples(index=False)
    columns = list(marks["series"].cat.categories)
    return text_grid(columns, list(map(GridCell._make, cells)), look, axes.labels, axes.series, signed=signed)


def text_grid(
    columns: list[str], cells: Sequence[GridCell], look: Look, side: str = "", top: str = "", *, signed: bool
) -> Figure:
    """The rows are in the order of their first cells. `side` and `top` are the titles of the axes."""
    rows = list(dict.fromkeys(cell.row for cell in cells))
    low, middle, high = look.style.shades
    start = low if look.style.patterned else middle
    scale = [[0, low], [0.5, middle], [1, high]] if signed else [[0, start], [1, high]]
    solid, traces = [cell for cell in cells if cell.deals >= ENOUGH], []
    faint = [cell._replace(shade=0) for cell in cells if cell.deals < ENOUGH]
    blanks: tuple[Any, ...] = None, "", ""
    for part, opacity in ((solid, 1), (faint, 0.55)):
        shades, texts, hovers = ([[blank] * len(columns) for _ in rows] for blank in blanks)
        for cell in part:
            row, column = rows.index(cell.row), cell.column
            shades[row][column], hovers[row][column] = cell.shade, cell.hover
            texts[row][column] = literal(cell.text)
        heatmap = {
            "type": "heatmap",
            "z": shades,
            "zmin": -1 if signed else 0,
            "zmax": 1,
            "colorscale": scale,
            "showscale": False,
            "text": texts,
            "texttemplate": "%{text}",
            "textfont": {"color": _faded(look.style.ink, opacity)},
            "opacity": opacity,
            "hovertext": hovers,
            "hoverinfo": "text",
            "hoverongaps": False,
            "xgap": 2,
            "ygap": 2,
        }
        traces += [heatmap] if part else []
    row_texts = [literal(row, 22) for row in rows]
    lines = max(1 + cell.text.count("\n") for cell in cells)
    return figure(
        look,
        traces,
        70 + len(rows) * max(34, 9 + 15 * max(lines, 1 + max(text.count("<br>") for text in row_texts))),
        # For cells.js, which sizes the text once it knows the width.
        meta={
            "letters": len(columns) * (1 + longest_line(cell.text for cell in cells)),
            "beside": look.px(22 + 6 * longest_line(rows, 22) + 24 * bool(side)),
            "smallest": look.px(9.5),
        },
        xaxis=axis(
            look,
            literal(top, 44),
            side="top",
            ticks="",
            autotickangles=[0, 90],
            tickfont={"size": look.px(12 if len(columns) < 5 else 10.5)},
            tickvals=list(range(len(columns))),
            ticktext=[literal(column, max(10, 42 // len(columns))) for column in columns],
        ),
        yaxis=axis(
            look,
            literal(side, 32),
            tickvals=list(range(len(rows))),
            ticktext=row_texts,
            ticks="",
            range=[len(rows) - 0.5, -0.5],
            ticklabelstandoff=round(look.px(4)),
        ),
    )


def _faded(colour: str, opacity: float) -> str:
    """A heatmap's opacity does not reach its text."""
    return f"rgba({', '.join(map(str, bytes.fromhex(colour[1:])))}, {opacity})"
