"""A verdict as plain data, which `experiment --json` prints and the Python interface returns."""

from typing import Any

import pandas as pd

from trickbook.engine.errors import TrickbookError, UsageError
from trickbook.engine.language import number, tr
from trickbook.pipelines.experiments import words
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.examples import examples_of
from trickbook.pipelines.experiments.rows import SituationRows, as_frame
from trickbook.pipelines.experiments.runner import ExperimentResult, run_experiment
from trickbook.pipelines.experiments.sums import ChoiceSums
from trickbook.pipelines.experiments.verdict import Verdict
from trickbook.pipelines.review.scenes import log_line
from trickbook.pipelines.stats.paired import as_fields

MOST_ROWS = 2_000_000


def report(verdict: Verdict) -> dict[str, Any]:
    result, experiment = verdict.result, verdict.result.experiment
    return {
        "name": verdict.claim and verdict.claim.name,
        "rules": experiment.rules.name,
        "when": list(map(str, experiment.when)),
        "by": experiment.by and str(experiment.by),
        "measure": "match" if experiment.for_match else "score",
        "seed": experiment.seed,
        **_figures(result),
        "verdict": verdict.standing(),
        "finding": words.sentence(verdict),
        "exceptions": [
            {
                "when": list(map(str, each.when)),
                "share": each.share,
                "situations": each.sums.situations,
                "choices": _choices(experiment, each.sums),
            }
            for each in verdict.exceptions
        ],
        "checks": [
            {"check": name, "verdict": verdict.on_average(other), **_figures(other)}
            for name, other in verdict.checks.items()
        ],
        "examples": [
            {
                "seat": example.state.turn,
                "step": example.step,
                "exception": example.is_exception,
                "choices": [
                    {"choice": name, "score": line.score, "log": log_line(line.named)}
                    for name, line in zip(experiment.choices, example.lines, strict=True)
                ],
            }
            for example in examples_of(verdict)
        ],
    }


def _figures(result: ExperimentResult) -> dict[str, Any]:
    experiment = result.experiment
    return {
        "bots": experiment.bots.name,
        "judge": experiment.judge,
        "deals": result.deals,
        "situations": result.situations,
        "share": result.share,
        "choices": _choices(experiment, result.whole) if result.whole else [],
        "groups": [
            {"group": name, "situations": sums.situations, "choices": _choices(experiment, sums)}
            for name, sums in result.named_groups.items()
        ],
    }


def _choices(experiment: Experiment, sums: ChoiceSums) -> list[dict[str, Any]]:
    return [
        {"choice": experiment.choices[place]}
        | as_fields("score", sums.score(place))
        | as_fields("behind", sums.gain(sums.ranking[0], place))
        | {"contracts": int(sums.contracts[place])}
        | as_fields("made", sums.chance(place))
        for place in sums.ranking
    ]


def situations_frame(experiment: Experiment) -> pd.DataFrame:
    """A row for each situation: its features, and what each choice came to."""
    if experiment.situations > MOST_ROWS:
        raise UsageError(tr("A table can hold {count} situations at most.", count=number(MOST_ROWS)))
    result = run_experiment(experiment, most_rows=MOST_ROWS)
    if not result.rows:
        raise TrickbookError(words.how_often(result))
    return as_frame(experiment, SituationRows.joined(result.rows))
