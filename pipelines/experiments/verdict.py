"""Whether a claim, or an experiment's own best choice, holds: at its table, at others, and with open cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from trickbook.pipelines.experiments.checks import OPEN_CARDS, checks_for
from trickbook.pipelines.experiments.claims import Claim, Point
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.exceptions import exceptions_to
from trickbook.pipelines.experiments.findings import Finding, advice_from
from trickbook.pipelines.experiments.jobs import Found
from trickbook.pipelines.experiments.rows import SituationRows
from trickbook.pipelines.experiments.runner import ExperimentResult, run_experiment
from trickbook.pipelines.experiments.splits import SplitGroup
from trickbook.pipelines.experiments.sums import ChoiceSums
from trickbook.pipelines.progress import Progress, part_of, silent
from trickbook.pipelines.recipes import by_recipe
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.words.conditions import meeting

HOLDS, PARTLY, FAILS, UNCLEAR = "holds", "partly", "fails", "unclear"
MOST_SEARCHED = 200_000  # situations, which bounds the memory of any experiment
_OWN_SHARE, _SHARE_OF_A_TABLE = 0.25, 0.05  # of the time, for the progress bar


@dataclass(frozen=True)
class Verdict:
    result: ExperimentResult
    claim: Claim | None
    advice: tuple[Finding, ...] = ()
    exceptions: tuple[Finding, ...] = ()
    otherwise: ChoiceSums | None = None  # the situations outside the exceptions, if there are any of both
    # Exceptions that were just groups of the split, and so have become the advice for those groups.
    settled: dict[SplitGroup, Finding] = field(default_factory=dict)
    checks: dict[str, ExperimentResult] = field(default_factory=dict)  # by the table's name, or OPEN_CARDS

    @property
    def points(self) -> tuple[Point, ...]:
        """The claim's, or else that each piece of advice beats the next choice, in its largest group."""
        if self.claim:
            return self.claim.points
        names, groups, found = self.result.experiment.choices, self.result.groups, []
        for each in [each for each in self.advice if each.is_clear] or self.advice[:1]:
            group = max(each.groups, key=lambda group: groups[group].situations).name if each.when else ""
            found.append(Point(names[each.best], names[each.worse], group))
        return tuple(found)

    @property
    def is_one_answer(self) -> bool:
        """Whether one choice is right throughout, so that an average over all the situations misleads nobody."""
        return not self.exceptions and len({each.best for each in self.advice if each.is_clear}) <= 1

    def signs(self, check: ExperimentResult | None = None) -> list[int]:
        """For each point 1 if it is true, -1 if it is false and 0 if unclear: in the experiment or in a check."""
        groups = len(self.result.large_groups)
        own = [_sign(self.result, point, groups if point.group else 1) for point in self.points]
        if check is None:
            return own
        # Of several checks one may differ by chance, so a difference needs more to be believed.
        return [
            sign if _sign(check, point, 1) == sign else _sign(check, point, len(self.checks))
            for point, sign in zip(self.points, own, strict=True)
        ]

    def on_average(self, check: ExperimentResult | None = None) -> str:
        """The standing without the exceptions, which a check is too small to look for."""
        signs = set(self.signs(check))
        if 1 in signs:
            return HOLDS if signs == {1} else PARTLY
        return FAILS if -1 in signs else UNCLEAR

    def standing(self) -> str:
        usual = self.on_average()
        return PARTLY if self._has_exception(usual) or self._has_contrary_group() else usual

    def _has_exception(self, usual: str) -> bool:
        """A claim that fails is redeemed only by an exception that goes its way."""
        found = [*self.exceptions, *self.settled.values()]
        if not (self.claim and usual == FAILS):
            return bool(found)
        names = self.result.experiment.choices
        claimed = {(each.better, each.worse) for each in self.points if not each.than}
        return any((names[each.best], names[each.worse]) in claimed for each in found)

    def _has_contrary_group(self) -> bool:
        """Whether a point about all the situations goes clearly the other way in a group of the split."""
        groups = self.result.large_groups
        return any(
            _sign(self.result, point._replace(group=group.name), len(groups)) == -sign
            for point, sign in zip(self.points, self.signs(), strict=True)
            for group in groups
            if sign and not point.group
        )

    def samples(self, finding: Finding) -> list[Found]:
        """The kept situations that a finding is about. Those of a piece of advice lie in no exception."""
        if not self.result.kept:
            return []
        features = np.concatenate([each.features for each in self.result.kept])
        fits = meeting(finding.when, features)
        if not any(finding is each for each in self.exceptions):
            for each in self.exceptions:
                fits &= ~meeting(each.when, features)
        return [self.result.kept[index] for index in np.flatnonzero(fits)]


def reach_verdict(
    experiment: Experiment,
    claim: Claim | None = None,
    *,
    checked: bool = True,
    workers: Workers = ALL_CORES,
    progress: Progress = silent,
) -> Verdict:
    own_share = _OWN_SHARE if checked else 1
    result = run_experiment(experiment, workers, part_of(progress, 0, own_share), most_rows=MOST_SEARCHED)
    verdict = judge(result, claim, workers)
    return with_checks(verdict, workers, part_of(progress, own_share, 1)) if checked else verdict


@by_recipe
def plain_verdict(experiment: Experiment, claim: Claim | None, *, progress: Progress = silent) -> Verdict:
    """For pages and charts, which ask for the same ones again and again. Without the checks."""
    return reach_verdict(experiment, claim, checked=False, progress=progress)


@by_recipe
def checked_verdict(
    experiment: Experiment, claim: Claim | None, *, workers: Workers = ALL_CORES, progress: Progress = silent
) -> Verdict:
    return with_checks(plain_verdict(experiment, claim), workers, progress)


def judge(result: ExperimentResult, claim: Claim | None = None, workers: Workers = ALL_CORES) -> Verdict:
    """The verdict keeps no rows, so it is small enough to cache."""
    if result.whole is None or not result.whole.differ:
        return Verdict(replace(result, rows=[]), claim)
    rows, result = SituationRows.joined(result.rows), replace(result, rows=[])
    each_group = bool(claim and any(point.group for point in claim.points))
    advice = advice_from(result, {}, each_group=each_group)
    found = exceptions_to(result.experiment, advice, rows, workers)
    if settled := {group: each for each in found for group in _groups_of(each, result, rows)}:
        advice = advice_from(result, settled, each_group=each_group)
    exceptions = tuple(each for each in found if not _is_advised(each, settled, rows))
    rest = ~rows.in_any(each.when for each in exceptions)
    otherwise = ChoiceSums.of(result.experiment, rows.where(rest)) if exceptions and rest.any() else None
    # An exception may settle what the experiment's own situations left open.
    still_true = (
        each for each in advice if each.is_clear or np.any(rest & meeting(each.when, rows.features))
    )
    return Verdict(result, claim, tuple(still_true) or advice, exceptions, otherwise, settled)


def _groups_of(exception: Finding, result: ExperimentResult, rows: SituationRows) -> list[SplitGroup]:
    """The groups of the split that together are the exception, if any of them is large enough to get advice."""
    within = rows.in_any([exception.when])
    groups = [group for group in result.groups if within[rows.in_any([group.when])].all()]
    is_whole = np.array_equal(within, rows.in_any(group.when for group in groups))
    return groups if is_whole and result.large_groups.keys() & groups else []


def _is_advised(exception: Finding, settled: Mapping[SplitGroup, Finding], rows: SituationRows) -> bool:
    agreeing = rows.in_any(group.when for group, each in settled.items() if each.best == exception.best)
    return bool(agreeing[rows.in_any([exception.when])].all())


def with_checks(verdict: Verdict, workers: Workers = ALL_CORES, progress: Progress = silent) -> Verdict:
    if not verdict.advice or verdict.result.situations < ENOUGH:
        return verdict
    checks = {}
    for index, (name, other) in enumerate(checks_for(verdict.result)):
        start = index * _SHARE_OF_A_TABLE
        end = 1 if name == OPEN_CARDS else start + _SHARE_OF_A_TABLE
        checks[name] = replace(run_experiment(other, workers, part_of(progress, start, end)), kept=[])
    return replace(verdict, checks=checks)


def _sign(result: ExperimentResult, point: Point, comparisons: int) -> int:
    groups, names = {"": result.whole, **result.named_groups}, result.experiment.choices
    own, other = groups.get(point.group), groups.get(point.than)
    if own is None or other is None:
        return 0
    pair = names.index(point.better), names.index(point.worse)
    if not point.than:
        return own.direction(*pair, comparisons)
    here, there = own.gain(*pair), other.gain(*pair)
    gap = here.moved_to(here.value - there.value).widened(there.reach)
    return gap.sign(comparisons) if min(own.situations, other.situations) >= ENOUGH else 0
