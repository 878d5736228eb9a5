"""What a user can say about a file, and what an import says back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.readers.log import Layout, Place
from trickbook.pipelines.readers.questions import Question
from trickbook.pipelines.store.results import ResultRecord


@dataclass(frozen=True)
class Options:
    rules: str | Rules | None = None  # for deals that name none
    settings: Mapping[str, object] = field(default_factory=dict)
    mapping: Mapping[str, str] = field(default_factory=dict)  # a column's header or number, to its role
    # The role of every column, by the signature of the sheet's layout.
    roles: Mapping[str, Sequence[str]] = field(default_factory=dict)
    corrections: Mapping[Place, Sequence[str]] = field(default_factory=dict)  # cells in place of the file's
    players: Sequence[str | None] = ()  # by seat, for deals that name none
    played_on: date | None = None
    competition: str | None = None  # for people's games that name none
    teams: Mapping[str, str] = field(default_factory=dict)  # as written, to `Anna & Bram`
    pit_in_roem: bool | None = None
    encoding: str | None = None
    holds: str | None = None  # "deals" or "results", for a sheet that could be either
    # What to do with a stored match that differs only a little.
    similar: Literal["ask", "keep", "replace", "update", "keep both"] = "ask"
    answers: Mapping[str, str] = field(default_factory=dict)  # by the id of their question
    may_replace: frozenset[int] | None = None  # the ids of the stored deals that the user saw would change
    nameless: bool = False  # pasted cells have no file name, so name the import by its contents
    strict: bool = False
    dry_run: bool = False
    demo: bool = False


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
class Report:
    """In a dry run the counts are of what would happen."""

    file: str
    source_id: int | None = None
    imported: int = 0
    duplicates: int = 0
    rejected: list[Rejection] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    error: TrickbookError | None = None  # why nothing of the file could be stored
    questions: list[Question] = field(default_factory=list)  # all that came up
    answers: dict[str, str] = field(default_factory=dict)  # by question: given, remembered or default

    rules: list[Rules] = field(default_factory=list)
    competitions: list[str | None] = field(default_factory=list)  # of people's games
    details: dict[str, int] = field(default_factory=dict)  # how many deals or results there are of each
    layouts: list[Layout] = field(default_factory=list)
    matches: list[MatchTotals] = field(default_factory=list)  # the first few
    results: list[ResultRecord] = field(default_factory=list)  # the first few without deals
    lacks_rules: bool = False
    lacks_players: bool = False
    lacks_date: bool = False
    lacks_competition: bool = False
    doubtful_teams: dict[str, tuple[str, ...]] = field(default_factory=dict)  # as written, to the names read
    reasons: list[tuple[str, str]] = field(default_factory=list)  # a part of a sheet, and why it was read so
    replaced: frozenset[int] = frozenset()  # the ids of replaced deals, and of replaced results negated

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if question.id not in self.answers]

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
        return (
            {
                "file": self.file,
                "source_id": self.source_id,
                "imported": self.imported,
                "duplicates": self.duplicates,
                "rejected": rejected,
                "notes": self.notes,
            }
            | ({"error": str(self.error)} if self.error else {})
            | ({"questions": questions} if questions else {})
        )
