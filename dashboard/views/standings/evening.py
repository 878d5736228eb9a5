"""Typing an evening's totals. They go in as a sheet would, with the same preview."""

import re
import uuid
from dataclasses import dataclass, field
from datetime import date

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.views.importing.draft import Draft
from trickbook.dashboard.views.importing.preview import preview
from trickbook.dashboard.widgets.competition_choice import last_competition
from trickbook.dashboard.widgets.controls import date_box, typed
from trickbook.dashboard.widgets.page_part import page_part
from trickbook.engine.language import tr
from trickbook.pipelines.club.evening import evening_sheet
from trickbook.pipelines.club.standings import Standings
from trickbook.pipelines.competitions import competition_named
from trickbook.pipelines.importing import Options, Upload
from trickbook.pipelines.readers.reading import RESULTS
from trickbook.pipelines.stats.groups import Group

_MOST_NAMES_OFFERED = 100


@dataclass
class _Evening:
    """What stands in the boxes. Every edit goes straight into the draft, so Import stores what the user sees."""

    day: date = field(default_factory=date.today)
    text: str = ""
    offered: str = ""  # the names that were waiting
    regulars: list[str] = field(default_factory=list)
    draft: Draft | None = None

    def set_day(self, day: date | None) -> None:
        self.day = day or self.day
        self._reread()

    def set_text(self, text: str) -> None:
        self.text = text
        self._reread()

    def upload(self) -> Upload:
        content = evening_sheet(self.day, self.text, self.regulars).encode(errors="replace")
        return Upload(tr("Evening {day}", day=self.day) + ".csv", content)

    def _reread(self) -> None:
        if self.draft:
            self.draft.reread(self.upload())


def offer_typing(group: Group | None, standings: Standings | None) -> None:
    """It offers the names of those who played on one of the last two evenings."""
    attendance = zip(standings.players, standings.played, strict=True) if standings else ()
    regulars = [name for name, played in attendance if played[-2:].any()]
    evening: _Evening = this_tab().memory.setdefault("typed-evening", _Evening())
    if group and not group.made_up and evening.text == evening.offered:
        evening.regulars = regulars
        evening.text = evening.offered = "".join(f"{name} \n" for name in regulars[:_MOST_NAMES_OFFERED])
    with st.expander(tr("Type an evening's totals"), icon=":material/edit_note:", key="typing"):
        date_box(tr("Date"), "typed-day", evening.day, evening.set_day, width=150)
        st.text_area(
            tr("A name, a total and any pits on each line. A name without a total was absent."),
            height=260,
            placeholder="Anna 5210\nBram 4875 2",
            max_chars=session.limits().pasted_characters,
            **typed("typed-totals", evening.text, evening.set_text),
        )
        st.button(tr("Check the totals"))  # leaving the box is what sends its text
        if not re.search(r"\d", evening.text):
            evening.draft = None
            return
        if evening.draft is None:
            chosen = session.filters().competition
            competition = competition_named(session.own_store(), chosen) if chosen else last_competition()
            options = Options(holds=RESULTS, competition=competition)
            evening.draft = Draft(f"typed-{uuid.uuid4().hex}", evening.upload(), options)
        with page_part():
            preview(evening.draft, [evening.draft])
