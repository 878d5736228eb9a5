"""Deals that show what an experiment found, and one that goes the other way."""

from typing import NamedTuple

from trickbook.engine.core.deal import blank_deals
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.scoring import write_down
from trickbook.engine.state import State
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.findings import Finding
from trickbook.pipelines.experiments.jobs import Found, endings
from trickbook.pipelines.experiments.verdict import Verdict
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
    """A usual deal for the first piece of advice and one for the last, and an exception."""
    experiment = verdict.result.experiment
    if not verdict.advice or "double" in experiment.choices:
        return []
    first, last = verdict.advice[0], verdict.advice[-1]
    against = (verdict.exceptions[0], 1) if verdict.exceptions else (first, -1)
    used: list[Found] = []
    found = []
    for number, (finding, sign) in enumerate([(first, 1), (last, 1), against]):
        if fitting := [
            each for each in _showing(verdict, finding, sign) if not any(each is old for old in used)
        ]:
            used.append(fitting[len(fitting) // 2])
            found.append(_example(experiment, used[-1], is_exception=number == 2))
    return found


def _showing(verdict: Verdict, finding: Finding, sign: int) -> list[Found]:
    """The kept situations that go as the finding says, or with -1 the other way, from the smallest margin up."""

    def margin(found: Found) -> int:
        return int(sign * (found.values[0, finding.best] - found.values[0, finding.worse]))

    # A bid that was outbid shows nothing.
    contracts = [place for place in (finding.best, finding.worse) if finding.sums.contracts[place]]
    fitting = (each for each in verdict.samples(finding) if each.trials["stood"][0, contracts].all())
    return sorted((each for each in fitting if margin(each) > 0), key=margin)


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
