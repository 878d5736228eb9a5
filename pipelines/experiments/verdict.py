"""Whether a claim, or an experiment's own best choice, holds: at its table, at others, and with open cards."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import hypot

from trickbook.engine.bots.settings import TABLES, Lineup
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rules import game_of
from trickbook.engine.solver import check_solvable
from trickbook.pipelines.experiments.claims import Claim, Point
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.runner import ExperimentResult, run_experiment
from trickbook.pipelines.experiments.sums import ChoiceSums, Estimate
from trickbook.pipelines.progress import Progress, part_of, silent
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.intervals import ENOUGH, is_real, standard_error
from trickbook.pipelines.strategy.tables import USUAL, at_table

HOLDS, PARTLY, FAILS, UNCLEAR = "holds", "partly", "fails", "unclear"
OPEN_CARDS = "open-cards"
MOST_GROUPS = 5  # that a verdict names
# The checks are smaller than the experiment: at least so many situations, or this share of its own.
_AT_A_TABLE = 2000, 5
_WITH_OPEN_CARDS = {
    "points": (500, 40),
    "tricks": (100, 200),
}  # by the game's solver, of which the second is slow


@dataclass(frozen=True)
class Verdict:
    result: ExperimentResult
    claim: Claim | None
    points: tuple[Point, ...]  # the claim's, or else the experiment's own
    checks: dict[str, ExperimentResult]  # by the other table's name, or OPEN_CARDS

    def signs(self, result: ExperimentResult | None = None) -> set[int]:
        """The `direction` of each point, in the experiment itself or in one of its checks."""
        found = set()
        for point in self.points:
            own, sign = _sign(self.result, point), _sign(result or self.result, point)
            # Of several checks one may differ by chance, so a difference needs more to be believed.
            found.add(sign if result is None or sign == own else _sign(result, point, len(self.checks)))
        return found

    def standing(self, result: ExperimentResult | None = None) -> str:
        signs = self.signs(result)
        if 1 in signs:
            return HOLDS if signs == {1} else PARTLY
        return FAILS if -1 in signs else UNCLEAR


def reach_verdict(
    experiment: Experiment,
    claim: Claim | None = None,
    *,
    checked: bool = True,
    workers: Workers = ALL_CORES,
    progress: Progress = silent,
) -> Verdict:
    own_part = 0.25 if checked else 1
    result = _remembered(experiment, workers, part_of(progress, 0, own_part))
    if result.whole is None:
        return Verdict(result, claim, (), {})
    points = claim.points if claim else _own_points(result, result.whole)
    wanted = dict(_checks(result)) if checked and result.whole.differ and result.situations >= ENOUGH else {}
    checks = {}
    for index, (name, other) in enumerate(wanted.items()):
        start = own_part + index / 20
        checks[name] = _remembered(
            other, workers, part_of(progress, start, 1 if name == OPEN_CARDS else start + 1 / 20)
        )
    return Verdict(result, claim, points, checks)


def _own_points(result: ExperimentResult, whole: ChoiceSums) -> tuple[Point, ...]:
    """That the best choice beats the next: in all, or in each of the largest groups if those disagree."""

    def point(sums: ChoiceSums, group: str = "") -> Point:
        best, *others = dict.fromkeys(result.experiment.choices[place] for place in sums.ranking)
        return Point(best, [*others, best][0], group)

    groups = result.named_groups
    if not (exceptions := exceptions_in(result)):
        return (point(whole),)
    named = sorted(groups, key=lambda name: (name not in exceptions[:2], -groups[name].situations))[
        :MOST_GROUPS
    ]
    return tuple(point(sums, name) for name, sums in groups.items() if name in named)


def exceptions_in(result: ExperimentResult) -> list[str]:
    """The groups in which another choice is clearly better than the best of all."""
    groups, best = result.named_groups, result.whole.ranking[0] if result.whole else 0
    return [
        name
        for name, sums in groups.items()
        if direction(sums, sums.gain(sums.ranking[0], best), len(groups))
    ]


def sums_of(result: ExperimentResult, group: str) -> ChoiceSums | None:
    return result.named_groups.get(group) if group else result.whole


def direction(sums: ChoiceSums, gain: Estimate, comparisons: int = 1) -> int:
    """1 for a gain that is beyond chance, -1 for such a loss, and else 0."""
    if sums.situations < ENOUGH or not is_real(gain.value, standard_error(gain.low, gain.high), comparisons):
        return 0
    return 1 if gain.value > 0 else -1


def _sign(result: ExperimentResult, point: Point, comparisons: int = 1) -> int:
    pair = result.experiment.choices.index(point.better), result.experiment.choices.index(point.worse)
    own, other = sums_of(result, point.group), sums_of(result, point.than)
    if own is None or other is None:
        return 0
    gain = own.gain(*pair)
    if point.than:
        rival = other.gain(*pair)
        gap, reach = gain.value - rival.value, hypot(gain.high - gain.value, rival.high - rival.value)
        own, gain = min(own, other, key=lambda each: each.situations), Estimate(gap, gap - reach, gap + reach)
    return direction(own, gain, comparisons)


def _checks(result: ExperimentResult) -> Iterator[tuple[str, Experiment]]:
    experiment = result.experiment

    def smaller(size: tuple[int, int], bots: Lineup, judge: str) -> Experiment:
        situations = max(size[0], result.situations // size[1])
        if experiment.judge != "solver" or result.is_short:
            situations = min(situations, result.situations)
        return replace(experiment, bots=bots, judge=judge, situations=situations)

    tables = {name: at_table(experiment.bots, name) for name in TABLES} | {"basic": Lineup.of("basic")}
    for name, bots in tables.items():
        if bots != experiment.bots or (experiment.judge, name) == ("solver", USUAL):
            yield name, smaller(_AT_A_TABLE, bots, "play")
    if experiment.judge != "solver" and _can_be_solved(experiment):
        yield (
            OPEN_CARDS,
            smaller(_WITH_OPEN_CARDS[game_of(experiment.rules).solver], experiment.bots, "solver"),
        )


def _can_be_solved(experiment: Experiment) -> bool:
    try:
        check_solvable(experiment.rules)
    except TrickbookError:
        return False
    return True


def _remembered(experiment: Experiment, workers: Workers, progress: Progress) -> ExperimentResult:
    """A page runs it with a progress bar, and its chart, its examples and its export then find it done."""
    kept = _place_for(experiment)
    if not kept:
        kept.append(run_experiment(experiment, workers, progress))
    return kept[0]


@lru_cache(maxsize=160)
def _place_for(experiment: Experiment) -> list[ExperimentResult]:
    return []
