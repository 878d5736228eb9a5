"""What an experiment tells a player to do."""

from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import groupby
from operator import add
from typing import NamedTuple

from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.runner import ExperimentResult
from trickbook.pipelines.experiments.splits import SplitGroup, either_of
from trickbook.pipelines.experiments.sums import ChoiceSums
from trickbook.pipelines.words.conditions import Condition
from trickbook.pipelines.words.vocabulary import FEATURES

_MOST_PIECES = 5  # of advice


class Finding(NamedTuple):
    """Where these further conditions hold, one choice is the one to make."""

    when: tuple[Condition, ...]
    sums: ChoiceSums
    best: int  # places among the choices
    worse: int  # the nearest that is clearly worse; in an exception, the choice that is advised otherwise
    share: float  # of the experiment's situations
    is_clear: bool = True  # if not, the choices are too close to tell apart
    groups: tuple[SplitGroup, ...] = ()  # of the split, that it sums up


def advice_from(
    result: ExperimentResult, settled: Mapping[SplitGroup, Finding], *, each_group: bool = False
) -> tuple[Finding, ...]:
    """One for all the situations, or one for each run of the split's groups that agree.

    A group that is merely too small to judge goes with the whole, unless `each_group` is to be judged by itself.
    `settled` has the groups whose best choice was decided on fresh situations.
    """
    assert result.whole is not None
    whole, groups = _finding(result, result.whole, result.whole.ranking[0]), result.large_groups
    leaders = {group: _leader(sums, whole.best, len(groups)) for group, sums in groups.items()}
    if not each_group and whole.is_clear and set(leaders.values()) <= {whole.best, None}:
        leaders |= {group: whole.best for group, sums in groups.items() if _may_be_alike(sums, whole)}
    leaders |= {group: each.best for group, each in settled.items() if group in groups}
    runs = list(_runs(result.experiment, leaders)) if groups else []
    if (
        len(groups) == 2
        and not settled
        and None not in leaders.values()
        and _beat_other_choices(groups, leaders)
    ):
        runs = [[group] for group in groups]
        leaders = {group: sums.ranking[0] for group, sums in groups.items()}
    if len(runs) <= 1 and set(leaders.values()) <= {whole.best, None}:
        return (whole._replace(groups=tuple(groups)),)
    return _findings_of_runs(result, runs, leaders)


def _findings_of_runs(
    result: ExperimentResult, runs: list[list[SplitGroup]], leaders: dict[SplitGroup, int | None]
) -> tuple[Finding, ...]:
    found, groups = [], result.large_groups
    for run in runs:
        sums, leader = reduce(add, (groups[group] for group in run)), leaders[run[0]]
        finding = _finding(result, sums, sums.ranking[0] if leader is None else leader)
        found.append(finding._replace(when=either_of(run), is_clear=leader is not None, groups=tuple(run)))
    largest = sorted(found, key=lambda each: (not each.is_clear, -each.share))[:_MOST_PIECES]
    return tuple(each for each in found if any(each is kept for kept in largest))


def _finding(result: ExperimentResult, sums: ChoiceSums, best: int) -> Finding:
    others = [place for place in sums.ranking if place != best]
    beaten = [place for place in others if sums.direction(best, place) > 0]
    return Finding((), sums, best, [*beaten, *others][0], sums.situations / result.situations, bool(beaten))


def _leader(sums: ChoiceSums, usual: int, comparisons: int) -> int | None:
    """The best choice of a group: the usual one unless it is clearly beaten. None if no choice is clearly worse."""
    first, *_, last = sums.ranking
    if sums.direction(first, usual, comparisons):
        return first
    if sums.direction(usual, last, comparisons) > 0:
        return usual
    return first if sums.direction(first, last, comparisons) else None


def _beat_other_choices(groups: dict[SplitGroup, ChoiceSums], leaders: dict[SplitGroup, int | None]) -> bool:
    """Whether the groups' best choices leave different rivals behind, so that each needs a sentence of its own."""
    beaten = {
        frozenset(other for other in sums.ranking if sums.direction(leaders[group] or 0, other) > 0)
        for group, sums in groups.items()
    }
    return len(beaten) > 1 and all(beaten)


def _may_be_alike(sums: ChoiceSums, whole: Finding) -> bool:
    return sums.gain(whole.best, whole.worse).high >= whole.sums.gain(whole.best, whole.worse).value


def _runs(experiment: Experiment, leaders: dict[SplitGroup, int | None]) -> Iterator[list[SplitGroup]]:
    """Groups with the same best choice: any words, but only numbers that follow each other."""
    assert experiment.by is not None
    if FEATURES[experiment.by.feature].values:
        for leader in dict.fromkeys(leaders.values()):
            yield [group for group in leaders if leaders[group] == leader]
    else:
        for _, run in groupby(
            enumerate(leaders), lambda each: (leaders[each[1]], each[1].position - each[0])
        ):
            yield [group for _, group in run]
