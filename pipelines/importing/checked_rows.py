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
from trickbook.engine.language import tr
from trickbook.pipelines.competitions import competition_named
from trickbook.pipelines.house_rules import find_rules, house_rules, rules_title
from trickbook.pipelines.importing import questions, remembered, uploads
from trickbook.pipelines.importing.entries import Entries
from trickbook.pipelines.importing.inference import Fit, UndecidedRulesError, fits_best, proven_rules
from trickbook.pipelines.importing.questions import Questionnaire
from trickbook.pipelines.importing.report import Options, Report
from trickbook.pipelines.importing.result_checks import in_one_spelling, suits_the_game
from trickbook.pipelines.importing.staging import Stage
from trickbook.pipelines.readers import open_log
from trickbook.pipelines.readers.examples import marking_examples
from trickbook.pipelines.readers.log import (
    Findings,
    Log,
    MappingNeededError,
    Reading,
    RulesNeededError,
    UnknownEncodingError,
    Upload,
)
from trickbook.pipelines.store.database import Store

_ROWS_ON_TRIAL = 300
_BAD_ROWS_TO_DOUBT = 3


class FileReading:
    def __init__(
        self,
        store: Store,
        options: Options,
        report: Report,
        questionnaire: Questionnaire,
        advance: Callable[[int], None],
    ) -> None:
        """`advance` is told how many bytes have been read."""
        self._store, self._options, self._report = store, options, report
        self._questionnaire, self._advance = questionnaire, advance
        self._find_rules = lru_cache(maxsize=256)(partial(find_rules, store))
        self._roles = uploads.remembered_mappings(store) | dict(options.roles)
        self.findings = Findings()

    def stage(self, upload: Upload, rules: Rules | None, spool: IO[bytes]) -> Stage:
        try:
            with open_log(upload, self._options.encoding) as log:
                stage = self._read_under_some_rules(log, rules, spool)
        except MappingNeededError:
            self._refuse_if_foreign()
            raise
        except UnknownEncodingError:
            self._questionnaire.ask(questions.which_encoding())
            raise
        self._questionnaire.require_answers()
        self._report.rejected = stage.in_file_order(stage.rejected)
        self._check_fit(len(stage), len(stage.rejected))
        if not len(stage):
            raise UnreadableError(
                tr("No row could be stored.") if stage.rejected else tr("The file holds no deals.")
            )
        return stage

    def _read_under_some_rules(self, log: Log, rules: Rules | None, spool: IO[bytes]) -> Stage:
        with suppress(RulesNeededError):
            return self._read(log, rules, spool)
        self._report.lacks_rules = True
        try:
            rules, why = self._rules_for(cache(partial(self._try, log)))
        except UndecidedRulesError as error:
            if not error.any_fit:
                self._refuse_if_foreign()
            self._questionnaire.ask(questions.which_rules(error.fitting, house_rules(self._store)))
            raise
        stage = self._read(log, rules.changed(self._options.settings), spool)
        self._report.notes.insert(0, why)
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
        findings = self.findings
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
        if self.findings.seems_foreign and not any(layout.mapped for layout in self.findings.layouts):
            self._report.rejected, self._report.lacks_rules = [], False
            raise UnreadableError(tr(self.findings.seems_foreign))

    def _reading(self, rules: Rules | None) -> Reading:
        options = self._options
        return Reading(
            rules=rules,
            mapping=options.mapping,
            remembered=self._roles,
            corrections=options.corrections,
            players=options.players,
            pit_in_roem=options.pit_in_roem,
            settings=options.settings,
            teams=options.teams,
            holds=options.holds,
            played_on=options.played_on,
            answers=options.answers,
            remembered_answers=self._questionnaire.remembered,
        )

    def _entries(self, reading: Reading) -> Entries:
        return Entries(self._options, reading, self._find_rules, partial(competition_named, self._store))

    def _read(self, log: Log, rules: Rules | None, spool: IO[bytes]) -> Stage:
        reading, report = self._reading(rules), self._report
        entries = self._entries(reading)
        stage, findings = Stage(entries, spool), entries.findings
        self.findings, report.doubtful_teams = findings, findings.doubtful_teams
        report.notes, report.layouts, report.reasons = findings.notes, findings.layouts, findings.reasons
        try:
            for _ in stage.fill(marking_examples(log(reading, findings))):
                self._advance(findings.position)
        finally:
            report.questions, report.answers = [], {}
            for question in findings.questions.values():
                self._questionnaire.ask(question, findings.answers.get(question.id))
            if encoding := self._options.encoding or findings.guessed_encoding:
                self._questionnaire.ask(questions.which_encoding(), encoding)
        if findings.needs_rules:  # a sheet: an export must keep its spellings
            stage.results = in_one_spelling(stage.results, findings)
        report.lacks_rules |= entries.lacks_rules or findings.needs_rules
        report.lacks_players, report.lacks_date = entries.lacks_players, entries.lacks_date
        report.lacks_competition = entries.lacks_competition
        if len(stage) and any(self._options.players) and not entries.lacks_players:
            findings.note(tr("The file names its own players, so the names that you gave are not used."))
        if len(stage) and self._options.played_on and not entries.lacks_date:
            findings.note(tr("The file has its own dates, so the date that you gave is not used."))
        return stage

    def _try(self, log: Log, rules: Rules) -> Fit:
        with suppress(UsageError, MappingNeededError):
            reading = replace(self._reading(rules.changed(self._options.settings)), on_trial=True)
            stage = Stage(self._entries(reading), io.BytesIO(), explaining=False)
            for _ in stage.fill(islice(log(reading, Findings()), _ROWS_ON_TRIAL)):
                pass
            return Fit(
                len(stage), len(stage.rejected), bool(stage.results), all(map(suits_the_game, stage.results))
            )
        return Fit(0, 1)
