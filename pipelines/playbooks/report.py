"""A test or a fit as plain values, for JSON and the Python interface, and the cards that ship as such values."""

import json
from functools import cache
from math import isfinite
from typing import Any

from trickbook.engine.games.rules import Rules
from trickbook.pipelines.playbooks.fitting import FittedPlaybook, LearningStep
from trickbook.pipelines.playbooks.naming import SHIPPED
from trickbook.pipelines.playbooks.testing import PlaybookResult, RuleWorth, Weakness
from trickbook.pipelines.playbooks.wording import rule_text, weakness_text
from trickbook.pipelines.stats.paired import Estimate
from trickbook.pipelines.words.playbook_file import open_playbook, words_of
from trickbook.pipelines.words.reading import read_conditions

_BOUNDS = ("", "_low", "_high")


def result_report(result: PlaybookResult) -> dict[str, Any]:
    """Rules are numbered from 1."""
    playbook = result.playbook
    return {
        "playbook": playbook.bot.name,
        "against": result.against,
        "rules": result.rules.name,
        "seed": result.seed,
        "deals": result.deals,
        **_flat("difference", result.points),
        "matches": result.matches,
        **_flat("match_wins", result.match_wins),
        "count": playbook.table["count"],
        "rule_worths": [
            {"rule": number, "when": rule.conditions, "then": rule.then, "text": rule_text(playbook, rule)}
            | {"decisions": each.decisions, "share": each.share, **_flat("worth", each.worth)}
            for number, (rule, each) in enumerate(zip(playbook.rules, result.worths, strict=True), 1)
        ],
        "unused": [place + 1 for place in result.unused],
        "losses": [
            {"when": " ".join(map(str, each.when)), "text": weakness_text(each), "turns": each.turns}
            | {**_flat("cost", each.cost), "rule": _moved(each.rule, 1)}
            for each in result.weaknesses
        ],
    }


def fit_report(found: FittedPlaybook) -> dict[str, Any]:
    return result_report(found.result) | {
        "ranking": [place + 1 for place in found.result.ranking],
        **_flat("calls_alone", found.calls_alone),
        **_flat("cards_alone", found.cards_alone),
        "steps": [
            {"card_rules": known, "rule": _moved(each.rule, 1), **_flat("difference", each.points)}
            for known, each in enumerate(found.steps)
        ],
    }


def shipped_card(rules: Rules) -> FittedPlaybook:
    """That of the nearest preset, with the figures under that preset."""
    playbook, report = open_playbook(SHIPPED / f"{rules.preset}.toml"), _shipped_report(rules.preset)
    preset = Rules.of(report["rules"])
    worths = (
        RuleWorth(each["decisions"], each["share"], _estimate(each, "worth"))
        for each in report["rule_worths"]
    )
    weaknesses = (
        Weakness(
            read_conditions(words_of(preset.game), each["when"]),
            each["turns"],
            _estimate(each, "cost"),
            _moved(each["rule"], -1),
        )
        for each in report["losses"]
    )
    result = PlaybookResult(
        playbook,
        preset,
        points=_estimate(report, "difference"),
        match_wins=_estimate(report, "match_wins"),
        worths=tuple(worths),
        weaknesses=tuple(weaknesses),
        **{name: report[name] for name in ("against", "seed", "deals", "matches")},
    )
    steps = (
        LearningStep(_moved(each["rule"], -1), _estimate(each, "difference")) for each in report["steps"]
    )
    return FittedPlaybook(result, _estimate(report, "calls_alone") if playbook.count else None, tuple(steps))


@cache
def _shipped_report(preset: str) -> Any:
    return json.loads((SHIPPED / f"{preset}.json").read_bytes())


def _flat(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    values = [each if isfinite(each) else None for each in estimate] if estimate else [None] * len(_BOUNDS)
    return {name + bound: value for bound, value in zip(_BOUNDS, values, strict=True)}


def _estimate(row: dict[str, Any], name: str) -> Estimate:
    return Estimate(*(row[name + bound] for bound in _BOUNDS))


def _moved(place: int | None, step: int) -> int | None:
    return None if place is None else place + step
