"""Pairing a file's loose deals, which belong to no match, with stored ones."""

from collections import defaultdict
from itertools import starmap

import numpy as np
import pandas as pd

from trickbook.pipelines.importing.candidates import DealSet
from trickbook.pipelines.importing.labels import Identity
from trickbook.pipelines.importing.match_groups import LOOSE

_MOST_OF_A_SOURCE = 0.8
_FEWEST_RENAMED = 6
_MOST_TRIED = 200

_Kind = tuple[object, Identity]


def pair_loose_deals(old: DealSet, new: DealSet) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The new deals that equal a stored one, and those that have its cards but differ otherwise.

    Both are rows of the stage's index, with the stored deal's columns beside them.
    """
    kinds: dict[_Kind, int] = {}
    stored, fresh = _loose(old, kinds), _loose(new, kinds)
    equal = _pair_off(stored, fresh, "fingerprint", list(kinds))
    if len(equal) < len(fresh):
        # Results without cards often agree by chance, so one file has to take in most of the other.
        shares = equal["source_id"].value_counts() / stored["source_id"].value_counts()
        equal = equal[equal["cards"] | (equal["source_id"].map(shares) >= _MOST_OF_A_SOURCE)]
    equal = pd.concat([equal, _renamed(stored, fresh[~fresh.index.isin(equal.index)], equal, list(kinds))])
    stored = stored[~stored["deal_id"].isin(equal["deal_id"])]
    return equal, _pair_off(
        stored, fresh[fresh["cards"] & ~fresh.index.isin(equal.index)], "rough_fingerprint", list(kinds)
    )


def _renamed(
    stored: pd.DataFrame, fresh: pd.DataFrame, taken: pd.DataFrame, kinds: list[_Kind]
) -> pd.DataFrame:
    """Equal deals under other players or another date. Without cards, only a whole file shows that."""
    nameless = [(pool, Identity(None, None, None, None)) for pool, _ in kinds]
    pairs = _pair_off(stored[~stored["deal_id"].isin(taken["deal_id"])], fresh, "fingerprint", nameless)
    counts = pairs["source_id"].value_counts()
    enough = (stored["source_id"].value_counts()).clip(lower=len(fresh))
    is_copy = pairs["source_id"].map(counts) >= pairs["source_id"].map(enough).clip(lower=_FEWEST_RENAMED)
    return pairs[pairs["cards"] | is_copy]


def _loose(side: DealSet, kinds: dict[_Kind, int]) -> pd.DataFrame:
    wanted = ["cohort", "labels", "fingerprint", "rough_fingerprint", "cards", "deal_id", "source_id"]
    deals = side.deals.filter(wanted)[side.deals["match"] == LOOSE]
    groups = deals.groupby(["cohort", "labels"], sort=False)
    whose = starmap(side.attribution, groups.size().index)
    codes = [kinds.setdefault((each.kind, each.identity), len(kinds)) for each in whose]
    return deals.assign(kind=np.array(codes, np.int32)[groups.ngroup().to_numpy(int)])


def _pair_off(stored: pd.DataFrame, fresh: pd.DataFrame, by: str, kinds: list[_Kind]) -> pd.DataFrame:
    """Each deal pairs once: with one that has the same labels if it can, and else with one that allows them."""
    stored, fresh = stored[stored[by].isin(fresh[by])], fresh[fresh[by].isin(stored[by])]
    old, new = (
        deals[[by, "kind"]].assign(turn=deals.groupby([by, "kind"]).cumcount()).reset_index(names=name)
        for deals, name in ((stored, "twin"), (fresh, "position"))
    )
    exact = new.merge(old, on=[by, "kind", "turn"])[["position", "twin"]].to_numpy()
    rest = _pair_loosely(
        old[~old["twin"].isin(exact[:, 1])], new[~new["position"].isin(exact[:, 0])], by, kinds
    )
    positions, twins = np.concatenate([exact, np.array(rest, int).reshape(-1, 2)]).T
    columns = stored[["deal_id", "source_id", "cohort", "labels"]].reindex(twins).set_axis(positions)
    return (
        fresh[["cohort", "labels", "cards"]]
        .reindex(positions)
        .join(columns.rename(columns={"cohort": "cohort_old", "labels": "labels_old"}))
    )


def _pair_loosely(old: pd.DataFrame, new: pd.DataFrame, by: str, kinds: list[_Kind]) -> list[tuple[int, int]]:
    waiting, pairs = defaultdict(list), []
    for twin, each, kind in zip(old["twin"], old[by], old["kind"], strict=True):
        waiting[each].append((twin, *kinds[kind]))
    for position, each, kind in zip(new["position"], new[by], new["kind"], strict=True):
        pool, identity = kinds[kind]
        for turn, (twin, its_pool, its_identity) in enumerate(waiting[each][:_MOST_TRIED]):
            if pool == its_pool and identity.allows(its_identity):
                pairs.append((position, twin))
                del waiting[each][turn]
                break
    return pairs
