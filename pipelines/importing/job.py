"""One import, from the file to the report."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, count
from typing import IO

from trickbook.engine.errors import AmbiguousError, TrickbookError, UnreadableError, UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import tr
from trickbook.pipelines.competitions import LONGEST_NAME, competition_named
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.importing import questions, remembered, uploads
from trickbook.pipelines.importing.checked_rows import FileReading
from trickbook.pipelines.importing.labels import seating
from trickbook.pipelines.importing.planner import Planner
from trickbook.pipelines.importing.report import Options, Report
from trickbook.pipelines.importing.staging import Stage
from trickbook.pipelines.importing.summary import describe
from trickbook.pipelines.importing.writer import carry_out
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.readers.log import RulesNeededError, UnknownEncodingError, Upload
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
    job = _Job(store, upload, options, progress)
    try:
        with tempfile.TemporaryFile() as spool:
            job.run(rules, spool, look)
    except (StoreError, UsageError):
        raise
    except TrickbookError as error:
        job.fail(error)
    return job.report


def _check_players(options: Options) -> None:
    if len(options.players) not in (0, 4):
        raise UsageError(tr("Name four players, in playing order: the first and the third are partners."))
    try:
        seating(tuple(options.players))
    except UnreadableError as error:
        raise UsageError(str(error)) from None


class _Rehearsed(Exception):
    """Raised to roll back the trial import behind a preview."""


class _Job:
    def __init__(self, store: Store, upload: Upload, options: Options, progress: Progress) -> None:
        self._store, self._upload, self._options, self._progress = store, upload, options, progress
        self.report = Report(upload.name)
        earlier_answers = remembered.earlier_answers(store, options.competition)
        self._questionnaire = questions.Questionnaire(self.report, options.answers, earlier_answers)

    def run(self, rules: Rules | None, spool: IO[bytes], look: Callable[[Report], None] | None) -> None:
        reading = FileReading(self._store, self._options, self.report, self._questionnaire, self._reading)
        stage, season = reading.stage(self._upload, rules, spool), reading.findings.season
        is_undated = stage.results and (
            season or (stage.is_a_sheet and any(each.evening for each in stage.results))
        )
        if is_undated and self._store.path.exists():
            self._settle_season(stage, season)
        describe(stage, self.report)
        if not self._options.dry_run:
            self._write(stage, season)
        elif look and 0 < len(stage.results) <= _MOST_REHEARSED and not self._store.read_only:
            self._rehearse(stage, season, look)
        elif self._store.path.exists():
            with self._store.read() as connection:
                earlier = uploads.earlier_import(
                    connection, uploads.digest_of(self._upload), self._options.demo
                )
                Planner(connection, stage, self._options, self._questionnaire, earlier).plan(self.report)
        else:
            Planner(None, stage, self._options, self._questionnaire, None).plan(self.report)

    def fail(self, error: TrickbookError) -> None:
        """Open questions are reported in place of the error, which the reader's guess at an answer may have caused."""
        report = self.report
        if report.open_questions and not isinstance(error, RulesNeededError | UnknownEncodingError):
            error = questions.unanswered(report.open_questions)
        if isinstance(error, AmbiguousError):
            error.questions = [question.as_json() for question in report.open_questions]
        report.error, report.imported, report.duplicates = error, 0, 0

    def _settle_season(self, stage: Stage, season: str) -> None:
        """Evenings without dates cannot be told from last season's, so a new season needs a competition of its own."""
        with self._store.read() as connection:
            other_in = partial(remembered.other_season, connection, season=season, results=stage.results)
            other = other_in(stage.results[0].cohort.competition)
            if other is None:
                return
            stem = (self._options.competition or "").replace(other, "")
            endings = chain(filter(None, [season]), (tr("Season {number}", number=n) for n in count(2)))
            names = (f"{stem[: LONGEST_NAME - len(ending) - 1]} {ending}" for ending in endings)
            competition = next(
                name for name in map(partial(competition_named, self._store), names) if other_in(name) is None
            )
        if self._questionnaire.ask(questions.which_season(season, other, competition)) == "new":
            stage.put_under({}, dict.fromkeys(range(len(stage.results)), competition))
        self._questionnaire.require_answers()

    def _rehearse(self, stage: Stage, season: str, look: Callable[[Report], None]) -> None:
        self._options, self._progress = replace(self._options, dry_run=False), silent
        look(self.report)
        with suppress(_Rehearsed), self._store.write():
            self._write(stage, season)
            look(self.report)
            raise _Rehearsed
        self.report.source_id = None

    def _write(self, stage: Stage, season: str) -> None:
        options, report, packed = self._options, self.report, uploads.pack(self._upload)
        with self._store.write() as connection:
            source_id = uploads.earlier_import(connection, packed.digest, options.demo)
            plans = Planner(connection, stage, options, self._questionnaire, source_id).plan(report)
            uploads.remember(connection, report.layouts)
            if source_id is None or plans.change_anything:
                source_id = add_source(connection, "import", self._upload.name, demo=options.demo)
                uploads.keep(connection, source_id, packed, season or None)
                if len(stage.index):
                    carry_out(connection, source_id, stage, plans.deals, self._storing)
                plans.results.carry_out(connection, source_id)
                if options.nameless:
                    name_by_contents(self._store, source_id)
                if not packed.parts:
                    report.notes.append(tr("The file is over 200 MB, so no copy of it is kept."))
            for competition in {options.competition, *report.competitions}:
                remembered.keep_answers(connection, source_id, competition, report.questions, options.answers)
        report.source_id = source_id

    def _reading(self, done: int) -> None:
        size = max(1, self._upload.size)
        self._progress(_READING_STEPS * min(done, size) // size, _STEPS)

    def _storing(self, done: int, total: int) -> None:
        self._progress(_READING_STEPS + (_STEPS - _READING_STEPS) * done // total, _STEPS)
