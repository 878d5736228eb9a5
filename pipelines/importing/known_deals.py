"""Telling which deals of a file are stored already."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import pandas as pd

from trickbook.engine.core.records import Array
from trickbook.engine.language import later, left_to_right, listed, tr, trn
from trickbook.pipelines.batch import Cohort
from trickbook.pipelines.importing.candidates import ComparedMatch, DealSet, StoredMatches, matches_in
from trickbook.pipelines.importing.labels import Labels
from trickbook.pipelines.importing.loose_deals import pair_loose_deals
from trickbook.pipelines.importing.match_comparison import Likeness, compare, compare_renamed, resembles
from trickbook.pipelines.importing.match_groups import LOOSE
from trickbook.pipelines.importing.plan import CHANGED, GONE, KNOWN, NEW, REWRITTEN, Plan
from trickbook.pipelines.importing.staging import Stage
from trickbook.pipelines.importing.stored_deals import matches_of, seeded_twins, unseeded_deals
from trickbook.pipelines.store.database import Connection

_Comparison: TypeAlias = Callable[[ComparedMatch, ComparedMatch], Likeness | None]
_OTHER_LABELS = later("The deals of “{new}” are stored already as “{old}”, so they are not counted again.")
_REPLACING_LABELS = later("What was stored as “{old}” becomes “{new}”.")
TOO_MANY_FOR_CHANCE = 4  # equal deals
_CORRECTION = later("this looks like a correction of a stored deal, so it is not counted again.")


class _MatchPair(NamedTuple):
    stored: ComparedMatch
    new: ComparedMatch
    likeness: Likeness

    @property
    def is_renamed(self) -> bool:
        return not self.stored.identity.allows(self.new.identity)

    @property
    def differs(self) -> bool:
        return bool(self.likeness.changes) or self.stored.cohort != self.new.cohort or self.is_renamed


def _alike(stored: ComparedMatch, new: ComparedMatch, same_file: bool = False) -> Likeness | None:
    same_labels = stored.identity == new.identity and new.identity.is_telling
    return (
        compare(stored.deals, new.deals, same_labels, same_file)
        if stored.identity.allows(new.identity)
        else None
    )


def _read_again(stored: ComparedMatch, new: ComparedMatch) -> Likeness | None:
    return _alike(stored, new, same_file=True)


def _renamed(stored: ComparedMatch, new: ComparedMatch) -> Likeness | None:
    return None if stored.identity.allows(new.identity) else compare_renamed(stored.deals, new.deals)


def recognise(connection: Connection | None, stage: Stage, similar: str, earlier: int | None) -> Plan:
    """Without a connection, nothing is stored yet. `earlier` is a source that was made of the same bytes."""
    plan, index = Plan.all_new(len(stage.index)), stage.index
    if not len(index):
        return plan
    seeded, unseeded = index[index["seeded"]], index[~index["seeded"]]
    _find_repeats(plan, seeded, unseeded)
    if connection is None:
        return plan
    stored = unseeded_deals(connection)
    for number, cohort in enumerate(stage.cohorts):
        for cohort_id in (
            key for key, known in stored.cohorts.items() if known == cohort and cohort.seed is not None
        ):
            deals = seeded[(seeded["cohort"] == number) & (plan.fate[seeded.index] == NEW)]
            _recognise_seeded(plan, deals, seeded_twins(connection, cohort_id, deals))
    if len(stored.deals) and len(unseeded):
        old = DealSet(stored.deals, stored.labels, stored.cohorts, stored.aliases)
        new = DealSet(unseeded, stage.labels, dict(enumerate(stage.cohorts)), stored.aliases)
        recogniser = _DealMatcher(plan, old, new, similar)
        recogniser.matches([] if earlier is None else matches_of(connection, earlier))
        recogniser.loose_deals()
        fresh = unseeded[unseeded["cards"] & (plan.fate[unseeded.index] == NEW)]
        if (
            fresh["fingerprint"]
            .isin(stored.deals["fingerprint"][stored.deals["cohort"].isin(old.cohorts_like(new))])
            .any()
        ):
            plan.note(
                tr(
                    "Some deals are stored already, card for card, but not in the same match. They count again."
                )
            )
    return plan


def recognise_in_others(
    connection: Connection, stage: Stage, deals: pd.DataFrame, earlier: int | None
) -> pd.DataFrame:
    """These deals, with the `competition` and the `slot` of each that another competition has.

    A slot is the id of the stored deal's match, or its own id negated. The default competition is "".
    """
    plan, stored = Plan.all_new(len(stage.index)), unseeded_deals(connection)
    theirs = stored.deals["cohort"].map({key: each.competition or "" for key, each in stored.cohorts.items()})
    own = deals["cohort"].map(dict(enumerate(each.competition or "" for each in stage.cohorts)))
    for competition in own.unique():
        others = stored.deals[theirs != competition]
        if len(others):
            old = DealSet(others, stored.labels, _in_one_competition(stored.cohorts), stored.aliases)
            cohorts = _in_one_competition(dict(enumerate(stage.cohorts)))
            recogniser = _DealMatcher(
                plan, old, DealSet(deals[own == competition], stage.labels, cohorts, stored.aliases), "keep"
            )
            recogniser.matches([] if earlier is None else matches_of(connection, earlier))
            recogniser.loose_deals()
    slots = stored.deals["match"].where(stored.deals["match"] != LOOSE, -stored.deals["deal_id"])
    twins = pd.DataFrame({"slot": slots, "competition": theirs}).set_axis(stored.deals["deal_id"])
    return deals.assign(twin=plan.twin[deals.index]).join(twins, on="twin")


def _in_one_competition(cohorts: dict[int, Cohort]) -> dict[int, Cohort]:
    return {key: cohort._replace(competition=None) for key, cohort in cohorts.items()}


def _find_repeats(plan: Plan, seeded: pd.DataFrame, unseeded: pd.DataFrame) -> None:
    numbered_again = seeded.duplicated(["cohort", "match_no", "deal_no"])
    repeated = seeded.duplicated(["cohort", "match_no", "deal_no", "fingerprint"])
    plan.fate[seeded.index[repeated]] = KNOWN
    _refuse_seeded(plan, seeded.index[numbered_again & ~repeated].to_numpy())
    if unseeded[unseeded["cards"]].duplicated("fingerprint").any():
        plan.note(tr("Some deals stand in the file more than once, card for card. Each one counts."))
    matches = unseeded[unseeded["match"] != LOOSE].groupby("match")["fingerprint"].agg(["sum", "size"])
    if matches[matches["size"] >= TOO_MANY_FOR_CHANCE].duplicated().any():
        plan.note(
            tr("Two matches in the file have the very same deals. Both count, so remove one if it is a copy.")
        )


def _recognise_seeded(plan: Plan, deals: pd.DataFrame, twins: pd.DataFrame) -> None:
    positions = twins.index.to_numpy()
    plan.settle(positions, KNOWN, twins["deal_id"].to_numpy())
    _refuse_seeded(
        plan, positions[twins["fingerprint"].to_numpy() != deals["fingerprint"].loc[positions].to_numpy()]
    )


def _refuse_seeded(plan: Plan, positions: Array) -> None:
    plan.hold_back(positions, tr("another deal has the same seed, match and number. Leave the seed out."))


class _DealMatcher:
    def __init__(self, plan: Plan, old: DealSet, new: DealSet, similar: str) -> None:
        self._plan, self._old, self._new, self._similar = plan, old, new, similar

    def matches(self, from_same_file: list[int]) -> None:
        stored = StoredMatches(self._old, from_same_file)
        # The surest ways first, so that a match which is merely like a stored one cannot claim it.
        left = [
            new
            for new in matches_in(self._new)
            if not self._claim(stored, new, stored.copies_of(new), _alike)
        ]
        unclaimed = []
        for new in left:
            candidates = stored.candidates_for(new)
            if not self._claim(stored, new, candidates, _alike):
                unclaimed.append((new, candidates))
        unclaimed = [
            (new, found)
            for new, found in unclaimed
            if not self._claim(stored, new, stored.from_same_file(new), _read_again)
        ]
        for new, candidates in unclaimed:
            free = list(filter(stored.is_unclaimed, candidates))
            if not self._claim(stored, new, free, _renamed) and any(
                resembles(each.deals, new.deals) for each in candidates
            ):
                self._plan.note(
                    tr(
                        "A match is much like a stored one, but counts as another. If they are one, undo the older import."
                    )
                )

    def _claim(
        self,
        stored_matches: StoredMatches,
        new: ComparedMatch,
        candidates: list[ComparedMatch],
        way: _Comparison,
    ) -> bool:
        found = [_MatchPair(stored, new, likeness) for stored in candidates if (likeness := way(stored, new))]
        if not found:
            return False
        best = max(found, key=lambda each: (len(each.likeness.same), -each.likeness.changes))
        self._compare_labels(best.stored.cohort, best.stored.labels, new.cohort, new.labels, best.is_renamed)
        for text in _changed_deals(best):
            self._plan.differs(text, disputed=True)
        if best.differs and self._similar == "keep both":
            return True
        stored_matches.take(best.stored)
        self._join(best)
        return True

    def _compare_labels(
        self, cohort: Cohort, labels: Labels, new_cohort: Cohort, new_labels: Labels, renamed: bool
    ) -> None:
        if renamed:
            self._plan.differs(
                tr(CHANGED, old=_caption(labels), new=_caption(new_labels.filled_from(labels)))
            )
        if cohort != new_cohort:
            self._plan.differs(tr(CHANGED, old=cohort.rules.title, new=new_cohort.rules.title))

    def _join(self, pair: _MatchPair) -> None:
        (stored, new, likeness), plan = pair, self._plan
        plan.match_ids[new.key] = stored.key
        if new.labels.filled_from(stored.labels) != new.labels:
            plan.match_labels[new.key] = stored.labels
        positions, twins = new.ids[list(likeness.same)], stored.ids[list(likeness.same.values())]
        fate = KNOWN
        undecided = self._similar != "replace" and pair.differs
        if not undecided or stored.cohort != new.cohort or pair.is_renamed:
            fate = self._fate_of_known(stored.cohort, stored.labels, new.cohort, new.labels, pair.is_renamed)
        plan.settle(positions, fate, twins)
        if undecided:
            self._hold_back(pair)
            return
        plan.dropped += stored.ids[likeness.dropped].tolist()
        if pair.is_renamed or stored.labels.filled_from(new.labels) != stored.labels:
            others = set(range(len(stored.ids))).difference(likeness.same.values(), likeness.dropped)
            plan.relabelled |= dict.fromkeys(
                stored.ids[sorted(others)].tolist(), new.labels.filled_from(stored.labels)
            )
        for position, twin in zip(likeness.changed, likeness.dropped, strict=False):
            plan.twin[new.ids[position]] = stored.ids[twin]
        if likeness.changes:
            name = _caption(stored.labels)
            plan.note(
                tr("The stored match “{name}” is replaced by its corrected version.", name=name)
                if name
                else tr("A stored match is replaced by its corrected version.")
            )
        if likeness.shifted:
            self._renumber(pair)

    def _hold_back(self, pair: _MatchPair) -> None:
        """Until the user has decided, even the deals that are new may belong to another match."""
        _, new, likeness = pair
        doubtful = [position for position in range(len(new.ids)) if position not in likeness.same]
        self._plan.hold_back(new.ids[doubtful], tr(_CORRECTION))
        if len(likeness.dropped) > len(likeness.changed):
            self._plan.note(tr("A stored match has a deal that this file lacks."))

    def _renumber(self, pair: _MatchPair) -> None:
        stored, new, likeness = pair
        numbers = {twin: new.deals.numbers[position] for position, twin in likeness.same.items()}
        beyond = sorted(set(range(len(stored.ids))) - numbers.keys() - set(likeness.dropped))
        if beyond and len(likeness.same) == len(new.ids) and not likeness.dropped:
            return  # an earlier version of the sheet
        numbers |= {twin: new.deals.numbers[-1] + step for step, twin in enumerate(beyond, 1)}
        for twin, number in numbers.items():
            if number != stored.deals.numbers[twin]:
                self._plan.renumbered[int(stored.ids[twin])] = number

    def _fate_of_known(
        self, cohort: Cohort, labels: Labels, new_cohort: Cohort, new_labels: Labels, renamed: bool
    ) -> int:
        if renamed:
            message = _REPLACING_LABELS if self._similar == "replace" else _OTHER_LABELS
            self._plan.note(tr(message, old=_caption(labels), new=_caption(new_labels.filled_from(labels))))
        if cohort != new_cohort:
            if self._similar == "replace":
                self._plan.note(
                    tr("Stored deals are put under the rules {rules}.", rules=new_cohort.rules.name)
                )
                return REWRITTEN
            self._plan.note(
                tr(
                    "These deals are stored under the rules {rules}.",
                    rules=cohort.rules.name,
                )
            )
        elif renamed:
            return REWRITTEN if self._similar == "replace" else KNOWN
        elif labels.filled_from(new_labels) != labels:
            self._plan.note(tr("The players, date or name are added to deals that were stored without them."))
            return REWRITTEN
        return KNOWN

    def loose_deals(self) -> None:
        old, new, plan = self._old, self._new, self._plan
        equal, corrected = pair_loose_deals(old, new)
        for _, pairs in equal.groupby(["cohort_old", "labels_old", "cohort", "labels"]):
            cohort, labels, new_cohort, new_labels = (
                pairs[name].iloc[0] for name in ("cohort_old", "labels_old", "cohort", "labels")
            )
            renamed = not old.identity(labels).allows(new.identity(new_labels))
            sides = old.cohorts[cohort], old.labels[labels], new.cohorts[new_cohort], new.labels[new_labels]
            self._compare_labels(*sides, renamed)
            if not (renamed and self._similar == "keep both"):
                fate = self._fate_of_known(*sides, renamed)
                plan.settle(pairs.index.to_numpy(), fate, pairs["deal_id"].to_numpy())
        if len(corrected):
            text = trn(
                "{count} deal has the cards of a stored one, but differs from it.",
                "{count} deals have the cards of stored ones, but differ from them.",
                len(corrected),
            )
            plan.differs(text, disputed=True)
        if self._similar == "replace":
            plan.settle(corrected.index.to_numpy(), NEW, corrected["deal_id"].to_numpy())
            plan.dropped += corrected["deal_id"].tolist()
        elif self._similar != "keep both":
            plan.hold_back(corrected.index.to_numpy(), tr(_CORRECTION))


def _changed_deals(pair: _MatchPair) -> list[str]:
    stored, new, likeness = pair
    if not likeness.changes:
        return []
    before = [_deal_caption(stored, twin) for twin in likeness.dropped]
    after = [_deal_caption(new, position) for position in likeness.changed]
    texts = [
        tr(CHANGED, old=old, new=now)
        if old != now
        else tr("{deal} has other details in this file.", deal=old)
        for old, now in zip(before, after, strict=False)
    ]
    texts += [tr(GONE, old=old) for old in before[len(after) :]]
    if likeness.inserted or len(after) > len(before):
        texts.append(tr("This file puts a deal in between the stored ones."))
    name = _caption(stored.labels)
    return [f"{name}: {text}" if name else text for text in texts]


def _deal_caption(match: ComparedMatch, position: int) -> str:
    score = left_to_right("{} / {}".format(*match.scores[position]))
    return tr("Deal {number} ({score})", number=int(match.column("deal_no")[position]), score=score)


def _caption(labels: Labels) -> str:
    day = labels.played_on and labels.played_on.isoformat()
    return listed(filter(None, (labels.match_name, day, *labels.teams)))
