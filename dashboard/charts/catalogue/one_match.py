"""One stored match: its course, the deals that swung it, what fell in it, and how much of its margin may be luck."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import isnan
from typing import Any

import pandas as pd

from trickbook.dashboard.charts.breakdowns import as_marks, named
from trickbook.dashboard.charts.chart import Answer, Chart
from trickbook.dashboard.charts.figures import AxisScale, Figure
from trickbook.dashboard.charts.grids import GridCell, text_grid
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, columns
from trickbook.dashboard.charts.tables import Row, records
from trickbook.dashboard.charts.text import literal
from trickbook.dashboard.charts.totals import running_score_figure, teams_of, win_chance_figure
from trickbook.engine.games.game import Game
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later, left_to_right, listed, number, percent, tr
from trickbook.pipelines.players import match_report
from trickbook.pipelines.players.match_list import match_sheet
from trickbook.pipelines.stats.dimensions import KRAKEN
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.measures import MEASURES
from trickbook.pipelines.stats.statistic import Statistic

_NO_MATCH = later(
    "There is no such match among these deals. Import a score sheet, or keep a match on the score pad."
)
_SWINGS_NAMED = 3
_LEAST_SWING = 0.02  # anything less is within the error of the simulation
_EVENTS = {
    "contracts": later("Contracts taken"),
    "roem": later("Roem (pit not counted)"),
    "roem_when_made": later("Roem in made contracts"),
    "scored": later("Deals that scored"),
    "every_trick": later("Deals with every trick"),
}


def _score_finding(answer: Answer) -> str:
    last = answer.table.iloc[-1]
    sides = zip(teams_of(answer), (last["total_a"], last["total_b"]), strict=True)
    (first, most), (second, least) = sorted(sides, key=lambda side: -side[1])
    if not last["finished"]:
        says = later("Not finished: {first} {most}, {second} {least}.")
    elif most == least:
        says = later("A draw: {first} {most}, {second} {least}.")
    else:
        says = later("Won by {first} with {most}, against {least} for {second}.")
    sentence = tr(says, first=first, most=number(most), second=second, least=number(least))
    return f"{sentence} {tr(match_report.ONLY_THE_RESULT)}" if answer.table["uncertain"].any() else sentence


def _largest_swings(answer: Answer) -> pd.DataFrame:
    sizes = answer.table["swing"].abs()
    return answer.table.loc[sizes[sizes >= _LEAST_SWING].nlargest(_SWINGS_NAMED).index]


def _chance_text(chance: float) -> str:
    """Only a match that is over is certain."""
    return percent(chance if chance in (0, 1) else min(0.99, max(0.01, chance)))


def _swings_finding(answer: Answer) -> str:
    teams, sentences = teams_of(answer), []
    for deal in records(_largest_swings(answer)):
        gains = int(deal["swing"] < 0)
        after = abs(gains - deal["chance"])
        sentences.append(
            tr(
                "Deal {number} ({what}) took the chance of {team} from {before} to {after}.",
                number=number(deal["deal_no"]),
                what=_what_happened(deal, gains, teams, game_of(answer.game)),
                team=teams[gains],
                before=_chance_text(round(after - abs(deal["swing"]), 6)),
                after=_chance_text(after),
            )
        )
    if not answer.table["finished"].iloc[0]:
        chance = _chance_text(min(0.99, max(0.01, answer.table["chance"].iloc[-1])))
        sentences.append(tr("From here, {team} wins {chance} of the time.", team=teams[0], chance=chance))
    return " ".join(sentences) or tr("No deal moved the chances.")


def _what_happened(deal: Row, first: int, teams: list[str], game: Game) -> str:
    """With the score of the team `first` in front."""
    ours, theirs = (number(deal[f"score_{'ab'[team]}"]) for team in (first, 1 - first))
    parts = [tr(KRAKEN[deal["doubled"]])] if deal["doubled"] else []
    if deal["revoke_team"]:
        parts.append(tr("revoke"))
    elif deal["pit"]:
        word = game.words.all_tricks if deal["made"] else game.words.no_tricks
        parts.append(tr(word or later("every trick")))
    elif game.has_calls and deal["maker_team"] and deal["made"] is False:
        says = later("{team} went nat") if game.words.failed else later("the bid of {team} failed")
        parts.append(tr(says, team=teams["ab".index(deal["maker_team"])]))
    return listed([*parts, tr("{ours} against {theirs}", ours=ours, theirs=theirs)])


def _event_name(event: str, game: str) -> str:
    return tr(_EVENTS[event]) if event in _EVENTS else MEASURES[event].label(game)


def _usual_range(row: Row) -> str:
    return AxisScale("", digits=0).interval(row["usual_from"], row["usual_to"])


def _events_figure(answer: Answer, look: Look) -> Figure:
    cells = []
    for row in answer.table.to_dict("records"):
        texts = ["?" if isnan(row[column]) else number(row[column]) for column in ("a", "b", "value")]
        if row["event"] != "contracts":
            usual = f"{number(row['usual_from'])}–{number(row['usual_to'])}"  # short enough for a phone
            texts.append(f"{number(row['baseline'], int(row['baseline'] < 20))}\n{left_to_right(usual)}")
        name, shades = _event_name(row["event"], answer.game), (0, 0, 0.8 * row["unusual"], 0)
        cells += [GridCell(name, at, text, shades[at], literal(text)) for at, text in enumerate(texts)]
    return text_grid([*teams_of(answer), tr("Together"), tr("Usual")], cells, look, signed=False)


def _events_finding(answer: Answer) -> str:
    table = answer.table[~answer.table["event"].isin(["contracts", "roem_when_made"])]
    sentences = [
        tr(
            "{event}: {count}, where {usual} is usual.",
            event=_event_name(row["event"], answer.game),
            count=number(row["value"]),
            usual=_usual_range(row),
        )
        for row in table.to_dict("records")
    ]
    if unusual := [_event_name(event, answer.game) for event in table["event"][table["unusual"]]]:
        return " ".join([*sentences, tr("Clearly unlike the bots: {events}.", events=listed(unusual))])
    return " ".join([*sentences, tr("Nothing here is clearly unlike the bots.")])


def _luck_figure(answer: Answer, look: Look) -> Figure:
    table = answer.table
    width = table["margin_from"].iloc[1] if len(table) > 1 else 1
    axes = Axes(
        AxisScale(tr("Share of matches"), percentage=True),
        tr("Margin between equal teams. Dotted: this match"),
        divide=(abs(table["lead"].iloc[0]) + 0.5) / width - 0.5,
        counted=later("Matches: {count}"),
    )
    return columns(as_marks(table, named(table["margin"], left_to_right)), axes, look)


def _luck_finding(answer: Answer) -> str:
    row = answer.table.iloc[0]
    if not row["lead"]:
        return tr("The teams are level, so there is no margin to explain.")
    if row["finished"]:
        says = later(
            "{team} won by {margin}. With deals of this size, equal teams end at least that far apart in {share} of matches."
        )
    else:
        says = later(
            "{team} leads by {margin}. "
            "After so many deals of this size, equal teams are at least that far apart in {share} of matches."
        )
    share = percent(row["chance"]) if row["chance"] >= 0.01 else tr("less than {share}", share=percent(0.01))
    told = tr(says, team=teams_of(answer)[int(row["lead"] < 0)], margin=number(abs(row["lead"])), share=share)
    if row["beyond_luck"]:
        return tr("Probably. {finding} One match in 20 between equals gets this answer too.", finding=told)
    return tr("It may well be luck. {finding}", finding=told)


def _chart(name: str, title: str, reading: str, ask: Callable[[Group, str], Statistic], **more: Any) -> Chart:
    def query(group: Group, options: Mapping[str, str]) -> Statistic:
        found = ask(group, options["match"])
        return found if found.cause or found.left_out else replace(found, cause=_NO_MATCH)

    return Chart(name, "match", title, reading, query, options={"match": ""}, **more)


CHARTS = (
    _chart(
        "match-swings",
        later("Which deals swung the match?"),
        later(
            "The chance of winning after each deal, if the rest were played between equal teams. A draw counts as half."
        ),
        match_report.swings,
        figure=lambda answer, look: win_chance_figure(answer, _largest_swings(answer), look),
        finding=_swings_finding,
    ),
    _chart(
        "match-luck",
        later("Is the margin more than luck?"),
        later(
            "The bars are simulated matches between equal teams, with deals that swing as much as these did. "
            "One match can show only a very large difference in skill."
        ),
        match_report.luck,
        figure=_luck_figure,
        finding=_luck_finding,
    ),
    _chart(
        "match-events",
        later("Was it an ordinary match?"),
        later(
            "Usual is the bots' average over so many deals, with the range that holds at least 19 matches in 20. "
            "A question mark is what the sheet does not tell."
        ),
        match_report.events,
        figure=_events_figure,
        finding=_events_finding,
    ),
    _chart(
        "match-score",
        later("How did the match go?"),
        later("Each team's total after every deal."),
        match_sheet,
        figure=running_score_figure,
        finding=_score_finding,
    ),
)
