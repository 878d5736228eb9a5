"""An experiment as a chart, and one of its deals as a diagram, so that both export and go into guides."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import pandas as pd

from trickbook.dashboard.charts.breakdowns import named
from trickbook.dashboard.charts.chart import Answer, Chart, Method, whole_option
from trickbook.dashboard.charts.diagrams import diagram
from trickbook.dashboard.charts.figures import AxisScale, Figure
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, columns, rows
from trickbook.engine.core.cards import card_text, cards_in
from trickbook.engine.games.options import bad_choice
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later, listed, tr
from trickbook.engine.simulation import Run
from trickbook.pipelines.experiments import words
from trickbook.pipelines.experiments.claims import Claim, asked_for, find_claim
from trickbook.pipelines.experiments.design import OPTIONS, Experiment, choice_names
from trickbook.pipelines.experiments.examples import Example, examples_of
from trickbook.pipelines.experiments.verdict import Verdict, reach_verdict
from trickbook.pipelines.experiments.vocabulary import CHOICES, FEATURES
from trickbook.pipelines.review.scenes import scene_at
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.statistic import Basis, Statistic

_OPTIONS = dict.fromkeys(("name", *OPTIONS), "")
_WITHOUT_WORDS = {"when": "decision=lead role=maker", "try": "highest-trump lowest-trump"}
_NEVER_AROSE = later("This situation did not arise. Leave out a condition, or loosen one.")
_ALL, _MOST_WORDS_ABREAST, _MOST_NUMBERS_ABREAST = "all", 5, 7


@dataclass(frozen=True, kw_only=True)
class _Tried(Statistic):
    verdict: Verdict
    example: Example | None = None


def _tried(answer: Answer) -> _Tried:
    assert isinstance(answer.statistic, _Tried)
    return answer.statistic


def _asked(group: Group, options: Mapping[str, str]) -> tuple[Experiment, Claim | None]:
    has_words = any(options[key] for key in ("name", *_WITHOUT_WORDS))
    return asked_for(group.rules[0], options if has_words else {**options, **_WITHOUT_WORDS})


def _basis(experiment: Experiment) -> Basis:
    return Basis.of_runs(Run(experiment.rules, experiment.bots, experiment.seed))


def _query(group: Group, options: Mapping[str, str]) -> Statistic:
    if options["checks"] not in ("yes", "no"):
        raise bad_choice("checks", options["checks"], listed(("yes", "no")))
    verdict = reach_verdict(*_asked(group, options), checked=options["checks"] == "yes")
    result, choices = verdict.result, verdict.result.experiment.choices
    groups, last = {_ALL: result.whole} | result.named_groups if result.whole else {}, len(choices) - 1
    table = pd.DataFrame(
        {
            "group": name,
            "choice": choice,
            "against": choices[last],
            "situations": sums.situations,
            "deals": sums.deals,
        }
        | sums.gain(place, last)._asdict()
        | {"score": sums.score(place).value, "made": (sums.chance(place) or [None])[0]}
        for name, sums in groups.items()
        for place, choice in enumerate(choices[:last])
    )
    return _Tried(table, _basis(result.experiment), result.deals, cause=_NEVER_AROSE, verdict=verdict)


def _figure(answer: Answer, look: Look) -> Figure:
    experiment = _tried(answer).verdict.result.experiment
    table = answer.table.drop_duplicates(["group", "choice"])
    choices, marks = (
        named(table["choice"], lambda name: CHOICES[name].label),
        table.assign(count=table["situations"]),
    )
    against = CHOICES[experiment.choices[-1]].label
    if experiment.by and len(choices.categories) == 1:
        title = tr("Gain of {choice} over {other}", choice=choices[0], other=against)
    else:
        title = tr("Gain over {other}", other=against)
    if experiment.for_match:
        scale = AxisScale(tr("{gain}, in the chance of winning the match", gain=title), True, 1)
    else:
        scale = AxisScale(
            tr("{gain}, in points", gain=title), digits=max(1, 2 * bool(game_of(answer.game).scale.decimals))
        )
    axes = Axes(scale, counted=later("Situations: {count}"))
    if experiment.by is None:
        return rows(marks.assign(label=choices, series=pd.Categorical([""] * len(table))), axes, look)
    feature = FEATURES[experiment.by.feature]
    is_crowded = table["group"].nunique() > (_MOST_WORDS_ABREAST if feature.values else _MOST_NUMBERS_ABREAST)
    # Rows have no axis title, so the first one names the feature.
    whole = tr("{feature}: {value}", feature=tr(feature.title), value=tr("all")) if is_crowded else tr("all")
    groups = named(
        table["group"], lambda name: whole if name == _ALL else words.group_label(experiment, name)
    )
    axes = axes._replace(labels=tr(feature.title), divide=0.5)
    return (rows if is_crowded else columns)(marks.assign(label=groups, series=choices), axes, look)


def _finding(answer: Answer) -> str:
    verdict = _tried(answer).verdict
    return f"{words.sentence(verdict)}\n{words.situation(verdict.result.experiment)}"


def _example_query(group: Group, options: Mapping[str, str]) -> Statistic:
    verdict = reach_verdict(*_asked(group, options), checked=False)
    basis, examples = _basis(verdict.result.experiment), examples_of(verdict)
    usual, exceptions = ([each for each in examples if each.is_exception == kind] for kind in (False, True))
    number = whole_option(options, "example", range(1, 4))
    found = exceptions if number == 3 else usual[number - 1 :]
    if not found:
        return Statistic(pd.DataFrame(), basis, 0, cause=later("This experiment has no such example."))
    state = found[0].state
    table = pd.DataFrame(
        {"seat": seat, "card": card_text(card), "chooses": seat == state.turn}
        for seat in range(4)
        for card in cards_in(state.held(seat))
    )
    return _Tried(table, basis, 1, verdict=verdict, example=found[0])


def _example_figure(answer: Answer, look: Look) -> Figure:
    example = _tried(answer).example
    assert example is not None
    state, names = example.state, (tr("You"), tr("Opponent"), tr("Partner"), tr("Opponent"))
    deal = example.deals[0]._replace(players=tuple(names[seat - state.turn] for seat in range(4)))
    scene = scene_at(deal, example.step)
    if not state.is_playing:
        scene = scene._replace(table=None)
    elif not state.table.trick and state.table.cards_played:
        scene = scene._replace(trick=[], roem=None)
    return diagram(deal, scene, tuple(example.moves) if state.is_playing else (), look, state.turn)


def _example_finding(answer: Answer) -> str:
    tried = _tried(answer)
    assert tried.example is not None
    return words.example_text(tried.verdict.result.experiment, tried.example)


def _ready(chart: Chart, options: Mapping[str, str]) -> Chart:
    """A ready experiment brings its game and its rules."""
    if not options["name"]:
        return chart
    claim = find_claim(options["name"])
    return replace(chart, applies=lambda rules: rules.game == claim.game, usual_rules=claim.rules)


def _titled(options: Mapping[str, str]) -> Chart:
    chart, claim = _ready(EXPERIMENT, options), find_claim(options["name"]) if options["name"] else None
    if claim and not any(options[key] for key in claim.options):
        return replace(chart, title=claim.title)
    tried = options["try"] or (claim.choices if claim else _WITHOUT_WORDS["try"])
    return replace(chart, heading=lambda game: words.question(choice_names(tried)))


EXPERIMENT = Chart(
    "experiment",
    "lab",
    later("Which choice gains most on the same cards?"),
    later(
        "Bots play until the situation arises. Each choice is then made on the same cards, and the deal is played out. "
        "A bar is what a choice gains over the last one."
    ),
    _query,
    _figure,
    _finding,
    method=Method.TRIES,
    scope="rules",
    options=_OPTIONS | {"checks": "yes"},
    specialise=_titled,
)
_EXAMPLE: Chart = Chart(
    "experiment-example",
    "lab",
    later("An example"),
    later("You are at the bottom, and see only your own hand. A score is your team's less the other's."),
    _example_query,
    _example_figure,
    _example_finding,
    method=Method.TRIES,
    scope="rules",
    options=_OPTIONS | {"example": "1"},
    specialise=lambda options: _ready(_EXAMPLE, options),
)
CHARTS = (EXPERIMENT, _EXAMPLE)
