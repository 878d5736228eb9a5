"""A simple chart of whatever a user's query gives."""

from dataclasses import dataclass

import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from trickbook.dashboard.charts.chart import Method
from trickbook.dashboard.charts.figures import Figure, Spec, axis, figure
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.text import literal
from trickbook.engine.errors import UsageError
from trickbook.engine.language import number, tr, trn
from trickbook.pipelines.notebooks.notebook import Query

_MOST_SERIES, _MOST_LABELS = 6, 60
_LONGEST_LABEL = 60
_MOST_TICKS = 8
_DATE_TICKS = {"type": "date", "tickformat": "%Y-%m-%d"}


@dataclass(frozen=True)
class QueryChart:
    """The first column goes along the bottom. If the second is text, it splits the next number into series.

    Otherwise each further column of numbers is a series.
    """

    query: Query
    table: pd.DataFrame
    sentence = ""
    method = Method.DESCRIBES

    @property
    def title(self) -> str:
        return self.query.title

    @property
    def footer(self) -> str:
        parts = [trn("{count} row of a query", "{count} rows of a query", len(self.table))]
        (places, _), (_, series) = self._places(), self._series()
        if missing := sum((values.isna() | places[values.index].isna()).sum() for values in series.values()):
            parts.append(tr("not drawn, because of a NULL: {count}", count=number(missing)))
        return " · ".join(parts)

    def figure(self, look: Look) -> Figure:
        places, ticks = self._places()
        measure, series = self._series()
        traces = []
        for index, (name, values) in enumerate(series.items()):
            # A line must run from left to right, in whatever order the rows came.
            along = places[values.index].dropna().sort_values(kind="stable")
            points = {"x": _plain(along), "y": _plain(values[along.index])}
            traces.append(
                self._trace(index, look) | points | {"name": _short(name), "showlegend": len(series) > 1}
            )
        heights = [value for values in series.values() for value in values.dropna()]
        steps = _number_ticks([*heights, 0] if self.query.show == "bars" else heights)
        across = axis(look, _heading(self.table.columns[0]), **ticks)
        up = axis(look, _heading(measure), showgrid=True, zeroline=True, **steps)
        return figure(look, traces, 340, xaxis=across, yaxis=up, barmode="group")

    def _places(self) -> tuple[pd.Series, Spec]:
        """Where each row stands along the bottom, and the ticks of that axis."""
        along = self.table.iloc[:, 0]
        known = along.dropna()
        is_date = known.astype(str).str.fullmatch(r"\d{4}-\d\d-\d\d([T ][\d:.+-]+)?").all()
        has_scale = _is_number(along) or is_date
        # A scale has no place for NULL, so it gives way to labels where there is room for them.
        if has_scale and (len(known) == len(along) or known.nunique() >= _MOST_LABELS):
            return along, _number_ticks(known.tolist()) if _is_number(along) else _DATE_TICKS
        in_order = along.sort_values(kind="stable") if has_scale else along
        codes, labels = _texts(in_order).factorize()
        if len(labels) > _MOST_LABELS:
            raise UsageError(_too_much())
        ticks = {
            "tickvals": list(range(len(labels))),
            "ticktext": [_short(label, 20) for label in labels],
            "autotickangles": [0, 90],  # Plotly drops slanted labels that reach past the edge
            "range": [-0.5, len(labels) - 0.5],  # also for a label at the end that has no value
        }
        return pd.Series(codes, in_order.index), ticks

    def _series(self) -> tuple[str, dict[str, pd.Series]]:
        """The title of the value axis, and the values by series."""
        rest = self.table.iloc[:, 1:]
        numbers = {str(name): column for name, column in rest.items() if _is_number(column)}
        if not numbers:
            raise UsageError(
                tr("A chart needs a column to go along the bottom, and a column of numbers after it.")
            )
        first, series = next(iter(numbers)), numbers
        split = not _is_number(rest.iloc[:, 0])
        if split:
            series = {
                str(name): part for name, part in numbers[first].groupby(_texts(rest.iloc[:, 0]), sort=False)
            }
        if len(series) > _MOST_SERIES:
            raise UsageError(_too_much())
        if self.query.show == "bars" and self.table.iloc[:, : 1 + split].duplicated().any():
            raise UsageError(tr("Some rows would share a bar. Group them in the query, or show points."))
        return first if split or len(series) == 1 else "", series

    def _trace(self, index: int, look: Look) -> Spec:
        if self.query.show == "bars":
            return {"type": "bar", "marker": look.bar_fill(index)}
        mode = "lines+markers" if self.query.show == "lines" else "markers"
        return {"type": "scatter", "mode": mode, "marker": look.marker(index), "line": look.line(index)}


def _number_ticks(values: list[float]) -> Spec:
    """Whole numbers, such as years, get no ticks between them."""
    ticks: Spec = {"exponentformat": "none", "nticks": _MOST_TICKS}
    if values and all(value % 1 == 0 for value in values) and max(values) - min(values) <= _MOST_TICKS:
        ticks["dtick"] = 1
    return ticks


def _too_much() -> str:
    return tr(
        "A chart has room for {labels} labels and {series} series.", labels=_MOST_LABELS, series=_MOST_SERIES
    )


def _is_number(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def _texts(column: pd.Series) -> pd.Series:
    return column.astype("string").fillna("NULL")


def _plain(column: pd.Series) -> list[object]:
    return [None if pd.isna(value) else value for value in column.tolist()]


def _short(name: object, width: int = 40) -> str:
    text = str(name)
    return literal(text if len(text) <= _LONGEST_LABEL else text[:_LONGEST_LABEL] + "…", width)


def _heading(column: object) -> str:
    return _short(str(column).replace("_", " "))
