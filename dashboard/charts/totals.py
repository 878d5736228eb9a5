"""Running totals as lines: a player's lead over many deals, and a match's two scores and chances."""

import pandas as pd

from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.figures import (
    Figure,
    Spec,
    axis,
    band_trace,
    dotted_rule,
    figure,
    line_trace,
    totals_axis,
)
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.text import literal
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import isolated, left_to_right, number, percent, tr

_DATES_SHOWN = 3


def team_names(*written: object) -> list[str]:
    """Teams a and b as a sheet names them, or else as we do."""
    ours = (tr("Team a"), tr("Team b"))
    return [name if isinstance(name, str) else other for name, other in zip(written, ours, strict=True)]


def teams_of(match: Answer) -> list[str]:
    return team_names(*match.table[["team_a", "team_b"]].iloc[0])


def running_lead_figure(answer: Answer, look: Look) -> Figure:
    table = answer.table
    played = [0, *table["played"].tolist()]
    low, high = ([0, *table[column]] for column in ("baseline_low", "baseline_high"))
    band = band_trace(played, low, high, fillcolor=look.style.rule, name=literal(tr("Luck alone")))
    whom = " & ".join(table[column].iloc[0] for column in ("player", "partner") if column in table)
    notes = [tr("Deals: {count}", count=number(count)) + _day(day) for count, day in _points(table)]
    line = _from_zero(table["played"], table["value"], whom, notes, look, 0)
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
    return figure(look, [band, line], 320, xaxis=along, yaxis=totals_axis(look, tr("Total lead")))


def running_score_figure(answer: Answer, look: Look) -> Figure:
    sheet = answer.table
    # Where a sheet can be read in more than one way, the line goes straight to its end.
    sure = sheet[~sheet["uncertain"] | (sheet.index == sheet.index[-1])]
    notes = [tr("Deal {number}", number=number(each)) for each in sure["deal_no"]]
    names = teams_of(answer)
    traces = [
        _from_zero(sure["deal_no"], sure[f"total_{team}"], names[index], notes, look, index)
        for index, team in enumerate("ab")
    ]
    drawn = figure(look, traces, 340, xaxis=_deals(sheet, look), yaxis=totals_axis(look, tr("Total")))
    if target := Rules.of(sheet["rules"].iloc[0]).options["target"]:
        drawn.layout.shapes = [dotted_rule(look, "y", int(target))]
    return drawn


def win_chance_figure(answer: Answer, largest: pd.DataFrame, look: Look) -> Figure:
    """Team a's chance after each deal. The steps of the `largest` swings are drawn thick, with their deal's number."""
    table, first = answer.table, teams_of(answer)[0]
    deals, chances = [0, *table["deal_no"].tolist()], [0.5, *table["chance"].tolist()]
    hovers = [
        literal(f"{tr('Deal {number}', number=number(deal))}\n{isolated(first)}: {percent(chance)}")
        for deal, chance in zip(deals, chances, strict=True)
    ]
    line = {"type": "scatter", "mode": "lines", "showlegend": False, "cliponaxis": False}
    thin = {"color": look.mark(0).colour, "width": look.px(2)}
    thick = {"color": look.mark(1).colour, "width": look.px(5)}
    traces = [
        line | {"x": deals, "y": chances, "line": thin, "hovertext": ["", *hovers[1:]], "hoverinfo": "text"}
    ]
    for row in largest.index:
        step = {"x": deals[row : row + 2], "y": chances[row : row + 2], "hoverinfo": "skip"}
        traces.append(line | step | {"line": thick})
    numbers = {
        "mode": "markers+text",
        "x": [(deals[row] + deals[row + 1]) / 2 for row in largest.index],
        "y": [(chances[row] + chances[row + 1]) / 2 for row in largest.index],
        "text": list(map(number, largest["deal_no"])),
        "textfont": {"size": look.px(11)},
        "marker": {"size": look.px(20), "color": look.style.paper, "line": thick | {"width": look.px(2)}},
        "hoverinfo": "skip",
    }
    traces.append(line | numbers)
    title = literal(tr("Chance that {team} wins", team=first), 36)
    across = axis(look, title, range=[-0.04, 1.04], tickformat=".0%", dtick=0.25, showgrid=True)
    return figure(
        look, traces, 320, xaxis=_deals(table, look), yaxis=across, shapes=[dotted_rule(look, "y", 0.5)]
    )


def _deals(sheet: pd.DataFrame, look: Look) -> Spec:
    return axis(look, literal(tr("Deal")), dtick=max(1, int(sheet["deal_no"].max()) // 8), rangemode="tozero")


def _points(table: pd.DataFrame) -> list[tuple[int, object]]:
    return list(zip(table["played"], table["played_on"], strict=True))


def _day(day: object) -> str:
    return "\n" + left_to_right(day) if isinstance(day, str) else ""


def _from_zero(
    deals: pd.Series, totals: pd.Series, name: str, notes: list[str], look: Look, index: int
) -> Spec:
    hovers = [f"{note}\n{isolated(name)}: {number(total)}" for note, total in zip(notes, totals, strict=True)]
    return line_trace(look, index, name, [0, *deals], [0, *totals], ["", *hovers])
