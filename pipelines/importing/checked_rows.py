"""Reading a file into checked rows. Its rules are given, remembered from the competition, or inferred."""

import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import islice
from typing import IO

from trickbook.engine.errors import UnreadableError, UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, tr
from trickbook.pipelines.competitions import competition_named
from trickbook.pipelines.house_rules import find_rules, house_rules, rules_title
from trickbook.pipelines.importing import questions, remembered, uploads
from trickbook.pipelines.importing.entries import Entries
from trickbook.pipelines.importing.inference import Fit, UndecidedRulesError, fits_best, proven_rules
from trickbook.pipelines.importing.report import Report
from trickbook.pipelines.importing.result_checks import in_one_spelling, suits_the_game
from trickbook.pipelines.importing.staging import Stage
from trickbook.pipelines.progress import Progress
from trickbook.pipelines.readers import open_log
from trickbook.pipelines.readers.examples import marking_examples
from trickbook.pipelines.readers.log import MappingNeededError, RulesNeededError, UnknownEncodingError, Upload
from trickbook.pipelines.readers.reading import Findings, Log, Options, Reading
from trickbook.pipelines.store.database import Store

_ROWS_ON_TRIAL = 300
_BAD_ROWS_TO_DOUBT = 3


class FileReading:
    """A file may take several passes, and `reading` and `report` are those of the last."""

    def __init__(self, store: Store, upload: Upload, options: Options, progress: Progress) -> None:
        self._store, self._upload, self._progress = store, upload, progress
        self._find_rules = lru_cache(maxsize=256)(partial(find_rules, store))
        self._options = replace(options, roles={**uploads.remembered_mappings(store), **options.roles})
        self.report = Report(upload.name)
        self.reading = Reading(
            None, self._options, self.report, remembered.earlier_answers(store, options.competition)
        )

    def stage(self, rules: Rules | None, spool: IO[bytes]) -> Stage:
        try:
            with open_log(self._upload, self._options.encoding) as log:
                stage = self._read_under_some_rules(log, rules, spool)
        except MappingNeededError:
            self._refuse_if_foreign()
            raise
        except UnknownEncodingError:
            self.reading.answer_to(questions.which_encoding())
            raise
        questions.require_answers(self.report)
        self.report.rejected = stage.in_file_order(stage.rejected)
        self._check_fit(
            len(stage) - self.report.unlikely_deals, len(stage.rejected) + self.report.unlikely_deals
        )
        if not len(stage):
            raise UnreadableError(
                tr("No row could be stored.") if stage.rejected else tr("The file holds no deals.")
            )
        return stage

    def _read_under_some_rules(self, log: Log, rules: Rules | None, spool: IO[bytes]) -> Stage:
        with suppress(RulesNeededError):
            return self._read(log, rules, spool)
        try:
            rules, why = self._rules_for(cache(partial(self._try, log)))
        except UndecidedRulesError as error:
            if not error.any_fit:
                self._refuse_if_foreign()
            self.reading.answer_to(questions.which_rules(error.fitting, house_rules(self._store)))
            raise
        stage = self._read(log, rules.changed(self._options.settings), spool)
        self.report.notes.insert(0, why)
        return stage

    def _rules_for(self, trial: Callable[[Rules], Fit]) -> tuple[Rules, str]:
        competition = self._options.competition
        usual = remembered.usual_rules(self._store, competition)
        if usual and (competition or trial(usual).of_results) and fits_best(usual, trial):
            title = rules_title(usual, house_rules(self._store))
            return usual, tr(
                "The rules are {rules}, as they were last time in this competition.", rules=title
            )
        preset = proven_rules(trial)
        return Rules.of(preset), tr("The deals fit only the rules {rules}, so those are used.", rules=preset)

    def _check_fit(self, good: int, bad: int) -> None:
        """A few rows of anything fit by chance, so a file that mostly does not is not stored on a guess."""
        if good > bad:
            return
        self._refuse_if_foreign()
        if self.report.is_guesswork and bad >= _BAD_ROWS_TO_DOUBT:
            says = later(
                "Of the {rows} rows, {bad} are no likely deal, so the rules or the columns may be wrong. Nothing was stored."
            )
            raise MappingNeededError(tr(says, bad=bad, rows=good + bad))

    def _refuse_if_foreign(self) -> None:
        report = self.report
        if report.seems_foreign and not any(layout.mapped for layout in report.layouts):
            report.rejected, report.lacks_rules = [], False
            raise UnreadableError(tr(report.seems_foreign))

    def _new_stage(self, reading: Reading, spool: IO[bytes]) -> Stage:
        return Stage(Entries(reading, self._find_rules, partial(competition_named, self._store)), spool)

    def _read(self, log: Log, rules: Rules | None, spool: IO[bytes]) -> Stage:
        report = self.report = Report(self._upload.name)
        reading = self.reading = replace(self.reading, rules=rules, findings=report)
        stage, options = self._new_stage(reading, spool), self._options
        try:
            stage.fill(
                marking_examples(log(reading)), lambda: self._progress(report.position, self._upload.size)
            )
        finally:
            if encoding := options.encoding or report.guessed_encoding:
                reading.answer_to(questions.which_encoding(), encoding)
        if report.is_handwritten:  # an export must keep its spellings
            stage.results = in_one_spelling(stage.results, reading)
        if len(stage) and any(options.players) and not report.lacks_players:
            reading.note(tr("The file names its own players, so the names that you gave are not used."))
        if len(stage) and options.played_on and not report.lacks_date:
            reading.note(tr("The file has its own dates, so the date that you gave is not used."))
        return stage

    def _try(self, log: Log, rules: Rules) -> Fit:
        with suppress(UsageError, MappingNeededError):
            rules = rules.changed(self._options.settings)
            reading = replace(self.reading, rules=rules, findings=Findings(), on_trial=True)
            stage = self._new_stage(reading, io.BytesIO())
            stage.fill(islice(log(reading), _ROWS_ON_TRIAL))
            is_likely = all(map(suits_the_game, stage.results))
            return Fit(len(stage), len(stage.rejected), bool(stage.results), is_likely)
        return Fit(0, 1)
