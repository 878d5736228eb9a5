"""A file on its way in: what the user has said about it, and what an import would do."""

from dataclasses import dataclass, field, replace
from typing import Any

from trickbook.dashboard.runtime import session
from trickbook.dashboard.widgets.progress import progress_bar
from trickbook.engine.language import spoken, tr
from trickbook.pipelines.importing import Options, Report, Upload, import_file


@dataclass
class Draft:
    key: str
    upload: Upload
    options: Options = field(default_factory=Options)
    stored: Report | None = None
    _trial: tuple[object, Report] | None = None  # with all that it depends on

    def change(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)

    def trial(self) -> Report:
        store = session.own_store()
        state = self.options, store.revision(), spoken().code
        if self._trial is None or self._trial[0] != state:
            with progress_bar(tr("Reading")) as progress:
                self._trial = (
                    state,
                    import_file(store, self.upload, replace(self.options, dry_run=True), progress),
                )
        return self._trial[1]

    def is_ready(self) -> bool:
        """Whether it has new deals, and leaves no question open."""
        if self.stored:
            return False
        report = self.trial()
        return bool(report.imported) and not report.rejected and not report.has_similar

    def store(self) -> None:
        store = session.own_store()
        if session.is_public():  # a trial may read the whole file again
            session.check_room(self.trial().imported)
        with progress_bar(tr("Importing")) as progress:
            report = import_file(store, self.upload, self.options, progress)
        if report.error:
            raise report.error
        self.stored = report
        session.show_own_data()
