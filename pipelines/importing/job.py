"""One import, from the file to the report."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, count

from trickbook.engine.errors import AmbiguousError, TrickbookError, UnreadableError, UsageError
from trickbook.engine.language import tr
from trickbook.pipelines.competitions import LONGEST_NAME, competition_named
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.importing import questions, remembered, uploads
from trickbook.pipelines.importing.checked_rows import FileReading
from trickbook.pipelines.importing.labels import seating
from trickbook.pipelines.importing.plan import NEW
from trickbook.pipelines.importing.planner import plan_import
from trickbook.pipelines.importing.report import Report
from trickbook.pipelines.importing.staging import Stage
from trickbook.pipelines.importing.summary import describe
from trickbook.pipelines.importing.writer import carry_out
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.readers.log import RulesNeededError, UnknownEncodingError, Upload
from trickbook.pipelines.readers.reading import Options
from trickbook.pipelines.readers.text import check_encoding
from trickbook.pipelines.store.connections import reading_often
from trickbook.pipelines.store.contents import name_by_contents
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.errors import StoreError
from trickbook.pipelines.store.sources import add_source

_STEPS, _READING_STEPS = 1000, 850
_MOST_REHEARSED = 5000  # results; a trial import holds the write lock


@reading_often()
def import_file(
    store: Store,
    file: Upload | str | os.PathLike[str],
    options: Options | None = None,
    progress: Progress = silent,
    look: Callable[[Report], None] | None = None,
) -> Report:
    """Import a file in one transaction.

    What is wrong with the file is in the report. Only wrong options and trouble with the database raise.
    In a dry run of results, `look` is called twice: on the database as it is, and as it would be.
    """
    options = questions.with_flags_and_answers(options or Options())
    options = replace(options, competition=competition_named(store, options.competition))
    rules = None if options.rules is None else find_rules(store, options.rules, options.settings)
    _check_players(options)
    check_encoding(options.encoding or "utf-8")
    try:
        upload = file if isinstance(file, Upload) else Upload.at(file)
        upload.open().close()
    except (OSError, UnreadableError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        name = file.name if isinstance(file, Upload) else os.fspath(file).encode(errors="replace").decode()
        return Report(name, error=UnreadableError(tr("The file cannot be opened: {cause}", cause=cause)))
    source = FileReading(store, upload, options, _part_of(progress, 0, _READING_STEPS))
    try:
        with tempfile.TemporaryFile() as spool:
            stage = source.stage(rules, spool)
            _settle_season(store, stage)
            describe(stage, source.report)
            if options.dry_run:
                _preview(store, upload, stage, source.report, look)
            else:
                _write(store, upload, stage, source.report, _part_of(progress, _READING_STEPS, _STEPS))
    except (StoreError, UsageError):
        raise
    except TrickbookError as error:
        _fail(source.report, error)
    return source.report


def _part_of(progress: Progress, first: int, last: int) -> Progress:
    return lambda done, total: progress(first + (last - first) * min(done, total) // max(1, total), _STEPS)


def _check_players(options: Options) -> None:
    if len(options.players) not in (0, 4):
        raise UsageError(tr("Name four players, in playing order: the first and the third are partners."))
    try:
        seating(tuple(options.players))
    except UnreadableError as error:
        raise UsageError(str(error)) from None


class _Rehearsed(Exception):
    """Raised to roll back the trial import behind a preview."""


def _fail(report: Report, error: TrickbookError) -> None:
    """Open questions are reported in place of the error, which the reader's guess at an answer may have caused."""
    if report.open_questions and not isinstance(error, RulesNeededError | UnknownEncodingError):
        error = questions.unanswered(report.open_questions)
    if isinstance(error, AmbiguousError):
        error.questions = [question.as_json() for question in report.open_questions]
    report.error, report.imported, report.duplicates = error, 0, 0


def _settle_season(store: Store, stage: Stage) -> None:
    """Evenings without dates cannot be told from last season's, so a new season needs a competition of its own."""
    reading, season = stage.reading, stage.reading.findings.season
    is_undated = season or (stage.is_a_sheet and any(each.evening for each in stage.results))
    if not (stage.results and is_undated and store.path.exists()):
        return
    with store.read() as connection:
        other_in = partial(remembered.other_season, connection, season=season, results=stage.results)
        other = other_in(stage.results[0].cohort.competition)
        if other is None:
            return
        stem = (reading.options.competition or "").replace(other, "")
        endings = chain(filter(None, [season]), (tr("Season {number}", number=n) for n in count(2)))
        names = (
            competition_named(store, f"{stem[: LONGEST_NAME - len(each) - 1]} {each}") for each in endings
        )
        competition = next(name for name in names if other_in(name) is None)
    if reading.answer_to(questions.which_season(season, other, competition)) == "new":
        stage.put_under({}, dict.fromkeys(range(len(stage.results)), competition))
    questions.require_answers(reading.findings)


def _preview(
    store: Store, upload: Upload, stage: Stage, report: Report, look: Callable[[Report], None] | None
) -> None:
    if look and 0 < len(stage.results) <= _MOST_REHEARSED and not store.read_only:
        look(report)
        with suppress(_Rehearsed), store.write():
            _write(store, upload, stage, report, silent)
            look(report)
            raise _Rehearsed
        report.source_id = None
    elif store.path.exists():
        with store.read() as connection:
            earlier = uploads.earlier_import(
                connection, uploads.digest_of(upload), stage.reading.options.demo
            )
            plan_import(connection, stage, report, earlier, may_move=False)
    else:
        plan_import(None, stage, report, None, may_move=False)


def _write(store: Store, upload: Upload, stage: Stage, report: Report, progress: Progress) -> None:
    options, packed = stage.reading.options, uploads.pack(upload)
    with store.write() as connection:
        source_id = uploads.earlier_import(connection, packed.digest, options.demo)
        deals, results = plan_import(connection, stage, report, source_id, may_move=True)
        uploads.remember(connection, report.layouts)
        if source_id is None or report.replaced or deals.count(NEW) or NEW in results.fates:
            source_id = add_source(connection, "import", upload.name, demo=options.demo)
            uploads.keep(connection, source_id, packed, report.season or None)
            if len(stage.index):
                carry_out(connection, source_id, stage, deals, progress)
            results.carry_out(connection, source_id)
            if options.nameless:
                name_by_contents(store, source_id)
            if not packed.parts:
                report.notes.append(tr("The file is over 200 MB, so no copy of it is kept."))
        for competition in {options.competition, *report.competitions}:
            remembered.keep_answers(connection, source_id, competition, stage.reading)
    report.source_id = source_id
