"""Choosing a chart's size, style and words before it is saved."""

import streamlit as st

from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.export import FINEST
from trickbook.dashboard.charts.export.chrome_launch import ChromeError, find_chrome
from trickbook.dashboard.charts.look import SIZES, STYLES
from trickbook.dashboard.charts.picture import LONGEST_CAPTION, LONGEST_TITLE, Finish, picture
from trickbook.dashboard.widgets.files import download, file_buttons, preview
from trickbook.dashboard.widgets.page_part import page_part
from trickbook.dashboard.widgets.prose import prose
from trickbook.engine.language import tr

_RESOLUTIONS = (96, 144, 200, FINEST)


def open_export_dialog(found: Answer) -> None:
    st.dialog(tr("Export"), width="large")(_export)(found)


def missing_chrome() -> str:
    """What to tell the user if the server has no Chrome."""
    try:
        find_chrome()
    except ChromeError as error:
        return str(error)
    return ""


@page_part()
def _export(found: Answer) -> None:
    settings, shown = st.columns([2, 3], gap="medium")
    with settings:
        # The next chart of a book wants the same look as the last.
        last = st.session_state.get("export-look", ("page", "light", FINEST))
        sizes = {name: tr(size.title) for name, size in SIZES.items()}
        styles = {name: tr(style.title) for name, style in STYLES.items()}
        for part, value in zip(("size", "style", "dpi"), last, strict=True):
            st.session_state.setdefault(f"export-{part}", value)
        size = st.selectbox(tr("Size"), sizes, format_func=sizes.__getitem__, key="export-size")
        with st.container(horizontal=True):
            style = st.selectbox(tr("Style"), styles, format_func=styles.__getitem__, key="export-style")
            dpi = st.selectbox(tr("PNG, dots per inch"), _RESOLUTIONS, key="export-dpi")
        st.session_state["export-look"] = size, style, dpi
        own_title, own_caption = own = found.title[:LONGEST_TITLE], found.sentence[:LONGEST_CAPTION]
        title = st.text_input(tr("Title"), own_title, LONGEST_TITLE, key=f"export-title-{hash(own)}")
        caption = st.text_area(
            tr("Caption"), own_caption, max_chars=LONGEST_CAPTION, key=f"export-caption-{hash(own)}"
        )
        finish = Finish(
            size, style, None if title == own_title else title, None if caption == own_caption else caption
        )
        drawn, lacking = picture(found, finish), missing_chrome()
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            kinds = {kind: kind.upper() for kind in ("png", "svg", "csv", "pdf", "html")}
            wanted = file_buttons(kinds, ["pdf"] if lacking else [], size="small")
        if lacking:
            prose(f"PDF: {lacking}", "small")
    with shown:
        preview(drawn, "export")
    for kind in wanted:
        with settings, st.spinner(tr("Making the file")):
            download(found, f"{found.chart.name}.{kind}", finish, dpi)
