"""The visitor's guides, which any chart can be added to."""

import streamlit as st

from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.guide.pins import source_of
from trickbook.dashboard.guide.spec import GUIDE, Guide, GuideChart
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.guide_limits import check_guide
from trickbook.dashboard.runtime.open_document import Library
from trickbook.dashboard.widgets.plot import Button
from trickbook.dashboard.widgets.prose import label
from trickbook.engine.language import tr
from trickbook.pipelines.documents import Document


def _check(guide: Guide) -> None:
    check_guide(guide, session.store(), session.limits())


GUIDES = Library(GUIDE, lambda: Document(tr("My guide")), _check)


def guide_button() -> Button:
    return Button("guide", tr("Add to guide"), "menu_book")


def add_to_guide(found: Answer, title: str | None = None) -> None:
    entry, opened = GuideChart(source_of(session.store(), found), title), GUIDES.open()
    guide = opened.seen.document
    _check(Document(guide.title, (*guide.items, entry)))
    opened.insert(entry)
    st.toast(label(tr("Added to “{title}”, on the Guide page.", title=guide.title)))
