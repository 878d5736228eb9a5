"""Shaded tables: the labels are the rows, and the series are the columns."""

import pandas as pd

from trickbook.dashboard.charts.figures import AxisScale, Figure, axis, figure
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, hover
from trickbook.dashboard.charts.text import literal, longest_line
from trickbook.pipelines.stats.intervals import ENOUGH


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


def cell_grid(cells: pd.DataFrame, axes: Axes, look: Look, *, signed: bool = True) -> Figure:
    """Cells have label, series, count, plain `text`, a ready `hover`, and a `shade` from −1 (if signed) to 1."""
    rows, columns = list(cells["label"].cat.categories), list(cells["series"].cat.categories)
    low, middle, high = look.style.shades
    start = low if look.style.patterned else middle
    scale = [[0, low], [0.5, middle], [1, high]] if signed else [[0, start], [1, high]]
    faint, traces = cells["count"] < ENOUGH, []
    for part, opacity in ((cells[~faint], 1), (cells[faint].assign(shade=0), 0.55)):
        shades, texts, hovers = ([[blank] * len(columns) for _ in rows] for blank in (None, "", ""))
        places = zip(part["label"].cat.codes, part["series"].cat.codes, part.to_dict("records"), strict=True)
        for row, column, cell in places:
            shades[row][column], hovers[row][column] = cell["shade"], cell["hover"]
            texts[row][column] = literal(cell["text"])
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
        traces += [] if part.empty else [heatmap]
    row_texts = [literal(row, 22) for row in rows]
    lines = max(1 + text.count("\n") for text in cells["text"])
    return figure(
        look,
        traces,
        70 + len(rows) * max(34, 9 + 15 * max(lines, 1 + max(text.count("<br>") for text in row_texts))),
        # For cells.js, which sizes the text once it knows the width.
        meta={
            "letters": len(columns) * (1 + longest_line(cells["text"])),
            "beside": look.px(22 + 6 * longest_line(rows, 22) + 24 * bool(axes.labels)),
            "smallest": look.px(9.5),
        },
        xaxis=axis(
            look,
            literal(axes.series, 44),
            side="top",
            ticks="",
            autotickangles=[0, 90],
            tickfont={"size": look.px(12 if len(columns) < 5 else 10.5)},
            tickvals=list(range(len(columns))),
            ticktext=[literal(column, max(10, 42 // len(columns))) for column in columns],
        ),
        yaxis=axis(
            look,
            literal(axes.labels, 32),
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
