"""A season: its table, the race, and a player's evenings."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from trickbook.dashboard.charts.chart import Answer, Chart
from trickbook.dashboard.charts.figures import (
    AxisScale,
    Figure,
    axis,
    figure,
    line_trace,
    rule_at,
    totals_axis,
)
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.standings_sheet import (
    NAME_COLUMN,
    digits_of,
    evening_name,
    regulations,
    sheet_of,
    shortened,
    standings_in,
    widths,
)
from trickbook.dashboard.charts.text import literal
from trickbook.engine.language import isolated, later, listed, number, spoken, tr, trn
from trickbook.pipelines.club.standings import OPTIONS, PAIRS, Standings, find_standings
from trickbook.pipelines.players.names import merged_name
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.statistic import Statistic
from trickbook.pipelines.wording import rounded, with_and

NO_RESULTS = later(
    "No player has a total for a match or an evening here. Import the club's totals, or type an evening's."
)
_NO_PAIRS = later("These results do not say who played together. Choose the standings by player.")
_ONE_EVENING = later("This takes at least two evenings with a date or a name. Add the next one.")
_MOST_ROWS, _MOST_LINES, _MOST_STEPS = 40, 5, 60

_Work = Callable[[Standings, Mapping[str, str]], pd.DataFrame | str]


def season_chart(
    name: str, title: str, reading: str, work: _Work, *, across: bool = False, **more: Any
) -> Chart:
    """`work` gives the table, or why there is none. It finds the chosen player among the options.

    A chart shows one competition, unless it is `across` them.
    """

    def query(group: Group, options: Mapping[str, str]) -> Statistic:
        standings = find_standings(group, options, across=across)
        player = merged_name(group.store, group.filters.player or "", group.made_up)
        if not standings.players:
            return standings.statistic(pd.DataFrame(), _NO_PAIRS if standings.by == PAIRS else NO_RESULTS)
        found = work(standings, {**options, "player": options.get("player") or player})
        if isinstance(found, str):
            return standings.statistic(pd.DataFrame(), found)
        return standings.statistic(found.reset_index(drop=True))

    usual: dict[str, Any] = {"options": OPTIONS, "section": "standings", "people_only": True}
    return Chart(name, title=title, reading=reading, query=query, **(usual | more))


def row_of(standings: Standings, name: str) -> int:
    """In the arrays. Without a name, or with one who is not in this table, the leader's."""
    return standings.players.index(name) if name in standings.players else int(standings.table.index[0])


def evening_scale(standings: Standings) -> AxisScale:
    if standings.by_wins:
        return AxisScale(tr("Wins an evening"), digits=2)
    return AxisScale(tr("Points an evening"), digits=0)


def evening_amount(answer: Answer, value: float) -> str:
    """Of one evening, in a sentence."""
    standings = standings_in(answer)
    if not standings.by_wins:
        return evening_scale(standings).show(value)
    return tr("1 win") if rounded(value) == rounded(1) else tr("{value} wins", value=rounded(value))


def _names(names: "pd.Series[str]") -> str:
    if len(names) <= 3:
        return with_and(names)
    return tr(
        "{names} and {count} more", names=listed(map(isolated, names[:2])), count=number(len(names) - 2)
    )


def _table_finding(answer: Answer) -> str:
    standings = standings_in(answer)
    table, column = standings.table.dropna(subset="rank"), standings.ranked_by
    first, rest = table[table["rank"] == 1], table[table["rank"] > 1]
    if first.empty:
        return f"{tr('Nobody has a place yet.')} {regulations(standings)}"
    most, digits = first[column].iloc[0], digits_of(standings)
    value = trn("{count} win", "{count} wins", int(most)) if column == "won" else number(most, digits)
    if standings.by_average:
        value = tr("an average of {value}", value=value)
    if len(first) > 1 or rest.empty:
        lead = tr("In first place, with {value}: {names}.", value=value, names=_names(first["player"]))
    else:
        lead = tr(
            "{name} is first with {value}, which is {gap} more than {second}.",
            name=first["player"].iloc[0],
            value=value,
            gap=number(most - rest[column].iloc[0], digits),
            second=_names(rest["player"][rest["rank"] == rest["rank"].iloc[0]]),
        )
    return f"{lead} {regulations(standings)}"


def _table_figure(answer: Answer, look: Look) -> Figure:
    sheet = sheet_of(answer, with_evenings=False, most_rows=_MOST_ROWS)
    lines = [sheet.headings, *([cell.text for cell in row] for row in sheet.rows)]
    if hidden := len(answer.table) - len(sheet.rows):
        lines.append(["", tr("The download has {count} more.", count=number(hidden))])
    sizes, mirrored = widths(sheet), spoken().right_to_left
    ends, traces = np.cumsum(sizes).tolist(), []
    for column, (end, size) in enumerate(zip(ends, sizes, strict=True)):
        texts = [literal(shortened(line[column])) for line in lines if column < len(line)]
        is_name = column == NAME_COLUMN
        traces.append(
            {
                "type": "scatter",
                "mode": "text",
                "x": [end - size + 1 if is_name else end] * len(texts),
                "y": list(range(len(texts))),
                "text": [f"<b>{texts[0]}</b>", *texts[1:]],
                "textposition": "middle right" if is_name != mirrored else "middle left",
                "textfont": {"size": look.px(12)},
                "cliponaxis": False,
                "hoverinfo": "skip",
            }
        )
    colours = [look.style.ink, *[look.style.rule] * (len(lines) - 2)]
    rules = [rule_at("y", row + 0.5, colour, 1) for row, colour in enumerate(colours)]
    across = axis(look, visible=False, range=[0, ends[-1]][:: -1 if mirrored else 1])
    down = axis(look, visible=False, range=[len(lines) - 0.5, -0.5])
    return figure(
        look, traces, 16 + 22 * len(lines), showlegend=False, xaxis=across, yaxis=down, shapes=rules
    )


def _race(standings: Standings, options: Mapping[str, str]) -> pd.DataFrame | str:
    count = len(standings.evenings)
    if sum(map(bool, standings.evenings)) < 2:
        return _ONE_EVENING
    # Those who lack the evenings for a place lead nobody, unless everyone lacks them.
    ranked, parts = np.isfinite(standings.ranks(count)), []
    contenders = ranked | (not (ranked.any() and standings.season.minimum))
    first = [row for row in standings.table.index[:_MOST_LINES] if contenders[row]]
    shown = list(dict.fromkeys([*first, row_of(standings, options["player"])]))
    for step in np.unique(np.linspace(1, count, min(count, _MOST_STEPS)).round().astype(int)).tolist():
        standing = standings.after(step) if standings.by_average else np.nan_to_num(standings.after(step))
        racing = np.where(contenders & np.isfinite(standing), standing, -np.inf)
        if not np.isfinite(most := racing.max()):
            continue
        columns = {"player": [standings.players[row] for row in shown], "after": step}
        figures = {"total": standing[shown], "value": standing[shown] - most}
        leader = standings.players[int(racing.argmax())] if (racing == most).sum() == 1 else ""
        parts.append(
            pd.DataFrame(columns | {"evening": standings.evenings[step - 1]} | figures | {"leader": leader})
        )
    return pd.concat(parts).dropna(subset="value") if parts else _ONE_EVENING


def _by_evening(lines: list[tuple[str, pd.DataFrame]], noted: str, title: str, look: Look) -> Figure:
    """Each line has a name and its points, whose notes give the column `noted`."""
    traces = []
    for index, (name, points) in enumerate(lines):
        pairs = zip(points["evening"], points[noted], strict=True)
        notes = [f"{evening_name(evening)}\n{isolated(name)}: {number(value)}" for evening, value in pairs]
        traces.append(line_trace(look, index, name, points["after"], points["value"], notes))
    steps = pd.concat(points for _, points in lines).drop_duplicates("after").sort_values("after")
    ticks = steps.iloc[:: -(-len(steps) // 6)]
    names = [literal(evening_name(each, short=True), 12) for each in ticks["evening"]]
    along = axis(look, literal(tr("Evening")), tickvals=ticks["after"].tolist(), ticktext=names)
    return figure(look, traces, 360, xaxis=along, yaxis=totals_axis(look, title))


def _race_figure(answer: Answer, look: Look) -> Figure:
    title = tr("Wins behind the leader") if standings_in(answer).by_wins else tr("Points behind the leader")
    if standings_in(answer).by_average:
        title = tr("Average, behind the leader")
    lines = [(str(name), points) for name, points in answer.table.groupby("player", sort=False)]
    return _by_evening(lines, "total", title, look)


def _race_finding(answer: Answer) -> str:
    steps = answer.table.drop_duplicates("after")
    leader = steps["leader"].iloc[-1]
    if not leader:
        return tr("First place is shared after the last evening.")
    spell = steps[(steps["leader"] != leader)[::-1].cumsum()[::-1] == 0]
    if len(spell) == len(steps):
        return tr("{name} has led from the first evening.", name=leader)
    earlier = steps["leader"][~steps["leader"].isin([leader, ""])].drop_duplicates()[::-1]
    took = tr(
        "{name} took the lead on {evening}.", name=leader, evening=evening_name(spell["evening"].iloc[0])
    )
    return f"{took} {tr('Earlier leaders: {names}.', names=_names(earlier))}" if len(earlier) else took


def _own_evenings(standings: Standings, options: Mapping[str, str]) -> pd.DataFrame | str:
    values, row = standings.own_values, row_of(standings, options["player"])
    played = np.flatnonzero(np.isfinite(values[row]))
    if not len(played) or standings.unnumbered[row] or options["player"] not in ("", standings.players[row]):
        return _ONE_EVENING
    return pd.DataFrame(
        {
            "player": standings.players[row],
            "after": played + 1,
            "evening": [standings.evenings[index] for index in played],
            "value": values[row, played],
            "club_average": np.nanmean(values[:, played], axis=0),
            "place": (values[:, played] > values[row, played]).sum(axis=0) + 1,
        }
    )


def _own_figure(answer: Answer, look: Look) -> Figure:
    table, club = answer.table, answer.table.assign(value=answer.table["club_average"])
    lines = [(table["player"].iloc[0], table), (tr("Everyone's average"), club)]
    return _by_evening(lines, "value", evening_scale(standings_in(answer)).title, look)


def _own_finding(answer: Answer) -> str:
    table, show = answer.table, partial(evening_amount, answer)
    return tr(
        "{name} averages {value} an evening, and everyone {club}. Evenings above the average: {above} of {count}.",
        name=table["player"].iloc[0],
        value=show(table["value"].mean()),
        club=show(table["club_average"].mean()),
        above=number((table["value"] > table["club_average"]).sum()),
        count=number(len(table)),
    )


def _table(standings: Standings, options: Mapping[str, str]) -> pd.DataFrame | str:
    table, player = standings.table, options["player"]
    if not player:
        return table
    own = table[[player in (name, *name.split(" & ")) for name in table["player"]]]
    return NO_RESULTS if own.empty else own


CHARTS = (
    season_chart(
        "standings",
        later("Who is on top?"),
        later("The arrows show the places won or lost since the evening before."),
        _table,
        figure=_table_figure,
        finding=_table_finding,
    ),
    season_chart(
        "standings-race",
        later("How has the race gone?"),
        later(
            "How far today's first five were behind the leader after each evening, under the season's regulations."
        ),
        _race,
        figure=_race_figure,
        finding=_race_finding,
    ),
    season_chart(
        "player-evenings",
        later("How did each evening go?"),
        later(
            "The player's own total beside the average of all who played that evening. Credits are left out."
        ),
        _own_evenings,
        figure=_own_figure,
        finding=_own_finding,
        across=True,
        section="players",
        options={},
    ),
)
