"""What an import says of a file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.readers.log import Place
from trickbook.pipelines.readers.reading import Findings
from trickbook.pipelines.store.results import ResultRecord


class Rejection(NamedTuple):
    place: Place
    reason: str
    headers: Sequence[str] = ()
    cells: Sequence[str] = ()


class MatchTotals(NamedTuple):
    name: str | None
    played_on: date | None
    teams: tuple[str | None, str | None]
    deals: int
    score: tuple[int, int]


@dataclass
class Report(Findings):
    """In a dry run the counts are of what would happen."""

    file: str
    source_id: int | None = None
    imported: int = 0
    duplicates: int = 0
    rejected: list[Rejection] = field(default_factory=list)
    error: TrickbookError | None = None  # why nothing of the file could be stored
    rules: list[Rules] = field(default_factory=list)
    competitions: list[str | None] = field(default_factory=list)  # of people's games
    details: dict[str, int] = field(default_factory=dict)  # how many deals or results there are of each
    matches: list[MatchTotals] = field(default_factory=list)  # the first few
    results: list[ResultRecord] = field(default_factory=list)  # the first few without deals
    replaced: frozenset[int] = frozenset()  # the ids of replaced deals, and of replaced results negated

    @property
    def stored_any(self) -> bool:
        return bool(self.imported or self.duplicates)

    def as_json(self) -> dict[str, object]:
        rejected = [
            {"row": each.place.row, "reason": each.reason}
            | ({"sheet": each.place.sheet} if each.place.sheet else {})
            for each in self.rejected
        ]
        questions = [question.as_json() for question in self.open_questions]
        counts = {"imported": self.imported, "duplicates": self.duplicates, "rejected": rejected}
        found: dict[str, object] = {
            "file": self.file,
            "source_id": self.source_id,
            **counts,
            "notes": self.notes,
        }
        found |= {"error": str(self.error)} if self.error else {}
        return found | {"questions": questions} if questions else found
