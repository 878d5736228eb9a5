import pytest

from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Request
from trickbook.pipelines.selection import Filters


def cells_of(found):
    """The lines in each cell, by its row and column."""
    figure = found.figure()
    rows, columns = figure.layout.yaxis.ticktext, figure.layout.xaxis.ticktext
    return {
        (row, column.replace("<br>", " ")): text.split("<br>")
        for trace in figure.data
        for row, texts in zip(rows, trace.text, strict=True)
        for column, text in zip(columns, texts, strict=True)
        if text
    }


@pytest.mark.parametrize(("rules", "column"), [("tarneeb", "strength"), ("amsterdam", "honours")])
def test_a_cells_figure_agrees_with_its_call(store, rules, column):
    found = answer(store, Request("play-or-pass", Filters(rules=rules), {"deals": "3000"}))
    cells, figures = cells_of(found), 0
    for row in found.table.to_dict("records"):
        call, *below = cells[row["trump_length"], row[column]]
        for word, figure in map(str.split, below):
            assert word == ("saves" if call.startswith("pass") else "gains") and float(figure) > 0
            assert float(figure) == pytest.approx(row["value"] * (-1 if word == "saves" else 1), abs=0.51)
            figures += 1
    assert figures >= 5


def test_under_the_mild_scoring_the_chart_says_what_a_bolder_bid_gains(store):
    found = answer(store, Request("play-or-pass", Filters(rules="tarneeb"), {"deals": "3000"}))
    bolder = found.table[found.table["gamble"]]
    assert len(bolder) and (bolder["bolder_gain"] > 0).all() and (bolder["bolder_bid"] >= 7).all()
    assert "a bolder bid would gain" in found.sentence and "a failed bid costs little" in found.sentence


def test_one_hand_is_drawn_as_what_each_choice_costs(store):
    found = answer(
        store, Request("hand-advice", Filters(rules="rotterdam"), {"hand": "JH 9H AH 7H AS TS 8C 7D"})
    )
    figure = found.figure()
    assert list(figure.data[0].x) == list(found.table["behind"]) and figure.data[0].x[0] == 0
    assert "recommended" in figure.layout.yaxis.ticktext[0]
