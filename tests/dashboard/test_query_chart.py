import pandas as pd
import pytest

import trickbook
from trickbook.dashboard.charts.look import ON_SCREEN
from trickbook.dashboard.charts.query_chart import QueryChart
from trickbook.dashboard.charts.tables import table_as_csv
from trickbook.pipelines.notebooks.notebook import Query


def drawn(show, **columns):
    chart = QueryChart(Query(show=show), pd.DataFrame({key: pd.array(each) for key, each in columns.items()}))
    figure = chart.figure(ON_SCREEN)
    return list(zip(figure.data[0].x, figure.data[0].y, strict=True)), figure.layout, chart.footer


def test_a_null_among_numbers_or_dates_gets_a_bar_of_its_own():
    for along, labels in (
        ([10, None, 9], ("9", "10")),
        (["2026-02-01", None, "2026-01-01"], ("2026-01-01", "2026-02-01")),
    ):
        points, layout, footer = drawn("bars", along=along, deals=[1, 2, 3])
        assert points == [(0, 3), (1, 1), (2, 2)] and tuple(layout.xaxis.ticktext) == (*labels, "NULL")
        assert "not drawn" not in footer


def test_what_cannot_be_drawn_is_counted_in_the_footer():
    points, _, footer = drawn("points", along=[*range(100), None], score=[None, *range(100)])
    assert len(points) == 100 and footer == "101 rows of a query · not drawn, because of a NULL: 2"


def test_a_line_runs_from_left_to_right_with_ticks_at_whole_years():
    points, layout, _ = drawn("lines", year=[2026, 2024, 2025], share=[0.3, 0.1, 0.2])
    assert points == [(2024, 0.1), (2025, 0.2), (2026, 0.3)]
    assert (layout.xaxis.dtick, layout.yaxis.dtick) == (1, None)


def test_a_query_from_python_tells_its_series_apart_in_black_and_white(store):
    db = trickbook.open(store.path)
    query = "SELECT x, 's' || s AS kind, x * s AS total FROM range(1, ?) a(x), range(1, 7) b(s) ORDER BY ALL"
    bars, lines = (
        db.chart_query(query, [4], show=show, style="print", title="Mine") for show in ("bars", "lines")
    )
    assert [list(trace.y) for trace in bars.data] == [[s, 2 * s, 3 * s] for s in range(1, 7)]
    assert len({trace.marker.pattern.shape for trace in bars.data}) == 6
    assert len({trace.line.dash for trace in lines.data}) == 6
    assert bars.layout.title.text == "Mine" and "18 rows of a query" in bars.layout.title.subtitle.text
    [trace] = db.chart_query(db.sql(query, [3]).groupby("x")[["total"]].sum()).data
    assert (list(trace.x), list(trace.y)) == ([1, 2], [21, 42])
    for wrong in ({"query": "SELECT 'no number'"}, {"query": "SELECT 1, 2", "show": "pie"}):
        with pytest.raises(trickbook.UsageError):
            db.chart_query(**wrong)


def test_a_csv_keeps_every_digit():
    table = pd.DataFrame({"a": [123456789.25, 0.1 + 0.2], "b": pd.array([2**62 + 1, None])})
    assert table_as_csv(table).split()[1:] == [f"123456789.25,{2**62 + 1}", "0.3,"]
