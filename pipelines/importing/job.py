"""One import, from the file to the report."""

import gc
import io
import os
import tempfile
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice, starmap
from typing import IO

from trickbook.engine.errors import AmbiguousError, TrickbookError, UnreadableError, UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import tr, trn
from trickbook.pipelines.house_rules import find_rules, house_rules
from trickbook.pipelines.importing import questions, uploads
from trickbook.pipelines.importing.entries import Entries
from trickbook.pipelines.importing.inference import UndecidedRulesError, proven_rules
from trickbook.pipelines.importing.known_results import ResultPlan, recognise_results
from trickbook.pipelines.importing.labels import seating
from trickbook.pipelines.importing.plan import HELD_BACK, KNOWN, NEW, REWRITTEN, Plan
from trickbook.pipelines.importing.recognising import recognise
from trickbook.pipelines.importing.report import Options, Rejection, Report
from trickbook.pipelines.importing.staging import Stage
from trickbook.pipelines.importing.storing import carry_out
from trickbook.pipelines.importing.summary import describe
from trickbook.pipelines.importing.totals import in_one_spelling
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.readers import open_log
from trickbook.pipelines.readers.log import (
    Findings,
    Log,
    MappingNeededError,
    Reading,
    RulesNeededError,
    UnknownEncodingError,
    Upload,
)
from trickbook.pipelines.readers.questions import Question
from trickbook.pipelines.readers.text import check_encoding
from trickbook.pipelines.store.database import Connection, Store
from trickbook.pipelines.store.errors import StoreError
from trickbook.pipelines.store.sources import add_source

_ROWS_ON_TRIAL = 300
_BAD_ROWS_TO_DOUBT = 3
_STEPS, _READING_STEPS = 1000, 850


def import_file(
    store: Store,
    file: Upload | str | os.PathLike[str],
    options: Options | None = None,
    progress: Progress = silent,
) -> Report:
    """Import a file in one transaction.

    What is wrong with the file is in the report. Only wrong options and trouble with the database raise.
    """
    options = questions.with_flags_and_answers(options or Options())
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
        with tempfile.TemporaryFile() as spool, job.afterwards:
            job.run(rules, spool)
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


class _Job:
    def __init__(self, store: Store, upload: Upload, options: Options, progress: Progress) -> None:
        self._store, self._upload, self._options, self._progress = store, upload, options, progress
        self._find_rules = lru_cache(maxsize=256)(partial(find_rules, store))
        self._remembered = uploads.remembered_mappings(store) | dict(options.roles)
        self._findings, self.report, self.afterwards = Findings(), Report(upload.name), ExitStack()

    def fail(self, error: TrickbookError) -> None:
        """Whatever went wrong while a question was open may have come of the reader's guess at the answer."""
        report = self.report
        if isinstance(error, UndecidedRulesError):
            self._ask(questions.which_rules(error.fitting, house_rules(self._store)))
        elif isinstance(error, UnknownEncodingError):
            self._ask(questions.which_encoding())
        elif report.open_questions:
            error = questions.unanswered(report.open_questions)
        if isinstance(error, AmbiguousError):
            error.questions = [question.as_json() for question in report.open_questions]
        report.error, report.imported, report.duplicates = error, 0, 0

    def _ask(self, question: Question, default: str | None = None) -> None:
        self.report.questions.append(question)
        answer = self._options.answers.get(question.id)
        if answer := answer if answer in question.answers else default:
            self.report.answers[question.id] = answer

    def _wait_for_answers(self) -> None:
        if self.report.open_questions:
            raise questions.unanswered(self.report.open_questions)

    def run(self, rules: Rules | None, spool: IO[bytes]) -> None:
        report = self.report
        with open_log(self._upload, self._options.encoding) as log:
            try:
                stage = self._read(log, rules, spool)
            except MappingNeededError:
                self._refuse_if_foreign()
                raise
            except RulesNeededError:
                preset = self._prove_rules(log)
                stage = self._read(log, self._with_settings(preset), spool)
                report.notes.insert(
                    0, tr("The deals fit only the rules {rules}, so those are used.", rules=preset)
                )
        self._wait_for_answers()
        report.rejected = stage.in_file_order(stage.rejected)
        self._check_fit(len(stage), len(stage.rejected))
        if not len(stage):
            raise UnreadableError(
                tr("No row could be stored.") if stage.rejected else tr("The file holds no deals.")
            )
        describe(stage, report)
        if not self._options.dry_run:
            self._write(stage)
        elif self._store.path.exists():
            with self._store.read() as connection:
                digest = uploads.digest_of(self._upload)
                self._plan(connection, stage, uploads.earlier_import(connection, digest, self._options.demo))
        else:
            self._plan(None, stage, None)

    def _prove_rules(self, log: Log) -> str:
        self.report.lacks_rules = True
        try:
            return proven_rules(partial(self._try, log))
        except UndecidedRulesError as error:
            if not error.any_fit:
                self._refuse_if_foreign()
            raise

    def _check_fit(self, good: int, bad: int) -> None:
        """A few rows of anything fit by chance, so a file that mostly does not is not stored on a guess."""
        findings = self._findings
        good, bad = good - findings.unlikely_deals, bad + findings.unlikely_deals
        if good > bad:
            return
        self._refuse_if_foreign()
        if findings.is_guesswork and bad >= _BAD_ROWS_TO_DOUBT:
            raise MappingNeededError(
                tr(
                    "Of the {rows} rows, {bad} are no likely deal, so the rules or the columns may be wrong. Nothing was stored.",
                    bad=bad,
                    rows=good + bad,
                )
            )

    def _refuse_if_foreign(self) -> None:
        if self._findings.seems_foreign and not any(layout.mapped for layout in self._findings.layouts):
            self.report.rejected, self.report.lacks_rules = [], False
            raise UnreadableError(tr(self._findings.seems_foreign))

    def _with_settings(self, preset: str) -> Rules:
        return Rules.of(preset).changed(self._options.settings)

    def _reading(self, rules: Rules | None) -> Reading:
        options = self._options
        return Reading(
            rules=rules,
            mapping=options.mapping,
            remembered=self._remembered,
            corrections=options.corrections,
            players=options.players,
            pit_in_roem=options.pit_in_roem,
            settings=options.settings,
            teams=options.teams,
            holds=options.holds,
            answers=options.answers,
        )

    def _read(self, log: Log, rules: Rules | None, spool: IO[bytes]) -> Stage:
        reading, report, size = self._reading(rules), self.report, max(1, self._upload.size)
        entries = Entries(self._options, reading, self._find_rules)
        stage, findings = Stage(entries, spool), entries.findings
        self._findings, report.doubtful_teams = findings, findings.doubtful_teams
        report.notes, report.layouts, report.reasons = findings.notes, findings.layouts, findings.reasons
        try:
            for _ in stage.fill(log(reading, findings)):
                if stage.results and gc.isenabled():
                    # Results stay in memory to the end, and searching them all for cycles grows faster than they do.
                    gc.disable()
                    self.afterwards.callback(gc.enable)
                self._progress(_READING_STEPS * min(findings.position, size) // size, _STEPS)
        finally:
            report.questions, report.answers = list(findings.questions.values()), dict(findings.answers)
            if encoding := self._options.encoding or findings.guessed_encoding:
                self._ask(questions.which_encoding(), encoding)
        if findings.needs_rules:  # as a sheet does, whereas an export must come back as it was
            stage.results = in_one_spelling(stage.results, findings)
        report.lacks_rules |= entries.lacks_rules or findings.needs_rules
        report.lacks_players, report.lacks_date = entries.lacks_players, entries.lacks_date
        if len(stage) and any(self._options.players) and not entries.lacks_players:
            findings.note(tr("The file names its own players, so the names that you gave are not used."))
        if len(stage) and self._options.played_on and not entries.lacks_date:
            findings.note(tr("The file has its own dates, so the date that you gave is not used."))
        return stage

    def _try(self, log: Log, preset: str) -> tuple[int, int]:
        with suppress(UsageError, MappingNeededError):
            reading = replace(self._reading(self._with_settings(preset)), on_trial=True)
            stage = Stage(Entries(self._options, reading, self._find_rules), io.BytesIO(), explaining=False)
            for _ in stage.fill(islice(log(reading, Findings()), _ROWS_ON_TRIAL)):
                pass
            return len(stage), len(stage.rejected)
        return 0, 1

    def _plan(
        self, connection: Connection | None, stage: Stage, earlier: int | None
    ) -> tuple[Plan, ResultPlan]:
        plan, report = recognise(connection, stage, self._options.similar, earlier), self.report
        repeats = "both" if self._options.similar == "keep both" else "first"
        repeats_count = self._options.answers.get(questions.REPEATS, repeats) == "both"
        results = recognise_results(connection, stage.results, self._options.similar, repeats_count)
        held_back = stage.index[plan.fate == HELD_BACK]
        places = stage.places(held_back) if len(held_back) else []
        rejected = list(map(Rejection, places, (plan.reasons[position] for position in held_back.index)))
        by_row = {stage.result_places[position]: reason for position, reason in results.reasons.items()}
        report.rejected = stage.in_file_order(
            [*stage.rejected, *rejected, *starmap(Rejection, by_row.items())]
        )
        report.imported = plan.count(NEW) + results.imported
        report.duplicates = plan.count(KNOWN, REWRITTEN) + results.duplicates
        if results.has_repeats:
            self._ask(questions.which_repeat(), repeats)
        if differences := [*plan.differences, *results.differences]:
            is_disputed = plan.is_disputed or results.is_disputed
            self._ask(questions.which_version(differences), None if is_disputed else "keep")
        self._wait_for_answers()
        report.notes += plan.notes + results.notes
        report.replaced = frozenset([*plan.outgoing, *(-result_id for result_id in results.replaced)])
        if self._options.may_replace is not None and not report.replaced <= self._options.may_replace:
            raise AmbiguousError(
                tr(
                    "Nothing was stored, since this would replace other deals than were shown. Look again first."
                )
            )
        if self._options.strict and report.rejected:
            raise UnreadableError(
                trn(
                    "Nothing was stored, since {count} row is bad and --strict was given.",
                    "Nothing was stored, since {count} rows are bad and --strict was given.",
                    len(report.rejected),
                )
            )
        if not report.stored_any:
            raise UnreadableError(tr("No row could be stored."))
        return plan, results

    def _write(self, stage: Stage) -> None:
        packed, demo = uploads.pack(self._upload), self._options.demo
        with self._store.write() as connection:
            source_id = uploads.earlier_import(connection, packed.digest, demo)
            plan, results = self._plan(connection, stage, source_id)
            uploads.remember(connection, self.report.layouts)
            if (
                source_id is None
                or plan.count(NEW, REWRITTEN)
                or NEW in results.fates
                or self.report.replaced
            ):
                source_id = add_source(connection, "import", self._upload.name, demo=demo)
                uploads.keep(connection, source_id, packed)
                if len(stage.index):
                    carry_out(connection, source_id, stage, plan, self._storing)
                results.carry_out(connection, source_id)
                if not packed.parts:
                    self.report.notes.append(tr("The file is over 200 MB, so no copy of it is kept."))
        self.report.source_id = source_id

    def _storing(self, done: int, total: int) -> None:
        self._progress(_READING_STEPS + (_STEPS - _READING_STEPS) * done // total, _STEPS)
