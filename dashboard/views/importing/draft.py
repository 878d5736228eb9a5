"""A file on its way in: what the user has said about it, and what an import would do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import check_boxes
from trickbook.dashboard.views.importing.standings_preview import StandingsPreview
from trickbook.dashboard.widgets.progress import progress_bar
from trickbook.engine.errors import TrickbookError, UsageError
from trickbook.engine.language import spoken, tr
from trickbook.pipelines.importing import Options, Report, Upload, import_file
from trickbook.pipelines.importing.questions import ABOUT_THE_STORED, SIMILAR


@dataclass
class Draft:
    key: str
    upload: Upload
    options: Options = field(default_factory=Options)
    stored: Report | None = None
    # Each reads some of the boxes that were last drawn, and passes what they hold to `change`.
    boxes: Sequence[Callable[[], None]] = ()
    has_own_competition: bool = False  # chosen for this file, and not only offered
    is_fresh: bool = False  # it is stored, and the page has yet to show that
    outlook: StandingsPreview | None = None  # of the last trial
    refusal: str = ""  # why the last click did nothing
    _trial: Report | None = None  # the last dry run
    _trial_key: object = None  # all that it depends on

    def change(self, **changes: Any) -> None:
        self.options, self.refusal = replace(self.options, **changes), ""

    def answer(self, question: str, answer: str) -> None:
        self.change(answers={**self.options.answers, question: answer})

    def reread(self, upload: Upload) -> None:
        """Take the edited text, and forget the answers and corrections that were for the old one."""
        if upload != self.upload:
            self.upload, self.stored, self._trial, self.boxes = upload, None, None, ()
            self.change(corrections={}, answers={})

    def put_under(self, competition: str | None) -> None:
        """Change the competition, and forget the answers about what the old one has stored."""
        answers = {name: each for name, each in self.options.answers.items() if name not in ABOUT_THE_STORED}
        self.change(competition=competition, answers=answers)

    @property
    def replaces(self) -> bool:
        return self.options.answers.get(SIMILAR) in ("replace", "update")

    def trial(self) -> Report:
        store = session.own_store()
        state = self.options, store.revision(), spoken().code
        if self._trial is None or self._trial_key != state:
            with progress_bar(tr("Reading")) as progress:
                outlook, options = StandingsPreview(store), replace(self.options, dry_run=True)
                report = import_file(store, self.upload, options, progress, outlook.look)
                self._trial, self._trial_key, self.outlook = report, state, outlook
        return self._trial

    def is_ready(self) -> bool:
        """Whether it has new deals, and leaves no question open."""
        if self.stored:
            return False
        report = self.trial()
        return bool(report.imported) and not report.rejected and not self._differs_unasked(report)

    def _differs_unasked(self, report: Report) -> bool:
        return SIMILAR in report.answers and SIMILAR not in self.options.answers

    def apply(self) -> None:
        """Take what stands in the boxes now."""
        self.refusal = ""
        try:
            for take in self.boxes:
                take()
        except TrickbookError as error:
            self.refusal = str(error)

    def store(self, seen: Report) -> None:
        """Import with what stands in the boxes now, unless that raises a question which `seen` did not show."""
        if self.stored:
            return
        self.apply()
        try:
            if not self.refusal:
                check_boxes()
                self._check_nothing_new(seen)
                self._import(seen)
        except TrickbookError as error:
            self.refusal = str(error)

    def _check_nothing_new(self, seen: Report) -> None:
        report = self.trial()
        if report.open_questions:
            raise UsageError(tr("Nothing was stored yet: answer the question above."))
        if report.error:
            raise UsageError(tr("Nothing was stored: see the message above."))
        if self._differs_unasked(report) and SIMILAR not in seen.answers:
            raise UsageError(
                tr("Nothing was stored yet, since a stored match is almost the same. Choose what to do.")
            )
        known = {(each.place, tuple(each.cells)) for each in seen.rejected}
        for place, cells in ((each.place, each.cells) for each in report.rejected):
            if place in self.options.corrections and cells and (place, tuple(cells)) not in known:
                raise UsageError(tr("Nothing was stored yet, since {place} is still bad.", place=place))
        session.check_room(report.imported)

    def _import(self, seen: Report) -> None:
        options = replace(self.options, may_replace=seen.replaced if self.replaces else None)
        with progress_bar(tr("Importing")) as progress:
            report = import_file(session.own_store(), self.upload, options, progress)
            if report.error:
                raise report.error
            # Before the bar goes, since another click can stop the page there.
            self.stored, self.is_fresh = report, True
            session.show_own_data()
