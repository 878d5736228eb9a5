"""The buttons under every chart."""

import streamlit as st

from trickbook.dashboard.charts.answers import labelled_table
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.picture import picture
from trickbook.dashboard.guide.pinning import source_of
from trickbook.dashboard.guide.spec import GUIDE, Entry
from trickbook.dashboard.parts import session
from trickbook.dashboard.parts.export_buttons import file_buttons
from trickbook.dashboard.parts.export_dialog import open_export_dialog
from trickbook.dashboard.parts.prose import label
from trickbook.dashboard.parts.shelf import Shelf
from trickbook.engine.language import tr
from trickbook.pipelines.documents import Document

GUIDES = Shelf(GUIDE, lambda: Document(tr("My guide")))


@st.fragment
@session.attended
def downloads(found: Answer, key: str) -> None:
    """A fragment, so that a click does not draw the whole page again."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        file_buttons(found.chart.name, picture(found), labelled_table(found), key)
        if st.button(tr("Export"), f"export-{key}", icon=":material/tune:", size="small"):
            open_export_dialog(found, key)
        if st.button(tr("Add to guide"), f"guide-{key}", icon=":material/menu_book:", size="small"):
            GUIDES.append(Entry(source_of(session.store(), found)))
            st.toast(label(tr("Added to “{title}”, on the Guide page.", title=GUIDES.current().title)))
