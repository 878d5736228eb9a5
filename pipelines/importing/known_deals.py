"""Telling which deals of a file are stored already."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple, TypeAlias

import pandas as pd

from trickbook.engine.core.records import Array
from trickbook.engine.language import later, listed, tr, trn
from trickbook.pipelines.batch import Cohort
from trickbook.pipelines.importing.candidates import (
    Attribution,
    ComparedMatch,
    DealSet,
    StoredMatches,
    matches_in,
)
from trickbook.pipelines.importing.labels import Labels
from trickbook.pipelines.importing.loose_deals import pair_loose_deals
from trickbook.pipelines.importing.match_comparison import Likeness, compare, compare_renamed, resembles
from trickbook.pipelines.importing.match_groups import LOOSE
from trickbook.pipelines.importing.plan import BECOMES, CHANGED, GONE, KNOWN, NEW, REWRITTEN, Plan
from trickbook.pipelines.importing.staging import Stage
from trickbook.pipelines.importing.stored_deals import matches_of, seeded_twins, unseeded_deals
from trickbook.pipelines.readers.deal_scoring import pair_text
from trickbook.pipelines.store.database import Connection

_Way: TypeAlias = Callable[[ComparedMatch, ComparedMatch], Likeness | None]
_OTHER_LABELS = later("The deals of “{new}” are stored already as “{old}”, so they are not counted again.")
TOO_MANY_FOR_CHANCE = 4  # equal deals
_CORRECTION = later("this looks like a correction of a stored deal, so it is not counted again.")


class _MatchPair(NamedTuple):
    stored: ComparedMatch
    new: ComparedMatch
    likeness: Likeness

    @property
    def has_other_labels_or_rules(self) -> bool:
        return self.stored.whose.cohort != self.new.whose.cohort or _is_renamed(
            self.stored.whose, self.new.whose
        )


def _is_renamed(old: Attribution, new: Attribution) -> bool:
    return not old.identity.allows(new.identity)


def _alike(stored: ComparedMatch, new: ComparedMatch, same_file: bool = False) -> Likeness | None:
    if _is_renamed(stored.whose, new.whose):
        return None
    same_labels = stored.whose.identity == new.whose.identity and new.whose.identity.is_telling
    return compare(stored.deals, new.deals, same_labels, same_file)


def _renamed(stored: ComparedMatch, new: ComparedMatch) -> Likeness | None:
    return compare_renamed(stored.deals, new.deals) if _is_renamed(stored.whose, new.whose) else None


def recognise(connection: Connection | None, stage: Stage, similar: str, earlier: int | None) -> Plan:
    """Without a connection, nothing is stored yet. `earlier` is a source that was made of the same bytes."""
    plan, index = Plan.all_new(len(stage.index)), stage.index
    if not len(index):
        return plan
    seeded, unseeded = index[index["seeded"]], index[~index["seeded"]]
    _find_repeats(plan, seeded, unseeded)
    if connection is None:
        return plan
    old, cohorts = unseeded_deals(connection), dict(enumerate(stage.cohorts))
    runs = {cohort: key for key, cohort in old.cohorts.items() if cohort.seed is not None}
    for number, cohort in cohorts.items():
        if cohort in runs:
            deals = seeded[(seeded["cohort"] == number) & (plan.fate[seeded.index] == NEW)]
            _recognise_seeded(plan, deals, seeded_twins(connection, runs[cohort], deals))
    if len(old.deals) and len(unseeded):
        new = DealSet(unseeded, stage.labels, cohorts, old.aliases)
        _DealMatcher(plan, old, new, similar, matches_of(connection, earlier)).run()
        fresh = unseeded[unseeded["cards"] & (plan.fate[unseeded.index] == NEW)]
        alike = old.deals["fingerprint"][old.deals["cohort"].isin(old.cohorts_like(new))]
        if fresh["fingerprint"].isin(alike).any():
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
    cohorts = dict(enumerate(stage.cohorts))
    theirs = stored.deals["cohort"].map({key: each.competition or "" for key, each in stored.cohorts.items()})
    own = deals["cohort"].map({key: each.competition or "" for key, each in cohorts.items()})
    for competition in own.unique():
        if len(others := stored.deals[theirs != competition]):
            old = DealSet(others, stored.labels, _in_one_competition(stored.cohorts), stored.aliases)
            new = DealSet(
                deals[own == competition], stage.labels, _in_one_competition(cohorts), stored.aliases
            )
            _DealMatcher(plan, old, new, "keep", matches_of(connection, earlier)).run()
    slots = stored.deals["match"].where(stored.deals["match"] != LOOSE, -stored.deals["deal_id"])
    twins = pd.DataFrame({"slot": slots, "competition": theirs}).set_axis(stored.deals["deal_id"])
    return deals.assign(twin=plan.twin[deals.index]).join(twins, on="twin")


def _in_one_competition(cohorts: Mapping[int, Cohort]) -> dict[int, Cohort]:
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
    def __init__(
        self, plan: Plan, old: DealSet, new: DealSet, similar: str, from_same_file: Iterable[int]
    ) -> None:
        self._plan, self._old, self._new, self._similar = plan, old, new, similar
        self._stored = StoredMatches(old, from_same_file)

    def run(self) -> None:
        stored, claim = self._stored, self._claim
        # The surest ways first, so that a match which is merely like a stored one cannot claim it.
        others = [new for new in matches_in(self._new) if not claim(new, stored.copies_of(new), _alike)]
        searches = ((new, stored.candidates_for(new)) for new in others)
        left = [(new, candidates) for new, candidates in searches if not claim(new, candidates, _alike)]
        read_again = partial(_alike, same_file=True)
        left = [
            (new, candidates)
            for new, candidates in left
            if not claim(new, stored.from_same_file(new), read_again)
        ]
        for new, candidates in left:
            is_claimed = claim(new, filter(stored.is_unclaimed, candidates), _renamed)
            if not is_claimed and any(resembles(each.deals, new.deals) for each in candidates):
                self._plan.note(
                    tr(
                        "A match is much like a stored one, but counts as another. If they are one, undo the older import."
                    )
                )
        self._pair_loose_deals()

    def _claim(self, new: ComparedMatch, candidates: Iterable[ComparedMatch], way: _Way) -> bool:
        found = [_MatchPair(stored, new, likeness) for stored in candidates if (likeness := way(stored, new))]
        if not found:
            return False
        best = max(found, key=lambda each: (len(each.likeness.same), -each.likeness.changes))
        self._list_differences(best.stored.whose, new.whose)
        for text in _changed_deals(best):
            self._plan.differs(text)
        if self._similar != "keep both" or not (best.likeness.changes or best.has_other_labels_or_rules):
            self._stored.take(best.stored)
            self._join(best)
        return True

    def _list_differences(self, old: Attribution, new: Attribution) -> None:
        if _is_renamed(old, new):
            self._plan.differs(_about_labels(CHANGED, old, new), disputed=False)
        if old.cohort != new.cohort:
            self._plan.differs(
                tr(CHANGED, old=old.cohort.rules.title, new=new.cohort.rules.title), disputed=False
            )

    def _join(self, pair: _MatchPair) -> None:
        (stored, new, likeness), plan = pair, self._plan
        before, now = stored.whose.labels, new.whose.labels
        plan.match_ids[new.key] = stored.key
        if now.filled_from(before) != now:
            plan.match_labels[new.key] = before
        undecided = self._similar != "replace" and (likeness.changes or pair.has_other_labels_or_rules)
        only_deals_differ = undecided and not pair.has_other_labels_or_rules
        fate = KNOWN if only_deals_differ else self._fate_of_known(stored.whose, new.whose)
        plan.settle(new.ids[list(likeness.same)], fate, stored.ids[list(likeness.same.values())])
        if undecided:
            self._hold_back(pair)
            return
        plan.dropped += stored.ids[likeness.dropped].tolist()
        if _is_renamed(stored.whose, new.whose) or before.filled_from(now) != before:
            others = set(range(len(stored.ids))).difference(likeness.same.values(), likeness.dropped)
            plan.relabelled |= dict.fromkeys(stored.ids[sorted(others)].tolist(), now.filled_from(before))
        for position, twin in zip(likeness.changed, likeness.dropped, strict=False):
            plan.twin[new.ids[position]] = stored.ids[twin]
        if likeness.changes:
            name = _caption(stored.whose.labels)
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

    def _fate_of_known(self, old: Attribution, new: Attribution) -> int:
        plan, replaces = self._plan, self._similar == "replace"
        if _is_renamed(old, new):
            plan.note(_about_labels(BECOMES if replaces else _OTHER_LABELS, old, new))
        if old.cohort != new.cohort and replaces:
            plan.note(tr("Stored deals are put under the rules {rules}.", rules=new.cohort.rules.name))
        elif old.cohort != new.cohort:
            plan.note(tr("These deals are stored under the rules {rules}.", rules=old.cohort.rules.name))
        if old.cohort != new.cohort or _is_renamed(old, new):
            return REWRITTEN if replaces else KNOWN
        if old.labels.filled_from(new.labels) == old.labels:
            return KNOWN
        plan.note(tr("The players, date or name are added to deals that were stored without them."))
        return REWRITTEN

    def _pair_loose_deals(self) -> None:
        plan, (equal, corrected) = self._plan, pair_loose_deals(self._old, self._new)
        for _, pairs in equal.groupby(["cohort_old", "labels_old", "cohort", "labels"]):
            old = self._old.attribution(pairs["cohort_old"].iloc[0], pairs["labels_old"].iloc[0])
            new = self._new.attribution(pairs["cohort"].iloc[0], pairs["labels"].iloc[0])
            self._list_differences(old, new)
            if not (_is_renamed(old, new) and self._similar == "keep both"):
                fate = self._fate_of_known(old, new)
                plan.settle(pairs.index.to_numpy(), fate, pairs["deal_id"].to_numpy())
        if len(corrected):
            text = trn(
                "{count} deal has the cards of a stored one, but differs from it.",
                "{count} deals have the cards of stored ones, but differ from them.",
                len(corrected),
            )
            plan.differs(text)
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
    name = _caption(stored.whose.labels)
    return [f"{name}: {text}" if name else text for text in texts]


def _deal_caption(match: ComparedMatch, position: int) -> str:
    score = pair_text(match.scores[position])
    return tr("Deal {number} ({score})", number=int(match.column("deal_no")[position]), score=score)


def _about_labels(message: str, old: Attribution, new: Attribution) -> str:
    return tr(message, old=_caption(old.labels), new=_caption(new.labels.filled_from(old.labels)))


def _caption(labels: Labels) -> str:
    day = labels.played_on and labels.played_on.isoformat()
    return listed(filter(None, (labels.match_name, day, *labels.teams)))
