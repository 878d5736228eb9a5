"""Deals that show what an experiment found, and one that goes the other way."""

from typing import NamedTuple

from trickbook.engine.core.deal import blank_deals
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.scoring import write_down
from trickbook.engine.state import State
from trickbook.pipelines.experiments.claims import Point
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.jobs import Found, endings
from trickbook.pipelines.experiments.runner import ExperimentResult
from trickbook.pipelines.experiments.verdict import Verdict, sums_of
from trickbook.pipelines.review.positions import NamedDeal


class Example(NamedTuple):
    """The lists are by choice."""

    state: State  # at the moment of choosing, with all four hands
    moves: list[int]
    trumps: list[int]  # that a call is for
    scores: list[int]  # of the chooser's team, less the other's
    deals: list[NamedDeal]  # as the bots played them out
    is_exception: bool

    @property
    def step(self) -> int:
        """Of the deals, at which the choice is to be made."""
        return int(self.state.table.calls_made + self.state.table.cards_played)


def examples_of(verdict: Verdict) -> list[Example]:
    """A usual deal for the verdict's first point and one for its last, and an exception to the first."""
    if not verdict.points:
        return []
    result, first, last = verdict.result, verdict.points[0], verdict.points[-1]
    used: list[int] = []
    found = []
    for point, is_exception in ((first, False), (last, False), (first, True)):
        if fitting := [index for index in _showing(result, point, is_exception) if index not in used]:
            used.append(fitting[len(fitting) // 2])
            found.append(_example(result.experiment, result.kept[used[-1]], is_exception=is_exception))
    return found


def _showing(result: ExperimentResult, point: Point, is_exception: bool) -> list[int]:
    """The kept situations that go as the point's group does, or the other way, from the smallest margin up."""
    if (sums := sums_of(result, point.group)) is None:
        return []
    pair = [result.experiment.choices.index(name) for name in (point.better, point.worse)]
    sign = 1 if (sums.gain(*pair).value >= 0) != is_exception else -1
    contracts, margins = [place for place in pair if sums.contracts[place]], {}
    for index, found in enumerate(result.kept):
        # A bid that was outbid shows nothing.
        if point.group in ("", *result.groups_of(found)) and found.trials["stood"][0, contracts].all():
            margins[index] = sign * (found.values[0, pair[0]] - found.values[0, pair[1]])
    return sorted((index for index, margin in margins.items() if margin > 0), key=margins.__getitem__)


def _example(experiment: Experiment, found: Found, *, is_exception: bool) -> Example:
    trials, deals = found.trials[0], blank_deals(len(experiment.choices))
    deals["hands"] = trials["hands"]
    for deal, ended in zip(deals, endings(experiment, found.tables, found.trials.copy()), strict=True):
        write_down(rulebook(experiment.rules), ended, deal)
    return Example(
        State(experiment.rules, found.tables[0], tuple(trials[0].hands.tolist())),
        trials["move"].tolist(),
        trials["named"].tolist(),
        (trials["ours"] - trials["theirs"]).tolist(),
        [NamedDeal(experiment.rules, deal) for deal in deals],
        is_exception,
    )
