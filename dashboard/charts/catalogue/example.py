"""A deal from an experiment: the hands with both lines of play, or the chooser's hand alone as a problem."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from trickbook.dashboard.charts.catalogue.diagram import as_a_problem, problem_figure
from trickbook.dashboard.charts.catalogue.experiments import CHART_OPTIONS, asked, basis, ready
from trickbook.dashboard.charts.chart import Answer, Chart, Method, whole_option, yes_or_no
from trickbook.dashboard.charts.diagrams import Diagram
from trickbook.dashboard.charts.figures import Figure
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.panels import panels_figure
from trickbook.dashboard.charts.trick_table import PlayLine, trick_table
from trickbook.engine.core.cards import card_text, cards_in
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.language import later, tr
from trickbook.pipelines.experiments import example_words
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.examples import Example, examples_of
from trickbook.pipelines.experiments.verdict import plain_verdict
from trickbook.pipelines.review.scenes import played_tricks, scene_to_choose_in
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.statistic import Statistic

NUMBERS = range(1, 4)  # the last is the exception


class _ShownExample(NamedTuple):
    experiment: Experiment
    example: Example
    is_problem: bool


def _query(group: Group, options: Mapping[str, str]) -> Statistic:
    number, is_problem = whole_option(options, "example", NUMBERS), yes_or_no(options, "problem")
    experiment, claim = asked(group, options)
    examples = examples_of(plain_verdict(experiment, claim))
    usual, exceptions = ([each for each in examples if each.is_exception == kind] for kind in (False, True))
    found = exceptions if number == NUMBERS[-1] else usual[number - 1 :]
    if not found:
        return Statistic(
            pd.DataFrame(), basis(experiment), 0, cause=later("This experiment has no such example.")
        )
    state = found[0].state
    table = pd.DataFrame(
        {"seat": seat, "card": card_text(card), "chooses": seat == state.turn}
        for seat in ([state.turn] if is_problem else range(4))
        for card in cards_in(state.held(seat))
    )
    return Statistic(table, basis(experiment), 1, details=_ShownExample(experiment, found[0], is_problem))


def _figure(answer: Answer, look: Look) -> Figure:
    _, example, is_problem = answer.details(_ShownExample)
    state, lines = example.state, [example.lines[place] for place in example.compared]
    names = tr("You"), tr("Opponent"), tr("Partner"), tr("Opponent")
    named = lines[0].named._replace(players=tuple(names[seat - state.turn] for seat in range(4)))
    scene = scene_to_choose_in(named, example.step)
    diagram = Diagram(named, scene if state.is_playing else scene._replace(table=None), bottom=state.turn)
    if is_problem:
        return problem_figure(diagram._replace(is_problem=True), look)
    if example.is_about_a_card:
        diagram = diagram._replace(underlined=[line.move for line in lines])
    else:
        diagram = diagram._replace(
            trump=next((line.trump for line in lines if line.trump != UNKNOWN), UNKNOWN)
        )
    played = [
        PlayLine(
            example_words.move_label(example, line),
            played_tricks(line.named, state.turn),
            f"{example_words.result_text(example, line)}\n{example_words.score_text(line) * (not line.named.deal.passed)}",
        )
        for line in lines
    ]
    parting = int(state.table.cards_played) if example.is_about_a_card else None
    return panels_figure([diagram.panel(look), trick_table(played, look, parting)], look)


def _finding(answer: Answer) -> str:
    shown = answer.details(_ShownExample)
    words = example_words.problem_text if shown.is_problem else example_words.example_text
    return words(shown.experiment, shown.example)


def _specialised(options: Mapping[str, str]) -> Chart:
    chart = ready(EXAMPLE, options)
    if options["example"] == str(NUMBERS[-1]):
        chart = replace(chart, title=later("An exception"))
    return as_a_problem(chart, options)


EXAMPLE: Chart = Chart(
    "experiment-example",
    "lab",
    later("An example"),
    later(
        "You are at the bottom. Under the hands, bots play the deal out after each choice: a row is a trick in the order "
        "played, with the winning card in bold. The lines part at the shaded row."
    ),
    _query,
    _figure,
    _finding,
    method=Method.TRIES,
    scope="rules",
    options=CHART_OPTIONS | {"example": "1", "problem": "no"},
    specialise=_specialised,
)
CHARTS = (EXAMPLE,)
