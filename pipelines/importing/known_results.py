"""Telling which results of a file are stored already, and which correct a stored one.

Results are compared evening by evening. An evening of the file is the stored one with its date, and else any
that has most of the same results: that is how a sheet without dates is known again, and a corrected date.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any, TypeAlias

from trickbook.engine.language import later, listed, tr, trn
from trickbook.pipelines.importing.compared_results import (
    MOST_OF_AN_EVENING,
    Compared,
    StoredResults,
    by_evening,
    is_unique,
    retells,
)
from trickbook.pipelines.importing.fields import AMOUNTS
from trickbook.pipelines.importing.labels import teams_of
from trickbook.pipelines.importing.plan import (
    BECOMES,
    CHANGED,
    GONE,
    HELD_BACK,
    KNOWN,
    NEW,
    REWRITTEN,
    Differences,
)
from trickbook.pipelines.importing.removals import CoveredEvening, find_lacking, may_be_unread
from trickbook.pipelines.importing.staging import Stage
from trickbook.pipelines.readers.result_sheets.sizes import MATCH
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.results import ResultRecord, StoredResult, add_results
from trickbook.pipelines.store.schema import next_ids

_CORRECTION = later("this looks like a correction of a stored result ({old}), so it is not counted again.")


# A file's result pairs off with a stored one of its evening by the first of these in which they are equal.
_Way: TypeAlias = Callable[[Compared], Hashable]
_EQUAL: tuple[_Way, ...] = (lambda each: (each.round, each.content), lambda each: each.content)


def _other_figures(result: Compared) -> Hashable:
    return result.detail, result.round, result.teams


def _other_team(side: int, result: Compared) -> Hashable:
    """A match by both totals and one team, to find it when the other team's names were corrected."""
    if not is_unique(result):
        return object()
    scores, teams = zip(*sorted(zip(result.scores, result.teams, strict=True)), strict=True)
    return result.round, scores, teams[side]


def _other_names(result: Compared) -> Hashable:
    return result.detail, result.round, frozenset(result.scores)


@dataclass
class ResultPlan(Differences):
    """The lists have an item for each result of the file."""

    records: Sequence[ResultRecord]
    fates: list[int]
    compared: list[Compared] = field(default_factory=list)
    stored: StoredResults | None = None
    evenings: list[CoveredEvening] = field(default_factory=list)
    # For each stored result that the file has too, by id: whether the figures are equal.
    paired: dict[int, bool] = field(default_factory=dict)
    removals: list[StoredResult] = field(default_factory=list)
    lacks_some: bool = False  # of the results that an earlier version of the sheet had
    corrections: set[int] = field(default_factory=set)  # new, but much like a stored result
    twins: dict[int, StoredResult] = field(default_factory=dict)  # what one equals or replaces
    dealt: set[int] = field(default_factory=set)  # new, but of a match that is stored deal by deal
    sheets: dict[int, int] = field(default_factory=dict)  # the stored sheet without dates that it adds to
    has_repeats: bool = False  # within the file

    @property
    def imported(self) -> int:
        return self.fates.count(NEW) - len(self.dealt)

    @property
    def duplicates(self) -> int:
        return len(self.fates) - len(self.reasons) - self.imported

    @property
    def replaced(self) -> set[int]:
        rewritten = {twin.result_id for position, twin in self.twins.items() if self.fates[position] != KNOWN}
        return rewritten | {each.result_id for each in self.removals if not each.removed}

    @property
    def unknown(self) -> list[int]:
        """The positions of the results that are like nothing in their competition."""
        settled = {*self.twins, *self.dealt, *self.corrections}
        return [
            position for position, fate in enumerate(self.fates) if fate == NEW and position not in settled
        ]

    def hold_back(self, position: int, reason: str) -> None:
        self.fates[position], self.reasons[position] = HELD_BACK, reason

    def carry_out(self, connection: Connection, source_id: int) -> None:
        kept = [position for position, fate in enumerate(self.fates) if fate != HELD_BACK]
        ids = iter(next_ids(connection, "match", sum(position not in self.twins for position in kept)))
        rows = []
        for position in kept:
            twin = self.twins.get(position)
            if twin and self.fates[position] == KNOWN:
                rows.append(twin)
            else:
                result_id, sheet = twin.result_id if twin else next(ids), self.sheets.get(position, source_id)
                rows.append(StoredResult(result_id, source_id, sheet, self.records[position]))
        rows += [
            each if each.removed else each._replace(version=source_id, removed=True) for each in self.removals
        ]
        if rows:
            add_results(connection, source_id, rows)


def recognise_results(
    connection: Connection | None, records: Sequence[ResultRecord], similar: str, repeats_count: bool
) -> ResultPlan:
    """Without a connection, nothing is stored yet."""
    plan = ResultPlan(records, [NEW] * len(records))
    if not records:
        return plan
    stored = plan.stored = StoredResults(connection)
    new = plan.compared = list(map(stored.compare, records))
    if any(not each.evening and each.detail != MATCH and each.is_played for each in new):
        plan.note(tr("The totals have no date, so they count as an evening of their own."))
    _find_repeats(plan, repeats_count)
    _ResultMatcher(plan, stored, similar).run()
    _find_dealt(plan, stored)
    return plan


def plan_removals(connection: Connection, plan: ResultPlan, stage: Stage, similar: str) -> None:
    """A corrected sheet is the truth for what its earlier versions brought, on the evenings that it still covers."""
    pools = {each.pool for each in plan.compared}
    emptied = plan.stored.on(stage.reading.findings.empty_evenings, pools) if plan.stored else []
    own, shared = find_lacking(connection, plan.evenings, plan.paired, emptied)
    for result in own:
        old = _caption(result.record)
        if result.removed:
            # Repeat the removal, so that it lasts when the import that first made it is undone.
            plan.removals.append(result)
        elif not may_be_unread(result, stage.rejected):
            plan.lacks_some = True
            plan.differs(tr(GONE, old=old))
            if similar == "replace":
                plan.removals.append(result)
                plan.note(tr("What was stored as “{old}” is removed.", old=old))
            else:
                plan.note(tr("This file no longer has “{old}”, which stays stored.", old=old))
    says = later("This file no longer has “{old}”. It stays, since it did not come from this sheet alone.")
    for result in shared:
        plan.note(tr(says, old=_caption(result.record)))


def _find_repeats(plan: ResultPlan, all_count: bool) -> None:
    """Find the results that stand in the file twice."""
    seen: dict[Hashable, Compared] = {}
    for position, each in enumerate(plan.compared):
        if each.detail == MATCH and not (
            is_unique(each) or (each.round and any(each.scores) and any(each.teams))
        ):
            continue
        first = seen.setdefault(each.slot, each)
        plan.has_repeats |= first is not each
        if first is each or all_count:
            continue
        if first.content == each.content:
            plan.fates[position] = HELD_BACK
            plan.note(tr("Some results stand in the file twice, and count once."))
        else:
            who = _caption(plan.records[position], with_figures=False)
            plan.hold_back(position, tr("the file has a result for this already: {what}.", what=who))


class _ResultMatcher:
    def __init__(self, plan: ResultPlan, stored: StoredResults, similar: str) -> None:
        self._plan, self._new, self._similar = plan, plan.compared, similar
        self._stored, self._old, self._present = stored.rows, stored.compared, stored.present
        self._claimed: set[int] = set()
        self._settled: set[int] = set()

    def run(self) -> None:
        if not self._old:
            return
        own = by_evening(self._new, (place for place, fate in enumerate(self._plan.fates) if fate == NEW))
        theirs = by_evening(self._old, self._present)
        removed = by_evening(self._old, (twin for twin, each in enumerate(self._stored) if each.removed))
        holders = defaultdict(list)
        for evening in theirs.keys() - own.keys():
            for fingerprint in _fingerprints(self._old, theirs[evening]):
                holders[evening.pool, fingerprint].append(evening)
        for evening, positions in own.items():
            votes = Counter(
                other
                for fingerprint in _fingerprints(self._new, positions)
                for other in holders.get((evening.pool, fingerprint), ())
            )
            alike = [each for each in votes if self._is_same(positions, theirs[each], votes[each])]
            if alike and isinstance(sheet := alike[0].key, int):
                self._plan.sheets |= dict.fromkeys(positions, sheet)
            twins, gone = (_gather(found, [evening, *alike]) for found in (theirs, removed))
            self._claim(self._pair_off(positions, twins), gone, _other_figures)
            self._plan.evenings.append(
                CoveredEvening(len(positions), [self._stored[twin] for twin in twins + gone])
            )

    def _is_same(self, positions: list[int], twins: list[int], shared: int) -> bool:
        """Whether an evening under another date, or under none, is this one."""
        positions = [position for position in positions if self._new[position].detail not in AMOUNTS]
        twins = [twin for twin in twins if self._old[twin].detail not in AMOUNTS]
        new, old = self._new[positions[0]], self._old[twins[0]]
        if is_unique(new):
            return True
        both_dated = not any(
            isinstance(each.evening, int) or str(each.evening)[0] == "#" for each in (new, old)
        )
        size = (max if both_dated else min)(len(positions), len(twins)) - (not any(new.scores))
        return shared >= max(MOST_OF_AN_EVENING * size, 1 + both_dated)

    def _pair_off(self, positions: list[int], twins: list[int]) -> list[int]:
        """Returns those that are like no stored result."""
        left = positions
        for way in _EQUAL:
            left = self._claim(left, twins, way)
        is_reissued = len(left) < len(positions)
        left = self._claim([place for place in left if any(self._new[place].teams)], twins, _other_figures)
        left = [place for place in left if any(self._new[place].scores) and self._new[place].is_played]
        for side in (0, 1):
            left = self._claim(left, twins, partial(_other_team, side))
        # Partners share a total, so only a sheet that is otherwise the same shows that any name was corrected.
        self._claim(left if is_reissued else [], twins, _other_names)
        return [place for place in positions if place not in self._settled]

    def _claim(self, positions: list[int], twins: list[int], way: _Way) -> list[int]:
        """Settle those that have a twin in this way, and return the others."""
        waiting, left = defaultdict(list), []
        for twin in reversed(twins if positions else []):
            if twin not in self._claimed:
                waiting[way(self._old[twin])].append(twin)
        for position in positions:
            if found := waiting.get(way(self._new[position])):
                self._claimed.add(found[-1])
                self._settled.add(position)
                (self._revive if self._stored[found[-1]].removed else self._settle)(position, found.pop())
            else:
                left.append(position)
        return left

    def _revive(self, position: int, twin: int) -> None:
        """Restore a removed result if the file has new figures for it. The same figures may be an old sheet, so ask."""
        plan, stored = self._plan, self._stored[twin]
        plan.paired[stored.result_id] = False
        is_equal, old = self._new[position].content == self._old[twin].content, _caption(stored.record)
        if is_equal:
            plan.differs(tr("Removed earlier: {old}. This file still has it.", old=old))
        if is_equal and self._similar in ("ask", "keep"):
            plan.hold_back(position, tr("this result was removed ({old}), so it is not counted.", old=old))
        else:
            plan.twins[position] = stored

    def _settle(self, position: int, twin: int) -> None:
        plan, new, old, stored = self._plan, self._new[position], self._old[twin], self._stored[twin]
        record, kept = plan.records[position], stored.record
        details = list(zip(_details(record, new), _details(kept, old), strict=True))
        is_equal = (new.content, new.credited, record.cohort) == (old.content, old.credited, kept.cohort)
        plan.paired[stored.result_id] = new.content == old.content
        if is_equal and all(None in (now, before) or now == before for now, before in details):
            says_more = any(before is None for now, before in details if now is not None)
            says_less = any(now is None for now, before in details if before is not None)
            plan.fates[position] = REWRITTEN if says_more and not says_less else KNOWN
            plan.twins[position] = stored
            return
        only_rules = new == old
        was, now = (each.cohort.rules.title if only_rules else _caption(each) for each in (kept, record))
        plan.differs(tr(CHANGED, old=was, new=now), disputed=not only_rules)
        plan.corrections.add(position)
        if self._similar == "replace":
            plan.twins[position] = stored
            plan.note(tr(BECOMES, old=_caption(kept), new=_caption(record)))
        elif self._similar != "keep both" and only_rules:
            plan.fates[position], plan.twins[position] = KNOWN, stored
            plan.note(tr("These results are stored under the rules {rules}.", rules=kept.cohort.rules.name))
        elif self._similar != "keep both":
            plan.hold_back(position, tr(_CORRECTION, old=_caption(kept)))


def _gather(by_evening: Mapping[Any, list[int]], evenings: Iterable[object]) -> list[int]:
    return [twin for evening in evenings for twin in by_evening.get(evening, ())]


def _details(record: ResultRecord, compared: Compared) -> tuple[object, ...]:
    """The optional fields, which one sheet may give and another leave out."""
    return record.played_on, record.round, *compared.pits


def _fingerprints(results: list[Compared], positions: list[int]) -> set[Hashable]:
    """An evening's fingerprints. Winners without points repeat by chance, so those are taken two in a row."""
    played = [results[position] for position in positions if results[position].is_played]
    contents = [each.content for each in played]
    return set(contents if len(played) <= 1 or any(played[0].scores) else pairwise(contents))


def _find_dealt(plan: ResultPlan, stored: StoredResults) -> None:
    """The views count such a match once. This is only for the report."""
    claimed = set()
    for position, each in enumerate(plan.compared if stored.dealt else ()):
        if each.detail != MATCH or plan.fates[position] != NEW or position in plan.twins:
            continue
        meetings = ((row.result_id, other) for row, other in stored.dealt.get(each.meeting, ()))
        others = {key: other for key, other in meetings if other.pool == each.pool and key not in claimed}
        if twins := [key for key, other in others.items() if retells(each, other)]:
            claimed.add(twins[0])
            plan.dealt.add(position)
        elif each.evening and any(other.evening == each.evening for other in others.values()):
            says = later(
                "These teams also have a match with deals on that day, with other totals. Both count: {what}."
            )
            plan.note(tr(says, what=_caption(plan.records[position])))


def _caption(record: ResultRecord, *, with_figures: bool = True) -> str:
    teams = teams_of(record.seating)
    sides = [
        " ".join(str(part) for part in (team, score if with_figures else None) if part is not None)
        for team, score in zip(teams, record.outcome.scores, strict=True)
    ]
    when = record.played_on.isoformat() if record.played_on else record.evening
    part = record.round and tr("round {number}", number=record.round)
    pits = sum(filter(None, record.outcome.pits)) if with_figures else 0
    kind = record.detail in AMOUNTS and tr(AMOUNTS[record.detail])
    details = kind, part, *sides, pits and trn("{count} pit", "{count} pits", pits)
    return listed(filter(None, (when, *details)))
