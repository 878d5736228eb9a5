"""The questions that any import may have, beside those of its reader, and the flags that answer them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from trickbook.engine.errors import AmbiguousError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import tr, trn
from trickbook.pipelines.house_rules import rules_title
from trickbook.pipelines.importing.report import Options
from trickbook.pipelines.readers.log import DEALS, RESULTS
from trickbook.pipelines.readers.questions import Question
from trickbook.pipelines.readers.text import ENCODINGS

RULES, ENCODING, HOLDS, SIMILAR, REPEATS = "rules", "encoding", "holds", "similar", "repeats"
_MOST_DIFFERENCES = 8


class Flag(NamedTuple):
    """A field of `Options` that answers a question, whether or not the file raises it."""

    field: str
    values: Mapping[str, object] | None  # for each answer, or None if any text is one


FLAGS = {
    RULES: Flag("rules", None),
    ENCODING: Flag("encoding", None),
    HOLDS: Flag("holds", {DEALS: DEALS, RESULTS: RESULTS}),
    "pit-in-roem": Flag("pit_in_roem", {"yes": True, "no": False}),
    SIMILAR: Flag("similar", {"replace": "replace", "keep": "keep", "both": "keep both"}),
}


def with_flags_and_answers(options: Options) -> Options:
    """With each answer in its field, and each such field among the answers. An answer overrules a field."""
    answers = dict(options.answers)
    fields: dict[str, Any] = {}
    for name, (field, values) in FLAGS.items():
        if name in answers:
            fields[field] = values[answers[name]] if values else answers[name]
        for answer, value in (values or {}).items():
            if value == getattr(options, field):
                answers.setdefault(name, answer)
    return replace(options, answers=answers, **fields)


def unanswered(questions: Sequence[Question]) -> AmbiguousError:
    waiting = trn(
        "Nothing is stored until {count} question is answered.",
        "Nothing is stored until {count} questions are answered.",
        len(questions),
    )
    return AmbiguousError("\n".join([waiting, *(question.text for question in questions)]))


def which_rules(fitting: Sequence[str], saved: Mapping[str, Rules]) -> Question:
    presets = {name: Rules.of(name) for name in fitting}
    games = {rules.game for rules in presets.values()}
    answers = {
        name: rules_title(rules, saved, spelt_out=True)
        for name, rules in (presets | dict(saved)).items()
        if rules.game in games
    }
    return Question(RULES, tr("Which rules were played? The file does not show it."), answers)


def which_encoding() -> Question:
    return Question(ENCODING, tr("Encoding"), {name: tr(title) for name, title in ENCODINGS.items()})


def deals_or_results() -> Question:
    answers = {DEALS: tr("Deals"), RESULTS: tr("Totals of matches or evenings")}
    return Question(HOLDS, tr("The sheet holds"), answers)


def which_version(differences: Sequence[str]) -> Question:
    lines = list(differences[:_MOST_DIFFERENCES])
    if more := len(differences[_MOST_DIFFERENCES:]):
        lines.append(trn("And {count} more difference.", "And {count} more differences.", more))
    answers = {
        "replace": tr("This file: it corrects what is stored"),
        "keep": tr("What is stored: add only what is new"),
        "both": tr("Both: these are other games, and all of them count"),
    }
    return Question(
        SIMILAR, "\n".join([tr("This file differs from what is stored. Which is right?"), *lines]), answers
    )


def which_repeat() -> Question:
    answers = {"first": tr("Only the first counts"), "both": tr("Both count")}
    return Question(REPEATS, tr("The file has two results for the same players and round."), answers)
