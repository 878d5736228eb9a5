"""One player or pair beside the bots. With no player in the filters, it is the one with most deals."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from trickbook.dashboard.charts.breakdowns import Breakdown, as_marks, named, tally_of
from trickbook.dashboard.charts.catalogue.trump import FAVOURITE_SUIT
from trickbook.dashboard.charts.chart import Answer, Chart
from trickbook.dashboard.charts.empty import NO_NAMES, ONLY_RESULTS
from trickbook.dashboard.charts.figures import AxisScale, Figure
from trickbook.dashboard.charts.findings import caution, each_of, extremes, so_far
from trickbook.dashboard.charts.grids import GridCell, text_grid
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, dots, rows
from trickbook.dashboard.charts.tables import Row
from trickbook.dashboard.charts.text import literal
from trickbook.dashboard.charts.totals import running_lead_figure
from trickbook.engine.language import isolated, later, number, tr
from trickbook.pipelines.players import habits, results
from trickbook.pipelines.players.habits import HABITS
from trickbook.pipelines.players.sides import Side, find_side
from trickbook.pipelines.stats.facts import has_bids, has_calls, has_roem
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH, is_real
from trickbook.pipelines.stats.needs import Need
from trickbook.pipelines.stats.statistic import Statistic
from trickbook.pipelines.wording import lead_in_words

_OWN = later("Own contracts are those taken in person, or by the team where a sheet says no more.")
_NEVER_PARTNERS = later("These two were never partners in these deals. Choose another partner.")
_OTHERS_UNNAMED = later(
    "These deals do not name the other players. Import the sheet again with all four names."
)
ONLY_TOTALS = later(
    "These totals do not say who played with and against whom. Import the results by table, with the names."
)
AS_DEALS = later(
    "A match of which only the result is known counts for its number of deals, "
    "and a win without a score for the usual margin."
)
FROM_RESULTS = ("player-partners", "player-head-to-head")  # which need no deals
_SHARE = later("Share of own contracts")
_MOST_OTHERS = 12


def habit_scale(key: str, game: str) -> AxisScale:
    habit = HABITS[key]
    return AxisScale(habit.label(game), habit.is_percentage, is_lead=habit.is_lead)


def _whom(answer: Answer) -> str:
    return (answer.statistic and answer.statistic.basis.filters.player) or ""


def _why_empty(side: Side, from_results: bool) -> str:
    if side.group.results and not side.group.deals:
        return ONLY_TOTALS if from_results else ONLY_RESULTS
    return _NEVER_PARTNERS if side.partner else NO_NAMES


def _chart(name: str, title: str, reading: str, work: Callable[[Side], Statistic], **more: Any) -> Chart:
    from_results = name in FROM_RESULTS

    def query(group: Group, options: Mapping[str, str]) -> Statistic:
        side = find_side(group, options.get("partner", ""))
        if side.tables and (side.group.deals or from_results):
            return work(side)
        return replace(habits.about(side, pd.DataFrame(), 0), cause=_why_empty(side, from_results))

    usual: dict[str, Any] = {"options": {"partner": ""}, "people_only": True}
    return Chart(name, "players", title, reading, query, **(usual | more))


def _habit_marks(answer: Answer) -> pd.DataFrame:
    return as_marks(answer.table, named(answer.table["measure"], lambda key: HABITS[key].label(answer.game)))


def _habits_finding(answer: Answer) -> str:
    solid = answer.table[answer.table["deals"] >= ENOUGH]
    if solid.empty:
        scale = habit_scale(answer.table["measure"].iloc[0], answer.game)
        return so_far(_habit_marks(answer), scale._replace(title=""))
    if "baseline" not in solid:
        return tr("Choose one rule set to compare {name} with the bots.", name=_whom(answer))
    clarity = ((solid["value"] - solid["baseline"]).abs() / solid["gap_error"]).fillna(0).round(6)
    if not is_real(clarity.max(), 1, len(solid)):
        return tr("The differences between {name} and the bots could be chance.", name=_whom(answer))
    row = solid.iloc[int(clarity.argmax())]
    scale = habit_scale(row["measure"], answer.game).telling_apart(row["value"], row["baseline"])
    figures = {key: scale.say(row[key]) for key in ("value", "baseline")}
    return tr("{measure}: {value}, against {baseline} for bots.", measure=scale.title, **figures)


def _habits(name: str, title: str, reading: str, keys: str, unit: str, **more: Any) -> Chart:
    def figure(answer: Answer, look: Look) -> Figure:
        scale = habit_scale(keys.split()[0], answer.game)._replace(title=tr(unit))
        drawn = rows(_habit_marks(answer), Axes(scale), look)
        drawn.layout.height += round(look.px(10) * len(answer.table))  # for labels of two lines
        return drawn

    def work(side: Side) -> Statistic:
        return habits.habits(side, keys.split())

    return _chart(name, title, reading, work, figure=figure, finding=_habits_finding, **more)


def _own_contracts(name: str, title: str, shown: Breakdown, **more: Any) -> Chart:
    by, measure = shown.tally.by[0].key, "" if shown.is_distribution else shown.measure.key

    def work(side: Side) -> Statistic:
        return habits.own_contracts(side, by, measure)

    return _chart(
        name, title, _OWN, work, figure=shown.figure, finding=shown.finding, needs=shown.needs, **more
    )


def _gaps(side: Side) -> Statistic:
    found = habits.gaps(side)
    if len(side.group.rules) > 1:
        cause = later("Bots are compared under one rule set at a time. Choose one in the filters.")
    elif found.deals >= ENOUGH:
        cause = later("No gap from the opponents is beyond chance. Small ones take many deals to show.")
    else:
        cause = later(
            "There are too few deals to compare with the opponents. Add more of this player's games."
        )
    return replace(found, cause=cause) if found.deals else found


def _gaps_figure(answer: Answer, look: Look) -> Figure:
    cells = []
    for row in answer.table.to_dict("records"):
        scale = habit_scale(row["measure"], answer.game)
        hover = literal(tr("Deals: {count}", count=number(row["deals"])))
        cell = partial(GridCell, scale.title, hover=hover, deals=row["deals"])
        cells += [cell(0, scale.show(row["value"])), cell(1, scale.show(row["opponents"]))]
        size = scale.show(row["gap"], signed=True)
        span = scale.interval(row["gap_low"], row["gap_high"], signed=True)
        gap = tr("{size} pp", size=size) if scale.percentage else size
        interval = literal(tr("95% interval: {interval}", interval=span))
        cells += [cell(2, gap, -1, hover=f"{interval}<br>{hover}"), cell(3, scale.show(row["baseline"]))]
    headings = [isolated(_whom(answer)), tr("Other team"), tr("Difference"), tr("Bots")]
    return text_grid(headings, cells, look, signed=True)


def _gaps_finding(answer: Answer) -> str:
    sentences = []
    for row in answer.table.to_dict("records"):
        scale = habit_scale(row["measure"], answer.game)
        figures = {key: scale.say(row[key]) for key in ("value", "opponents")}
        sentences.append(
            tr("{measure}: {value}, against {opponents} for the opponents.", measure=scale.title, **figures)
        )
    return " ".join(sentences)


def _results_finding(answer: Answer) -> str:
    last = answer.table.iloc[-1]
    if last["played"] < ENOUGH:
        says = later("So far {name} is {lead}.")
    elif abs(last["value"]) > last["baseline_high"]:
        says = later("After {deals} deals {name} is {lead}, which is more than luck explains.")
    else:
        says = later("After {deals} deals {name} is {lead}, which could be luck.")
    return tr(
        says, deals=number(last["played"]), name=_whom(answer), lead=lead_in_words(last["value"], 0)
    ) + caution(last["played"])


def _with_record(name: str, row: Row) -> str:
    record = f"({number(row['won'])}–{number(row['lost'])})"
    return f"{isolated(name)} {record}" if row["won"] or row["lost"] else isolated(name)


def _others(name: str, title: str, reading: str, column: str, says: str, **more: Any) -> Chart:
    def figure(answer: Answer, look: Look) -> Figure:
        shown = answer.table.nlargest(_MOST_OTHERS, "deals").sort_index().drop(columns="baseline")
        labels = pd.Series([_with_record(row[column], row) for row in shown.to_dict("records")])
        return dots(
            as_marks(shown, named(labels, str)), Axes(habit_scale("lead", answer.game), reference=0), look
        )

    def finding(answer: Answer) -> str:
        everyone = as_marks(answer.table, named(answer.table[column], isolated))
        sentence = extremes(everyone, habit_scale("lead", answer.game), says, same_deals=column == "opponent")
        sentence += f" {tr(AS_DEALS)}" if answer.statistic and answer.statistic.results else ""
        if (hidden := len(answer.table) - _MOST_OTHERS) > 0:
            sentence += " " + tr("The download has {count} more.", count=number(hidden))
        return sentence

    def work(side: Side) -> Statistic:
        found = (results.with_partners if column == "partner" else results.against_opponents)(side)
        return found if found.left_out else replace(found, cause=_OTHERS_UNNAMED)

    return _chart(name, title, reading, work, figure=figure, finding=finding, **more)


CHARTS = (
    _chart(
        "player-gaps",
        later("Where are you behind your opponents?"),
        later(
            "The clearest gaps from the opponents in the same games, allowing for the number looked at. "
            "Partners have a hand in them too. The bots are there for scale."
        ),
        _gaps,
        figure=_gaps_figure,
        finding=_gaps_finding,
    ),
    _chart(
        "player-results",
        later("Results over time"),
        later(
            "The team's points less the opponents', added up. Evenly matched teams end in the band 19 times in 20."
        ),
        results.running_lead,
        figure=running_lead_figure,
        finding=_results_finding,
    ),
    _habits(
        "player-contracts",
        later("Contracts taken and made"),
        _OWN,
        "team_takes takes made failed pit defeats",
        later("Share of deals"),
        needs=(Need.TEAM,),
    ),
    _habits(
        "player-scores",
        later("Where do the points come from?"),
        later("The lead is the team's score less the opponents'."),
        "lead maker_lead defence_lead",
        later("Lead per deal"),
    ),
    _habits(
        "player-roem",
        later("Roem for and against"),
        later("The team's roem as won at the table, before nat moves it."),
        "roem_for roem_against missed_roem",
        later("Roem per deal"),
        applies=has_roem,
        needs=(Need.ROEM_BY_TEAM,),
    ),
    _own_contracts(
        "player-trumps",
        later("Is there a favourite trump?"),
        replace(FAVOURITE_SUIT, unit=_SHARE, reference=None),
        applies=has_calls,
    ),
    _own_contracts(
        "player-bids",
        later("How high are the bids?"),
        Breakdown(tally_of("bid"), unit=_SHARE),
        applies=has_bids,
    ),
    _own_contracts(
        "player-bids-made",
        later("Which bids are made?"),
        Breakdown(tally_of("bid", "made"), says=each_of),
        applies=has_bids,
    ),
    _others(
        "player-partners",
        later("How does it go with each partner?"),
        later(
            "The lead with each partner, and in brackets the matches won and lost. Evenly matched teams are at 0."
        ),
        "partner",
        later("It goes best with {top} ({top_value} per deal), and worst with {bottom} ({bottom_value})."),
        options={},
    ),
    _others(
        "player-head-to-head",
        later("Head to head"),
        later(
            "The lead against each opponent, and in brackets the matches won and lost. Evenly matched teams are at 0."
        ),
        "opponent",
        later(
            "It goes best against {top} ({top_value} per deal), and worst against {bottom} ({bottom_value})."
        ),
    ),
)
