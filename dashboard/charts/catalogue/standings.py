"""A season: its table, the race, what is luck in it, and who may win."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from trickbook.dashboard.charts.breakdowns import named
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
from trickbook.dashboard.charts.shapes import Axes, dots, rows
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
from trickbook.engine.language import isolated, later, listed, number, percent, spoken, tr, trn
from trickbook.pipelines.club.chances import form_of, gaps, winning_chances
from trickbook.pipelines.club.standings import OPTIONS, PAIRS, Standings, find_standings
from trickbook.pipelines.players.names import merged_name, no_such_player
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.stats.statistic import Statistic
from trickbook.pipelines.wording import rounded, with_and

NO_RESULTS = later(
    "No player has a total for a match or an evening here. Import the club's totals, or type an evening's."
)
_NO_PAIRS = later("These results do not say who played together. Choose the standings by player.")
_ONE_EVENING = later("This takes at least two evenings with a date or a name. Add the next one.")
_TOO_EARLY = later(
    "Luck shows only when several players have played more than one evening. Add the next one."
)
_NO_END = later("Say in the regulations how many evenings the season has.")
_OVER = later("All of the season's evenings have been played. If more are to come, change the regulations.")
_FAR_OFF = later("The season has too many evenings to go for any chances. Check the regulations.")
_MOST_TO_GO = 100
_MOST_ROWS, _MOST_LINES, _MOST_BARS, _MOST_STEPS = 40, 5, 8, 60

_Work = Callable[[Standings, Mapping[str, str]], pd.DataFrame | str]


def _chart(name: str, title: str, reading: str, work: _Work, *, across: bool = False, **more: Any) -> Chart:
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


def _row_of(standings: Standings, name: str) -> int:
    """In the arrays. Without a name, or with one who is not in this table, the leader's."""
    return standings.players.index(name) if name in standings.players else int(standings.table.index[0])


def _unit(standings: Standings) -> AxisScale:
    if standings.by_wins:
        return AxisScale(tr("Wins an evening"), digits=2)
    return AxisScale(tr("Points an evening"), digits=0)


def _amount(answer: Answer, value: float) -> str:
    """Of one evening, in a sentence."""
    standings = standings_in(answer)
    if not standings.by_wins:
        return _unit(standings).show(value)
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
    shown = list(dict.fromkeys([*first, _row_of(standings, options["player"])]))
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


def _luck(standings: Standings, options: Mapping[str, str]) -> pd.DataFrame | str:
    form, player = form_of(standings), _row_of(standings, options["player"])
    if form is None or not form.evenings[player]:
        return _TOO_EARLY
    table, rival = gaps(standings, form, player), options["rival"]
    if rival and rival not in standings.players:
        raise no_such_player(rival, set(standings.players))
    if table.empty:
        return _TOO_EARLY
    return table.sort_values("rival", key=lambda names: names != rival, kind="stable")


def _marks(table: pd.DataFrame, column: str) -> pd.DataFrame:
    """Few evenings widen an interval, but none is faint: a season is all the evenings there are."""
    shown = table.head(_MOST_BARS)
    return shown.assign(
        label=named(shown[column], isolated), series=pd.Categorical([""] * len(shown)), count=ENOUGH
    )


def _luck_figure(answer: Answer, look: Look) -> Figure:
    unit = _unit(standings_in(answer))
    title = tr("Lead of {name}", name=answer.table["player"].iloc[0]) + f" · {unit.title}"
    return dots(
        _marks(answer.table, "rival"), Axes(unit._replace(title=title), reference=0, counted=""), look
    )


def _luck_finding(answer: Answer) -> str:
    row, show = answer.table.iloc[0], partial(_amount, answer)
    ahead, behind = (row["player"], row["rival"])[:: 1 if row["value"] >= 0 else -1]
    if not row["value"]:
        return tr("{ahead} and {behind} have the same average.", ahead=ahead, behind=behind)
    if row["beyond_luck"]:
        says = later(
            "{ahead} averages {gap} an evening more than {behind}. Luck explains up to {luck} of that, so {rest} is beyond luck."
        )
    else:
        says = later(
            "{ahead} averages {gap} an evening more than {behind}. Luck alone gives gaps of up to {luck}, so all of it could be luck."
        )
    figures = {"gap": abs(row["value"]), "luck": row["high"] - row["value"], "rest": abs(row["beyond_luck"])}
    return tr(says, ahead=ahead, behind=behind, **{name: show(value) for name, value in figures.items()})


def _chances(standings: Standings, options: Mapping[str, str]) -> pd.DataFrame | str:
    if not standings.season.evenings:
        return _NO_END
    left, form = standings.season.evenings - len(standings.evenings), form_of(standings)
    if left <= 0 or form is None:
        return _OVER if left <= 0 else _TOO_EARLY
    if left > _MOST_TO_GO:
        return _FAR_OFF
    chances = winning_chances(standings, form, left)[standings.table.index]
    table = standings.table[["rank", "player"]].assign(value=chances, evenings_left=left)
    return table.sort_values("value", ascending=False, kind="stable")


def _chances_figure(answer: Answer, look: Look) -> Figure:
    marks = _marks(answer.table, "player").assign(low=np.nan, high=np.nan)
    drawn = rows(marks, Axes(AxisScale(tr("Chance of winning the season"), True, 0), counted=""), look)
    return drawn.update_traces(hoverinfo="skip")


def _chances_finding(answer: Answer) -> str:
    first = answer.table.head(3)
    parts = [
        f"{isolated(name)} {tr('over {share}', share=percent(0.99, 0)) if chance > 0.99 else percent(chance, 0)}"
        for name, chance in zip(first["player"], first["value"], strict=True)
        if chance >= 0.005
    ]
    return trn(
        "With {count} evening to go, the likeliest winners are: {names}.",
        "With {count} evenings to go, the likeliest winners are: {names}.",
        int(first["evenings_left"].iloc[0]),
        names=listed(parts or map(isolated, first["player"])),
    )


def _own_evenings(standings: Standings, options: Mapping[str, str]) -> pd.DataFrame | str:
    values, row = standings.own_values, _row_of(standings, options["player"])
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
    return _by_evening(lines, "value", _unit(standings_in(answer)).title, look)


def _own_finding(answer: Answer) -> str:
    table, show = answer.table, partial(_amount, answer)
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
    _chart(
        "standings",
        later("Who is on top?"),
        later("The arrows show the places won or lost since the evening before."),
        _table,
        figure=_table_figure,
        finding=_table_finding,
    ),
    _chart(
        "standings-race",
        later("How has the race gone?"),
        later(
            "How far today's first five were behind the leader after each evening, under the season's regulations."
        ),
        _race,
        figure=_race_figure,
        finding=_race_finding,
    ),
    _chart(
        "standings-luck",
        later("How much of the gap is beyond luck?"),
        later(
            "How much more one player averages than each of the others. A line that crosses 0 could be all luck. "
            "Between equal players, one line in twenty misses 0 all the same."
        ),
        _luck,
        figure=_luck_figure,
        finding=_luck_finding,
        options={**OPTIONS, "player": "", "rival": ""},
    ),
    _chart(
        "standings-chances",
        later("Who will win the season?"),
        later(
            "An estimate from drawing the remaining evenings many times. It allows for each player's form and "
            "attendance so far, for luck, and for the regulations."
        ),
        _chances,
        figure=_chances_figure,
        finding=_chances_finding,
    ),
    _chart(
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
