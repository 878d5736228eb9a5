from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trickbook.cli.options import AsJson, Database, RulesName, Settings, app, argument, option
from trickbook.cli.output import DONE_IN_PART, FAILED, print_json, progress_bar, say, tell
from trickbook.engine.errors import UnreadableError, UsageError
from trickbook.engine.games.rules import check_options_exist, parse_settings
from trickbook.engine.language import later, listed, number, tr, trn
from trickbook.pipelines.store.database import Store

if TYPE_CHECKING:
    from trickbook.pipelines.importing import Options, Report

_MOST_ROWS_SHOWN = 50
_SHORT_FLAGS = {
    ("similar", "replace"): "--replace",
    ("similar", "both"): "--keep-both",
    ("holds", "deals"): "--deals",
    ("holds", "results"): "--results",
    ("pit-in-roem", "yes"): "--pit-in-roem",
    ("pit-in-roem", "no"): "--no-pit-in-roem",
}


@app.command("import")
def import_(
    files: Annotated[list[Path], argument("FILE", "Logs, sheets or app backups.", readable=False)],
    rules: RulesName = None,
    settings: Settings = None,
    competition: Annotated[
        str | None, option("--competition NAME", "The competition that the games belong to.")
    ] = None,
    mapping: Annotated[
        list[str] | None, option("--map COLUMN=ROLE", "What a column holds, by header or number. Repeatable.")
    ] = None,
    players: Annotated[
        str | None, option("--players A,B,C,D", "For deals that name none. A and C are partners.")
    ] = None,
    day: Annotated[str | None, option("--date DATE", "For deals that have none.")] = None,
    teams: Annotated[
        list[str] | None,
        option("--team 'TEXT=A & B'", "The two players of a team as it is written. Repeatable."),
    ] = None,
    encoding: Annotated[
        str | None, option("--encoding NAME", "Of a text file: cp1252, cp1256, mac-roman, utf-8.")
    ] = None,
    pit_in_roem: Annotated[
        bool | None, option("--pit-in-roem/--no-pit-in-roem", "Whether roem cells include the pit's 100.")
    ] = None,
    as_results: Annotated[
        bool | None, option("--results/--deals", "What a sheet holds, where it could be either.")
    ] = None,
    answers: Annotated[
        list[str] | None, option("--answer ID=ANSWER", "Settle a question that a file raised. Repeatable.")
    ] = None,
    replace: Annotated[bool, option("--replace", "Let this file correct what is stored.")] = False,
    keep_both: Annotated[bool, option("--keep-both", "Store such a match as another one.")] = False,
    strict: Annotated[bool, option("--strict", "Store nothing of a file that has a bad row.")] = False,
    dry_run: Annotated[bool, option("--dry-run", "Check and report, but store nothing.")] = False,
    explain: Annotated[bool, option("--explain", "Say why columns and rows were read as they were.")] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Check and store deals and results from logs, score sheets and app backups."""
    from trickbook.pipelines.importing import Options, Upload, check_answers, import_file
    from trickbook.pipelines.importing.summary import explanation

    if replace and keep_both:
        raise UsageError(tr("Give --replace or --keep-both, not both."))
    options = Options(
        rules=rules,
        settings=parse_settings(settings or []),
        mapping=dict(map(_column_and_role, mapping or [])),
        players=players.split(",") if players else (),
        played_on=_date(day) if day else None,
        competition=competition,
        teams=dict(map(_team_and_players, teams or [])),
        pit_in_roem=pit_in_roem,
        encoding=encoding,
        holds=None if as_results is None else "results" if as_results else "deals",
        similar="replace" if replace else "keep both" if keep_both else "ask",
        answers=dict(map(_id_and_answer, answers or [])),
        strict=strict,
        dry_run=dry_run,
    )
    check_options_exist(options.settings)
    store, reports = Store.at(db), []
    uploads = [Upload.at(file) if file.is_fifo() else file for file in files]  # a pipe can be read only once
    check_answers(store, uploads, options)
    for file in uploads:
        with progress_bar(file.name) as progress:
            reports.append(import_file(store, file, options, progress))
        _add_flags(reports[-1], options)
        reports[-1].notes += explanation(reports[-1]) if explain else []
        _show(reports[-1], dry_run, as_json)
    if as_json:
        print_json({"files": [report.as_json() for report in reports]})
    _finish(store, reports, dry_run)


def _finish(store: Store, reports: list["Report"], dry_run: bool) -> None:
    from trickbook.pipelines.stats.summaries import keep_summaries

    if not any(report.stored_any for report in reports):
        raise typer.Exit(FAILED)
    if not dry_run:
        keep_summaries(store)
    if any(report.rejected or report.error for report in reports):
        raise typer.Exit(DONE_IN_PART)


def _date(text: str) -> date:
    from trickbook.pipelines.readers.dates import read_date

    try:
        return read_date(text)
    except UnreadableError as error:
        raise UsageError(str(error)) from None


def _column_and_role(text: str) -> tuple[str, str]:
    column, equals, role = text.rpartition("=")
    if not equals:
        raise UsageError(
            tr("“{text}” is not a mapping. Write column=role, such as Us=points_a.", text=text[:40])
        )
    return column, role


def _id_and_answer(text: str) -> tuple[str, str]:
    name, equals, answer = text.partition("=")
    if not equals:
        raise UsageError(
            tr("“{text}” is not an answer. Write ID=ANSWER, such as holds=results.", text=text[:40])
        )
    return name.strip(), answer.strip()


def _team_and_players(text: str) -> tuple[str, str]:
    team, _, players = text.rpartition("=")
    names = [name.strip() for name in players.split("&")]
    if not team.strip() or len(names) != 2 or not all(names):
        raise UsageError(
            tr(
                "“{text}” does not name two players. Write it as 'team as written=Anna & Bram'.",
                text=text[:40],
            )
        )
    return " ".join(team.split()), " & ".join(names)


def _add_flags(report: "Report", options: "Options") -> None:
    """Say how to change each answer that the user did not give."""
    from trickbook.pipelines.importing.questions import with_flags_and_answers
    from trickbook.pipelines.readers.log import MappingNeededError

    given = with_flags_and_answers(options).answers
    for question in report.questions.values():
        answer = report.answers.get(question.id)
        others = [_flag(question.id, other) for other in question.answers if other != answer]
        is_given = question.id in given or (question.id == "encoding" and options.encoding)
        if answer and others and not is_given:
            report.notes.append(
                tr(
                    "This was read as with {flag}. Otherwise, give one of: {flags}.",
                    flag=_flag(question.id, answer),
                    flags=listed(others),
                )
            )
    if report.doubtful_teams:
        report.notes.append(tr("To part a team in another way, use --team 'team as written=Anna & Bram'."))
    if isinstance(report.error, MappingNeededError):
        cure = tr(
            "If a column was misread, say what it holds: --map Home=points_a, or --map 3=bid for the third."
        )
        report.error = MappingNeededError(f"{report.error} {cure}")


def _flag(question: str, answer: str) -> str:
    if question in ("rules", "encoding"):
        return f"--{question} {answer}"
    return _SHORT_FLAGS.get((question, answer), f"--answer {question}={answer}")


def _show_questions(report: "Report") -> None:
    for question in report.open_questions:
        tell(f"{report.file}: {question.text}")
        for answer, gives in question.answers.items():
            tell(f"  {_flag(question.id, answer)}: {gives}")
    tell(f"{report.file}: {tr('Nothing was stored. Import it again with an answer.')}")


def _show(report: "Report", dry_run: bool, as_json: bool) -> None:
    # While a question is open, which rows are bad depends on its answer.
    rejected = [] if as_json or report.open_questions else report.rejected
    for each in rejected[:_MOST_ROWS_SHOWN]:
        tell(f"{report.file}, {each.place}: {each.reason}")
    if more := len(rejected[_MOST_ROWS_SHOWN:]):
        tell(
            trn(
                "{count} more row is bad: --json lists all.",
                "{count} more rows are bad: --json lists all.",
                more,
            )
        )
    for note in [] if as_json else report.notes:
        tell(f"{report.file}: {note}")
    if report.open_questions:
        _show_questions(report)
    elif report.error:
        tell(f"{report.file}: {report.error}")
    elif not as_json:
        counts = {"new": report.imported, "known": report.duplicates, "bad": len(report.rejected)}
        values = {name: number(count) for name, count in counts.items()}
        if dry_run:
            says = later(
                "{file}: {new} to import, {known} known already, {bad} rejected. Nothing was stored."
            )
        else:
            says = later("{file}: {new} imported, {known} known already, {bad} rejected (source {id}).")
        say(tr(says, file=report.file, id=report.source_id, **values))
