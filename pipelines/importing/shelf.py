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
from trickbook.pipelines.importing.grouping import LOOSE
from trickbook.pipelines.importing.labels import Identity, Labels
from trickbook.pipelines.importing.likeness import Sheet

_MOST_CANDIDATES = 12
_MOST_WITH_ONE_GIST = 1000


@dataclass
class Side:
    """The stored deals, or those of a file."""

    deals: pd.DataFrame
    labels: list[Labels]
    cohorts: Mapping[int, Cohort]
    aliases: Mapping[str, str]
    _identities: dict[int, Identity] = field(default_factory=dict)

    def identity(self, labels: int) -> Identity:
        if labels not in self._identities:
            self._identities[labels] = Identity.of(self.labels[labels], self.aliases)
        return self._identities[labels]

    def kind(self, cohort: int, labels: int) -> tuple[object, Identity]:
        return _pool(self.cohorts[cohort]), self.identity(labels)


class Match(NamedTuple):
    key: int
    ids: Array  # deal ids if it is stored, and else positions in the stage's index
    cohort: Cohort
    labels: Labels
    identity: Identity
    columns: Array  # numbers, prints and gists, kept compact since there may be a million
    scores: Array
    uncertain: bool
    finished: bool

    @property
    def sheet(self) -> Sheet:
        numbers, prints, gists = self.columns.T.tolist()
        return Sheet(numbers, prints, gists, self.scores.T.tolist(), self.uncertain, self.finished)


def _pool(cohort: Cohort) -> object:
    """Deals can be the same under other rules, but not in another game or with other bots."""
    return cohort.rules.game, cohort.bots


def matches_in(side: Side) -> Iterator[Match]:
    deals = side.deals[side.deals["match"] != LOOSE].sort_values(["match", "deal_no"])
    ids = deals.get("deal_id", deals.index).to_numpy()
    columns = np.stack([deals[name].to_numpy(np.uint64) for name in ("deal_no", "print", "gist")], axis=1)
    scores = deals[["score_a", "score_b"]].to_numpy(np.int16)
    keys, cohorts, labels, uncertain = (
        deals[name].to_numpy() for name in ("match", "cohort", "labels", "uncertain")
    )
    ends = deals["ends_match"].to_numpy() if "ends_match" in deals else np.zeros(len(deals), bool)
    for start, stop in pairwise(np.flatnonzero(np.diff(keys, prepend=LOOSE, append=LOOSE)).tolist()):
        yield Match(
            int(keys[start]),
            ids[start:stop],
            side.cohorts[cohorts[start]],
            side.labels[labels[start]],
            side.identity(labels[start]),
            columns[start:stop],
            scores[start:stop],
            bool(uncertain[start:stop].any()),
            bool(ends[start:stop].any()),
        )


class Shelf:
    """The stored matches. Each can be claimed by one match of a file."""

    def __init__(self, side: Side, from_same_file: Iterable[int]) -> None:
        self._deals = side.deals
        self._matches = {match.key: match for match in matches_in(side)}
        self._from_same_file = {key: None for key in from_same_file if key in self._matches}
        self._copies: dict[int, list[int]] = defaultdict(list)
        self._by_identity: dict[Identity, list[int]] = defaultdict(list)
        for match in self._matches.values():
            self._copies[hash((match.columns.tobytes(), match.identity))].append(match.key)
            if match.identity.is_telling:
                self._by_identity[match.identity].append(match.key)

    def take(self, match: Match) -> None:
        del self._matches[match.key]
        self._from_same_file.pop(match.key, None)

    def from_same_file(self, new: Match) -> list[Match]:
        """The first unclaimed matches that an earlier import of the very same bytes gave."""
        return self._still_here(list(islice(self._from_same_file, _MOST_CANDIDATES)), new)

    def copies_of(self, new: Match) -> list[Match]:
        keys = self._copies.get(hash((new.columns.tobytes(), new.identity)), [])
        while keys and keys[-1] not in self._matches:
            keys.pop()
        return self._still_here(keys[-_MOST_CANDIDATES:], new)

    def candidates_for(self, new: Match) -> list[Match]:
        """Those with its labels, and those that have most deals in common with it."""
        gists, keys = self._by_gist
        wanted = np.unique(new.columns[:, 2])
        starts, stops = gists.searchsorted(wanted, "left"), gists.searchsorted(wanted, "right")
        votes: Counter[int] = Counter()
        for start, stop in zip(starts.tolist(), stops.tolist(), strict=True):
            votes.update(keys[max(start, stop - _MOST_WITH_ONE_GIST) : stop].tolist())
        ranked = self._still_here([key for key, _ in votes.most_common(20 * _MOST_CANDIDATES)], new)
        allowed = [match for match in ranked if match.identity.allows(new.identity)]
        namesakes = self._still_here(self._by_identity.get(new.identity, [])[-_MOST_CANDIDATES:], new)
        return namesakes + allowed[:_MOST_CANDIDATES] + ranked[:1]

    @cached_property
    def _by_gist(self) -> tuple[Array, Array]:
        deals = self._deals[["gist", "match"]].drop_duplicates().sort_values(["gist", "match"])
        return deals["gist"].to_numpy(), deals["match"].to_numpy()

    def _still_here(self, keys: list[int], new: Match) -> list[Match]:
        found = (self._matches[key] for key in keys if key in self._matches)
        return [match for match in found if _pool(match.cohort) == _pool(new.cohort)]
