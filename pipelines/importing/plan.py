"""What is to become of each deal of a file, given what is stored."""

from dataclasses import dataclass, field

import numpy as np

from trickbook.engine.core.records import Array
from trickbook.engine.language import later
from trickbook.pipelines.importing.labels import Labels

# REWRITTEN is a known deal that is stored again, under other rules or with other labels.
NEW, KNOWN, REWRITTEN, HELD_BACK = range(4)

CHANGED = later("Stored: {old}. In this file: {new}.")
BECOMES = later("What was stored as “{old}” becomes “{new}”.")
GONE = later("Stored: {old}. This file no longer has it.")


@dataclass(kw_only=True)
class Differences:
    """What there is to tell the user, once a file's deals or its results are compared with the stored ones."""

    reasons: dict[int, str] = field(default_factory=dict)  # why a row is held back
    notes: dict[str, None] = field(default_factory=dict)
    differences: dict[str, None] = field(default_factory=dict)  # from what is stored, in words
    is_disputed: bool = False  # a score differs, and not only a name, a date or the rules

    def differs(self, text: str, *, disputed: bool = True) -> None:
        self.differences[text] = None
        self.is_disputed |= disputed

    def note(self, text: str) -> None:
        self.notes[text] = None


@dataclass
class Plan(Differences):
    """The arrays have an item for each row of the stage's index."""

    fate: Array
    twin: Array  # the id of the stored deal that it equals or replaces, or 0
    match_ids: dict[int, int] = field(default_factory=dict)  # of the file's matches that are stored already
    match_labels: dict[int, Labels] = field(default_factory=dict)  # as stored, where the file has fewer
    # Stored deals that the file lacks, such as a row that was corrected by hand, whose match gets other labels.
    relabelled: dict[int, Labels] = field(default_factory=dict)
    dropped: list[int] = field(default_factory=list)
    renumbered: dict[int, int] = field(default_factory=dict)

    @staticmethod
    def all_new(deals: int) -> "Plan":
        return Plan(np.full(deals, NEW, np.int8), np.zeros(deals, np.int64))

    @property
    def outgoing(self) -> list[int]:
        """The stored deals that are removed, or stored again in another form."""
        return [*self.dropped, *self.twin[self.fate == REWRITTEN].tolist(), *self.relabelled]

    def count(self, *fates: int) -> int:
        return int(np.isin(self.fate, fates).sum())

    def settle(self, positions: Array | list[int], fate: int, twins: Array | list[int]) -> None:
        self.fate[positions], self.twin[positions] = fate, twins

    def hold_back(self, positions: Array | list[int], reason: str) -> None:
        self.fate[positions] = HELD_BACK
        self.reasons.update(dict.fromkeys(map(int, positions), reason))
