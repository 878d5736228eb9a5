"""The columnar batch that the simulator and every reader produce, and that the store takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from trickbook.engine.core.deal import Deal, blank_deals
from trickbook.engine.core.records import UNKNOWN, Array, layout
from trickbook.engine.games.rules import Rules

_AGAINST = "against-"


def against(bot: str) -> str:
    """The value of `Cohort.bots` for deals that one person played with three of these bots."""
    return _AGAINST + bot


def opponent_in(played_by: str | None) -> str:
    """The bot that `against` was given, or nothing for any other kind of player."""
    return played_by.removeprefix(_AGAINST) if played_by and played_by.startswith(_AGAINST) else ""


class Cohort(NamedTuple):
    """The rules, and who played under them: people, these bots on this seed, or a person `against` bots."""

    rules: Rules
    bots: str | None = None
    bots_version: int | None = None
    seed: int | None = None
    made_up: bool = False  # people who do not exist, such as the demo's
    competition: str | None = None  # of people; None is the default one

    @property
    def origin(self) -> str:
        """The value of the field `origin` in a log."""
        if self.bots is None:
            return "made-up" if self.made_up else "imported"
        return "played" if opponent_in(self.bots) else "simulated"


SEATING = ("player_0", "player_1", "player_2", "player_3", "team_a", "team_b")
LABELS = pa.schema(
    [("match_id", pa.int64()), ("match_name", pa.string()), ("played_on", pa.date32())]
    + [(name, pa.string()) for name in SEATING]
)


@dataclass(frozen=True)
class Batch:
    cohort: Cohort
    deals: Array  # of `Deal`
    # A row for each deal, with any of the LABELS. The store adds deal_id and source_id when it reads.
    labels: pa.Table | None = None

    @property
    def deal_ids(self) -> list[int]:
        """Of a batch that the store has given."""
        assert self.labels is not None
        return list(self.labels["deal_id"].to_pylist())


_SEQUENCES = {"calls": "calls_made", "plays": "cards_played"}
_FIRST_CHARACTER = 48  # a call or a card is stored as one character, with this added to its number


def _flat_fields() -> dict[str, tuple[str, int | None]]:
    columns: dict[str, tuple[str, int | None]] = {}
    for field in layout(Deal).names or ():
        shape = layout(Deal)[field].shape
        if field in _SEQUENCES or field in _SEQUENCES.values():
            continue
        if shape:
            suffixes = "ab" if shape == (2,) else "0123"
            columns |= {f"{field}_{suffix}": (field, index) for index, suffix in enumerate(suffixes)}
        else:
            columns[field] = field, None
    return columns


_FLAT = _flat_fields()


def _column(deals: Array, name: str) -> Array:
    field, index = _FLAT[name]
    return deals[field] if index is None else deals[field][:, index]


def _unknown(name: str) -> int:
    return 0 if name.startswith(("hands", "score")) else UNKNOWN


def join_deals(parts: Sequence[Array]) -> Array:
    # As bytes: numpy copies records field by field, and loses their type.
    return np.concatenate([np.ascontiguousarray(part).view(np.uint8) for part in parts]).view(layout(Deal))


def to_columns(deals: Array) -> pa.Table:
    """Deals as the columns of deal_rows, with nulls for what is unknown."""
    columns = {}
    for name in _FLAT:
        values = np.ascontiguousarray(_column(deals, name))
        known = deals["passed"] == 0 if name.startswith("score") else values != _unknown(name)
        buffers = [None if known.all() else _validity(known), pa.py_buffer(values)]
        columns[name] = pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)
    for name, length in _SEQUENCES.items():
        columns[name] = _pack(deals[name], deals[length])
    return pa.table(columns)


def from_columns(table: pa.Table) -> Array:
    deals = blank_deals(table.num_rows)
    for name in _FLAT:
        _column(deals, name)[:] = table[name].fill_null(_unknown(name)).to_numpy()
    for name, length in _SEQUENCES.items():
        texts = table[name].fill_null("").to_pylist()
        deals[length] = list(map(len, texts))
        used = np.arange(deals[name].shape[1]) < deals[length][:, None]
        deals[name][used] = np.frombuffer("".join(texts).encode(), np.int8) - _FIRST_CHARACTER
    return deals


def _validity(known: Array) -> pa.Buffer:
    return pa.py_buffer(np.packbits(known, bitorder="little"))


def _pack(items: Array, lengths: Array) -> pa.Array:
    longest = int(lengths.max(initial=0))
    characters = items[:, :longest] + np.int8(_FIRST_CHARACTER)
    if (lengths < longest).any():
        characters = characters[np.arange(longest) < lengths[:, None]]
    offsets = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    buffers = [_validity(lengths > 0), pa.py_buffer(offsets), pa.py_buffer(characters.ravel())]
    return pa.Array.from_buffers(pa.string(), len(lengths), buffers)
