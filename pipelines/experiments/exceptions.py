"""The groups of situations in which another choice beats the advised one.

They are searched for among an experiment's own situations, and confirmed on fresh ones from other deals.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from trickbook.engine.core.records import Array
from trickbook.pipelines.experiments.candidates import candidate_conditions
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.findings import Finding
from trickbook.pipelines.experiments.group_search import GainingGroup, GroupSample, confirmed, proposed_groups
from trickbook.pipelines.experiments.jobs import last_card
from trickbook.pipelines.experiments.rows import SituationRows
from trickbook.pipelines.experiments.runner import situations_in
from trickbook.pipelines.experiments.sums import ChoiceSums
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.words.conditions import Condition, column, meeting, simplified
from trickbook.pipelines.words.vocabulary import SUIT_AT_HAND

MOST_EXCEPTIONS = 3
# Confirming takes these shares of the experiment's own work. Groups that gain nothing in the first round are dropped.
_ROUNDS = 0.07, 0.23
# Rare groups cost next to no play. Where deals are cheap too, there is time left for a last round.
_RARE, _CHEAP, _LAST_ROUND = 0.02, 0.6, 0.12
# Work is counted in cards played, since a limit in seconds would give each machine another result.
_CARDS_FOR_THE_CALLS, _CARDS_FOR_A_ROW, _CARDS_FOR_THE_SOLVER = 8, 4, 10_000


class _Suspect(NamedTuple):
    """A group that has yet to be confirmed."""

    when: tuple[Condition, ...]
    advised: int
    group: GainingGroup


def exceptions_to(
    experiment: Experiment, advice: Sequence[Finding], rows: SituationRows, workers: Workers
) -> tuple[Finding, ...]:
    """Those that gain most in all come first. Their figures are from situations that the search did not see."""
    # Where fresh situations are dear, some of the experiment's own are held back, so that both steps get as many.
    affordable = _deals_within(sum(_ROUNDS), experiment, rows, []) / (rows.deals[-1] + 1)
    is_searched = rows.deals <= rows.deals[-1] * (1 + affordable) / 2
    suspects = _suspects(experiment, advice, rows, rows.where(is_searched))
    proposed, fresh = len(suspects), rows.where(~is_searched)
    for number, share in enumerate((*_ROUNDS, _LAST_ROUND), 1):
        if not (groups := [each.when for each in suspects]):
            return ()
        if number > len(_ROUNDS) and (
            affordable < _CHEAP or any(each.group.rows.mean() > _RARE for each in suspects)
        ):
            break
        other_cards = replace(experiment, seed=experiment.seed ^ number << 60)
        more = situations_in(other_cards, _deals_within(share, experiment, rows, groups), groups, workers)
        fresh = SituationRows.joined([fresh, more._replace(deals=more.deals + (number << 40))])
        suspects = [each for each in suspects if _gains(each, fresh).sum() >= 0]
    within = np.array([meeting(each.when, fresh.features) for each in suspects])
    sample = GroupSample(within, fresh.gains_over(_advised(advice, rows, fresh)), fresh.deals)
    found = []
    for place in confirmed([each.group for each in suspects], sample, proposed):
        suspect, sums = suspects[place], ChoiceSums.of(experiment, fresh.where(within[place]))
        share = float(meeting(suspect.when, rows.features).mean())
        found.append(Finding(suspect.when, sums, sums.ranking[0], suspect.advised, share))
    found.sort(key=lambda each: -each.share * each.sums.gain(each.best, each.worse).value)
    return tuple(found[:MOST_EXCEPTIONS])


def _advised(advice: Sequence[Finding], own: SituationRows, rows: SituationRows) -> Array:
    """For each of `rows`. Where no advice is clear, it is the best choice in all the experiment's `own`."""
    advised = np.full(len(rows.deals), own.values.sum(axis=0).argmax())
    for finding in advice:
        if finding.is_clear:
            advised[meeting(finding.when, rows.features)] = finding.best
    return advised


def _suspects(
    experiment: Experiment, advice: Sequence[Finding], own: SituationRows, rows: SituationRows
) -> list[_Suspect]:
    unnamed = {"strongest_suit", "suit_with_jack"} - {name.replace("-", "_") for name in experiment.choices}
    conditions, masks = candidate_conditions(
        experiment.rules,
        rows.features,
        [each for finding in advice if len(finding.when) == 1 for each in finding.when],
        [*unnamed, *(() if _has_one_suit_at_hand(experiment, rows.features) else SUIT_AT_HAND)],
    )
    if not conditions:
        return []
    advised = _advised(advice, own, rows)
    gains = rows.gains_over(advised)
    return [
        _Suspect(simplified(conditions[at] for at in group.conditions), int(advised[group.rows][0]), group)
        for group in proposed_groups(masks, gains, [advised == each for each in np.unique(advised)])
    ]


def _has_one_suit_at_hand(experiment: Experiment, features: Array) -> bool:
    """If the choices may lead different side suits, a reader cannot tell which "that suit" is."""
    others = [name for name in experiment.choices if "trump" not in name]
    is_plain = others in (["side-ace"], ["side-master"], ["side-ten"], ["partners-suit"])
    return is_plain or not meeting([Condition("decision", "=", "lead")], features).any()


def _gains(suspect: _Suspect, rows: SituationRows) -> Array:
    values = rows.values[meeting(suspect.when, rows.features)]
    return np.asarray(values[:, suspect.group.alternative] - values[:, suspect.advised])


def _deals_within(
    share: float, experiment: Experiment, rows: SituationRows, groups: Sequence[Sequence[Condition]]
) -> int:
    """How many deals this share of the work allows, if only the situations in these groups are played out."""
    deals, tricks_gone = int(rows.deals[-1]) + 1, np.maximum(column(rows.features, "trick") - 1, 0)
    wanted = rows.in_any(groups)
    playing = len(experiment.choices) * 4.0 * (experiment.rules.tricks - tricks_gone)
    if experiment.judge == "solver":
        playing += _CARDS_FOR_THE_SOLVER
    finding = deals * (_CARDS_FOR_THE_CALLS + last_card(experiment)) + _CARDS_FOR_A_ROW * len(rows.deals)
    return int(deals * share * (finding + playing.sum()) / (finding + playing[wanted].sum()))
