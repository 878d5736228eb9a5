"""All the figures of a verdict, as a table of text."""

from collections.abc import Callable, Iterator
from functools import partial
from math import isfinite

from trickbook.engine.games.rules import game_of
from trickbook.engine.language import number, percent, tr
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.sums import ChoiceSums
from trickbook.pipelines.experiments.verdict import Verdict
from trickbook.pipelines.experiments.words import place
from trickbook.pipelines.stats.paired import Estimate
from trickbook.pipelines.strategy.words import chance_text
from trickbook.pipelines.words.vocabulary import CHOICES


def result_rows(verdict: Verdict) -> list[dict[str, str]]:
    """Under headings: all the situations, each group of the split, and each exception."""
    result, experiment = verdict.result, verdict.result.experiment
    if result.whole is None:
        return []
    parts = [(tr("all"), result.whole)]
    parts += [(place(experiment, group.when), sums) for group, sums in result.groups.items()]
    parts += [
        (tr("exception: {where}", where=place(experiment, each.when)), each.sums)
        for each in verdict.exceptions
    ]
    return [
        ({tr("Cases"): name} if parts[1:] else {}) | row
        for name, sums in parts
        for row in _rows(experiment, sums)
    ]


def _rows(experiment: Experiment, sums: ChoiceSums) -> Iterator[dict[str, str]]:
    measure = tr("Chance of winning the match") if experiment.for_match else tr("Expected score")
    figure, best = partial(_figure, experiment), sums.ranking[0]
    for choice in sums.ranking:
        made = sums.chance(choice)
        yield {
            tr("Situations"): number(sums.situations),
            tr("Choice"): CHOICES[experiment.choices[choice]].label,
            measure: _estimate(
                sums.score(choice), partial(percent, digits=1) if experiment.for_match else figure
            ),
            tr("Behind the best"): "–" if choice == best else _estimate(sums.gain(best, choice), figure),
            tr("Contract made"): _estimate(made, chance_text) if made else "–",
        }


def _figure(experiment: Experiment, value: float) -> str:
    """With a decimal more if it is small."""
    digits = 1 if experiment.for_match else game_of(experiment.rules).scale.decimals
    size = 100 * value if experiment.for_match else value
    return number(size, digits + (0 < abs(size) * 10**digits < 9.5))


def _estimate(estimate: Estimate, show: Callable[[float], str]) -> str:
    value, low, high = map(show, estimate)
    return f"{value} ({tr('{low} to {high}', low=low, high=high)})" if isfinite(estimate.low) else value
