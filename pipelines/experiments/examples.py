"""Deals that show what an experiment found, and one that goes the other way."""

from collections.abc import Collection, Iterator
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


class ChoiceLine(NamedTuple):
    """A choice, and the deal as the bots played it out."""

    move: int
    trump: int  # that a call is for
    doubled: int  # for a defender before the first card: the factor of a kraak, or 1 for none. Otherwise 0
    ours: int  # the score of the chooser's team
    theirs: int
    named: NamedDeal

    @property
    def score(self) -> int:
        return self.ours - self.theirs


class Example(NamedTuple):
    state: State  # at the moment of choosing, with all four hands
    lines: list[ChoiceLine]  # by choice
    finding: Finding  # the rule that it is about
    is_exception: bool  # the advice does not pay here
    goes_wrong: bool  # the finding's own choice loses, by bad luck

    @property
    def step(self) -> int:
        """Of the deals, at which the choice is to be made."""
        return int(self.state.table.calls_made + self.state.table.cards_played)

    @property
    def is_about_a_card(self) -> bool:
        return self.state.is_playing and not self.lines[0].doubled

    @property
    def compared(self) -> list[int]:
        """The two choices that it sets side by side, with the one that the rule names first."""
        return [self.finding.best, self.finding.worse]


def examples_of(verdict: Verdict) -> list[Example]:
    """A usual deal for the first piece of advice and one for the last, and then an exception.

    Where the verdict has none, that is a deal on which the advice happens to lose.
    """
    if not verdict.advice:
        return []
    advice = [each for each in verdict.advice if each.is_clear] or verdict.advice
    found: list[Example] = []
    for finding in (advice[0], advice[-1]):
        found += _first(_fitting(verdict, finding), found)
    for finding in verdict.exceptions:
        if exception := _first(_fitting(verdict, finding), found):
            return [*found, exception[0]._replace(is_exception=True)]
    return found + _first(_fitting(verdict, advice[0], goes_wrong=True), found)


def _first(examples: Iterator[Example], used: Collection[Example]) -> list[Example]:
    hands = {each.state.hands for each in used}
    return next(([each] for each in examples if each.state.hands not in hands), [])


def _fitting(verdict: Verdict, finding: Finding, *, goes_wrong: bool = False) -> Iterator[Example]:
    """From the most usual margin outwards. What is shown must agree with what is said, so the lines are checked too."""
    winner, loser = (finding.worse, finding.best) if goes_wrong else (finding.best, finding.worse)
    contracts = [place for place in (winner, loser) if finding.sums.contracts[place]]
    agreeing = [
        each
        for each in verdict.samples(finding)
        # A bid that was outbid shows nothing.
        if each.values.max() == each.values[0, winner] > each.values[0, loser]
        and each.trials["stood"][0, contracts].all()
    ]
    agreeing.sort(key=lambda each: each.values[0, winner] - each.values[0, loser])
    # A contract that fails is a poor example of a good call, unless it usually does.
    chance = finding.sums.chance(winner) if winner in contracts else None
    should_make = chance is not None and chance.value >= 0.5

    def unusual(at: int) -> tuple[bool, int]:
        return should_make and not agreeing[at].trials["made"][0, winner], abs(at - len(agreeing) // 2)

    for at in sorted(range(len(agreeing)), key=unusual):
        state, lines = _played_out(verdict.result.experiment, agreeing[at])
        # The solver or the rest of a match may have judged otherwise than the score that the bots reach.
        if lines[winner].score > lines[loser].score or verdict.result.experiment.for_match:
            yield Example(state, lines, finding, goes_wrong, goes_wrong)


def _played_out(experiment: Experiment, situation: Found) -> tuple[State, list[ChoiceLine]]:
    trials, deals = situation.trials.copy(), blank_deals(len(experiment.choices))
    deals["hands"] = trials["hands"][0]
    for deal, ended in zip(deals, endings(experiment, situation.tables, trials), strict=True):
        write_down(rulebook(experiment.rules), ended, deal)
    lines = [
        ChoiceLine(
            **{name: int(trial[name]) for name in ("move", "doubled", "ours", "theirs")},
            trump=int(trial["named"]),
            named=NamedDeal(experiment.rules, deal),
        )
        for trial, deal in zip(trials[0], deals, strict=True)
    ]
    return State(experiment.rules, situation.tables[0], tuple(deals["hands"][0].tolist())), lines
