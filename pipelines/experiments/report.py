"""A verdict as plain data, which `experiment --json` prints and the Python interface returns."""

from typing import Any

from trickbook.pipelines.experiments import words
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.examples import examples_of
from trickbook.pipelines.experiments.runner import ExperimentResult
from trickbook.pipelines.experiments.sums import ChoiceSums
from trickbook.pipelines.stats.paired import Estimate
from trickbook.pipelines.experiments.verdict import Verdict
from trickbook.pipelines.review.scenes import log_line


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
                    {"choice": name, "score": score, "log": log_line(deal)}
                    for name, score, deal in zip(
                        experiment.choices, example.scores, example.deals, strict=True
                    )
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
        | _bounded("score", sums.score(place))
        | _bounded("behind", sums.gain(sums.ranking[0], place))
        | {"contracts": int(sums.contracts[place])}
        | _bounded("made", sums.chance(place))
        for place in sums.ranking
    ]


def _bounded(key: str, estimate: Estimate | None) -> dict[str, float | None]:
    return dict(zip((key, f"{key}_low", f"{key}_high"), estimate or [None] * 3, strict=True))
