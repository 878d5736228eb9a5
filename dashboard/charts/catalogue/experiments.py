"""An experiment as a chart, so that it exports and goes into guides."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from trickbook.dashboard.charts.breakdowns import named
from trickbook.dashboard.charts.chart import Answer, Chart, Method, Request, yes_or_no
from trickbook.dashboard.charts.figures import AxisScale, Figure
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, rows
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, tr
from trickbook.engine.simulation import Run
from trickbook.pipelines.experiments import words
from trickbook.pipelines.experiments.claims import Claim, asked_for, find_claim
from trickbook.pipelines.experiments.design import OPTIONS, Experiment
from trickbook.pipelines.experiments.sums import ChoiceSums
from trickbook.pipelines.experiments.verdict import Verdict, checked_verdict, plain_verdict
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.statistic import Basis, Statistic
from trickbook.pipelines.wording import rounded
from trickbook.pipelines.words.conditions import Condition
from trickbook.pipelines.words.reading import choice_names
from trickbook.pipelines.words.vocabulary import CHOICES

CHART_OPTIONS = dict.fromkeys(("name", *OPTIONS), "")
_WITHOUT_WORDS = {"when": "decision=lead role=maker", "try": "highest-trump lowest-trump"}
_NEVER_AROSE = later("This situation did not arise. Leave out a condition, or loosen one.")
_ALL, _GROUP, _EXCEPTION, _OTHERWISE = "all", "group", "exception", "otherwise"


def asked(group: Group, options: Mapping[str, str]) -> tuple[Experiment, Claim | None]:
    has_words = any(options[key] for key in ("name", *_WITHOUT_WORDS))
    return asked_for(group.rules[0], options if has_words else {**options, **_WITHOUT_WORDS})


def basis(experiment: Experiment) -> Basis:
    return Basis.of_runs(Run(experiment.rules, experiment.bots, experiment.seed))


def _query(group: Group, options: Mapping[str, str]) -> Statistic:
    return _statistic(
        (checked_verdict if yes_or_no(options, "checks") else plain_verdict)(*asked(group, options))
    )


def verdict_answer(verdict: Verdict, options: Mapping[str, str], house_rules: Mapping[str, Rules]) -> Answer:
    """The chart of a verdict that is at hand. `options` are those that it was asked with."""
    rules, options = verdict.result.experiment.rules, {**EXPERIMENT.options, **options}
    request = Request(EXPERIMENT.name, Filters(rules.game, rules.name), options)
    return Answer(_titled(options), request, _statistic(verdict), house_rules)


class _Part(NamedTuple):
    """Some of the situations, which get a bar for each choice."""

    name: str
    when: tuple[Condition, ...]
    sums: ChoiceSums
    kind: str  # _ALL, _GROUP, _EXCEPTION or _OTHERWISE
    is_advised: bool = True  # whether its best choice is the one that the verdict advises there


def _parts(verdict: Verdict) -> list[_Part]:
    result = verdict.result
    parts = [_Part(_ALL, (), result.whole, _ALL)] if result.whole else []
    advised = {group: each.best for each in verdict.advice if each.is_clear for group in each.groups}
    parts += [
        _Part(group.name, group.when, sums, _GROUP, advised.get(group) == sums.ranking[0])
        for group, sums in result.groups.items()
    ]
    if verdict.otherwise and not result.groups:
        parts.append(_Part(_OTHERWISE, (), verdict.otherwise, _OTHERWISE))
    return parts + [
        _Part(" ".join(map(str, each.when)), each.when, each.sums, _EXCEPTION) for each in verdict.exceptions
    ]


def _statistic(verdict: Verdict) -> Statistic:
    """`value` is the gain over the last choice, and `cost` what a choice loses against the best."""
    experiment, last = verdict.result.experiment, len(verdict.result.experiment.choices) - 1
    table = pd.DataFrame(
        {"group": name, "choice": choice, "against": experiment.choices[last]}
        | {"situations": sums.situations, "deals": sums.deals}
        | sums.gain(place, last)._asdict()
        | {"score": sums.score(place).value, "made": (sums.chance(place) or [None])[0]}
        | dict(zip(("cost", "cost_low", "cost_high"), sums.gain(sums.ranking[0], place), strict=True))
        | {"best": place == sums.ranking[0], "exception": kind == _EXCEPTION}
        | {"when": "" if kind == _OTHERWISE else words.exact_conditions(experiment, when)}
        for name, when, sums, kind, _ in _parts(verdict)
        for place, choice in enumerate(experiment.choices)
    )
    return Statistic(table, basis(experiment), verdict.result.deals, cause=_NEVER_AROSE, details=verdict)


def _figure(answer: Answer, look: Look) -> Figure:
    verdict = answer.details(Verdict)
    experiment, parts = verdict.result.experiment, _parts(verdict)
    # An average over groups that disagree would be read as a rule.
    parts = parts if verdict.is_one_answer else parts[1:]
    title = tr("Cost against the best, in points")
    if experiment.for_match:
        title = tr("Cost against the best, in the chance of winning the match")
    scale = AxisScale(title, experiment.for_match, 1 if experiment.for_match else None)
    marks = pd.DataFrame(mark for part in parts for mark in _marks(experiment, part, scale, bool(parts[1:])))
    choices, labels = named(marks["choice"], str), named(marks["part"], str)
    if not parts[1:]:
        choices, labels = pd.Categorical([""] * len(marks)), choices
    usual = sum(part.kind != _EXCEPTION for part in parts)
    divide = usual - 0.5 if verdict.exceptions else 0.5 if parts[1:] and parts[0].kind == _ALL else None
    axes = Axes(scale, divide=divide, counted=later("Situations: {count}"))
    return rows(marks.assign(label=labels, series=choices), axes, look)


def _marks(
    experiment: Experiment, part: _Part, scale: AxisScale, in_legend: bool
) -> Iterator[dict[str, object]]:
    """The best choice has no bar, so it is named. It gets its star only if it is advised and clearly beats another."""
    where, sums, best = words.place(experiment, part.when), part.sums, part.sums.ranking[0]
    label = {_ALL: tr("all"), _OTHERWISE: tr("as a rule"), _EXCEPTION: tr("exception: {where}", where=where)}
    for place in map(experiment.choices.index, dict.fromkeys(experiment.choices)):
        cost, choice = sums.gain(best, place), CHOICES[experiment.choices[place]].label
        text = rounded(100 * cost.value if scale.percentage else cost.value)
        if place == best and part.is_advised and sums.direction(best, sums.ranking[-1]):
            text = f"★ {choice if in_legend else tr('best')}"
        mark = {"part": label.get(part.kind, where), "choice": choice, "count": sums.situations, "text": text}
        yield mark | cost._asdict()


def _finding(answer: Answer) -> str:
    verdict = answer.details(Verdict)
    return f"{words.situation(verdict.result.experiment)}\n{words.sentence(verdict)}"


def ready(chart: Chart, options: Mapping[str, str]) -> Chart:
    """A ready experiment brings its game and its rules."""
    if not options["name"]:
        return chart
    claim = find_claim(options["name"])
    return replace(chart, applies=lambda rules: rules.game == claim.game, usual_rules=claim.rules)


def _titled(options: Mapping[str, str]) -> Chart:
    chart, claim = ready(EXPERIMENT, options), find_claim(options["name"]) if options["name"] else None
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
        "A bar is what a choice costs against the best one."
    ),
    _query,
    _figure,
    _finding,
    method=Method.TRIES,
    scope="rules",
    options=CHART_OPTIONS | {"checks": "yes"},
    specialise=_titled,
)
CHARTS = (EXPERIMENT,)
