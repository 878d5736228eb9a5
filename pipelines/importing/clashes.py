"""Evenings on which a file gives the players other games than are stored, as a drive on a club day does."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from statistics import fmean

from trickbook.pipelines.importing.compared_results import Compared, Evening
from trickbook.pipelines.importing.known_results import ResultPlan
from trickbook.pipelines.readers.result_sheets.sizes import EVENING, MATCH, ROUND

_TOO_MANY_FOR_SLIPS = 3  # players


@dataclass
class _Scores:
    """One player's, on one evening."""

    total: int | None = None
    by_round: dict[int, int] = field(default_factory=dict)
    parts: dict[str, list[int]] = field(default_factory=lambda: {ROUND: [], MATCH: []})

    def agrees_with(self, other: "_Scores") -> bool | None:
        """None if the two have nothing to compare."""
        if rounds := self.by_round.keys() & other.by_round.keys():
            return any(self.by_round[number] == other.by_round[number] for number in rounds)
        for total, parts in ((self.total, other.parts), (other.total, self.parts)):
            if total is not None and (scores := max(parts.values(), key=len)):
                # A total that is higher by half a round or more may include rounds that are not known.
                return total == sum(scores) if total < sum(scores) + fmean(scores) / 2 else None
        return None


def clashing_results(plan: ResultPlan) -> list[int]:
    """The positions of the file's results on those evenings. Corrections have a question of their own."""
    if plan.stored is None or not (unknown := [plan.compared[position] for position in plan.unknown]):
        return []
    stored = [plan.stored.compared[twin] for twin in plan.stored.present]
    stored += [match for meetings in plan.stored.dealt.values() for _, match in meetings]
    theirs = _scores(stored, {(each.pool, each.evening) for each in unknown})
    new = (each for position, each in enumerate(plan.compared) if position not in plan.corrections)
    verdicts: dict[Evening, Counter[bool | None]] = defaultdict(Counter)
    for (evening, player), own in _scores(new, {evening for evening, _ in theirs}).items():
        if other := theirs.get((evening, player)):
            verdicts[evening][own.agrees_with(other)] += 1
    clashing = {
        evening
        for evening, agreeing in verdicts.items()
        if agreeing[False] >= max(_TOO_MANY_FOR_SLIPS, agreeing[True] + 1)
    }
    return [position for position, each in enumerate(plan.compared) if (each.pool, each.evening) in clashing]


def _scores(results: Iterable[Compared], evenings: Collection[object]) -> dict[tuple[Evening, str], _Scores]:
    found: dict[tuple[Evening, str], _Scores] = defaultdict(_Scores)
    for each in results:
        if not (each.evening and (each.pool, each.evening) in evenings and each.is_played):
            continue
        sides = [
            (team, score) for team, score in zip(each.teams, each.scores, strict=True) if score is not None
        ]
        for player, score in ((player, score) for team, score in sides for player in team):
            scores = found[Evening(each.pool, each.evening), player]
            if each.detail == EVENING:
                scores.total = score
            else:
                scores.parts[each.detail].append(score)
            if each.round:
                scores.by_round[each.round] = score
    return found
