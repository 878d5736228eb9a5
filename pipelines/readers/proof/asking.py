"""The questions that sheets of deals and of results have in common."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.cells import words
from trickbook.pipelines.readers.log import Findings, Reading
from trickbook.pipelines.readers.questions import Question
from trickbook.pipelines.readers.sheets.headers import ROLES
from trickbook.pipelines.readers.tables.profile import Profile

LEAVE_OUT, KEEP = "leave-out", "keep"
_MOST_QUESTIONS = 12
_ROLE_GIVES = {
    "ignore": later("Leave it out: it changes no score"),
    "penalty": later("Penalty points, to be taken off"),
    "bonus": later("Extra points, to be added"),
    "carried": later("The total of earlier evenings: it counts in the total, and as no evening"),
    "points": later("The evening's total"),
    "player": later("It is part of the player's name"),
    "player_2": later("It names the partner"),
    "player_3": later("It names the partner"),
    "pit": later("It marks a pit"),
    "nat": later("It marks that the makers went nat"),
    "made": later("It marks that the contract was made"),
    "roem": later("Roem"),
    "revoke": later("It marks a revoke"),
    "doubled": later("It marks a doubled deal"),
    "overruled": later("It marks a deal that is void, or has a penalty: leave those deals out"),
}


@dataclass(frozen=True)
class Asker:
    reading: Reading
    findings: Findings
    layout: str = ""  # the sheets for which answers are remembered

    def for_layout(self, layout: str) -> "Asker":
        return replace(self, layout=layout)

    def ask(self, question_id: str, text: str, answers: Mapping[str, str]) -> str | None:
        return self.findings.ask(Question(question_id, text, answers, self.layout), self.reading)

    def withdraw(self, question_id: str) -> None:
        """The sheet's figures have settled it since it came up."""
        if question_id not in self.findings.answers:
            self.findings.questions.pop(question_id, None)

    def about_column(self, column: Profile, roles: Iterable[str]) -> str | None:
        """Its role. The answers are those of `--map`, which can also give any other."""
        text = tr(
            "What does the column “{name}” hold ({cells})? Nothing on the sheet shows whether it changes a score.",
            name=column.header[:40] or column.index + 1,
            cells=column.example,
        )
        gives = {role: tr(_ROLE_GIVES.get(role) or ROLES[role]) for role in roles}
        return self.ask(column_question(column.header, column.index), text, gives)

    def keeps_row(self, name: str, text: str, keeping: str) -> bool:
        """Past a dozen questions, one answer does for all the other rows."""
        question_id, asked = f"row-{slug(name)}", self.findings.questions
        if question_id not in asked and len(asked) >= _MOST_QUESTIONS:
            more = tr("More rows are in doubt in the same way. What is to be done with them?")
            return (
                self.ask(
                    "other-rows", more, {KEEP: tr("Count them as written"), LEAVE_OUT: tr("Leave them out")}
                )
                == KEEP
            )
        return self.ask(question_id, text, {KEEP: keeping, LEAVE_OUT: tr("Leave it out")}) == KEEP


def column_question(header: str, index: int) -> str:
    return f"column-{slug(header) or index + 1}"


def slug(text: str) -> str:
    return "-".join(word for word in words(text[:60]) if word != "#")
