"""An export has each player under the name that the standings give them, so its reader needs no list of spellings."""

from collections.abc import Mapping
from dataclasses import replace

import pyarrow as pa

from trickbook.pipelines.batch import SEATING, Batch
from trickbook.pipelines.store.results import StoredResult

_PLAYERS = tuple(column for column in SEATING if column.startswith("player"))


def deals_under_merged_names(batch: Batch, merged: Mapping[str, str]) -> Batch:
    labels = batch.labels
    if labels is None or not merged or batch.cohort.made_up or batch.cohort.seed is not None:
        return batch
    written = list(zip(*(labels[column].to_pylist() for column in _PLAYERS), strict=True))
    renamed = {players: _renamed(players, merged) for players in set(written)}
    for seat, column in enumerate(_PLAYERS):
        names = pa.array([renamed[players][seat] for players in written], pa.string())
        labels = labels.drop_columns(column).append_column(column, names)
    return replace(batch, labels=labels)


def result_under_merged_names(result: StoredResult, merged: Mapping[str, str]) -> StoredResult:
    record = result.record
    if not merged or record.cohort.made_up:
        return result
    players, teams = record.seating[: len(_PLAYERS)], record.seating[len(_PLAYERS) :]
    return result._replace(record=record._replace(seating=(*_renamed(players, merged), *teams)))


def _renamed(players: tuple[str | None, ...], merged: Mapping[str, str]) -> tuple[str | None, ...]:
    """Two spellings at one table stay as written, since an import refuses a player who has two seats."""
    names = [merged.get(player or "", player) for player in players]
    return tuple(name if names.count(name) == 1 else old for name, old in zip(names, players, strict=True))
