"""A file's bad rows, to be corrected in place or downloaded."""

from functools import partial
from itertools import zip_longest
from pathlib import PurePath

import pandas as pd
import streamlit as st

from trickbook.dashboard.charts.tables import table_as_csv
from trickbook.dashboard.runtime import session
from trickbook.dashboard.views.importing.draft import Draft
from trickbook.dashboard.widgets.prose import label, notice, prose
from trickbook.engine.language import tr, trn
from trickbook.pipelines.importing import Report
from trickbook.pipelines.importing.report import Rejection

_MOST_FORMS = 6
_LONG_CELL = 40


def bad_rows(draft: Draft, report: Report) -> None:
    for index, rejection in enumerate(report.rejected[:_MOST_FORMS]):
        notice(f"{rejection.place}: {rejection.reason}", "warning")
        if rejection.cells and rejection.place not in (each.place for each in report.rejected[:index]):
            _correct(draft, rejection)
    if rest := report.rejected[_MOST_FORMS:]:
        prose(trn("{count} more row is bad:", "{count} more rows are bad:", len(rest)), "small")
        st.dataframe(
            _table(rest[:1000]), hide_index=True, placeholder="", height="auto" if len(rest) < 7 else 250
        )
    if not report.rejected and not draft.options.corrections:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if report.rejected:
            st.download_button(
                tr("Download the bad rows"),
                session.deferred(lambda: table_as_csv(_table(report.rejected))),
                f"{PurePath(draft.upload.name).stem}-bad-rows.csv",
                key=f"{draft.key}-bad-rows",
                on_click="ignore",
                icon=":material/download:",
            )
        if corrected := len(draft.options.corrections):
            title = trn("Undo {count} correction", "Undo {count} corrections", corrected)
            st.button(
                title,
                f"{draft.key}-uncorrect",
                on_click=partial(draft.change, corrections={}),
                icon=":material/undo:",
            )


def _correct(draft: Draft, rejection: Rejection) -> None:
    # The cells are in the key, so that a form starts afresh when they change.
    key, cells = f"{draft.key}-row-{hash((rejection.place, *rejection.cells))}", []
    with st.form(key, border=False), st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for column, (header, cell) in enumerate(
            zip_longest(rejection.headers, rejection.cells, fillvalue="")
        ):
            title = label(header[:24] or tr("Column {number}", number=column + 1))
            if len(cell) > _LONG_CELL:
                cell = st.text_area(title, cell, key=f"{key}-{column}", height="content")
            elif header or cell:
                cell = st.text_input(title, cell, key=f"{key}-{column}", width=100 if len(cell) < 10 else 160)
            cells.append(cell)
        corrected = st.form_submit_button(tr("Correct"), icon=":material/edit:")
    if corrected:
        draft.change(corrections={**draft.options.corrections, rejection.place: cells})
        st.rerun()


def _table(rejected: list[Rejection]) -> pd.DataFrame:
    rows = []
    for place, reason, headers, cells in rejected:
        row = {tr("Where"): str(place), tr("Reason"): reason}
        for column, (header, cell) in enumerate(zip_longest(headers, cells, fillvalue=""), 1):
            row[header if header and header not in row else f"{header} ({column})"] = cell
        rows.append(row)
    return pd.DataFrame(rows)
