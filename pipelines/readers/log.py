"""What every reader is given, and what it gives back."""

import io
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeAlias

from trickbook.engine.errors import AmbiguousError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import tr
from trickbook.pipelines.readers.limits import LARGEST_FILE, LARGEST_UNPACKED, check_size
from trickbook.pipelines.readers.questions import Question

DEALS, RESULTS = "deals", "results"  # what a sheet may hold
_MOST_NOTES = 100


@dataclass(frozen=True)
class Upload:
    """A file on disk, or the bytes that were uploaded or pasted."""

    name: str
    content: Path | bytes
    largest_unpacked: int = LARGEST_UNPACKED

    @staticmethod
    def at(path: str | os.PathLike[str]) -> "Upload":
        file = Path(path).expanduser()
        name = file.name.encode(errors="replace").decode()
        if file.is_file():
            return Upload(name, file)
        with file.open("rb") as pipe:  # which can be read only once
            return Upload(name, pipe.read(LARGEST_FILE + 1))

    def open(self) -> BinaryIO:
        if isinstance(self.content, Path):
            return self.content.open("rb")
        check_size(self.size)
        return io.BytesIO(self.content)

    @property
    def size(self) -> int:
        return self.content.stat().st_size if isinstance(self.content, Path) else len(self.content)


class Place(NamedTuple):
    row: int  # as a spreadsheet or an editor numbers it
    sheet: str = ""  # only where the file has several

    def __str__(self) -> str:
        if self.sheet:
            return tr("{sheet}, row {row}", sheet=self.sheet, row=self.row)
        return tr("row {row}", row=self.row)


class Row(NamedTuple):
    """One deal or result in the fields of the JSON Lines format, or the reason why it cannot be read."""

    place: Place
    headers: Sequence[str]
    cells: Sequence[str]  # as written, so that the row can be corrected
    fields: Mapping[str, object]
    problem: str = ""
    # The sheet reader knows which rows make up a match. Its fields are parsed already: suits and teams are numbers.
    match: int | None = None


class Layout(NamedTuple):
    """A sheet's columns, and what each was taken to hold ("" for nothing)."""

    headers: tuple[str, ...]
    roles: tuple[str, ...]
    examples: tuple[str, ...]
    signature: str  # what a mapping is remembered by; "" for a sheet without a header
    mapped: bool  # the user has had a say in the roles
    teams: tuple[str, ...] = ()  # where their names are the headers of their figures

    @property
    def margin(self) -> int:
        """The columns before the first header, which a remembered mapping leaves out."""
        return next((index for index, header in enumerate(self.headers) if header), 0)


@dataclass(frozen=True)
class Reading:
    """How a file is to be read: all that the user has said about it."""

    rules: Rules | None = None
    mapping: Mapping[str, str] = field(default_factory=dict)  # a column's header or number, to its role
    remembered: Mapping[str, Sequence[str]] = field(default_factory=dict)  # roles, by signature
    corrections: Mapping[Place, Sequence[str]] = field(default_factory=dict)
    players: Sequence[str | None] = ()
    pit_in_roem: bool | None = None  # where the user has not said, the reader settles it
    settings: Mapping[str, object] = field(default_factory=dict)  # those of `rules` that the user set
    teams: Mapping[str, str] = field(default_factory=dict)  # a team as written, to how it should be
    on_trial: bool = False  # the rules are a guess, so nothing that disagrees with them may be let through
    played_on: date | None = None  # which overrules a date that only stands in a boom's title
    holds: str | None = None  # DEALS or RESULTS, where the user has said which
    answers: Mapping[str, str] = field(default_factory=dict)  # by the id of their question
    remembered_answers: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by layout and id


@dataclass
class Findings:
    """What a reader noticed in one pass over a file."""

    notes: list[str] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    needs_rules: bool = False
    reasons: list[tuple[str, str]] = field(default_factory=list)  # a part of a sheet, and why it was read so
    guessed_encoding: str = ""
    doubtful_teams: dict[str, tuple[str, ...]] = field(default_factory=dict)  # as written, to the names read
    is_guesswork: bool = False  # nothing says what the teams' columns hold
    unlikely_deals: int = 0  # that were read only since nothing else would fit
    seems_foreign: str = ""  # what the file may be instead, should it turn out to be no score sheet
    position: int = 0  # bytes read so far, where the reader can tell
    questions: dict[str, Question] = field(default_factory=dict)  # all that came up, by id
    answers: dict[str, str] = field(default_factory=dict)  # to those of them that are settled
    # By date or name, the evenings or rounds that the sheet covers with nothing but absences.
    empty_evenings: set[date | str] = field(default_factory=set)
    season: str = ""  # that the sheet's title names, such as 2025-2026

    def ask(self, question: Question, reading: Reading) -> str | None:
        """The user's answer. Without one the reader goes on as best it can, and nothing is stored."""
        self.questions[question.id] = question
        remembered = reading.remembered_answers.get((question.layout, question.id))
        answer = reading.answers.get(question.id, remembered)
        if answer is None or answer not in question.answers:
            return None
        self.answers[question.id] = answer
        return answer

    def assume(self, question: Question, answer: str) -> None:
        """One of the manual's conventions, which the user can change but need not confirm."""
        self.questions[question.id], self.answers[question.id] = question, answer

    @property
    def open_questions(self) -> list[Question]:
        return [each for each in self.questions.values() if each.id not in self.answers]

    def note(self, text: str) -> None:
        if len(self.notes) < _MOST_NOTES and text not in self.notes:
            self.notes.append(text)

    def explain(self, part: object, why: str) -> None:
        if why and len(self.reasons) < _MOST_NOTES and (reason := (str(part), tr(why))) not in self.reasons:
            self.reasons.append(reason)


# An opened file, which can be read any number of times.
Log: TypeAlias = Callable[[Reading, Findings], Iterator[Row]]


class RulesNeededError(AmbiguousError):
    """The file does not say which rules were played."""


class MappingNeededError(AmbiguousError):
    """A column that is needed was not recognised."""


class UnknownEncodingError(AmbiguousError):
    """The bytes may be text, but not in the encoding that was tried."""
