"""One pass over a file: what the user has said about it, what is noticed, and what has to be asked."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal, NamedTuple, TypeAlias

from trickbook.engine.games.game import Game
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import tr
from trickbook.pipelines.readers.log import Place, Row, RulesNeededError

HOLDS, DEALS, RESULTS = "holds", "deals", "results"  # a question, and its answers
_MOST_NOTES = 100


@dataclass(frozen=True)
class Options:
    """All that the user has said about a file."""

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
    holds: str | None = None  # DEALS or RESULTS, for a sheet that could be either
    # What to do with a stored match that differs only a little.
    similar: Literal["ask", "keep", "replace", "update", "keep both"] = "ask"
    answers: Mapping[str, str] = field(default_factory=dict)  # by the id of their question
    may_replace: frozenset[int] | None = None  # the ids of the stored deals that the user saw would change
    nameless: bool = False  # pasted cells have no file name, so name the import by its contents
    strict: bool = False
    dry_run: bool = False
    demo: bool = False


class Question(NamedTuple):
    """Ids and answers are for scripts, so they are the same in every language and hold no `=`."""

    id: str
    text: str
    answers: Mapping[str, str]  # each answer, and what it gives in the user's words
    # The signature of the sheets that the answer is remembered for, or "" if it is about this file alone.
    layout: str = ""

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "question": self.text,
            "answers": list(self.answers),
            "gives": dict(self.answers),
        }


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


def what_a_sheet_may_hold() -> dict[str, str]:
    return {DEALS: tr("Deals"), RESULTS: tr("Totals of matches or evenings")}


@dataclass(kw_only=True)
class Findings:
    notes: list[str] = field(default_factory=list)
    reasons: list[tuple[str, str]] = field(default_factory=list)  # a part of a sheet, and why it was read so
    layouts: list[Layout] = field(default_factory=list)
    questions: dict[str, Question] = field(default_factory=dict)  # all that came up, by id
    answers: dict[str, str] = field(default_factory=dict)  # by question: given, remembered or default
    doubtful_teams: dict[str, tuple[str, ...]] = field(default_factory=dict)  # as written, to the names read
    lacks_rules: bool = False
    lacks_players: bool = False
    lacks_date: bool = False
    lacks_competition: bool = False
    is_handwritten: bool = False  # a score sheet or a sheet of results, and not the log format
    is_guesswork: bool = False  # nothing says what the teams' columns hold
    unlikely_deals: int = 0  # that were read only since nothing else would fit
    seems_foreign: str = ""  # what the file may be instead, should it turn out to be no score sheet
    guessed_encoding: str = ""
    position: int = 0  # bytes read so far, where the reader can tell
    # By date or name, the evenings or rounds that the sheet covers with nothing but absences.
    empty_evenings: set[date | str] = field(default_factory=set)
    season: str = ""  # that the sheet's title names, such as 2025-2026

    @property
    def open_questions(self) -> list[Question]:
        return [each for each in self.questions.values() if each.id not in self.answers]

    def withdraw(self, question_id: str) -> None:
        """The sheet's figures have settled it since it came up."""
        if question_id not in self.answers:
            self.questions.pop(question_id, None)


@dataclass(frozen=True)
class Reading:
    rules: Rules | None = None
    options: Options = field(default_factory=Options)
    findings: Findings = field(default_factory=Findings)
    remembered_answers: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by layout and id
    on_trial: bool = False  # the rules are a guess, so nothing that disagrees with them may be let through
    layout: str = ""  # the signature of the sheets that `ask` remembers its answers for

    @property
    def games(self) -> list[Game]:
        """Those that the file may be of."""
        return [game_of(self.rules)] if self.rules else list(GAMES.values())

    def given_rules(self) -> Rules:
        """For what names no rules of its own."""
        self.findings.lacks_rules = True
        if self.rules is None:
            raise RulesNeededError(tr("the deal names no rules. Add them, or give --rules."))
        return self.rules

    def for_layout(self, layout: str) -> "Reading":
        return replace(self, layout=layout)

    def ask(self, question_id: str, text: str, answers: Mapping[str, str]) -> str | None:
        return self.answer_to(Question(question_id, text, answers, self.layout))

    def answer_to(self, question: Question, default: str | None = None) -> str | None:
        """The given, remembered or default answer. Without one the reader goes on as best it can, and nothing is stored."""
        given = self.options.answers.get(question.id)
        earlier = self.remembered_answers.get((question.layout, question.id))
        answer = next((each for each in (given, earlier) if each in question.answers), default)
        self.findings.questions[question.id] = question
        if answer:
            self.findings.answers[question.id] = answer
        if answer and answer == earlier != given:
            text = question.answers[answer]
            self.note(tr("As you answered for an earlier sheet like this one: {answer}", answer=text))
        return answer

    def note(self, text: str) -> None:
        notes = self.findings.notes
        if len(notes) < _MOST_NOTES and text not in notes:
            notes.append(text)

    def explain(self, part: object, why: str) -> None:
        reasons = self.findings.reasons
        if why and len(reasons) < _MOST_NOTES and (reason := (str(part), tr(why))) not in reasons:
            reasons.append(reason)


# An opened file, which can be read any number of times.
Log: TypeAlias = Callable[[Reading], Iterator[Row]]
