"""Running totals as lines: a player's lead over many deals, and the two scores of a match."""

import pandas as pd

from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.figures import Figure, Spec, axis, figure
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.text import literal
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import isolated, left_to_right, number, tr

_DATES_SHOWN = 3
_MOST_MARKERS = 40


def team_names(*written: object) -> list[str]:
    """Teams a and b as a sheet names them, or else as we do."""
    ours = (tr("Team a"), tr("Team b"))
    return [name if isinstance(name, str) else other for name, other in zip(written, ours, strict=True)]


def running_lead_figure(answer: Answer, look: Look) -> Figure:
    table = answer.table
    played = [0, *table["played"].tolist()]
    band = {
        "type": "scatter",
        "mode": "none",
        "x": played + played[::-1],
        "y": [0, *table["baseline_high"].tolist(), *table["baseline_low"].tolist()[::-1], 0],
        "fill": "toself",
        "fillcolor": look.style.rule,
        "name": literal(tr("Luck alone")),
        "hoverinfo": "skip",
    }
    whom = " & ".join(table[column].iloc[0] for column in ("player", "partner") if column in table)
    notes = [tr("Deals: {count}", count=number(count)) + _day(day) for count, day in _points(table)]
    line = _line(table["played"], table["value"], whom, notes, look, 0)
    ticks = table.iloc[
        sorted({(len(table) - 1) * step // _DATES_SHOWN for step in range(1, _DATES_SHOWN + 1)})
    ]
    along = axis(
        look,
        literal(tr("Deals played")),
        tickvals=ticks["played"].tolist(),
        ticktext=[literal(number(count) + _day(day)) for count, day in _points(ticks)],
        tickangle=0,
        range=[0, played[-1] * 1.14],
    )
    return figure(look, [band, line], 320, xaxis=along, yaxis=_totals(tr("Total lead"), look))


def running_score_figure(answer: Answer, look: Look) -> Figure:
    sheet = answer.table
    # Where a sheet can be read in more than one way, the line goes straight to its end.
    sure = sheet[~sheet["uncertain"] | (sheet.index == sheet.index[-1])]
    notes = [tr("Deal {number}", number=number(each)) for each in sure["deal_no"]]
    names = team_names(*sheet[["team_a", "team_b"]].iloc[0])
    traces = [
        _line(sure["deal_no"], sure[f"total_{team}"], names[index], notes, look, index)
        for index, team in enumerate("ab")
    ]
    along = axis(
        look, literal(tr("Deal")), dtick=max(1, int(sheet["deal_no"].max()) // 8), rangemode="tozero"
    )
    drawn = figure(look, traces, 340, xaxis=along, yaxis=_totals(tr("Total"), look))
    if target := Rules.of(sheet["rules"].iloc[0]).options["target"]:
        dotted = {"color": look.style.ink, "width": look.px(1), "dash": "dot"}
        drawn.layout.shapes = [
            {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": target, "y1": target, "line": dotted}
        ]
    return drawn


def _points(table: pd.DataFrame) -> list[tuple[int, object]]:
    return list(zip(table["played"], table["played_on"], strict=True))


def _day(day: object) -> str:
    return "\n" + left_to_right(day) if isinstance(day, str) else ""


def _totals(title: str, look: Look) -> Spec:
    return axis(look, literal(title), showgrid=True, zeroline=True, nticks=7, tickformat=",~f")


def _line(deals: pd.Series, totals: pd.Series, name: str, notes: list[str], look: Look, index: int) -> Spec:
    mark = look.mark(index)
    hovers = [
        literal(f"{note}\n{isolated(name)}: {number(total)}")
        for note, total in zip(notes, totals, strict=True)
    ]
    return {
        "type": "scatter",
        "mode": "lines+markers" if len(deals) <= _MOST_MARKERS else "lines",
        "x": [0, *deals.tolist()],
        "y": [0, *totals.tolist()],
        "name": literal(name, 34),
        "hovertext": ["", *hovers],
        "hoverinfo": "text",
        "marker": {"color": mark.colour, "symbol": mark.symbol, "size": look.px(6)},
        "line": {"color": mark.colour, "dash": mark.dash, "width": look.px(2)},
    }
