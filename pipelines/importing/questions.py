"""An import's own questions, and the flags that answer them. The readers add those about a sheet's layout."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from trickbook.engine.errors import AmbiguousError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, listed, tr, trn
from trickbook.pipelines.competitions import competition_title
from trickbook.pipelines.house_rules import rules_title
from trickbook.pipelines.readers.reading import DEALS, HOLDS, RESULTS, Findings, Options, Question
from trickbook.pipelines.readers.text import ENCODINGS

RULES, ENCODING, SIMILAR, REPEATS = "rules", "encoding", "similar", "repeats"
ELSEWHERE, SEASON, OTHER_GAMES = "elsewhere", "season", "other-games"
ABOUT_THE_STORED = (SIMILAR, ELSEWHERE, SEASON, OTHER_GAMES)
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
    SIMILAR: Flag("similar", {"replace": "replace", "update": "update", "keep": "keep", "both": "keep both"}),
}


def with_flags_and_answers(options: Options) -> Options:
    """Make `answers` and the fields in FLAGS say the same. Where they differ, the answer wins."""
    answers = dict(options.answers)
    fields: dict[str, Any] = {}
    for name, (field, values) in FLAGS.items():
        if name in answers:
            fields[field] = values[answers[name]] if values else answers[name]
        for answer, value in (values or {}).items():
            if value == getattr(options, field):
                answers.setdefault(name, answer)
    return replace(options, answers=answers, **fields)


def require_answers(findings: Findings) -> None:
    if findings.open_questions:
        raise unanswered(findings.open_questions)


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


def which_version(differences: Sequence[str], *, lacks_some: bool, shares_little: bool) -> Question:
    lines = list(differences[:_MOST_DIFFERENCES])
    if more := len(differences[_MOST_DIFFERENCES:]):
        lines.append(trn("And {count} more difference.", "And {count} more differences.", more))
    if shares_little:
        lines.append(
            tr("Most scores differ. If this is a drive or another season, give it a competition of its own.")
        )
    answers = {
        "replace": tr("This file: it corrects what is stored"),
        "update": tr("This file, but keep what it no longer has"),
        "keep": tr("What is stored: add only what is new"),
        "both": tr("Both: these are other games in the same competition"),
    }
    if not lacks_some:
        del answers["update"]
    return Question(
        SIMILAR, "\n".join([tr("This file differs from what is stored. Which is right?"), *lines]), answers
    )


def which_competition(
    deals: int, results: int, theirs: Iterable[str | None], own: Iterable[str | None]
) -> Question:
    there, here = (listed(map(competition_title, names)) for names in (theirs, own))
    counts = [trn("{count} deal", "{count} deals", deals)] * bool(deals)
    counts += [trn("{count} result", "{count} results", results)] * bool(results)
    answers = {
        "leave": tr("In “{competition}”, as they do now", competition=there),
        "move": tr("In “{competition}”: move them", competition=here),
        "both": tr("In both: these are other games, which only look the same"),
    }
    text = tr(
        "This file has games that are stored under “{competition}” already ({counts}). Where do they count?",
        competition=there,
        counts=listed(counts),
    )
    return Question(ELSEWHERE, text, answers)


def which_season(season: str, stored: str, competition: str | None) -> Question:
    if not season:
        text = later("Evenings with these names are stored already, with other totals. Is this a new season?")
    elif stored:
        text = later(
            "This sheet is of the season {season}, and the stored evenings without dates are of {stored}."
        )
    else:
        text = later(
            "This sheet is of the season {season}, and the stored evenings without dates seem to be of another."
        )
    answers = {
        "new": tr("A new season: keep it apart, as the competition “{name}”", name=competition),
        "same": tr("The title is wrong: it is the same season")
        if season
        else tr("No, it is the same season"),
    }
    return Question(SEASON, tr(text, season=season, stored=stored), answers, layout=season)


def which_games(evenings: Sequence[str], competition: str) -> Question:
    text = tr(
        "On {evenings} these players have results already, which do not agree with this file's. "
        "If it is a drive or another competition, choose that competition.",
        evenings=listed(evenings[:_MOST_DIFFERENCES]),
    )
    answers = {
        "apart": tr("Other games: keep them apart, as the competition “{name}”", name=competition),
        "together": tr("The same evening: add the rounds, and let an evening's total stand"),
    }
    return Question(OTHER_GAMES, text, answers)


def which_repeat() -> Question:
    answers = {"first": tr("Only the first counts"), "both": tr("Both count")}
    return Question(REPEATS, tr("The file has two results for the same players and round."), answers)
