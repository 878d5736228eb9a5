"""Telling which results of a file are stored already, and which correct a stored one.

Results are compared evening by evening. An evening of the file is the stored one with its date, and else any
that has most of the same results: that is how a sheet without dates is known again, and a corrected date.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.importing.labels import Labels
from trickbook.pipelines.importing.plan import CHANGED, HELD_BACK, KNOWN, NEW, REWRITTEN
from trickbook.pipelines.readers.cells import plain
from trickbook.pipelines.readers.totals.sizes import MATCH, SHORTEST_BOOM
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.results import ResultRecord, StoredResult, add_results, read_results
from trickbook.pipelines.store.schema import next_ids

_MOST_OF_AN_EVENING = 0.6
_MOST_NOTES = 20
_CORRECTION = later("this looks like a correction of a stored result ({old}), so it is not counted again.")


class _Compared(NamedTuple):
    """A result with its teams in a fixed order, and without regard to spelling."""

    pool: Hashable  # results can be the same under other rules, but not in another game or if only one is made up
    evening: Hashable
    detail: str
    round: int | None
    teams: tuple[tuple[str, ...], ...]
    scores: tuple[int | None, ...]
    winners: tuple[bool, ...]
    pits: tuple[int | None, ...]
    credited: bool

    @property
    def content(self) -> Hashable:
        return self.detail, self.teams, self.scores, self.winners


# A file's result pairs off with a stored one of its evening by the first of these in which they are equal.
_Way: TypeAlias = Callable[[_Compared], Hashable]
_EQUAL: tuple[_Way, ...] = (lambda each: (each.round, each.content), lambda each: each.content)


def _other_figures(result: _Compared) -> Hashable:
    return result.detail, result.round, result.teams


def _other_team(side: int, result: _Compared) -> Hashable:
    """One team with its total and its opponents' total. Nothing but a match can be equal in this."""
    by_score = sorted(zip(result.scores, result.teams, strict=True)) if _is_unique(result) else None
    return (result.round, by_score[side], by_score[1 - side][0]) if by_score else object()


def _other_names(result: _Compared) -> Hashable:
    return result.detail, result.round, frozenset(result.scores)


@dataclass
class ResultPlan:
    """The lists have an item for each result of the file."""

    records: Sequence[ResultRecord]
    fates: list[int]
    twins: dict[int, StoredResult] = field(default_factory=dict)  # that it equals or replaces
    reasons: dict[int, str] = field(default_factory=dict)  # why it is held back
    dealt: set[int] = field(default_factory=set)  # new, but of a match that is stored deal by deal
    sheets: dict[int, int] = field(default_factory=dict)  # the stored sheet without dates that it adds to
    notes: list[str] = field(default_factory=list)
    differences: dict[str, None] = field(default_factory=dict)  # from what is stored, in words
    is_disputed: bool = False  # one of them is in a result, and not only in its rules
    has_repeats: bool = False  # within the file

    @property
    def imported(self) -> int:
        return self.fates.count(NEW) - len(self.dealt)

    @property
    def duplicates(self) -> int:
        return len(self.fates) - len(self.reasons) - self.imported

    @property
    def replaced(self) -> set[int]:
        return {twin.result_id for position, twin in self.twins.items() if self.fates[position] != KNOWN}

    def hold_back(self, position: int, reason: str) -> None:
        self.fates[position], self.reasons[position] = HELD_BACK, reason

    def note(self, text: str) -> None:
        if len(self.notes) < _MOST_NOTES and text not in self.notes:
            self.notes.append(text)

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
        if rows:
            add_results(connection, source_id, rows)


def recognise_results(
    connection: Connection | None, records: Sequence[ResultRecord], similar: str, repeats_count: bool
) -> ResultPlan:
    """Without a connection, nothing is stored yet."""
    plan = ResultPlan(records, [NEW] * len(records))
    if not records:
        return plan
    aliases = dict(connection.execute("SELECT spelling, name FROM aliases").fetchall()) if connection else {}
    compared = _comparer(aliases)
    new = [compared(record, 0) for record in records]
    if any(not each.evening and each.detail != MATCH for each in new):
        plan.note(tr("The totals have no date, so they count as an evening of their own."))
    _find_repeats(plan, new, repeats_count)
    if connection:
        stored = read_results(connection)
        _Recogniser(plan, new, stored, [compared(each.record, each.sheet) for each in stored], similar).run()
        _find_dealt(plan, new, [compared(each.record, 0) for each in read_results(connection, dealt=True)])
    return plan


def _comparer(aliases: Mapping[str, str]) -> Callable[[ResultRecord, int], _Compared]:
    spelt = cache(lambda name: plain(aliases.get(name, name)))

    def team(*names: str | None) -> tuple[str, ...]:
        return tuple(sorted(map(spelt, filter(None, names))))

    def compared(record: ResultRecord, sheet: int) -> _Compared:
        seats, outcome = record.seating, record.outcome
        teams = team(*seats[::2]), team(*seats[1::2])
        step = 1 if teams[0] <= teams[1] else -1
        return _Compared(
            (record.cohort.rules.game, record.cohort.made_up),
            record.played_on or (record.evening and plain(record.evening)) or sheet,
            record.detail,
            record.round,
            teams[::step],
            outcome[:2][::step],
            (outcome.winner == "a", outcome.winner == "b")[::step],
            outcome[3:5][::step],
            outcome.credited,
        )

    return compared


def _find_repeats(plan: ResultPlan, new: list[_Compared], all_count: bool) -> None:
    """Nobody has two totals for one evening or round. Teams may meet again, but hardly with the same totals."""
    seen: dict[Hashable, _Compared] = {}
    for position, each in enumerate(new):
        if each.detail == MATCH and not (
            _is_unique(each) or (each.round and any(each.scores) and any(each.teams))
        ):
            continue
        first = seen.setdefault(each[:7] if each.detail == MATCH else each[:5], each)
        plan.has_repeats |= first is not each
        if first is each or all_count:
            continue
        if first.content == each.content:
            plan.fates[position] = HELD_BACK
            plan.note(tr("Some results stand in the file twice, and count once."))
        else:
            who = _caption(plan.records[position], with_figures=False)
            plan.hold_back(position, tr("the file has a result for this already: {what}.", what=who))


def _is_unique(result: _Compared) -> bool:
    """Whether its totals are too large for these teams to repeat by chance."""
    return result.detail == MATCH and any(result.teams) and sum(filter(None, result.scores)) >= SHORTEST_BOOM


class _Recogniser:
    def __init__(
        self,
        plan: ResultPlan,
        new: list[_Compared],
        stored: list[StoredResult],
        old: list[_Compared],
        similar: str,
    ) -> None:
        self._plan, self._new, self._stored, self._old, self._similar = plan, new, stored, old, similar
        self._claimed: set[int] = set()

    def run(self) -> None:
        if not self._old:
            return
        own = _by_evening(self._new, (place for place, fate in enumerate(self._plan.fates) if fate == NEW))
        theirs = _by_evening(self._old, range(len(self._old)))
        holders = defaultdict(list)
        for evening in theirs.keys() - own.keys():
            for sign in _signs(self._old, theirs[evening]):
                holders[evening[0], sign].append(evening)
        for evening, positions in own.items():
            votes = Counter(
                other
                for sign in _signs(self._new, positions)
                for other in holders.get((evening[0], sign), ())
            )
            alike = [each for each in votes if self._is_same(positions, theirs[each], votes[each])]
            for sheet in (each[1] for each in alike[:1] if isinstance(each[1], int)):
                self._plan.sheets |= dict.fromkeys(positions, sheet)
            self._pair_off(positions, [twin for each in (evening, *alike) for twin in theirs.get(each, ())])

    def _is_same(self, positions: list[int], twins: list[int], shared: int) -> bool:
        """Whether an evening under another date, or under none, is this one."""
        new, old = self._new[positions[0]], self._old[twins[0]]
        if _is_unique(new):
            return True
        both_dated = not any(
            isinstance(each.evening, int) or str(each.evening)[0] == "#" for each in (new, old)
        )
        size = (max if both_dated else min)(len(positions), len(twins)) - (not any(new.scores))
        return shared >= max(_MOST_OF_AN_EVENING * size, 1 + both_dated)

    def _pair_off(self, positions: list[int], twins: list[int]) -> None:
        left = positions
        for way in _EQUAL:
            left = self._claim(left, twins, way)
        is_reissued = len(left) < len(positions)
        left = self._claim([place for place in left if any(self._new[place].teams)], twins, _other_figures)
        left = [place for place in left if any(self._new[place].scores) and not self._new[place].credited]
        for side in (0, 1):
            left = self._claim(left, twins, partial(_other_team, side))
        # Partners share a total, so only a sheet that is otherwise the same shows that any name was corrected.
        self._claim(left if is_reissued else [], twins, _other_names)

    def _claim(self, positions: list[int], twins: list[int], way: _Way) -> list[int]:
        """Settle those that have a twin in this way, and return the others."""
        waiting, left = defaultdict(list), []
        for twin in reversed(twins if positions else []):
            if twin not in self._claimed:
                waiting[way(self._old[twin])].append(twin)
        for position in positions:
            if found := waiting.get(way(self._new[position])):
                self._claimed.add(found[-1])
                self._settle(position, found.pop())
            else:
                left.append(position)
        return left

    def _settle(self, position: int, twin: int) -> None:
        plan, new, old, stored = self._plan, self._new[position], self._old[twin], self._stored[twin]
        record, kept = plan.records[position], stored.record
        details = list(zip(_details(record, new), _details(kept, old), strict=True))
        is_equal = (new.content, new.credited, record.cohort) == (old.content, old.credited, kept.cohort)
        if is_equal and all(None in pair or pair[0] == pair[1] for pair in details):
            says_more = any(before is None for now, before in details if now is not None)
            says_less = any(now is None for now, before in details if before is not None)
            plan.fates[position], plan.twins[position] = (
                REWRITTEN if says_more and not says_less else KNOWN,
                stored,
            )
            return
        only_rules = new == old
        was, now = (each.cohort.rules.title if only_rules else _caption(each) for each in (kept, record))
        plan.differences[tr(CHANGED, old=was, new=now)] = None
        plan.is_disputed |= not only_rules
        if self._similar == "replace":
            plan.twins[position] = stored
            plan.note(
                tr("What was stored as “{old}” becomes “{new}”.", old=_caption(kept), new=_caption(record))
            )
        elif self._similar != "keep both" and only_rules:
            plan.fates[position], plan.twins[position] = KNOWN, stored
            plan.note(tr("These results are stored under the rules {rules}.", rules=kept.cohort.rules.name))
        elif self._similar != "keep both":
            plan.hold_back(position, tr(_CORRECTION, old=_caption(kept)))


def _details(record: ResultRecord, compared: _Compared) -> tuple[object, ...]:
    """What one telling of a result may have, and another lack."""
    return record.played_on, record.round, *compared.pits


def _by_evening(results: list[_Compared], positions: Iterable[int]) -> dict[tuple[Hashable, ...], list[int]]:
    evenings = defaultdict(list)
    for position in positions:
        evenings[results[position][:2]].append(position)
    return dict(evenings.items())


def _signs(results: list[_Compared], positions: list[int]) -> set[Hashable]:
    """What an evening is known by. Winners come again by chance, so for them the order counts too."""
    contents = [results[position].content for position in positions if not results[position].credited]
    return set(contents if any(results[positions[0]].scores) or len(contents) == 1 else pairwise(contents))


def _find_dealt(plan: ResultPlan, new: list[_Compared], dealt: list[_Compared]) -> None:
    """The views count such a match once. This is only for the report."""
    by_teams = defaultdict(list)
    for match in dealt:
        by_teams[match.pool, match.teams].append(match)
    for position, each in enumerate(new if dealt else ()):
        if each.detail != MATCH or plan.fates[position] != NEW or position in plan.twins:
            continue
        others = by_teams.get((each.pool, each.teams), [])
        twin = next((other for other in others if _retells(each, other)), None)
        if twin:
            others.remove(twin)
            plan.dealt.add(position)
        elif each.evening and any(other.evening == each.evening for other in others):
            plan.note(
                tr(
                    "These teams also have a match with deals on that day, with other totals. Both count: {what}.",
                    what=_caption(plan.records[position]),
                )
            )


def _retells(result: _Compared, match: _Compared) -> bool:
    if None in result.scores:
        return bool(result.evening) and (result.evening, result.winners) == (match.evening, match.winners)
    return result.scores == match.scores and (
        result.evening == match.evening or not (result.evening and match.evening)
    )


def _caption(record: ResultRecord, *, with_figures: bool = True) -> str:
    teams = Labels(None, None, *record.seating).teams
    sides = [
        " ".join(str(part) for part in (team, score if with_figures else None) if part is not None)
        for team, score in zip(teams, record.outcome[:2], strict=True)
    ]
    when = record.played_on.isoformat() if record.played_on else record.evening
    return listed(filter(None, (when, record.round and tr("round {number}", number=record.round), *sides)))
