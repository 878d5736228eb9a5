"""Matches as they are compared, and a quick way to the stored ones that a new match might be."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from trickbook.engine.core.records import Array
from trickbook.pipelines.batch import Cohort
from trickbook.pipelines.importing.labels import Identity, Labels
from trickbook.pipelines.importing.match_comparison import DealList
from trickbook.pipelines.importing.match_groups import LOOSE

_COLUMNS = ("deal_no", "fingerprint", "rough_fingerprint")
_MOST_CANDIDATES = 12
_MOST_RENAMED = 3  # candidates with other labels
_MOST_WITH_ONE_FINGERPRINT = 1000


class Attribution(NamedTuple):
    """Whose deals they are, and under which rules."""

    cohort: Cohort
    labels: Labels
    identity: Identity

    @property
    def kind(self) -> object:
        return _comparable_kind(self.cohort)


@dataclass
class DealSet:
    """The stored deals, or those of a file."""

    deals: pd.DataFrame  # with the columns of a stage's index
    labels: list[Labels]
    cohorts: Mapping[int, Cohort]
    aliases: Mapping[str, str]
    _identities: dict[int, Identity] = field(default_factory=dict)

    def attribution(self, cohort: int, labels: int) -> Attribution:
        if labels not in self._identities:
            self._identities[labels] = Identity.of(self.labels[labels], self.aliases)
        return Attribution(self.cohorts[cohort], self.labels[labels], self._identities[labels])

    def cohorts_like(self, other: "DealSet") -> list[int]:
        kinds = set(map(_comparable_kind, other.cohorts.values()))
        return [key for key, cohort in self.cohorts.items() if _comparable_kind(cohort) in kinds]


class ComparedMatch(NamedTuple):
    key: int
    ids: Array  # deal ids if it is stored, and else positions in the stage's index
    whose: Attribution
    columns: Array  # by _COLUMNS, in one array since there may be a million matches
    scores: Array
    uncertain: bool
    finished: bool

    def column(self, name: str) -> Array:
        return self.columns[:, _COLUMNS.index(name)]

    @property
    def deals(self) -> DealList:
        numbers, fingerprints, rough_fingerprints = self.columns.T.tolist()
        return DealList(
            numbers, fingerprints, rough_fingerprints, self.scores.T.tolist(), self.uncertain, self.finished
        )


def _comparable_kind(cohort: Cohort) -> object:
    """Deals can be the same under other rules, but not in another game or competition, with other bots, or if only one is made up."""
    return cohort.rules.game, cohort.bots, cohort.made_up, cohort.competition


def matches_in(deal_set: DealSet) -> Iterator[ComparedMatch]:
    deals = deal_set.deals[deal_set.deals["match"] != LOOSE].sort_values(["match", "deal_no"])
    ids = deals.get("deal_id", deals.index).to_numpy()
    columns = np.stack([deals[name].to_numpy(np.uint64) for name in _COLUMNS], axis=1)
    scores = deals[["score_a", "score_b"]].to_numpy(np.int16)
    keys, cohorts, labels, uncertain = (
        deals[name].to_numpy() for name in ("match", "cohort", "labels", "uncertain")
    )
    ends = deals["ends_match"].to_numpy() if "ends_match" in deals else np.zeros(len(deals), bool)
    for start, stop in pairwise(np.flatnonzero(np.diff(keys, prepend=LOOSE, append=LOOSE)).tolist()):
        yield ComparedMatch(
            int(keys[start]),
            ids[start:stop],
            deal_set.attribution(cohorts[start], labels[start]),
            columns[start:stop],
            scores[start:stop],
            bool(uncertain[start:stop].any()),
            bool(ends[start:stop].any()),
        )


class StoredMatches:
    """The stored matches. Each can be claimed by one match of a file."""

    def __init__(self, deal_set: DealSet, from_same_file: Iterable[int]) -> None:
        self._deals = deal_set.deals
        self._matches = {match.key: match for match in matches_in(deal_set)}
        self._from_same_file = {key: None for key in from_same_file if key in self._matches}
        self._copies: dict[int, list[int]] = defaultdict(list)
        self._by_identity: dict[Identity, list[int]] = defaultdict(list)
        for match in self._matches.values():
            self._copies[hash((match.columns.tobytes(), match.whose.identity))].append(match.key)
            if match.whose.identity.is_telling:
                self._by_identity[match.whose.identity].append(match.key)

    def take(self, match: ComparedMatch) -> None:
        del self._matches[match.key]
        self._from_same_file.pop(match.key, None)

    def is_unclaimed(self, match: ComparedMatch) -> bool:
        return match.key in self._matches

    def from_same_file(self, new: ComparedMatch) -> list[ComparedMatch]:
        """The first unclaimed matches that an earlier import of the very same bytes gave."""
        return self._unclaimed(list(islice(self._from_same_file, _MOST_CANDIDATES)), new)

    def copies_of(self, new: ComparedMatch) -> list[ComparedMatch]:
        keys = self._copies.get(hash((new.columns.tobytes(), new.whose.identity)), [])
        while keys and keys[-1] not in self._matches:
            keys.pop()
        return self._unclaimed(keys[-_MOST_CANDIDATES:], new)

    def candidates_for(self, new: ComparedMatch) -> list[ComparedMatch]:
        """Those with its labels, and those that have most deals in common with it."""
        rough_fingerprints, keys = self._by_rough_fingerprint
        wanted = np.unique(new.column("rough_fingerprint"))
        starts = rough_fingerprints.searchsorted(wanted, "left")
        stops = rough_fingerprints.searchsorted(wanted, "right")
        votes: Counter[int] = Counter()
        for start, stop in zip(starts.tolist(), stops.tolist(), strict=True):
            votes.update(keys[max(start, stop - _MOST_WITH_ONE_FINGERPRINT) : stop].tolist())
        ranked = self._unclaimed([key for key, _ in votes.most_common(20 * _MOST_CANDIDATES)], new)
        allowed = [match for match in ranked if match.whose.identity.allows(new.whose.identity)]
        namesakes = self._unclaimed(self._by_identity.get(new.whose.identity, [])[-_MOST_CANDIDATES:], new)
        return namesakes + allowed[:_MOST_CANDIDATES] + ranked[:_MOST_RENAMED]

    @cached_property
    def _by_rough_fingerprint(self) -> tuple[Array, Array]:
        columns = ["rough_fingerprint", "match"]
        deals = self._deals[columns].drop_duplicates().sort_values(columns)
        return deals["rough_fingerprint"].to_numpy(), deals["match"].to_numpy()

    def _unclaimed(self, keys: list[int], new: ComparedMatch) -> list[ComparedMatch]:
        found = (self._matches[key] for key in keys if key in self._matches)
        return [match for match in found if match.whose.kind == new.whose.kind]
